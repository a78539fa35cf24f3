//! Which items are broken. Each rule asks for evidence that a class of this size can give, so a
//! small class accuses no more sound items than a large one.

mod other_key;

use exam::Figure;
use serde::{Deserialize, Serialize};
use stats::describe::median;
use stats::interval::wilson;

use crate::class::Class;
use crate::fairness::{Comparison, EtsClass};
use crate::items::{Givers, ItemResult};
use crate::judged::Judged;
use crate::what_if::WhatIf;

/// Below this many students, or this many other items, nothing is accused.
pub const FEWEST_STUDENTS: usize = 10;
const FEWEST_OTHER_ITEMS: usize = 3;
/// The difficulties at which a low correlation counts against an item.
pub const CAN_CORRELATE: std::ops::Range<f64> = 0.05..0.95;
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

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Miskey,
    SecondAnswer,
    NegativeDiscrimination,
    NoDiscrimination,
    Dif,
    NotReached,
    TooHard,
    TooEasy,
}

impl Flag {
    pub fn title(self) -> &'static str {
        [
            "Wrong key?",
            "Two answers?",
            "Backwards",
            "No discrimination",
            "Group difference",
            "Not reached",
            "Too hard",
            "Too easy",
        ][self as usize]
    }

    /// Whether marks may be wrong because of it, as opposed to the item being poor value.
    pub fn is_fault(self) -> bool {
        self <= Self::NegativeDiscrimination
    }

    /// Whether the item does harm or no good, as opposed to being pitched wrongly.
    pub fn is_serious(self) -> bool {
        self <= Self::Dif
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub item: String,
    /// Into the results' items.
    #[serde(skip)]
    pub index: usize,
    pub flag: Flag,
    /// The option that the evidence points to, as an index into the item's choices.
    #[serde(skip)]
    pub option: Option<usize>,
    /// The log Bayes factor, for the two findings about the key.
    pub evidence: Figure,
    /// What the key table says was decided; the finding is then "reviewed".
    pub decision: Option<String>,
    pub what_if: Vec<WhatIf>,
}

impl Finding {
    /// Whether no decision has settled it.
    pub fn is_open(&self) -> bool {
        self.decision.is_none()
    }
}

pub(crate) fn is_examined(item: &ItemResult) -> bool {
    item.analysed && item.students >= FEWEST_STUDENTS
}

/// Flags the items, and returns the findings, worst first.
pub(crate) fn review(
    class: &Class<'_>,
    givers: &[Vec<Givers>],
    results: &mut [ItemResult],
    dif: &[Comparison],
) -> Vec<Finding> {
    let first_half = results.iter().filter(|item| item.analysed).take(class.analysed().count().div_ceil(2));
    let usual_omits = median(first_half.filter_map(|item| item.omitted.get()).collect()).unwrap_or(0.0);
    let can_rank = class.analysed().count() > FEWEST_OTHER_ITEMS;
    let suspicions = if can_rank { other_key::suspicions(class, givers, results) } else { vec![None; results.len()] };

    let mut findings = Vec::new();
    for (item, suspicion) in class.items.iter().zip(suspicions) {
        let result = &mut results[item.index];
        result.unused_options = unused_options(result);
        if !is_examined(result) {
            continue;
        }
        let not_reached = result.not_reached.get().and_then(|share| wilson(share, class.size as f64));
        let is_not_reached = not_reached.is_some_and(|share| share.low > usual_omits + NOT_REACHED);
        let mut differences = dif.iter().flat_map(|comparison| &comparison.items);
        let is_unfair = differences.any(|found| found.id == result.id && found.class == Some(EtsClass::C));
        let main =
            suspicion.map(|suspicion| suspicion.flag).or_else(|| weakness(item, result, can_rank, is_not_reached));

        for flag in
            [main, is_unfair.then_some(Flag::Dif), is_not_reached.then_some(Flag::NotReached)].into_iter().flatten()
        {
            let suspicion = suspicion.filter(|suspicion| suspicion.flag == flag);
            let finding = Finding {
                item: result.id.clone(),
                index: item.index,
                flag,
                option: suspicion.map(|suspicion| suspicion.option),
                evidence: suspicion.map(|suspicion| suspicion.evidence).into(),
                decision: item.item.decision.clone(),
                what_if: Vec::new(),
            };
            if finding.is_open() { &mut result.flags } else { &mut result.reviewed }.push(flag);
            if flag == Flag::Miskey && finding.is_open() {
                result.suggested_key = finding.option.map(|option| result.choices[option].id.clone());
            }
            findings.push(finding);
        }
    }
    let strength = |finding: &Finding| finding.evidence.get().unwrap_or(0.0);
    findings
        .sort_by(|a, b| (!a.is_open(), a.flag).cmp(&(!b.is_open(), b.flag)).then(strength(b).total_cmp(&strength(a))));
    findings
}

/// The worst that is to be said of an item whose key looks right.
fn weakness(item: &Judged<'_>, result: &ItemResult, can_rank: bool, is_not_reached: bool) -> Option<Flag> {
    // At the extremes of difficulty a correlation cannot be high, and its interval is unsound.
    let can_correlate = can_rank && CAN_CORRELATE.contains(&result.difficulty.or_nan());
    let chance = item.n.map_or(TOO_HARD, |n| n.recip().clamp(0.1, TOO_HARD));
    let rules = [
        (Flag::NegativeDiscrimination, can_correlate && result.item_rest_high.or_nan() < 0.0),
        (Flag::NoDiscrimination, can_correlate && result.item_rest_high.or_nan() < NO_DISCRIMINATION),
        (Flag::TooHard, result.difficulty_high.or_nan() < chance && !is_not_reached),
        (Flag::TooEasy, result.difficulty_low.or_nan() > TOO_EASY),
    ];
    rules.into_iter().find_map(|(flag, applies)| applies.then_some(flag))
}

/// On an easy item few take any distractor, which says nothing against it.
fn unused_options(item: &ItemResult) -> Vec<exam::Quote> {
    let can_tell = item.options.is_some() && item.difficulty.or_nan() < 0.9;
    let is_unused = |share: f64| {
        share < 0.02 && wilson(share, item.students as f64).is_some_and(|share| share.high < UNUSED_OPTION)
    };
    let unused = item.choices.iter().filter(|choice| can_tell && !choice.is_key && is_unused(choice.share.or_nan()));
    unused.map(|choice| choice.id.clone()).collect()
}
