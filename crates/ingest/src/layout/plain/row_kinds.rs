//! Tells a student from a key row, a summary or a note.

use exam::{Aside, Text};
use itertools::Itertools;

use crate::draft::version_label;
use crate::headings;
use crate::items::notation;
use crate::key_table::Property;
use crate::layout::Sheet;
use crate::layout::not_students::SUMMARY;
use crate::people::{People, is_nobody};
use crate::table::Converted;
use crate::words::{self, is_one_of, slug};

/// These could be somebody's name or ID, so the rest of the row must agree.
const PERHAPS_SUMMARY: &str = "max min maximum minimum mode mostcommon modalanswer sum count n p";

const ABSENT: &str = "abs absent noshow didnotsit abwesend ausente";

pub(super) enum Kind {
    Student,
    /// A KEY, OPTIONS, POINTS or TOPIC row, with the version that it is for.
    Statement(Property, Option<Text>),
    Other(Aside),
}

/// What the table as a whole shows, against which each row is judged.
pub(super) struct Sorter<'a> {
    sheet: &'a Sheet<'a>,
    people: &'a People,
    items: &'a [usize],
    /// The columns that may label a row, each with its cells read as labels.
    labels: Vec<(usize, Converted<'a, Option<Label>>)>,
    /// Whether each cell of the first item is a word for absent.
    first_says_absent: Option<Converted<'a, bool>>,
    /// Whether the answers are letters or words, and not numbers.
    in_letters: bool,
    /// Where IDs have digits, a word in their column is no student.
    ids_have_digits: bool,
}

fn is_number(text: &str) -> bool {
    words::number(text.trim_end_matches('%').trim()).is_some() || text.starts_with('#')
}

fn is_absent(text: &str) -> bool {
    is_one_of(&slug(text), ABSENT)
}

impl<'a> Sorter<'a> {
    pub fn new(sheet: &'a Sheet<'a>, people: &'a People, first_item: usize, items: &'a [usize]) -> Self {
        let (table, version) = (sheet.table, sheet.column(headings::VERSION));
        let label_columns = people.columns().chain(0..first_item.min(8)).filter(|&column| Some(column) != version);
        let mut sorter = Self {
            sheet,
            people,
            items,
            labels: label_columns.unique().map(|column| (column, table.columns[column].converted(Label::of))).collect(),
            first_says_absent: items.first().map(|&column| table.columns[column].converted(is_absent)),
            in_letters: false,
            ids_have_digits: false,
        };
        let sample = || sheet.rows().take(30);
        let mostly =
            |applies: &dyn Fn(usize) -> bool| sample().filter(|&row| applies(row)).count() * 2 > sample().count();
        sorter.in_letters = mostly(&|row| !sorter.answers(row).all(is_number));
        sorter.ids_have_digits = people
            .columns()
            .next()
            .is_some_and(|column| mostly(&|row| table.text(row, column).contains(|c: char| c.is_ascii_digit())));
        sorter
    }

    /// `in_footer` says whether a summary has come since the last student.
    pub fn kind(&self, row: usize, in_footer: bool) -> Kind {
        let label = self.label(row);
        let reason = match label {
            // Somebody may be called Marks.
            Some(Label::Statement(Property::Points, _))
                if self.in_letters && !self.ids_have_digits && !self.answers(row).any(is_number) =>
            {
                return Kind::Student;
            }
            Some(Label::Statement(property, named)) if self.answers(row).next().is_some() => {
                let in_column = self.sheet.table.optional(row, self.sheet.column(headings::VERSION));
                let version = Some(in_column).filter(|label| !label.is_empty()).map(version_label);
                return Kind::Statement(*property, version.or(named.clone()));
            }
            _ if row < self.sheet.header => Aside::AboveHeader,
            Some(Label::Statement(..)) => Aside::EmptyLabels,
            _ if self.is_summary(row, label, in_footer) => Aside::Summary,
            _ if self.repeats_header(row) => Aside::RepeatedHeader,
            _ if self.is_note(row, in_footer) => Aside::Note,
            _ => return Kind::Student,
        };
        Kind::Other(reason)
    }

    pub fn says_absent(&self, row: usize) -> bool {
        self.first_says_absent.as_ref().is_some_and(|says| *says.at(row)) && self.answers(row).all(is_absent)
    }

