//! An item whose answers and keys are still text.

use exam::{Code, Diagnostic, Kind, Place, Text, Visibility};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wording::limit;

use super::key_row::KeyRow;
use crate::grid::table::Table;
use crate::grid::{damage, limits};

/// Points as a cell gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Points {
    #[default]
    None,
    /// Still to be graded.
    Pending,
    /// An `f64`, as bits so that entries can be hashed.
    Given(u64),
}

impl Points {
    pub fn get(self) -> Option<f64> {
        match self {
            Self::Given(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

impl From<Option<f64>> for Points {
    fn from(points: Option<f64>) -> Self {
        points.map_or(Self::None, |points| Self::Given(points.to_bits()))
    }
}

/// One distinct thing that students wrote for an item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    /// Empty for an omit.
    pub text: Text,
    pub points: Points,
    pub column: u32,
    /// The master's option at each printed place, on the paper that this was written on.
    pub shuffle: Vec<usize>,
    /// Whether it comes from the adjustments table.
    pub adjusted: bool,
}

impl Entry {
    pub fn new(text: impl Into<Text>, points: impl Into<Points>, column: u32) -> Self {
        Self {
            text: text.into(),
            points: points.into(),
            column,
            ..Self::default()
        }
    }

    /// In an export that gives points. An answer that has none is yet to be graded.
    pub fn earning(text: impl Into<Text>, points: Option<f64>, column: u32) -> Self {
        let text = text.into();
        let points = match points {
            None if text.is_empty() => Some(0.0).into(),
            None => Points::Pending,
            given => given.into(),
        };
        Self::new(text, points, column)
    }
}

/// An item whose answers and keys are still text.
#[derive(Clone, Debug)]
pub(crate) struct DraftItem {
    pub id: String,
    pub text: Option<String>,
    /// Its heading, or the first cell that names it.
    pub place: Place,
    /// The points that an export says it is worth.
    pub maximum: Option<f64>,
    /// The options, where an export lists them all.
    pub listed: Vec<Text>,
    /// The right answers, as an export spells them.
    pub accepted: Vec<Text>,
    /// What kind it is, where the file or the settings say.
    pub kind: Option<Kind>,
    pub visibility: Visibility,
    /// Whether its cells are points, in a table that people typed.
    pub holds_points: bool,
    /// What the answer file and then the key tables say of it, in order.
    pub key_rows: Vec<KeyRow>,
    pub printings: Vec<exam::Printing>,
    /// The first stands for "not shown".
    pub entries: IndexSet<Entry, FxBuildHasher>,
    /// One for each sitting.
    pub codes: Vec<Code>,
    pub rows: Vec<u32>,
}

impl DraftItem {
    pub fn new(id: impl Into<String>, place: Place) -> Self {
        let not_shown = Entry {
            column: u32::MAX,
            ..Entry::default()
        };
        Self {
            id: id.into(),
            text: None,
            place,
            maximum: None,
            listed: Vec::new(),
            accepted: Vec::new(),
            kind: None,
            visibility: Visibility::Whole,
            holds_points: false,
            key_rows: Vec::new(),
            printings: Vec::new(),
            entries: [not_shown].into_iter().collect(),
            codes: Vec::new(),
            rows: Vec::new(),
        }
    }

    pub fn with_text(self, text: &str) -> Self {
        Self {
            text: Some(text.to_owned()).filter(|text| !text.is_empty()),
            ..self
        }
    }

    pub fn code(&mut self, entry: Entry) -> Result<Code, Diagnostic> {
        Code::try_from(self.entries.insert_full(entry).0).map_err(|_| {
            limits::past(
                &self.place,
                limit::DIFFERENT_ANSWERS_TO_ONE_ITEM,
                Code::MAX.into(),
            )
        })
    }

    pub fn set(&mut self, sitting: usize, entry: Entry) -> Result<(), Diagnostic> {
        let code = self.code(entry)?;
        *grown(&mut self.codes, sitting) = code;
        Ok(())
    }

    /// In a layout that has a row for each answer.
    pub fn set_at(&mut self, sitting: usize, row: u32, entry: Entry) -> Result<(), Diagnostic> {
        self.set_row(sitting, row);
        self.set(sitting, entry)
    }

    /// Replaces each entry. Two may become one, which moves the codes of the rest.
    pub fn change_entries(&mut self, change: impl Fn(Entry) -> Entry) {
        let entries = std::mem::take(&mut self.entries).into_iter().map(change);
        let codes: Vec<usize> = entries
            .map(|entry| self.entries.insert_full(entry).0)
            .collect();
        self.codes
            .iter_mut()
            .for_each(|code| *code = codes[usize::from(*code)] as Code);
    }

    pub fn set_row(&mut self, sitting: usize, row: u32) {
        *grown(&mut self.rows, sitting) = row;
    }

    pub fn has(&self, sitting: usize) -> bool {
        self.codes.get(sitting).is_some_and(|&code| code != 0)
    }

    /// Takes a column's cells as the answers, from the row of each sitting that `answered`.
    pub fn fill(
        &mut self,
        table: &Table,
        column: usize,
        sittings: usize,
        answered: impl Iterator<Item = (usize, usize)>,
    ) -> Result<(), Diagnostic> {
        let source = &table.columns[column];
        let mut known: Vec<Code> = vec![0; source.values().len()];
        let mut codes = vec![0; sittings];
        for (sitting, row) in answered {
            let value = source.code(row);
            if known[value] == 0 {
                damage::check_not_swallowed(table, row, column)?;
                known[value] =
                    self.code(Entry::new(table.text(row, column), None, source.number))?;
            }
            codes[sitting] = known[value];
        }
        self.codes = codes;
        Ok(())
    }

    /// How many sittings have each entry.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.entries.len()];
        self.codes
            .iter()
            .for_each(|&code| counts[usize::from(code)] += 1);
        counts[0] = 0;
        counts
    }

    /// The points that the export gave each entry that has any.
    pub fn awards(&self) -> impl Iterator<Item = f64> {
        self.entries
            .iter()
            .filter(|entry| !entry.adjusted)
            .filter_map(|entry| entry.points.get())
    }

    pub fn highest_award(&self) -> f64 {
        self.awards().fold(0.0, f64::max)
    }

    pub fn has_exported_points(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.points != Points::None && !entry.adjusted)
    }
}

pub(crate) fn grown<T: Default + Clone>(values: &mut Vec<T>, index: usize) -> &mut T {
    if values.len() <= index {
        values.resize(index + 1, T::default());
    }
    &mut values[index]
}
