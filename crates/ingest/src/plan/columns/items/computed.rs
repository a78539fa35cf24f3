//! Columns that look like items, but were worked out from them.

use exam::Reason;
use itertools::Itertools;
use wording::reason;

use super::{BY_KEY, Finding, Weighing};
use crate::cell::words;
use crate::grid::commonest::commonest;
use crate::grid::content::{Holding, Shape, sample};
use crate::headings;
use crate::plan::columns::scores::Scores;
use crate::plan::columns::total::is_headed_total;
use crate::plan::evidence::column::Column;

impl<'a> Weighing<'a> {
    /// People add a column of 0 and 1 for each item, which scores the key's own row too.
    pub(crate) fn set_apart_scores_of_items(&mut self, columns: &[&'a Column<'a>]) {
        let is_open = |column: &&&'a Column<'a>| {
            column.content.holding.is_numeric()
                && !matches!(self.findings[column.index], Finding::Item(_))
        };
        let mut open = columns.iter().filter(is_open).collect_vec();
        // Scores are filled down through the key's row all together or not at all.
        if open
            .iter()
            .filter(|column| self.statements.key(column).is_some())
            .count()
            * 3
            < open.len()
        {
            open.retain(|column| self.statements.key(column).is_none());
        }
        let is_two_valued = |column: &Column<'_>| {
            let positive = column
                .content
                .values
                .iter()
                .filter_map(|(text, _)| Shape::of(text).number())
                .filter(|&number| number > 0.0);
            positive.count() <= 1
                && self
                    .statements
                    .key(column)
                    .and_then(words::number)
                    .is_none_or(|key| key > 0.0)
        };
        let items = self.item_columns();
        let two_valued = open.iter().filter(|column| is_two_valued(column)).count();
        let is_block = two_valued > 1 && two_valued * 4 >= items.len() * 3;
        let scores = is_block.then(|| self.scores());
        let numbered = items
            .iter()
            .filter_map(|&item| Some((item.numbered.as_ref()?.number, item)));
        let by_number = numbered.into_group_map();
        let scores_each_answer = items.iter().any(|item| item.scored_as.is_some());
        let twin_of = |column: &Column<'_>| {
            let heading = column.numbered.as_ref()?;
            by_number
                .get(&heading.number)?
                .iter()
                .copied()
                .find(|item| {
                    item.numbered.as_ref().is_some_and(|item| {
                        item.stem == heading.stem
                            && (heading.rest == item.rest
                                || heading.rest.chars().count() > 2 && item.rest.is_empty())
                    })
                })
        };
        let have_most_items_twins =
            open.iter().filter_map(|column| twin_of(column)).count() * 4 >= items.len() * 3;
        let is_score = |column: &'a Column<'a>| {
            // The written part of a paper may be numbered from 1 again.
            let is_twin = twin_of(column).is_some_and(|item| {
                let is_marked_apart = !have_most_items_twins
                    && !is_two_valued(column)
                    && item.content.holding == Holding::Letters
                    && self.statements.points(column).is_some();
                !is_marked_apart && self.follows_from(column, item)
            });
            let follows_its_item = column.index.checked_sub(1).is_some_and(|item| {
                self.statements.evidence.columns[item].content.holding == Holding::Letters
            }) && scores_each_answer;
            is_twin
                || follows_its_item
                || is_two_valued(column)
                    && scores.as_ref().is_some_and(|scores| {
                        column
                            .numbered
                            .as_ref()
                            .is_some_and(|heading| by_number.contains_key(&heading.number))
                            && self.statements.points(column).is_none()
                            || scores.repeats_an_item(column.index)
                    })
        };
        for column in open
            .into_iter()
            .filter(|column| is_score(column))
            .collect_vec()
        {
            self.findings[column.index] = super::SCORES_AN_ITEM;
        }
    }

    /// Whether students who gave the same answer to `item` nearly all have the same number in
    /// `column`.
    fn follows_from(&self, column: &Column<'_>, item: &Column<'_>) -> bool {
        let table = self.statements.evidence.table;
        let students = sample(self.statements.rows.students.iter().copied());
        let answer = |&row: &usize| (self.statements.version_of(row), table.text(row, item.index));
        let with_usual_number = |rows: Vec<usize>| {
            rows.into_iter()
                .counts_by(|row| table.text(row, column.index))
                .into_values()
                .max()
                .unwrap_or(0)
        };
        let agreeing: usize = students
            .iter()
            .copied()
            .into_group_map_by(answer)
            .into_values()
            .map(with_usual_number)
            .sum();
        agreeing * 10 >= students.len() * 8
    }

    /// A formula that grades each student gives the key's own row an A.
    pub(crate) fn set_apart_grades(&mut self, columns: &[&'a Column<'a>]) {
        let is_after_series =
            |column: &Column<'_>| self.series.is_some_and(|(_, last)| column.index > last);
        let may_be_grade = |column: &&&'a Column<'a>| {
            is_after_series(column)
                && column.content.holding == Holding::Letters
                && matches!(
                    self.findings[column.index],
                    Finding::Item(BY_KEY) | Finding::Doubtful(_)
                )
        };
        let suspects = columns.iter().filter(may_be_grade).take(5).collect_vec();
        let scores = (!suspects.is_empty()).then(|| self.scores());
        for column in suspects.into_iter().filter(|column| {
            scores
                .as_ref()
                .is_some_and(|scores| scores.without(column.index).is_graded_by(column))
        }) {
            self.findings[column.index] = Finding::Computed(reason::IT_FOLLOWS_FROM_THE_TOTAL);
        }
    }

    /// Makes items of `columns`, but for those that add up the others.
    pub(crate) fn add_unless_sums(&mut self, columns: &[&'a Column<'a>], reason: Reason) {
        const MOST_TESTED: usize = 60;
        columns
            .iter()
            .for_each(|column| self.findings[column.index] = Finding::Item(reason));
        let stems = self
            .item_columns()
            .into_iter()
            .filter(|item| item.in_series)
            .filter_map(|item| Some((item.numbered.as_ref()?.stem.as_str(), 1)));
        let usual_stem = commonest(stems);
        let may_be_sum = |column: &&&'a Column<'a>| {
            let is_numbered_along = column.in_series
                && column.numbered.as_ref().is_some_and(|heading| {
                    Some(heading.stem.as_str()) == usual_stem && heading.rest.chars().count() < 4
                        || heading.names_an_item() && heading.rest.is_empty()
                });
            !is_numbered_along
                && (column.content.holding != Holding::ZeroOrOne || column.is_result())
        };
        let suspects = columns
            .iter()
            .filter(may_be_sum)
            .take(MOST_TESTED)
            .collect_vec();
        if suspects.is_empty() {
            return;
        }
        // Columns headed as results may all be sums, so each is tested against the items without
        // any of them.
        let (results, others): (Vec<&&Column<'_>>, Vec<_>) =
            suspects.into_iter().partition(|column| column.is_result());
        results
            .iter()
            .for_each(|column| self.findings[column.index] = Finding::NoItem);
        let mut scores = self.scores();
        let is_sum = |scores: &Scores<'_>, column: &Column<'_>| {
            scores.fit(column.index).1 > 0.8 && column.content.values.len() > 1
                || scores.derivation(column).is_some()
        };
        // A grand total shows only once the subtotals are out of the way, so the columns are gone
        // through twice.
        for column in others.iter().chain(&others) {
            let rest = scores.without(column.index);
            if self.findings[column.index] != Finding::NoItem && is_sum(&rest, column) {
                (self.findings[column.index], scores) = (Finding::NoItem, rest);
            }
        }
        for column in results {
            let is_out_of_all =
                |points: f64| (points - scores.possible()).abs() < 1e-6 || points == 100.0;
            let counts = self.statements.points(column).is_some_and(|points| {
                scores.is_empty() && !self.has_other_items
                    || !is_out_of_all(points)
                        && headings::points_in_heading(column.heading).is_none()
            });
            // A total may have more in it than the file shows, such as an essay.
            let may_include_items = is_headed_total(column.heading)
                && self.statements.points(column) > Some(scores.possible())
                && scores.may_be_part_of(column.index);
            if counts && !may_include_items && !is_sum(&scores, column) {
                self.findings[column.index] = Finding::Item(reason);
            }
        }
    }
}
