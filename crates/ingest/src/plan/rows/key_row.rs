//! Rows of answers that are nobody's. One that good students resemble is the key, though it has no
//! known label.

use exam::{Aside, Diagnostic, Reason};
use itertools::Itertools;
use wording::reason;

use super::consensus::{Consensus, is_complete};
use super::sorted::Rows;
use super::sorter::Sorter;
use super::strangers::Strangers;
use crate::draft::key_row::Property;
use crate::grid::content::sample;

/// No more rows than this are tried as the key.
const MOST_CANDIDATES: usize = 12;

/// Finds the key among `rows` if they have none, and then settles the other rows that are nobody's.
pub(crate) fn settle(sorter: &Sorter<'_>, rows: &mut Rows) -> Result<(), Diagnostic> {
    let is_stated = |row: &usize| sorter.stated_students.contains(row);
    let apart = rows
        .students
        .iter()
        .copied()
        .filter(|row| !is_stated(row) && stands_out(sorter, *row))
        .take(1000)
        .collect_vec();
    let above = rows
        .others
        .iter()
        .filter(|(_, reason)| *reason == Aside::AboveHeader)
        .map(|&(row, _)| row);
    let ends = rows
        .students
        .first()
        .into_iter()
        .chain(rows.students.last())
        .copied()
        .filter(|row| !is_stated(row));
    let is_at_an_end = |row: &usize| {
        let rank = rows.students.partition_point(|student| student < row);
        apart.partition_point(|other| other < row) == rank
            || apart.len() - apart.partition_point(|other| other < row)
                == rows.students.len() - rank
    };
    let at_ends = apart.iter().copied().filter(is_at_an_end).collect_vec();
    let has_key = rows.stating(Property::Key).next().is_some();
    let ends_with_an_id = rows
        .students
        .last()
        .is_none_or(|&last| sorter.anchors.identity(last).has_code);
    if apart.is_empty() && (has_key && ends_with_an_id || sorter.is_scored()) {
        return Ok(());
    }
    let candidates = above
        .chain(at_ends.iter().copied())
        .chain(ends)
        .unique()
        .filter(|&row| is_complete(sorter, row))
        .take(MOST_CANDIDATES)
        .collect_vec();
    let class = Consensus::new(
        sorter,
        sample(rows.students.iter().copied())
            .into_iter()
            .filter(|row| !apart.contains(row))
            .collect(),
    );
    let has_key_table = sorter
        .evidence
        .context
        .key_rows
        .iter()
        .any(|row| row.key.is_some());
    let is_keyed_by_table = has_key_table
        && sorter
            .answers
            .iter()
            .any(|&column| sorter.evidence.columns[column].key_in_table(None).is_some());
    if !has_key && !sorter.is_scored() && !is_keyed_by_table {
        find_key(sorter, rows, &class, &candidates, has_key_table);
    }
    let strangers = Strangers::new(sorter, &class, rows);
    let is_strange = |row: &usize| {
        let (identity, is_at_an_end) = (sorter.anchors.identity(*row), at_ends.contains(row));
        identity.is_odd
            || is_at_an_end
                && identity.lacks_number
                && (sorter.is_numeric() || strangers.adds_to_key(*row))
            || is_at_an_end && strangers.may_be_example(*row)
    };
    let under_key = rows
        .students
        .first()
        .copied()
        .filter(|row| !is_stated(row) && strangers.adds_to_key(*row));
    for row in apart
        .iter()
        .copied()
        .filter(is_strange)
        .chain(under_key)
        .take(100)
        .collect_vec()
    {
        if rows.absent.binary_search(&row).is_err() && !rows.possible_keys.contains(&row) {
            strangers.settle(rows, row)?;
        }
    }
    if let Some(last) = rows
        .students
        .pop_if(|last| !is_stated(last) && strangers.lists_commonest_errors(*last))
    {
        rows.others.push((last, Aside::Summary));
    }
    Ok(())
}

fn find_key(
    sorter: &Sorter<'_>,
    rows: &mut Rows,
    class: &Consensus<'_>,
    candidates: &[usize],
    has_key_table: bool,
) {
    // Among points, a row of their means resembles the class as a key would.
    let sums_up = |&row: &usize| {
        sorter.is_numeric()
            && (class.is_unsurpassed(row) || class.has_zeros() && class.is_means(row))
    };
    let candidates = candidates
        .iter()
        .copied()
        .filter(|row| !sums_up(row))
        .collect_vec();
    let found = candidates
        .iter()
        .filter_map(|&row| Some((row, reason_to_be_key(sorter, class, row)?)))
        .collect_vec();
    match found.as_slice() {
        // A key table that names no items still wins over a row that only may be the key.
        [(row, reason), ..]
            if !has_key_table
                || is_above_header(sorter, *row)
                || sorter.anchors.identity(*row).has_word_for_code =>
        {
            rows.promote(*row, Property::Key, *reason)
        }
        _ => {
            let is_possible = |&row: &usize| {
                (stands_out(sorter, row)
                    || !sorter.anchors.identity(row).has_code
                        && !sorter.anchors.identity(row).has_count)
                    && class.disagreement(row) <= 0.2
            };
            let apart = candidates
                .iter()
                .copied()
                .filter(|&row| stands_out(sorter, row) && !sorter.is_numeric())
                .collect_vec();
            rows.possible_keys = if apart.len() > 1 && sorter.has_versions() {
                apart
            } else {
                candidates.into_iter().filter(is_possible).take(1).collect()
            };
        }
    }
}

/// Whether a row's place or its ID sets it apart from the students.
fn stands_out(sorter: &Sorter<'_>, row: usize) -> bool {
    let identity = sorter.anchors.identity(row);
    is_above_header(sorter, row)
        || identity.is_odd
        || identity.lacks_number
        || identity.has_word_for_code
}

fn is_above_header(sorter: &Sorter<'_>, row: usize) -> bool {
    sorter.evidence.header.is_some_and(|header| row < header)
}

/// The less that a row's place and ID say, the better it must agree with the students.
fn reason_to_be_key(sorter: &Sorter<'_>, class: &Consensus<'_>, row: usize) -> Option<Reason> {
    let identity = sorter.anchors.identity(row);
    let is_liked = |most_disagreement: f64| {
        class.resemblance(row) > 0.4 && class.disagreement(row) <= most_disagreement
    };
    let words = if class.is_proved_by_totals(row, stands_out(sorter, row)) {
        reason::THE_FILES_TOTALS_FOLLOW_FROM_IT
    } else if is_above_header(sorter, row) && is_liked(0.25) {
        reason::KEY_ABOVE_HEADER
    } else if identity.has_word_for_code && !identity.has_code && is_liked(0.15) {
        reason::KEY_WITHOUT_ID
    } else if identity.is_odd
        && class.rows.len() >= 5
        && sorter.answers.len() >= 5
        && is_liked(0.05)
    {
        reason::KEY_WITHOUT_ID_OR_NAME
    } else {
        return None;
    };
    Some(Reason::inferred(words))
}
