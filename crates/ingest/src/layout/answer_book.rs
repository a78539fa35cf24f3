//! The workbooks that `itemwise assemble` hands out, one for each student, as they come back.

use std::collections::BTreeMap;

use exam::{Diagnostic, OptionSet, Place, Provenance, Sitting, Text};
use itertools::Itertools;
use wording::problem::ExportProblem;

use super::sheet::Sheet;
use crate::cell::notation;
use crate::cell::words::slug;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::{Draft, Vocabulary};
use crate::file::input_file::InputFile;
use crate::grid::commonest::commonest;
use crate::grid::{damage, limits};
use crate::people;

/// The labels in the first column, each with its value beside it.
pub const TEST: &str = "Test";
pub const STUDENT: &str = "Student";
pub const NAME: &str = "Name";
pub const VERSION: &str = "Version";
/// Below them, a row for each option. A short answer has one row, with no option.
pub const HEADINGS: [&str; 4] = ["Question", "Option", "Text", "Your answer"];
pub const MARKS: [&str; 3] = ["Correct", "Wrong", "Not sure"];

pub(super) fn recognises(sheet: &Sheet<'_>) -> bool {
    sheet
        .table
        .row(sheet.header)
        .take(HEADINGS.len())
        .eq(HEADINGS)
}

pub(super) fn refuse_alone(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    Err(sheet
        .table
        .place
        .clone()
        .with_private_name()
        .has(ExportProblem::LoneAnswerWorkbook))
}

struct Book {
    test: Text,
    version: Text,
    sitting: Sitting,
    /// By position: the answer and its first row.
    answers: BTreeMap<usize, (Text, u32)>,
}

fn book(file: &InputFile) -> Result<Book, Diagnostic> {
    let tables = crate::file::tables(file, None)?;
    let sheet = tables
        .iter()
        .flat_map(|table| table.top_rows().map(move |row| Sheet::new(table, row)))
        .find(recognises);
    let sheet = sheet.ok_or_else(|| file.place().has(ExportProblem::NotAnAnswerWorkbook))?;
    let table = sheet.table;
    let labelled = |label: &str| {
        (0..sheet.header)
            .find(|&row| table.text(row, 0) == label)
            .map_or(Ok(Text::default()), |row| people::id(table, row, 1))
    };
    let mut sitting = Sitting {
        id: labelled(STUDENT)?,
        name: labelled(NAME)?,
        ..Sitting::default()
    };
    sitting.contact_mut().file = file.name.as_str().into();

    let mut answers = BTreeMap::new();
    let positions = sheet
        .rows()
        .filter_map(|row| Some((table.text(row, 0).parse::<usize>().ok()?, row)))
        .into_group_map();
    for (position, rows) in positions {
        let option =
            |row: usize| notation::options_in(table.text(row, 1)).and_then(OptionSet::only);
        let options = rows
            .iter()
            .copied()
            .filter(|&row| option(row).is_some())
            .sorted_by_key(|&row| option(row))
            .collect_vec();
        let written = |row: usize| table.text(row, 3);
        let odd = options
            .iter()
            .copied()
            .find(|&row| notation::mark(written(row)).is_none());
        let (answer, row) = match (odd, options.first()) {
            (None, Some(&first)) if options.iter().all(|&row| written(row).is_empty()) => {
                (Text::default(), first)
            }
            (None, Some(&first)) => (
                options
                    .iter()
                    .filter_map(|&row| notation::mark(written(row)))
                    .collect(),
                first,
            ),
            _ => {
                let row = odd.or(rows.last().copied()).unwrap_or(sheet.header);
                damage::check(written(row), || table.place_of(row, 3))?;
                (written(row).into(), row)
            }
        };
        answers.insert(position, (answer, table.row_number(row)));
    }
    Ok(Book {
        test: labelled(TEST)?,
        version: labelled(VERSION)?,
        sitting,
        answers,
    })
}

/// A workbook that cannot be read costs only that student.
pub(crate) fn read(name: &str, folder: &Place, files: &[InputFile]) -> Result<Draft, Diagnostic> {
    let provenance = Provenance {
        layout: "answer workbooks",
        place: folder.clone(),
        id_heading: "student".into(),
        ..Provenance::default()
    };
    let mut draft = Draft::of(provenance, Vocabulary::Typed);
    let of_this_test = |file: &InputFile| {
        book(file).and_then(|book| {
            if slug(&book.test) == slug(name) {
                Ok(book)
            } else {
                Err(file
                    .place()
                    .has(ExportProblem::WorkbookOfOtherTest)
                    .found(&book.test))
            }
        })
    };
    let (books, problems): (Vec<Book>, Vec<Diagnostic>) =
        files.iter().map(of_this_test).partition_result();
    draft.provenance.diagnostics = problems;
    let shapes = books.iter().map(|book| {
        (
            (
                book.answers.len(),
                book.answers.keys().copied().collect_vec(),
            ),
            1,
        )
    });
    let Some((_, positions)) = commonest(shapes) else {
        let none = || folder.has(ExportProblem::NoAnswerWorkbooks);
        return Err(draft.provenance.diagnostics.pop().unwrap_or_else(none));
    };
    limits::check(folder, "items", positions.len(), limits::ITEMS)?;
    draft.items = positions
        .iter()
        .map(|position| DraftItem::new(position.to_string(), folder.clone()))
        .collect();
    for mut book in books {
        if !book.answers.keys().eq(&positions) {
            let place = Place::file(book.sitting.contact_mut().file.as_str()).with_private_name();
            draft
                .provenance
                .diagnostics
                .push(place.has(ExportProblem::WorkbookLacksQuestions));
            continue;
        }
        let sitting = Sitting {
            version: draft.version(&book.version)?,
            row: draft.responses.sittings.len() as u32,
            ..book.sitting
        };
        let sitting = draft.add_sitting(sitting);
        for (item, (answer, row)) in draft.items.iter_mut().zip(book.answers.into_values()) {
            item.set_at(sitting, row, Entry::new(answer, None, 3))?;
        }
    }
    Ok(draft)
}
