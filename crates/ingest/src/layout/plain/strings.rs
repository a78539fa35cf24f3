//! Plain tables in which a cell holds several answers, a character for each.

use exam::{Diagnostic, Hold};
use wording::problem::PlanProblem;

use super::{key_rows, place_of_column};
use crate::cell::{series, words};
use crate::draft::Draft;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::{Property, Stated};
use crate::grid::commonest::commonest;
use crate::grid::content::sample;
use crate::grid::damage;
use crate::grid::table::Table;
use crate::plan::TablePlan;

/// How many answers a cell of this column holds: as many as its key has, or else as most cells
/// have.
fn answer_count(table: &Table, plan: &TablePlan<'_>, column: usize) -> usize {
    let lengths = sample(plan.rows.students.iter().copied())
        .into_iter()
        .map(|row| table.raw(row, column).chars().count());
    let usual = || {
        commonest(
            lengths
                .filter(|&length| length > 0)
                .map(|length| (length, 1)),
        )
    };
    let keyed = plan
        .rows
        .stating(Property::Key)
        .next()
        .map(|key| table.text(key.row, column).chars().count());
    keyed.or_else(usual).unwrap_or(0)
}

/// The first number of a heading such as `6-10`, if the column's cells have an answer for each item
/// of that range.
pub(super) fn first_of_range(table: &Table, plan: &TablePlan<'_>, column: usize) -> Option<usize> {
    let range = series::range(plan.headings[column])?;
    // "1-2" may also be the second part of question 1, with an answer such as AC or 12.
    let is_run = |row: usize| {
        let text = table.text(row, column);
        text.chars()
            .all(|c| c.is_ascii_alphanumeric() || " -_.*?".contains(c))
            && words::number(text).is_none()
    };
    let students = sample(plan.rows.students.iter().copied());
    let has_neighbour = plan
        .headings
        .iter()
        .filter_map(|heading| series::range(heading))
        .any(|other| other.end() + 1 == *range.start() || range.end() + 1 == *other.start());
    let count = answer_count(table, plan, column);
    let are_runs = students.iter().filter(|&&row| is_run(row)).count() * 2 > students.len();
    (range.end() + 1 - range.start() == count && are_runs && has_neighbour)
        .then_some(*range.start())
}

/// Adds an item for each character of a string of answers, in which a space is an omit.
pub(super) fn split(
    draft: &mut Draft,
    table: &Table,
    plan: &TablePlan<'_>,
    column: usize,
    first_number: usize,
) -> Result<(), Diagnostic> {
    let (rows, count, earlier_items) = (
        &plan.rows,
        answer_count(table, plan, column),
        draft.items.len(),
    );
    for index in 0..count {
        let stated = |row: usize| {
            Stated::at(table, row, column).and_then(|stated| {
                Some(Stated {
                    text: stated.text.chars().nth(index)?.to_string().into(),
                    ..stated
                })
            })
        };
        draft.add_item(DraftItem {
            key_rows: key_rows(rows, stated)?,
            ..DraftItem::new(
                format!("Q{}", first_number + index),
                place_of_column(table, plan, column),
            )
        })?;
    }
    let uses_spaces = rows
        .answered()
        .any(|(_, row)| table.text(row, column).contains(' '));
    for (sitting, row) in rows.answered() {
        let (raw, trimmed) = (table.raw(row, column), table.text(row, column));
        let place = || table.place_of(row, column);
        damage::check_code(table, row, column).map_err(|_| {
            place()
                .has(PlanProblem::AnswersTurnedIntoNumber)
                .found(trimmed)
        })?;
        let answers = if trimmed.chars().count() == count {
            trimmed
        } else {
            raw.trim_end()
        };
        let length = answers.chars().count();
        if length > count {
            return Err(place().has(PlanProblem::TooManyAnswers { length, count }));
        }
        if length > 0 && raw.chars().count() < count && !uses_spaces {
            draft.responses.sittings[sitting].hold = Some(Hold::Unreadable);
            draft
                .provenance
                .diagnostics
                .push(place().has(PlanProblem::TooFewAnswers { length, count }));
        }
        for (item, answer) in draft.items[earlier_items..]
            .iter_mut()
            .zip(answers.chars().chain(std::iter::repeat(' ')))
        {
            item.set(
                sitting,
                Entry::new(
                    answer.encode_utf8(&mut [0; 4]).trim(),
                    None,
                    table.column_number(column),
                ),
            )?;
        }
    }
    Ok(())
}
