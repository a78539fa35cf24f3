//! The rows of a plain table, once it is known what each is.

use exam::{Aside, Reason, Text};

use crate::draft::key_row::Property;

/// A KEY, OPTIONS, POINTS or TOPIC row.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub row: usize,
    pub property: Property,
    /// The version that it is for.
    pub version: Option<Text>,
    pub reason: Reason,
}

#[derive(Clone, Default)]
pub(crate) struct Rows {
    pub students: Vec<usize>,
    /// The students' rows that only say, in words, that they were absent.
    pub absent: Vec<usize>,
    pub statements: Vec<Statement>,
    pub others: Vec<(usize, Aside)>,
    /// Rows that may be the key, though too little says so.
    pub possible_keys: Vec<usize>,
    /// Rows of numbers with no known label, which may be the items' points.
    pub possible_points: Vec<usize>,
}

impl Rows {
    /// Each sitting with its row, but for those whose cells only say that they were absent.
    pub fn answered(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.students
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, row)| self.absent.binary_search(row).is_err())
    }

    pub fn stating(&self, property: Property) -> impl Iterator<Item = &Statement> {
        self.statements
            .iter()
            .filter(move |statement| statement.property == property)
    }

    /// Makes a statement of a row that was taken for something else.
    pub fn promote(&mut self, row: usize, property: Property, reason: Reason) {
        self.students.retain(|&student| student != row);
        self.others.retain(|&(other, _)| other != row);
        self.statements.push(Statement {
            row,
            property,
            version: None,
            reason,
        });
    }
}
