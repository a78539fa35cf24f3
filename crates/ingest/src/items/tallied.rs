//! A draft item as every way of reading it sees it.

use exam::{Diagnostic, Key, Kind, OptionSet};
use wording::problem::ItemProblem;

use crate::cell::words::{self, slug};
use crate::cell::{notation, numeric};
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::{KeyRow, Stated};
use crate::settings::Reading;

/// What the OPTIONS row or column says of an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StatedOptions {
    Count(usize),
    Kind(Kind),
}

/// A draft item with its entries counted, and the settings that bear on it.
pub(super) struct Tallied<'a> {
    pub draft: &'a DraftItem,
    /// How many sittings have each entry.
    pub counts: Vec<usize>,
    pub stated: Option<StatedOptions>,
    pub reading: &'a Reading,
    /// The different keys of the whole test.
    pub test_keys: &'a [&'a str],
}

impl Tallied<'_> {
    pub fn keys(&self) -> impl Iterator<Item = (&Stated, &KeyRow)> {
        self.draft
            .key_rows
            .iter()
            .filter_map(|row| Some((row.key.as_ref()?, row)))
    }

    /// The keys that name answers, and not ALL or DROP.
    pub fn real_keys(&self) -> impl Iterator<Item = &str> {
        self.keys()
            .map(|(key, _)| key.text.as_str())
            .filter(|text| Key::special(text).is_none())
    }

    pub fn has_key_in_numbers(&self) -> bool {
        self.real_keys()
            .any(|key| key.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// A code that is the right answer to some item is an omit only where it cannot be an option.
    pub fn is_omit_code(&self, text: &str) -> bool {
        let is_past_options = || {
            notation::options_in(text)
                .zip(self.own_options())
                .is_some_and(|(set, count)| set.span() > count)
        };
        self.reading.is_omit_code(text) && (!self.is_some_key(text) || is_past_options())
    }

    /// Whether this is the right answer to any item of the test.
    pub fn is_some_key(&self, text: &str) -> bool {
        self.test_keys
            .iter()
            .any(|key| notation::matches_key(key, text))
    }

    /// The entries that students wrote, with their counts.
    pub fn written(&self) -> impl Iterator<Item = (&Entry, usize)> {
        let entries = self
            .draft
            .entries
            .iter()
            .zip(self.counts.iter().copied())
            .skip(1);
        entries.filter(|(entry, _)| {
            !entry.text.is_empty()
                && !entry.adjusted
                && !self.is_omit_code(&entry.text)
                && !self.reading.is_wrong_code(&entry.text)
        })
    }

    /// The number of options that the item's own rows state.
    pub fn own_options(&self) -> Option<usize> {
        match self.stated {
            Some(StatedOptions::Count(count)) => Some(count),
            _ => None,
        }
    }

    /// The number of options that the item's own rows or the settings state.
    pub fn known_options(&self) -> Option<usize> {
        self.own_options().or(self.reading.options)
    }

    /// Whether its answers are typed freely, and so are no options.
    pub fn is_text(&self) -> bool {
        self.stated == Some(StatedOptions::Kind(Kind::Text)) || self.is_number()
    }

    /// A key with a tolerance shows as much as a statement does.
    pub fn is_number(&self) -> bool {
        match self.stated {
            Some(stated) => stated == StatedOptions::Kind(Kind::Number),
            None => {
                self.real_keys().any(numeric::has_tolerance)
                    && !self
                        .written()
                        .any(|(entry, _)| numeric::has_tolerance(&entry.text))
            }
        }
    }

    /// Whether only the export's points show what its key was.
    pub fn has_unstated_exported_key(&self) -> bool {
        self.draft.has_exported_points() && !self.keys().any(|(_, row)| row.in_answers)
    }

    pub fn not_an_option(&self, key: &Stated, options: &str) -> Diagnostic {
        key.place
            .has(ItemProblem::KeyIsNoOption {
                item: self.draft.id.clone(),
                options: options.into(),
            })
            .found(&key.text)
    }
}

/// The kind that a word in place of a number of options declares.
pub(crate) fn stated_kind(text: &str) -> Option<Kind> {
    let kinds = [
        (Kind::Text, "text short shortanswer open"),
        (Kind::Number, "number numeric numerical"),
        (Kind::Marked, "marked essay"),
    ];
    kinds
        .into_iter()
        .find(|(_, words)| words::is_one_of(&slug(text), words))
        .map(|(kind, _)| kind)
}

pub(super) fn stated_options(item: &DraftItem) -> Result<Option<StatedOptions>, Diagnostic> {
    let Some(stated) = item
        .key_rows
        .iter()
        .rev()
        .find_map(|row| row.options.as_ref())
    else {
        return Ok(item
            .printings
            .iter()
            .map(|printing| printing.shuffle.len())
            .max()
            .filter(|&count| count > 1)
            .map(StatedOptions::Count));
    };
    match words::number(&stated.text) {
        Some(count)
            if count.fract() == 0.0 && (2.0..=OptionSet::CAPACITY as f64).contains(&count) =>
        {
            Ok(Some(StatedOptions::Count(count as usize)))
        }
        _ => stated_kind(&stated.text)
            .map(|kind| Some(StatedOptions::Kind(kind)))
            .ok_or_else(|| {
                stated
                    .place
                    .has(ItemProblem::InvalidOptions {
                        item: item.id.clone(),
                    })
                    .found(&stated.text)
            }),
    }
}
