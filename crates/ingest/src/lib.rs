//! Files in, [`Test`]s out, or a refusal that names the cell, the cause and the remedy.
//!
//! 1. `file` turns bytes into [`Table`]s of text, whatever the format.
//! 2. A `layout` maps a table's cells onto a draft: who sat, and what each wrote for each item.
//!    A plain table first gets a `plan`, which gives each of its rows and columns a purpose.
//! 3. `resolve` brings in the key table, roster and adjustments, pools versions, and has `items`
//!    read the text as answers and keys.

mod account;
mod adjustments;
mod attribute;
mod change_sheets;
mod commonest;
pub mod damage;
mod draft;
mod file;
mod headed_table;

mod html;
mod input_file;
mod item_names;
mod items;
mod key_table;
mod layout;
pub mod limits;
mod missing_keys;
mod people;
mod plan;
mod remarks;
mod resolve;
mod roster;
mod sheets;
mod table;
mod time;
mod versions;
mod vocabulary;
pub mod words;

use exam::problem::FileProblem;
use exam::{Diagnostic, Place, Source, SourceKind, Test};
pub use file::{FixedWidth, is_table_extension, tables, text};
pub use headed_table::{HeadedTable, Heading};
pub use input_file::InputFile;
pub use layout::{answer_book, layout_names};
pub use plan::{Lines, StatedPlan, StudentsIn};
pub use roster::Roster;
use serde::{Deserialize, Serialize};
pub use sheets::{AnswerSheet, open};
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
    pub wrong_codes: Vec<String>,
    pub cells: Cells,
    pub plan: StatedPlan,
    /// Whether the settings say what the marks are out of.
    pub is_scaled: bool,
    /// Whether the settings say how answers are scored.
    pub has_scoring: bool,
    /// Whether the settings say that titles and notes change no mark.
    pub ignore_notes: bool,
}

impl Reading {
    fn is_omit_code(&self, text: &str) -> bool {
        self.omit_codes.iter().any(|code| code.eq_ignore_ascii_case(text))
    }

    fn is_wrong_code(&self, text: &str) -> bool {
        self.wrong_codes.iter().any(|code| code.eq_ignore_ascii_case(text))
    }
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

impl AnswerSheet {
    pub fn read(self, name: String, reading: &Reading, companions: &Companions<'_>) -> Result<Test, Refusal> {
        let scope =
            key_table::Scope { test: &name, sheet: self.table.place.sheet.as_deref(), neighbours: &self.neighbours };
        let mut notes = self.notes;
        let unused = |sheet: &mut sheets::KeySheet| {
            !sheet.is_named_so && plan::has_own_key(&self.table, self.recognised.is_some())
        };
        let mut key_sheet = self.key_sheet;
        notes.extend(key_sheet.take_if(unused).map(|sheet| sheet.table.place.has(FileProblem::KeySheetOutranked)));
        let key_sheets = key_sheet.map(|sheet| sheet.table).into_iter().chain(self.changes.corrections).collect();
        let keys = key_table::KeyTables::read(key_sheets, companions, &scope)?;
        let context = plan::Context {
            test: &name,
            stated: &reading.plan,
            key_rows: &keys.rows,
            is_scaled: reading.is_scaled,
            ignore_notes: reading.ignore_notes,
            has_scoring: reading.has_scoring,
        };
        let mut draft = layout::read(self.table, self.recognised, &context)?;
        draft.test.name = name;
        draft.test.sources.push(self.source);
        draft.remarks = self.remarks;
        draft.test.diagnostics.extend(notes.iter().cloned());
        // A sheet that was passed over may hold the key that is missing.
        resolve::resolve(draft, keys, self.changes.adjustments, reading, companions).map_err(|mut refusal| {
            refusal.problems.extend(notes.into_iter().filter(|_| refusal.blank_key_table.is_some()));
            refusal
        })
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
    let keys = key_table::KeyTables::read(
        Vec::new(),
        companions,
        &key_table::Scope { test: &name, sheet: None, neighbours: &[] },
    )?;
    let mut draft = answer_book::read(&name, &folder, books)?;
    let hashes: String = books.iter().map(|book| book.sha256.as_str()).collect();
    draft.test.name = name;
    draft.test.sources.push(Source {
        kind: SourceKind::Answers,
        file: folder.file_name(),
        sha256: input_file::sha256(hashes),
    });
    resolve::resolve(draft, keys, None, reading, companions)
}
