//! Rows whose answers may stand under the wrong items, or have lost their end.

use exam::{Diagnostic, Hold};
use itertools::Itertools;

use crate::draft::Draft;
use crate::items::notation;
use crate::plan::TablePlan;
use crate::table::Table;

pub(super) fn check(draft: &mut Draft, table: &Table, plan: &TablePlan<'_>) -> Result<(), Diagnostic> {
    let columns = &plan.columns;
    let groups = columns.option_groups.iter().flat_map(|group| &group.columns);
    let items = columns.items.iter().chain(groups).chain(&columns.answer_string).copied().sorted().collect_vec();
    let Some(&last_item) = items.last() else { return Ok(()) };
    if !table.transposed {
        check_long_rows(table, plan, last_item)?;
    }
    let students = &plan.rows.students;
    let has_answers = |row: usize| {
        plan.rows.absent.binary_search(&row).is_err() && items.iter().any(|&column| !table.text(row, column).is_empty())
    };
    for (student, row) in table.short_rows.iter().filter_map(|row| Some((students.binary_search(row).ok()?, *row))) {
        if !table.pads_rows {
            let cause = "Some rows, such as this one, stop early. Their last items are counted as omitted.";
            let remedy = "If an answer in the middle was left out, put an empty cell in its place.";
            draft.test.diagnostics.push(table.place_of(row, 0).warning(cause, remedy));
            break;
        }
        if has_answers(row) {
            draft.test.sittings[student].hold = Some(Hold::Unreadable);
            let cause = "This row has fewer cells than the others, so its answers may be under the wrong items. The mark is withheld.";
            let remedy = "Give it a cell for every item, empty where there is no answer.";
            draft.test.diagnostics.push(table.place_of(row, last_item).warning(cause, remedy));
        }
    }
    // A workbook has no short rows, but its last may stop before a column that everyone else has.
    if let Some((&last, others)) = students.split_last().filter(|(_, others)| others.len() > 2) {
        let is_lacking = |column: usize| {
            table.text(last, column).is_empty() && others.iter().all(|&row| !table.text(row, column).is_empty())
        };
        let stops = (last_item..table.width()).all(|column| table.text(last, column).is_empty());
        if stops && has_answers(last) && (last_item + 1..table.width()).any(is_lacking) {
            draft.test.sittings[others.len()].hold = Some(Hold::CutShort);
        }
    }
    Ok(())
}

/// In a text file, one delimiter too many moves every later answer to another item.
fn check_long_rows(table: &Table, plan: &TablePlan<'_>, last_item: usize) -> Result<(), Diagnostic> {
    let is_unheaded = |&column: &usize| {
        plan.headings[column].is_empty() && plan.columns.people.columns().all(|person| person != column)
    };
    let Some(beyond) = (last_item + 1..table.width()).rev().take_while(is_unheaded).last() else { return Ok(()) };
    let is_answer = |text: &str| notation::choice_in(text).is_some_and(|set| set.len() < 2);
    let filled = plan.rows.students.iter().copied().filter(|&row| !table.text(row, beyond).is_empty()).collect_vec();
    let spills = |&row: &usize| {
        if beyond == last_item + 1 { is_answer(table.text(row, beyond)) } else { table.place.sheet.is_none() }
    };
    let Some(row) = filled.iter().copied().find(spills).filter(|_| plan.columns.total != Some(beyond)) else {
        return Ok(());
    };
    // A column without a heading that most rows fill is a total or a remark, unless it is letters.
    let is_letter = matches!(table.text(row, beyond).as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let is_rare = filled.len() * 4 <= plan.rows.students.len() && filled.iter().all(spills);
    if plan.columns.ignored.contains(&beyond) || !is_letter && !is_rare {
        return Ok(());
    }
    let remedy = "Move the row's answers back under their items; in CSV, put a name with a comma in quotes. If this column is an item, give it a heading and a key.";
    Err(table
        .place_of(row, beyond)
        .error("This row runs past the last heading, so its answers may be under the wrong items.", remedy))
}
