//! From a draft to a test: the steps that every layout shares.

use exam::text::{shortened, some_of};
use exam::{SourceKind, Test};

use crate::adjustments::{self, Adjustments};
use crate::draft::Draft;
use crate::item_names::ItemNames;
use crate::key_table::{KeyRow, KeyTables};
use crate::missing_keys::require_keys;
use crate::roster::Roster;
use crate::{Companions, Reading, Refusal, items, limits, versions, words};

pub(crate) fn resolve(
    mut draft: Draft,
    keys: KeyTables,
    reading: &Reading,
    companions: &Companions<'_>,
) -> Result<Test, Refusal> {
    let sittings = draft.test.sittings.len();
    if sittings == 0 {
        return Err(draft
            .test
            .place
            .error(
                "There are no students under the header.",
                "Add a row for each student, or export the results again after the test.",
            )
            .into());
    }
    let answers = draft.items.iter().map(|item| item.codes.iter().filter(|&&code| code != 0).count()).sum();
    limits::check_sparse(&draft.test.place, sittings * draft.items.len(), answers)?;
    draft.items.iter_mut().for_each(|item| item.codes.resize(sittings, 0));
    draft.test.sources.extend(companions.keys.iter().map(|file| file.source(SourceKind::Key)));
    for (kind, file) in [(SourceKind::Adjustments, companions.adjustments), (SourceKind::Roster, companions.roster)] {
        draft.test.sources.extend(file.map(|file| file.source(kind)));
    }
    draft.test.key_table = keys.shape;
    draft.test.diagnostics.extend(keys.notes);

    if let Some(roster) = companions.roster {
        Roster::read(roster)?.apply(&mut draft.test);
    }
    let adjustments = companions.adjustments.map(Adjustments::read).transpose()?;
    if let Some(adjustments) = &adjustments {
        adjustments.apply_versions(&mut draft)?;
    }
    let by_item =
        if versions::are_versioned(&draft, &keys.rows)? { versions::pool(&mut draft, keys.rows)? } else { keys.rows };
    attach(&mut draft, by_item)?;
    for item in draft.items.iter_mut().filter(|item| !item.rows.is_empty()) {
        item.rows.resize(sittings, 0);
    }
    items::read_as_points(&mut draft)?;
    require_keys(&mut draft)?;
    if let Some(adjustments) = &adjustments {
        adjustments.apply_answers(&mut draft)?;
    }
    let test = items::interpret(draft, reading)?;
    adjustments::check(&test)?;
    Ok(test)
}

/// Gives each row of the key table to the item that it names.
fn attach(draft: &mut Draft, rows: Vec<KeyRow>) -> Result<(), Refusal> {
    let names = ItemNames::of_items(&draft.items, !draft.is_pooled);
    let mut problems = Vec::new();
    for row in rows {
        let name = row.item.clone().unwrap_or_else(|| row.position.unwrap_or(0).to_string().into());
        match names.find(&name).filter(|_| row.item.is_some() || !draft.is_pooled) {
            Some(index)
                if row.is_shared
                    && row.key.is_some()
                    && draft.items[index].key_rows.iter().any(|own| own.in_answers && own.key.is_some()) =>
            {
                problems.push(row.place.error(
                    "The workbook has several tests with their own keys, and this row does not say which it corrects.",
                    "Add a column headed sheet to the key table.",
                ));
            }
            Some(index) => draft.items[index].key_rows.push(row),
            // Brightspace's own key lists questions that nobody drew.
            None if row.in_answers => {}
            None if draft.is_pooled && words::is_position(&name) => {
                let cause =
                    format!("\"{name}\" is only a position, which held different questions for different students.");
                problems.push(row.place.error(
                    cause,
                    "Name the item by the ID that `itemwise check` lists, or by its text; or give the version as well.",
                ));
            }
            None => {
                let known = some_of(draft.items.iter().map(|item| &item.id), 4);
                problems.push(row.place.error(
                    format!("The answers have no single item called \"{}\".", shortened(&name, 60)),
                    format!("Correct the name. The items are {known}."),
                ));
            }
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Refusal { problems, blank_key_table: None }) }
}
