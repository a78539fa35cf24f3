//! Who sat a test, and what each of them answered.

use serde::{Deserialize, Serialize};

use crate::{Code, ItemId, Place, Response, Sitting, SittingId, Text};

#[derive(Clone, Debug, Default)]
pub struct Responses {
    pub sittings: Vec<Sitting>,
    /// One for each item.
    pub answers: Vec<Answers>,
    pub attributes: Vec<Attribute>,
    /// Whether the table has nothing that says who the students are, so that they go by their rows.
    pub is_anonymous: bool,
    /// Whether two sittings with one ID are attempts, and not a mistake.
    pub has_retakes: bool,
    pub version_fits: Vec<VersionFit>,
    pub adjustments: Vec<Adjustment>,
    /// On the roster, but not in the file.
    pub missing: Vec<Person>,
    /// Excused from the test in the adjustments table, and not in the file.
    pub excused: Vec<Person>,
    /// In the file, but not on the roster.
    pub unregistered: Vec<Text>,
}

impl Responses {
    /// Puts the sittings in this order, and returns where each has gone.
    pub(crate) fn reorder(&mut self, order: &[SittingId]) -> Vec<SittingId> {
        fn permute<T: Default>(values: &mut Vec<T>, order: &[SittingId]) {
            if !values.is_empty() {
                *values = order
                    .iter()
                    .map(|&old| std::mem::take(&mut values[old]))
                    .collect();
            }
        }
        let mut moved_to = vec![SittingId::default(); order.len()];
        for (new, &old) in SittingId::first(order.len()).zip(order) {
            moved_to[old] = new;
        }
        permute(&mut self.sittings, order);
        for answers in &mut self.answers {
            permute(&mut answers.codes, order);
            permute(&mut answers.rows, order);
        }
        for attribute in &mut self.attributes {
            permute(&mut attribute.codes, order);
        }
        for fit in &mut self.version_fits {
            fit.sitting = moved_to[fit.sitting];
        }
        for adjustment in &mut self.adjustments {
            adjustment.sitting = moved_to[adjustment.sitting];
        }
        moved_to
    }
}

/// Everyone's answers to one item. Each distinct response is held once, so that it is judged once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// The first is [`Response::NOT_SHOWN`].
    pub distinct: Vec<Response>,
    /// For each sitting, which of those it gave.
    pub codes: Vec<Code>,
    /// Each sitting's row for this item; empty where a sitting is one row.
    pub rows: Vec<u32>,
}

impl Answers {
    pub fn of(&self, sitting: SittingId) -> &Response {
        &self.distinct[usize::from(self.codes[sitting])]
    }
}

/// A column that describes the students, such as their group.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: String,
    /// The first is the blank.
    pub values: Vec<Text>,
    /// One for each sitting.
    pub codes: Vec<u16>,
    /// Whether it holds results, and so splits the class by construction.
    pub is_result: bool,
}

/// A sitting that has more answers right by another version's key than by its own.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionFit {
    pub sitting: SittingId,
    pub own: usize,
    pub other: usize,
    pub other_version: u16,
}

/// A change to one student's one answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub sitting: SittingId,
    /// An item's ID, or "version".
    pub item: String,
    /// `None` for a version.
    pub replaced: Option<Replaced>,
    pub before: String,
    pub after: String,
    pub reason: String,
    pub place: Place,
}

/// The answer that stood in the file before it was adjusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Replaced {
    pub item: ItemId,
    pub code: Code,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: Text,
    pub name: Text,
}
