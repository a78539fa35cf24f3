//! Files in, [`Test`]s out, or a refusal that names the cell, the cause and the remedy.
//!
//! 1. `file` turns bytes into [`Table`]s of text, whatever the format.
//! 2. A `layout` maps a table's cells onto a draft: who sat, and what each wrote for each item.
//! 3. `resolve` brings in the key table, roster and adjustments, pools versions, and has `items`
//!    read the text as answers and keys.

mod adjustments;
mod attribute;
mod commonest;
pub mod damage;
mod draft;
mod file;
mod headed_table;
mod headings;
mod html;
mod input_file;
mod item_names;
mod items;
mod key_table;
mod layout;
pub mod limits;
mod missing_keys;
mod people;
mod resolve;
mod roster;
mod table;
mod time;
mod versions;
pub mod words;

use exam::{Diagnostic, Place, Source, SourceKind, Test};
pub use file::{FixedWidth, is_table_extension, tables, text};
pub use headed_table::{HeadedTable, Heading};
pub use input_file::InputFile;
pub use layout::{answer_book, layout_names};
pub use roster::Roster;
use serde::{Deserialize, Serialize};
pub use table::Table;

/// What the letters in a cell mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cells {
    #[default]
    Chosen,
    Eliminated,
    Kept,
}

/// The settings that bear on reading.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub options: Option<usize>,
    pub omit_codes: Vec<String>,
    pub cells: Cells,
}

/// The files that belong with a test.
#[derive(Clone, Debug, Default)]
pub struct Companions<'a> {
    /// Later ones override earlier ones, item by item.
    pub keys: Vec<&'a InputFile>,
    pub adjustments: Option<&'a InputFile>,
    pub roster: Option<&'a InputFile>,
    /// The test's folder and name, after which a new key table would be called.
    pub test_path: String,
}

/// Why there is no test.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub problems: Vec<Diagnostic>,
    /// Where keys are missing: a key table to fill in, as CSV.
    pub blank_key_table: Option<String>,
}

impl From<Diagnostic> for Refusal {
    fn from(problem: Diagnostic) -> Self {
        Self { problems: vec![problem], blank_key_table: None }
    }
}

/// The answers to one test, with the key sheet that came in the same workbook.
pub struct AnswerSheet {
    /// The sheet's name, if the workbook has other answer sheets.
    pub name: Option<String>,
    table: Table,
    recognised: layout::Recognised,
    key_sheet: Option<Table>,
    source: Source,
    notes: Vec<Diagnostic>,
}

/// Finds the answer sheets in a file. None at all means that it is not a table.
pub fn open(file: InputFile, fixed_width: Option<&FixedWidth>) -> Result<Vec<AnswerSheet>, Diagnostic> {
    let source = file.source(SourceKind::Answers);
    let tables = tables(&file, fixed_width)?;
    drop(file);
    let (key_sheets, tables): (Vec<Table>, Vec<Table>) =
        tables.into_iter().partition(|table| key_table::sheet_owner(table).is_some());
    let (mut found, mut strangers) = (Vec::new(), Vec::new());
    for table in tables {
        match layout::recognise(&table) {
            Some(recognised) => found.push((table, recognised)),
            None if table.is_tabular() => strangers.push(table),
            None => {}
        }
    }
    if let Some(stranger) = strangers.first().or(key_sheets.first()).filter(|_| found.is_empty()) {
        return Err(layout::not_understood(stranger));
    }
    let passed_over = |table: &Table| {
        table.place.note(
            "This sheet was passed over: it does not look like answers.",
            "If it is a test, head its columns student, Q1, Q2 and so on.",
        )
    };
    let several = found.len() > 1;
    let sheet = |(table, recognised): (Table, layout::Recognised)| {
        let name = table.place.sheet.clone().filter(|_| several);
        let owned_by = |owner: &str| {
            key_sheets.iter().find(|sheet| key_table::sheet_owner(sheet).is_some_and(|found| found == owner))
        };
        let key_sheet =
            owned_by(&words::slug(table.place.sheet.as_deref().unwrap_or_default())).or(owned_by("")).cloned();
        AnswerSheet {
            name,
            table,
            recognised,
            key_sheet,
            source: source.clone(),
            notes: strangers.iter().map(passed_over).collect(),
        }
    };
    Ok(found.into_iter().map(sheet).collect())
}

impl AnswerSheet {
    pub fn read(self, name: String, reading: &Reading, companions: &Companions<'_>) -> Result<Test, Refusal> {
        let keys = key_table::KeyTables::read(self.key_sheet, companions, self.name.as_deref())?;
        let mut draft = self.recognised.read(self.table, &keys.rows)?;
        draft.test.name = name;
        draft.test.sources.push(self.source);
        draft.test.diagnostics.extend(self.notes);
        resolve::resolve(draft, keys, reading, companions)
    }
}

/// Reads a folder of returned answer workbooks as one test.
pub fn read_returned(
    name: String,
    folder: Place,
    books: &[InputFile],
    reading: &Reading,
    companions: &Companions<'_>,
) -> Result<Test, Refusal> {
    let keys = key_table::KeyTables::read(None, companions, None)?;
    let mut draft = answer_book::read(&name, &folder, books)?;
    let hashes: String = books.iter().map(|book| book.sha256.as_str()).collect();
    draft.test.name = name;
    draft.test.sources.push(Source {
        kind: SourceKind::Answers,
        file: folder.file,
        sha256: input_file::sha256(hashes),
    });
    resolve::resolve(draft, keys, reading, companions)
}
