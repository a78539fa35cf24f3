//! What a cell looks like, and what a column holds.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::table::Table;
use crate::cell::notation::{self, EliminationMarks};
use crate::cell::words::{self, regex};

/// A column is judged by this many rows at each end, so that planning takes no longer for a large
/// table.
const SAMPLE_END: usize = 200;

/// The first and the last of `rows`.
pub(crate) fn sample(rows: impl ExactSizeIterator<Item = usize> + Clone) -> Vec<usize> {
    let rest = rows.len().saturating_sub(SAMPLE_END).max(SAMPLE_END);
    rows.clone()
        .take(SAMPLE_END)
        .chain(rows.skip(rest))
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Empty, or a sign for no answer.
    Blank,
    /// One option or several, in any alphabet; true or false; or elimination marks.
    Letter,
    Number(f64),
    /// What a spreadsheet leaves where a formula fails.
    Error,
    Email,
    Time,
    Text,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        static TIME: LazyLock<Regex> = LazyLock::new(|| {
            regex(r"^[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}(?:$|[ T])|[0-9]:[0-9]{2}(?:$|[ :])")
        });
        let is_one_character = text.chars().nth(1).is_none();
        match words::out_of(text) {
            _ if notation::is_blank(text) => Self::Blank,
            (Some(number), possible) if possible.is_some() || !text.contains('/') => {
                Self::Number(number)
            }
            _ if is_one_character => {
                notation::tick_or_cross(text).map_or(Self::Letter, Self::Number)
            }
            _ if text.starts_with('#') && text.ends_with(['!', '?', 'A']) => Self::Error,
            _ if text.len() <= 60 && is_lettered(text) => Self::Letter,
            _ if text.contains('@') && !text.contains(' ') && !text.starts_with('@') => Self::Email,
            _ if text.contains([':', '-', '/', '.']) && TIME.is_match(text) => Self::Time,
            _ => Self::Text,
        }
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self {
            Some(number)
        } else {
            None
        }
    }
}

fn is_lettered(text: &str) -> bool {
    notation::letters(text).is_some()
        || EliminationMarks::of(text).is_some()
        || notation::truth(text).is_some()
        || notation::is_several(text)
}

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Holding {
    #[default]
    Nothing,
    Emails,
    Times,
    Text,
    Numbers,
    /// Whole numbers up to 10, which may stand for options.
    SmallNumbers,
    ZeroOrOne,
    Letters,
}

impl Holding {
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Numbers | Self::SmallNumbers | Self::ZeroOrOne)
    }

    /// Whether the cells are as short as answers to a multiple-choice item usually are.
    pub fn is_short(self) -> bool {
        matches!(self, Self::Letters | Self::SmallNumbers | Self::ZeroOrOne)
    }
}

/// What some rows of a column hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Content<'a> {
    pub holding: Holding,
    pub rows: usize,
    pub filled: usize,
    /// Each text that is not blank with its count, the commonest first.
    pub values: Vec<(&'a str, usize)>,
    /// Whether it only numbers the rows.
    pub is_counter: bool,
}

impl<'a> Content<'a> {
    pub fn of(table: &'a Table, column: usize, rows: &[usize]) -> Self {
        let source = &table.columns[column];
        let codes = rows
            .iter()
            .map(|&row| source.code(row))
            .sorted_unstable()
            .dedup_with_count();
        let texts = codes.map(|(count, code)| (super::table::trim(source.value(code)), count));
        let mut values = texts
            .filter(|(text, _)| !notation::is_blank(text))
            .collect_vec();
        values.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let mut content = Self {
            rows: rows.len(),
            filled: values.iter().map(|(_, count)| count).sum(),
            values,
            ..Self::default()
        };
        content.holding = content.usual_holding();
        if content.holding.is_numeric() && content.values.len() > 1 {
            let numbers = rows
                .iter()
                .filter_map(|&row| {
                    table
                        .text(row, column)
                        .trim_end_matches('.')
                        .parse::<u32>()
                        .ok()
                })
                .collect_vec();
            let steps = numbers
                .iter()
                .tuple_windows()
                .filter(|&(&a, &b)| a.checked_add(1) == Some(b))
                .count();
            let is_shuffled = content.values.len() == content.filled
                && numbers.len() > 4
                && numbers
                    .iter()
                    .all(|&number| number as usize <= table.height());
            let is_padded = content
                .values
                .iter()
                .any(|(text, _)| text.len() > 2 && text.starts_with('0'));
            content.is_counter = !is_padded
                && numbers.iter().min().is_some_and(|&first| first <= 2)
                && (steps * 4 >= (content.filled - 1) * 3 || is_shuffled);
        }
        content
    }

    fn usual_holding(&self) -> Holding {
        let shapes = self
            .values
            .iter()
            .map(|&(text, count)| (Shape::of(text), count))
            .collect_vec();
        let count = |applies: &dyn Fn(Shape) -> bool| -> usize {
            shapes
                .iter()
                .filter(|(shape, _)| applies(*shape))
                .map(|(_, count)| count)
                .sum()
        };
        let is_most = |part: usize| part * 2 > self.filled;
        let numbers = count(&|shape| shape.number().is_some());
        let whole_up_to = |most: f64| {
            count(&|shape| {
                shape
                    .number()
                    .is_some_and(|number| number.fract() == 0.0 && (0.0..=most).contains(&number))
            })
        };
        let codes = count(&|shape| shape.number().is_some_and(notation::is_missing_code));
        // An easy item whose key is 1 has a few other options, and no 0.
        let could_be_options = whole_up_to(0.0) == 0 && whole_up_to(8.0) > whole_up_to(1.0);
        if self.filled == 0 {
            Holding::Nothing
        } else if is_most(count(&|shape| shape == Shape::Letter)) {
            Holding::Letters
        } else if is_most(numbers)
            && !could_be_options
            && whole_up_to(1.0) * 10 >= (numbers - codes).max(1) * 9
        {
            Holding::ZeroOrOne
        } else if is_most(numbers) && whole_up_to(10.0) * 10 >= (numbers - codes).max(1) * 8 {
            Holding::SmallNumbers
        } else if is_most(numbers) {
            Holding::Numbers
        } else if is_most(count(&|shape| shape == Shape::Email)) {
            Holding::Emails
        } else if is_most(count(&|shape| shape == Shape::Time)) {
            Holding::Times
        } else {
            Holding::Text
        }
    }

    /// The share of the filled cells to which this applies.
    pub fn share(&self, applies: impl Fn(&str) -> bool) -> f64 {
        let count: usize = self
            .values
            .iter()
            .filter(|(text, _)| applies(text))
            .map(|(_, count)| count)
            .sum();
        count as f64 / self.filled.max(1) as f64
    }

    pub fn count(&self, text: &str) -> usize {
        self.values
            .iter()
            .filter(|(value, _)| *value == text)
            .map(|(_, count)| count)
            .sum()
    }

    pub fn is_constant(&self) -> bool {
        self.values.len() == 1 && self.filled == self.rows
    }

    /// Whether most rows have a value, and few share it.
    pub fn tells_rows_apart(&self) -> bool {
        self.filled * 2 > self.rows && self.values.len() * 10 >= self.filled * 7
    }
}
