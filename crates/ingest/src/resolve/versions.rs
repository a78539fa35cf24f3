//! Scrambled versions: from a column for each position to an item for each master item.

use std::collections::BTreeMap;

use exam::{Diagnostic, Hold, OptionSet, Printing, SittingId, Status, Text, VersionFit};
use indexmap::IndexMap;
use itertools::Itertools;
use wording::limit;
use wording::problem::KeyProblem;
use wording::text::some_of;

use crate::cell::{notation, words};
use crate::draft::Draft;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::item_names::ItemNames;
use crate::draft::key_row::KeyRow;
use crate::grid::limits;

/// One position on one version, and all that is said of it.
struct Slot {
    version: u16,
    position: usize,
    rows: Vec<KeyRow>,
}

impl Slot {
    fn last<T>(&self, field: impl Fn(&KeyRow) -> Option<T>) -> Option<T> {
        self.rows.iter().rev().find_map(field)
    }

    fn master(&self) -> Option<Text> {
        self.last(|row| row.item.clone().filter(|_| row.position.is_some()))
    }

    fn shuffle(&self) -> Vec<usize> {
        self.last(|row| Some(row.shuffle.clone()).filter(|shuffle| !shuffle.is_empty()))
            .unwrap_or_default()
    }

    fn key(&self) -> Option<Text> {
        self.last(|row| row.key.as_ref().map(|key| key.text.clone()))
    }

    /// The key in the master's letters and the points, which all printings of an item must share.
    fn marking(&self) -> MasterMarking {
        let key = self.key().unwrap_or_default();
        let as_master = |text: &str| {
            let options = notation::options_in(text)
                .map(|printed| notation::unshuffle(printed, &self.shuffle()));
            options.ok_or(words::fold(text))
        };
        let (parts, whole): (Vec<&str>, Vec<&str>) =
            key.split('|').partition(|part| part.contains('='));
        let parts = parts.iter().filter_map(|part| part.rsplit_once('='));
        MasterMarking {
            key: as_master(&whole.join("|")),
            part_credit: parts
                .map(|(option, share)| {
                    (
                        as_master(option),
                        words::share(share).ok_or(words::fold(share)),
                    )
                })
                .collect(),
            points: self.last(|row| words::number(&row.points.as_ref()?.text)),
        }
    }
}

/// What cannot be read as options or as a number is compared as text.
#[derive(PartialEq)]
struct MasterMarking {
    key: Result<OptionSet, Text>,
    part_credit: Vec<(Result<OptionSet, Text>, Result<f64, Text>)>,
    points: Option<f64>,
}

/// Whether the keys differ by version.
pub(crate) fn are_versioned(draft: &Draft, table_rows: &[KeyRow]) -> Result<bool, Diagnostic> {
    let rows = || {
        draft
            .items
            .iter()
            .flat_map(|item| &item.key_rows)
            .chain(table_rows)
    };
    let keyed_versions = rows()
        .filter_map(|row| row.version.as_ref())
        .unique()
        .count();
    let has_plain_key = rows()
        .any(|row| row.in_answers && row.version.is_none() && row.key.is_some())
        && rows().any(|row| row.in_answers && row.version.is_some());
    if keyed_versions + usize::from(has_plain_key) > 1 && draft.paper.versions.is_empty() {
        return Err(draft.provenance.place.has(KeyProblem::VersionsNotStated));
    }
    Ok(keyed_versions > 0 && !draft.paper.versions.is_empty())
}

