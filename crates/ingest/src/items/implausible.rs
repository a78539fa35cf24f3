//! Typed answers that can be read, but are unlikely to mean what they say.

use exam::{Answer, Diagnostic, Key};
use itertools::Itertools;
use wording::problem::ItemProblem;

use super::Tallied;
use super::understood::Understood;

/// A class that guessed at so many answers would get none right about once in a thousand.
const ENOUGH_ANSWERS: usize = 25;

pub(super) fn check(tallied: &[Tallied<'_>], understood: &[Understood]) -> Result<(), Diagnostic> {
    let typed = || {
        tallied
            .iter()
            .zip(understood)
            .filter(|(item, _)| !item.draft.has_exported_points())
    };
    if let Some((item, _)) =
        typed().find(|(item, understood)| may_be_several_answers(item, understood))
    {
        return Err(item.draft.place.has(ItemProblem::RunOfLetters {
            item: item.draft.id.clone(),
        }));
    }
    let judged = typed().flat_map(|(item, understood)| {
        understood
            .answers
            .iter()
            .zip(&item.counts)
            .filter_map(|pair| match (pair, understood.keys.last()?) {
                ((Answer::Chosen(chosen), &count), Key::AnyOf(key)) => {
                    Some((chosen.is_subset_of(*key), count))
                }
                _ => None,
            })
    });
    let counts = judged.into_grouping_map().sum();
    let count = |is_right: bool| counts.get(&is_right).copied().unwrap_or(0);
    match typed().next() {
        Some((item, _))
            if count(true) == 0 && count(false) >= ENOUGH_ANSWERS && tallied.len() > 3 =>
        {
            Err(item.draft.place.has(ItemProblem::NoAnswerMatches))
        }
        _ => Ok(()),
    }
}

/// A key such as `CBCBA` names an option twice, so it is no set of options.
fn may_be_several_answers(item: &Tallied<'_>, understood: &Understood) -> bool {
    let is_run = |text: &str| {
        text.len() > 3
            && text
                .chars()
                .all(|c| "ABCDE-".contains(c.to_ascii_uppercase()))
    };
    let Some(key) = item
        .real_keys()
        .last()
        .filter(|key| is_run(key) && !key.chars().all_unique())
    else {
        return false;
    };
    !item.is_text()
        && !understood
            .answers
            .iter()
            .any(|answer| matches!(answer, Answer::Marked { .. }))
        && item
            .written()
            .filter(|(entry, _)| is_run(&entry.text) && entry.text.len() == key.len())
            .count()
            > 1
}
