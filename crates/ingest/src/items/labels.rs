//! The option texts of an item, and how to find them in a cell.

use exam::{OptionSet, Text};
use itertools::Itertools;

use super::spelling::Spelling;
use crate::cell::notation;
use crate::cell::words::fold;

pub(super) const TRUTH_LABELS: [&str; 2] = ["True", "False"];

/// The known options of an item, and how to find them in a cell.
pub(super) struct Labels {
    pub labels: Vec<Text>,
    /// What each label is compared by.
    spellings: Vec<Text>,
    spell: Spelling,
    separator: &'static str,
}

impl Labels {
    pub fn new(
        texts: impl Iterator<Item = Text>,
        spell: Spelling,
        separator: &'static str,
    ) -> Self {
        let labels: Vec<Text> = texts
            .sorted_by(|a, b| alphanumeric_sort::compare_str(a, b).then(a.cmp(b)))
            .unique_by(|text| spell(text))
            .collect();
        Self {
            spellings: labels.iter().map(|label| spell(label)).collect(),
            labels,
            spell,
            separator,
        }
    }

    pub fn of_truth(separator: &'static str) -> Self {
        let spell = |text: &str| {
            notation::truth(text).map_or_else(Text::default, |value| {
                TRUTH_LABELS[usize::from(!value)].into()
            })
        };
        let labels: Vec<Text> = TRUTH_LABELS.map(Text::from).into();
        Self {
            spellings: labels.clone(),
            labels,
            spell,
            separator,
        }
    }

    /// The options that a text names, as it is spelt or else in any case.
    pub fn find(&self, text: &str) -> Option<OptionSet> {
        self.options(text).or_else(|| {
            self.labels
                .iter()
                .position(|label| fold(label) == fold(text))
                .map(OptionSet::one)
        })
    }

    fn one(&self, text: &str) -> Option<usize> {
        let spelling = (self.spell)(text);
        self.spellings.iter().position(|known| *known == spelling)
    }

    /// One option, or several. Options may themselves hold the separator, so the longest run of
    /// pieces that is an option is taken first.
    fn options(&self, text: &str) -> Option<OptionSet> {
        if let Some(option) = self.one(text) {
            return Some(OptionSet::one(option));
        }
        let (pieces, mut set) = (pieces(text, self.separator), OptionSet::EMPTY);
        let mut rest = pieces.get(..).filter(|pieces| pieces.len() <= 100)?;
        while !rest.is_empty() {
            let (taken, option) = (1..=rest.len())
                .rev()
                .find_map(|taken| Some((taken, self.one(&rest[..taken].join(self.separator))?)))?;
            (set, rest) = (set | OptionSet::one(option), &rest[taken..]);
        }
        Some(set).filter(|set| !set.is_empty())
    }
}

/// Canvas writes a comma inside one of several options as `\,`.
pub(super) fn pieces(text: &str, separator: &str) -> Vec<String> {
    text.replace("\\,", "\0")
        .split(separator)
        .filter(|piece| !piece.trim().is_empty())
        .map(|piece| piece.replace('\0', ","))
        .collect()
}
