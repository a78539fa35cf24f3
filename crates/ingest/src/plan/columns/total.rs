//! Which column is the file's own total, and what it settles.

use exam::Reason;
use itertools::Itertools;
use scoring::totals::{Formula, ROUNDING};
use wording::reason;

use super::scores::Scores;
use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, slug};
use crate::headings;
use crate::plan::context::BY_SETTINGS;
use crate::plan::evidence::column::Column;

/// No more columns than this are tried as the total.
const MOST_CANDIDATES: usize = 40;

/// The columns of numbers that may have been worked out from the answers.
pub(crate) struct Candidates<'a>(Vec<&'a Column<'a>>);

impl<'a> Candidates<'a> {
    /// A column that is the same for everyone is no evidence.
    pub fn among(columns: impl Iterator<Item = &'a Column<'a>>) -> Self {
        let may_be_result = |column: &&Column<'_>| {
            column.content.holding.is_numeric()
                && (column.content.values.len() > 1
                    || column.content.filled * 2 < column.content.rows)
                && (column.is_result()
                    || column
                        .meaning
                        .is_none_or(|meaning| matches!(meaning, Concept::Marked | Concept::Answer))
                        && !column.content.is_counter)
        };
        Self(
            columns
                .filter(may_be_result)
                .sorted_by_key(|column| !column.is_result())
                .take(MOST_CANDIDATES)
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn columns(&self) -> &[&'a Column<'a>] {
        &self.0
    }

    /// Whether some column is these scores for nearly everyone.
    pub fn prove(&self, scores: &Scores<'_>) -> bool {
        self.0.iter().any(|column| {
            let (formula, agreement) = scores.fit(column.index);
            // Rounding to a scale can hide one item more or less.
            agreement >= 0.95 && (formula.tolerance < 0.1 || column.content.rows > 15)
        })
    }

    /// The column that the reading is to be tested against. One that disagrees is chosen too, if
    /// its heading or its likeness to the scores says that it should agree.
    pub fn total(&self, scores: &Scores<'_>, stated: Option<usize>) -> Option<(usize, Reason)> {
        if let Some(column) = stated {
            return Some((column, BY_SETTINGS));
        }
        let fits = self
            .0
            .iter()
            .map(|column| (*column, scores.fit(column.index)))
            .collect_vec();
        let merit = |(column, (formula, agreement)): &(&Column<'_>, (Formula, f64))| {
            (
                *agreement >= 0.8,
                formula.penalty > 0.0,
                (agreement * 20.0) as u8,
                formula.scale == 1.0,
                column.is_result(),
                std::cmp::Reverse(column.index),
            )
        };
        let agreeing = fits.iter().filter(|(column, (_, agreement))| {
            if column.is_result() {
                *agreement > 0.5
            } else {
                *agreement > 0.7 && column.content.values.len() > 2
            }
        });
        if let Some((column, _)) = agreeing.max_by_key(|fit| merit(fit)) {
            return Some((column.index, Reason::inferred(reason::IT_ADDS_UP_THE_ITEMS)));
        }
        // Where items differ in points, a count of right answers bears out the reading as well as a
        // total would.
        let is_borne_out = self.prove(&scores.weighted(|_| 1.0));
        // A total that counts the omitted answers shows that what looks like an omit is not one.
        let is_explained = |column: &Column<'_>| {
            let Some(derivation) = scores.derivation(column) else {
                return false;
            };
            // In a small class, a total with points that we lack may still rise with ours.
            let only_rises = derivation == super::scores::FOLLOWS_TOTAL && !is_borne_out;
            !(is_headed_total(column.heading) && (only_rises || scores.counts_failures(column)))
        };
        let unexplained = fits
            .iter()
            .filter(|(column, _)| !is_explained(column))
            .collect_vec();
        let is_headed = |column: &Column<'_>| is_headed_total(column.heading);
        let is_alike = |column: &Column<'_>, agreement: f64| match column.meaning {
            Some(Concept::Total) => {
                agreement >= 0.2 && column.content.filled > 5
                    || scores.correlation(column.index) >= 0.8
            }
            None => {
                agreement >= 0.4 && column.content.filled > 7
                    || scores.correlation(column.index) >= 0.9
            }
            Some(_) => false,
        };
        let headed = unexplained
            .iter()
            .find(|(column, _)| is_headed(column))
            .map(|(column, _)| (column.index, Reason::inferred(reason::ITS_HEADING_SAYS_SO)));
        let alike = || {
            unexplained
                .iter()
                .find(|(column, (_, agreement))| !is_borne_out && is_alike(column, *agreement))
                .map(|(column, _)| {
                    (
                        column.index,
                        Reason::inferred(reason::IT_RISES_CLOSELY_WITH_THE_SCORES),
                    )
                })
        };
        headed.or_else(alike)
    }

    /// A total, with the other columns that it has in it beside the items.
    pub fn total_with_more(&self, scores: &Scores<'_>) -> Option<(usize, Vec<usize>)> {
        let is_own = |column: &&&Column<'_>| match scores.fit(column.index).1 {
            // Some scale fits any one or two numbers.
            1.0.. => column.content.filled < 3,
            agreement => agreement > 0.5 || scores.derivation(column).is_none(),
        };
        let unexplained = self
            .0
            .iter()
            .filter(|_| !scores.is_empty())
            .filter(is_own)
            .map(|column| column.index)
            .take(12)
            .collect_vec();
        unexplained.iter().find_map(|&total| {
            let others = unexplained
                .iter()
                .copied()
                .filter(|&other| other != total)
                .sorted()
                .collect_vec();
            let mut runs = (1..=others.len()).flat_map(|length| others.windows(length));
            let added = runs.find(|added| {
                let rows = scores.totalled(total, added);
                // The items' part may be scaled, but some scale fits a few students by chance.
                let formula = if rows.len() > 7 {
                    Formula::fitting(&rows, ROUNDING * 4.0)
                } else {
                    Formula::plain(ROUNDING * 4.0)
                };
                rows.len() > 2 && formula.agreement(&rows) >= 0.9f64.max(scores.fit(total).1 + 1e-9)
            })?;
            Some((total, added.to_vec()))
        })
    }
}

/// Whether a heading has no words but those for a total, as "Total marks (20)" has and "Pretest
/// score" has not.
pub(crate) fn is_headed_total(heading: &str) -> bool {
    let title = headings::points_in_heading(heading).map_or(heading, |(title, _)| title);
    let mut words = title
        .split(|c: char| !c.is_alphabetic())
        .map(slug)
        .filter(|word| !word.is_empty())
        .peekable();
    Concept::Total.has(&slug(title))
        || words.peek().is_some()
            && words.all(|word| Concept::Total.has(&word) || words::is_one_of(&word, "out of"))
}
