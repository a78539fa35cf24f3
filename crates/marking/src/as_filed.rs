//! The answers as the file had them, before any adjustment, which is what its totals were made
//! from.

use exam::{Code, ItemId, Replaced, SittingId, Test};
use itertools::Itertools;
use scoring::JudgedItem;
use scoring::totals::ROUNDING;

use crate::worth::plain_worth;

/// The code that a sitting had for an item before any adjustment.
pub(crate) fn code_in_file(test: &Test, item: ItemId, sitting: SittingId) -> Code {
    let own = test
        .responses()
        .adjustments
        .iter()
        .filter(|adjustment| adjustment.sitting == sitting);
    let replaced = own
        .filter_map(|adjustment| adjustment.replaced)
        .find(|replaced| replaced.item == item);
    replaced.map_or(test.answers(item).codes[sitting], |replaced| replaced.code)
}

/// Each sitting's sum of a value of its responses, as the file had them.
pub(crate) fn sums(
    test: &Test,
    items: &[&JudgedItem<'_>],
    value: impl Fn(&JudgedItem<'_>, usize) -> f64,
) -> Vec<f64> {
    // The file's totals know nothing of the exam's other files.
    let value = |item: &JudgedItem<'_>, code: usize| {
        if item.item.joined_from.is_some() {
            0.0
        } else {
            value(item, code)
        }
    };
    let mut sums = vec![0.0; test.sittings().len()];
    for item in items {
        item.add_to(
            &mut sums,
            &(0..item.judgements.len())
                .map(|code| value(item, code))
                .collect_vec(),
        );
    }
    for adjustment in &test.responses().adjustments {
        let Some(Replaced { item, code }) = adjustment.replaced else {
            continue;
        };
        let item = items[item];
        sums[adjustment.sitting] +=
            value(item, code.into()) - value(item, item.code(adjustment.sitting));
    }
    sums
}

pub(crate) fn earned(item: &JudgedItem<'_>, code: usize) -> f64 {
    plain_worth(item, code).earned
}

pub(crate) fn tolerance(items: &[&JudgedItem<'_>]) -> f64 {
    let smallest = items
        .iter()
        .map(|item| item.points())
        .filter(|&points| points > 0.0)
        .fold(f64::INFINITY, f64::min);
    // Each item and the total may have been rounded.
    (ROUNDING * (items.len() + 1) as f64).min(0.4 * smallest)
}

/// Each item from which a student is excused.
pub(crate) fn excusals(test: &Test) -> impl Iterator<Item = (SittingId, ItemId)> {
    let adjusted = test
        .responses()
        .adjustments
        .iter()
        .filter_map(|change| Some((change.sitting, change.replaced?.item)));
    adjusted.filter(|&(sitting, item)| test.answers(item).codes[sitting] == 0)
}
