//! What each item is worth, from what the export and the key tables say or show.

use exam::Diagnostic;
use itertools::Itertools;

use crate::commonest::commonest;
use crate::draft::{Draft, DraftItem};
use crate::key_table::Stated;
use crate::words;

/// What an item is worth where nothing says. An export that gives only the test's points shares
/// them equally.
pub(super) fn default_points(draft: &mut Draft) -> f64 {
    let states_points = |item: &DraftItem| item.key_rows.iter().any(|row| row.points.is_some());
    let has_own_points = draft.items.iter().any(|item| item.has_exported_points() || item.maximum.is_some());
    let restated = !has_own_points && draft.items.iter().any(states_points);
    let keyed_by_export = |item: &DraftItem| {
        item.has_exported_points()
            || !item.accepted.is_empty()
            || item.key_rows.iter().any(|row| row.in_answers && row.key.is_some())
    };
    let gave_points = !has_own_points || draft.items.iter().any(|item| item.highest_award() > 0.0);
    draft.test.totals_stand = draft.is_export && !restated && gave_points && draft.items.iter().all(keyed_by_export);
    if has_own_points {
        let known = draft.items.iter().map(DraftItem::highest_award).filter(|&points| points > 0.0).map(f64::to_bits);
        return commonest(known.map(|bits| (bits, 1))).map_or(1.0, f64::from_bits);
    }
    let longest = || {
        let mut seen = vec![0u16; draft.test.sittings.len()];
        draft
            .items
            .iter()
            .for_each(|item| seen.iter_mut().zip(&item.codes).for_each(|(seen, &code)| *seen += u16::from(code != 0)));
        seen.into_iter().max().unwrap_or(1).max(1)
    };
    let shared = draft
        .test
        .stated_maximum
        .get()
        .filter(|&maximum| maximum > 0.0 && !restated)
        .map(|maximum| maximum / f64::from(longest()));
    draft.test.points_assumed = shared.is_some();
    shared.unwrap_or(1.0)
}

/// One item's points.
pub(super) struct ItemPoints {
    /// Before any correction, and after.
    pub original: f64,
    pub in_force: f64,
    /// What the export's own points are out of.
    pub exported: f64,
}

impl ItemPoints {
    /// `is_open` says that the item has no options to choose from.
    pub fn of(item: &DraftItem, is_open: bool, default: f64) -> Result<Self, Diagnostic> {
        let rows = &item.key_rows;
        let read = |stated: &Stated| {
            let cause = format!("The points of {} are not a number from 0 up.", item.id);
            words::number(&stated.text)
                .filter(|&points| points >= 0.0)
                .ok_or_else(|| stated.place.error(cause, "Give a number, such as 1 or 0.5.").found(&stated.text))
        };
        let stated: Vec<f64> = rows.iter().filter_map(|row| row.points.as_ref()).map(read).try_collect()?;
        let stated_by_export = rows.iter().any(|row| row.in_answers && row.points.is_some());

        // Nobody need have had full marks for an essay, but the right option always has them.
        let highest = item.highest_award();
        let exported = item
            .maximum
            .or(stated
                .first()
                .copied()
                .filter(|&points| stated_by_export || is_open && highest > 0.0 && points > highest))
            .or(Some(highest).filter(|&points| points > 0.0));

        // Points that fill in what the file left unsaid are no correction, unless they drop the item.
        let is_unscored = exported == Some(0.0) && rows.iter().any(|row| !row.in_answers && row.key.is_some());
        let original = match exported {
            Some(points) if !stated_by_export && !is_unscored => points,
            _ => stated.first().copied().filter(|&points| points > 0.0 || stated_by_export).unwrap_or(default),
        };
        Ok(Self {
            original,
            in_force: stated.last().copied().unwrap_or(original),
            exported: exported.filter(|&points| points > 0.0).unwrap_or(default),
        })
    }
}
