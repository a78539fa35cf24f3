//! Rows with a word for an ID, or with a name unlike the others'. Such a row may be a student's. It
//! may also repeat the key, add to it, give the points, sum up the class, show an example, or be
//! the key of the students below it.

use exam::{Aside, Choice, Diagnostic};
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;

use super::consensus::{Consensus, is_complete};
use super::sorted::Rows;
use super::sorter::Sorter;
use crate::cell::notation::matches_key;
use crate::cell::vocabulary::Concept;
use crate::cell::words::slug;
use crate::draft::key_row::Property;

/// A weak student could give the commonest wrong answer to fewer items than this.
const FEWEST_ERRORS: usize = 8;

pub(crate) struct Strangers<'a> {
    sorter: &'a Sorter<'a>,
    class: &'a Consensus<'a>,
    key_row: Option<usize>,
}

impl<'a> Strangers<'a> {
    pub fn new(sorter: &'a Sorter<'a>, class: &'a Consensus<'a>, rows: &Rows) -> Self {
        Self {
            sorter,
            class,
            key_row: rows.stating(Property::Key).next().map(|key| key.row),
        }
    }

    pub fn settle(&self, rows: &mut Rows, row: usize) -> Result<(), Diagnostic> {
        let Ok(student) = rows.students.binary_search(&row) else {
            return Ok(());
        };
        if self.may_be_points(row) {
            rows.possible_points.push(row);
        } else if let Some(reason) = self.reason_to_set_aside(row) {
            rows.others.push((rows.students.remove(student), reason));
        } else if let Some(question) = self.question(row) {
            return Err(question);
        }
        Ok(())
    }

