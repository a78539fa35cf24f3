//! What the exports with a row for each attempt have in common.

use exam::{Aside, Diagnostic, Purpose, Sitting, Status, Text};

use crate::cell::words::out_of;
use crate::draft::account::BY_LAYOUT;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::{Draft, Vocabulary};
use crate::grid::damage;
use crate::layout::not_students::not_a_student;
use crate::layout::sheet::Sheet;

/// A draft whose sittings have been read, with the table's row for each.
pub(crate) struct Export<'a> {
    pub sheet: &'a Sheet<'a>,
    pub draft: Draft,
    pub rows: Vec<usize>,
    about: Vec<usize>,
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
        let (table, people) = (sheet.table, sheet.people(about.clone())?);
        let mut draft = sheet.draft(&people, vocabulary).exported();
        let mut rows = Vec::new();
        for row in sheet.rows() {
            let mut sitting = Sitting {
                status: Status::Submitted,
                ..people.sitting(table, row)?
            };
            match not_a_student(sheet, row).map_or_else(|| describe(row, &mut sitting), Err) {
                Ok(()) => {
                    draft.add_sitting(sitting);
                    rows.push(row);
                }
                Err(reason) => draft.set_aside(table, row, reason),
            }
        }
        Ok(Self {
            sheet,
            draft,
            rows,
            about: about.collect(),
        })
    }

    /// Records what some of the export's columns are.
    pub fn account(&mut self, purpose: Purpose, columns: impl IntoIterator<Item = usize>) {
        self.draft.account.columns(columns, purpose, BY_LAYOUT);
    }

    /// The draft, with the columns about the students that are left over kept as groups.
    pub fn finish(mut self) -> Draft {
        self.draft.add_attributes(
            self.sheet.table,
            &self.sheet.headings(),
            self.about,
            &self.rows,
        );
        self.draft
    }

    /// For paper scanned once: two rows with one ID are a mistake, and a blank sheet is an absence.
    pub fn on_paper(&mut self) {
        self.draft.responses.has_retakes = false;
        for sitting in self
            .draft
            .responses
            .sittings
            .iter_mut()
            .filter(|sitting| sitting.status == Status::Submitted)
        {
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

/// An answer with the points in another column.
pub(crate) fn entry(
    sheet: &Sheet<'_>,
    row: usize,
    answer: impl Into<Text>,
    answer_column: usize,
    points_column: usize,
) -> Result<Entry, Diagnostic> {
    Ok(Entry::earning(
        answer,
        points(sheet, row, points_column)?,
        sheet.table.column_number(answer_column),
    ))
}

pub(crate) fn points(
    sheet: &Sheet<'_>,
    row: usize,
    column: usize,
) -> Result<Option<f64>, Diagnostic> {
    let text = sheet.table.text(row, column);
    damage::check(text, || sheet.table.place_of(row, column))?;
    Ok(out_of(text).0)
}
