//! Files that hold the points for each answer, and not the answer.

use exam::{Answer, Diagnostic, Key, Options};
use itertools::Itertools;

use super::{StatedOptions, Tallied, Understood, notation};
use crate::draft::{Draft, DraftItem, Entry, Vocabulary};
use crate::key_table::{KeyRow, Stated};
use crate::words;

/// A table of 0 and 1 with no key has been scored already. With a POINTS row it may hold points.
pub(crate) fn read_as_points(draft: &mut Draft) -> Result<(), Diagnostic> {
    let written = |item: &DraftItem| {
        item.entries
            .iter()
            .filter(|entry| !notation::is_blank(&entry.text))
            .map(|entry| words::number(&entry.text))
            .collect::<Vec<_>>()
    };
    let maximum =
        |item: &DraftItem| item.key_rows.iter().rev().find_map(|row| words::number(&row.points.as_ref()?.text));
    let keys = || {
        draft
            .items
            .iter()
            .flat_map(|item| &item.key_rows)
            .filter_map(|row| row.key.as_ref())
            .filter(|key| Key::special(&key.text).is_none())
    };
    if draft.vocabulary != Vocabulary::Typed || draft.is_export || keys().any(|key| key.text != "1") {
        return Ok(());
    }
    let is_binary = draft.items.iter().flat_map(written).all(|value| value == Some(0.0) || value == Some(1.0));
    let within_points = |item: &DraftItem| {
        written(item).into_iter().all(|value| value.zip(maximum(item)).is_some_and(|(value, maximum)| value <= maximum))
    };
    let has_zero = draft.items.iter().flat_map(written).contains(&Some(0.0));
    if !(has_zero && (is_binary || keys().next().is_none() && draft.items.iter().all(within_points))) {
        return Ok(());
    }
    draft.vocabulary = Vocabulary::Points;
    for item in draft.items.iter_mut().filter(|item| !written(item).is_empty()) {
        item.maximum = if is_binary { Some(1.0) } else { maximum(item) };
        item.key_rows
            .iter_mut()
            .for_each(|row| row.key = row.key.take().filter(|key| Key::special(&key.text).is_some()));
        item.entries =
            item.entries.drain(..).map(|entry| Entry { points: words::number(&entry.text).into(), ..entry }).collect();
    }
    Ok(())
}

pub(super) fn points_only(item: &Tallied<'_>) -> Result<Understood, Diagnostic> {
    let key = |(stated, _): (&Stated, &KeyRow)| {
        let cause = format!(
            "The file holds only the points for {}, not the answers, so it cannot take another key.",
            item.draft.id
        );
        Key::special(&stated.text).ok_or_else(|| stated.place.error(cause, "Use ALL or DROP, or export the responses."))
    };
    let answer = |entry: &Entry| if notation::is_blank(&entry.text) { Answer::Omitted } else { Answer::Unrecorded };
    let options = match (item.stated, item.known_options()) {
        (Some(StatedOptions::Text), _) => Options::ShortAnswer,
        (_, Some(count)) => Options::Choice { labels: Vec::new(), count, inferred: false },
        _ => Options::Unknown,
    };
    let keys = [Ok(Key::Unknown)].into_iter().chain(item.keys().map(key)).try_collect()?;
    Ok(Understood {
        options,
        answers: item.draft.entries.iter().map(answer).collect(),
        keys,
        unreadable: Vec::new(),
        strays: Vec::new(),
    })
}
