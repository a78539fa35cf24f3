//! Which notation each item of a typed sheet is in, and how many options it has.

use exam::{Diagnostic, Key, OptionSet};
use itertools::Itertools;
use wording::problem::ItemProblem;

use super::{Tallied, spelling};
use crate::cell::notation::{self, Alphabet, EliminationMarks, letters, unshuffle};
use crate::draft::item::Entry;
use crate::grid::commonest::commonest;
use crate::settings::Cells;

/// A letter counts as an option of the test if more than this share of the answers use it.
const USED_SHARE: f64 = 0.005;

/// With this many incorrect answers, an item's own letters show how many options it has.
const ENOUGH_INCORRECT: usize = 50;

/// A to E may be options even if one between them was never chosen.
const USUAL_OPTIONS: usize = 5;

/// A key past J is a slip, and is refused when it is read, unless the options are stated.
const LAST_KEY: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Notation {
    Options(Alphabet),
    /// Elimination marks for this many options.
    Marks(usize),
}

/// What the items of a test, taken together, show about its notation.
pub(super) struct Lettering {
    /// `None` for an item that is answered in words.
    pub notations: Vec<Option<Notation>>,
    /// The test's number of options, where it is not stated.
    options: usize,
    /// What the first option is called, in numbers.
    pub first_number: usize,
}

