//! How a table was understood: what each of its rows and columns is, and why.

use wording::purpose;
use wording::text::column_letters;

use crate::Aside;

/// Every row and every column that holds anything stands in exactly one [`Part`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub rows: Vec<Part>,
    pub columns: Vec<Part>,
}

/// Neighbouring rows, or columns, that have one purpose for one reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// As a spreadsheet names them: `3:40` or `B:V`.
    pub range: String,
    /// Empty for students, whose headings would name them.
    pub heading: String,
    pub purpose: Purpose,
    pub reason: Reason,
}

/// Which way a line of cells runs in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    /// What a spreadsheet calls the line with this number, counted from 0.
    pub fn label(self, number: u32) -> String {
        match self {
            Self::Row => (u64::from(number) + 1).to_string(),
            Self::Column => column_letters(number),
        }
    }

    pub fn range(self, first: u32, last: u32) -> String {
        if first == last {
            self.label(first)
        } else {
            format!("{}:{}", self.label(first), self.label(last))
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Row => purpose::ROW,
            Self::Column => purpose::COLUMN,
        }
    }
}

/// Why a row or column has its purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    pub words: &'static str,
    /// Whether a setting, a label or a key table says so. Otherwise it was inferred.
    pub is_stated: bool,
}

impl Reason {
    pub const fn stated(words: &'static str) -> Self {
        Self {
            words,
            is_stated: true,
        }
    }

    pub const fn inferred(words: &'static str) -> Self {
        Self {
            words,
            is_stated: false,
        }
    }
}

/// What a row or a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Header,
    Students,
    Key,
    Options,
    Points,
    Topic,
    Section,
    Use,
    Aside(Aside),
    Id,
    Name,
    /// An email address, a username, or an ID other than the one in use.
    Contact,
    RowNumber,
    Version,
    Attempt,
    Time,
    Status,
    Group,
    Item,
    Question,
    /// The points that each answer earned, in an export.
    Earned,
    Total,
    /// Worked out from the answers, as a subtotal or a grade is.
    Computed,
    Unused,
}

impl Purpose {
    pub fn words(self) -> &'static str {
        match self {
            Self::Header => purpose::HEADINGS,
            Self::Students => purpose::STUDENTS,
            Self::Key => purpose::KEY,
            Self::Options => purpose::OPTIONS,
            Self::Points => purpose::POINTS,
            Self::Section => purpose::SECTIONS,
            Self::Use => purpose::USE,
            Self::Topic => purpose::TOPICS,
            Self::Aside(_) | Self::Unused => purpose::NOT_USED,
            Self::Id => purpose::ID,
            Self::Name => purpose::NAME,
            Self::Contact => purpose::OTHER_ID,
            Self::RowNumber => purpose::ROW_NUMBER,
            Self::Version => purpose::VERSION,
            Self::Attempt => purpose::ATTEMPT,
            Self::Time => purpose::TIME,
            Self::Status => purpose::STATUS,
            Self::Group => purpose::GROUP,
            Self::Item => purpose::ITEMS,
            Self::Question => purpose::QUESTION,
            Self::Earned => purpose::POINTS_EARNED,
            Self::Total => purpose::TOTAL,
            Self::Computed => purpose::COMPUTED,
        }
    }
}
