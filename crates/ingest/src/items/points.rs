//! What each item is worth, from what the export and the key tables say or show.

use exam::{Diagnostic, PointsFrom, Visibility};
use itertools::Itertools;
use wording::problem::ItemProblem;

use crate::cell::words;
use crate::draft::Draft;
use crate::draft::item::DraftItem;
use crate::draft::key_row::{KeyRow, Stated};
use crate::grid::commonest::commonest;

/// What the test as a whole settles about its items' points.
#[derive(Clone, Copy)]
pub(super) struct Sharing {
    /// What an item is worth where nothing says.
    default: f64,
    /// Turns a key table's points into those of an export that gives only the test's points.
    scale: f64,
}

impl Sharing {
    /// Also records in the test where its points come from, and whether its totals stand.
    pub fn settle(draft: &mut Draft) -> Self {
        let has_own_points = draft.items.iter().any(|item| {
            !item.holds_points && (item.has_exported_points() || item.maximum.is_some())
        });
        let keyed_by_export = |item: &DraftItem| {
            item.has_exported_points()
                || item.visibility == Visibility::Hidden
                || !item.accepted.is_empty()
                || item
                    .key_rows
                    .iter()
                    .any(|row| row.in_answers && row.key.is_some())
        };
        let gave_points =
            !has_own_points || draft.items.iter().any(|item| item.highest_award() > 0.0);
        draft.provenance.totals_stand =
            draft.is_export && gave_points && draft.items.iter().all(keyed_by_export);
        if has_own_points {
            let known = draft
                .items
                .iter()
                .map(DraftItem::highest_award)
                .filter(|&points| points > 0.0)
                .map(f64::to_bits);
            return Self {
                default: commonest(known.map(|bits| (bits, 1))).map_or(1.0, f64::from_bits),
                scale: 1.0,
            };
        }
        let Some(maximum) = draft
            .paper
            .stated_maximum
            .get()
            .filter(|&maximum| maximum > 0.0)
        else {
            return Self {
                default: 1.0,
                scale: 1.0,
            };
        };
        let stated = |item: &DraftItem| {
            item.key_rows
                .iter()
                .find_map(|row| words::number(&row.points.as_ref()?.text))
                .filter(|&points| points > 0.0)
        };
        let mut papers = vec![0.0; draft.responses.sittings.len()];
        for item in &draft.items {
            let points = stated(item).unwrap_or(1.0);
            papers
                .iter_mut()
                .zip(&item.codes)
                .filter(|(_, code)| **code != 0)
                .for_each(|(paper, _)| *paper += points);
        }
        let is_stated = draft.items.iter().any(|item| stated(item).is_some());
        draft.paper.points_from = if is_stated {
            PointsFrom::StatedShares
        } else {
            PointsFrom::EqualShares
        };
        let scale = maximum
            / papers
                .into_iter()
                .reduce(f64::max)
                .filter(|&longest| longest > 0.0)
                .unwrap_or(1.0);
        Self {
            default: scale,
            scale,
        }
    }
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
    pub fn of(
        item: &DraftItem,
        is_open: bool,
        Sharing { default, scale }: Sharing,
    ) -> Result<Self, Diagnostic> {
        let rows = &item.key_rows;
        let read = |stated: &Stated| {
            words::number(&stated.text)
                .filter(|&points| points >= 0.0)
                .map(|points| points * scale)
                .ok_or_else(|| {
                    stated
                        .place
                        .has(ItemProblem::InvalidPoints {
                            item: item.id.clone(),
                        })
                        .found(&stated.text)
                })
        };
        let stated: Vec<f64> = rows
            .iter()
            .filter_map(|row| row.points.as_ref())
            .map(read)
            .try_collect()?;
        let stated_by_export = rows
            .iter()
            .any(|row| row.in_answers && row.points.is_some());

        // Nobody need have had full marks for an essay, but the right option always has them.
        let highest = item.highest_award();
        let exported =
            item.maximum
                .or(stated.first().copied().filter(|&points| {
                    stated_by_export || is_open && highest > 0.0 && points > highest
                }))
                .or(Some(highest).filter(|&points| points > 0.0));

        // Points that fill in what the file left unsaid are no correction, unless they drop the
        // item.
        let is_unscored =
            exported == Some(0.0) && rows.iter().any(|row| !row.in_answers && row.key.is_some());
        let first = |states: fn(&KeyRow) -> bool| rows.iter().position(states);
        let came_with_key = exported.is_none()
            && item.accepted.is_empty()
            && first(|row| row.points.is_some()) <= first(|row| row.key.is_some());
        let original = match exported {
            Some(points) if !stated_by_export && !is_unscored && !item.holds_points => points,
            _ => stated
                .first()
                .copied()
                .filter(|&points| points > 0.0 || stated_by_export || came_with_key)
                .or(exported.filter(|_| item.holds_points))
                .unwrap_or(default),
        };
        Ok(Self {
            original,
            in_force: stated.last().copied().unwrap_or(original),
            exported: exported.filter(|&points| points > 0.0).unwrap_or(default),
        })
    }
}
