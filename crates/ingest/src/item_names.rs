//! Finding an item by what another table calls it.

use itertools::Itertools;

use crate::draft::DraftItem;
use crate::words::{self, slug};

/// Finds items by the names that people give them in other tables.
pub(crate) struct ItemNames {
    by_spelling: rustc_hash::FxHashMap<String, Option<usize>>,
    by_number: bool,
}

impl ItemNames {
    /// From each item's ID and text. `by_number` lets `3` and `Question 3` stand for `Q3`.
    pub fn new<'a>(items: impl Iterator<Item = (&'a str, Option<&'a str>)>, by_number: bool) -> Self {
        let mut by_spelling = rustc_hash::FxHashMap::default();
        for (index, (id, text)) in items.enumerate() {
            let spellings = Self::spellings(id, false)
                .into_iter()
                .chain(words::numbered(id).map(|(_, number)| format!("#{number}")))
                .chain(text.map(|text| format!("={}", words::fold(text))));
            for spelling in spellings.unique() {
                // A spelling that two items share names neither.
                by_spelling.entry(spelling).and_modify(|found| *found = None).or_insert(Some(index));
            }
        }
        Self { by_spelling, by_number }
    }

    pub fn of_items(items: &[DraftItem], by_number: bool) -> Self {
        Self::new(items.iter().map(|item| (item.id.as_str(), item.text.as_deref())), by_number)
    }

    fn spellings(name: &str, by_number: bool) -> Vec<String> {
        let mut spellings = vec![format!("={}", words::fold(name)), format!("~{}", slug(name))];
        spellings.extend(
            words::numbered(name)
                .filter(|_| by_number && words::is_position(name))
                .map(|(_, number)| format!("#{number}")),
        );
        spellings
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        Self::spellings(name, self.by_number).iter().find_map(|spelling| self.by_spelling.get(spelling).copied()?)
    }
}
