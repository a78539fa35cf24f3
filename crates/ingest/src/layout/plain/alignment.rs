//! Rows whose answers may stand under the wrong items.

use exam::{Diagnostic, Hold};

use super::rows::Rows;
use crate::draft::Draft;
use crate::items::notation;
use crate::layout::Sheet;

/// In a text file, one delimiter too many or too few moves every later answer to another item.
pub(super) fn check_alignment(
    draft: &mut Draft,
    sheet: &Sheet<'_>,
    rows: &Rows,
    items: &[usize],
) -> Result<(), Diagnostic> {
    let table = sheet.table;
    let beyond =
        sheet.columns().rev().take_while(|&column| sheet.heading(column).is_empty() && !items.contains(&column)).last();
    if let Some(beyond) = beyond.filter(|_| !items.is_empty()) {
        let spills = |&&row: &&usize| {
            let text = table.text(row, beyond);
            !text.is_empty()
                && (table.place.sheet.is_none() && !items.contains(&(beyond - 1))
                    || items.contains(&(beyond - 1)) && notation::choice_in(text).is_some_and(|set| set.len() < 2))
        };
        let spilled: Vec<&usize> = rows.students.iter().filter(spills).collect();
        // A column without a heading that most rows fill is a total or a remark, unless it is letters.
        let is_lettered = |row: usize| {
            table.text(row, beyond).bytes().all(|byte| byte.is_ascii_alphabetic()) && table.text(row, beyond).len() == 1
        };
        if let Some(&&row) = spilled.first().filter(|&&&row| {
            is_lettered(row)
                || spilled.len() * 4 <= rows.students.len()
                    && rows.students.iter().filter(|&&row| !table.text(row, beyond).is_empty()).count() == spilled.len()
        }) {
            let remedy = "Move the row's answers back under their items; in CSV, put a name with a comma in quotes. \
                          If this column is an item, give it a heading and a key.";
            return Err(table
                .place_of(row, beyond)
                .error("This row runs past the last heading, so its answers may be under the wrong items.", remedy));
        }
    }
    if let Some(&row) = table.short_rows.iter().find(|row| !table.pads_rows && rows.students.binary_search(row).is_ok())
    {
        let cause = "Some rows, such as this one, stop early. Their last items are counted as omitted.";
        draft.test.diagnostics.push(
            table
                .place_of(row, 0)
                .warning(cause, "If an answer in the middle was left out, put an empty cell in its place."),
        );
    }
    for &row in table.short_rows.iter().filter(|_| table.pads_rows) {
        let Ok(student) = rows.students.binary_search(&row) else { continue };
        if items.iter().any(|&column| !table.text(row, column).is_empty()) && !rows.absent.contains(&student) {
            draft.test.sittings[student].hold = Some(Hold::Unreadable);
            let last = items.iter().copied().max().unwrap_or(0);
            let cause = "This row has fewer cells than the others, so its answers may be under the wrong items. The \
                         mark is withheld.";
            draft.test.diagnostics.push(
                table
                    .place_of(row, last)
                    .warning(cause, "Give it a cell for every item, empty where there is no answer."),
            );
        }
    }
    Ok(())
}
