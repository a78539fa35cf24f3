//! Items answered in words: option texts, true/false and short answers.

use exam::{Answer, Diagnostic, Key, Kind, OptionSet, Options, Text, Unstated};
use itertools::Itertools;
use wording::detail;

use super::Tallied;
use super::credited::{credited, key_of};
use super::labels::{Labels, TRUTH_LABELS, pieces};
use super::spelling::{self, Spelling};
use super::understood::Understood;
use crate::cell::notation;
use crate::cell::words::{self, fold, tidy};
use crate::draft::item::Entry;
use crate::grid::commonest::commonest;

/// With more different answers than this, and no list of options, students typed them.
const MOST_UNLISTED_OPTIONS: usize = 10;
/// Between several options in a sheet that is no export.
pub(super) const TYPED: &str = ", ";
/// Whether answers are lists of options. The pieces of the right answer must turn up in other
/// answers too, since one option may well be "I, II, and III".
fn is_multi_select(answers: &[Text], right: &[Text], separator: &str) -> bool {
    // Canvas escapes a comma only where several options can be chosen.
    if answers.iter().any(|answer| answer.contains("\\,")) {
        return true;
    }
    let Some(key) = right
        .first()
        .map(|key| pieces(key, separator))
        .filter(|key| key.len() > 1)
    else {
        return false;
    };
    // No list has an option twice, or one called 000, as 1,000,000 would.
    let is_no_list = |list: Vec<String>| {
        !list.iter().all_unique()
            || list[1.min(list.len())..]
                .iter()
                .any(|piece| piece.len() > 1 && piece.starts_with('0') && !piece.contains('.'))
    };
    if answers
        .iter()
        .any(|answer| is_no_list(pieces(answer, separator)))
    {
        return false;
    }
    let is_reordered = right.len() > 1
        && right
            .iter()
            .map(|text| pieces(text, separator).into_iter().sorted().collect_vec())
            .all_equal();
    let lists: Vec<Vec<String>> = answers
        .iter()
        .map(|answer| pieces(answer, separator))
        .collect();
    let is_prose = key.iter().any(|piece| piece.starts_with(' '));
    let has_different_lengths = !lists.iter().map(Vec::len).all_equal() || lists.len() > 5;
    is_reordered
        || !is_prose
            && has_different_lengths
            && key
                .iter()
                .all(|piece| lists.iter().filter(|list| list.contains(piece)).count() > 1)
}

/// A key as somebody typed it.
enum TypedKey {
    Special(Key),
    AnyOf(Vec<Text>),
    AllOf(Vec<Text>),
}

/// The texts that an item's answers and keys use.
struct Wording<'a> {
    item: &'a Tallied<'a>,
    separator: &'static str,
    /// The different answers that students gave.
    answers: Vec<Text>,
    /// The right ones, as the export states them or its points imply.
    exported: Vec<Text>,
}

impl<'a> Wording<'a> {
    fn new(item: &'a Tallied<'a>, separator: &'static str) -> Self {
        let accepted = &item.draft.accepted;
        Self {
            item,
            separator,
            answers: item
                .written()
                .filter(|(entry, _)| !is_sign_for_omit(item, separator, &entry.text))
                .map(|(entry, _)| tidy(&entry.text))
                .unique()
                .collect(),
            exported: if accepted.is_empty() {
                credited(item, |entry| Some(tidy(&entry.text)))
            } else {
                accepted.clone()
            },
        }
    }

    fn known(&self) -> impl Iterator<Item = &Text> {
        self.answers.iter().chain(&self.item.draft.listed)
    }

    /// In the spelling of the answer or option that it is, if any.
    fn as_known(&self, text: &str) -> Text {
        let exact = self.known().find(|answer| **answer == tidy(text));
        exact
            .or_else(|| {
                self.known()
                    .filter(|answer| fold(answer) == fold(text))
                    .min()
            })
            .cloned()
            .unwrap_or_else(|| tidy(text))
    }

    /// `a|b` and `a+b` are split only where the whole is not itself an answer, and "All" may be one
    /// too.
    fn typed_key(&self, text: &str) -> TypedKey {
        let is_same = |other: &str| fold(other) == fold(text);
        let is_special =
            text == text.to_uppercase() || !self.answers.iter().any(|answer| is_same(answer));
        if let Some(key) = Key::special(text).filter(|_| is_special) {
            return TypedKey::Special(key);
        }
        let is_in_a_list = |part: &str| {
            let listed = self.item.draft.listed.iter().map(Text::to_string);
            self.answers
                .iter()
                .flat_map(|answer| pieces(answer, self.separator))
                .chain(listed)
                .any(|piece| fold(&piece) == fold(part))
        };
        if self.known().any(|answer| is_same(answer)) {
            TypedKey::AnyOf(vec![self.as_known(text)])
        } else if text.contains('+') && !self.item.is_text() && text.split('+').all(is_in_a_list) {
            TypedKey::AllOf(text.split('+').map(|part| self.as_known(part)).collect())
        } else {
            TypedKey::AnyOf(
                words::alternatives(text)
                    .into_iter()
                    .map(|part| self.as_known(part))
                    .collect(),
            )
        }
    }