impl Lettering {
    pub fn of(tallied: &[Tallied<'_>]) -> Self {
        let keys = || {
            tallied
                .iter()
                .filter(|item| !item.is_text())
                .flat_map(Tallied::real_keys)
        };
        let in_numbers = keys()
            .filter(|key| Alphabet::Numbers(0).options(key, None).is_some())
            .count()
            * 2
            > keys().count();
        let first_number = usize::from(!(in_numbers && keys().any(|key| key == "0")));
        // V, S or Y for a key is some language's true or false, and so is the letter beside it.
        let late_keys = keys()
            .filter_map(letters)
            .filter(|key| key.len() == 1 && key.span() > LAST_KEY)
            .fold(OptionSet::EMPTY, |all, key| all | key);
        let has_truth = keys().any(|key| notation::truth(key) == Some(true));
        let notations: Vec<Option<Notation>> = tallied
            .iter()
            .map(|item| {
                notation_of(item, first_number, in_numbers, has_truth)
                    .filter(|_| !is_two_words(item, late_keys))
            })
            .collect();

        let (mut uses, mut keyed) = ([0usize; OptionSet::CAPACITY], 2);
        for (item, notation) in tallied.iter().zip(&notations) {
            let Some(Notation::Options(alphabet)) = *notation else {
                continue;
            };
            for (entry, count) in item.written() {
                chosen(item, alphabet, entry)
                    .into_iter()
                    .flat_map(OptionSet::iter)
                    .for_each(|option| uses[option] += count);
            }

            keyed = item
                .real_keys()
                .filter_map(|key| key_options(item, key, first_number))
                .map(OptionSet::span)
                .filter(|&span| span <= LAST_KEY)
                .fold(keyed, usize::max);
        }
        let answers: usize = uses.iter().sum();
        let is_used = |option: &usize| uses[*option] as f64 > USED_SHARE * answers as f64;
        // Past E, a letter that is never a key is more likely a scanner's code than an option.
        let options = (keyed..USUAL_OPTIONS)
            .rfind(is_used)
            .map_or(keyed, |option| option + 1);
        Self {
            notations,
            options,
            first_number,
        }
    }

    /// Beside a key in letters, numbers count from 1 and 0 is an omit. They may instead count from
    /// 0, or be scores, if the key's last letter is never reached or more would be right by
    /// counting from 0.
    pub fn check_numbers(&self, tallied: &[Tallied<'_>]) -> Result<(), Diagnostic> {
        let is_mixed = |(item, notation): &(&Tallied<'_>, &Option<Notation>)| {
            matches!(notation, Some(Notation::Options(Alphabet::Numbers(1))))
                && item.real_keys().any(|key| letters(key).is_some())
        };
        let mixed = tallied
            .iter()
            .zip(&self.notations)
            .filter(is_mixed)
            .map(|(item, _)| item)
            .collect_vec();
        let numbers = mixed
            .iter()
            .flat_map(|item| item.written())
            .filter_map(|(entry, _)| entry.text.parse::<usize>().ok());
        let spans = mixed.iter().flat_map(|item| {
            item.real_keys()
                .filter_map(letters)
                .map(move |key| (key.span(), item))
        });
        let Some((span, item)) = spans.max_by_key(|&(span, _)| span) else {
            return Ok(());
        };
        let highest = match numbers.minmax().into_option() {
            Some((0, highest)) => highest,
            // With 0 named as an omit, scores are all that is left.
            Some((1, 1)) if span > 2 && mixed.len() > 2 && item.reading.is_omit_code("0") => {
                return Err(item.draft.place.has(ItemProblem::NumberedFromZero));
            }
            _ => return Ok(()),
        };
        // A key in numbers has already shown where they start, and a letter only corrects it.
        let lettered = || mixed.iter().filter(|item| !item.has_key_in_numbers());
        let right = |first: usize| {
            lettered()
                .map(|item| self.number_right(item, Alphabet::Numbers(first)))
                .sum::<usize>()
        };
        if highest >= span && right(1) >= right(0) {
            return Ok(());
        }
        Err(item.draft.place.has(ItemProblem::NumberedFromZero))
    }

    /// The master's options that each of an item's keys names.
    fn keys(&self, item: &Tallied<'_>) -> impl Iterator<Item = OptionSet> {
        item.keys().filter_map(|(key, row)| {
            Some(unshuffle(
                key_options(item, &key.text, self.first_number)?,
                &row.shuffle,
            ))
        })
    }

    fn number_right(&self, item: &Tallied<'_>, alphabet: Alphabet) -> usize {
        let key = self.keys(item).last().unwrap_or_default();
        let right = item.written().filter(|(entry, _)| {
            chosen(item, alphabet, entry).is_some_and(|set| is_right(set, key))
        });
        right.map(|(_, count)| count).sum()
    }

    pub fn inferred_options(&self, item: &Tallied<'_>, alphabet: Alphabet) -> usize {
        let key = self.keys(item).last().unwrap_or_default();
        let answers = item
            .written()
            .filter_map(|(entry, count)| Some((chosen(item, alphabet, entry)?, count)))
            .filter(|(set, _)| set.span() <= self.options);
        let (incorrect, highest) = answers.fold((0, 2), |(incorrect, highest), (set, count)| {
            (
                incorrect + if is_right(set, key) { 0 } else { count },
                highest.max(set.span()),
            )
        });
        let highest = self
            .keys(item)
            .map(OptionSet::span)
            .fold(highest, usize::max);
        let seen = if incorrect >= ENOUGH_INCORRECT && item.reading.cells == Cells::Chosen {
            highest.min(self.options)
        } else {
            self.options
        };
        // Only ALL gives the points to those who omitted, so a key that accepts every letter seen
        // leaves one more.
        let is_either = item
            .real_keys()
            .last()
            .is_some_and(|key| key.contains(['|', '/']));
        if is_either {
            seen.max(key.len() + 1).min(OptionSet::CAPACITY)
        } else {
            seen
        }
    }
}

/// Whether an item's answers are just two letters, of which one is among `late_keys`.
fn is_two_words(item: &Tallied<'_>, late_keys: OptionSet) -> bool {
    if late_keys.is_empty() || item.known_options().is_some_and(|count| count > LAST_KEY) {
        return false;
    }
    let given = item
        .written()
        .filter_map(|(entry, _)| letters(&entry.text))
        .filter(|set| set.len() == 1)
        .fold(OptionSet::EMPTY, |all, set| all | set);
    given.len() <= 2 && !(given & late_keys).is_empty()
}

/// Before it is known whether the key accepts any of its options or needs them all.
fn is_right(chosen: OptionSet, key: OptionSet) -> bool {
    chosen == key || chosen.len() == 1 && chosen.is_subset_of(key)
}

fn notation_of(
    item: &Tallied<'_>,
    first_number: usize,
    in_numbers: bool,
    has_truth: bool,
) -> Option<Notation> {
    let written: Vec<(&Entry, usize)> = item
        .written()
        .filter(|(entry, _)| {
            !notation::is_blank(&entry.text)
                && !notation::is_several(&entry.text)
                && entry.text != "0"
        })
        .collect();
    let all: usize = written.iter().map(|(_, count)| count).sum();
    let share = |fits: &dyn Fn(&Entry) -> bool| {
        written
            .iter()
            .filter(|(entry, _)| fits(entry))
            .map(|(_, count)| count)
            .sum::<usize>() as f64
            / all.max(1) as f64
    };
    let is_roman = share(&|entry| spelling::is_roman(&entry.text)) > 0.9
        && share(&|entry| entry.text.len() > 1) > 0.0;
    if item.is_text() || item.draft.holds_points || is_roman {
        return None;
    }
    if share(&|entry| EliminationMarks::of(&entry.text).is_some()) > 0.5 {
        let lengths = written.iter().filter_map(|(entry, count)| {
            Some((EliminationMarks::of(&entry.text)?.options, *count))
        });
        return commonest(lengths).map(Notation::Marks);
    }
    // A lone F is false, and not the sixth option, in a test that has true/false items.
    let says_true = has_truth
        || written
            .iter()
            .any(|(entry, _)| notation::truth(&entry.text) == Some(true) || entry.text.len() > 1);
    if says_true
        && item.real_keys().next().is_some()
        && item.real_keys().all(|key| notation::truth(key).is_some())
        && (all == 0 || share(&|entry| notation::truth(&entry.text).is_some()) > 0.5)
    {
        return None;
    }
    let key_in_numbers = item.has_key_in_numbers();
    let has_one_letter_key = item
        .real_keys()
        .any(|key| key.len() == 1 && letters(key).is_some_and(|set| set.span() <= USUAL_OPTIONS));
    // "a" is also a word, and then the only answer of one letter beside others that many gave.
    let is_among_words = written
        .iter()
        .filter(|(entry, _)| entry.text.len() == 1)
        .count()
        == 1
        && written
            .iter()
            .filter(|(entry, count)| entry.text.len() > 1 && *count > 2)
            .count()
            > 1;
    let fits = |alphabet: Alphabet| {
        share(&|entry| chosen(item, alphabet, entry).is_some()) >= 0.9
            || share(&|entry| chosen(item, alphabet, entry).is_some_and(|set| set.len() == 1))
                >= 0.5
            || has_one_letter_key
                && alphabet == Alphabet::Letters
                && !is_among_words
                && share(&|entry| chosen(item, alphabet, entry).is_some()) > 0.3
    };
    let numbers = Alphabet::Numbers(first_number);
    let keys_fit = item
        .real_keys()
        .all(|key| key_options(item, key, first_number).is_some());
    if all == 0 {
        return keys_fit.then_some(Notation::Options(if key_in_numbers {
            numbers
        } else {
            Alphabet::Letters
        }));
    }
    // Among lettered items, one with a number for its key and answers asks for a number.
    let may_be_numbered = in_numbers || !key_in_numbers || item.own_options().is_some();
    [Alphabet::Letters]
        .into_iter()
        .chain(may_be_numbered.then_some(numbers))
        .find(|&alphabet| fits(alphabet))
        .map(Notation::Options)
}

pub(super) fn key_options(item: &Tallied<'_>, key: &str, first_number: usize) -> Option<OptionSet> {
    let count = item.known_options();
    // "B) mitosis" names the option that students gave as B.
    let is_answered_in_letters = || {
        item.written()
            .all(|(entry, _)| entry.text.chars().count() < 3)
    };
    let by_marks = || {
        EliminationMarks::of(key)
            .map(|marks| marks.correct)
            .filter(|correct| !correct.is_empty())
    };
    Key::special(key).is_none().then(|| {
        Alphabet::Letters
            .options(key, count)
            .or_else(|| Alphabet::Numbers(first_number).options(key, count))
            .or_else(by_marks)
            .or_else(|| {
                Alphabet::Letters.options(
                    notation::labelled_option(key).filter(|_| is_answered_in_letters())?,
                    count,
                )
            })
    })?
}

/// The master's options that an entry names.
pub(super) fn chosen(item: &Tallied<'_>, alphabet: Alphabet, entry: &Entry) -> Option<OptionSet> {
    let is_keyed_by_letter = || {
        item.real_keys()
            .next()
            .is_some_and(|key| letters(key).is_some())
    };
    let text = notation::labelled_option(&entry.text)
        .filter(|_| is_keyed_by_letter())
        .unwrap_or(&entry.text);
    let options = alphabet
        .options(text, item.known_options())
        .filter(|_| !notation::is_blank(&entry.text));
    options.map(|printed| unshuffle(printed, &entry.shuffle))
}
