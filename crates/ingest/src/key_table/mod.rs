//! The key tables of a test, from sheets of its workbook and from files beside it.

mod row;
mod shapes;

use exam::{Diagnostic, KeyTableShape, Place};
use itertools::Itertools;
pub(crate) use row::{KeyRow, Property, Stated};
pub(crate) use shapes::is_key_header;

use crate::Companions;
use crate::headed_table::HeadedTable;
use crate::table::Table;
use crate::words::{is_one_of, slug};

/// For a sheet named `Key`, "", and for `Week 1 key`, the slug of `Week 1`.
pub(crate) fn owner(sheet_name: &str) -> Option<String> {
    const NAMES: &str = "key keys answerkey answerkeys keytable sleutel schlussel losung losungen clave corrige";
    let parts: Vec<String> = sheet_name.split([' ', '_', '-', '.']).map(slug).filter(|part| !part.is_empty()).collect();
    match parts.as_slice() {
        all if is_one_of(&all.concat(), NAMES) => Some(String::new()),
        [first, rest @ ..] if first == "key" => Some(rest.concat()),
        [rest @ .., last] if last == "key" => Some(rest.concat()),
        _ => None,
    }
}

pub(crate) fn sheet_owner(table: &Table) -> Option<String> {
    owner(table.place.sheet.as_deref()?).filter(|_| table.height() > 0)
}

/// The rows of a workbook's key sheet, then those of a key file, which therefore win.
pub(crate) struct KeyTables {
    pub rows: Vec<KeyRow>,
    pub shape: KeyTableShape,
    pub notes: Vec<Diagnostic>,
}

impl KeyTables {
    /// `sheet` is the answer sheet's name, where its workbook has several.
    pub fn read(
        key_sheet: Option<Table>,
        companions: &Companions<'_>,
        sheet: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let is_taken = companions
            .keys
            .iter()
            .any(|key| key.name.to_lowercase().starts_with(&format!("{}.key.", companions.test_path.to_lowercase())));
        let suggested =
            Place::file(format!("{}.{}.csv", companions.test_path, if is_taken { "corrections" } else { "key" }));
        let shape = KeyTableShape {
            place: suggested,
            columns: Vec::new(),
            delimiter: b',',
            sheet: sheet.unwrap_or_default().into(),
        };
        let mut tables = Self { rows: Vec::new(), shape, notes: Vec::new() };
        let files: Vec<Table> = companions.keys.iter().copied().map(HeadedTable::first_table).try_collect()?;
        let is_own_sheet = key_sheet.as_ref().and_then(sheet_owner).is_some_and(|owner| !owner.is_empty());
        let with_owners =
            key_sheet.map(|table| (is_own_sheet, table)).into_iter().chain(files.into_iter().map(|table| {
                (table.place.file.to_lowercase().starts_with(&companions.test_path.to_lowercase()), table)
            }));
        for (is_own, table) in with_owners {
            crate::limits::check(&table.place, "cells in a key table", table.height() * table.width(), 2_000_000)?;
            let (place, delimiter) =
                (table.place.clone(), if table.place.sheet.is_some() { b',' } else { table.delimiter });
            let (rows, columns) = shapes::rows(table, sheet, &mut tables.notes)?;
            let is_shared = sheet.is_some() && !is_own && !columns.contains(&"sheet");
            tables.rows.extend(rows.into_iter().map(|row| KeyRow { is_shared, ..row }));
            if !columns.is_empty() && !is_shared {
                tables.shape = KeyTableShape { place, columns, delimiter, ..tables.shape };
            }
        }
        Ok(tables)
    }
}
