//! Adair and Jaeger's check: do the weakest students reach chance on the four hardest items?

use exam::{Figure, SittingId};
use itertools::Itertools;
use marking::Class;
use results::findings::Flag;
use results::guessing::{
    Guessing, GuessingVerdict, HARDEST, ItemOutcomes, RestRanked, WEAKEST_SHARE,
};
use results::items::ItemResult;
use scoring::{JudgedItem, Outcome};
use serde::{Deserialize, Serialize};
use stats::describe::{billionths, lowest_share};
use stats::interval::clopper_pearson;

use crate::spread::limits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HardItem {
    pub id: String,
    /// Among its test's items.
    pub index: usize,
    pub difficulty: f64,
    pub points: f64,
    pub chance: Figure,
    pub looks_miskeyed: bool,
}

/// One student: their rank with the hardest items and without, and their outcomes on them.
pub(crate) struct Respondent {
    pub rank: f64,
    pub rest_rank: f64,
    pub outcomes: [Outcome; HARDEST],
}

/// The hardest of `items`, ties in their order.
pub(crate) fn hardest<T>(items: impl Iterator<Item = T>, difficulty: impl Fn(&T) -> f64) -> Vec<T> {
    items
        .sorted_by_key(|item| billionths(difficulty(item)))
        .take(HARDEST)
        .collect()
}

pub(crate) fn hardest_of_test(class: &Class<'_>, results: &[ItemResult]) -> Vec<HardItem> {
    let describe = |item: &JudgedItem<'_>| {
        let result = &results[item.id];
        let looks_miskeyed = result.flags.contains(&Flag::Miskey);
        Some(HardItem {
            id: result.id.clone(),
            index: item.id.index(),
            difficulty: result.difficulty.get()?,
            points: item.points(),
            chance: item.effective_options.map(f64::recip).into(),
            looks_miskeyed,
        })
    };
    hardest(class.dichotomous().filter_map(describe), |item| {
        item.difficulty
    })
}

pub(crate) fn of_test(class: &Class<'_>, items: &[HardItem]) -> Option<Guessing> {
    if items.len() < HARDEST || class.analysed().count() <= HARDEST {
        return None;
    }
    let respondent = |sitting: SittingId| {
        let outcomes = std::array::from_fn(|at| class.items[items[at].index].of(sitting).outcome);
        let (total, possible) = without(
            class.raw.total[sitting],
            class.raw.possible[sitting],
            items.iter().zip(outcomes),
        );
        Respondent {
            rank: class.raw.proportion(sitting),
            rest_rank: total / possible.max(1e-3),
            outcomes,
        }
    };
    check(items, &class.members().map(respondent).collect_vec())
}

/// A total and its points possible, less some items.
pub(crate) fn without<'a>(
    total: f64,
    possible: f64,
    items: impl Iterator<Item = (&'a HardItem, Outcome)>,
) -> (f64, f64) {
    items.fold((total, possible), |(total, possible), (item, outcome)| {
        (
            total - item.points * f64::from(outcome == Outcome::Correct),
            possible - item.points * f64::from(outcome != Outcome::NotShown),
        )
    })
}

pub(crate) fn check(items: &[HardItem], class: &[Respondent]) -> Option<Guessing> {
    if class.len() < 4 {
        return None;
    }
    let weakest = |rank: fn(&Respondent) -> f64| {
        class
            .iter()
            .zip(lowest_share(class.iter().map(rank), WEAKEST_SHARE))
            .filter(|(_, is_weak)| *is_weak)
            .map(|(student, _)| student)
            .collect_vec()
    };
    let group = weakest(|student| student.rank);
    let outcomes = |(at, item): (usize, &HardItem)| {
        let count = |outcome| {
            group
                .iter()
                .filter(|student| student.outcomes[at] == outcome)
                .count() as f64
        };
        let share =
            |outcome| (count(outcome) / (group.len() as f64 - count(Outcome::NotShown))).into();
        ItemOutcomes {
            id: item.id.clone(),
            difficulty: item.difficulty,
            correct: share(Outcome::Correct),
            incorrect: share(Outcome::Incorrect),
            omitted: share(Outcome::Omitted),
        }
    };
    let mut distribution = [0; HARDEST + 1];
    group.iter().for_each(|student| {
        distribution[student
            .outcomes
            .iter()
            .filter(|&&outcome| outcome == Outcome::Correct)
            .count()] += 1
    });

    let by_rest = weakest(|student| student.rest_rank);
    let count = |wanted| {
        by_rest
            .iter()
            .flat_map(|student| student.outcomes)
            .filter(|&outcome| outcome == wanted)
            .count()
    };
    let (right, attempted) = (
        count(Outcome::Correct),
        count(Outcome::Correct) + count(Outcome::Incorrect),
    );
    let (interval, chance) = (
        clopper_pearson(right, attempted),
        Figure::from(items.iter().map(|item| item.chance.or_nan()).sum::<f64>() / HARDEST as f64),
    );
    let miskeyed = items
        .iter()
        .filter(|item| item.looks_miskeyed)
        .map(|item| item.id.clone())
        .collect_vec();
    let verdict = match (interval, chance.get()) {
        _ if !miskeyed.is_empty() => GuessingVerdict::SuspectKey,
        (None, _) => GuessingVerdict::NothingAttempted,
        (_, None) => GuessingVerdict::NoChanceLevel,
        (Some(rate), Some(chance)) if rate.high < chance => GuessingVerdict::BelowChance,
        (Some(rate), Some(chance)) if rate.low > chance => GuessingVerdict::AboveChance,
        _ => GuessingVerdict::ConsistentWithGuessing,
    };
    let (low, high) = limits(interval);
    let rest_ranked = RestRanked {
        students: by_rest.len(),
        attempted,
        rate: (right as f64 / attempted as f64).into(),
        low,
        high,
        chance,
    };
    Some(Guessing {
        students: group.len(),
        items: items.iter().enumerate().map(outcomes).collect(),
        distribution,
        rest_ranked,
        verdict,
        miskeyed,
    })
}
