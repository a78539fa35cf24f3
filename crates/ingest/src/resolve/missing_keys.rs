//! Items that nothing can score: dropped if unused, and otherwise refused with a key table to fill
//! in.

use exam::Visibility;
use itertools::Itertools;
use wording::detail;
use wording::problem::KeyProblem;
use wording::text::shortened;

use crate::cell::words;
use crate::draft::Draft;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::KeyRow;
use crate::refusal::Refusal;
use crate::settings::Reading;
use crate::{headings, items, notation};

/// A scanner writes its code for no answer in the unused part of the key's sheet too, as it does
/// for the students.
pub(crate) fn remove_blank_keys(draft: &mut Draft, reading: &Reading) {
    let is_code = |text: &str| {
        notation::is_blank(text)
            || notation::is_several(text)
            || reading.is_omit_code(text)
                && notation::options_in(text).is_none_or(|options| options.span() > 8)
    };
    let is_on_a_form =
        |entry: &Entry| is_code(&entry.text) || notation::options_in(&entry.text).is_some();
    for item in &mut draft.items {
        let is_declared = item
            .key_rows
            .iter()
            .filter_map(|row| row.options.as_ref())
            .any(|options| items::stated_kind(&options.text).is_some());
        let keys = item.key_rows.iter().filter_map(|row| row.key.as_ref());
        let Some(code) = keys.map(|key| key.text.clone()).find(|key| is_code(key)) else {
            continue;
        };
        if is_declared || !item.entries.iter().all(is_on_a_form) {
            continue;
        }
        for row in &mut item.key_rows {
            row.key.take_if(|key| is_code(&key.text));
        }
        item.change_entries(|entry| {
            if entry.text == code {
                Entry {
                    text: "".into(),
                    ..entry
                }
            } else {
                entry
            }
        });
    }
}

/// Drops unused columns, and refuses answers that nothing can score.
pub(crate) fn require_keys(draft: &mut Draft) -> Result<(), Refusal> {
    let written = |item: &DraftItem| {
        item.counts()
            .into_iter()
            .zip(&item.entries)
            .filter(|(_, entry)| !notation::is_blank(&entry.text))
            .map(|(count, _)| count)
            .sum::<usize>()
    };
    let earns_something = |item: &DraftItem| {
        item.maximum.is_some_and(|points| points > 0.0)
            || item
                .entries
                .iter()
                .any(|entry| entry.points.get().is_some_and(|points| points > 0.0))
    };
    let is_scored = |item: &DraftItem| {
        has_key(item)
            && (!item.has_exported_points()
                || earns_something(item)
                || item.key_rows.iter().any(|row| row.key.is_some()))
    };
    if !draft.items.iter().any(is_scored) {
        let (place, key_table) = (
            &draft.provenance.place,
            detail::key_table_name(&draft.provenance.key_table.place),
        );
        let problem = if draft.items.iter().any(has_key) {
            place
                .has(KeyProblem::NoPointsExported)
                .with_detail(key_table)
        } else {
            let answered = draft
                .items
                .iter()
                .filter(|item| written(item) > 0)
                .map(|item| shortened(&item.id, 40));
            let ends = answered
                .clone()
                .next()
                .into_iter()
                .chain(answered.clone().next_back())
                .dedup()
                .join(" to ");
            place
                .has(KeyProblem::NoKey {
                    items: answered.count(),
                    is_export: draft.is_export,
                })
                .with_detail(if ends.is_empty() {
                    key_table
                } else {
                    detail::concerns_items(&ends, &key_table)
                })
        };
        let problem = problem.offering(&draft.name, draft.without_keys.clone());
        return Err(Refusal {
            problems: vec![problem],
            blank_key_table: Some(blank_key_table(
                draft.items.iter().filter(|item| written(item) > 0),
            )),
        });
    }
    let last_keyed = draft.items.iter().rposition(has_key).unwrap_or(0);
    let (mut unkeyed, mut unused, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    for (index, item) in std::mem::take(&mut draft.items).into_iter().enumerate() {
        if has_key(&item) {
            kept.push(item);
            continue;
        }
        match written(&item) {
            // It has points, so it is an item that is yet to be marked, or whose key was forgotten.
            0 if item.key_rows.iter().any(|row| row.points.is_some())
                && (index < last_keyed || !headings::is_position(&item.id)) =>
            {
                unkeyed.push(item)
            }
            0 => unused.push(item.id),

            // A scanner reads smudges in the unused part of a form. In a table with a row for each
            // answer, the item's name is more likely mistyped.
            marks
                if index > last_keyed
                    && item.rows.is_empty()
                    && (marks * 20 <= draft.responses.sittings.len()
                        || marks == 1 && draft.responses.sittings.len() >= 5) =>
            {
                draft.provenance.diagnostics.push(
                    item.place
                        .has(KeyProblem::SmudgedColumn { marks })
                        .naming([&item.id]),
                );
            }
            _ => unkeyed.push(item),
        }
    }
    draft.items = kept;
    if !unused.is_empty() && !draft.is_pooled {
        draft.provenance.diagnostics.push(
            draft
                .provenance
                .place
                .has(KeyProblem::UnusedItems {
                    items: unused.len(),
                })
                .naming(&unused),
        );
    }
    let Some(first) = unkeyed.first() else {
        return Ok(());
    };
    let problem = first.place.has(KeyProblem::UnkeyedItems {
        items: unkeyed.iter().map(|item| item.id.clone()).collect(),
    });
    Err(Refusal {
        problems: vec![problem.offering(&draft.name, draft.without_keys.clone())],
        blank_key_table: Some(blank_key_table(unkeyed.iter())),
    })
}

fn has_key(item: &DraftItem) -> bool {
    let is_dropped = |row: &KeyRow| {
        row.points
            .as_ref()
            .is_some_and(|points| words::number(&points.text) == Some(0.0))
    };
    item.has_exported_points()
        || item.holds_points
        || item.visibility == Visibility::Hidden
        || !item.accepted.is_empty()
        || item
            .key_rows
            .iter()
            .any(|row| row.key.is_some() || is_dropped(row))
}

/// A key table with the keys left to fill in, and the commonest answers as a reminder.
fn blank_key_table<'a>(items: impl Iterator<Item = &'a DraftItem>) -> String {
    let mut rows = vec![["item", "key", "points", "text", "answers seen"].map(String::from)];
    for item in items {
        let counts = item
            .entries
            .iter()
            .zip(item.counts())
            .filter(|(entry, _)| !entry.text.is_empty())
            .map(|(entry, count)| (words::tidy(&entry.text), count));
        let commonest = counts
            .into_grouping_map()
            .sum()
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        let seen = commonest
            .take(8)
            .map(|(text, count)| format!("{} ({count})", shortened(&text, 60)))
            .join("; ");
        rows.push([
            item.id.clone(),
            String::new(),
            String::new(),
            shortened(item.text.as_deref().unwrap_or_default(), 100).into(),
            seen,
        ]);
    }
    exam::safe_csv::to_string(b',', rows)
}
