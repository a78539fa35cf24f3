//! How one row compares with what a class answered.

use itertools::Itertools;
use scoring::totals::{Formula, ROUNDING, Totalled};

use super::sorter::Sorter;
use crate::cell::notation::{is_blank, matches_key};
use crate::cell::words::fold;
use crate::grid::commonest::commonest;
use crate::grid::content::Shape;

pub(crate) struct Consensus<'a> {
    sorter: &'a Sorter<'a>,
    /// Some of the rows that are plainly students'.
    pub rows: Vec<usize>,
    /// The half of them who most often give the commonest answer.
    better_half: Vec<usize>,
}

impl<'a> Consensus<'a> {
    pub fn new(sorter: &'a Sorter<'a>, rows: Vec<usize>) -> Self {
        let mut class = Self {
            sorter,
            better_half: Vec::new(),
            rows,
        };
        let usual = sorter
            .answers
            .iter()
            .filter_map(|&column| Some((column, class.commonest(&class.rows, column)?)))
            .collect_vec();
        let agreeing = |row: usize| {
            usual
                .iter()
                .filter(|(column, usual)| matches_key(usual, class.text(row, *column)))
                .count()
        };
        let ranked = class
            .rows
            .iter()
            .copied()
            .sorted_by_cached_key(|&row| std::cmp::Reverse(agreeing(row)));
        class.better_half = ranked.take(class.rows.len().div_ceil(2)).collect();
        class
    }

