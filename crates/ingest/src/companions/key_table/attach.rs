//! Gives each row of the key tables to the item that it names. A row that finds none is refused or
//! reported.

use exam::{Choice, Diagnostic};
use itertools::Itertools;
use wording::problem::KeyProblem;
use wording::text::{shortened, some_of};
use wording::{detail, reason};

use crate::cell::notation::is_blank;
use crate::draft::Draft;
use crate::draft::item::DraftItem;
use crate::draft::item_names::ItemNames;
use crate::draft::key_row::KeyRow;
use crate::headings;
use crate::refusal::Refusal;

/// Where `are_items_stated` by the settings, a key table may well cover more than this test.
pub(crate) fn attach(
    draft: &mut Draft,
    rows: Vec<KeyRow>,
    are_items_stated: bool,
) -> Result<(), Refusal> {
    check_count_of_list(draft, &rows)?;
    let names = ItemNames::of_items(&draft.items, !draft.is_pooled);
    let (mut problems, mut strays) = (Vec::new(), Vec::new());
    for row in rows {
        let found = match row.position {
            Some(position) if row.is_in_order => {
                Some(position - 1).filter(|&index| index < draft.items.len())
            }
            _ => names
                .find(&name(&row))
                .filter(|_| row.item.is_some() || !draft.is_pooled),
        };
        let has_own_key = |index: usize| {
            draft.items[index]
                .key_rows
                .iter()
                .any(|own| own.in_answers && own.key.is_some())
        };
        match found {
            Some(index) if row.is_shared && row.key.is_some() && has_own_key(index) => {
                problems.push(row.place.has(KeyProblem::CorrectionOfUnknownSheet))
            }
            Some(index) => draft.items[index].key_rows.push(row),
            // Brightspace's own key lists questions that nobody drew.
            None if row.in_answers || row.may_be_heading => {}
            None => strays.push(row),
        }
    }
    // A table padded to the length of the form has rows with no key.
    let is_harmless = |row: &KeyRow| {
        row.reason.is_none()
            && row.decision.is_none()
            && (!row.states_marking()
                || are_items_stated && !row.place.file_name().contains("corrections"))
    };
    let (harmless, lost): (Vec<KeyRow>, Vec<KeyRow>) = strays.into_iter().partition(is_harmless);
    if let Some(first) = harmless.first() {
        draft.provenance.diagnostics.push(
            first
                .place
                .has(KeyProblem::RowsForOtherItems {
                    rows: harmless.len(),
                })
                .naming(harmless.iter().map(name)),
        );
    }
    problems.extend(refuse_lost(draft, &lost));
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Refusal {
            problems,
            blank_key_table: None,
        })
    }
}

fn name(row: &KeyRow) -> String {
    row.item.as_ref().map_or_else(
        || row.position.unwrap_or(0).to_string(),
        ToString::to_string,
    )
}

/// A list of keys that names no items fits only if it is as long as the test.
fn check_count_of_list(draft: &Draft, rows: &[KeyRow]) -> Result<(), Diagnostic> {
    let Some(last) = rows
        .iter()
        .filter(|row| row.is_in_order)
        .max_by_key(|row| row.position)
    else {
        return Ok(());
    };
    let is_answered = |item: &DraftItem| item.entries.iter().any(|entry| !is_blank(&entry.text));
    let (keys, answered) = (
        last.position.unwrap_or(0),
        draft
            .items
            .iter()
            .rposition(is_answered)
            .map_or(0, |last| last + 1),
    );
    if (answered..=draft.items.len()).contains(&keys) && !draft.is_pooled {
        return Ok(());
    }
    Err(last
        .place
        .has(KeyProblem::ListOfOtherLength { keys, answered }))
}

fn refuse_lost(draft: &Draft, lost: &[KeyRow]) -> Vec<Diagnostic> {
    let known = some_of(draft.items.iter().map(|item| &item.id), 4);
    let is_all_keyed = draft
        .items
        .iter()
        .all(|item| item.key_rows.iter().any(|row| row.key.is_some()));
    if let Some(setting) = draft
        .naming_items
        .as_ref()
        .filter(|_| is_all_keyed && lost.len() > 2 && lost.iter().all(|row| row.reason.is_none()))
    {
        let problem = lost[0]
            .place
            .has(KeyProblem::ItemsWithoutAnswers { items: lost.len() })
            .naming(lost.iter().map(name));
        return vec![problem.offering(
            &draft.name,
            [Choice::new(setting, reason::ONLY_THE_ITEMS_ANSWERED)],
        )];
    }
    let refuse = |row: &KeyRow| match name(row) {
        name if draft.is_pooled && headings::is_position(&name) => {
            row.place.has(KeyProblem::PositionInPool { position: name })
        }
        name => row
            .place
            .has(KeyProblem::NoSuchItem)
            .with_detail(detail::found_among_items(shortened(&name, 60), &known)),
    };
    lost.iter().take(10).map(refuse).collect_vec()
}
