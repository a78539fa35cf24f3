//! The items of a table that has keys.

use exam::Reason;
use itertools::Itertools;
use wording::reason;

use super::{AMONG_ITEMS, BY_KEY, BY_POINTS, Doubt, Finding, NUMBERED, Weighing};
use crate::cell::notation::{is_blank, matches_key};
use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::grid::content::{Holding, Shape};
use crate::plan::columns::scores::Scores;
use crate::plan::evidence::column::Column;

impl<'a> Weighing<'a> {
    pub(crate) fn by_keys(&mut self, columns: &[&'a Column<'a>]) {
        let is_worded = |column: &&Column<'_>| {
            self.statements.key(column).is_some()
                && matches!(column.content.holding, Holding::Letters | Holding::Text)
                && (column.in_series || self.series.is_none() && !column.names_people())
        };
        let has_worded_items = self.has_other_items || columns.iter().any(is_worded);
        for column in columns {
            self.findings[column.index] = self.by_statements(column, has_worded_items);
        }
        self.set_apart_scores_of_items(columns);
        self.set_apart_grades(columns);
        let is_numeric = |column: &&&'a Column<'a>| column.content.holding.is_numeric();
        for column in columns
            .iter()
            .filter(|column| column.in_series && self.statements.key(column).is_some())
        {
            if self.findings[column.index] == Finding::Deferred {
                let is_doubtful = has_worded_items && self.may_be_maximum(column);
                self.findings[column.index] = if is_doubtful {
                    Finding::Doubtful(Doubt::KeyedNumber)
                } else {
                    Finding::Item(BY_KEY)
                };
            }
        }
        // Marked items enter the total, so they are settled before it is looked for.
        let with_points = columns.iter().filter(is_numeric).filter(|column| {
            self.findings[column.index] == Finding::Deferred
                && self.statements.key(column).is_none()
        });
        self.add_unless_sums(&with_points.copied().collect_vec(), BY_POINTS);
        let deferred = columns
            .iter()
            .filter(|column| self.findings[column.index] == Finding::Deferred)
            .collect_vec();
        if !deferred.is_empty() {
            let scores = self.scores();
            for column in deferred {
                self.findings[column.index] = self.by_number_in_key_row(column, &scores);
            }
        }
        let items = self.item_columns();
        for column in columns
            .iter()
            .filter(|column| self.statements.key(column).is_none())
        {
            if self.findings[column.index] == Finding::NoItem {
                self.findings[column.index] = self.beside_keyed_items(column, &items);
            }
        }
    }

    /// Wrong numbers fall on both sides of a key, and points only below their maximum.
    fn may_be_maximum(&self, column: &'a Column<'a>) -> bool {
        let (key, values) = (
            self.statements.key(column).and_then(words::number),
            &column.content.values,
        );
        let is_below = |text: &str| {
            words::number(text).is_none_or(|number| number >= 0.0 && Some(number) <= key)
        };
        key > Some(1.0)
            && values.len() > 3
            && values.iter().all(|(text, _)| is_below(text))
            && self.statements.points(column).is_none()
    }

    fn by_statements(&self, column: &'a Column<'a>, has_worded_items: bool) -> Finding {
        let (holding, key) = (column.content.holding, self.statements.key(column));
        if !column.key_rows.is_empty() {
            return Finding::Item(Reason::stated(reason::A_KEY_TABLE_NAMES_IT));
        }
        if holding == Holding::Nothing && !column.in_series {
            return Finding::NoItem;
        }
        if self.statements.states_options(column) {
            return Finding::Item(Reason::stated(reason::IT_HAS_OPTIONS));
        }
        let has_points = self.statements.points(column).is_some();
        match key {
            None if has_points && holding.is_numeric() => Finding::Deferred,
            None if has_points && (column.in_series || holding == Holding::Letters) => {
                Finding::Item(BY_POINTS)
            }
            None => Finding::NoItem,
            Some(key) if holding.is_numeric() && Shape::of(key).number().is_some() => {
                let is_plain = column.in_series
                    || !self.has_clear_items()
                        && column.meaning.is_none()
                        && holding == Holding::SmallNumbers
                        && !column.content.is_counter;
                if is_plain && !has_worded_items && holding != Holding::ZeroOrOne {
                    Finding::Item(BY_KEY)
                } else {
                    Finding::Deferred
                }
            }
            Some(_) if column.in_series || has_points => Finding::Item(BY_KEY),
            // The answer to a question may be a word that elsewhere means none, such as "null".
            Some(key)
                if is_blank(key)
                    && key.contains(char::is_alphabetic)
                    && column.heading.contains('?') =>
            {
                Finding::Item(BY_KEY)
            }
            Some(key) => self.by_word_in_key_row(column, key),
        }
    }

    /// A scanner reads the key as a student, and so leaves a name or a section in its row. People
    /// fill columns down through it.
    fn by_word_in_key_row(&self, column: &Column<'_>, key: &str) -> Finding {
        let content = &column.content;
        let share = content.share(|text| matches_key(key, text));
        let is_outside = self.has_clear_items() && !self.is_inside_series(column);
        let may_describe = self.is_before_series(column)
            || column.meaning == Some(Concept::Group) && (is_outside || content.values.len() < 3);
        if content.holding == Holding::Letters
            && (Shape::of(key) == Shape::Letter || exam::Key::special(key).is_some() || share > 0.0)
        {
            let is_like_an_item = content.values.len() > 2
                && content
                    .values
                    .iter()
                    .take(1)
                    .any(|(text, _)| matches_key(key, text));
            let is_odd =
                may_describe || is_outside && (content.is_constant() || column.is_result());
            return if is_odd && !is_like_an_item {
                Finding::Doubtful(Doubt::KeyedGroup)
            } else {
                Finding::Item(BY_KEY)
            };
        }
        // The label of an unlabelled key's row stands in the first column that is no count or code.
        let is_leading =
            |other: &Column<'_>| other.content.is_counter || other.content.tells_rows_apart();
        let is_first = self
            .statements
            .evidence
            .free()
            .take_while(|other| other.index < column.index)
            .all(is_leading)
            && (is_leading(column) || content.rows < 4);
        let is_nobodys = share == 0.0
            && (is_first
                || is_outside
                || column.meaning.is_some()
                || content.holding != Holding::Text);
        let leads_to_people = || {
            self.statements
                .evidence
                .free()
                .skip_while(|other| other.index <= column.index)
                .take(3)
                .any(Column::names_people)
        };
        let is_personal = share == 0.0 && content.tells_rows_apart() && content.filled > 4;
        let is_filled_down = is_outside && (content.is_constant() || column.is_result());
        let describes = is_nobodys
            || is_filled_down
            || may_describe && column.meaning.is_some()
            || matches!(content.holding, Holding::Emails | Holding::Times);
        let is_key_commonest = content
            .values
            .first()
            .is_some_and(|(text, _)| matches_key(key, text));
        if describes || is_personal && leads_to_people() {
            Finding::NoItem
        } else if is_personal && !self.is_inside_series(column) || may_describe && !is_key_commonest
        {
            Finding::Doubtful(Doubt::KeyedGroup)
        } else {
            Finding::Item(BY_KEY)
        }
    }

    /// A formula filled down through the key's row leaves a number there, and so does a scanner.
    fn by_number_in_key_row(&self, column: &'a Column<'a>, scores: &Scores<'_>) -> Finding {
        let key = self.statements.key(column).unwrap_or_default();
        let number = Shape::of(key).number().unwrap_or_default();
        let content = &column.content;
        let share = content.share(|text| matches_key(key, text));
        let is_full_marks =
            number == scores.possible() || number == self.items().len() as f64 || number == 100.0;
        // In a small class, the answers to one item may rise with the total by chance.
        let may_be_answers = share > 0.0
            && !column.is_result()
            && !column.heading.is_empty()
            && (!self.has_clear_items() || column.heading.contains('?'));
        let is_derived = scores.fit(column.index).1 > 0.8 && content.values.len() > 1
            || !may_be_answers && scores.derivation(column).is_some();
        let identifies = content.is_counter
            || share == 0.0
                && content.tells_rows_apart()
                && (column.names_people()
                    || self
                        .item_columns()
                        .first()
                        .is_none_or(|first| column.index < first.index));
        let describes = self.is_before_series(column)
            && (column.meaning.is_some() || content.is_constant() || share == 0.0)
            || self.has_clear_items()
                && column.meaning.is_some()
                && !column.is_result()
                && !self.is_inside_series(column);
        let is_result = (column.is_result() || column.heading.is_empty() || self.has_other_items)
            && (is_full_marks || number <= 1.0 || self.has_other_items);
        let is_highest = content
            .values
            .iter()
            .all(|(text, _)| Shape::of(text).number().is_none_or(|other| other <= number));
        // The reading is then tested against it, which shows if points or items are missing.
        let may_be_total = column.is_result()
            && is_highest
            && content.values.len() > 2
            && !self.is_inside_series(column);
        let has_points = self.statements.points(column).is_some() && share > 0.0;
        let is_answered_around_key =
            !is_highest && !self.is_before_series(column) && !column.is_result() && share >= 0.25;
        let is_mostly_right =
            !self.has_clear_items() && column.meaning.is_none() && !is_full_marks && share >= 0.5;
        if is_derived || identifies || describes || is_result || may_be_total {
            Finding::NoItem
        } else if has_points || is_answered_around_key || is_mostly_right {
            Finding::Item(BY_KEY)
        } else {
            Finding::Doubtful(Doubt::KeyedNumber)
        }
    }

    /// A column with no key that looks like the items is one, so that its key is asked for.
    fn beside_keyed_items(&self, column: &Column<'_>, items: &[&Column<'_>]) -> Finding {
        let (holding, stem) = (
            column.content.holding,
            column.numbered.as_ref().map(|heading| &heading.stem),
        );
        let (Some(first), Some(last)) = (items.first(), items.last()) else {
            return Finding::NoItem;
        };
        let is_numeric_test =
            first.content.holding.is_numeric() && last.content.holding.is_numeric();
        let is_like_them = holding == Holding::Letters
            || is_numeric_test && holding == Holding::SmallNumbers && !column.content.is_counter;
        let shares_stem = column.in_series
            && column
                .numbered
                .as_ref()
                .is_some_and(|heading| heading.rest.chars().count() < 4 || !holding.is_numeric())
            && (items.iter().take(50).chain([last]).any(|item| {
                item.in_series && item.numbered.as_ref().map(|heading| &heading.stem) == stem
            }));
        let is_among = (first.index..last.index).contains(&column.index);
        let is_next = column.index == last.index + 1
            && holding == Holding::Letters
            && (column.numbered.is_some()
                || self.series.is_none() && column.content.values.len() > 2);
        if shares_stem && holding.is_numeric() && !is_like_them {
            Finding::Doubtful(Doubt::Points)
        } else if shares_stem
            || column.in_series && holding == Holding::Letters && column.index > first.index
        {
            Finding::Item(NUMBERED)
        } else if is_like_them
            && column.meaning.is_none()
            && (is_among && holding == Holding::Letters || is_next)
        {
            Finding::Item(AMONG_ITEMS)
        } else {
            Finding::NoItem
        }
    }
}
