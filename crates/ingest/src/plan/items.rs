//! Which columns are items. What is stated wins; then the cells count; a heading's words count last.

use exam::Reason;
use itertools::Itertools;

use super::BY_SETTINGS;
use super::content::{Holding, Shape};
use super::evidence::Column;
use super::scores::Scores;
use super::statements::Statements;
use crate::commonest::commonest;
use crate::items::notation::matches_key;
use crate::vocabulary::Concept;
use crate::words;

const BY_KEY: Reason = Reason::stated("it has a key");
const BY_POINTS: Reason = Reason::stated("it has points");
const NUMBERED: Reason = Reason::inferred("it is numbered like the items");
const AMONG_ITEMS: Reason = Reason::inferred("it holds what the items hold");

/// Why a column may or may not be an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// It has a letter in the key row, but may describe the students.
    KeyedGroup,
    /// It has a number in the key row, which may be a key, the most points, or a formula's result.
    KeyedNumber,
    /// It holds 0 and 1 beside numbered items that do.
    ZeroOrOne,
    /// It is numbered like the items, but holds other numbers.
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    Item(Reason),
    Computed(&'static str),
    Doubtful(Doubt),
    /// It can be judged only against the scores on the items that are certain.
    Deferred,
    NoItem,
}

pub(super) struct Weighing<'a> {
    statements: Statements<'a>,
    /// For each column.
    pub findings: Vec<Finding>,
    /// Whether the items' answers stand in one string, or in a column for each option.
    has_other_items: bool,
    /// The first and last of the numbered columns that hold anything, if there are several.
    series: Option<(usize, usize)>,
}

impl<'a> Weighing<'a> {
    pub fn new(statements: Statements<'a>, string: Option<usize>) -> Self {
        let evidence = statements.evidence;
        let free =
            evidence.free().filter(|column| ![statements.version, string].contains(&Some(column.index))).collect_vec();
        let mut numbered =
            free.iter().filter(|column| column.in_series && column.content.holding != Holding::Nothing).collect_vec();
        // Numbered columns of which none has a key, where many others have, are not the items.

        if !numbered.iter().any(|column| statements.has_key(column))
            && free.iter().filter(|column| statements.has_key(column)).count() >= numbered.len().max(3)
        {
            numbered.clear();
        }
        let mut weighing = Self {
            statements,
            findings: vec![Finding::NoItem; evidence.columns.len()],
            has_other_items: string.is_some() || !evidence.option_groups.is_empty(),
            series: numbered
                .iter()
                .map(|column| column.index)
                .minmax()
                .into_option()
                .filter(|(first, last)| first < last),
        };
        let stated = &evidence.stated;
        for column in
            free.iter().filter(|column| stated.items.contains(&column.index) || stated.marked.contains(&column.index))
        {
            weighing.findings[column.index] = Finding::Item(BY_SETTINGS);
        }
        if stated.items.is_empty() {
            let open = free.into_iter().filter(|column| !stated.marked.contains(&column.index)).collect_vec();
            if weighing.has_other_items || open.iter().any(|column| weighing.has_answer_key(column)) {
                weighing.by_keys(&open);
            } else {
                weighing.without_keys(&open);
            }
        }
        weighing
    }

    pub fn items(&self) -> Vec<usize> {
        self.findings.iter().positions(|finding| matches!(finding, Finding::Item(_))).collect()
    }

    fn item_columns(&self) -> Vec<&'a Column<'a>> {
        self.items().into_iter().map(|item| &self.statements.evidence.columns[item]).collect()
    }

