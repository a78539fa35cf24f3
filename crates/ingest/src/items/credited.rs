//! The key that an export's points imply.

use std::hash::Hash;

use exam::{Key, OptionSet};
use itertools::Itertools;

use super::Tallied;
use crate::draft::item::Entry;

/// The answers that earn full points as a rule, the commonest first. Full points for a single
/// student's answer, beside those, were given by hand.
pub(super) fn credited<T: Eq + Hash + Ord>(
    item: &Tallied<'_>,
    read: impl Fn(&Entry) -> Option<T>,
) -> Vec<T> {
    let full = item
        .draft
        .maximum
        .unwrap_or_else(|| item.draft.highest_award());
    let is_full = |entry: &Entry| {
        full > 0.0
            && entry
                .points
                .get()
                .is_some_and(|points| points >= full * (1.0 - 1e-6))
    };
    // An answer that an adjustment has replaced was still given once.
    let tallies = item.written().filter_map(|(entry, count)| {
        Some((
            read(entry)?,
            if is_full(entry) {
                [count.max(1), 0]
            } else {
                [0, count]
            },
        ))
    });
    let tallies = tallies
        .into_grouping_map()
        .reduce(|a, _, b| [a[0] + b[0], a[1] + b[1]]);
    let usual = tallies
        .into_iter()
        .filter(|(_, [with, without])| with > without)
        .sorted_by(|a, b| b.1[0].cmp(&a.1[0]).then(a.0.cmp(&b.0)));
    usual
        .enumerate()
        .filter(|(rank, (_, [with, without]))| *rank == 0 || *with > 1 && *without == 0)
        .map(|(_, (answer, _))| answer)
        .collect()
}

/// The key that accepts these answers.
pub(super) fn key_of(answers: &[OptionSet]) -> Key {
    match answers.first() {
        None => Key::Unknown,
        Some(&several) if several.len() > 1 => Key::Exactly(several),
        Some(_) => Key::AnyOf(answers.iter().filter_map(|set| set.only()).collect()),
    }
}
