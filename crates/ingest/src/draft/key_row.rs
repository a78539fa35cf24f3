//! What is stated of one item, wherever it was read.

use exam::{Place, Purpose, Text};

use crate::cell::vocabulary::Concept;
use crate::grid::table::Table;

/// A cell's text, with its place for messages.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stated {
    pub text: Text,
    pub place: Place,
}

impl Stated {
    /// `None` for a blank.
    pub fn at(table: &Table, row: usize, column: usize) -> Option<Self> {
        let text = exam::safe_csv::unguarded(table.text(row, column));
        (!text.is_empty()).then(|| Self {
            text: text.into(),
            place: table.place_of(row, column),
        })
    }
}

/// What one row of a key table, or the key rows of an answer sheet, say about one item.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyRow {
    pub place: Place,
    /// Whether it comes from the answer sheet itself.
    pub in_answers: bool,
    /// Whether it comes from a table that serves every sheet of a workbook.
    pub is_shared: bool,
    /// Whether it comes from a list of keys that names no items, so that `position` counts the
    /// items.
    pub is_in_order: bool,
    /// Whether it is the first of a table that may or may not have headings, and so is one if it
    /// names no item.
    pub may_be_heading: bool,
    pub version: Option<Text>,
    pub position: Option<usize>,
    pub item: Option<Text>,
    pub key: Option<Stated>,
    pub options: Option<Stated>,
    pub points: Option<Stated>,
    /// The master's option at each printed place.
    pub shuffle: Vec<usize>,
    pub topic: Option<String>,
    pub section: Option<String>,
    pub usage: Option<Stated>,
    /// The parts of the key that give an option a share of the points, as `B=0.5` does.
    pub part_credit: Vec<Text>,
    pub text: Option<String>,
    pub reason: Option<String>,
    /// Its cells that hold comments.
    pub remarks: Vec<Stated>,
    pub decision: Option<String>,
}

/// What a labelled row across the items gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Key,
    Options,
    Points,
    Topic,
    Section,
    Use,
}

impl Property {
    pub fn of(slug: &str) -> Option<Self> {
        let labels = [
            (Self::Key, Concept::Key),
            (Self::Options, Concept::Options),
            (Self::Points, Concept::Points),
            (Self::Topic, Concept::Topic),
            (Self::Section, Concept::Section),
            (Self::Use, Concept::Use),
        ];
        labels
            .into_iter()
            .find(|(_, concept)| concept.has(slug))
            .map(|(property, _)| property)
    }

    pub fn purpose(self) -> Purpose {
        match self {
            Self::Key => Purpose::Key,
            Self::Options => Purpose::Options,
            Self::Points => Purpose::Points,
            Self::Topic => Purpose::Topic,
            Self::Section => Purpose::Section,
            Self::Use => Purpose::Use,
        }
    }
}

impl KeyRow {
    /// Whether it says anything that bears on a mark.
    pub fn states_marking(&self) -> bool {
        self.key.is_some()
            || self.points.is_some()
            || self.options.is_some()
            || self.usage.is_some()
            || self.section.is_some()
    }

    pub fn stated(&self, property: Property) -> Option<&str> {
        let stated = match property {
            Property::Key => &self.key,
            Property::Options => &self.options,
            Property::Points => &self.points,
            Property::Use => &self.usage,
            Property::Section => return self.section.as_deref(),
            Property::Topic => return self.topic.as_deref(),
        };
        stated.as_ref().map(|stated| stated.text.as_str())
    }

    pub fn state(&mut self, property: Property, stated: Stated) {
        match property {
            Property::Key => self.key = Some(stated),
            Property::Options => self.options = Some(stated),
            Property::Points => self.points = Some(stated),
            Property::Use => self.usage = Some(stated),
            Property::Section => self.section = Some(stated.text.into()),
            Property::Topic => self.topic = Some(stated.text.into()),
        }
    }

    /// A row of the answer sheet that gives one property of one item.
    pub fn in_answers(version: Option<Text>, property: Property, stated: Stated) -> Self {
        let mut row = Self {
            place: stated.place.clone(),
            in_answers: true,
            version,
            ..Self::default()
        };
        row.state(property, stated);
        row
    }
}
