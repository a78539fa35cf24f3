//! Keys in words that match nobody's answer.

use exam::{Answer, Diagnostic, Key, OptionSet};
use itertools::Itertools;
use wording::problem::ItemProblem;

use super::Tallied;
use super::labels::TRUTH_LABELS;
use super::understood::Understood;
use crate::cell::words::{self, fold, slug};

/// A typed key that matches nobody's answer is more often misspelt than unpopular, and typed
/// answers that differ only in case may not be meant to.
pub(super) fn doubts(item: &Tallied<'_>, understood: &Understood) -> Option<Diagnostic> {
    let ((stated, _), id, labels) = (
        item.keys().last()?,
        &item.draft.id,
        understood.options.labels(),
    );
    let was_given = |wanted: OptionSet| understood.answers.contains(&Answer::Chosen(wanted));
    let is_lettered = labels.iter().all(|label| label.chars().count() == 1)
        && labels.iter().map(|label| label.is_ascii()).all_equal()
        && !item.draft.has_exported_points()
        || labels == TRUTH_LABELS
        || !item.draft.listed.is_empty();
    let is_matched = match understood.keys.last()? {
        Key::Written(accepted) => understood
            .answers
            .iter()
            .any(|answer| matches!(answer, Answer::Written(text) if accepted.contains(text))),
        _ if understood
            .answers
            .iter()
            .any(|answer| matches!(answer, Answer::Marked { .. })) =>
        {
            true
        }
        Key::AnyOf(key) => {
            is_lettered
                || item.keys().last()?.1.in_answers && item.draft.has_exported_points()
                || key.iter().map(OptionSet::one).all(was_given)
        }
        Key::Exactly(key) => was_given(*key),
        _ => true,
    };
    if !item.draft.has_exported_points()
        && item.draft.listed.is_empty()
        && !labels.iter().map(|label| fold(label)).all_unique()
    {
        return Some(
            item.draft
                .place
                .has(ItemProblem::OptionsDifferByCase { id: id.clone() }),
        );
    }

    if is_matched || item.written().next().is_none() {
        return None;
    }

    let is_exported = item.draft.has_exported_points() && item.keys().last()?.1.in_answers;
    let is_mistaken = !stated.text.contains(['|', '+'])
        && !is_exported
        && is_plainly_mistaken(item, &stated.text);
    let problem = if is_mistaken {
        ItemProblem::MisspeltKey { item: id.clone() }
    } else {
        ItemProblem::UnmatchedKey { item: id.clone() }
    };
    Some(stated.place.has(problem).found(&stated.text))
}

/// A letter cannot be the key to answers in words. Nor can a text that is a slip away from what
/// several students chose.
fn is_plainly_mistaken(item: &Tallied<'_>, key: &str) -> bool {
    let (wanted, students) = (
        slug(key),
        item.written().map(|(_, count)| count).sum::<usize>(),
    );
    let is_near = |answer: &str| {
        let given = slug(answer);
        let has_same_digits = given
            .matches(char::is_numeric)
            .eq(wanted.matches(char::is_numeric));
        words::number(key).is_some() && words::number(key) == words::number(answer)
            || words::number(key).is_none()
                && has_same_digits
                && (given == wanted
                    || wanted.len() > 3
                        && (strsim::damerau_levenshtein(&given, &wanted) <= 1 + wanted.len() / 12
                            || given.starts_with(&wanted)))
    };
    let near: usize = item
        .written()
        .filter(|(entry, _)| entry.text.len() < 500 && is_near(&entry.text))
        .map(|(_, count)| count)
        .sum();
    let is_letter = key.chars().count() == 1
        && key.chars().all(char::is_alphabetic)
        && item
            .written()
            .all(|(entry, _)| !entry.text.is_ascii() || entry.text.len() > 1);
    let is_in_their_alphabet = !key.is_ascii()
        && item
            .written()
            .any(|(entry, _)| entry.text.chars().count() == 1);
    is_letter && !is_in_their_alphabet && !item.is_text() || near * 5 >= students.max(1)
}