    fn answers(&self, row: usize) -> impl Iterator<Item = &str> {
        self.items
            .iter()
            .map(move |&column| self.sheet.table.text(row, column))
            .filter(|text| !notation::is_blank(text))
    }

    fn has_id(&self, row: usize) -> bool {
        self.people.columns().any(|column| !self.sheet.table.text(row, column).is_empty())
    }

    fn follows_gap(&self, row: usize) -> bool {
        row > 0 && self.sheet.table.row_number(row) > self.sheet.table.row_number(row - 1) + 1
    }

    fn is_among_last(&self, row: usize, count: usize) -> bool {
        row + count >= self.sheet.table.height()
    }

    /// A surname may be Key, but then the row has an ID or a first name too.
    fn label(&self, row: usize) -> Option<&Label> {
        let is_somebody = |column: usize| {
            let text = self.sheet.table.text(row, column);
            let is_all = |digit: u8| text.bytes().all(|byte| byte == digit);
            !is_nobody(text) && !is_all(b'0') && !is_all(b'9') && Label::of(text).is_none()
        };
        let (column, label) =
            self.labels.iter().find_map(|(column, labels)| Some((column, labels.at(row).as_ref()?)))?;
        (Some(column) == self.people.ids.first() || !self.people.columns().any(is_somebody)).then_some(label)
    }

    fn is_summary(&self, row: usize, label: Option<&Label>, in_footer: bool) -> bool {
        let by_label = match label {
            Some(Label::Summary) => {
                let is_lettered = |text: &str| notation::options_in(text).is_some() && !is_number(text);
                !self.in_letters || self.sheet.table.transposed || !self.answers(row).any(is_lettered)
            }
            Some(Label::PerhapsSummary) => in_footer || self.ids_have_digits && !self.people.ids.is_empty(),
            _ => false,
        };
        let stands_apart = || in_footer || self.follows_gap(row);
        let looks_computed = if self.in_letters {
            let closes_table = || self.is_among_last(row, 5) && self.answers(row).count() > 3;
            self.answers(row).all(is_number)
                && (stands_apart() || label.is_some() || !self.has_id(row) || closes_table())
        } else {
            !self.has_id(row) && stands_apart()
        };
        by_label || looks_computed && self.answers(row).any(|text| text.len() > 1)
    }

    fn repeats_header(&self, row: usize) -> bool {
        let (sheet, table) = (self.sheet, self.sheet.table);
        self.items.first().is_some_and(|&column| table.text(row, column) == sheet.heading(column))
            && table.row(row).eq(table.row(sheet.header))
    }

    fn is_note(&self, row: usize, in_footer: bool) -> bool {
        let table = self.sheet.table;
        // Most rows are students', and are known by a letter among their first answers.
        if self.items.len() < 3
            || self.items[..3].iter().any(|&column| table.text(row, column).len() == 1)
            || table.filled(row) > 2
        {
            return false;
        }
        let text = table.row(row).find(|text| !text.is_empty()).unwrap_or_default();
        let is_prose = text.contains([':', '*'])
            || text.split(' ').count() > 4
            || text.contains(' ') && self.ids_have_digits && (self.follows_gap(row) || self.is_among_last(row, 3));
        if self.has_id(row) {
            self.answers(row).next().is_none() && (in_footer || is_prose)
        } else {
            self.answers(row).all(|text| text.len() > 3) && is_prose
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Label {
    /// With the version in a label such as `Key B`.
    Statement(Property, Option<Text>),
    Summary,
    PerhapsSummary,
}

impl Label {
    fn of(text: &str) -> Option<Self> {
        // Most IDs end in several digits, and there may be a million of them.
        if text.len() > 30 || text.bytes().rev().take(2).all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let word = slug(text);
        let versioned = || {
            text.rsplit_once([' ', '_', '-']).filter(|(label, version)| {
                version.len() == 1 && Property::of(slug(label).trim_end_matches("version")) == Some(Property::Key)
            })
        };
        match Property::of(&word) {
            _ if text.starts_with('%') || is_one_of(&word, SUMMARY) => Some(Self::Summary),
            Some(property) => Some(Self::Statement(property, None)),
            None if is_one_of(&word, "answer answers") => Some(Self::Statement(Property::Key, None)),
            None if is_one_of(&word, PERHAPS_SUMMARY) => Some(Self::PerhapsSummary),
            None => versioned().map(|(_, version)| Self::Statement(Property::Key, Some(version_label(version)))),
        }
    }
}
