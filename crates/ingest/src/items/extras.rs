//! What a marking has besides its key and points: part credit for an option, and the item's use.

use exam::{Diagnostic, Options, PartCredit, Text, Usage};
use itertools::Itertools;
use wording::problem::ItemProblem;

use crate::cell::notation;
use crate::cell::words::{self, fold, is_one_of, slug};
use crate::draft::item::DraftItem;
use crate::draft::key_row::KeyRow;

/// Takes `B=0.5` out of the key `A|B=0.5`. In `x=2|2` it is part of an answer, and stays.
pub(crate) fn split_off_part_credit(item: &mut DraftItem) {
    let is_written = |text: &str| {
        item.entries
            .iter()
            .any(|entry| fold(&entry.text) == fold(text))
    };
    let is_part = |part: &&str| {
        part.rsplit_once('=').is_some_and(|(option, _)| {
            let option = option.trim();
            let is_label = matches!(option.as_bytes(), [b'A'..=b'Z' | b'a'..=b'e' | b'0'..=b'9']);
            (is_label || is_written(option)) && !is_written(part)
        })
    };
    for row in &mut item.key_rows {
        let Some(key) = row.key.as_mut().filter(|key| key.text.contains('=')) else {
            continue;
        };
        let (parts, whole): (Vec<&str>, Vec<&str>) =
            key.text.split('|').map(str::trim).partition(is_part);
        if !parts.is_empty() && !whole.is_empty() {
            row.part_credit = parts.into_iter().map(Text::from).collect();
            key.text = whole.join("|").into();
        }
    }
}

/// The part credit that came with the key in `row`.
pub(super) fn part_credit(
    item: &DraftItem,
    row: Option<&KeyRow>,
    options: &Options,
) -> Result<Vec<PartCredit>, Diagnostic> {
    let Some((row, key)) = row.and_then(|row| Some((row, row.key.as_ref()?))) else {
        return Ok(Vec::new());
    };
    let read = |part: &Text| {
        let (option, share) = part.rsplit_once('=')?;
        let by_label = options
            .labels()
            .iter()
            .position(|label| fold(label) == fold(option.trim()));
        let by_letter = || {
            notation::letters(option.trim())?
                .only()
                .filter(|&found| Some(found) < options.count())
        };
        let share = words::share(share).filter(|share| *share > 0.0 && *share < 1.0)?;
        let found = by_label.or_else(by_letter)?;
        // A version's row has the letters as they were printed. Words name the same option on all.
        let is_printed = notation::options_in(option).is_some();
        let option = row
            .shuffle
            .get(found)
            .copied()
            .filter(|_| is_printed)
            .unwrap_or(found);
        Some(PartCredit { option, share })
    };
    let parts: Option<Vec<PartCredit>> = row.part_credit.iter().map(read).collect();
    parts.ok_or_else(|| {
        let problem = ItemProblem::InvalidPartCredit {
            item: item.id.clone(),
        };
        key.place
            .has(problem)
            .found(&row.part_credit.iter().join("|"))
    })
}

/// What the last of these rows that speaks of it says of an item's use.
pub(super) fn usage(item: &DraftItem, rows: &[KeyRow]) -> Result<Usage, Diagnostic> {
    let Some(stated) = rows.iter().rev().find_map(|row| row.usage.as_ref()) else {
        return Ok(Usage::Counted);
    };
    let spellings = [
        (Usage::Counted, "counts count counted scored yes y"),
        (Usage::Pretest, "pretest pilot trial unscored"),
        (Usage::Bonus, "bonus extracredit"),
    ];
    let word = slug(&stated.text);
    let found = spellings
        .into_iter()
        .find(|(_, words)| is_one_of(&word, words));
    found
        .map(|(usage, _)| usage)
        .or(notation::is_blank(&stated.text).then_some(Usage::Counted))
        .ok_or_else(|| {
            stated
                .place
                .has(ItemProblem::InvalidUse {
                    item: item.id.clone(),
                })
                .found(&stated.text)
        })
}
