//! Small tables with named columns: key tables, rosters, adjustments and question banks.

use exam::{Diagnostic, Place};
use wording::problem::FileProblem;

use crate::cell::words;
use crate::file::input_file::InputFile;
use crate::grid::table::Table;

/// What a column is, and the space-separated spellings of its heading, best first.
pub type Heading = (&'static str, &'static str);

/// A table whose columns have been found by their headings.
pub struct HeadedTable {
    pub table: Table,
    pub header: usize,
    /// What each column is; empty for one that was not asked for.
    pub columns: Vec<&'static str>,
}

impl HeadedTable {
    /// The first sheet of a file that holds anything. Any later ones are reported in `notes`.
    pub(crate) fn first_table(
        file: &InputFile,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Table, Diagnostic> {
        // Its name says that it is no page of notes.
        let mut tables = super::tables_or_notes(file, None, false)?
            .into_iter()
            .filter(|table| table.height() > 0);
        let first = tables
            .next()
            .ok_or_else(|| file.place().has(FileProblem::Empty));
        notes.extend(tables.map(|table| {
            table
                .place
                .with_private_sheet()
                .has(FileProblem::LaterSheetUnread)
        }));
        first
    }

    /// Finds the first row whose headings `suffice`; gives the table back if there is none.
    pub fn find(
        table: Table,
        headings: &[Heading],
        suffice: impl Fn(&[&'static str]) -> bool,
    ) -> Result<Self, Box<Table>> {
        let name_columns = |row: usize| {
            let slugs: Vec<String> = table.row(row).map(words::slug).collect();
            let mut columns = vec![""; slugs.len()];
            for (name, spellings) in headings {
                let free = |spelling: &str| {
                    (0..slugs.len())
                        .find(|&column| slugs[column] == spelling && columns[column].is_empty())
                };
                if let Some(column) = spellings
                    .split(' ')
                    .find_map(free)
                    .filter(|_| !columns.contains(name))
                {
                    columns[column] = name;
                }
            }
            (row, columns)
        };
        match table
            .top_rows()
            .map(name_columns)
            .find(|(_, columns)| suffice(columns))
        {
            Some((header, columns)) => Ok(Self {
                table,
                header,
                columns,
            }),
            None => Err(Box::new(table)),
        }
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        self.header + 1..self.table.height()
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|&column| column == name)
    }

    pub fn text(&self, row: usize, name: &str) -> &str {
        self.table.optional(row, self.column(name))
    }

    pub fn place(&self, row: usize, name: &str) -> Place {
        self.table.place_of(row, self.column(name).unwrap_or(0))
    }
}
