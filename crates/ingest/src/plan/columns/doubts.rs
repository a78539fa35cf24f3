//! Where two readings give different marks: the file's totals decide, or else the user is asked.

use exam::{Choice, Diagnostic, Reason};
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;
use wording::text::{shortened, some_of};

use super::items::{Doubt, Finding, Weighing};
use super::scores::Scores;
use super::statements::Statements;
use super::total::Candidates;
use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::draft::account::Account;
use crate::grid::content::Holding;
use crate::plan::evidence::Evidence;
use crate::plan::rows::sorted::Rows;
use crate::settings::stated_plan::{Lines, Names};

pub(crate) const BY_TOTALS: Reason = Reason::inferred(reason::THE_FILES_TOTALS_COUNT_IT);

/// Settles every doubtful column, or asks about the first kind that is left.
pub(crate) fn settle_columns(
    statements: Statements<'_>,
    weighing: &mut Weighing<'_>,
    candidates: &Candidates<'_>,
) -> Result<(), Diagnostic> {
    let doubt = |(column, finding): (usize, &Finding)| {
        if let Finding::Doubtful(doubt) = *finding {
            Some((doubt, column))
        } else {
            None
        }
    };
    let doubts = weighing
        .findings
        .iter()
        .enumerate()
        .filter_map(doubt)
        .sorted()
        .collect_vec();
    let Some(&(first_kind, _)) = doubts.first() else {
        return Ok(());
    };
    let (certain, doubtful) = (
        weighing.items(),
        doubts.iter().map(|&(_, column)| column).collect_vec(),
    );
    let is_proved = |added: &&Vec<usize>| {
        candidates.prove(&Scores::new(
            statements,
            &certain
                .iter()
                .chain(added.iter())
                .copied()
                .sorted()
                .collect_vec(),
        ))
    };
    let readings = if doubtful.len() <= 3 {
        doubtful.iter().copied().powerset().collect_vec()
    } else {
        vec![Vec::new(), doubtful.clone()]
    };
    if let Ok(added) = readings.iter().filter(is_proved).exactly_one() {
        for column in doubtful {
            weighing.findings[column] = if added.contains(&column) {
                Finding::Item(BY_TOTALS)
            } else {
                Finding::NoItem
            };
        }
        return Ok(());
    }

    let evidence = statements.evidence;
    let columns = doubts
        .iter()
        .filter(|(kind, _)| *kind == first_kind)
        .map(|&(_, column)| column)
        .collect_vec();
    let all = certain
        .iter()
        .chain(&columns)
        .copied()
        .sorted()
        .collect_vec();
    let as_items = |condition| {
        Choice::new(
            evidence
                .column_names()
                .setting("item_columns", &Lines::default(), &all),
            condition,
        )
    };
    let ignored = evidence.ignoring(&columns, reason::THAT_IS_NO_PART_OF_THE_TEST);
    let lines = if columns.len() == 1 {
        lines(evidence, &columns)
    } else {
        reason::each_of(lines(evidence, &columns))
    };
    let (problem, choices) = match first_kind {
        Doubt::KeyedGroup => (
            PlanProblem::KeyedGroup { lines },
            vec![as_items(reason::THAT_IS_AN_ITEM), ignored],
        ),
        Doubt::KeyedNumber => (
            PlanProblem::KeyedNumber { lines },
            vec![
                as_items(reason::THAT_NUMBER_IS_THE_RIGHT_ANSWER),
                evidence.marking(&columns, reason::THE_CELLS_ARE_POINTS_OUT_OF_THAT_NUMBER),
                ignored,
            ],
        ),
        Doubt::ZeroOrOne => (
            PlanProblem::UnnumberedScores { lines },
            vec![as_items(reason::THAT_IS_AN_ITEM), ignored],
        ),
        Doubt::Points => (
            PlanProblem::UnkeyedNumbers { lines },
            vec![
                evidence.marking(&columns, reason::THE_CELLS_ARE_POINTS_THAT_COUNT),
                ignored,
            ],
        ),
    };
    Err(evidence
        .place_of_column(columns[0])
        .has(problem)
        .with_detail(headings(evidence, &columns))
        .offering(evidence.context.test, choices))
}

/// Such as "columns B and D". Their headings are not yet known to be no student's name.
pub(crate) fn lines(evidence: &Evidence<'_>, columns: &[usize]) -> String {
    let axis = evidence.table.column_axis();
    let labels = columns
        .iter()
        .map(|&column| axis.label(evidence.table.column_number(column)));
    format!(
        "{}{} {}",
        axis.noun(),
        if columns.len() > 1 { "s" } else { "" },
        some_of(labels, 4)
    )
}

