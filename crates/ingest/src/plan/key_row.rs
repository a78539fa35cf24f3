//! A key row that has no known label: the row that good students resemble, and that is nobody's.

use exam::{Aside, Reason};
use itertools::Itertools;
use scoring::totals::{Formula, ROUNDING, Totalled};

use super::content::{Shape, sample};
use super::rows::{Rows, Sorter};
use crate::commonest::commonest;
use crate::items::notation::{is_blank, matches_key};
use crate::key_table::Property;
use crate::words::fold;

/// Finds the key among `rows` if they have none, and sets aside a footer that repeats the commonest answers.
pub(super) fn find(sorter: &Sorter<'_>, rows: &mut Rows) {
    let candidates = candidates(sorter, rows);
    if candidates.is_empty() {
        return;
    }
    let others = sample(rows.students.iter().copied())
        .into_iter()
        .filter(|row| !candidates.contains(row) || !stands_out(sorter, *row))
        .collect_vec();
    let class = Class::new(sorter, others);
    if sorter.is_scored() || rows.stating(Property::Key).next().is_some() {
        for row in
            candidates.into_iter().filter(|&row| sorter.anchors.identity(row).is_odd && class.repeats_the_best(row))
        {
            if sorter.anchors.identity(row).lacks_number && rows.students.contains(&row) {
                let is_first = rows.students[0] == row;
                rows.students.retain(|&student| student != row);
                rows.others.push((row, if is_first { Aside::Description } else { Aside::Summary }));
            }
        }
        return;
    }
    let apart = candidates.iter().copied().filter(|&row| stands_out(sorter, row)).collect_vec();
    if sorter.answers.iter().any(|&column| sorter.evidence.columns[column].key_in_table(None).is_some()) {
        for row in apart.into_iter().filter(|&row| repeats_key_table(sorter, row)) {
            rows.promote(row, Property::Key, Reason::inferred("it is no student's, and repeats the key table"));
        }
        return;
    }
    // Two such rows at the top are keys for two versions, or students whose IDs are missing.
    let is_alone = apart.iter().filter(|&&row| class.rows.first().is_none_or(|&first| row < first)).count() < 2;
    let found = candidates.iter().find_map(|&row| Some((row, class.reason_to_be_key(row)?)));
    match found.filter(|_| is_alone) {
        Some((row, reason)) => rows.promote(row, Property::Key, reason),
        None if is_alone => {
            rows.possible_keys = candidates.into_iter().filter(|&row| class.disagreement(row) <= 0.2).take(1).collect()
        }
        None => rows.possible_keys = apart,
    }
}

/// Complete rows of answers above the header, or at either end of the students.
fn candidates(sorter: &Sorter<'_>, rows: &Rows) -> Vec<usize> {
    const MOST: usize = 12;
    let stated = &sorter.evidence.context.stated;
    let above = rows.others.iter().filter(|(_, reason)| *reason == Aside::AboveHeader).map(|&(row, _)| row);
    let at_the_end = |students: &mut dyn Iterator<Item = &usize>| {
        students
            .take(MOST)
            .enumerate()
            .take_while(|&(rank, &row)| rank == 0 || stands_out(sorter, row))
            .map(|(_, &row)| row)
            .collect_vec()
    };
    let ends = [at_the_end(&mut rows.students.iter()), at_the_end(&mut rows.students.iter().rev())].concat();
    let is_complete =
        |&row: &usize| sorter.cells(row).count() * 10 >= sorter.answers.len() * 9 && sorter.fit(row).holds_answers();
    above
        .chain(ends.into_iter().filter(|_| stated.student_rows.as_slice().is_empty()))
        .unique()
        .filter(is_complete)
        .collect()
}

/// Whether a row's place or its ID sets it apart from the students.
fn stands_out(sorter: &Sorter<'_>, row: usize) -> bool {
    let identity = sorter.anchors.identity(row);
    is_above_header(sorter, row) || identity.is_odd || identity.lacks_number || identity.has_word_for_code
}

fn is_above_header(sorter: &Sorter<'_>, row: usize) -> bool {
    sorter.evidence.header.is_some_and(|header| row < header)
}

fn repeats_key_table(sorter: &Sorter<'_>, row: usize) -> bool {
    sorter.cells(row).all(|(column, text)| {
        sorter.evidence.columns[column].key_in_table(None).is_some_and(|key| matches_key(key, text))
    })
}

/// The students that a row is compared with.
struct Class<'a> {
    sorter: &'a Sorter<'a>,
    rows: Vec<usize>,
    /// The half who most often give the commonest answer.
    better_half: Vec<usize>,
}

