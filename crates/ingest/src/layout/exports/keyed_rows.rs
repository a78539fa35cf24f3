//! What exports have in common that give letters with that student's key on the same row.

use exam::{Diagnostic, Purpose, Status, Text};
use indexmap::IndexMap;
use itertools::Itertools;

use super::export::{self, Export};
use crate::cell::words::version_label;
use crate::draft::item::DraftItem;
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::draft::{Draft, Vocabulary};
use crate::layout::sheet::Sheet;

/// With more versions than this, each is too small to analyse, and only the points are kept.
const MOST_VERSIONS: usize = 12;

/// One position on the paper.
pub(crate) struct Slot {
    pub answer: usize,
    pub key: usize,
    pub points: usize,
}

/// What a row says of the item at a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Printed {
    pub key: Text,
    pub worth: Text,
    pub options: Text,
}

/// The slots whose headings, as slugs with # for the number, are among these.
pub(crate) fn slots(sheet: &Sheet<'_>, [answer, key, points]: [&str; 3]) -> Vec<Slot> {
    let slot = |number: usize| {
        let column = |pattern: &str| sheet.column(&pattern.replace('#', &number.to_string()));
        Some(Slot {
            answer: column(answer)?,
            key: column(key)?,
            points: column(points)?,
        })
    };
    (1..).map_while(slot).collect()
}

pub(crate) fn first_column(slots: &[Slot]) -> usize {
    slots
        .iter()
        .map(|slot| slot.answer.min(slot.key).min(slot.points))
        .min()
        .unwrap_or(0)
}

/// Rows with the same label and keys sat one version.
pub(crate) fn read(
    mut export: Export<'_>,
    slots: &[Slot],
    label: impl Fn(usize) -> Text,
    letters: fn(&str) -> Text,
    printed: impl Fn(usize, usize) -> Printed,
) -> Result<Draft, Diagnostic> {
    let (sheet, table) = (export.sheet, export.sheet.table);
    let mut papers: IndexMap<(Text, Vec<Printed>), Vec<usize>> = IndexMap::new();
    for (sitting, &row) in
        export.rows.iter().enumerate().filter(|&(sitting, _)| {
            export.draft.responses.sittings[sitting].status != Status::Absent
        })
    {
        papers
            .entry((
                label(row),
                (0..slots.len()).map(|slot| printed(row, slot)).collect(),
            ))
            .or_default()
            .push(sitting);
    }
    papers.sort_by_cached_key(|(label, printed), _| {
        (
            label.clone(),
            printed.iter().map(|slot| slot.key.clone()).collect_vec(),
        )
    });
    let keeps_answers = papers.len() <= MOST_VERSIONS;
    let mut key_rows = vec![Vec::new(); slots.len()];
    for (index, ((label, printed), sittings)) in papers.iter().enumerate().filter(|_| keeps_answers)
    {
        let is_ambiguous =
            label.is_empty() || papers.keys().filter(|(other, _)| other == label).count() > 1;
        let label = version_label(&if is_ambiguous {
            format!(
                "{label}{}{}",
                if label.is_empty() { "" } else { "-" },
                index + 1
            )
        } else {
            label.to_string()
        });
        let version = export.draft.version(&label)?;
        sittings
            .iter()
            .for_each(|&sitting| export.draft.responses.sittings[sitting].version = version);
        for ((slot, printed), key_rows) in slots.iter().zip(printed).zip(&mut key_rows) {
            let stated = [
                (Property::Key, &printed.key),
                (Property::Points, &printed.worth),
                (Property::Options, &printed.options),
            ]
            .into_iter()
            .filter(|(_, text)| !text.is_empty());
            let place = table.place_of(export.rows[sittings[0]], slot.key);
            key_rows.extend(stated.map(|(property, text)| {
                KeyRow::in_answers(
                    Some(label.clone()),
                    property,
                    Stated {
                        text: text.clone(),
                        place: place.clone(),
                    },
                )
            }));
        }
    }
    for (slot, key_rows) in slots.iter().zip(key_rows) {
        let item = DraftItem {
            key_rows,
            ..DraftItem::new(export.next_id(), sheet.place(slot.answer))
        };
        export.add(item, |row| {
            let answer = letters(table.text(row, slot.answer));
            let is_unused = answer.is_empty()
                && table.text(row, slot.key).is_empty()
                && table.text(row, slot.points).is_empty();
            if is_unused {
                Ok(None)
            } else {
                export::entry(sheet, row, answer, slot.answer, slot.points).map(Some)
            }
        })?;
    }
    export.account(Purpose::Key, slots.iter().map(|slot| slot.key));
    export.account(Purpose::Earned, slots.iter().map(|slot| slot.points));
    let mut draft = export.finish();
    if !keeps_answers {
        (
            draft.vocabulary,
            draft.is_pooled,
            draft.paper.by_position_only,
            draft.paper.in_order,
        ) = (Vocabulary::Points, true, true, false);
    }
    Ok(draft)
}

pub(crate) fn joined_letters(text: &str) -> Text {
    text.chars()
        .filter(|c| !matches!(c, ',' | ';' | ' '))
        .collect()
}
