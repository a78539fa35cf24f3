//! Items answered in letters, numbers or elimination marks.

use exam::{Answer, Diagnostic, Key, OptionSet, Options};
use itertools::Itertools;
use wording::detail;

use super::Tallied;
use super::credited::{credited, key_of};
use super::lettering::{Lettering, Notation, chosen, key_options};
use super::understood::Understood;
use crate::cell::notation::{self, Alphabet, EliminationMarks, unshuffle};
use crate::draft::item::Entry;
use crate::draft::key_row::{KeyRow, Stated};
use crate::settings::Cells;

pub(super) fn understand(
    item: &Tallied<'_>,
    notation: Notation,
    lettering: &Lettering,
) -> Result<Understood, Diagnostic> {
    let (alphabet, count, inferred) = match notation {
        Notation::Marks(options) => {
            let alphabet = if item.has_key_in_numbers() {
                Alphabet::Numbers(lettering.first_number)
            } else {
                Alphabet::Letters
            };
            (alphabet, item.own_options().unwrap_or(options), false)
        }
        Notation::Options(alphabet) => match item.known_options() {
            Some(count) => (alphabet, count, false),
            None => (alphabet, lettering.inferred_options(item, alphabet), true),
        },
    };
    let all = OptionSet::all(count);

    let read_key = |(stated, row): (&Stated, &KeyRow)| {
        let options = key_options(item, &stated.text, lettering.first_number)
            .map(|printed| unshuffle(printed, &row.shuffle));
        let was_given = |set| {
            item.written()
                .any(|(entry, _)| chosen(item, alphabet, entry) == Some(set))
        };
        let key = Key::special(&stated.text).or_else(|| {
            key(
                &stated.text,
                options.filter(|set| set.is_subset_of(all))?,
                was_given,
            )
        });
        key.ok_or_else(|| {
            item.not_an_option(
                stated,
                &detail::options_range(alphabet.label(0), alphabet.label(count - 1)),
            )
        })
    };
    let mut keys: Vec<Key> = item.keys().map(read_key).try_collect()?;
    if keys.is_empty() || item.has_unstated_exported_key() {
        keys.insert(
            0,
            key_of(&credited(item, |entry| {
                chosen(item, alphabet, entry).filter(|set| set.is_subset_of(all))
            })),
        );
    }

    let answers = item
        .draft
        .entries
        .iter()
        .map(|entry| answer(item, notation, count, entry))
        .collect_vec();
    let those = |odd: Odd| {
        answers
            .iter()
            .positions(|answer| *answer == Err(odd))
            .collect()
    };
    Ok(Understood {
        unstated: exam::Unstated::default(),
        options: Options::Choice {
            labels: (0..count).map(|option| alphabet.label(option)).collect(),
            count,
            inferred,
        },
        keys,
        unreadable: those(Odd::Unreadable),
        strays: those(Odd::Stray),
        answers: answers
            .into_iter()
            .map(|answer| answer.unwrap_or(Answer::NoOption))
            .collect(),
    })
}

/// Whether a key that names these `options` accepts any of them or needs all; `None` if it is
/// unclear.
fn key(text: &str, options: OptionSet, was_given: impl Fn(OptionSet) -> bool) -> Option<Key> {
    let lower = text.to_lowercase();
    let is_either = text.contains(['|', '/']) && !text.starts_with('[') || lower.contains(" or ");
    if is_either || options.len() == 1 {
        // B|CD would accept C alone.
        let alternatives = lower
            .split(['|', '/'])
            .flat_map(|part| part.split(" or "))
            .count();
        return (options.len() <= alternatives).then_some(Key::AnyOf(options));
    }
    // "A, C" in a key that somebody typed could mean either or both.
    let is_unclear = text.contains([',', ';', ' '])
        && !text.contains(['+', '&', '('])
        && !lower.contains(" and ");
    (!is_unclear || was_given(options)).then_some(Key::Exactly(options))
}

#[derive(Clone, Copy, PartialEq)]
enum Odd {
    Unreadable,
    Stray,
}

fn answer(
    item: &Tallied<'_>,
    notation: Notation,
    count: usize,
    entry: &Entry,
) -> Result<Answer, Odd> {
    let text = entry.text.as_str();
    if notation::is_blank(text)
        || item.is_omit_code(text)
        || text == "0" && notation == Notation::Options(Alphabet::Numbers(1))
    {
        return Ok(Answer::Omitted);
    }
    if item.reading.is_wrong_code(text) {
        return Ok(Answer::Several);
    }
    let alphabet = match notation {
        Notation::Options(alphabet) => alphabet,
        Notation::Marks(_) if text == "?" => return Ok(Answer::Omitted),
        Notation::Marks(_) => {
            let marks = EliminationMarks::of(text)
                .filter(|marks| marks.options == count)
                .ok_or(Odd::Unreadable)?;
            return Ok(Answer::Marked {
                correct: unshuffle(marks.correct, &entry.shuffle),
                wrong: unshuffle(marks.wrong, &entry.shuffle),
            });
        }
    };
    let all = OptionSet::all(count);
    match (chosen(item, alphabet, entry), item.reading.cells) {
        (Some(set), Cells::Chosen)
            if set.len() > 1 && !set.is_subset_of(all) && alphabet == Alphabet::Letters =>
        {
            Ok(Answer::Several)
        }
        (Some(set), _) if !set.is_subset_of(all) => Err(Odd::Stray),
        (Some(set), Cells::Chosen) => Ok(Answer::Chosen(set)),
        (Some(set), Cells::Eliminated) => Ok(crossed_out(all, set)),
        (Some(set), Cells::Kept) => Ok(crossed_out(all, all - set)),
        (None, Cells::Chosen) if notation::is_several(text) => Ok(Answer::Several),
        // A number within the options might stand for a letter; any other is a scanner's code.
        (None, _)
            if text
                .parse::<i64>()
                .is_ok_and(|number| !(1..=count as i64).contains(&number)) =>
        {
            Err(Odd::Stray)
        }
        (None, _) => Err(Odd::Unreadable),
    }
}

/// Crossing out has no Correct mark, but leaving one option standing amounts to it.
fn crossed_out(all: OptionSet, wrong: OptionSet) -> Answer {
    Answer::Marked {
        correct: (all - wrong).only().into_iter().collect(),
        wrong,
    }
}
