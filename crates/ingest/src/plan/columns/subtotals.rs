//! A subtotal on a scale of its own, such as "MCQ /40" over 20 items, shows what those items are
//! worth beside the rest of the paper.

use exam::Diagnostic;
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;

use super::doubts::lines;
use super::items::{Finding, Weighing};
use super::scores::{Scores, Subtotal};
use super::statements::{self, Statements};
use super::total::Candidates;
use crate::headings;
use crate::plan::evidence::Evidence;
use crate::plan::evidence::column::Column;
use crate::plan::rows::sorted::Rows;

/// No more columns than this are tried as subtotals.
const MOST_TRIED: usize = 40;

/// The points of the items that a subtotal weights, by column. Where nothing confirms them, the
/// user is asked.
pub(crate) fn points_of_items(
    evidence: &Evidence<'_>,
    rows: &Rows,
) -> Result<Vec<(usize, f64)>, Diagnostic> {
    let is_beside_items = |column: &&Column<'_>| {
        !column.in_series
            && column.content.holding.is_numeric()
            && !column.names_people()
            && !column.content.is_counter
    };
    if !evidence.free().any(|column| is_beside_items(&column)) {
        return Ok(Vec::new());
    }
    let version = statements::version_column(evidence, rows);
    let statements = Statements {
        evidence,
        rows,
        version,
    };
    let weighing = Weighing::new(statements, evidence.answer_string());
    let scores = Scores::new(statements, &weighing.items());
    let is_no_item =
        |column: &&Column<'_>| !matches!(weighing.findings[column.index], Finding::Item(_));
    let others = evidence.free().filter(is_beside_items).filter(is_no_item);
    let candidates = Candidates::among(others.clone());
    // A column that covers every item is the total, whose scale changes no item's weight.
    let subtotals = others
        .take(MOST_TRIED)
        .filter_map(|column| Some((column, scores.subtotal(column)?)))
        .filter(|(_, subtotal)| subtotal.items.len() < scores.count_of_items())
        .collect_vec();

    let penalised = subtotals
        .iter()
        .find(|(_, subtotal)| subtotal.penalty > 0.0);
    if let Some((column, _)) = penalised.filter(|_| !evidence.context.has_scoring) {
        let problem = PlanProblem::SubtotalHasPenalty {
            lines: lines(evidence, &[column.index]),
        };
        return Err(ask(
            evidence,
            column,
            problem,
            &[column.index],
            reason::THEY_DO_NOT,
        ));
    }

    let lacks_points = |item: &usize| statements.points(&evidence.columns[*item]).is_none();
    let weighting = subtotals
        .iter()
        .filter(|(_, subtotal)| subtotal.scale != 1.0 && subtotal.items.iter().all(lacks_points))
        .collect_vec();
    let points_by = |subtotals: &[&(&Column<'_>, Subtotal)]| {
        let points = subtotals
            .iter()
            .flat_map(|(_, subtotal)| subtotal.items.iter().map(|&item| (item, subtotal.scale)));
        points.collect_vec()
    };
    let is_proved = |points: &[(usize, f64)]| candidates.prove(&scores.with_points(points));
    if weighting.is_empty() || is_proved(&[]) {
        return Ok(Vec::new());
    }
    let (percentages, marks): (Vec<_>, Vec<_>) = weighting
        .iter()
        .copied()
        .partition(|(column, subtotal)| is_percentage(column, subtotal));
    let is_one_weighting =
        |points: &[(usize, f64)]| points.iter().map(|&(item, _)| item).all_unique();
    let mut readings = [&marks, &percentages]
        .into_iter()
        .map(|subtotals| points_by(subtotals));
    if let Some(points) =
        readings.find(|points| !points.is_empty() && is_one_weighting(points) && is_proved(points))
    {
        return Ok(points);
    }
    let Some((first, _)) = marks.first() else {
        return Ok(Vec::new());
    };
    let points = points_by(&marks);
    if is_one_weighting(&points)
        && marks
            .iter()
            .all(|(column, subtotal)| is_headed_with_its_points(column, subtotal))
    {
        return Ok(points);
    }
    let columns = marks.iter().map(|(column, _)| column.index).collect_vec();
    let problem = PlanProblem::SubtotalShowsPoints {
        lines: lines(evidence, &columns),
    };
    Err(ask(
        evidence,
        first,
        problem,
        &columns,
        reason::EACH_ITEM_IS_WORTH_1,
    ))
}

fn is_percentage(column: &Column<'_>, subtotal: &Subtotal) -> bool {
    column.heading.contains('%')
        || [1.0, 100.0]
            .iter()
            .any(|whole| (subtotal.out_of - whole).abs() < 1e-6)
}

fn is_headed_with_its_points(column: &Column<'_>, subtotal: &Subtotal) -> bool {
    headings::points_in_heading(column.heading)
        .is_some_and(|(_, points)| (points - subtotal.out_of).abs() < 1e-6)
}

fn ask(
    evidence: &Evidence<'_>,
    column: &Column<'_>,
    problem: PlanProblem,
    ignored: &[usize],
    condition: &str,
) -> Diagnostic {
    let choice = evidence.ignoring(ignored, condition);
    evidence
        .place_of_column(column.index)
        .has(problem)
        .offering(evidence.context.test, [choice])
}
