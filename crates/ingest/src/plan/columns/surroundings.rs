//! What else stands on a sheet and may be taken for part of the test: other work, a list of keys,
//! or IDs that repeat.

use exam::{Choice, Diagnostic};
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;

use super::doubts::{headings, lines};
use super::items::{SCORES_AN_ITEM, Weighing};
use super::scores::Scores;
use super::statements::Statements;
use super::total::Candidates;
use crate::cell::phrases::says;
use crate::cell::series::Numbered;
use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, slug};
use crate::draft::account::Account;
use crate::people::People;
use crate::plan::evidence::Evidence;
use crate::plan::rows::sorted::Rows;
use crate::settings::stated_plan::Lines;

/// Students who are numbered within their class or country are told apart only by the two together.
pub(crate) fn about_repeated_ids(
    evidence: &Evidence<'_>,
    rows: &Rows,
    people: &People,
    account: &Account,
) -> Option<Diagnostic> {
    const MOST_ROWS: usize = 20_000;
    let (table, id) = (
        evidence.table,
        people
            .columns()
            .next()
            .filter(|&id| !evidence.columns[id].is_taken)?,
    );
    let students = &rows.students[..rows.students.len().min(MOST_ROWS)];
    let distinct = |other: usize| {
        students
            .iter()
            .map(|&row| (table.text(row, id), table.text(row, other)))
            .unique()
            .count()
    };
    if distinct(id) * 4 > students.len() * 3 {
        return None;
    }
    let others = evidence
        .free()
        .map(|column| column.index)
        .filter(|&column| column != id && !account.has(column));
    let group = others
        .take(20)
        .find(|&column| distinct(column) * 100 >= students.len() * 99)?;
    let both = evidence.column_names().setting(
        "id_column",
        &Lines::default(),
        &[group.min(id), group.max(id)],
    );
    let problem = evidence
        .place_of_column(id)
        .has(PlanProblem::IdsRepeatAcrossGroups {
            lines: lines(evidence, &[group]),
        });
    Some(problem.offering(
        evidence.context.test,
        [Choice::new(both, reason::THE_TWO_TOGETHER_ARE_THE_ID)],
    ))
}

/// Points beside the items may be for other work, such as coursework. Their heading may say so, or
/// they stand before the items and the total leaves them out.
pub(crate) fn check_other_work(
    statements: Statements<'_>,
    weighing: &Weighing<'_>,
    scores: &Scores<'_>,
    candidates: &Candidates<'_>,
) -> Result<(), Diagnostic> {
    let (evidence, items) = (statements.evidence, weighing.items());
    let is_other_work = |&column: &usize| {
        let column = &evidence.columns[column];
        !column.in_series
            && column.content.holding.is_numeric()
            && !statements.has_key(column)
            && column.key_rows.is_empty()
    };
    let is_named_as_other = |&column: &usize| {
        says(evidence.headings[column], Concept::OtherWork)
            && !evidence.stated.marked.contains(&column)
    };
    let is_marked = |&column: &usize| {
        evidence.columns[column].content.holding.is_numeric()
            && !statements.has_key(&evidence.columns[column])
            && evidence.columns[column].key_rows.is_empty()
    };
    let named = items
        .iter()
        .copied()
        .filter(is_marked)
        .filter(is_named_as_other)
        .collect_vec();
    if !named.is_empty()
        && named.len() < items.len()
        && evidence.stated.items.is_empty()
        && !candidates.prove(scores)
    {
        return Err(ask_whether_it_counts(
            evidence,
            &named,
            PlanProblem::OtherAssessment {
                lines: lines(evidence, &named),
            },
        ));
    }
    let earlier = items
        .iter()
        .copied()
        .take_while(is_other_work)
        .collect_vec();
    let is_stated = earlier
        .iter()
        .any(|column| evidence.stated.marked.contains(column))
        || !evidence.stated.items.is_empty();
    if earlier.is_empty()
        || earlier.len() + 2 > items.len()
        || is_stated
        || candidates.is_empty()
        || candidates.prove(scores)
    {
        return Ok(());
    }
    if !candidates.prove(&Scores::new(statements, &items[earlier.len()..])) {
        return Ok(());
    }
    Err(ask_whether_it_counts(
        evidence,
        &earlier,
        PlanProblem::TotalLeavesOut {
            lines: lines(evidence, &earlier),
        },
    ))
}

fn ask_whether_it_counts(
    evidence: &Evidence<'_>,
    columns: &[usize],
    problem: PlanProblem,
) -> Diagnostic {
    let choices = [
        evidence.ignoring(columns, reason::THAT_IS_NO_PART_OF_THIS_TESTS_MARK),
        evidence.marking(columns, reason::IT_COUNTS_TOWARDS_THE_MARK),
    ];
    let problem = evidence
        .place_of_column(columns[0])
        .has(problem)
        .with_detail(headings(evidence, columns));
    problem.offering(evidence.context.test, choices)
}

/// A list headed "Question" and "Answer", below or beside the students, would be taken for
/// something else.
pub(crate) fn check_no_key_list(evidence: &Evidence<'_>) -> Result<(), Diagnostic> {
    const MOST_ROWS: usize = 300;
    let table = evidence.table;
    let starts_list = |&(row, column): &(usize, usize)| {
        let number =
            |below: usize| Numbered::of(table.text(row + below, column)).map(|item| item.number);
        let beside = slug(table.text(row, column + 1));
        Concept::Item.has(&slug(table.text(row, column)))
            && (Concept::Key.has(&beside) || Concept::Answer.has(&beside))
            && [number(1), number(2), number(3)] == [Some(1), Some(2), Some(3)]
    };
    let is_small = table.height() <= MOST_ROWS && table.width() <= MOST_ROWS;
    let rows = 0..if is_small
        && evidence.context.key_rows.is_empty()
        && evidence.context.stated.is_empty()
    {
        table.height().saturating_sub(3)
    } else {
        0
    };
    let may_start = |&(row, column): &(usize, usize)| table.text(row + 1, column).ends_with('1');
    match rows
        .cartesian_product(0..table.width().saturating_sub(1))
        .filter(may_start)
        .find(starts_list)
    {
        Some((row, column)) => Err(table
            .place_of(row, column)
            .has(PlanProblem::KeyTableInSheet)),
        None => Ok(()),
    }
}

/// A block of columns that score the items may weight them, which no mark must pass over.
pub(crate) fn check_scores_are_unweighted(
    statements: Statements<'_>,
    weighing: &Weighing<'_>,
    is_proved: bool,
) -> Result<(), Diagnostic> {
    let evidence = statements.evidence;
    let has_points = weighing
        .items()
        .iter()
        .any(|&item| statements.points(&evidence.columns[item]).is_some());
    let scoring = weighing
        .findings
        .iter()
        .positions(|finding| *finding == SCORES_AN_ITEM)
        .collect_vec();
    let is_weighted = |&column: &usize| {
        evidence.columns[column]
            .content
            .share(|text| words::number(text).is_some_and(|score| score > 0.0 && score != 1.0))
            > 0.0
    };
    let weighted = scoring.iter().copied().filter(is_weighted).collect_vec();
    if weighted.is_empty()
        || has_points
        || is_proved
        || evidence.context.is_scaled
        || evidence.context.has_scoring
    {
        return Ok(());
    }
    let problem = evidence
        .place_of_column(weighted[0])
        .has(PlanProblem::ScoresShowPoints {
            lines: lines(evidence, &weighted),
        });
    Err(problem.offering(
        evidence.context.test,
        [evidence.ignoring(&scoring, reason::EACH_ITEM_IS_WORTH_1)],
    ))
}
