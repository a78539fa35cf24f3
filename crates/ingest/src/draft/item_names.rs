//! Finding an item by what another table calls it.

use itertools::Itertools;

use super::item::DraftItem;
use crate::cell::series::Numbered;
use crate::cell::words::{self, slug};
use crate::headings;

/// The 3 in `Q3`, `第3題` or `3. Capital?`. `Q3a` is only a part of item 3, and has no number of its
/// own.
fn number_of(name: &str) -> Option<u64> {
    let is_whole = |heading: &Numbered| {
        heading.rest.is_empty()
            || heading.names_an_item() && heading.rest.len() > 2
            || heading.stem.is_empty() && heading.rest.len() > 3
    };
    words::numbered(name)
        .map(|(_, number)| number as u64)
        .or_else(|| Some(Numbered::of(name).filter(is_whole)?.number))
}

/// Finds items by the names that people give them in other tables.
pub(crate) struct ItemNames {
    by_spelling: rustc_hash::FxHashMap<String, Option<usize>>,
    by_number: bool,
}

impl ItemNames {
    /// From each item's ID and text. `by_number` lets `3` and `Question 3` stand for `Q3`.
    pub fn new<'a>(
        items: impl Iterator<Item = (&'a str, Option<&'a str>)>,
        by_number: bool,
    ) -> Self {
        let mut by_spelling = rustc_hash::FxHashMap::default();
        for (index, (id, text)) in items.enumerate() {
            let spellings = Self::spellings(id, false)
                .into_iter()
                .chain(
                    headings::points_in_heading(id).map(|(title, _)| format!("~{}", slug(title))),
                )
                .chain(number_of(id).map(|number| format!("#{number}")))
                .chain(text.map(|text| format!("={}", words::fold(text))));
            for spelling in spellings.unique() {
                // A spelling that two items share names neither.
                by_spelling
                    .entry(spelling)
                    .and_modify(|found| *found = None)
                    .or_insert(Some(index));
            }
        }
        Self {
            by_spelling,
            by_number,
        }
    }

    pub fn of_items(items: &[DraftItem], by_number: bool) -> Self {
        Self::new(
            items
                .iter()
                .map(|item| (item.id.as_str(), item.text.as_deref())),
            by_number,
        )
    }

    fn spellings(name: &str, by_number: bool) -> Vec<String> {
        let mut spellings = vec![
            format!("={}", words::fold(name)),
            format!("~{}", slug(name)),
        ];
        spellings.extend(
            number_of(name)
                .filter(|_| by_number && headings::is_position(name))
                .map(|number| format!("#{number}")),
        );
        spellings
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        Self::spellings(name, self.by_number)
            .iter()
            .find_map(|spelling| self.by_spelling.get(spelling).copied()?)
    }
}
