//! A rough scoring of some students, against which the table's other numbers are tested.

use std::ops::Range;

use exam::Key;
use itertools::Itertools;
use scoring::totals::{Formula, ROUNDING, Totalled};
use wording::reason;

use super::statements::Statements;
use crate::cell::notation::{is_blank, is_missing_code, matches_key};
use crate::grid::content::{Holding, Shape, sample};
use crate::plan::evidence::column::Column;

pub(crate) const FOLLOWS_TOTAL: &str = reason::IT_FOLLOWS_FROM_THE_TOTAL;

/// Every run of items is tried as a subtotal, which is too slow for more items than this.
const MOST_ITEMS_IN_RUNS: usize = 300;
const FEWEST_FOR_A_SCALE: usize = 5;

/// One item's outcome for each of the students.
#[derive(Clone)]
struct Scored {
    column: usize,
    points: f64,
    /// Under a key, 1 or 0. Otherwise the number in the cell.
    values: Vec<f64>,
    /// Whether `values` are shares of the points, and not points.
    is_share: bool,
    is_answered: Vec<bool>,
}

impl Scored {
    fn earned(&self, student: usize) -> f64 {
        self.values[student] * if self.is_share { self.points } else { 1.0 }
    }
}

/// Some neighbouring items, of which a column is the score.
pub(crate) struct Subtotal {
    /// Their columns.
    pub items: Vec<usize>,
    /// What it gives for each of their points, and for all of them.
    pub scale: f64,
    pub out_of: f64,
    /// The share of an item's points that it takes off for a wrong answer.
    pub penalty: f64,
}

#[derive(Clone)]
pub(crate) struct Scores<'a> {
    statements: Statements<'a>,
    students: Vec<usize>,
    items: Vec<Scored>,
}

