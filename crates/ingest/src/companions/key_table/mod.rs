//! The key tables of a test, from sheets of its workbook and from files beside it.

mod attach;
pub(crate) mod brightspace;
pub(crate) mod scope;
mod shapes;
mod unheaded;

use exam::{Diagnostic, KeyTableShape, Place};
use wording::limit;

use super::Companions;
use crate::cell::headings::key_sheet_owner;
use crate::cell::words::slug;
use crate::draft::key_row::{KeyRow, Stated};
use crate::file::headed_table::HeadedTable;
use crate::grid::limits;
use crate::grid::table::Table;
pub(crate) use attach::attach;
use scope::Scope;
pub(crate) use shapes::has_key_headings;
pub(crate) use unheaded::{is_only_a_key, names_people};

pub(crate) fn sheet_owner(table: &Table) -> Option<String> {
    key_sheet_owner(table.place.sheet.as_deref()?).filter(|_| table.height() > 0)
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
    pub fn read(
        key_sheets: Vec<Table>,
        companions: &Companions<'_>,
        scope: &Scope<'_>,
    ) -> Result<Self, Diagnostic> {
        let is_taken = companions.keys.iter().any(|key| {
            key.name
                .to_lowercase()
                .starts_with(&format!("{}.key.", companions.test_path.to_lowercase()))
        });
        let suggested = Place::file(format!(
            "{}.{}.csv",
            companions.test_path,
            if is_taken { "corrections" } else { "key" }
        ));
        let shape = KeyTableShape {
            place: suggested,
            columns: Vec::new(),
            delimiter: b',',
            sheet: scope.sheet.unwrap_or_default().into(),
        };
        let mut tables = Self {
            rows: Vec::new(),
            shape,
            notes: Vec::new(),
            remarks: Vec::new(),
        };
        let files = companions
            .keys
            .iter()
            .map(|file| HeadedTable::first_table(file, &mut tables.notes))
            .collect::<Result<Vec<Table>, _>>()?;
        let sheets = key_sheets.into_iter().map(|table| {
            (
                sheet_owner(&table).is_some_and(|owner| !owner.is_empty()),
                table,
            )
        });
        let is_own_file = |table: &Table| {
            table
                .place
                .file_name()
                .to_lowercase()
                .starts_with(&companions.test_path.to_lowercase())
        };
        for (is_own, table) in
            sheets.chain(files.into_iter().map(|table| (is_own_file(&table), table)))
        {
            limits::check(
                &table.place,
                limit::CELLS_IN_A_KEY_TABLE,
                table.height() * table.width(),
                2_000_000,
            )?;
            let (place, delimiter) = (
                table.place.clone(),
                if table.place.sheet.is_some() {
                    b','
                } else {
                    table.delimiter
                },
            );
            crate::remarks::merged_points::check(&table)?;
            tables.remarks.extend(crate::remarks::on_sheet(&table, 1));
            let (rows, columns) = shapes::rows(table, scope, &mut tables.notes)?;
            let is_shared = scope.neighbours.len() > 1 && !is_own && !columns.contains(&"sheet");
            tables
                .rows
                .extend(rows.into_iter().map(|row| KeyRow { is_shared, ..row }));
            if !columns.is_empty() && !is_shared {
                tables.shape = KeyTableShape {
                    place,
                    columns,
                    delimiter,
                    ..tables.shape
                };
            }
        }
        Ok(tables)
    }
}