    fn scores(&self) -> Scores<'a> {
        Scores::new(self.statements, &self.items())
    }

    /// Over scores of 0 and 1, a key row of ones only says what is right.
    fn has_answer_key(&self, column: &'a Column<'a>) -> bool {
        let is_one = |key: &str| words::number(key) == Some(1.0);
        let key = self.statements.key_for(column, None);
        let is_scored = column.content.holding == Holding::ZeroOrOne && key.is_some_and(is_one);
        self.statements.has_key(column)
            && !is_scored
            && (column.in_series || self.series.is_none() || !column.key_rows.is_empty())
    }

    fn has_clear_items(&self) -> bool {
        self.series.is_some() || self.has_other_items
    }

    fn is_before_series(&self, column: &Column<'_>) -> bool {
        self.series.is_some_and(|(first, _)| column.index < first)
    }

    fn is_inside_series(&self, column: &Column<'_>) -> bool {
        self.series.is_some_and(|(first, last)| (first..last).contains(&column.index))
    }

    fn by_keys(&mut self, columns: &[&'a Column<'a>]) {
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
        for column in columns.iter().filter(|column| column.in_series && self.statements.key(column).is_some()) {
            if self.findings[column.index] == Finding::Deferred {
                self.findings[column.index] = Finding::Item(BY_KEY);
            }
        }
        // Marked items enter the total, so they are settled before it is looked for.
        let with_points = columns
            .iter()
            .filter(is_numeric)
            .filter(|column| self.findings[column.index] == Finding::Deferred && self.statements.key(column).is_none());
        self.add_unless_sums(&with_points.copied().collect_vec(), BY_POINTS);
        let deferred = columns.iter().filter(|column| self.findings[column.index] == Finding::Deferred).collect_vec();
        if !deferred.is_empty() {
            let scores = self.scores();
            for column in deferred {
                self.findings[column.index] = self.by_number_in_key_row(column, &scores);
            }
        }
        let items = self.item_columns();
        for column in columns.iter().filter(|column| self.statements.key(column).is_none()) {
            if self.findings[column.index] == Finding::NoItem {
                self.findings[column.index] = self.beside_keyed_items(column, &items);
            }
        }
    }

    fn by_statements(&self, column: &'a Column<'a>, has_worded_items: bool) -> Finding {
        let (holding, key) = (column.content.holding, self.statements.key(column));
        if !column.key_rows.is_empty() {
            return Finding::Item(Reason::stated("a key table names it"));
        }
        if holding == Holding::Nothing && !column.in_series {
            return Finding::NoItem;
        }
        if self.statements.states_options(column) {
            return Finding::Item(Reason::stated("it has options"));
        }
        let has_points = self.statements.points(column).is_some();
        match key {
            None if has_points && holding.is_numeric() => Finding::Deferred,
            None if has_points && (column.in_series || holding == Holding::Letters) => Finding::Item(BY_POINTS),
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
            Some(key) => self.by_word_in_key_row(column, key),
        }
    }

    /// A scanner reads the key as a student, and so leaves a name or a section in its row. People fill columns down through it.
    fn by_word_in_key_row(&self, column: &Column<'_>, key: &str) -> Finding {
        let content = &column.content;
        let share = content.share(|text| matches_key(key, text));
        let is_outside = self.has_clear_items() && !self.is_inside_series(column);
        let may_describe = self.is_before_series(column)
            || column.meaning == Some(Concept::Group) && (is_outside || content.values.len() < 3);
        if content.holding == Holding::Letters
            && (Shape::of(key) == Shape::Letter || exam::Key::special(key).is_some() || share > 0.0)
        {
            let is_like_an_item =
                content.values.len() > 2 && content.values.iter().take(1).any(|(text, _)| matches_key(key, text));
            let is_odd = may_describe || is_outside && (content.is_constant() || column.is_result());
            return if is_odd && !is_like_an_item {
                Finding::Doubtful(Doubt::KeyedGroup)
            } else {
                Finding::Item(BY_KEY)
            };
        }
        // The label of an unlabelled key's row stands in the first column that is no count or code.
        let is_leading = |other: &Column<'_>| other.content.is_counter || other.content.tells_rows_apart();
        let is_first = self.statements.evidence.free().take_while(|other| other.index < column.index).all(is_leading)
            && (is_leading(column) || content.rows < 4);
        let is_nobodys =
            share == 0.0 && (is_first || is_outside || column.meaning.is_some() || content.holding != Holding::Text);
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
        match () {
            _ if describes || is_personal && leads_to_people() => Finding::NoItem,
            _ if is_personal && !self.is_inside_series(column) => Finding::Doubtful(Doubt::KeyedGroup),
            _ if may_describe && !content.values.iter().take(1).any(|(text, _)| matches_key(key, text)) => {
                Finding::Doubtful(Doubt::KeyedGroup)
            }
            _ => Finding::Item(BY_KEY),
        }
    }

    /// People add a column of 0 and 1 for each item, which scores the key's own row too.
    fn set_apart_scores_of_items(&mut self, columns: &[&'a Column<'a>]) {
        let is_open = |column: &&&'a Column<'a>| {
            column.content.holding.is_numeric() && !matches!(self.findings[column.index], Finding::Item(_))
        };
        let mut open = columns.iter().filter(is_open).collect_vec();
        // Scores are filled down through the key's row all together or not at all.
        if open.iter().filter(|column| self.statements.key(column).is_some()).count() * 3 < open.len() {
            open.retain(|column| self.statements.key(column).is_none());
        }
        let is_two_valued = |column: &Column<'_>| {
            let positive = column
                .content
                .values
                .iter()
                .filter_map(|(text, _)| Shape::of(text).number())
                .filter(|&number| number > 0.0);
            positive.count() <= 1 && self.statements.key(column).and_then(words::number).is_none_or(|key| key > 0.0)
        };
        let items = self.item_columns();
        let two_valued = open.iter().filter(|column| is_two_valued(column)).count();
        let is_block = two_valued > 1 && two_valued * 4 >= items.len() * 3;
        let scores = is_block.then(|| self.scores());
        let by_number =
            items.iter().filter_map(|item| item.numbered.as_ref()).into_group_map_by(|heading| heading.number);
        let scores_each_answer = items.iter().any(|item| item.scored_as.is_some());
        let is_score = |column: &Column<'_>| {
            let is_twin = column.numbered.as_ref().is_some_and(|heading| {
                by_number.get(&heading.number).into_iter().flatten().any(|item| {
                    item.stem == heading.stem
                        && (heading.rest == item.rest || heading.rest.chars().count() > 2 && item.rest.is_empty())
                })
            });
            let follows_its_item = column
                .index
                .checked_sub(1)
                .is_some_and(|item| self.statements.evidence.columns[item].content.holding == Holding::Letters)
                && scores_each_answer;
            is_twin
                || follows_its_item
                || is_two_valued(column)
                    && scores.as_ref().is_some_and(|scores| {
                        column.numbered.as_ref().is_some_and(|heading| by_number.contains_key(&heading.number))
                            && self.statements.points(column).is_none()
                            || scores.repeats_an_item(column.index)
                    })
        };
        for column in open.into_iter().filter(|column| is_score(column)).collect_vec() {
            self.findings[column.index] = Finding::Computed("it scores one of the items");
        }
    }

    /// A formula that grades each student gives the key's own row an A.
    fn set_apart_grades(&mut self, columns: &[&'a Column<'a>]) {
        let is_after_series = |column: &Column<'_>| self.series.is_some_and(|(_, last)| column.index > last);
        let may_be_grade = |column: &&&'a Column<'a>| {
            is_after_series(column)
                && column.content.holding == Holding::Letters
                && matches!(self.findings[column.index], Finding::Item(BY_KEY) | Finding::Doubtful(_))
        };
        let suspects = columns.iter().filter(may_be_grade).take(5).collect_vec();
        let scores = (!suspects.is_empty()).then(|| self.scores());
        for column in suspects
            .into_iter()
            .filter(|column| scores.as_ref().is_some_and(|scores| scores.without(column.index).is_graded_by(column)))
        {
            self.findings[column.index] = Finding::Computed("it follows from the total");
        }
    }

    /// Makes items of `columns`, but for those that add up the others.
    fn add_unless_sums(&mut self, columns: &[&'a Column<'a>], reason: Reason) {
        const MOST_TESTED: usize = 60;
        columns.iter().for_each(|column| self.findings[column.index] = Finding::Item(reason));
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
            !is_numbered_along && (column.content.holding != Holding::ZeroOrOne || column.is_result())
        };
        let suspects = columns.iter().filter(may_be_sum).take(MOST_TESTED).collect_vec();
        if suspects.is_empty() {
            return;
        }
        // Columns headed as results may all be sums, so each is tested against the items without any of them.
        let (results, others): (Vec<&&Column<'_>>, Vec<_>) =
            suspects.into_iter().partition(|column| column.is_result());
        results.iter().for_each(|column| self.findings[column.index] = Finding::NoItem);
        let mut scores = self.scores();
        let is_sum = |scores: &Scores<'_>, column: &Column<'_>| {
            scores.fit(column.index).1 > 0.8 && column.content.values.len() > 1 || scores.derivation(column).is_some()
        };
        // A grand total shows only once the subtotals are out of the way, so the columns are gone through twice.
        for column in others.iter().chain(&others) {
            let rest = scores.without(column.index);
            if self.findings[column.index] != Finding::NoItem && is_sum(&rest, column) {
                (self.findings[column.index], scores) = (Finding::NoItem, rest);
            }
        }
        for column in results {
            let is_out_of_all = |points: f64| (points - scores.possible()).abs() < 1e-6 || points == 100.0;
            let counts = self.statements.points(column).is_some_and(|points| {
                scores.is_empty() && !self.has_other_items
                    || !is_out_of_all(points) && !words::points_in_heading(column.heading).is_some()
            });
            if counts && !is_sum(&scores, column) {
                self.findings[column.index] = Finding::Item(reason);
            }
        }
    }

    /// A formula filled down through the key's row leaves a number there, and so does a scanner.
    fn by_number_in_key_row(&self, column: &'a Column<'a>, scores: &Scores<'_>) -> Finding {
        let key = self.statements.key(column).unwrap_or_default();
        let number = Shape::of(key).number().unwrap_or_default();
        let content = &column.content;
        let share = content.share(|text| matches_key(key, text));
        let is_full_marks = number == scores.possible() || number == self.items().len() as f64 || number == 100.0;
        let is_derived =
            scores.fit(column.index).1 > 0.8 && content.values.len() > 1 || scores.derivation(column).is_some();
        let identifies = content.is_counter
            || share == 0.0
                && content.tells_rows_apart()
                && (column.names_people()
                    || self.item_columns().first().is_none_or(|first| column.index < first.index));
        let describes = self.is_before_series(column)
            && (column.meaning.is_some() || content.is_constant() || share == 0.0)
            || self.has_clear_items()
                && column.meaning.is_some()
                && !column.is_result()
                && !self.is_inside_series(column);
        let is_result = (column.is_result() || column.heading.is_empty() || self.has_other_items)
            && (is_full_marks || number <= 1.0 || self.has_other_items);
        let is_highest =
            content.values.iter().all(|(text, _)| Shape::of(text).number().is_none_or(|other| other <= number));
        match () {
            _ if is_derived || identifies || describes || is_result => Finding::NoItem,
            _ if self.statements.points(column).is_some() && share > 0.0 => Finding::Item(BY_KEY),
            _ if !is_highest && !self.is_before_series(column) && !column.is_result() && share >= 0.25 => {
                Finding::Item(BY_KEY)
            }
            _ if !self.has_clear_items() && column.meaning.is_none() && !is_full_marks && share >= 0.5 => {
                Finding::Item(BY_KEY)
            }
            _ => Finding::Doubtful(Doubt::KeyedNumber),
        }
    }

    /// A column with no key that looks like the items is one, so that its key is asked for.
    fn beside_keyed_items(&self, column: &Column<'_>, items: &[&Column<'_>]) -> Finding {
        let (holding, stem) = (column.content.holding, column.numbered.as_ref().map(|heading| &heading.stem));
        let (Some(first), Some(last)) = (items.first(), items.last()) else { return Finding::NoItem };
        let is_numeric_test = first.content.holding.is_numeric() && last.content.holding.is_numeric();
        let is_like_them = holding == Holding::Letters
            || is_numeric_test && holding == Holding::SmallNumbers && !column.content.is_counter;
        let shares_stem = column.in_series
            && column
                .numbered
                .as_ref()
                .is_some_and(|heading| heading.rest.chars().count() < 4 || !holding.is_numeric())
            && (items
                .iter()
                .take(50)
                .chain([last])
                .any(|item| item.in_series && item.numbered.as_ref().map(|heading| &heading.stem) == stem));
        let is_among = (first.index..last.index).contains(&column.index);
        let is_next = column.index == last.index + 1
            && self.series.is_none()
            && holding == Holding::Letters
            && column.content.values.len() > 2;
        match () {
            _ if shares_stem && holding.is_numeric() && !is_like_them => Finding::Doubtful(Doubt::Points),
            _ if shares_stem || column.in_series && holding == Holding::Letters && column.index > first.index => {
                Finding::Item(NUMBERED)
            }
            _ if is_like_them && column.meaning.is_none() && (is_among && holding == Holding::Letters || is_next) => {
                Finding::Item(AMONG_ITEMS)
            }
            _ => Finding::NoItem,
        }
    }

    /// The cells are scores, or else answers whose key is yet to come.
    fn without_keys(&mut self, columns: &[&'a Column<'a>]) {
        let is_stated = |column: &'a Column<'a>| {
            !column.key_rows.is_empty()
                || self.statements.states_options(column)
                || self.statements.points(column).is_some()
                    && (column.in_series || column.content.holding != Holding::Nothing)
        };
        let filled = columns.iter().copied().filter(|column| column.content.holding != Holding::Nothing).collect_vec();
        let identifies = |column: &Column<'_>| {
            let is_first = filled.first().is_some_and(|first| first.index == column.index);
            column.meaning.is_some_and(|meaning| meaning != Concept::Marked)
                || column.content.is_counter && column.content.holding != Holding::ZeroOrOne
                || is_first && !column.content.holding.is_short() && column.content.tells_rows_apart()
        };
        let numbered = filled.iter().copied().filter(|column| column.in_series).collect_vec();
        let unnamed = filled.iter().copied().filter(|column| !column.in_series && !identifies(column)).collect_vec();
        let short = unnamed.iter().copied().filter(|column| column.content.holding.is_short()).collect_vec();
        let is_numbered = !numbered.is_empty() && numbered.len() * 2 >= short.len();
        let (mut chosen, reason) = match () {
            _ if is_numbered => (numbered, NUMBERED),
            _ if short.len() > 1 => (numbered.into_iter().chain(short).collect(), AMONG_ITEMS),
            _ if columns.iter().any(|column| is_stated(column)) => (Vec::new(), AMONG_ITEMS),
            _ => (
                unnamed
                    .iter()
                    .copied()
                    .filter(|column| !matches!(column.content.holding, Holding::Emails | Holding::Times))
                    .collect(),
                AMONG_ITEMS,
            ),
        };
        let holding = |wanted: Holding| chosen.iter().filter(|column| column.content.holding == wanted).count();
        let (scored, lettered) = (holding(Holding::ZeroOrOne), holding(Holding::Letters));
        // Answers with a score for each, and no key, are read by their scores.
        let is_scored = scored > 0 && scored >= lettered && scored * 2 >= chosen.len() - lettered;
        let is_lettered = !is_scored && lettered * 2 > chosen.len();
        if is_scored && (!is_numbered || scored == lettered) {
            chosen.retain(|column| column.content.holding.is_numeric());
        } else if is_lettered {
            chosen.retain(|column| {
                !column.content.holding.is_numeric()
                    || column
                        .numbered
                        .as_ref()
                        .is_some_and(|heading| heading.names_an_item() && heading.rest.is_empty())
            });
        } else if !is_numbered && !is_scored && chosen.iter().all(|column| column.content.holding.is_numeric()) {
            chosen.extend(unnamed.iter().filter(|column| column.content.holding == Holding::Numbers));
        }
        // Where only right answers are marked, an item that nobody got right is an empty column among the others.
        if chosen.len() > 2
            && chosen.iter().all(|column| column.content.values.len() == 1)
            && chosen.iter().any(|column| !column.content.is_constant())
        {
            let is_empty = |column: &&&Column<'_>| column.in_series && column.content.holding == Holding::Nothing;
            chosen.extend(columns.iter().filter(is_empty).filter(|column| self.is_inside_series(column)));
        }
        let stated = columns.iter().copied().filter(|column| is_stated(column)).collect_vec();
        let (numeric, worded): (Vec<_>, Vec<_>) = chosen
            .iter()
            .chain(&stated)
            .copied()
            .unique_by(|column| column.index)
            .sorted_by_key(|column| column.index)
            .partition(|column| column.content.holding.is_numeric() && column.key_rows.is_empty());
        worded.iter().for_each(|column| self.findings[column.index] = Finding::Item(reason));
        self.add_unless_sums(&numeric, reason);
        for column in
            stated.iter().filter(|column| matches!(self.findings[column.index], Finding::Item(_))).collect_vec()
        {
            self.findings[column.index] = Finding::Item(if column.key_rows.is_empty() {
                BY_POINTS
            } else {
                Reason::stated("a key table names it")
            });
        }
        if is_scored {
            self.beside_scored_items(&filled, is_numbered);
        }
    }

    /// Among scores of 0 and 1, other numbers need points, and a column outside the numbering may be a group.
    fn beside_scored_items(&mut self, columns: &[&'a Column<'a>], is_numbered: bool) {
        let is_item = |findings: &[Finding], column: &Column<'_>| matches!(findings[column.index], Finding::Item(reason) if !reason.is_stated);
        for column in
            columns.iter().filter(|column| matches!(column.content.holding, Holding::Numbers | Holding::SmallNumbers))
        {
            let is_fractions = column.content.values.iter().all(|(text, _)| {
                Shape::of(text)
                    .number()
                    .is_none_or(|number| number.abs() <= 1.0 || crate::items::notation::is_missing_code(number))
            });
            if is_item(&self.findings, column) && !is_fractions {
                self.findings[column.index] = Finding::Doubtful(Doubt::Points);
            }
        }
        let outside = columns
            .iter()
            .filter(|column| {
                column.content.holding == Holding::ZeroOrOne && self.findings[column.index] == Finding::NoItem
            })
            .collect_vec();
        if outside.is_empty() {
            return;
        }
        let (scores, items) = (self.scores(), self.items());
        let is_among = |column: &Column<'_>| {
            items.first().zip(items.last()).is_some_and(|(first, last)| (*first..*last).contains(&column.index))
        };
        for column in outside {
            self.findings[column.index] = match scores.derivation(column) {
                Some(words) if !is_among(column) => Finding::Computed(words),
                _ if is_among(column) && !is_numbered => Finding::Item(AMONG_ITEMS),
                _ if column.meaning.is_some() && !is_among(column) || column.content.is_counter => Finding::NoItem,
                _ => Finding::Doubtful(Doubt::ZeroOrOne),
            };
        }
    }
}
