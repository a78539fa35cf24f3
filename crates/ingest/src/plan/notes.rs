//! Titles and notes that state, in words, something that bears on the marks.

use exam::problem::PlanProblem;
use exam::{Aside, Choice, Diagnostic, Key};
use itertools::Itertools;

use super::evidence::{Column, Evidence};
use super::scores::Scores;

use super::rows::Rows;
use super::stated::Names;
use super::statements::Statements;
use super::total::Candidates;
use crate::account::Account;
use crate::remarks::phrases::{
    awards_points, bears_on_items, gives_a_penalty, items_named, points_each, points_mentioned, says,
};
use crate::vocabulary::Concept;
use crate::words;

/// No more rows than this are searched.
const MOST_ROWS: usize = 40;
const FOOTNOTE_SIGNS: [char; 3] = ['*', '†', '‡'];

/// A cell of a row that is set aside, or all of a row that has a label and a value.
struct Note {
    row: usize,
    column: usize,
    text: String,
}

/// Words cannot be applied with certainty, so the user is asked to state the same in a form that can.
pub(super) fn check(
    statements: Statements<'_>,
    items: &[usize],
    scores: &Scores<'_>,
    candidates: &Candidates<'_>,
) -> Result<(), Diagnostic> {
    let (evidence, table) = (statements.evidence, statements.evidence.table);
    if evidence.context.ignore_notes {
        return Ok(());
    }
    let rows = statements.rows.others.iter().filter(|(_, why)| *why != Aside::Ignored).take(MOST_ROWS);
    let in_row = |&(row, _): &(usize, Aside)| {
        let cells = table
            .row(row)
            .enumerate()
            .filter(|(_, text)| !text.is_empty())
            .map(|(column, text)| Note { row, column, text: text.into() })
            .collect_vec();
        match cells.as_slice() {
            [label, value] if !value.text.contains(' ') => {
                vec![Note { text: format!("{} {}", label.text, value.text), ..*label }]
            }
            _ => cells,
        }
    };
    // Points over a part of the paper have been applied.
    let is_applied =
        |note: &Note| evidence.columns[note.column].points_above.is_some() && points_each(&note.text).is_some();
    let notes = rows
        .flat_map(in_row)
        .filter(|note| (note.text.contains(' ') || !note.text.is_ascii()) && !is_applied(note))
        .collect_vec();
    let ask = |note: &Note, problem: PlanProblem, condition: &str| {
        let ignoring = Names::of_rows(table).setting("ignore_rows", &evidence.context.stated.ignore_rows, &[note.row]);
        let problem = table.place_of(note.row, note.column).has(problem).found(&note.text);
        Err(problem.offering(evidence.context.test, [Choice::new(ignoring, condition)]))
    };
    let formulas = || {
        let fits = candidates.columns().iter().map(|column| scores.fit(column.index));
        fits.filter(|(_, agreement)| *agreement >= 0.95).map(|(formula, _)| formula)
    };
    let lacks_rule = || !evidence.context.has_scoring && formulas().next().is_none();
    let columns = || items.iter().map(|&item| &evidence.columns[item]);

    let has_points =
        || columns().any(|item| statements.points(item).is_some()) || formulas().any(|formula| formula.scale == 1.0);
    // A count of right answers proves the reading, and not what an answer is worth.
    let is_unapplied = |note: &&Note| {
        if points_each(&note.text).is_some() {
            !evidence.context.is_scaled
                && !evidence.context.has_scoring
                && columns().all(|item| statements.points(item).is_none())
        } else {
            !has_points()
        }
    };
    if let Some(note) = notes.iter().filter(|note| gives_points(note, &notes, items.len())).find(is_unapplied) {
        return ask(note, PlanProblem::PointsInWords, "each item is worth 1");
    }
    // "Correct 4" over "Wrong 0" is a rule. Below the students it would be a count.
    let is_rule =
        |note: &Note| evidence.header.is_some_and(|header| note.row < header) && note.text.split(' ').count() <= 3;
    let value = |note: &Note| words::number(note.text.rsplit(' ').next()?).filter(|_| is_rule(note));
    let mut rules = notes.iter().tuple_windows().filter(|(right, wrong)| {
        value(right) > Some(1.0) && value(wrong) == Some(0.0) && says(&wrong.text, Concept::Wrong)
    });
    if let Some((note, _)) = rules.next().filter(|_| {
        !evidence.context.is_scaled
            && !evidence.context.has_scoring
            && columns().all(|item| statements.points(item).is_none())
    }) {
        return ask(note, PlanProblem::PointsInWords, "each item is worth 1");
    }
    let full_marks = |note: &Note| {
        points_mentioned(&note.text).filter(|&points| points > items.len() as f64 && points_each(&note.text).is_none())
    };
    let mut totals =
        notes.iter().filter(|_| !evidence.context.is_scaled).filter_map(|note| Some((note, full_marks(note)?)));
    if let Some((note, points)) = totals.next().filter(|_| !has_points()) {
        let problem = table.place_of(note.row, note.column).has(PlanProblem::PointsInWords).found(&note.text);
        let choices = [
            Choice::new(format!("out_of = {points}"), "the items share those points equally"),
            crate::remarks::ignoring("each item is worth 1"),
        ];
        return Err(problem.offering(evidence.context.test, choices));
    }
    // Totals that take points off are asked about when the marks are made.
    if let Some(note) = notes.iter().find(|note| gives_a_penalty(&note.text)).filter(|_| lacks_rule()) {
        return ask(note, PlanProblem::PenaltyInWords, "they do not");
    }
    let takes_points_off = |&&(row, why): &&(usize, Aside)| {
        let negative =
            items.iter().filter(|&&item| words::number(table.text(row, item)).is_some_and(|points| points < 0.0));
        why != Aside::Ignored
            && negative.count() * 10 >= items.len().max(1) * 9
            && items.iter().map(|&item| table.text(row, item)).unique().count() <= 3
    };
    if let Some(&(row, _)) =
        statements.rows.others.iter().take(MOST_ROWS).find(takes_points_off).filter(|_| lacks_rule())
    {
        let note = Note { row, column: items[0], text: table.text(row, items[0]).into() };
        return ask(&note, PlanProblem::PenaltyInWords, "they do not");
    }
    let is_as_first_keyed = |item: &&Column<'_>| {
        let is_plain = |key: &str| Key::special(key).is_none() && !key.contains(['|', '/']);
        statements.key(item).is_none_or(is_plain)
            && item.key_rows.len() + usize::from(statements.key(item).is_some()) <= 1
            && item.key_rows.iter().filter_map(|row| row.key.as_ref()).all(|key| is_plain(&key.text))
            && statements.points(item).is_none_or(|points| points == 1.0)
    };
    // A row with a cell for each item describes them.
    let mut remarks = notes.iter().filter(|note| table.filled(note.row) <= 3);
    let changes_an_item = |note: &&Note| {
        let named = items_named(&note.text, columns().next().and_then(|first| first.numbered.as_ref()));
        let sign = note.text.chars().next().filter(|sign| FOOTNOTE_SIGNS.contains(sign));
        let is_meant = |item: &&Column<'_>| {
            item.numbered.as_ref().is_some_and(|heading| named.contains(&heading.number))
                || sign.is_some_and(|sign| {
                    item.heading.contains(sign) || statements.key(item).is_some_and(|key| key.contains(sign))
                })
        };
        let changes_some_item = || named.is_empty() && bears_on_items(&note.text);
        columns().filter(is_meant).any(|item| is_as_first_keyed(&item))
            || changes_some_item() && columns().all(|item| is_as_first_keyed(&item))
    };
    if let Some(note) = remarks.find(changes_an_item) {
        return ask(note, PlanProblem::NoteOnAnItem, "the key already says all that counts");
    }
    Ok(())
}