impl<'a> Class<'a> {
    fn new(sorter: &'a Sorter<'a>, rows: Vec<usize>) -> Self {
        let mut class = Self { sorter, better_half: Vec::new(), rows };
        let usual = sorter.answers.iter().map(|&column| class.commonest(&class.rows, column)).collect_vec();
        let agreeing = |row: usize| {
            sorter
                .answers
                .iter()
                .zip(&usual)
                .filter(|(column, usual)| usual.as_deref() == Some(&fold(class.text(row, **column))))
                .count()
        };
        let ranked = class.rows.iter().copied().sorted_by_cached_key(|&row| std::cmp::Reverse(agreeing(row)));
        class.better_half = ranked.take(class.rows.len().div_ceil(2)).collect();
        class
    }

    fn text(&self, row: usize, column: usize) -> &'a str {
        self.sorter.evidence.table.text(row, column)
    }

    fn commonest(&self, rows: &[usize], column: usize) -> Option<exam::Text> {
        commonest(
            rows.iter().map(|&row| self.text(row, column)).filter(|text| !is_blank(text)).map(|text| (fold(text), 1)),
        )
    }

    fn giving(&self, rows: &[usize], column: usize, answer: &str) -> usize {
        rows.iter().filter(|&&row| matches_key(answer, self.text(row, column))).count()
    }

    /// Whether each of a row's cells is the commonest answer, or for scores the highest.
    fn repeats_the_best(&self, row: usize) -> bool {
        let is_commonest = |(column, text): (usize, &str)| {
            self.commonest(&self.rows, column)
                .is_some_and(|usual| self.giving(&self.rows, column, text) >= self.giving(&self.rows, column, &usual))
        };
        let has_label = self.sorter.anchors.identity(row).has_word_for_code;
        has_label
            && if self.sorter.is_scored() {
                self.sorter.cells(row).all(|(_, text)| text == "1")
            } else {
                self.sorter.cells(row).all(is_commonest)
            }
    }

    /// The share of a row's cells that the better students clearly reject for another answer.
    fn disagreement(&self, row: usize) -> f64 {
        let better = &self.better_half;
        let is_rejected = |&(column, text): &(usize, &str)| {
            let most = self.commonest(better, column).map_or(0, |usual| self.giving(better, column, &usual));
            most * 2 > better.len() && self.giving(better, column, text) * 3 <= most
        };
        self.sorter.cells(row).filter(is_rejected).count() as f64 / self.sorter.answers.len() as f64
    }

    /// The share of the better students' answers that a row's cells match.
    fn resemblance(&self, row: usize) -> f64 {
        let matched: usize =
            self.sorter.cells(row).map(|(column, text)| self.giving(&self.better_half, column, text)).sum();
        matched as f64 / (self.better_half.len() * self.sorter.answers.len()).max(1) as f64
    }

    /// Whether some column holds the totals that this row gives as a key. A student with full marks
    /// would give them too, but has a total of their own.
    fn is_proved_by_totals(&self, key: usize) -> bool {
        let right = |row: usize| {
            self.sorter.cells(key).filter(|&(column, text)| matches_key(text, self.text(row, column))).count() as f64
        };
        let rights = self.rows.iter().filter(|&&row| row != key).map(|&row| (row, right(row))).collect_vec();
        let numeric = self.sorter.evidence.columns.iter().filter(|column| {
            column.content.holding.is_numeric()
                && column.content.values.len() > 2
                && self.sorter.answers.binary_search(&column.index).is_err()
        });
        numeric.take(20).filter(|column| stands_out(self.sorter, key) || self.text(key, column.index).is_empty()).any(
            |column| {
                let totalled = |&(row, earned): &(usize, f64)| {
                    let stated = Shape::of(self.text(row, column.index)).number()?;
                    Some(Totalled { stated, earned, wrong: 0.0, possible: self.sorter.answers.len() as f64 })
                };
                let rows = rights.iter().filter_map(totalled).collect_vec();
                rows.len() > 3 && Formula::fitting(&rows, ROUNDING).agreement(&rows) > 0.9
            },
        )
    }

    /// The less that a row's place and ID say, the better it must agree with the students.
    fn reason_to_be_key(&self, row: usize) -> Option<Reason> {
        let identity = self.sorter.anchors.identity(row);
        let is_liked =
            |most_disagreement: f64| self.resemblance(row) > 0.4 && self.disagreement(row) <= most_disagreement;
        let words = match () {
            _ if self.is_proved_by_totals(row) => "the file's totals follow from it",
            _ if is_above_header(self.sorter, row) && is_liked(0.3) => {
                "it stands above the header, and good students' answers resemble it"
            }
            _ if identity.has_word_for_code && !identity.has_code && is_liked(0.15) => {
                "it has no student's ID, and good students' answers resemble it"
            }
            _ if identity.is_odd && self.rows.len() >= 5 && self.sorter.answers.len() >= 5 && is_liked(0.05) => {
                "it has no student's ID or name, and good students' answers resemble it"
            }
            _ => return None,
        };
        Some(Reason::inferred(words))
    }
}
