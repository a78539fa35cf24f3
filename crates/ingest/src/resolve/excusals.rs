//! Cells that excuse a student from an item, or from the whole test.

use exam::{Adjustment, Cell, Diagnostic, ItemId, Place, Replaced, SittingId, Status};
use itertools::Itertools;
use wording::problem::ItemProblem;

use crate::cell::notation::{self, EXCUSED};
use crate::draft::Draft;
use crate::draft::item::DraftItem;

/// A shorter run of `N/A` is likelier to be a few omitted answers.
const SHORTEST_RUN: usize = 3;

/// For each of an item's entries, whether it is this word. `None` if none is, or if the word is one
/// of the item's own answers.
fn entries_saying(item: &DraftItem, word: &str) -> Option<Vec<bool>> {
    let says = |text: &str| text.eq_ignore_ascii_case(word);
    let keys = item
        .key_rows
        .iter()
        .filter_map(|row| Some(&row.key.as_ref()?.text));
    let is_an_answer = keys
        .chain(&item.listed)
        .chain(&item.accepted)
        .any(|text| says(text));
    let saying = item
        .entries
        .iter()
        .map(|entry| says(&entry.text))
        .collect_vec();
    (!is_an_answer && saying.contains(&true)).then_some(saying)
}

/// The record of an excusal that stands among the answers themselves.
pub(crate) fn excusal(sitting: SittingId, item: ItemId, name: &str, place: Place) -> Adjustment {
    Adjustment {
        sitting,
        item: name.into(),
        replaced: Some(Replaced { item, code: 0 }),
        before: EXCUSED.into(),
        after: EXCUSED.into(),
        reason: String::new(),
        place,
    }
}

/// An item from which a student is excused was, for them, not on the paper.
pub(super) fn apply(draft: &mut Draft) {
    let mut excused = Vec::new();
    for (index, item) in draft.items.iter_mut().enumerate() {
        let Some(saying) = entries_saying(item, EXCUSED) else {
            continue;
        };
        for (sitting, code) in item
            .codes
            .iter_mut()
            .enumerate()
            .filter(|(_, code)| saying[usize::from(**code)])
        {
            let owner = &draft.responses.sittings[sitting];
            let cell = Cell {
                row: item.rows.get(sitting).copied().unwrap_or(owner.row),
                column: item.entries[usize::from(*code)].column,
            };
            *code = 0;
            let place = draft.provenance.place_in(owner, cell);
            excused.push(excusal(
                SittingId::new(sitting),
                ItemId::new(index),
                &item.id,
                place,
            ));
        }
    }
    let cells = excused.iter().counts_by(|change| change.sitting);
    for change in excused {
        let sitting = change.sitting.index();
        let is_unanswered = |item: &DraftItem| {
            let entry = &item.entries[usize::from(item.codes[sitting])];
            notation::is_blank(&entry.text) && entry.points.get().is_none_or(|points| points == 0.0)
        };
        if draft.items.iter().all(is_unanswered) {
            // The word stands once for the whole test, or in every cell. In only some, the blank
            // rest still counts.
            let is_whole =
                cells[&change.sitting] == 1 || draft.items.iter().all(|item| !item.has(sitting));
            draft.responses.sittings[sitting].status = if is_whole {
                Status::Excused
            } else {
                Status::Submitted
            };
            if is_whole {
                continue;
            }
        }
        draft.responses.adjustments.push(change);
    }
}

/// People write `N/A` for items that a student was let off, and it counts as no answer.
pub(super) fn runs_of_not_applicable(draft: &Draft) -> Option<Diagnostic> {
    let mut runs = vec![0; draft.responses.sittings.len()];
    let mut found = Vec::new();
    let mut is_in_a_run = false;
    for item in &draft.items {
        let Some(saying) = entries_saying(item, "n/a") else {
            if std::mem::take(&mut is_in_a_run) {
                runs.fill(0);
            }
            continue;
        };
        is_in_a_run = true;
        for (sitting, (run, &code)) in runs.iter_mut().zip(&item.codes).enumerate() {
            *run = if saying[usize::from(code)] {
                *run + 1
            } else {
                0
            };
            found.extend((*run == SHORTEST_RUN).then_some(&draft.responses.sittings[sitting]));
        }
    }
    let place = draft.provenance.place_of_row(found.first()?);
    let students = found
        .iter()
        .map(|sitting| sitting.label())
        .unique()
        .collect_vec();
    Some(
        place
            .has(ItemProblem::RunOfNotApplicable {
                students: students.len(),
            })
            .naming(students),
    )
}
