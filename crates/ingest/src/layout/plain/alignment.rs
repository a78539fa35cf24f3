//! Rows whose answers may stand under the wrong items, or have lost their end.

use exam::{Diagnostic, Hold};
use itertools::Itertools;
use wording::problem::PlanProblem;

use crate::cell::notation;
use crate::draft::Draft;
use crate::draft::key_row::Property;
use crate::grid::content::sample;
use crate::grid::table::Table;
use crate::plan::TablePlan;

pub(super) fn check(
    draft: &mut Draft,
    table: &Table,
    plan: &TablePlan<'_>,
) -> Result<(), Diagnostic> {
    let columns = &plan.columns;
    let groups = columns
        .option_groups
        .iter()
        .flat_map(|group| &group.columns);
    let items = columns
        .items
        .iter()
        .chain(groups)
        .chain(&columns.answer_string)
        .copied()
        .sorted()
        .collect_vec();
    let Some(&last_item) = items.last() else {
        return Ok(());
    };
    if !table.transposed {
        check_long_rows(table, plan, last_item)?;
    }
    check_key_row(table, plan)?;
    hold_rows_that_start_early(draft, table, plan);
    let students = &plan.rows.students;
    let has_answers = |row: usize| {
        plan.rows.absent.binary_search(&row).is_err()
            && items
                .iter()
                .any(|&column| !table.text(row, column).is_empty())
    };
    for (student, row) in table
        .short_rows
        .iter()
        .filter_map(|row| Some((students.binary_search(row).ok()?, *row)))
    {
        if !table.pads_rows {
            draft
                .provenance
                .diagnostics
                .push(table.place_of(row, 0).has(PlanProblem::RowsStopEarly));
            break;
        }
        if has_answers(row) {
            draft.responses.sittings[student].hold = Some(Hold::Unreadable);
            draft
                .provenance
                .diagnostics
                .push(table.place_of(row, last_item).has(PlanProblem::ShortRow));
        }
    }
    // A workbook has no short rows, but its last may stop before a column that everyone else has.
    if let Some((&last, others)) = students.split_last().filter(|(_, others)| others.len() > 2) {
        let is_lacking = |column: usize| {
            table.text(last, column).is_empty()
                && others
                    .iter()
                    .all(|&row| !table.text(row, column).is_empty())
        };
        let stops = (last_item..table.width()).all(|column| table.text(last, column).is_empty());
        if stops && has_answers(last) && (last_item + 1..table.width()).any(is_lacking) {
            draft.responses.sittings[others.len()].hold = Some(Hold::CutShort);
        }
    }
    Ok(())
}

