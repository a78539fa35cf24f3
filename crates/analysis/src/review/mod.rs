//! Which items are broken. Each rule asks for evidence that a class of this size can give, so a
//! small class accuses no more sound items than a large one.

mod other_key;

use itertools::Itertools;
use marking::Class;
use results::fairness::{Comparison, EtsClass};
use results::findings::{CAN_CORRELATE, Finding, Flag};
use results::items::ItemResult;
use scoring::JudgedItem;
use stats::describe::median;
use stats::interval::wilson;

use crate::items::Described;
use other_key::Suspicion;

/// With fewer other items than this to rank students by, no item is accused.
const FEWEST_OTHER_ITEMS: usize = 3;
/// The top of the item-rest correlation's interval must be below this.
const NO_DISCRIMINATION: f64 = 0.12;
/// The bottom of the difficulty's interval must be above this.
const TOO_EASY: f64 = 0.95;
/// The top of the difficulty's interval must be below this, and below chance.
const TOO_HARD: f64 = 0.25;
/// The share who stopped early must exceed the usual omit rate by this much.
const NOT_REACHED: f64 = 0.10;
/// The top of an option's interval must be below this.
const UNUSED_OPTION: f64 = 0.06;

pub(crate) struct Review {
    /// With their flags.
    pub items: Vec<ItemResult>,
    /// Worst first.
    pub findings: Vec<Finding>,
}

pub(crate) fn review(class: &Class<'_>, described: Vec<Described>, dif: &[Comparison]) -> Review {
    let analysed = described
        .iter()
        .map(|item| &item.result)
        .filter(|item| item.analysed);
    let first_half = analysed.take(class.analysed().count().div_ceil(2));
    let usual_omits =
        median(first_half.filter_map(|item| item.omitted.get()).collect()).unwrap_or(0.0);
    let can_rank = class.analysed().count() > FEWEST_OTHER_ITEMS;
    let suspicions = if can_rank {
        other_key::suspicions(class, &described)
    } else {
        vec![None; described.len()]
    };
    let (mut items, mut findings) = (Vec::new(), Vec::new());
    for ((item, Described { result, .. }), suspicion) in
        class.items.iter().zip(described).zip(suspicions)
    {
        let not_reached = result
            .not_reached
            .get()
            .and_then(|share| wilson(share, class.size as f64));
        let is_not_reached = not_reached.is_some_and(|share| share.low > usual_omits + NOT_REACHED);
        let mut differences = dif.iter().flat_map(|comparison| &comparison.items);
        let is_unfair =
            differences.any(|found| found.id == result.id && found.class == Some(EtsClass::C));
        let main = suspicion
            .map(|suspicion| suspicion.flag)
            .or_else(|| weakness(item, &result, can_rank, is_not_reached));
        let flags = [
            main,
            is_unfair.then_some(Flag::Dif),
            is_not_reached.then_some(Flag::NotReached),
        ];
        let flags = flags
            .into_iter()
            .flatten()
            .filter(|_| result.is_examined())
            .collect_vec();
        findings.extend(flags.iter().map(|&flag| finding(item, flag, suspicion)));
        items.push(with_flags(result, item, flags, suspicion));
    }
    let strength = |finding: &Finding| finding.evidence.get().unwrap_or(0.0);
    findings.sort_by(|a, b| {
        (!a.is_open(), a.flag)
            .cmp(&(!b.is_open(), b.flag))
            .then(strength(b).total_cmp(&strength(a)))
    });
    Review { items, findings }
}

fn finding(item: &JudgedItem<'_>, flag: Flag, suspicion: Option<Suspicion>) -> Finding {
    let suspicion = suspicion.filter(|suspicion| suspicion.flag == flag);
    Finding {
        item: item.item.id.clone(),
        index: item.id.index(),
        flag,
        option: suspicion.map(|suspicion| suspicion.option),
        evidence: suspicion.map(|suspicion| suspicion.evidence).into(),
        decision: item.item.decision.clone(),
        what_if: Vec::new(),
    }
}

/// A decision in the key table settles all of an item's flags.
fn with_flags(
    result: ItemResult,
    item: &JudgedItem<'_>,
    flags: Vec<Flag>,
    suspicion: Option<Suspicion>,
) -> ItemResult {
    let unused_options = unused_options(&result);
    if item.item.decision.is_some() {
        return ItemResult {
            reviewed: flags,
            unused_options,
            ..result
        };
    }
    let other_key = suspicion.filter(|suspicion| suspicion.flag == Flag::Miskey);
    let suggested_key = other_key.map(|suspicion| result.choices[suspicion.option].id.clone());
    ItemResult {
        flags,
        unused_options,
        suggested_key,
        ..result
    }
}

/// The worst that is to be said of an item whose key looks right.
fn weakness(
    item: &JudgedItem<'_>,
    result: &ItemResult,
    can_rank: bool,
    is_not_reached: bool,
) -> Option<Flag> {
    // At the extremes of difficulty a correlation cannot be high, and its interval is unsound.
    let can_correlate = can_rank && CAN_CORRELATE.contains(&result.difficulty.or_nan());
    let chance = item
        .effective_options
        .map_or(TOO_HARD, |n| n.recip().clamp(0.1, TOO_HARD));
    let rules = [
        (
            Flag::NegativeDiscrimination,
            can_correlate && result.item_rest_high.or_nan() < 0.0,
        ),
        (
            Flag::NoDiscrimination,
            can_correlate && result.item_rest_high.or_nan() < NO_DISCRIMINATION,
        ),
        (
            Flag::TooHard,
            result.difficulty_high.or_nan() < chance && !is_not_reached,
        ),
        (Flag::TooEasy, result.difficulty_low.or_nan() > TOO_EASY),
    ];
    rules
        .into_iter()
        .find_map(|(flag, applies)| applies.then_some(flag))
}

/// On an easy item few take any distractor, which says nothing against it.
fn unused_options(item: &ItemResult) -> Vec<exam::Quote> {
    let can_tell = item.options.is_some() && item.difficulty.or_nan() < 0.9;
    let is_unused = |share: f64| {
        share < 0.02
            && wilson(share, item.students as f64).is_some_and(|share| share.high < UNUSED_OPTION)
    };
    let unused = item
        .choices
        .iter()
        .filter(|choice| can_tell && !choice.is_key && is_unused(choice.share.or_nan()));
    unused.map(|choice| choice.id.clone()).collect()
}
