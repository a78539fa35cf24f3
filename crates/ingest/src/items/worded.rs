//! Items answered in words: option texts, true/false and short answers.

use exam::{Answer, Diagnostic, Key, OptionSet, Options, Text};
use itertools::Itertools;

use super::credited::{credited, key_of};
use super::labels::{Labels, TRUTH_LABELS, pieces};
use super::{Tallied, Understood, notation};
use crate::commonest::commonest;
use crate::draft::Entry;
use crate::words::{fold, tidy};

/// With more different answers than this, and no list of options, students typed them.
const MOST_UNLISTED_OPTIONS: usize = 10;
/// Between several options in a sheet that is no export.
pub(super) const TYPED: &str = ", ";
/// Whether answers are lists of options. The pieces of the right answer must turn up in other
/// answers too, since one option may well be "I, II, and III".
fn is_multi_select(answers: &[Text], right: &[Text], separator: &str) -> bool {
    let Some(key) = right.first().map(|key| pieces(key, separator)).filter(|key| key.len() > 1) else { return false };
    let is_reordered = right.len() > 1
        && right.iter().map(|text| pieces(text, separator).into_iter().sorted().collect_vec()).all_equal();
    let lists: Vec<Vec<String>> = answers.iter().map(|answer| pieces(answer, separator)).collect();
    let is_prose = key.iter().any(|piece| piece.starts_with(' '));
    let has_different_lengths = !lists.iter().map(Vec::len).all_equal() || lists.len() > 5;
    is_reordered
        || !is_prose
            && has_different_lengths
            && key.iter().all(|piece| lists.iter().filter(|list| list.contains(piece)).count() > 1)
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
            answers: item.written().map(|(entry, _)| tidy(&entry.text)).unique().collect(),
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
            .or_else(|| self.known().filter(|answer| fold(answer) == fold(text)).min())
            .cloned()
            .unwrap_or_else(|| tidy(text))
    }

    /// `a|b` and `a+b` are split only where the whole is not itself an answer, and "All" may be one too.
    fn typed_key(&self, text: &str) -> TypedKey {
        let is_same = |other: &str| fold(other) == fold(text);
        let is_special = text == text.to_uppercase() || !self.answers.iter().any(|answer| is_same(answer));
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
            TypedKey::AnyOf(crate::words::alternatives(text).into_iter().map(|part| self.as_known(part)).collect())
        }
    }

    fn is_true_false(&self, right: &[Text]) -> bool {
        let (listed, is_truth) = (&self.item.draft.listed, |text: &Text| notation::truth(text).is_some());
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
        !right.is_empty() && count(true) >= count(false)
    }

    /// `has_set_key` says that a typed key needs several options.
    fn labels(&self, right: &[Text], has_set_key: bool) -> Labels {
        let (draft, separator, all) = (self.item.draft, self.separator, || self.answers.iter().chain(right));
        // "Co" and "CO" are different options, though "paris" is only "Paris" typed quickly.
        let is_case_telling =
            !all().unique().filter(|text| text.chars().count() <= 4).map(|text| fold(text)).all_unique();
        let spell: fn(&str) -> Text =
            if draft.has_exported_points() || !draft.listed.is_empty() || is_case_telling { tidy } else { fold };
        if !draft.listed.is_empty() {
            Labels::new(draft.listed.iter().cloned(), spell, separator)
        } else if has_set_key
            || is_multi_select(&self.answers, if self.exported.is_empty() { right } else { &self.exported }, separator)
        {
            Labels::new(all().flat_map(|text| pieces(text, separator)).map(|piece| tidy(&piece)), spell, separator)
        } else {
            Labels::new(all().cloned(), spell, separator)
        }
    }

    fn is_omit(&self, entry: &Entry) -> bool {
        let is_dash = self.separator == TYPED && self.item.is_text() && entry.text == "-";
        entry.text.is_empty() || self.item.is_omit_code(&entry.text) || is_dash
    }
}

