//! Drawing a test to a blueprint.

use exam::{Diagnostic, Place};
use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wording::paper as say;
use wording::problem::BankProblem;

use crate::versions::{Version, scramble};
use crate::{Bank, Question};

#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    /// Always in the test. They count towards the topics and the total.
    pub named: Vec<String>,
    pub topics: Vec<(String, usize)>,
    /// The whole test's length, made up from topics that are not listed.
    pub count: Option<usize>,
    /// The mean weight to aim at, and how far off it may be.
    pub difficulty: Option<(f64, f64)>,
    pub versions: usize,
    pub seed: u64,
}

/// Questions that can stand in for each other, of which the first `taken` are in the test.
struct Pool<'a> {
    questions: Vec<&'a Question>,
    taken: usize,
}

/// Refuses with everything that the bank is short of.
pub fn draw<'a>(
    bank: &'a Bank,
    blueprint: &Blueprint,
) -> Result<Vec<Version<'a>>, Vec<Diagnostic>> {
    let mut random = ChaCha8Rng::seed_from_u64(blueprint.seed);
    let mut pools = pools(bank, blueprint)?;
    pools[1..]
        .iter_mut()
        .for_each(|pool| pool.questions.shuffle(&mut random));
    if let Some((target, tolerance)) = blueprint.difficulty {
        approach(
            &Place::file(&bank.name),
            &mut pools,
            target,
            tolerance,
            &mut random,
        )?;
    }
    let questions = pools
        .iter()
        .flat_map(|pool| &pool.questions[..pool.taken])
        .copied()
        .collect_vec();
    Ok(scramble(&questions, blueprint.versions, &mut random))
}

/// The named questions, then each topic's, then the rest.
fn pools<'a>(bank: &'a Bank, blueprint: &Blueprint) -> Result<Vec<Pool<'a>>, Vec<Diagnostic>> {
    let (place, mut short) = (Place::file(&bank.name), Vec::new());
    let mut named = Vec::new();
    for id in blueprint.named.iter().unique_by(|id| id.to_lowercase()) {
        match bank
            .questions
            .iter()
            .find(|question| question.id.to_lowercase() == id.to_lowercase())
        {
            Some(question) => named.push(question),
            None => short.push(place.has(BankProblem::NoSuchQuestion { id: id.clone() })),
        }
    }
    let free = || {
        bank.questions.iter().filter(|question| {
            !question.is_retired && named.iter().all(|taken| taken.id != question.id)
        })
    };
    let is_about =
        |question: &Question, topic: &str| question.topic.to_lowercase() == topic.to_lowercase();
    let mut pools = vec![Pool {
        taken: named.len(),
        questions: named.clone(),
    }];
    let mut add =
        |pools: &mut Vec<Pool<'a>>, what: String, questions: Vec<&'a Question>, taken: usize| {
            if let Some(lacking) = taken
                .checked_sub(questions.len())
                .filter(|&lacking| lacking > 0)
            {
                short.push(place.has(BankProblem::TooFewQuestions {
                    lacking,
                    what,
                    in_use: questions.len(),
                    taken,
                }));
            }
            pools.push(Pool { questions, taken });
        };
    for (topic, wanted) in blueprint
        .topics
        .iter()
        .map(|(topic, count)| (topic.to_lowercase(), *count))
        .into_grouping_map()
        .sum()
        .into_iter()
        .sorted()
    {
        let taken = wanted.saturating_sub(
            named
                .iter()
                .filter(|question| is_about(question, &topic))
                .count(),
        );
        add(
            &mut pools,
            say::on_topic(&topic),
            free()
                .filter(|question| is_about(question, &topic))
                .collect(),
            taken,
        );
    }
    let so_far: usize = pools.iter().map(|pool| pool.taken).sum();
    let others = free()
        .filter(|question| {
            blueprint
                .topics
                .iter()
                .all(|(topic, _)| !is_about(question, topic))
        })
        .collect();
    add(
        &mut pools,
        if blueprint.topics.is_empty() {
            say::IN_ALL
        } else {
            say::ON_OTHER_TOPICS
        }
        .into(),
        others,
        blueprint.count.unwrap_or(so_far).saturating_sub(so_far),
    );
    if blueprint.count.is_some_and(|count| count < so_far) || blueprint.count.unwrap_or(so_far) == 0
    {
        short.push(place.has(BankProblem::CountsDisagree { so_far }));
    }
    if short.is_empty() {
        Ok(pools)
    } else {
        Err(short)
    }
}

/// Swaps questions within their pools until the mean weight is near the target.
fn approach(
    place: &Place,
    pools: &mut [Pool<'_>],
    target: f64,
    tolerance: f64,
    random: &mut ChaCha8Rng,
) -> Result<(), Vec<Diagnostic>> {
    let unweighted = pools
        .iter()
        .filter(|pool| pool.taken > 0)
        .flat_map(|pool| &pool.questions)
        .filter(|question| question.weight.is_none());
    let unweighted = unweighted
        .map(|question| {
            question.place.has(BankProblem::Unweighted {
                question: question.id.clone(),
            })
        })
        .collect_vec();
    if !unweighted.is_empty() {
        return Err(unweighted);
    }
    let weight = |question: &&Question| question.weight.unwrap_or(0.0);
    let count = pools.iter().map(|pool| pool.taken).sum::<usize>() as f64;
    let extreme = |sign: f64| {
        sign * pools
            .iter()
            .flat_map(|pool| {
                pool.questions
                    .iter()
                    .map(|question| sign * weight(question))
                    .sorted_by(f64::total_cmp)
                    .take(pool.taken)
            })
            .sum::<f64>()
            / count
    };
    let (easiest, hardest) = (extreme(1.0), extreme(-1.0));
    let mut gap = pools
        .iter()
        .flat_map(|pool| &pool.questions[..pool.taken])
        .map(weight)
        .sum::<f64>()
        / count
        - target;
    let within_reach = (easiest - tolerance..=hardest + tolerance).contains(&target);
    for _ in 0..if within_reach { 200_000 } else { 0 } {
        if gap.abs() <= tolerance + 1e-9 {
            return Ok(());
        }
        let pool = &mut pools[random.random_range(0..pools.len())];
        if (1..pool.questions.len()).contains(&pool.taken) {
            let (inside, outside) = (
                random.random_range(0..pool.taken),
                random.random_range(pool.taken..pool.questions.len()),
            );
            let after =
                gap + (weight(&pool.questions[outside]) - weight(&pool.questions[inside])) / count;
            // The odd step backwards gets past a dead end.
            if after.abs() <= gap.abs() || random.random_ratio(1, 50 * count as u32) {
                pool.questions.swap(inside, outside);
                gap = after;
            }
        }
    }
    Err(vec![place.has(BankProblem::DifficultyOutOfReach {
        target,
        tolerance,
        easiest,
        hardest,
    })])
}
