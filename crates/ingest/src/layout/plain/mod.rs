//! A row for each student and a column for each item: what people type, and most scanners write.

mod alignment;
mod columns;
mod header;
mod option_columns;
mod row_kinds;
mod rows;

use columns::Columns;
use exam::{Diagnostic, Sitting};
use header::{ANSWER_STRING, DESCRIPTIVE, TIMESTAMP, numbered_family};
pub(super) use header::{holds_answers, is_full_row, recognises};
use itertools::Itertools;
use rows::Rows;

use crate::draft::{Draft, DraftItem, Entry, Vocabulary};
use crate::headings;
use crate::key_table::{KeyRow, Property, Stated};
use crate::layout::Sheet;
use crate::layout::export::out_of;
use crate::people::{self, People};
use crate::time::time_order;
use crate::words::{self, is_one_of};

pub(super) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let (table, header) = (sheet.table, sheet.header);
    let mut people = People::find(table, header, sheet.columns());
    let version = sheet.column(headings::VERSION);
    let describes = |people: &People, column: usize| {
        let slug = &sheet.slugs[column];
        people.columns().contains(&column)
            || Some(column) == version
            || people::is_person_heading(slug)
            || headings::is_result(slug)
            || is_one_of(slug, DESCRIPTIVE)
            || is_one_of(slug, TIMESTAMP)
    };
    let family = numbered_family(sheet, sheet.columns().filter(|&column| !describes(&people, column)));
    if people.is_empty() {
        let has_values = |&column: &usize| table.columns[column].values().len() > 1;
        people.ids.extend(
            sheet.columns().find(has_values).filter(|column| !family.contains(column) && !describes(&people, *column)),
        );
    }
    let free: Vec<usize> = sheet.columns().filter(|&column| !describes(&people, column)).collect();
    let first_item = family.first().or(free.first()).copied().unwrap_or(0);
    let rows = Rows::sort(sheet, &people, first_item, if family.is_empty() { &free } else { &family })?;

    let mut draft = Draft::new(table, 0, &people, Vocabulary::Typed);
    draft.test.id_heading = people.heading(table, header);
    rows.others.iter().for_each(|&(row, reason)| draft.set_aside(table, row, reason));
    add_sittings(&mut draft, sheet, &people, &rows)?;
    let mut taken = match sheet.column(ANSWER_STRING).filter(|_| family.is_empty()) {
        Some(column) => option_columns::split_string(&mut draft, sheet, &rows, column)?,
        None => option_columns::join_marks(&mut draft, sheet, &rows)?,
    };
    let columns = Columns { sheet, rows: &rows, family: &family, other_items: draft.items.len() };
    let may_be_item = |column: &usize| {
        free.contains(column)
            || Some(*column) != version && !people.columns().contains(column) && columns.is_lettered_item(*column)
    };
    let candidates = sheet.columns().filter(|column| may_be_item(column) && !taken.contains(column)).collect_vec();
    for column in columns.items(&candidates)? {
        let heading = sheet.heading(column);
        let id = if heading.is_empty() { format!("Q{}", draft.items.len() + 1) } else { words::tidy(heading).into() };
        if draft.items.iter().any(|item| item.id.eq_ignore_ascii_case(&id)) {
            return Err(sheet
                .place(column)
                .error(format!("Two columns are headed {id}."), "Give each item its own heading."));
        }
        let mut item = DraftItem::new(id, sheet.place(column));
        let points = words::points_in_heading(heading)
            .map(|(_, points)| Stated { text: points.to_string().into(), place: sheet.place(column) });
        item.key_rows.extend(points.map(|points| KeyRow::in_answers(None, Property::Points, points)));
        item.key_rows.extend(rows.key_rows(sheet, |row| Stated::at(table, row, column))?);
        item.fill(table, column, rows.students.len(), rows.answered())?;
        draft.add_item(item)?;
        taken.push(column);
    }
    // A row that says "absent" is a blank row, which an adjustment may still fill in.
    for item in &mut draft.items {
        let blank = Entry::new("", None, item.entries.last().map_or(0, |entry| entry.column));
        rows.absent.iter().try_for_each(|&sitting| item.set(sitting, blank.clone()))?;
    }
    alignment::check_alignment(&mut draft, sheet, &rows, &taken)?;
    draft.add_attributes(
        table,
        header,
        &people,
        sheet.columns().filter(|column| !taken.contains(column)),
        &rows.students,
    );
    Ok(draft)
}

fn add_sittings(draft: &mut Draft, sheet: &Sheet<'_>, people: &People, rows: &Rows) -> Result<(), Diagnostic> {
    let table = sheet.table;
    let (version, attempt, time) = (sheet.column(headings::VERSION), sheet.column("attempt"), sheet.column(TIMESTAMP));
    let total = sheet.column("total totalpoints totalscore score rawscore sum");
    // A form's linked sheet has a row for each submission.
    draft.test.has_retakes = attempt.is_some() || time.is_some();
    draft.test.sittings.reserve_exact(rows.students.len());
    for &row in &rows.students {
        let mut sitting =
            Sitting { version: draft.version(table.optional(row, version))?, ..people.sitting(table, row)? };
        if draft.test.has_retakes {
            sitting.sequence =
                table.optional(row, attempt).parse().ok().or_else(|| time_order(table.optional(row, time)));
        }
        if total.is_some() {
            sitting.stated_total = out_of(table.optional(row, total)).0.into();
        }
        draft.add_sitting(sitting);
    }
    Ok(())
}
