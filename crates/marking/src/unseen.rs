//! Credit that a platform gave, and that its export does not show.

use exam::{ItemId, Kind, SittingId, Test, Visibility};
use itertools::Itertools;
use scoring::{JudgedItem, Outcome};

use crate::as_filed::{code_in_file, earned, sums, tolerance};
use crate::worth::plain_worth;

/// The most that the platform may have given for a response beyond what can be seen.
pub(crate) fn unseen_credit(item: &JudgedItem<'_>, code: usize) -> f64 {
    let response = &item.responses()[code];
    let is_unseen = match item.item.visibility {
        Visibility::Whole => false,
        Visibility::Doubtful => item.judgements[code].outcome == Outcome::Incorrect,
        Visibility::Hidden => true,
    };
    let worth = plain_worth(item, code);
    if is_unseen && response.award.is_none() {
        worth.possible - worth.earned
    } else {
        0.0
    }
}

/// The short answers for which the totals show credit that the key does not, as a tolerance gives.
pub(crate) fn items_with_unseen_credit(test: &Test) -> Vec<ItemId> {
    let is_suspect = |&id: &ItemId| {
        let item = &test.items()[id];
        item.visibility == Visibility::Doubtful && item.kind == Kind::Text
    };
    let suspects = test.item_ids().filter(is_suspect).collect_vec();
    if suspects.is_empty() {
        return suspects;
    }
    let judged = test
        .item_ids()
        .map(|id| JudgedItem::original(test, id, 0))
        .collect_vec();
    let items = judged.iter().collect_vec();
    let (sums, tolerance) = (sums(test, &items, earned), tolerance(&items));
    let has_more = |&sitting: &SittingId| {
        test.sittings()[sitting].stated_total.or_nan() > sums[sitting] + tolerance
    };
    let with_more = test.sitting_ids().filter(has_more).collect_vec();
    let is_implicated = |&item: &ItemId| {
        with_more.iter().any(|&sitting| {
            unseen_credit(items[item], code_in_file(test, item, sitting).into()) > 0.0
        })
    };
    suspects.into_iter().filter(is_implicated).collect()
}
