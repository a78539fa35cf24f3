//! What each row of a plain table is. Every row ends up as a student, a statement about the items,
//! or set aside with a reason.

use exam::{Aside, Diagnostic, Text};
use itertools::Itertools;

use super::row_kinds::{Kind, Sorter};
use crate::headings;
use crate::key_table::{KeyRow, Property, Stated};
use crate::layout::Sheet;
use crate::people::People;

pub(super) struct Rows {
    pub students: Vec<usize>,
    /// Indices into `students` of those marked absent in words.
    pub absent: Vec<usize>,
    /// KEY, OPTIONS, POINTS and TOPIC rows, with the version that each is for.
    statements: Vec<(usize, Property, Option<Text>)>,
    pub others: Vec<(usize, Aside)>,
}

impl Rows {
    /// `items` are the columns that probably hold answers.
    pub fn sort(sheet: &Sheet<'_>, people: &People, first_item: usize, items: &[usize]) -> Result<Self, Diagnostic> {
        let sorter = Sorter::new(sheet, people, first_item, items);
        let mut rows = Self { students: Vec::new(), absent: Vec::new(), statements: Vec::new(), others: Vec::new() };
        let mut in_footer = false;
        for row in (0..sheet.table.height()).filter(|&row| row != sheet.header) {
            match sorter.kind(row, in_footer) {
                Kind::Statement(property, version) => rows.statements.push((row, property, version)),
                Kind::Other(reason) => {
                    in_footer |= reason == Aside::Summary;
                    rows.others.push((row, reason));
                }
                Kind::Student => {
                    in_footer = false;
                    rows.absent.extend(sorter.says_absent(row).then_some(rows.students.len()));
                    rows.students.push(row);
                }
            }
        }
        crate::limits::check(&sheet.table.place, "key rows", rows.statements.len(), 1000)?;
        rows.set_aside_counts(sheet, items);
        Ok(rows)
    }

    /// Each sitting with its row, but for those whose cells only say that they were absent.
    pub fn answered(&self) -> impl Iterator<Item = (usize, usize)> {
        self.students.iter().copied().enumerate().filter(|(sitting, _)| self.absent.binary_search(sitting).is_err())
    }

    /// The rows that give this property.
    pub fn stating(&self, wanted: Property) -> impl Iterator<Item = usize> {
        self.statements.iter().filter(move |(_, property, _)| *property == wanted).map(|&(row, ..)| row)
    }

    /// A footer headed "Correct" or "Points" that counts each item's right answers is no key, and
    /// gives no points.
    fn set_aside_counts(&mut self, sheet: &Sheet<'_>, items: &[usize]) {
        let (table, Some(key), Some(&last)) = (sheet.table, self.stating(Property::Key).next(), self.students.last())
        else {
            return;
        };
        let right = |column: usize| {
            self.students
                .iter()
                .filter(|&&row| table.text(row, column).eq_ignore_ascii_case(table.text(key, column)))
                .count()
        };
        let is_count = |&mut (row, ..): &mut (usize, Property, Option<Text>)| {
            row > last.max(key)
                && self.students.len() > 1
                && items.iter().all(|&column| table.text(row, column) == right(column).to_string())
        };
        let counts = self.statements.extract_if(.., is_count).map(|(row, ..)| (row, Aside::Summary)).collect_vec();
        self.others.extend(counts);
    }

    /// What the statement rows say of one item, whose cell in each row `stated` gives.
    pub fn key_rows(
        &self,
        sheet: &Sheet<'_>,
        stated: impl Fn(usize) -> Option<Stated>,
    ) -> Result<Vec<KeyRow>, Diagnostic> {
        let mut key_rows: Vec<KeyRow> = Vec::new();
        for (row, property, version) in &self.statements {
            let Some(stated) = stated(*row) else { continue };
            let earlier =
                key_rows.iter().filter(|earlier| earlier.version == *version).find_map(|earlier| earlier.key.as_ref());
            if *property == Property::Key
                && earlier.is_some_and(|earlier| !earlier.text.eq_ignore_ascii_case(&stated.text))
            {
                let remedy = if sheet.has(headings::VERSION) {
                    "Fill in each key row's version, or delete one."
                } else {
                    "Delete one, or add a column headed version."
                };
                return Err(stated.place.error("Two key rows disagree.", remedy));
            }
            key_rows.push(KeyRow::in_answers(version.clone(), *property, stated));
        }
        Ok(key_rows)
    }
}