pub(crate) fn headings(evidence: &Evidence<'_>, columns: &[usize]) -> String {
    let headings = columns
        .iter()
        .map(|&column| evidence.headings[column])
        .filter(|heading| !heading.is_empty());
    match some_of(
        headings.map(|heading| format!("\"{}\"", shortened(heading, 40))),
        4,
    ) {
        none if none.is_empty() => none,
        headings => reason::headed(&headings),
    }
}

/// The total has other work in it, which may or may not belong in the mark.
pub(crate) fn ask_about_total(
    evidence: &Evidence<'_>,
    total: usize,
    added: &[usize],
) -> Diagnostic {
    let problem = PlanProblem::TotalAddsOtherWork {
        lines: lines(evidence, added),
    };
    let choices = [
        evidence.marking(added, reason::IT_COUNTS_TOWARDS_THE_MARK),
        evidence.ignoring(&[total], reason::ONLY_THE_ITEMS_COUNT),
    ];
    evidence
        .place_of_column(total)
        .has(problem)
        .with_detail(headings(evidence, added))
        .offering(evidence.context.test, choices)
}

pub(crate) fn ask_about_points(evidence: &Evidence<'_>, rows: &Rows, row: usize) -> Diagnostic {
    let (names, stated) = (Names::of_rows(evidence.table), evidence.context.stated);
    let otherwise = match rows.students.binary_search(&row) {
        Ok(_) => Choice::new(
            names.setting("student_rows", &stated.student_rows, &[row]),
            reason::THEY_ARE_A_STUDENTS,
        ),
        Err(_) => Choice::new(
            names.setting("ignore_rows", &stated.ignore_rows, &[row]),
            reason::THEY_ARE_SOMETHING_ELSE,
        ),
    };
    let as_points = Choice::new(
        names.setting("points_row", &Lines::default(), &[row]),
        reason::THEY_ARE_THE_ITEMS_POINTS,
    );
    evidence
        .table
        .place_of(row, 0)
        .has(PlanProblem::UnlabelledNumbers {
            line: evidence.table.row_axis().noun(),
        })
        .offering(evidence.context.test, [as_points, otherwise])
}

/// Numbers after the items may be marks for written work. Where the heading says so it is asked,
/// and otherwise said.
pub(crate) fn about_unused_numbers(
    evidence: &Evidence<'_>,
    candidates: &Candidates<'_>,
    account: &Account,
    items: &[usize],
    has_total: bool,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let is_unused = |column: &&&crate::plan::evidence::column::Column<'_>| {
        !account.has(column.index)
            && column.content.holding != Holding::ZeroOrOne
            && items.first().is_some_and(|&first| column.index > first)
    };
    let is_written = |column: &crate::plan::evidence::column::Column<'_>| {
        // With no total to say otherwise, small numbers straight after the items are likely to be
        // points.
        let follows_items = !has_total
            && evidence.stated.ignored.is_empty()
            && column.meaning.is_none()
            && !column.heading.is_empty()
            && items.last().is_some_and(|&last| last + 1 == column.index)
            && column.content.values.len() > 3
            && column
                .content
                .share(|text| words::number(text).is_some_and(|number| number <= 15.0))
                > 0.3;
        follows_items
            || matches!(column.meaning, Some(Concept::Marked | Concept::Answer))
            || !column.is_result()
                && column.heading.ends_with([')', ']'])
                && column.numbered.is_some()
    };
    let (written, others): (Vec<_>, Vec<_>) = candidates
        .columns()
        .iter()
        .filter(is_unused)
        .map(|column| column.index)
        .sorted()
        .partition(|&column| is_written(&evidence.columns[column]));
    let doubt = |columns: &[usize], problem: PlanProblem| {
        let choices = [
            evidence.marking(columns, reason::THEY_ARE_POINTS_THAT_COUNT),
            evidence.ignoring(columns, reason::THEY_DO_NOT_COUNT),
        ];
        evidence
            .place_of_column(columns[0])
            .has(problem)
            .with_detail(headings(evidence, columns))
            .offering(evidence.context.test, choices)
    };
    if !evidence.stated.items.is_empty() {
        return Ok(Vec::new());
    }
    if !written.is_empty() {
        return Err(doubt(
            &written,
            PlanProblem::UnstatedWrittenWork {
                lines: lines(evidence, &written),
            },
        ));
    }
    let unused = || {
        doubt(
            &others,
            PlanProblem::UnusedNumbers {
                lines: lines(evidence, &others),
            },
        )
    };
    Ok((!others.is_empty()).then(unused).into_iter().collect())
}
