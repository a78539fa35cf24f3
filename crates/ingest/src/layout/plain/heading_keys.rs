//! Keys that stand in the items' headings, as in `Q1 (D)`.

use itertools::Itertools;

use crate::cell::notation::matches_key;
use crate::draft::item::DraftItem;
use crate::draft::key_row::{KeyRow, Property, Stated};

/// Letters that name parts or topics agree with the answers only by chance.
const LEAST_SHARE_RIGHT: f64 = 0.42;
const FEWEST_ANSWERS: usize = 40;

fn split(heading: &str) -> Option<(&str, &str)> {
    let (title, letter) = heading.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    matches!(letter.as_bytes(), [b'A'..=b'H' | b'a'..=b'h']).then_some((title.trim(), letter))
}

/// Takes them as the keys if every item has one, there are no others, and the class bears them out.
pub(super) fn take(items: &mut [DraftItem]) {
    let parts: Option<Vec<(&str, &str)>> = items.iter().map(|item| split(&item.id)).collect();
    let has_key = items
        .iter()
        .flat_map(|item| &item.key_rows)
        .any(|row| row.key.is_some());
    let Some(parts) =
        parts.filter(|parts| !has_key && parts.iter().map(|(title, _)| title).all_unique())
    else {
        return;
    };
    let (mut right, mut answers) = (0, 0);
    for (item, (_, key)) in items.iter().zip(&parts) {
        for (entry, count) in item
            .entries
            .iter()
            .zip(item.counts())
            .filter(|(entry, _)| !entry.text.is_empty())
        {
            answers += count;
            right += if matches_key(key, &entry.text) {
                count
            } else {
                0
            };
        }
    }
    let letters = items
        .iter()
        .flat_map(|item| &item.entries)
        .filter(|entry| entry.text.len() == 1);
    let options = letters
        .map(|entry| entry.text.to_lowercase())
        .unique()
        .count();
    if answers < FEWEST_ANSWERS
        || options < 4
        || (right as f64) < LEAST_SHARE_RIGHT * answers as f64
    {
        return;
    }
    let parts = parts
        .into_iter()
        .map(|(title, key)| (title.to_owned(), key.into()))
        .collect_vec();
    for (item, (title, key)) in items.iter_mut().zip(parts) {
        item.id = title;
        item.key_rows.push(KeyRow::in_answers(
            None,
            Property::Key,
            Stated {
                text: key,
                place: item.place.clone(),
            },
        ));
    }
}
