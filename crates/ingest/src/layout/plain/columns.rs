//! Which columns of a plain table are items.

use exam::Diagnostic;
use itertools::Itertools;

use super::header::holds_answers;
use super::rows::Rows;
use crate::item_names::ItemNames;
use crate::items::notation;
use crate::key_table::{KeyRow, Property};
use crate::layout::Sheet;
use crate::words::{self, numbered};

pub(super) struct Columns<'a> {
    pub sheet: &'a Sheet<'a>,
    pub rows: &'a Rows,
    /// The largest set of headings that differ only in their number.
    pub family: &'a [usize],
    /// How many items came from a string of answers, or from a column for each option.
    pub other_items: usize,
}

impl Columns<'_> {
    fn stated(&self, property: Property, column: usize) -> Option<&str> {
        let texts = self.rows.stating(property).map(|row| self.sheet.table.text(row, column));
        texts.into_iter().find(|text| !text.is_empty() && Property::of(&words::slug(text)).is_none())
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows
            .students
            .iter()
            .take(500)
            .map(move |&row| self.sheet.table.text(row, column))
            .filter(|text| !text.is_empty())
    }

    fn has_clear_items(&self) -> bool {
        self.family.len() > 1 || self.other_items > 1
    }

    /// The stem of `Q4`, and of `Q4a`.
    fn stem(&self, column: usize) -> Option<String> {
        let heading = self.sheet.heading(column);
        numbered(heading)
            .or_else(|| numbered(heading.strip_suffix(|c: char| c.is_ascii_alphabetic())?))
            .map(|(stem, _)| stem)
    }

    /// Whether a column such as "Mean" or "Group" is an item after all, having a letter for its key.
    pub fn is_lettered_item(&self, column: usize) -> bool {
        let is_among_items =
            self.family.first().zip(self.family.last()).is_none_or(|(first, last)| (*first..*last).contains(&column));
        is_among_items
            && self.stated(Property::Key, column).and_then(words::letters).is_some()
            && holds_answers(self.sheet, column)
    }

    /// Whether a column with something in the key row is an item. A formula filled down through
    /// that row leaves a number there, and a scanner leaves such things as the key's file name.
    fn is_keyed_item(&self, column: usize, keyed: &[usize]) -> Result<bool, Diagnostic> {
        let key = self.stated(Property::Key, column).unwrap_or_default();
        let is_number = |column: &usize| self.stated(Property::Key, *column).and_then(words::number).is_some();
        let lettered = keyed.iter().copied().filter(|column| !is_number(column)).collect_vec();
        let stem = self.stem(column);
        let is_numbered_along = stem.is_some()
            && (lettered.is_empty()
                || words::is_position(self.sheet.heading(column))
                || lettered.iter().any(|&other| self.stem(other) == stem));
        if is_numbered_along || self.stated(Property::Options, column).is_some() {
            return Ok(true);
        }
        // A column that says the same of everyone, or a scanner's note on the key alone, is no item.
        let (is_leading, matches) = (self.family.first().is_some_and(|&first| column < first), || {
            self.cells(column).map(|cell| cell.eq_ignore_ascii_case(key))
        });
        let is_constant =
            self.cells(column).count() == self.rows.students.len().min(500) && matches().all(|is_match| is_match);
        if self.has_clear_items()
            && !holds_answers(self.sheet, column)
            && (is_constant || is_leading && matches().all_equal())
        {
            return Ok(false);
        }
        let Some(number) = words::number(key).filter(|_| !lettered.is_empty() || self.has_clear_items()) else {
            return Ok(true);
        };
        let others = if lettered.is_empty() { self.family } else { &lettered };
        let points: f64 = others
            .iter()
            .map(|&other| self.stated(Property::Points, other).and_then(words::number).unwrap_or(1.0))
            .sum();
        let is_total = number == points
            || number == (others.len() + self.other_items) as f64
            || number == 100.0
            || self.sheet.heading(column).is_empty();
        if is_total || !lettered.is_empty() && number == 1.0 && self.cells(column).all(|cell| matches!(cell, "0" | "1"))
        {
            return Ok(false);
        }
        let remedy = "If it is a total or a score, clear its cell in the key row. If it is an item, number its \
                      heading as the others are.";
        Err(self
            .sheet
            .place(column)
            .error("This column has a number in the key row, but is not headed like an item.", remedy))
    }

    /// Of the `free` columns, those that have a key, continue the items' numbering, or hold answers
    /// among the items. Any without a key are refused later, unless they are empty.
    pub fn items(&self, free: &[usize]) -> Result<Vec<usize>, Diagnostic> {
        let sheet = self.sheet;
        let names = ItemNames::new(free.iter().map(|&column| (sheet.heading(column), None)), true);
        let by_name =
            |row: &KeyRow| names.find(row.item.as_ref().filter(|_| row.position.is_none())?).map(|index| free[index]);
        let mut items: Vec<usize> = sheet.key_rows.iter().filter_map(by_name).collect();
        let keyed = free.iter().copied().filter(|&column| self.stated(Property::Key, column).is_some()).collect_vec();
        let mut helpers = Vec::new();
        for &column in &keyed {
            if self.is_keyed_item(column, &keyed)? { &mut items } else { &mut helpers }.push(column);
        }
        let free = free.iter().copied().filter(|column| !helpers.contains(column)).collect_vec();
        if items.is_empty() || items.iter().any(|column| self.family.contains(column)) {
            items.extend(self.family.iter().filter(|column| free.contains(column)));
        }
        let in_digits =
            |column: usize| self.cells(column).all(|cell| notation::is_blank(cell) || words::number(cell).is_some());
        let is_numeric_test = items.iter().all(|&column| in_digits(column));
        let stems = items.iter().filter_map(|&column| self.stem(column)).unique().collect_vec();
        let span = items.iter().copied().minmax().into_option();
        let has_letters = free.iter().any(|&column| holds_answers(sheet, column));
        let belongs = |&column: &usize| match span {
            // Numbers beside lettered items are their scores.
            Some(_) if !holds_answers(sheet, column) || in_digits(column) && !is_numeric_test => false,
            Some((first, last)) => {
                (first..last).contains(&column)
                    || self.stem(column).is_some_and(|stem| stems.contains(&stem) || !is_numeric_test)
            }
            None => {
                self.other_items == 0
                    && (holds_answers(sheet, column) || !has_letters && !sheet.slugs[column].is_empty())
            }
        };
        let unkeyed = free.iter().copied().filter(|column| !items.contains(column)).filter(belongs).collect_vec();
        Ok(items.into_iter().chain(unkeyed).sorted().dedup().collect())
    }
}