    fn key(&self, column: usize) -> Option<&'a str> {
        let evidence = self.sorter.evidence;
        self.key_row
            .map(|key| evidence.table.text(key, column))
            .or(evidence.columns[column].key_in_table(None))
    }

    fn is_first(&self, row: usize) -> bool {
        self.class.rows.first().is_none_or(|&first| row < first)
    }

    fn is_last(&self, row: usize) -> bool {
        self.class.rows.last().is_none_or(|&last| row > last)
    }

    fn is_nobody(&self, row: usize) -> bool {
        let identity = self.sorter.anchors.identity(row);
        identity.lacks_number || identity.has_word_for_code && !identity.has_code
    }

    fn repeats_key(&self, row: usize) -> bool {
        let is_right = |(column, text)| self.key(column).is_some_and(|key| matches_key(key, text));
        self.is_nobody(row) && is_complete(self.sorter, row) && self.sorter.cells(row).all(is_right)
    }

    fn is_whole_and_numeric(&self, row: usize) -> bool {
        self.sorter.is_numeric() && is_complete(self.sorter, row)
    }

    fn describes_items(&self, row: usize) -> bool {
        self.is_whole_and_numeric(row)
            && self.is_first(row)
            && !self.is_last(row)
            && self.is_nobody(row)
    }

    fn may_be_points(&self, row: usize) -> bool {
        self.is_whole_and_numeric(row)
            && !self.repeats_key(row)
            && !self.describes_items(row)
            && !self.may_be_example(row)
            && (self.is_first(row) || self.key_row == row.checked_sub(1))
            && (!self.sorter.is_scored() || self.class.is_unsurpassed(row))
    }

    fn reason_to_set_aside(&self, row: usize) -> Option<Aside> {
        let is_footer = self.is_last(row) && is_complete(self.sorter, row);
        let is_typical = || self.is_nobody(row) && self.class.is_typical(row);
        let is_labelled_numbers =
            self.sorter.is_numeric() && self.sorter.anchors.identity(row).has_word_for_code;
        if self.repeats_key(row) {
            Some(Aside::RepeatedKey)
        } else if self.describes_items(row) {
            Some(Aside::Description)
        } else if is_footer && (is_typical() || is_labelled_numbers && self.is_nobody(row)) {
            Some(Aside::Summary)
        } else {
            None
        }
    }

    fn question(&self, row: usize) -> Option<Diagnostic> {
        let (sorter, stated) = (self.sorter, self.sorter.evidence.context.stated);
        let as_student = Choice::new(
            sorter.row_setting("student_rows", &stated.student_rows, &[row]),
            reason::IT_IS_A_STUDENTS,
        );
        let ignored = || {
            Choice::new(
                sorter.row_setting("ignore_rows", &stated.ignore_rows, &[row]),
                reason::IT_IS_NOBODYS,
            )
        };
        let (problem, otherwise) = if self.is_key_of_those_below(row) {
            (PlanProblem::UnlabelledVersionKey, None)
        } else if self.is_called_a_key(row) {
            (PlanProblem::SecondKeyLabel, Some(ignored()))
        } else if self.adds_to_key(row) {
            (PlanProblem::AdditionToKey, None)
        } else if self.may_be_example(row) {
            (PlanProblem::PossibleExample, Some(ignored()))
        } else if self.may_sum_up(row) {
            (PlanProblem::PossibleSummary, Some(ignored()))
        } else if self.may_list_commonest(row) {
            (PlanProblem::PossibleCommonestAnswers, Some(ignored()))
        } else {
            return None;
        };
        let problem = sorter.evidence.table.place_of(row, 0).has(problem);
        Some(problem.offering(
            sorter.evidence.context.test,
            [as_student].into_iter().chain(otherwise),
        ))
    }

    fn is_called_a_key(&self, row: usize) -> bool {
        let mut words = self
            .sorter
            .evidence
            .table
            .row(row)
            .take(self.sorter.answers.first().copied().unwrap_or(0))
            .flat_map(str::split_whitespace);
        self.key_row.is_some()
            && self.is_nobody(row)
            && is_complete(self.sorter, row)
            && words.any(|word| Concept::Key.has(&slug(word)) || Concept::Answer.has(&slug(word)))
    }

    fn is_key_of_those_below(&self, row: usize) -> bool {
        let below = self
            .class
            .rows
            .iter()
            .copied()
            .filter(|&other| other > row)
            .take(8)
            .collect_vec();
        is_complete(self.sorter, row)
            && below.len() > 2
            && !self.sorter.is_scored()
            && self.key(self.sorter.answers[0]).is_some()
            && self.class.is_key_of(&below, row, |column| self.key(column))
    }

    pub fn adds_to_key(&self, row: usize) -> bool {
        let (identity, filled) = (
            self.sorter.anchors.identity(row),
            self.sorter.cells(row).count(),
        );
        // Its label may pass for a name. It then shows by having very few answers, and none that is
        // the key's.
        let has_only_others = || {
            filled * 4 <= self.sorter.answers.len()
                && self.sorter.cells(row).all(|(column, text)| {
                    self.key(column).is_some_and(|key| !matches_key(key, text))
                })
        };
        self.key_row.is_some_and(|key| key + 1 == row)
            && !self.is_last(row)
            && (1..self.sorter.answers.len().div_ceil(2)).contains(&filled)
            && (self.is_nobody(row)
                || !identity.has_code && !identity.has_count && has_only_others())
    }

    /// A template's sample row has an ID, and a word such as "e.g." in the column that counts the
    /// students.
    pub fn may_be_example(&self, row: usize) -> bool {
        let identity = self.sorter.anchors.identity(row);
        let others_count = self
            .class
            .rows
            .first()
            .is_some_and(|&first| self.sorter.anchors.identity(first).has_count);
        self.is_first(row)
            && identity.has_word_for_code
            && identity.has_code
            && !identity.has_count
            && others_count
    }

    /// A good student's answers may be just the same.
    fn may_list_commonest(&self, row: usize) -> bool {
        self.is_last(row)
            && is_complete(self.sorter, row)
            && self.class.rows.len() > 9
            && self.class.is_typical(row)
    }

    fn may_sum_up(&self, row: usize) -> bool {
        self.is_last(row)
            && self.is_whole_and_numeric(row)
            && self.sorter.answers.len() > 4
            && (self.class.is_unsurpassed(row)
                || !self.sorter.is_scored() && self.class.is_near_means(row))
    }

    /// Its label may look like a name, so only the cells show a footer of each item's likeliest
    /// mistake.
    pub fn lists_commonest_errors(&self, row: usize) -> bool {
        let identity = self.sorter.anchors.identity(row);
        let is_commonest = |(column, text)| {
            self.key(column)
                .is_some_and(|key| self.class.is_commonest_error(column, key, text))
        };
        !identity.has_code
            && !identity.has_count
            && self.class.rows.len() > 4
            && self.sorter.cells(row).count() >= FEWEST_ERRORS
            && self.sorter.cells(row).all(is_commonest)
    }
}