/// In a text file, one delimiter too many moves every later answer to another item.
fn check_long_rows(
    table: &Table,
    plan: &TablePlan<'_>,
    last_item: usize,
) -> Result<(), Diagnostic> {
    let is_unheaded = |&column: &usize| {
        plan.headings[column].is_empty()
            && plan.columns.people.columns().all(|person| person != column)
    };
    let Some(beyond) = (last_item + 1..table.width())
        .rev()
        .take_while(is_unheaded)
        .last()
    else {
        return Ok(());
    };
    let is_answer = |text: &str| notation::choice_in(text).is_some_and(|set| set.len() < 2);
    let filled = plan
        .rows
        .students
        .iter()
        .copied()
        .filter(|&row| !table.text(row, beyond).is_empty())
        .collect_vec();
    let spills = |&row: &usize| {
        if beyond == last_item + 1 {
            is_answer(table.text(row, beyond))
        } else {
            table.place.sheet.is_none()
        }
    };
    let Some(row) = filled
        .iter()
        .copied()
        .find(spills)
        .filter(|_| plan.columns.total != Some(beyond))
    else {
        return Ok(());
    };
    // A column without a heading that most rows fill is a total or a remark, unless it is letters.
    let is_letter =
        matches!(table.text(row, beyond).as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let is_rare = filled.len() * 4 <= plan.rows.students.len() && filled.iter().all(spills);
    if plan.columns.ignored.contains(&beyond) || !is_letter && !is_rare {
        return Ok(());
    }
    Err(table.place_of(row, beyond).has(PlanProblem::LongRow))
}

/// A key typed straight after its label stands a few columns from its items, and the class then
/// does no better than chance. It does far better by the key as it was meant.
fn check_key_row(table: &Table, plan: &TablePlan<'_>) -> Result<(), Diagnostic> {
    const MOST_SHIFT: isize = 4;
    const ENOUGH_ITEMS: usize = 6;
    let Ok(key) = plan.rows.stating(Property::Key).exactly_one() else {
        return Ok(());
    };
    let students = sample(plan.rows.students.iter().copied())
        .into_iter()
        .take(30)
        .collect_vec();
    let share_right = |shift: isize| {
        let keyed = plan.columns.items.iter().take(60).filter_map(|&column| {
            let source = column
                .checked_add_signed(shift)
                .filter(|&source| source < table.width())?;
            Some((column, table.text(key.row, source))).filter(|(_, key)| !key.is_empty())
        });
        let matches = keyed
            .cartesian_product(&students)
            .map(|((column, key), &row)| (key, table.text(row, column)))
            .filter(|(_, answer)| !answer.is_empty())
            .counts_by(|(key, answer)| notation::matches_key(key, answer));
        let all: usize = matches.values().sum();
        let right = matches.get(&true).copied().unwrap_or(0);
        (all >= ENOUGH_ITEMS * students.len().max(4)).then(|| right as f64 / all as f64)
    };
    let Some(as_it_stands) = share_right(0).filter(|&share| share < 0.45) else {
        return Ok(());
    };
    let is_meant = |&shift: &isize| {
        // The key as it was meant reaches past one end of the items.
        let end = if shift < 0 {
            plan.columns.items.first()
        } else {
            plan.columns.items.last()
        };
        let beyond = end
            .and_then(|end| end.checked_add_signed(shift))
            .filter(|&column| column < table.width());
        beyond.is_some_and(|column| table.text(key.row, column).chars().count() == 1)
            && share_right(shift).is_some_and(|share| share > as_it_stands + 0.15)
    };
    let Some(shift) = (-MOST_SHIFT..=MOST_SHIFT).find(is_meant) else {
        return Ok(());
    };
    let problem = PlanProblem::ShiftedKey {
        distance: shift.unsigned_abs(),
        line: table.column_axis().noun(),
        is_early: shift < 0,
    };
    Err(table.place_of(key.row, plan.columns.items[0]).has(problem))
}

/// Where a name was skipped, the first answer stands in its place and the last item is left empty.
fn hold_rows_that_start_early(draft: &mut Draft, table: &Table, plan: &TablePlan<'_>) {
    let (items, students) = (&plan.columns.items, &plan.rows.students);
    let (Some(before), Some(&last)) = (
        items.first().and_then(|first| first.checked_sub(1)),
        items.last(),
    ) else {
        return;
    };
    let is_option = |row: usize| {
        matches!(
            table.text(row, before).as_bytes(),
            [b'A'..=b'E' | b'a'..=b'e']
        )
    };
    let is_lettered = |row: usize| table.text(row, items[0]).starts_with(char::is_alphabetic);
    let suspects = students
        .iter()
        .positions(|&row| is_option(row))
        .collect_vec();
    if suspects.len() * 4 > students.len() {
        return;
    }
    for student in suspects {
        let row = students[student];
        if table.text(row, last).is_empty() && is_lettered(row) {
            draft.responses.sittings[student].hold = Some(Hold::Unreadable);
            draft
                .provenance
                .diagnostics
                .push(table.place_of(row, before).has(PlanProblem::RowStartsEarly));
        }
    }
}

/// A paper that is too wide for the screen is sometimes wrapped, with each student's name beside
/// the first part only.
pub(super) fn check_one_row_each(
    draft: &Draft,
    table: &Table,
    plan: &TablePlan<'_>,
) -> Result<(), Diagnostic> {
    let is_nobody = |sitting: &exam::Sitting| sitting.id.is_empty() && sitting.name.is_empty();
    let sittings = &draft.responses.sittings;
    let pairs = sittings
        .iter()
        .tuple_windows()
        .filter(|(first, second)| !is_nobody(first) && is_nobody(second))
        .count();
    match sittings
        .iter()
        .position(is_nobody)
        .filter(|_| pairs > 2 && pairs * 5 > sittings.len() * 2)
    {
        Some(second) => Err(table
            .place_of(plan.rows.students[second], 0)
            .has(PlanProblem::TwoRowsEach)),
        None => Ok(()),
    }
}
