//! What kind of item each is, where the file does not say, and how much of it an export shows.

use exam::{Key, Kind, Options, Visibility};
use itertools::Itertools;

use super::understood::Understood;
use crate::draft::item::{DraftItem, Entry};

/// Each entry that somebody gave, with how many did.
fn given(item: &DraftItem) -> impl Iterator<Item = (&Entry, usize)> {
    item.entries
        .iter()
        .zip(item.counts())
        .filter(|(entry, count)| *count > 0 && !entry.adjusted)
}

/// Whether an export's answers are prose, which no two students share and a person grades.
pub(crate) fn is_essay(item: &DraftItem) -> bool {
    let answers = given(item)
        .filter(|(entry, _)| !entry.text.is_empty())
        .collect_vec();
    let students: usize = answers.iter().map(|(_, count)| count).sum();
    let words: usize = answers
        .iter()
        .map(|(entry, _)| entry.text.split(' ').count())
        .sum();
    // Several options are joined by a comma or a semicolon with no space after it.
    let is_list = |text: &str| {
        text.chars()
            .tuple_windows()
            .any(|(a, b)| matches!(a, ',' | ';') && b.is_alphabetic())
    };
    item.listed.is_empty()
        && answers.len() * 10 >= students * 9
        && (answers.len() >= 5 && words >= 4 * answers.len() || words >= 20 * answers.len().max(1))
        && answers
            .iter()
            .filter(|(entry, _)| is_list(&entry.text))
            .count()
            * 2
            < answers.len()
}

/// One student's half mark is a regrade, and leaves the kind as it is.
fn has_part_marks(item: &DraftItem, full: f64) -> bool {
    let is_part = |entry: &Entry| {
        entry
            .points
            .get()
            .is_some_and(|points| points > 0.0 && points < full * (1.0 - 1e-6))
    };
    let parts: usize = given(item)
        .filter(|(entry, _)| is_part(entry))
        .map(|(_, count)| count)
        .sum();
    parts > 1 && parts * 50 > item.codes.len() || parts == 1 && item.codes.len() < 10
}

/// `full` is what the export's points are out of.
pub(super) fn kind(item: &DraftItem, understood: &Understood, full: f64) -> Kind {
    let has_labels = !understood.options.labels().is_empty();
    match understood
        .keys
        .iter()
        .rfind(|key| !matches!(key, Key::Everyone | Key::Dropped))
    {
        _ if item.kind == Some(Kind::Marked) => Kind::Marked,
        Some(Key::Number { .. }) => Kind::Number,
        Some(Key::Exactly(_)) => Kind::SeveralChoices,
        _ if has_labels && item.kind == Some(Kind::SeveralChoices) => Kind::SeveralChoices,
        _ if !has_labels && has_part_marks(item, full) => Kind::Marked,
        _ if understood.options == Options::ShortAnswer => Kind::Text,
        _ => Kind::Choice,
    }
}

/// An option that is only a picture or an equation is exported as nothing, like an omit.
pub(super) fn visibility(item: &DraftItem) -> Visibility {
    let credited = |is_empty: bool| -> usize {
        let is_credited = |entry: &Entry| {
            entry.text.is_empty() == is_empty
                && entry.points.get().is_some_and(|points| points > 0.0)
        };
        given(item)
            .filter(|(entry, _)| is_credited(entry))
            .map(|(_, count)| count)
            .sum()
    };
    if item.kind == Some(Kind::Marked)
        || !item.entries.iter().any(|entry| {
            entry.text.is_empty() && entry.points.get().is_some_and(|points| points > 0.0)
        })
    {
        return item.visibility;
    }
    let has_text = given(item).any(|(entry, _)| !entry.text.is_empty());
    if credited(true) > credited(false).max(usize::from(has_text)) {
        Visibility::Hidden
    } else {
        item.visibility
    }
}
