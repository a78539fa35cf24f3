//! Rows of numbers: which of them sum up the class, and which may give the items' points.

use exam::Aside;
use itertools::Itertools;

use super::anchors::Identity;
use super::fit::Fit;
use super::sorted::Rows;
use super::sorter::Sorter;
use crate::cell::notation::matches_key;
use crate::cell::series;
use crate::draft::key_row::Property;
use crate::grid::content::Shape;
use crate::plan::context::BY_SETTINGS;

/// A row of summaries stands among this many at the end of a table.
const LONGEST_FOOTER: usize = 12;

fn numbers(sorter: &Sorter<'_>, row: usize) -> Vec<(usize, f64)> {
    sorter
        .cells(row)
        .filter_map(|(column, text)| Some((column, Shape::of(text).number()?)))
        .collect()
}

/// Whether a row of numbers with no ID and no known label is something other than a student.
pub(crate) fn is_summary(
    sorter: &Sorter<'_>,
    row: usize,
    identity: Identity,
    fit: Fit,
    in_footer: bool,
    students: &[usize],
) -> bool {
    if !fit.holds_answers() {
        // Among points, halves are no sign of a summary.
        let is_in_halves = || {
            numbers(sorter, row)
                .iter()
                .all(|(_, number)| (number * 2.0).fract() == 0.0 && *number <= 10.0)
        };
        let has_points = sorter.is_numeric() && !sorter.is_scored() && is_in_halves();
        // Nor are ticks, or scores of 0 and 1.
        let is_scored = numbers(sorter, row)
            .iter()
            .all(|&(_, number)| number == 0.0 || number == 1.0);
        let may_be_student =
            (has_points || is_scored) && identity.has_name && !identity.lacks_number && !in_footer;
        return !may_be_student || sums_up(sorter, row, students, None);
    }
    if row + LONGEST_FOOTER < sorter.evidence.table.height() {
        return false;
    }
    let is_flat = sorter.cells(row).map(|(_, text)| text).all_equal();
    in_footer && (is_flat || !sorter.is_scored() || identity.is_odd)
        || students.len() > 2 && !is_flat && sums_up(sorter, row, students, None)
}

/// Whether a row holds each column's sum or mean over `students`: of the cells, or of the answers
/// that match `key`.
fn sums_up(sorter: &Sorter<'_>, row: usize, students: &[usize], key: Option<usize>) -> bool {
    let table = sorter.evidence.table;
    let sum = |column: usize| -> f64 {
        let key = key
            .map(|key| table.text(key, column))
            .or(sorter.evidence.columns[column].key_in_table(None));
        let values = table.columns[column].converted(|text| match key {
            Some(key) => f64::from(matches_key(key, text)),
            None => Shape::of(text).number().unwrap_or(0.0),
        });
        students.iter().map(|&student| values.at(student)).sum()
    };
    let pairs = numbers(sorter, row)
        .into_iter()
        .take(10)
        .map(|(column, number)| (number, sum(column)))
        .collect_vec();
    let class = students
        .iter()
        .filter(|&&student| sorter.fit(student).usual > 0)
        .count() as f64;
    let all = |applies: &dyn Fn(f64, f64) -> bool| {
        pairs.iter().all(|&(number, sum)| applies(number, sum))
    };
    students.len() > 1
        && pairs.len() > 1
        && (all(&|number, sum| (number - sum).abs() < 0.01)
            || all(&|number, sum| (number - sum / class).abs() < 0.051)
                && !all(&|number, _| number.fract() == 0.0)
            || key.is_some() && all(&|number, sum| (number - 100.0 * sum / class).abs() < 0.51)
            || key.is_some()
                && class > 4.0
                && all(&|number, sum| {
                    number >= sum && (2.0 * number / sum.max(1.0)).fract() == 0.0
                }))
}

/// A footer headed "Correct" or "Points" may count each item's right answers, and is then no
/// statement. A row with no known label may be the points, if it looks like them and is no such
/// count.
pub(crate) fn sort_rows_of_numbers(sorter: &Sorter<'_>, rows: &mut Rows) {
    let key = rows.stating(Property::Key).next().map(|key| key.row);
    // Where options are numbered, a small class's counts of right answers look like answers.
    while let Some((&last, others)) = rows.students.split_last().filter(|_| sorter.is_numeric()) {
        let identity = sorter.anchors.identity(last);
        if identity.has_code
            || identity.has_count
            || others.len() < 3
            || !sums_up(sorter, last, others, key)
        {
            break;
        }
        rows.others
            .extend(rows.students.pop().map(|row| (row, Aside::Summary)));
    }
    let (Some(&first), Some(&last)) = (rows.students.first(), rows.students.last()) else {
        return;
    };
    let counts = |row: usize| {
        row > last && sums_up(sorter, row, &rows.students, key.filter(|&key| key != row))
    };
    let counting = rows.statements.extract_if(.., |statement| {
        statement.property != Property::Options
            && statement.reason.words != BY_SETTINGS.words
            && counts(statement.row)
    });
    rows.others.extend(
        counting
            .map(|statement| (statement.row, Aside::Summary))
            .collect_vec(),
    );
    if rows.stating(Property::Points).next().is_some() {
        rows.possible_points.clear();
        return;
    }
    let has_more_numbers = |row: usize| {
        let beside = sorter.evidence.free().filter(|column| {
            column.index > sorter.answers[0]
                && sorter.answers.binary_search(&column.index).is_err()
                && !column.is_result()
        });
        beside
            .map(|column| sorter.evidence.table.text(row, column.index))
            .any(|text| Shape::of(text).number().is_some())
    };
    let may_be_points = |&(row, reason): &(usize, Aside)| {
        let points = numbers(sorter, row)
            .into_iter()
            .map(|(_, number)| number)
            .collect_vec();
        let is_in_place = row < first
            || row == last + 1 && sorter.anchors.label(row).is_none()
            || key.is_some_and(|key| key > last && row.abs_diff(key) == 1);
        matches!(
            reason,
            Aside::AboveHeader | Aside::Description | Aside::Summary
        ) && is_in_place
            && !matches!(
                sorter.anchors.label(row),
                Some(crate::plan::frame::labels::Label::Summary)
            )
            && points.len() * 10 >= sorter.answers.len().max(2) * 8
            && points
                .iter()
                .all(|points| (0.0..=100.0).contains(points) && (points * 4.0).fract() == 0.0)
            && (points.iter().any(|&points| points != 1.0) || has_more_numbers(row))
            && (row < first
                || points
                    .iter()
                    .map(|points| points.to_bits())
                    .unique()
                    .count()
                    <= 5)
            && series::counting(sorter.cells(row).map(|(_, text)| text)) < points.len()
            && !sums_up(sorter, row, &rows.students, key)
    };
    rows.others.sort_by_key(|&(row, _)| row);
    let set_aside = rows
        .others
        .iter()
        .filter(|other| may_be_points(other))
        .map(|&(row, _)| row)
        .collect_vec();
    rows.possible_points.extend(set_aside);
}
