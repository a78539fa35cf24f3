//! Cells among the answers that may change the marks: a row that says which items count, or a
//! column of remarks on students.

use exam::{Choice, Diagnostic};
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;

use super::notes::rows_set_aside;
use super::statements::Statements;
use crate::cell::phrases::{awards_points, says};
use crate::cell::vocabulary::Concept;
use crate::draft::account::Account;
use crate::notation::truth;
use crate::plan::evidence::Evidence;
use crate::plan::evidence::column::Column;
use crate::plan::rows::sorted::Rows;
use crate::settings::stated_plan::Names;

/// A row of yes and no among answers in letters may say which items count.
pub(super) fn check_switches(
    statements: Statements<'_>,
    items: &[usize],
) -> Result<(), Diagnostic> {
    let Evidence {
        table,
        context,
        columns,
        ..
    } = statements.evidence;
    let is_of_letters = |&&item: &&usize| {
        statements
            .key(&columns[item])
            .is_some_and(|key| truth(key).is_none())
    };
    let lettered = items.iter().filter(is_of_letters).copied().collect_vec();
    let is_switch = |&row: &usize| {
        let said = lettered
            .iter()
            .map(|&item| truth(table.text(row, item)))
            .collect_vec();
        said.len() > 3
            && said.contains(&Some(true))
            && said.contains(&Some(false))
            && !said.contains(&None)
    };
    let mut near_the_top =
        rows_set_aside(statements.rows).chain(statements.rows.students.iter().copied().take(3));
    let Some(row) = near_the_top.find(is_switch) else {
        return Ok(());
    };
    let column = lettered
        .iter()
        .copied()
        .find(|&item| truth(table.text(row, item)) == Some(false))
        .unwrap_or(0);
    let ignoring =
        Names::of_rows(table).setting("ignore_rows", &context.stated.ignore_rows, &[row]);
    let problem = table
        .place_of(row, column)
        .has(PlanProblem::NoteOnAnItem)
        .found(table.text(row, column));
    Err(problem.offering(
        context.test,
        [Choice::new(
            ignoring,
            reason::THE_KEY_ALREADY_SAYS_ALL_THAT_COUNTS,
        )],
    ))
}

/// A column of remarks may award something to one student.
pub(crate) fn check_remarks_on_students(
    evidence: &Evidence<'_>,
    rows: &Rows,
    account: &Account,
) -> Result<(), Diagnostic> {
    const MOST_REMARKS: usize = 2000;
    let table = evidence.table;
    let is_open =
        |column: &&Column<'_>| account.may_group(column.index) && !evidence.context.ignore_notes;
    for column in evidence.free().filter(is_open) {
        // A column such as "After appeal" gives some students another mark.
        let is_override = column.content.holding.is_numeric()
            && (says(column.heading, Concept::Override)
                || Concept::Override.is_part_of(column.heading));
        let mut cells = table.columns[column.index]
            .values()
            .take(MOST_REMARKS)
            .map(str::trim);
        let row_with = |text: &str| {
            rows.students
                .iter()
                .copied()
                .find(|&row| table.text(row, column.index) == text)
        };
        let row = if is_override {
            rows.students
                .iter()
                .copied()
                .find(|&row| !table.text(row, column.index).is_empty())
        } else {
            cells
                .find(|text| (6..200).contains(&text.len()) && awards_points(text))
                .and_then(row_with)
        };
        if let Some(row) = row {
            let problem = table
                .place_of(row, column.index)
                .has(PlanProblem::RemarkOnStudent);
            let choice = evidence.ignoring(&[column.index], reason::THE_REMARKS_CHANGE_NO_MARK);
            return Err(problem
                .found(table.text(row, column.index))
                .offering(evidence.context.test, [choice]));
        }
    }
    Ok(())
}