/// Replaces the draft's items. Rows of the key table that name a version are used up; the rest,
/// which name master items, are returned.
pub(crate) fn pool(draft: &mut Draft, table_rows: Vec<KeyRow>) -> Result<Vec<KeyRow>, Diagnostic> {
    let (versioned, corrections): (Vec<KeyRow>, Vec<KeyRow>) = table_rows
        .into_iter()
        .partition(|row| row.version.is_some());
    let slots = slots(draft, versioned)?;
    let keyed: Vec<u16> = slots
        .iter()
        .filter(|slot| slot.key().is_some())
        .map(|slot| slot.version)
        .dedup()
        .collect();
    let slots: Vec<Slot> = slots
        .into_iter()
        .filter(|slot| keyed.contains(&slot.version))
        .collect();
    let mut members = vec![Vec::new(); draft.paper.versions.len()];
    for (index, sitting) in draft.responses.sittings.iter_mut().enumerate() {
        match sitting.version.filter(|version| keyed.contains(version)) {
            Some(version) => members[usize::from(version)].push(index),
            None if draft
                .items
                .iter()
                .all(|item| item.entries[usize::from(item.codes[index])].text.is_empty()) =>
            {
                sitting.status = Status::Absent
            }
            None => (sitting.status, sitting.hold) = (Status::NoKey, Some(Hold::NoKey)),
        }
    }
    compare_keys(draft, &slots, &keyed);

    let positions = std::mem::take(&mut draft.items);
    let sat = keyed
        .iter()
        .filter(|&&version| !members[usize::from(version)].is_empty())
        .count();
    let mut masters: IndexMap<Text, Vec<Slot>> = IndexMap::new();
    let mut alone = Vec::new();
    for slot in slots {
        match slot.master() {
            Some(master) => masters.entry(words::fold(&master)).or_default().push(slot),
            None => alone.push(slot),
        }
    }
    let mut groups = Vec::new();
    for printings in masters.into_values() {
        if can_pool(draft, &printings)? {
            groups.push((
                printings[0].master().unwrap_or_default().to_string(),
                printings,
            ));
        } else {
            alone.extend(printings);
        }
    }
    if sat > 1 && !alone.is_empty() {
        draft.provenance.diagnostics.push(
            draft
                .provenance
                .place
                .has(KeyProblem::VersionsAnalysedApart),
        );
    }
    for slot in alone.into_iter().sorted_by_key(|slot| {
        (
            draft.paper.versions[usize::from(slot.version)].clone(),
            slot.position,
        )
    }) {
        let name = slot
            .master()
            .map_or_else(|| positions[slot.position].id.clone(), Into::into);
        groups.push((
            if keyed.len() > 1 {
                format!(
                    "{name} ({})",
                    draft.paper.versions[usize::from(slot.version)]
                )
            } else {
                name
            },
            vec![slot],
        ));
    }
    groups.retain(|(_, printings)| {
        printings
            .iter()
            .any(|slot| !members[usize::from(slot.version)].is_empty())
    });
    limits::check(
        &draft.provenance.place,
        limit::ITEMS_OVER_ALL_VERSIONS,
        groups.len(),
        limits::ITEMS_OVER_VERSIONS,
    )?;
    let cells = draft.responses.sittings.len();
    limits::check_sparse(
        &draft.provenance.place,
        groups.len() * cells,
        positions.len() * cells,
    )?;
    for (id, printings) in groups {
        let item = merge(draft, id, &printings, &positions, &members)?;
        draft.items.push(item);
    }
    draft.is_pooled = keyed.len() > 1;
    draft.paper.in_order &= keyed.len() == 1;
    Ok(corrections)
}

fn slots(draft: &mut Draft, table_rows: Vec<KeyRow>) -> Result<Vec<Slot>, Diagnostic> {
    let names = ItemNames::of_items(&draft.items, true);
    let mut stated: BTreeMap<(Text, usize), Vec<KeyRow>> = BTreeMap::new();
    for (position, item) in draft.items.iter().enumerate() {
        for (version, row) in item
            .key_rows
            .iter()
            .filter_map(|row| Some((row.version.clone()?, row)))
        {
            stated
                .entry((version, position))
                .or_default()
                .push(row.clone());
        }
    }
    for row in table_rows {
        let position = match (row.position, &row.item) {
            (Some(position), _) => names
                .find(&position.to_string())
                .or(Some(position - 1).filter(|&index| index < draft.items.len())),
            (None, item) => item.as_ref().and_then(|item| names.find(item)),
        };
        let position = position.ok_or_else(|| {
            row.place.has(KeyProblem::NoSuchPosition {
                columns: draft.items.len(),
            })
        })?;
        stated
            .entry((row.version.clone().unwrap_or_default(), position))
            .or_default()
            .push(row);
    }
    let mut labels: Vec<Text> = stated
        .keys()
        .map(|(label, _)| label.clone())
        .dedup()
        .collect();
    // A key row that names no version serves the one version that has no key of its own.
    let unkeyed: Vec<Text> = draft
        .paper
        .versions
        .iter()
        .map(Text::from)
        .filter(|label| !labels.contains(label))
        .collect();
    let heir = unkeyed.into_iter().exactly_one().ok();
    labels.extend(heir.clone());
    labels.sort_by(|a, b| alphanumeric_sort::compare_str(a, b));
    limits::check(
        &draft.provenance.place,
        limit::VERSIONS_TIMES_ITEMS,
        labels.len() * draft.items.len(),
        200_000,
    )?;

    let mut slots = Vec::new();
    for label in labels {
        let Some(version) = draft.version(&label)? else {
            continue;
        };
        for (position, item) in draft.items.iter().enumerate() {
            let own = stated
                .remove(&(label.clone(), position))
                .unwrap_or_default();
            let shared = item.key_rows.iter().filter(|row| {
                row.version.is_none() && (row.key.is_none() || heir.as_ref() == Some(&label))
            });
            slots.push(Slot {
                version,
                position,
                rows: shared.cloned().chain(own).collect(),
            });
        }
    }
    Ok(slots)
}

