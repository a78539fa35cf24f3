//! Cells that are damaged, unreadable or none of the options.

use exam::{Choice, Diagnostic, Hold, Key, Provenance, Sitting};
use itertools::Itertools;
use wording::problem::ItemProblem;
use wording::reason;
use wording::text::{quoted, some_of};

use super::understood::Understood;
use super::{Draft, Tallied};
use crate::cell::words;
use crate::draft::item::{DraftItem, Entry, Points};
use crate::grid::damage;

/// Refuses answers and keys that a spreadsheet has destroyed.
pub(super) fn check_cells(draft: &Draft, item: &DraftItem) -> Result<(), Diagnostic> {
    for stated in item
        .key_rows
        .iter()
        .flat_map(|row| [&row.key, &row.points, &row.options])
        .flatten()
    {
        damage::check(&stated.text, || stated.place.clone())?;
    }
    for (code, entry) in item
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.points == Points::None)
    {
        let place = || first_place(&draft.responses.sittings, &draft.provenance, item, code);
        damage::check(&entry.text, place)?;
    }
    Ok(())
}

/// Warns of codes that are no option, and withholds the marks that rest on a doubtful cell.
pub(super) fn report_odd_entries(
    test: &str,
    sittings: &mut [Sitting],
    provenance: &mut Provenance,
    tallied: &[Tallied<'_>],
    understood: &[Understood],
) {
    let live = |codes: fn(&Understood) -> &Vec<usize>| {
        let counted = tallied
            .iter()
            .zip(understood)
            .filter(|(item, understood)| counts(item, understood));
        let all = counted
            .flat_map(|(item, understood)| codes(understood).iter().map(move |&code| (item, code)));
        all.filter(|&(item, code)| {
            item.counts[code] > 0 && item.draft.entries[code].points == Points::None
        })
        .collect::<Vec<_>>()
    };
    let strays = live(|understood| &understood.strays);
    if let Some(&(item, code)) = strays.first() {
        let codes: Vec<&str> = strays
            .iter()
            .map(|&(item, code)| item.draft.entries[code].text.as_str())
            .unique()
            .collect();
        let answers = strays.iter().map(|&(item, code)| item.counts[code]).sum();
        let choices = [
            naming_code(
                "omit_codes",
                &item.reading.omit_codes,
                codes[0],
                reason::THAT_MEANS_NO_ANSWER,
            ),
            naming_code(
                "wrong_codes",
                &item.reading.wrong_codes,
                codes[0],
                reason::IT_MEANS_A_WRONG_ONE,
            ),
        ];
        let problem = first_place(sittings, provenance, item.draft, code)
            .has(ItemProblem::StrayCodes { answers })
            .with_detail(reason::found(some_of(&codes, 5)))
            .offering(test, choices);
        provenance.diagnostics.insert(0, problem);
    }
    let unreadable = live(|understood| &understood.unreadable);
    let by_text = unreadable
        .iter()
        .map(|&(item, code)| (item, code, item.draft.entries[code].text.as_str()));
    for (item, code, text) in by_text.unique_by(|&(.., text)| text).take(10) {
        let problem = first_place(sittings, provenance, item.draft, code).has(
            ItemProblem::UnreadableAnswer {
                item: item.draft.id.clone(),
            },
        );
        let as_omit = naming_code(
            "omit_codes",
            &item.reading.omit_codes,
            text,
            reason::THAT_MEANS_NO_ANSWER,
        );
        provenance
            .diagnostics
            .push(problem.found(text).offering(test, [as_omit]));
    }
    for (item, _) in tallied
        .iter()
        .zip(understood)
        .filter(|(item, understood)| counts(item, understood))
    {
        let is_over = |points: f64| {
            item.draft.holds_points
                && item
                    .draft
                    .maximum
                    .is_some_and(|maximum| points.abs() > maximum + 1e-9)
        };
        let hold = |entry: &Entry| match entry.points.get() {
            Some(points) if !entry.adjusted && is_over(points) => Some(Hold::OverMaximum),
            _ => (entry.points == Points::Pending).then_some(Hold::Ungraded),
        };
        let mut holds: Vec<Option<Hold>> = item.draft.entries.iter().map(hold).collect();
        // An item that a student was not given awaits nothing.
        holds[0] = None;
        unreadable
            .iter()
            .filter(|(owner, _)| std::ptr::eq(*owner, item))
            .for_each(|&(_, code)| holds[code] = Some(Hold::Unreadable));
        if holds.iter().any(Option::is_some) {
            sittings
                .iter_mut()
                .zip(&item.draft.codes)
                .for_each(|(sitting, &code)| {
                    sitting.hold = sitting.hold.or(holds[usize::from(code)])
                });
        }
    }
}

/// The `setting` with one more code than the `known` ones.
fn naming_code(setting: &str, known: &[String], code: &str, condition: &str) -> Choice {
    let codes = known
        .iter()
        .map(String::as_str)
        .chain([code])
        .map(quoted)
        .join(", ");
    Choice::new(format!("{setting} = [{codes}]"), condition)
}

/// Whether the answers to an item bear on the mark.
fn counts(item: &Tallied<'_>, understood: &Understood) -> bool {
    let points = item
        .draft
        .key_rows
        .iter()
        .rev()
        .find_map(|row| words::number(&row.points.as_ref()?.text));
    !matches!(understood.keys.last(), Some(Key::Everyone | Key::Dropped))
        && points != Some(0.0)
        && !matches!(
            super::extras::usage(item.draft, &item.draft.key_rows),
            Ok(exam::Usage::Pretest)
        )
}

fn first_place(
    sittings: &[Sitting],
    provenance: &Provenance,
    item: &DraftItem,
    code: usize,
) -> exam::Place {
    let Some(index) = item
        .codes
        .iter()
        .position(|&found| usize::from(found) == code)
    else {
        return item.place.clone();
    };
    let sitting = &sittings[index];
    provenance.place_in(
        sitting,
        exam::Cell {
            row: item.rows.get(index).copied().unwrap_or(sitting.row),
            column: item.entries[code].column,
        },
    )
}