pub(super) fn understand(item: &Tallied<'_>, separator: &'static str) -> Result<Understood, Diagnostic> {
    let (draft, wording) = (item.draft, Wording::new(item, separator));
    let typed = item.keys().map(|(stated, _)| (stated, wording.typed_key(&stated.text))).collect_vec();
    let mut right = wording.exported.clone();
    for (_, key) in &typed {
        if let TypedKey::AnyOf(parts) | TypedKey::AllOf(parts) = key {
            right.extend_from_slice(parts);
        }
    }

    let is_truth = wording.is_true_false(&right);
    let has_set_key = typed.iter().any(|(_, key)| matches!(key, TypedKey::AllOf(_)));
    let labels = if is_truth { Labels::of_truth(separator) } else { wording.labels(&right, has_set_key) };
    let most = if draft.listed.is_empty() {
        item.own_options().unwrap_or(0).max(MOST_UNLISTED_OPTIONS)
    } else {
        OptionSet::CAPACITY
    };
    let is_short = item.is_text() || draft.is_open || labels.labels.len() > most;

    let mut keys = Vec::new();
    if item.has_unstated_exported_key() || !wording.exported.is_empty() {
        let options = wording.exported.iter().filter_map(|text| labels.find(text));
        keys.push(if is_short { written_key(&wording.exported) } else { key_of(&options.collect_vec()) });
    }
    for (stated, key) in typed {
        let options = |parts: &[Text]| {
            let found: Option<Vec<OptionSet>> = parts.iter().map(|text| labels.find(text)).collect();
            found.ok_or_else(|| item.not_an_option(stated, "the option texts"))
        };
        keys.push(match key {
            TypedKey::Special(key) => key,
            TypedKey::AnyOf(parts) | TypedKey::AllOf(parts) if is_short => written_key(&parts),
            TypedKey::AnyOf(parts) => key_of(&options(&parts)?),
            TypedKey::AllOf(parts) => Key::Exactly(options(&parts)?.into_iter().flat_map(OptionSet::iter).collect()),
        });
    }

    let answer = |entry: &Entry| match entry.text.as_str() {
        text if wording.is_omit(entry) || is_truth && notation::is_blank(text) => Answer::Omitted,
        text if is_short => Answer::Written(fold(text)),
        text if is_truth && (notation::is_several(text) || text.eq_ignore_ascii_case("TF")) => Answer::Several,
        text => labels.find(text).map_or(Answer::NoOption, Answer::Chosen),
    };
    let answers: Vec<Answer> = draft.entries.iter().map(answer).collect();
    let unreadable = answers.iter().positions(|answer| *answer == Answer::NoOption).collect();
    let options =
        if is_short { Options::ShortAnswer } else { choice(item, &labels, is_truth || !draft.listed.is_empty()) };
    Ok(Understood { options, answers, keys, unreadable, strays: Vec::new() })
}

fn written_key(texts: &[Text]) -> Key {
    if texts.is_empty() { Key::Unknown } else { Key::Written(texts.iter().map(|text| fold(text)).unique().collect()) }
}

/// `are_all` says that the labels are all the options, and not only those that somebody chose.
fn choice(item: &Tallied<'_>, labels: &Labels, are_all: bool) -> Options {
    let stated = item.own_options().or(are_all.then_some(labels.labels.len())).or(item.reading.options);
    let count = stated.unwrap_or(0).max(labels.labels.len()).max(2);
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
    let Some(usual) = commonest(counts) else { return };
    for (_, understood) in all.iter_mut().enumerate().filter(|&(index, _)| is_worded(index)) {
        if let Options::Choice { count, inferred: true, .. } = &mut understood.options {
            *count = usual.max(*count);
        }
    }
}

/// A typed key that matches nobody's answer is more often misspelt than unpopular, and typed
/// answers that differ only in case may not be meant to.
pub(super) fn doubts(item: &Tallied<'_>, understood: &Understood) -> Option<Diagnostic> {
    let ((stated, _), id, labels) = (item.keys().last()?, &item.draft.id, understood.options.labels());
    let was_given = |wanted: OptionSet| understood.answers.contains(&Answer::Chosen(wanted));
    let is_lettered = labels.iter().all(|label| label.len() == 1) && !item.draft.has_exported_points()
        || labels == TRUTH_LABELS
        || !item.draft.listed.is_empty();
    let is_matched = match understood.keys.last()? {
        Key::Written(accepted) => {
            understood.answers.iter().any(|answer| matches!(answer, Answer::Written(text) if accepted.contains(text)))
        }
        _ if understood.answers.iter().any(|answer| matches!(answer, Answer::Marked { .. })) => true,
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
        let cause = format!("Some answers to {id} differ only in their capitals, and are taken as different options.");
        return Some(item.draft.place.warning(cause, "If capitals do not matter, set its options to text."));
    }
    let remedy = "Check its spelling against the answers. A|C accepts either option; AC and A+C need both.";
    (!is_matched && item.written().next().is_some()).then(|| {
        stated
            .place
            .warning(format!("Nobody's answer to {id} matches its key, or a part of it."), remedy)
            .found(&stated.text)
    })
}