fn can_pool(draft: &Draft, printings: &[Slot]) -> Result<bool, Diagnostic> {
    let (first, name) = (&printings[0], printings[0].master().unwrap_or_default());
    let place = |slot: &Slot| slot.last(|row| Some(row.place.clone())).unwrap_or_default();
    if let Some((_, again)) = printings
        .iter()
        .tuple_windows()
        .find(|(a, b)| a.version == b.version)
    {
        return Err(place(again).has(KeyProblem::ItemAtTwoPositions {
            name: name.to_string(),
        }));
    }
    match printings
        .iter()
        .find(|slot| slot.marking() != first.marking())
    {
        None => Ok(true),
        Some(_) if printings.iter().all(|slot| slot.shuffle().is_empty()) => Ok(false),
        Some(odd) => {
            let versions = some_of(
                [first, odd].map(|slot| &draft.paper.versions[usize::from(slot.version)]),
                2,
            );
            Err(place(odd).has(KeyProblem::VersionsDisagree {
                versions,
                name: name.to_string(),
            }))
        }
    }
}

fn merge(
    draft: &Draft,
    id: String,
    printings: &[Slot],
    positions: &[DraftItem],
    members: &[Vec<usize>],
) -> Result<DraftItem, Diagnostic> {
    let first = &printings[0];
    let source = &positions[first.position];
    let mut item = DraftItem {
        maximum: source.maximum,
        kind: source.kind,
        codes: vec![0; draft.responses.sittings.len()],
        ..DraftItem::new(id, source.place.clone())
    };
    item.key_rows = first
        .rows
        .iter()
        .map(|row| KeyRow {
            shuffle: first.shuffle(),
            ..row.clone()
        })
        .collect();
    // What is said of an item on any version holds for all of them.
    let remarks = |row: &KeyRow| KeyRow {
        key: None,
        points: None,
        shuffle: Vec::new(),
        ..row.clone()
    };
    item.key_rows.extend(
        printings[1..]
            .iter()
            .flat_map(|slot| &slot.rows)
            .map(remarks),
    );
    for slot in printings {
        let (source, shuffle) = (&positions[slot.position], slot.shuffle());
        let mut codes = vec![0; source.entries.len()];
        for &sitting in &members[usize::from(slot.version)] {
            let old = usize::from(source.codes[sitting]);
            if old != 0 && codes[old] == 0 {
                codes[old] = item.code(Entry {
                    shuffle: shuffle.clone(),
                    ..source.entries[old].clone()
                })?;
            }
            item.codes[sitting] = codes[old];
            if let Some(&row) = source.rows.get(sitting) {
                item.set_row(sitting, row);
            }
        }
        item.printings.push(Printing {
            version: draft.paper.versions[usize::from(slot.version)].clone(),
            position: slot.position + 1,
            shuffle,
        });
    }
    Ok(item)
}

/// Counts each sitting's right answers by every version's key, to catch a version filled in
/// wrongly.
fn compare_keys(draft: &mut Draft, slots: &[Slot], keyed: &[u16]) {
    if !(2..=64).contains(&keyed.len()) {
        return;
    }
    let mut right = vec![0u16; draft.responses.sittings.len() * keyed.len()];
    for slot in slots {
        let Some((key, column)) = slot
            .key()
            .and_then(|key| notation::options_in(&key))
            .zip(keyed.iter().position(|&version| version == slot.version))
        else {
            continue;
        };
        let item = &draft.items[slot.position];
        let matches: Vec<bool> = item
            .entries
            .iter()
            .map(|entry| notation::choice_in(&entry.text) == Some(key))
            .collect();
        for (counts, &code) in right.chunks_exact_mut(keyed.len()).zip(&item.codes) {
            counts[column] += u16::from(matches[usize::from(code)]);
        }
    }
    for (sitting, counts) in right.chunks_exact(keyed.len()).enumerate() {
        let Some(own) = keyed
            .iter()
            .position(|&version| Some(version) == draft.responses.sittings[sitting].version)
        else {
            continue;
        };
        let best = counts.iter().position_max().unwrap_or(own);
        if counts[best] > counts[own]
            && !draft
                .responses
                .adjustments
                .iter()
                .any(|adjustment| adjustment.sitting.index() == sitting)
        {
            draft.responses.version_fits.push(VersionFit {
                sitting: SittingId::new(sitting),
                own: counts[own].into(),
                other: counts[best].into(),
                other_version: keyed[best],
            });
        }
    }
}
