//! The stages, from a sheet of answers or a folder of returned workbooks to a test.

use exam::{Diagnostic, Place, Source, SourceKind, Test};
use wording::problem::FileProblem;
use wording::reason;

use crate::companions::key_table::KeyTables;
use crate::companions::key_table::scope::Scope;
use crate::companions::{Companions, standard};
use crate::file::headed_table::HeadedTable;
use crate::file::input_file::{InputFile, sha256};
use crate::join::join;
use crate::layout::{self, answer_book};
use crate::plan::context::Context;
use crate::refusal::Refusal;
use crate::settings::Reading;
use crate::settings::stated_plan::StatedPlan;
use crate::sheets::{self, AnswerSheet};
use crate::{items, plan, remarks, resolve};

impl AnswerSheet {
    pub fn read(
        self,
        name: String,
        reading: &Reading,
        companions: &Companions<'_>,
    ) -> Result<Test, Refusal> {
        let scope = Scope {
            test: &name,
            sheet: self.table.place.sheet.as_deref(),
            neighbours: &self.neighbours,
            has_scoring: reading.has_scoring,
        };
        if !reading.ignore_notes {
            remarks::merged_points::check(&self.table)?;
        }
        let is_about_marks =
            |note: &Diagnostic| note.kind() == <&str>::from(FileProblem::MarksSheetUnused);
        let (marks_sheets, mut notes): (Vec<_>, Vec<_>) =
            self.notes.into_iter().partition(is_about_marks);
        if let Some(problem) = marks_sheets
            .into_iter()
            .next()
            .filter(|_| !reading.ignore_notes)
        {
            return Err(problem
                .offering(&name, [remarks::ignoring(reason::THEY_DO_NOT)])
                .into());
        }
        let unused = |sheet: &mut sheets::KeySheet| {
            !sheet.is_named_so && plan::has_own_key(&self.table, self.recognised.is_some())
        };
        let mut key_sheet = self.key_sheet;
        notes.extend(
            key_sheet
                .take_if(unused)
                .map(|sheet| sheet.table.place.has(FileProblem::KeySheetOutranked)),
        );
        let key_sheets = key_sheet
            .map(|sheet| sheet.table)
            .into_iter()
            .chain(self.changes.corrections)
            .collect();
        let keys = KeyTables::read(key_sheets, companions, &scope)?;
        let context = Context {
            test: &name,
            stated: &reading.plan,
            key_rows: &keys.rows,
            is_scaled: reading.is_scaled,
            ignore_notes: reading.ignore_notes,
            has_scoring: reading.has_scoring,
        };
        let mut draft = layout::read(self.table, self.recognised, &context)?;
        draft.name = name;
        draft.provenance.sources.push(self.source);
        draft.remarks = self.remarks;
        draft.provenance.diagnostics.extend(notes.iter().cloned());
        // A sheet that was passed over may hold the key that is missing.
        let test = resolve::resolve(draft, keys, self.changes.adjustments, reading, companions)
            .map_err(|mut refusal| {
                refusal.problems.extend(
                    notes
                        .into_iter()
                        .filter(|_| refusal.blank_key_table.is_some()),
                );
                refusal
            })?;
        complete(test, reading, companions)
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
    let keys = KeyTables::read(
        Vec::new(),
        companions,
        &Scope {
            test: &name,
            sheet: None,
            neighbours: &[],
            has_scoring: reading.has_scoring,
        },
    )?;
    let mut draft = answer_book::read(&name, &folder, books)?;
    let hashes: String = books.iter().map(|book| book.sha256.as_str()).collect();
    draft.name = name;
    draft.provenance.sources.push(Source {
        kind: SourceKind::Answers,
        file: folder.file_name(),
        sha256: sha256(hashes),
    });
    complete(
        resolve::resolve(draft, keys, None, reading, companions)?,
        reading,
        companions,
    )
}

/// Adds the exam's other files, and then the panel's ratings of all its items.
fn complete(test: Test, reading: &Reading, companions: &Companions<'_>) -> Result<Test, Refusal> {
    if companions.parts.is_empty() && companions.standard.is_none() {
        return Ok(test);
    }
    let (name, mut paper, mut responses, mut provenance) = test.into_parts();
    for &file in &companions.parts {
        // What the settings say of rows and columns is about the test's own file.
        let reading = Reading {
            plan: StatedPlan::default(),
            correct: None,
            ..reading.clone()
        };
        let own = Companions {
            roster: companions.roster,
            test_path: companions.test_path.clone(),
            ..Companions::default()
        };
        let sheets = sheets::open(file.clone(), None, |_| false)?;
        if sheets.is_empty() {
            return Err(file.place().has(FileProblem::Empty).into());
        }
        for sheet in sheets {
            join(
                &mut paper,
                &mut responses,
                &mut provenance,
                sheet.read(name.clone(), &reading, &own)?,
            )?;
        }
    }
    if let Some(file) = companions.standard {
        let table = HeadedTable::first_table(file, &mut provenance.diagnostics)?;
        let is_pooled = paper.items.iter().any(|item| !item.printings.is_empty());
        paper.panel = Some(standard::read(table, &paper.items, is_pooled)?);
        provenance.sources.push(file.source(SourceKind::Standard));
    }
    items::assemble(name, paper, responses, provenance)
}