/// A column of remarks may award something to one student.
pub(super) fn check_remarks_on_students(
    evidence: &Evidence<'_>,
    rows: &Rows,
    account: &Account,
) -> Result<(), Diagnostic> {
    const MOST_REMARKS: usize = 2000;
    let table = evidence.table;
    let is_open = |column: &&Column<'_>| account.may_group(column.index) && !evidence.context.ignore_notes;
    for column in evidence.free().filter(is_open).map(|column| column.index) {
        let mut remarks =
            table.columns[column].values().take(MOST_REMARKS).filter(|text| (6..200).contains(&text.len()));
        // A column such as "After appeal" gives some students another mark.
        let is_override = (says(evidence.headings[column], Concept::Override)
            || words::slug(evidence.headings[column]).contains("afterremark"))
            && evidence.columns[column].content.holding.is_numeric();
        let overriding =
            rows.students.iter().map(|&row| table.text(row, column)).find(|text| is_override && !text.is_empty());
        let Some(remark) = overriding.or_else(|| remarks.find(|text| awards_points(text))) else { continue };
        if let Some(&row) = rows.students.iter().find(|&&row| table.text(row, column) == remark.trim()) {
            let problem = table.place_of(row, column).has(PlanProblem::RemarkOnStudent).found(remark);
            return Err(
                problem.offering(evidence.context.test, [evidence.ignoring(&[column], "the remarks change no mark")])
            );
        }
    }
    Ok(())
}

/// "2 marks each", or points over each part of a paper that do more than count its items.
fn gives_points(note: &Note, notes: &[Note], items: usize) -> bool {
    let are_parts = || {
        let in_row = notes.iter().filter(|other| other.row == note.row);
        let parts = in_row.filter_map(|part| points_mentioned(&part.text)).collect_vec();
        parts.len() > 1 && parts.iter().sum::<f64>() != items as f64
    };
    points_each(&note.text).or(points_mentioned(&note.text)).is_some_and(|points| points != 1.0)
        && (points_each(&note.text).is_some() || are_parts())
}
