//! What the exports with a row for each attempt have in common.

use exam::{Aside, Diagnostic, Sitting, Status, Text};

use super::Sheet;
use super::not_students::not_a_student;
use crate::damage;
use crate::draft::{Draft, DraftItem, Entry, Points, Vocabulary};
use crate::people::People;
use crate::words::number;

/// A draft whose sittings have been read, with the table's row for each.
pub(super) struct Export<'a> {
    pub sheet: &'a Sheet<'a>,
    pub draft: Draft,
    pub rows: Vec<usize>,
}

impl<'a> Export<'a> {
    /// Reads who sat from the `about` columns. `describe` adds what the layout knows of a row, or
    /// gives the reason why it is not an attempt.
    pub fn new(
        sheet: &'a Sheet<'a>,
        about: impl Iterator<Item = usize> + Clone,
        vocabulary: Vocabulary,
        mut describe: impl FnMut(usize, &mut Sitting) -> Result<(), Aside>,
    ) -> Result<Self, Diagnostic> {
        let (table, header) = (sheet.table, sheet.header);
        let people = People::on_a_platform(table, header, about.clone());
        let mut draft = Draft::new(table, header, &people, vocabulary).exported();
        let mut rows = Vec::new();
        for row in sheet.rows() {
            let mut sitting = Sitting { status: Status::Submitted, ..people.sitting(table, row)? };
            match not_a_student(sheet, row).map_or_else(|| describe(row, &mut sitting), Err) {
                Ok(()) => {
                    draft.add_sitting(sitting);
                    rows.push(row);
                }
                Err(reason) => draft.set_aside(table, row, reason),
            }
        }
        draft.add_attributes(table, header, &people, about, &rows);
        Ok(Self { sheet, draft, rows })
    }

    /// For paper scanned once: two rows with one ID are a mistake, and a blank sheet is an absence.
    pub fn on_paper(&mut self) {
        self.draft.test.has_retakes = false;
        for sitting in self.draft.test.sittings.iter_mut().filter(|sitting| sitting.status == Status::Submitted) {
            sitting.status = Status::Unstated;
        }
    }

    /// Adds an item that has its own columns. `entry` gives `None` where it was not shown.
    pub fn add(
        &mut self,
        mut item: DraftItem,
        mut entry: impl FnMut(usize) -> Result<Option<Entry>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for (sitting, &row) in self.rows.iter().enumerate() {
            if let Some(entry) = entry(row)? {
                item.set(sitting, entry)?;
            }
        }
        self.draft.add_item(item).map(drop)
    }

    /// Adds an item of which only the points are known.
    pub fn add_points(&mut self, item: DraftItem, column: usize) -> Result<(), Diagnostic> {
        let sheet = self.sheet;
        self.add(item, |row| {
            let text = sheet.table.text(row, column);
            let text = if matches!(text, "-" | "--") { "" } else { text };
            entry(sheet, row, text, column, column).map(Some)
        })
    }

    pub fn next_id(&self) -> String {
        format!("Q{}", self.draft.items.len() + 1)
    }
}

/// An answer with the points in another column. An answer that has none is yet to be graded.
pub(super) fn entry(
    sheet: &Sheet<'_>,
    row: usize,
    answer: impl Into<Text>,
    answer_column: usize,
    points_column: usize,
) -> Result<Entry, Diagnostic> {
    let (answer, text) = (answer.into(), sheet.table.text(row, points_column));
    let place = || sheet.table.place_of(row, points_column);
    damage::check(text, place)?;
    let points = match out_of(text).0 {
        None if answer.is_empty() => Some(0.0).into(),
        None => Points::Pending,
        points => points.into(),
    };
    Ok(Entry::new(answer, points, sheet.table.column_number(answer_column)))
}

/// The numbers in `8.00 / 10`, or in `8.00` alone.
pub(super) fn out_of(text: &str) -> (Option<f64>, Option<f64>) {
    let (earned, possible) = text.split_once('/').unwrap_or((text, ""));
    (number(earned.trim()), number(possible.trim()))
}
