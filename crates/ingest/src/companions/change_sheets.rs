//! Sheets of the answers' own workbook that change its marks: corrections to the key, and
//! adjustments.

use exam::{Diagnostic, SourceKind};
use itertools::Itertools;
use wording::problem::FileProblem;

use super::adjustments::Adjustments;
use super::key_table;
use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::file::input_file::InputFile;
use crate::grid::table::Table;

#[derive(Clone, Default)]
pub(crate) struct ChangeSheets {
    pub corrections: Vec<Table>,
    pub adjustments: Option<Table>,
}

impl ChangeSheets {
    /// Takes them out of a file's `tables`.
    pub fn take(tables: &mut Vec<Table>) -> Result<Self, Diagnostic> {
        let corrections = tables
            .extract_if(.., |table| is_corrections(table))
            .collect();
        let mut found = tables.extract_if(.., |table| Adjustments::are_in(table));
        let adjustments = found.next();
        if let Some(second) = found.next() {
            return Err(second.place.has(FileProblem::SecondAdjustmentsSheet));
        }
        Ok(Self {
            corrections,
            adjustments,
        })
    }

    /// They can be applied only where the file has one test.
    pub fn check_owner(&self, tests: usize) -> Result<(), Diagnostic> {
        match self
            .corrections
            .first()
            .or(self.adjustments.as_ref())
            .filter(|_| tests != 1)
        {
            Some(table) => Err(table.place.has(FileProblem::ChangesForUnknownTest)),
            None => Ok(()),
        }
    }
}

/// What a file holds, if it is a lone table of adjustments or a short one of keys, and so cannot be
/// a test.
pub fn kind_of_changes(file: &InputFile) -> Option<SourceKind> {
    match crate::file::tables(file, None)
        .ok()?
        .iter()
        .filter(|table| table.height() > 0)
        .exactly_one()
        .ok()?
    {
        table if Adjustments::are_in(table) => Some(SourceKind::Adjustments),
        table if table.width() <= 4 && key_table::has_key_headings(table) => Some(SourceKind::Key),
        _ => None,
    }
}

/// Its other headings may be unknown, and are then asked about.
fn lists_items(table: &Table) -> bool {
    let heads_items = |row: usize| Concept::Item.has(&words::slug(table.text(row, 0)));
    table.width() <= 8 && table.top_rows().take(5).any(heads_items)
}

fn is_corrections(table: &Table) -> bool {
    table
        .place
        .sheet
        .as_deref()
        .is_some_and(|name| Concept::among(&[Concept::Corrected], name).is_some())
        && (key_table::has_key_headings(table)
            || key_table::is_only_a_key(table)
            || lists_items(table))
}
