//! What one row is, by its label, its ID and its cells.

use exam::{Aside, Diagnostic, Reason, Text};
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;

use super::anchors::Identity;
use super::fit::Fit;
use super::sorted::Rows;
use super::sorter::Sorter;
use super::statistics;
use crate::cell::notation::{mark, matches_key, options_in, truth};
use crate::cell::series;
use crate::cell::vocabulary::Concept;
use crate::cell::words::slug;
use crate::draft::key_row::Property;
use crate::grid::content::Shape;
use crate::plan::frame::labels::Label;

/// No word for an absence has more letters.
const LONGEST_WORD: usize = 12;

const BY_LABEL: Reason = Reason::stated(reason::ITS_LABEL_SAYS_SO);

pub(crate) enum Verdict {
    Student,
    Absent,
    Statement(Property, Option<Text>, Reason),
    Aside(Aside),
}

impl Sorter<'_> {
    /// Whether a row is plainly a student's.
    pub(crate) fn is_ordinary(&self, row: usize) -> bool {
        let identity = self.anchors.identity(row);
        let fit = self.fit(row);
        self.anchors.label(row).is_none()
            && !identity.is_odd
            && !identity.lacks_number
            && fit.holds_answers()
    }

    pub(crate) fn judge(
        &self,
        row: usize,
        class: &std::ops::Range<usize>,
        in_footer: bool,
        so_far: &Rows,
    ) -> Result<Verdict, Diagnostic> {
        let (identity, label) = (self.anchors.identity(row), self.anchors.label(row));
        let is_above_header = self.evidence.header.is_some_and(|header| row < header);
        let fit = self.fit(row);
        if !is_above_header && fit.filled <= LONGEST_WORD && self.spells_absent(row) {
            return Ok(Verdict::Absent);
        }
        if identity.has_code
            && label.is_none()
            && !is_above_header
            && fit.holds_answers()
            && fit.filled > 1
            && !self.is_worded
            && !self.cells(row).map(|(_, text)| text).all_equal()
        {
            return Ok(Verdict::Student);
        }
        if let Some(verdict) = label
            .filter(|label| !self.is_namesake(row, label, fit, class))
            .and_then(|label| self.by_label(label, identity, fit, row < class.start, in_footer))
        {
            return Ok(verdict);
        }
        if is_above_header {
            return Ok(Verdict::Aside(Aside::AboveHeader));
        }
        if !fit.holds_answers() && self.is_another_header(row)? {
            return Ok(Verdict::Aside(Aside::RepeatedHeader));
        }
        let is_numbered = identity.has_code || identity.has_count;
        let may_be_student = is_numbered || !identity.is_odd && !identity.lacks_number;
        Ok(
            if self.says_absent(row, fit) && (may_be_student || class.contains(&row)) {
                Verdict::Absent
            } else if !is_numbered && self.is_note(row, identity, fit, class, in_footer) {
                Verdict::Aside(Aside::Note)
            } else if is_numbered || fit.filled == 0 {
                Verdict::Student
            } else if fit.is_numeric()
                && row < class.start
                && !fit.holds_answers()
                && self.is_scored()
            {
                Verdict::Aside(Aside::Description)
            } else if fit.is_numeric()
                && statistics::is_summary(self, row, identity, fit, in_footer, &so_far.students)
            {
                Verdict::Aside(if row < class.start {
                    Aside::Description
                } else {
                    Aside::Summary
                })
            } else if fit.holds_answers() || class.contains(&row) {
                Verdict::Student
            } else if may_be_student
                && (self.is_worded && !fit.is_numeric() || row >= class.end || fit.usual > 0)
            {
                // Where the answers are words, a student may well be alone in all of them.
                Verdict::Student
            } else {
                Verdict::Aside(Aside::Description)
            },
        )
    }

    /// A pupil may be called Max, or even Key, and then stands among the others with answers like
    /// theirs.
    fn is_namesake(
        &self,
        row: usize,
        label: &Label,
        fit: Fit,
        class: &std::ops::Range<usize>,
    ) -> bool {
        let identity = self.anchors.identity(row);
        let differs_from_key_table = || {
            let keys = self.cells(row).map(|(column, text)| {
                Some(matches_key(
                    self.evidence.columns[column].key_in_table(None)?,
                    text,
                ))
            });
            keys.collect::<Option<Vec<bool>>>()
                .is_some_and(|matches| matches.contains(&false))
        };
        (class.contains(&row) || identity.has_count && row >= class.start)
            && !identity.lacks_number
            && fit.holds_answers()
            && match label {
                Label::Statement(Property::Key, _) => differs_from_key_table(),
                Label::Statement(Property::Section | Property::Use, _) => false,
                Label::Statement(..) | Label::Summary => !self.is_numeric(),
                Label::Maximum | Label::PerhapsSummary => true,
                Label::NoName => false,
            }
    }

    /// `None` if the cells belie the label, as when a student is called Tema or Max.
    fn by_label(
        &self,
        label: &Label,
        identity: Identity,
        fit: Fit,
        is_above_class: bool,
        in_footer: bool,
    ) -> Option<Verdict> {
        let could_be_name = identity.has_name && !identity.lacks_number;
        let is_lettered = !self.is_numeric() && fit.holds_answers();
        let statement = |property, version: &Option<Text>| {
            Some(Verdict::Statement(property, version.clone(), BY_LABEL))
        };
        match label {
            Label::NoName => Some(Verdict::Aside(if is_above_class {
                Aside::Description
            } else {
                Aside::Summary
            })),
            // Sections are often lettered, and so look like answers. A use may be given for an
            // essay alone.
            Label::Statement(property @ (Property::Section | Property::Use), version) => {
                statement(*property, version)
            }
            Label::Statement(..) if fit.filled == 0 && !could_be_name => {
                Some(Verdict::Aside(Aside::EmptyLabels))
            }
            Label::Statement(..) if fit.filled == 0 => None,
            Label::Statement(Property::Key, _)
                if fit.is_numeric() && !fit.holds_answers() && !is_above_class =>
            {
                Some(Verdict::Aside(Aside::Summary))
            }
            Label::Statement(Property::Key, version) => statement(Property::Key, version),
            Label::Statement(Property::Topic, _) if could_be_name && fit.holds_answers() => None,

            Label::Statement(..) if could_be_name && is_lettered && fit.numbers == 0 => None,
            Label::Statement(property, version) => statement(*property, version),
            Label::Maximum
                if is_above_class
                    && fit.is_numeric()
                    && !(could_be_name && fit.holds_answers()) =>
            {
                statement(Property::Points, &None)
            }
            Label::Summary if !(could_be_name && is_lettered) || in_footer => {
                Some(Verdict::Aside(Aside::Summary))
            }
            Label::Maximum | Label::PerhapsSummary if in_footer || !could_be_name => {
                Some(Verdict::Aside(Aside::Summary))
            }
            Label::Summary | Label::Maximum | Label::PerhapsSummary => None,
        }
    }

    /// A, B, S, E, N and T, a letter to a cell.
    fn spells_absent(&self, row: usize) -> bool {
        let is_no_option =
            |(_, text): (usize, &str)| matches!(text.as_bytes(), [b'F'..=b'Z' | b'f'..=b'z']);
        self.answers.len() > 4
            && self.cells(row).any(is_no_option)
            && self.cells(row).count() > 2
            && Concept::Absent.has(&slug(&self.cells(row).map(|(_, text)| text).join("")))
    }

    /// Whether a column of attendance says no.
    fn is_not_present(&self, row: usize) -> bool {
        let mut columns = self
            .evidence
            .free()
            .filter(|column| !column.in_series && Concept::Attendance.has(&slug(column.heading)));
        columns.any(|column| {
            let text = self.evidence.table.text(row, column.index);
            matches!(text, "0" | "A") || truth(text) == Some(false)
        })
    }

    /// One word, in the first answer's place or in all, that is no answer of anybody's.
    fn says_absent(&self, row: usize, fit: Fit) -> bool {
        // A reason may follow, as in "absent (ill)".
        let first_clause = |text: &str| {
            slug(
                text.split(['(', ',', ':', ';', '–'])
                    .next()
                    .unwrap_or(text)
                    .split(" - ")
                    .next()
                    .unwrap_or(text),
            )
        };
        let is_absent = |text: &str| text.len() > 1 && Concept::Absent.has(&first_clause(text));
        let word = match self.cells(row).map(|(_, text)| text).all_equal_value() {
            Ok(word) => word,
            Err(_) => return fit.filled == 0 && self.evidence.table.row(row).any(is_absent),
        };
        let is_alone =
            fit.filled == 1 && self.cells(row).all(|(column, _)| column == self.answers[0]);
        let is_everywhere = self.cells(row).count() == self.answers.len();
        let is_no_answer = if self.is_worded {
            is_everywhere
        } else {
            fit.usual == 0 && (is_alone || is_everywhere)
        };
        let is_popular = |&column: &usize| {
            self.evidence.columns[column]
                .content
                .values
                .iter()
                .take(1)
                .any(|(usual, _)| *usual == word)
        };
        let is_sign = || {
            is_everywhere
                && Shape::of(word) == Shape::Letter
                && options_in(word).is_none_or(|set| set.span() > 10)
                && truth(word).is_none()
                && word != "*"
                && !self.answers.iter().any(is_popular)
        };
        // An absentee's row may be filled with zeros or with A, and another column then says why.
        let beside = || {
            let others = self
                .evidence
                .columns
                .iter()
                .filter(|column| self.answers.binary_search(&column.index).is_err());
            others
                .filter(|column| column.meaning != Some(Concept::Group))
                .map(|column| self.evidence.table.text(row, column.index))
        };
        is_absent(word)
            && (word.chars().count() > 2
                || !self.answers.iter().any(is_popular) && self.answers.len() > 4)
            || (is_everywhere || is_alone) && self.answers.len() > 2 && beside().any(is_absent)
            || word == "0" && (beside().any(is_absent) || self.is_not_present(row))
            || self.answers.len() > 2
                && (Shape::of(word) == Shape::Text && mark(word).is_none() && is_no_answer
                    || is_sign())
    }

    fn is_note(
        &self,
        row: usize,
        identity: Identity,
        fit: Fit,
        class: &std::ops::Range<usize>,
        in_footer: bool,
    ) -> bool {
        let table = self.evidence.table;
        if fit.usual > 0 || fit.filled > 2 {
            return false;
        }
        let is_prose = |text: &str| text.contains([':', '*', '：']) || text.split(' ').count() > 4;
        let stands_apart = || {
            let after_class = class.end.saturating_sub(1);
            row >= class.end
                && (table.row_number(row) - table.row_number(after_class)) as usize
                    > row - after_class
        };
        let is_outside = !class.contains(&row) && (identity.is_odd || fit.filled > 0);
        in_footer
            || stands_apart()
            || is_outside
            || identity.is_odd && identity.lacks_number && table.filled(row) == 1
            || table.row(row).any(is_prose) && table.filled(row) <= 2
    }

    /// A header printed again is passed over. One with other items starts another table, which one
    /// plan cannot read.
    fn is_another_header(&self, row: usize) -> Result<bool, Diagnostic> {
        let (table, Some(header)) = (self.evidence.table, self.evidence.header) else {
            return Ok(false);
        };
        if self.cells(row).next().is_some()
            && self
                .answers
                .iter()
                .all(|&column| table.text(row, column) == table.text(header, column))
        {
            return Ok(true);
        }
        let numbers_items =
            series::counting(self.cells(row).map(|(_, text)| text)) * 2 > self.answers.len().max(4);
        if !numbers_items
            || row < header + 3
            || !(row + 1..table.height())
                .take(4)
                .any(|below| self.is_ordinary(below) && !self.is_numeric())
        {
            return Ok(false);
        }
        Err(table
            .place_of(row, self.answers[0])
            .has(PlanProblem::SecondTable)
            .offering(
                self.evidence.context.test,
                [exam::Choice::new(
                    self.row_setting(
                        "ignore_rows",
                        &self.evidence.context.stated.ignore_rows,
                        &(row..table.height()).collect_vec(),
                    ),
                    reason::ONLY_THE_TABLE_ABOVE_COUNTS,
                )],
            ))
    }
}