    fn is_true_false(&self, right: &[Text]) -> bool {
        let (listed, is_truth) = (&self.item.draft.listed, |text: &Text| {
            notation::truth(text).is_some()
        });
        if self.item.is_text() || listed.len() > 2 || !right.iter().chain(listed).all(is_truth) {
            return false;
        }
        if self.separator != TYPED {
            return !self.answers.is_empty() && self.answers.iter().all(is_truth);
        }
        let count = |wanted: bool| {
            self.item
                .written()
                .filter(|(entry, _)| is_truth(&entry.text) == wanted)
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        // F and Y are also one half of V/F and D/Y, whose other letter is the key elsewhere.
        let has_other_half = self.answers.len() <= 2
            && self.answers.iter().any(|text| {
                !is_truth(text) && text.chars().count() == 1 && self.item.is_some_key(text)
            });
        let is_by_initial =
            spelling::are_truths_by_initial(self.answers.iter().chain(right).map(Text::as_str));
        !right.is_empty() && count(true) >= count(false) && !has_other_half && !is_by_initial
    }

    /// `has_set_key` says that a typed key needs several options.
    fn labels(&self, right: &[Text], has_set_key: bool) -> Labels {
        let (draft, separator, all) = (self.item.draft, self.separator, || {
            self.answers.iter().chain(right)
        });
        let spell: Spelling = if draft.has_exported_points() || !draft.listed.is_empty() {
            tidy
        } else {
            spelling::of_typed(all().map(Text::as_str))
        };
        if !draft.listed.is_empty() {
            Labels::new(draft.listed.iter().cloned(), spell, separator)
        } else if has_set_key
            || is_multi_select(
                &self.answers,
                if self.exported.is_empty() {
                    right
                } else {
                    &self.exported
                },
                separator,
            )
        {
            Labels::new(
                all()
                    .flat_map(|text| pieces(text, separator))
                    .map(|piece| tidy(&piece)),
                spell,
                separator,
            )
        } else {
            Labels::new(all().cloned(), spell, separator)
        }
    }

    fn is_omit(&self, entry: &Entry) -> bool {
        entry.text.is_empty()
            || self.item.is_omit_code(&entry.text)
            || is_sign_for_omit(self.item, self.separator, &entry.text)
    }
}

/// In a typed sheet, a dash or NA is no answer unless it is the key. In an export it may be any
/// option's text.
fn is_sign_for_omit(item: &Tallied<'_>, separator: &str, text: &str) -> bool {
    // "Na" is sodium.
    let is_sign = notation::is_blank(text) && !matches!(text, "na" | "null" | "Null" | "blank");
    separator == TYPED
        && is_sign
        && item.draft.listed.is_empty()
        && !item.draft.has_exported_points()
        && !item.real_keys().any(|key| fold(key) == fold(text))
}

pub(super) fn understand(
    item: &Tallied<'_>,
    separator: &'static str,
) -> Result<Understood, Diagnostic> {
    let (draft, wording) = (item.draft, Wording::new(item, separator));
    let typed = item
        .keys()
        .map(|(stated, _)| (stated, wording.typed_key(&stated.text)))
        .collect_vec();
    let mut typed_parts = Vec::new();
    for (_, key) in &typed {
        if let TypedKey::AnyOf(parts) | TypedKey::AllOf(parts) = key {
            typed_parts.extend_from_slice(parts);
        }
    }
    let right = [wording.exported.as_slice(), &typed_parts].concat();

    let is_truth = wording.is_true_false(&right);
    let has_set_key = typed
        .iter()
        .any(|(_, key)| matches!(key, TypedKey::AllOf(_)));
    let labels = if is_truth {
        Labels::of_truth(separator)
    } else {
        wording.labels(&right, has_set_key)
    };
    let most = if draft.listed.is_empty() {
        item.own_options().unwrap_or(0).max(MOST_UNLISTED_OPTIONS)
    } else {
        OptionSet::CAPACITY
    };
    let is_short = item.is_text() || draft.kind == Some(Kind::Text) || labels.labels.len() > most;

    // A platform has compared what was typed by rules of its own.
    let short_form: Spelling = if separator == TYPED && !draft.has_exported_points() {
        spelling::in_any_case
    } else {
        fold
    };
    let written_key = |texts: &[Text]| match texts {
        [] => Key::Unknown,
        _ => Key::Written(texts.iter().map(|text| short_form(text)).unique().collect()),
    };
    let mut keys = Vec::new();
    if item.has_unstated_exported_key() || !wording.exported.is_empty() {
        let options = wording.exported.iter().filter_map(|text| labels.find(text));
        keys.push(if is_short {
            written_key(&wording.exported)
        } else {
            key_of(&options.collect_vec())
        });
    }
    for (stated, key) in typed {
        let options = |parts: &[Text]| {
            let found: Option<Vec<OptionSet>> =
                parts.iter().map(|text| labels.find(text)).collect();
            found.ok_or_else(|| item.not_an_option(stated, detail::THE_OPTION_TEXTS))
        };
        keys.push(match key {
            TypedKey::Special(key) => key,
            TypedKey::AnyOf(parts) | TypedKey::AllOf(parts) if is_short => written_key(&parts),
            TypedKey::AnyOf(parts) => key_of(&options(&parts)?),
            TypedKey::AllOf(parts) => Key::Exactly(
                options(&parts)?
                    .into_iter()
                    .flat_map(OptionSet::iter)
                    .collect(),
            ),
        });
    }

    let is_letter = |text: &str| text.chars().exactly_one().is_ok_and(char::is_alphabetic);
    let is_in_other_alphabet = |text: &str| {
        text.len() == 1
            && is_letter(text)
            && !is_truth
            && !item.is_some_key(text)
            && !right.is_empty()
            && right.iter().all(|key| !key.is_ascii() && is_letter(key))
    };
    let answer = |entry: &Entry| match entry.text.as_str() {
        text if wording.is_omit(entry) || is_truth && notation::is_blank(text) => Answer::Omitted,
        text if item.reading.is_wrong_code(text) => Answer::Several,
        text if is_short => Answer::Written(short_form(text)),
        // A and А look alike, and Russian В is the third option.
        text if is_in_other_alphabet(text) => Answer::NoOption,
        text if is_truth && (notation::is_several(text) || text.eq_ignore_ascii_case("TF")) => {
            Answer::Several
        }
        text => labels.find(text).map_or(Answer::NoOption, Answer::Chosen),
    };
    let answers: Vec<Answer> = draft.entries.iter().map(answer).collect();
    let unreadable = answers
        .iter()
        .positions(|answer| *answer == Answer::NoOption)
        .collect();
    let accepted = keys
        .iter()
        .map(|key| {
            if let Key::AnyOf(accepted) = key {
                accepted.len()
            } else {
                0
            }
        })
        .max()
        .unwrap_or(0);
    let options = if is_short {
        Options::ShortAnswer
    } else {
        choice(
            item,
            &labels,
            is_truth || !draft.listed.is_empty(),
            accepted,
        )
    };
    let stated = || {
        draft
            .accepted
            .iter()
            .chain(&draft.listed)
            .chain(&typed_parts)
    };
    let unstated = if is_short {
        let credited = wording.exported.iter().map(|text| short_form(text));
        Unstated {
            answers: credited
                .filter(|answer| !stated().any(|text| short_form(text) == *answer))
                .collect(),
            ..Unstated::default()
        }
    } else {
        let known: OptionSet = stated()
            .filter_map(|text| labels.find(text))
            .flat_map(OptionSet::iter)
            .collect();
        let is_word = |label: &Text| !is_truth && label.chars().count() > 1;
        Unstated {
            options: labels
                .labels
                .iter()
                .positions(is_word)
                .filter(|&option| !known.contains(option))
                .collect(),
            ..Unstated::default()
        }
    };
    Ok(Understood {
        options,
        answers,
        keys,
        unreadable,
        strays: Vec::new(),
        unstated,
    })
}

/// `are_all` says that the labels are all the options, and not only those that somebody chose.
fn choice(item: &Tallied<'_>, labels: &Labels, are_all: bool, accepted: usize) -> Options {
    let stated = item
        .own_options()
        .or(are_all.then_some(labels.labels.len()))
        .or(item.reading.options);
    // Where every answer given is accepted, there was still a wrong one to give.
    let count = stated
        .unwrap_or(accepted + 1)
        .max(labels.labels.len())
        .max(2);
    Options::Choice {
        labels: labels.labels.iter().map(Text::to_string).collect(),
        count,
        inferred: stated.is_none_or(|stated| stated < count),
    }
}

/// Options that nobody chose are invisible, so an item has at least the test's commonest number.
pub(super) fn share_option_counts(all: &mut [Understood], is_worded: impl Fn(usize) -> bool) {
    let counts = all
        .iter()
        .filter(|understood| understood.options.labels() != TRUTH_LABELS)
        .filter_map(|understood| Some((understood.options.count()?, 1)));
    let Some(usual) = commonest(counts) else {
        return;
    };
    for (_, understood) in all
        .iter_mut()
        .enumerate()
        .filter(|&(index, _)| is_worded(index))
    {
        if let Options::Choice {
            count,
            inferred: true,
            ..
        } = &mut understood.options
        {
            *count = usual.max(*count);
        }
    }
}
