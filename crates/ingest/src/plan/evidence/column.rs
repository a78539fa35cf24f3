//! What is known of one column.

use exam::Key;

use crate::cell::series::Numbered;
use crate::cell::vocabulary::Concept;
use crate::draft::key_row::KeyRow;
use crate::grid::content::Content;

pub(crate) struct Column<'a> {
    pub index: usize,
    pub heading: &'a str,
    pub numbered: Option<Numbered>,
    /// Whether its heading is numbered along with others.
    pub in_series: bool,
    pub meaning: Option<Concept>,
    /// Over the rows that may be students, and once those are known, over theirs.
    pub content: Content<'a>,
    /// The rows of key tables that name it.
    pub key_rows: Vec<&'a KeyRow>,
    /// Whether the settings, or its being one digit of an ID or one option of an item, already give
    /// it a purpose.
    pub is_taken: bool,
    /// Where the next column scores this one's answers, what it gives for a right one.
    pub scored_as: Option<f64>,
    /// The points that the heading or the subtotal of its part of the paper gives each item.
    pub points_of_part: Option<f64>,
}

impl Column<'_> {
    pub fn names_people(&self) -> bool {
        self.meaning
            .is_some_and(|meaning| Concept::PEOPLE.contains(&meaning))
    }

    pub fn is_result(&self) -> bool {
        matches!(self.meaning, Some(Concept::Total | Concept::Result))
            || self.heading.contains('%') && !self.in_series
    }

    /// The first key that a key table gives it, on `version` or on all.
    pub fn key_in_table(&self, version: Option<&str>) -> Option<&str> {
        let rows = self
            .key_rows
            .iter()
            .filter(|row| row.version.is_none() || row.version.as_deref() == version);
        rows.filter_map(|row| row.key.as_ref())
            .map(|key| key.text.as_str())
            .find(|key| Key::special(key).is_none())
    }
}