    fn text(&self, row: usize, column: usize) -> &'a str {
        self.sorter.evidence.table.text(row, column)
    }

    fn commonest(&self, rows: &[usize], column: usize) -> Option<exam::Text> {
        let counts = rows.iter().map(|&row| self.text(row, column)).counts();
        commonest(
            counts
                .into_iter()
                .filter(|(text, _)| !is_blank(text))
                .map(|(text, count)| (fold(text), count)),
        )
    }

    fn giving(&self, rows: &[usize], column: usize, answer: &str) -> usize {
        rows.iter()
            .filter(|&&row| matches_key(answer, self.text(row, column)))
            .count()
    }

    fn numbers(&self, column: usize) -> impl Iterator<Item = f64> {
        self.rows
            .iter()
            .filter_map(move |&row| Shape::of(self.text(row, column)).number())
    }

    /// Whether a row holds each column's commonest answer, or each column's mean.
    pub fn is_typical(&self, row: usize) -> bool {
        let is_commonest = |(column, text): (usize, &str)| {
            self.commonest(&self.rows, column).is_some_and(|usual| {
                self.giving(&self.rows, column, text) >= self.giving(&self.rows, column, &usual)
            })
        };
        self.sorter.cells(row).all(is_commonest) || self.is_means(row)
    }

    /// Whether a row holds each column's mean as a whole number.
    pub fn is_means(&self, row: usize) -> bool {
        let is_mean = |(column, text): (usize, &str)| {
            let mean = self.mean(column);
            // Some people cut the decimals off.
            let lowest = if self.numbers(column).any(|number| number > 2.0) {
                mean.floor()
            } else {
                mean - 0.5
            };
            Shape::of(text)
                .number()
                .is_some_and(|number| (lowest..=mean + 0.5).contains(&number))
        };
        self.sorter.cells(row).all(is_mean)
    }

    /// Whether a row may hold the columns' means, though over other students than these.
    pub fn is_near_means(&self, row: usize) -> bool {
        let is_near = |(column, text)| {
            Shape::of(text)
                .number()
                .is_some_and(|number| (number - self.mean(column)).abs() <= 1.5)
        };
        self.sorter.cells(row).all(is_near)
    }

    /// Points go down to 0, and numbered options seldom do.
    pub fn has_zeros(&self) -> bool {
        self.sorter
            .answers
            .iter()
            .any(|&column| self.numbers(column).any(|number| number == 0.0))
    }

    fn mean(&self, column: usize) -> f64 {
        self.numbers(column).sum::<f64>() / self.numbers(column).count() as f64
    }

    /// Whether an answer is wrong, and no other wrong answer is given more often.
    pub fn is_commonest_error(&self, column: usize, key: &str, answer: &str) -> bool {
        let given = self.rows.iter().map(|&row| self.text(row, column));
        let errors = given
            .filter(|text| !is_blank(text) && !matches_key(key, text))
            .counts_by(fold);
        !matches_key(key, answer) && errors.get(&fold(answer)) == errors.values().max()
    }

    /// Whether nobody has more in any column, as with the most points that can be earned.
    pub fn is_unsurpassed(&self, row: usize) -> bool {
        self.sorter.cells(row).all(|(column, text)| {
            Shape::of(text)
                .number()
                .is_some_and(|most| self.numbers(column).all(|number| number <= most))
        })
    }

    /// The share of a row's cells that the better students clearly reject for another answer.
    pub fn disagreement(&self, row: usize) -> f64 {
        let better = &self.better_half;
        let is_rejected = |&(column, text): &(usize, &str)| {
            let most = self
                .commonest(better, column)
                .map_or(0, |usual| self.giving(better, column, &usual));
            most * 2 > better.len() && self.giving(better, column, text) * 3 <= most
        };
        self.sorter.cells(row).filter(is_rejected).count() as f64 / self.sorter.answers.len() as f64
    }

    /// The share of the better students' answers that a row's cells match.
    pub fn resemblance(&self, row: usize) -> f64 {
        self.share_right(&self.better_half, |column| Some(self.text(row, column)))
    }

    fn share_right(&self, students: &[usize], key: impl Fn(usize) -> Option<&'a str>) -> f64 {
        let right: usize = self
            .sorter
            .answers
            .iter()
            .filter_map(|&column| Some(self.giving(students, column, key(column)?)))
            .sum();
        right as f64 / (students.len() * self.sorter.answers.len()).max(1) as f64
    }

    /// Whether `students` do far better by `row` than by the `key`.
    pub fn is_key_of(
        &self,
        students: &[usize],
        row: usize,
        key: impl Fn(usize) -> Option<&'a str>,
    ) -> bool {
        self.share_right(students, |column| Some(self.text(row, column)))
            > self.share_right(students, key) + 0.15
    }

    /// Whether some column holds the totals that this row gives as a key. A student with full marks
    /// would give them too, so the row must be `apart` from the students or have no total of its
    /// own.
    pub fn is_proved_by_totals(&self, key: usize, is_apart: bool) -> bool {
        let right = |row: usize| {
            self.sorter
                .cells(key)
                .filter(|&(column, text)| matches_key(text, self.text(row, column)))
                .count() as f64
        };
        let numeric = self.sorter.evidence.columns.iter().filter(|column| {
            column.content.holding.is_numeric()
                && column.content.values.len() > 2
                && self.sorter.answers.binary_search(&column.index).is_err()
        });
        numeric
            .take(20)
            .filter(|column| is_apart || self.text(key, column.index).is_empty())
            .any(|column| {
                let totalled = |&row: &usize| {
                    let stated = Shape::of(self.text(row, column.index)).number()?;
                    Some(Totalled {
                        stated,
                        earned: right(row),
                        wrong: 0.0,
                        possible: self.sorter.answers.len() as f64,
                    })
                };
                let rows = self
                    .rows
                    .iter()
                    .filter(|&&row| row != key)
                    .filter_map(totalled)
                    .collect_vec();
                rows.len() > 3 && Formula::fitting(&rows, ROUNDING).agreement(&rows) > 0.9
            })
    }
}

pub(crate) fn is_complete(sorter: &Sorter<'_>, row: usize) -> bool {
    let fit = sorter.fit(row);
    // A key in words may be an answer that few gave.
    sorter.cells(row).count() * 10 >= sorter.answers.len() * 9
        && (fit.holds_answers()
            || sorter
                .cells(row)
                .all(|(_, text)| Shape::of(text) == Shape::Text)
                && fit.usual * 3 > fit.filled)
}
