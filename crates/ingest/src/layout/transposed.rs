//! A row for each item and a column for each student. Turned over, it is a plain table.

use exam::Diagnostic;

use super::{Sheet, plain};
use crate::draft::Draft;
use crate::people::is_person_heading;
use crate::words::{is_one_of, numbered, slug};
use crate::{headings, key_table};

pub(super) fn recognises(sheet: &Sheet<'_>) -> bool {
    let Some(first) =
        sheet.columns().find(|&column| sheet.rows().take(3).any(|row| !sheet.table.text(row, column).is_empty()))
    else {
        return false;
    };
    let is_item =
        |text: &str| numbered(text).is_some_and(|(stem, _)| stem != "i" && is_one_of(&stem, headings::QUESTION_STEMS));
    let names_items = is_one_of(&sheet.slugs[first], headings::ITEM)
        || sheet.rows().take(8).filter(|&row| is_item(sheet.table.text(row, first))).count() >= 2;
    let answer_columns = (first + 1..sheet.table.width()).filter(|&column| {
        !sheet.slugs[column].is_empty()
            && plain::holds_answers(sheet, column)
            && key_table::Property::of(&sheet.slugs[column]).is_none()
    });
    let has_items_across = sheet.columns().filter(|&column| is_item(sheet.heading(column))).count() > 1;
    names_items
        && !has_items_across
        && plain::is_full_row(sheet)
        && !key_table::is_key_header(&sheet.slugs)
        && answer_columns.count() > 1
}

pub(super) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let mut draft = plain::read(&Sheet::new(&sheet.table.transpose(sheet.header)?, 0, sheet.key_rows))?;
    // The corner cell usually heads the items, and not the students.
    if !is_person_heading(&slug(&draft.test.id_heading)) {
        draft.test.id_heading = "student".into();
    }
    Ok(draft)
}
