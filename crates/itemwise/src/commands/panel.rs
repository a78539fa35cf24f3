//! The workbook in which a standard-setting panel rates a test's items.

use std::path::Path;

use exam::{Diagnostic, Place};
use exam::{Role, Usage};
use ingest::HeadedTable;
use itertools::Itertools;
use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, Workbook, XlsxError};
use wording::problem::{CommandProblem, CompanionProblem, InputProblem};
use wording::starter as say;

use super::writing::{cannot_write, create, require_absent, say};
use crate::disk::files;
use crate::disk::readers::Readers;
use crate::input::discover::{self, Plan};
use crate::input::load::Inputs;
use crate::{Error, Observer};

const JUDGES: u16 = 8;
/// Its columns before the judges'.
const HEADINGS: [&str; 3] = ["item", "text", "category"];

struct Listed {
    id: String,
    text: String,
}

/// Writes `<test>.standard.xlsx` beside a test's answers or, before it is sat, its key table.
///
/// # Errors
///
/// [`Error::Refused`] if the file cannot be read, or the workbook is there already.
/// [`Error::Incomplete`] if that cannot be written.
pub fn init_panel(file: &Path, observer: Observer<'_>) -> Result<(), Error> {
    let stem = discover::stem(file);
    let tests = match stem.strip_suffix(".key") {
        Some(name) => vec![(name.to_owned(), in_key_table(file)?)],
        None => in_answers(file)?,
    };
    for (name, items) in tests {
        let path = file.with_file_name(format!("{name}.standard.xlsx"));
        require_absent(std::slice::from_ref(&path), CommandProblem::PanelExists)?;
        let bytes = workbook(&items).map_err(|error| cannot_write(&path, error))?;
        create(&path, &bytes, Readers::of(file))?;
        say(observer, say::wrote(path.display()));
    }
    say(observer, say::AFTER_RATING);
    Ok(())
}

fn in_key_table(path: &Path) -> Result<Vec<Listed>, Diagnostic> {
    let file = files::argument(path)?;
    let unheaded = || file.place().has(CompanionProblem::StandardUnheaded);
    let table = ingest::tables(&file, None)?
        .into_iter()
        .next()
        .ok_or_else(unheaded)?;
    let headed = HeadedTable::find(
        table,
        &[("item", "item question"), ("text", "text")],
        |columns| columns.contains(&"item"),
    );
    let headed = headed.map_err(|_| unheaded())?;
    let listed = |row| Listed {
        id: headed.text(row, "item").into(),
        text: headed.text(row, "text").into(),
    };
    Ok(headed
        .rows()
        .map(listed)
        .filter(|item| !item.id.is_empty())
        .unique_by(|item| item.id.clone())
        .collect())
}

/// Each test's name, with the items that count.
fn in_answers(path: &Path) -> Result<Vec<(String, Vec<Listed>)>, Error> {
    let plan = Plan::new(path, None)?;
    let Some(unit) = plan.units.first().filter(|unit| unit.path == plan.input) else {
        return Err(Place::file(path.to_string_lossy())
            .has(InputProblem::NotAnAnswerFile)
            .into());
    };
    let mut tests = Vec::new();
    for loaded in Inputs::read(&plan, unit)?.into_tests()? {
        let test = loaded
            .test
            .map_err(|refusal| Error::Refused(refusal.problems))?;
        let counted = test.items().iter().filter(|item| {
            item.marking.usage == Usage::Counted && item.role(&item.marking) != Role::Dropped
        });
        let listed = counted.map(|item| Listed {
            id: item.id.clone(),
            text: item.text.clone().unwrap_or_default(),
        });
        tests.push((loaded.name, listed.collect()));
    }
    Ok(tests)
}

fn workbook(items: &[Listed]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let (first, last) = (HEADINGS.len() as u16, HEADINGS.len() as u16 + JUDGES - 1);
    let headings = HEADINGS
        .map(String::from)
        .into_iter()
        .chain((1..=JUDGES).map(say::judge));
    let is_a_share = DataValidation::new()
        .allow_decimal_number(DataValidationRule::Between(0.0, 1.0))
        .set_input_message(say::HOW_TO_RATE)?;
    let has_texts = items.iter().any(|item| !item.text.is_empty());
    let sheet = workbook
        .add_worksheet()
        .set_name(say::RATINGS)?
        .set_column_range_format(first, last, &Format::new().set_num_format("0%"))?
        .set_column_range_width(0, last, 12)?
        .set_column_width(1, if has_texts { 60 } else { 12 })?
        .set_freeze_panes(1, 1)?
        .write_row_with_format(0, 0, headings, &workbook::heading_style())?
        .add_data_validation(1, first, items.len().max(1) as u32, last, &is_a_share)?;
    for (row, item) in (1..).zip(items) {
        sheet.write_row(row, 0, [&item.id, &item.text])?;
    }
    workbook.save_to_buffer()
}
