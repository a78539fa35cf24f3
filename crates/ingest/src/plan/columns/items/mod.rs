//! Which columns are items. What is stated wins; then the cells count; a heading's words count
//! last.

mod computed;
mod keyed;
mod unkeyed;

use exam::Reason;
use itertools::Itertools;
use wording::reason;

use super::scores::Scores;
use super::statements::Statements;
use crate::cell::words;
use crate::grid::content::Holding;
use crate::plan::context::BY_SETTINGS;
use crate::plan::evidence::column::Column;

const BY_KEY: Reason = Reason::stated(reason::IT_HAS_A_KEY);
const BY_POINTS: Reason = Reason::stated(reason::IT_HAS_POINTS);
const NUMBERED: Reason = Reason::inferred(reason::IT_IS_NUMBERED_LIKE_THE_ITEMS);
const AMONG_ITEMS: Reason = Reason::inferred(reason::IT_HOLDS_WHAT_THE_ITEMS_HOLD);

pub(crate) const SCORES_AN_ITEM: Finding = Finding::Computed(reason::IT_SCORES_ONE_OF_THE_ITEMS);

/// Why a column may or may not be an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Doubt {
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
pub(crate) enum Finding {
    Item(Reason),
    Computed(&'static str),
    Doubtful(Doubt),
    /// It can be judged only against the scores on the items that are certain.
    Deferred,
    NoItem,
}

pub(crate) struct Weighing<'a> {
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
        let free = evidence
            .free()
            .filter(|column| ![statements.version, string].contains(&Some(column.index)))
            .collect_vec();
        let mut numbered = free
            .iter()
            .filter(|column| column.in_series && column.content.holding != Holding::Nothing)
            .collect_vec();
        // Numbered columns of which none has a key, where many others have, are not the items.

        if !numbered.iter().any(|column| statements.has_key(column))
            && free
                .iter()
                .filter(|column| statements.has_key(column))
                .count()
                >= numbered.len().max(3)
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
        for column in free.iter().filter(|column| {
            stated.items.contains(&column.index) || stated.marked.contains(&column.index)
        }) {
            weighing.findings[column.index] = Finding::Item(BY_SETTINGS);
        }
        if stated.items.is_empty() {
            let open = free
                .into_iter()
                .filter(|column| !stated.marked.contains(&column.index))
                .collect_vec();
            if weighing.has_other_items || open.iter().any(|column| weighing.has_answer_key(column))
            {
                weighing.by_keys(&open);
            } else {
                weighing.without_keys(&open);
            }
        }
        weighing
    }

    pub fn items(&self) -> Vec<usize> {
        self.findings
            .iter()
            .positions(|finding| matches!(finding, Finding::Item(_)))
            .collect()
    }

    fn item_columns(&self) -> Vec<&'a Column<'a>> {
        self.items()
            .into_iter()
            .map(|item| &self.statements.evidence.columns[item])
            .collect()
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
        self.series
            .is_some_and(|(first, last)| (first..last).contains(&column.index))
    }
}
