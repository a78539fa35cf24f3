//! The key tables of a test, from sheets of its workbook and from files beside it.

mod attach;
mod row;
mod shapes;
mod unheaded;

use exam::{Diagnostic, KeyTableShape, Place};

pub(crate) use attach::attach;
pub(crate) use row::{KeyRow, Property, Stated};
pub(crate) use shapes::has_key_headings;
pub(crate) use unheaded::{is_only_a_key, names_people};

use crate::Companions;
use crate::headed_table::HeadedTable;
use crate::table::Table;
use crate::vocabulary::Concept;
use crate::words::slug;

/// For a sheet named `Key`, "", and for `Week 1 key`, the slug of `Week 1`.
pub(crate) fn owner(sheet_name: &str) -> Option<String> {
    let is_key = |word: &str| Concept::Key.has(word) && word != "correct" || word == "keytable";
    let parts: Vec<String> = sheet_name.split([' ', '_', '-', '.']).map(slug).filter(|part| !part.is_empty()).collect();
    match parts.as_slice() {
        all if is_key(&all.concat()) => Some(String::new()),
        [first, rest @ ..] if is_key(first) => Some(rest.concat()),
        [rest @ .., last] if is_key(last) => Some(rest.concat()),
        _ => None,
    }
}

pub(crate) fn sheet_owner(table: &Table) -> Option<String> {
    owner(table.place.sheet.as_deref()?).filter(|_| table.height() > 0)
}

/// The test for which key tables are read.
pub(crate) struct Scope<'a> {
    pub test: &'a str,
    /// The sheet of its answers, and all of that workbook's answer sheets.
    pub sheet: Option<&'a str>,
    pub neighbours: &'a [String],
}

/// The rows of a workbook's key sheet, then those of a key file, which therefore win.
pub(crate) struct KeyTables {
    pub rows: Vec<KeyRow>,
    pub shape: KeyTableShape,
    pub notes: Vec<Diagnostic>,
    /// Their titles and footnotes.
    pub remarks: Vec<Stated>,
}

impl KeyTables {
    pub fn read(key_sheets: Vec<Table>, companions: &Companions<'_>, scope: &Scope<'_>) -> Result<Self, Diagnostic> {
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
            sheet: scope.sheet.unwrap_or_default().into(),
        };
        let mut tables = Self { rows: Vec::new(), shape, notes: Vec::new(), remarks: Vec::new() };
        let files = companions
            .keys
            .iter()
            .map(|file| HeadedTable::first_table(file, &mut tables.notes))
            .collect::<Result<Vec<Table>, _>>()?;
        let sheets =
            key_sheets.into_iter().map(|table| (sheet_owner(&table).is_some_and(|owner| !owner.is_empty()), table));
        let is_own_file =
            |table: &Table| table.place.file_name().to_lowercase().starts_with(&companions.test_path.to_lowercase());
        for (is_own, table) in sheets.chain(files.into_iter().map(|table| (is_own_file(&table), table))) {
            crate::limits::check(&table.place, "cells in a key table", table.height() * table.width(), 2_000_000)?;
            let (place, delimiter) =
                (table.place.clone(), if table.place.sheet.is_some() { b',' } else { table.delimiter });
            tables.remarks.extend(crate::remarks::on_sheet(&table, 1));
            let (rows, columns) = shapes::rows(table, scope, &mut tables.notes)?;
            let is_shared = scope.neighbours.len() > 1 && !is_own && !columns.contains(&"sheet");
            tables.rows.extend(rows.into_iter().map(|row| KeyRow { is_shared, ..row }));
            if !columns.is_empty() && !is_shared {
                tables.shape = KeyTableShape { place, columns, delimiter, ..tables.shape };
            }
        }
        Ok(tables)
    }
}

/// Whether a row below the items only adds them up.
fn is_footer(table: &Table, row: usize, key: Option<usize>) -> bool {
    let is_label = |text: &str| Concept::Summary.has(&slug(text)) || Concept::Total.has(&slug(text));
    let has_key = crate::plan::content::Shape::of(table.optional(row, key)) == crate::plan::content::Shape::Letter;
    row + 2 >= table.height() && !has_key && table.row(row).find(|text| !text.is_empty()).is_some_and(is_label)
}