impl<'a> Scores<'a> {
    /// An item that has neither a key nor numbers is left out.
    pub fn new(statements: Statements<'a>, items: &[usize]) -> Self {
        let table = statements.evidence.table;
        let mut students = sample(statements.rows.students.iter().copied());
        students.retain(|&row| {
            statements.rows.absent.binary_search(&row).is_err()
                && items.iter().any(|&item| !is_blank(table.text(row, item)))
        });
        let versions = students
            .iter()
            .map(|&row| statements.version_of(row))
            .collect_vec();
        let score = |&index: &usize| {
            let column = &statements.evidence.columns[index];
            let is_marked = statements.evidence.stated.marked.contains(&index);
            let is_keyed =
                !is_marked && (statements.has_key(column) || statements.key(column).is_some());
            let keys: rustc_hash::FxHashMap<_, _> = versions
                .iter()
                .unique()
                .map(|version| (version, statements.key_for(column, version.as_deref())))
                .collect();
            let value = |(&row, version): (&usize, &Option<exam::Text>)| match (
                keys[version].filter(|_| is_keyed),
                table.text(row, index),
            ) {
                (Some(key), _) if Key::special(key) == Some(Key::Everyone) => 1.0,
                (Some(key), text) => f64::from(matches_key(key, text)),
                (None, _) if is_keyed => 0.0,
                (None, text) => Shape::of(text)
                    .number()
                    .filter(|&number| {
                        let is_in_range = match column.content.holding {
                            Holding::Numbers => true,
                            Holding::SmallNumbers => (0.0..=10.0).contains(&number),
                            _ => false,
                        };
                        is_marked || is_in_range || !is_missing_code(number)
                    })
                    .unwrap_or(0.0),
            };
            (is_keyed || column.content.holding.is_numeric()).then(|| {
                let values = students.iter().zip(&versions).map(value).collect_vec();
                Scored {
                    column: index,
                    points: statements
                        .points(column)
                        .unwrap_or_else(|| values.iter().copied().fold(1.0, f64::max)),
                    is_share: is_keyed
                        || !is_marked && values.iter().all(|&value| value == 0.0 || value == 1.0),
                    values,
                    is_answered: students
                        .iter()
                        .map(|&row| !is_blank(table.text(row, index)))
                        .collect(),
                }
            })
        };
        Self {
            statements,
            items: items.iter().filter_map(score).collect(),
            students,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn count_of_items(&self) -> usize {
        self.items.len()
    }

    /// With other points for some of the items, given by column.
    pub fn with_points(&self, points: &[(usize, f64)]) -> Self {
        let mut weighted = self.clone();
        for item in &mut weighted.items {
            let found = points.iter().find(|(column, _)| *column == item.column);
            item.points = found.map_or(item.points, |&(_, points)| points);
        }
        weighted
    }

    pub fn possible(&self) -> f64 {
        self.items.iter().map(|item| item.points).sum()
    }

    pub fn without(&self, column: usize) -> Self {
        let mut others = self.clone();
        others.items.retain(|item| item.column != column);
        others
    }

    /// With each item's points as `points` gives them for its column.
    pub fn weighted(&self, points: impl Fn(usize) -> f64) -> Self {
        let mut weighted = self.clone();
        weighted
            .items
            .iter_mut()
            .for_each(|item| item.points = points(item.column));
        weighted
    }

    fn numbers(&self, column: usize) -> impl Iterator<Item = (usize, f64)> {
        let number =
            move |row: usize| Shape::of(self.statements.evidence.table.text(row, column)).number();
        self.students
            .iter()
            .enumerate()
            .filter_map(move |(student, &row)| Some((student, number(row)?)))
    }

    /// A column's numbers, less those in the `added` columns, beside each student's score.
    pub fn totalled(&self, column: usize, added: &[usize]) -> Vec<Totalled> {
        let mut extra = vec![0.0; self.students.len()];
        added
            .iter()
            .flat_map(|&column| self.numbers(column))
            .for_each(|(student, number)| extra[student] += number);
        let possible = self.possible();
        let totalled = |(student, stated): (usize, f64)| Totalled {
            stated: stated - extra[student],
            earned: self.items.iter().map(|item| item.earned(student)).sum(),
            wrong: self
                .items
                .iter()
                .filter(|item| item.is_answered[student] && item.values[student] == 0.0)
                .map(|item| item.points)
                .sum(),
            possible,
        };
        self.numbers(column).map(totalled).collect()
    }

    /// The formula that best gives a column as the total, with the share of the rows that it
    /// explains.
    pub fn fit(&self, column: usize) -> (Formula, f64) {
        let rows = self.totalled(column, &[]);
        let formula = Formula::fitting(&rows, ROUNDING * 4.0);
        (
            formula,
            if self.is_empty() {
                0.0
            } else {
                formula.agreement(&rows)
            },
        )
    }

    /// Whether a column is at least the score of nearly every student, as a total with further
    /// parts in it is.
    pub fn may_be_part_of(&self, column: usize) -> bool {
        let rows = self.totalled(column, &[]);
        !self.is_empty()
            && rows
                .iter()
                .filter(|row| row.stated < row.earned - ROUNDING)
                .count()
                * 10
                <= rows.len()
    }

    fn count(&self, applies: impl Fn(&Scored) -> bool) -> f64 {
        self.items.iter().filter(|item| applies(item)).count() as f64
    }

    /// Whether a column counts the answers that are wrong, or omitted, or either.
    pub fn counts_failures(&self, column: &Column<'_>) -> bool {
        let numbers = self.numbers(column.index).collect_vec();
        let counts = |applies: fn(&Scored, usize) -> bool| {
            nearly_all_equal(&numbers, &|student| {
                self.count(|item| applies(item, student))
            })
        };
        counts(|item, student| item.values[student] == 0.0)
            || counts(|item, student| item.values[student] == 0.0 && item.is_answered[student])
            || counts(|item, student| !item.is_answered[student])
    }

    /// Whether a column's letters only ever fall, or only rise, with the score on these items, as a
    /// grade's do.
    pub fn is_graded_by(&self, column: &Column<'_>) -> bool {
        let table = self.statements.evidence.table;
        let graded = |(student, &row): (usize, &usize)| {
            Some((
                self.items
                    .iter()
                    .map(|item| item.earned(student))
                    .sum::<f64>(),
                table.text(row, column.index).chars().next()?,
            ))
        };
        let ranked = self
            .students
            .iter()
            .enumerate()
            .filter_map(graded)
            .sorted_by(|a, b| a.0.total_cmp(&b.0))
            .collect_vec();
        let steps = || ranked.iter().tuple_windows();
        let has_enough = ranked.len()
            >= if column.content.values.len() > 2 {
                6
            } else {
                14
            };
        has_enough
            && column.content.values.len() > 1
            && steps().all(|(a, b)| a.0 < b.0 || a.1 == b.1)
            && (steps().all(|(a, b)| a.1 >= b.1) || steps().all(|(a, b)| a.1 <= b.1))
    }

    /// How a column follows from the answers, if it is not their total but plainly does.
    pub fn derivation(&self, column: &Column<'_>) -> Option<&'static str> {
        let numbers = self.numbers(column.index).collect_vec();
        if self.is_empty() || numbers.len() < 2 || column.content.values.len() < 2 {
            return None;
        }
        let equals = |value: &dyn Fn(usize) -> f64| nearly_all_equal(&numbers, value);
        let is_count = equals(&|student| self.count(|item| item.values[student] > 0.0))
            || self.counts_failures(column);
        if is_count && column.content.holding != Holding::ZeroOrOne {
            return Some(reason::COUNTS_ANSWERS);
        }
        if self.subtotal(column).is_some() {
            return Some(reason::IT_ADDS_UP_SOME_OF_THE_ITEMS);
        }
        self.follows_the_total(column.index)
            .then_some(FOLLOWS_TOTAL)
    }

    /// The run of items that a column adds up, on any scale.
    pub fn subtotal(&self, column: &Column<'_>) -> Option<Subtotal> {
        let numbers = self.numbers(column.index).collect_vec();
        if column.content.holding == Holding::ZeroOrOne
            || column.content.values.len() < 2
            || self.items.len() > MOST_ITEMS_IN_RUNS
        {
            return None;
        }
        // Some scale fits a few students by chance.
        let may_be_scaled = numbers.len() >= FEWEST_FOR_A_SCALE && column.content.values.len() > 2;
        let running_totals = (0..self.students.len())
            .map(|student| self.running_totals(student))
            .collect_vec();
        let class_totals = (0..=self.items.len())
            .map(|end| {
                numbers
                    .iter()
                    .map(|&(student, _)| running_totals[student][end])
                    .sum::<f64>()
            })
            .collect_vec();
        let class_subtotal: f64 = numbers.iter().map(|&(_, number)| number).sum();
        let fitting = |run: Range<usize>, is_scaled: bool| {
            let possible: f64 = self.items[run.clone()].iter().map(|item| item.points).sum();
            let rough_scale = class_subtotal / (class_totals[run.end] - class_totals[run.start]);
            // A part of a paper is out of a round number, which undoes the rounding of its
            // subtotals.
            let scale = if is_scaled {
                (2.0 * rough_scale * possible).round() / (2.0 * possible)
            } else {
                1.0
            };
            let expected = |student: usize| {
                scale * (running_totals[student][run.end] - running_totals[student][run.start])
            };
            (scale.is_finite() && scale > 0.0 && nearly_all_equal(&numbers, &expected)).then(|| {
                Subtotal {
                    items: self.items[run.clone()]
                        .iter()
                        .map(|item| item.column)
                        .collect(),
                    scale,
                    out_of: scale * possible,
                    penalty: 0.0,
                }
            })
        };
        // Of runs that differ only by items that nobody got right, the longest is meant.
        let runs = || {
            (2..=self.items.len()).rev().flat_map(|length| {
                (0..=self.items.len() - length).map(move |start| start..start + length)
            })
        };
        let scaled = || {
            runs()
                .find_map(|run| fitting(run, true))
                .or_else(|| self.score_of_answers(column))
        };
        runs()
            .find_map(|run| fitting(run, false))
            .or_else(|| may_be_scaled.then(scaled)?)
    }

    /// A student's points before each item, and after the last.
    fn running_totals(&self, student: usize) -> Vec<f64> {
        let mut totals = vec![0.0];
        for item in &self.items {
            totals.push(totals[totals.len() - 1] + item.earned(student));
        }
        totals
    }

    /// Whether a column scores all the items but those marked by hand, perhaps rounded or with a
    /// penalty.
    fn score_of_answers(&self, column: &Column<'_>) -> Option<Subtotal> {
        let mut answered = self.clone();
        answered.items.retain(|item| item.is_share);
        let (Formula { scale, penalty, .. }, agreement) = answered.fit(column.index);
        (agreement >= 0.95).then(|| Subtotal {
            items: answered.items.iter().map(|item| item.column).collect(),
            scale,
            out_of: scale * answered.possible(),
            penalty,
        })
    }

    /// Whether a column only ever rises with the score, or only falls, as a grade or a rank does.
    /// The score plus a constant does not count, since that is what a missed item gives.
    fn follows_the_total(&self, column: usize) -> bool {
        const FEWEST_TIES: usize = 4;
        let rows = self
            .totalled(column, &[])
            .into_iter()
            .sorted_by(|a, b| a.earned.total_cmp(&b.earned))
            .collect_vec();
        let steps = || {
            rows.iter()
                .tuple_windows()
                .map(|(a, b)| (b.earned - a.earned, b.stated - a.stated))
        };
        let ties = || steps().filter(|(score, _)| score.abs() < 1e-9);
        ties().count() >= FEWEST_TIES
            && ties().all(|(_, step)| step == 0.0)
            && (steps().all(|(_, step)| step >= 0.0) || steps().all(|(_, step)| step <= 0.0))
            && !steps().all(|(score, step)| (score - step).abs() < 1e-9)
    }

    /// Whether a column is above 0 for just the students who have some one item right.
    pub fn repeats_an_item(&self, column: usize) -> bool {
        let numbers = self.numbers(column).collect_vec();
        self.items.iter().any(|item| {
            numbers
                .iter()
                .all(|&(student, number)| (number > 0.0) == (item.values[student] > 0.0))
        })
    }

    /// Pearson's correlation of a column with the score; 0 for too few students to tell.
    pub fn correlation(&self, column: usize) -> f64 {
        let rows = self.totalled(column, &[]);
        let mean = |value: &dyn Fn(&Totalled) -> f64| {
            rows.iter().map(value).sum::<f64>() / rows.len() as f64
        };
        let (stated, earned) = (mean(&|row| row.stated), mean(&|row| row.earned));
        let spread = (mean(&|row| (row.stated - stated).powi(2))
            * mean(&|row| (row.earned - earned).powi(2)))
        .sqrt();
        if rows.len() < 6 || spread == 0.0 {
            0.0
        } else {
            mean(&|row| (row.stated - stated) * (row.earned - earned)) / spread
        }
    }
}

/// Whether nine in ten of the students' numbers are what `value` gives for them.
fn nearly_all_equal(numbers: &[(usize, f64)], value: &dyn Fn(usize) -> f64) -> bool {
    let mut misses = numbers
        .iter()
        .filter(|&&(student, number)| (number - value(student)).abs() > 0.0501);
    misses.nth(numbers.len() / 10).is_none()
}
