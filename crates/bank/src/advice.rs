//! Whether to keep, revise or retire a question, from all its uses.

use exam::Figure;
use itertools::Itertools;
use report::format::{percent, two};
use results::findings::Flag;
use serde::Serialize;
use stats::interval;
use wording::history as say;
use wording::text::some_of;

use crate::Question;
use crate::uses::Use;

/// A change in the share right that is worth a look, if it is also beyond chance.
const DRIFT: f64 = 0.15;

/// The top of the pooled correlation's interval must be below this.
const WEAK: f64 = 0.15;

/// The pooled share right must be wholly outside this.
const USEFUL_DIFFICULTY: [f64; 2] = [0.25, 0.95];

/// Most in need of work first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    Retire,
    Revise,
    Keep,
    Unused,
    Retired,
}

pub(crate) fn pooled_difficulty<'a>(uses: impl Iterator<Item = &'a Use>) -> (f64, f64) {
    let (right, students) = uses
        .filter_map(|used| Some((used.difficulty.get()?, used.students as f64)))
        .fold((0.0, 0.0), |(right, all), (share, students)| {
            (right + share * students, all + students)
        });
    (right / students, students)
}

pub(crate) fn review(question: &Question, uses: Vec<Use>, strength: &[f64]) -> QuestionHistory {
    let (difficulty, students) = pooled_difficulty(uses.iter());
    // Fisher's z, weighted by n - 3. A use with the wrong key says nothing of the question itself.
    let sound = || {
        uses.iter()
            .filter(|used| used.students > 3 && !used.flags.contains(&Flag::Miskey))
    };
    let (sum, weight) = sound()
        .filter_map(|used| {
            Some((
                used.item_rest.get()?.clamp(-0.999, 0.999).atanh(),
                used.students as f64 - 3.0,
            ))
        })
        .fold((0.0, 0.0), |(sum, all), (z, weight)| {
            (sum + z * weight, all + weight)
        });
    let item_rest = (sum / weight).tanh();
    let top = interval::correlation(item_rest, weight + 3.0).map_or(f64::NAN, |limits| limits.high);
    let drift = drift(&uses, strength);
    let limits = interval::wilson(difficulty, students);
    let is_weak = top < WEAK && results::findings::CAN_CORRELATE.contains(&difficulty);
    let (advice, reason) = match uses.last() {
        _ if question.is_retired => (Advice::Retired, say::RETIRED_IN_BANK.into()),
        None => (Advice::Unused, say::NOT_USED_YET.into()),
        Some(latest) if latest.suggested_key.is_some() => {
            (Advice::Revise, say::KEY_LOOKED_WRONG.into())
        }
        Some(latest)
            if latest.key == latest.key.to_uppercase()
                && exam::Key::special(&latest.key).is_some() =>
        {
            (Advice::Revise, say::WAS_DROPPED.into())
        }
        Some(latest)
            if latest.key.len() < 20
                && !question.options.is_empty()
                && ingest::notation::letters(&latest.key).is_some()
                && latest.key != question.master_key() =>
        {
            (Advice::Revise, say::SCORED_WITH_OTHER_KEY.into())
        }
        _ if is_weak && (sound().count() > 1 || top < 0.0) => {
            (Advice::Retire, say::pooled_r_is_low(two(item_rest)))
        }
        _ if is_weak => (Advice::Revise, say::r_was_low(two(item_rest))),
        Some(latest) if !latest.flags.is_empty() => (
            Advice::Revise,
            say::flagged(some_of(
                latest
                    .flags
                    .iter()
                    .map(|flag| flag.title().trim_end_matches('?').to_lowercase()),
                3,
            )),
        ),
        _ if limits.is_some_and(|limits| {
            limits.high < USEFUL_DIFFICULTY[0] || limits.low > USEFUL_DIFFICULTY[1]
        }) =>
        {
            (
                Advice::Revise,
                say::too_extreme(
                    percent(difficulty),
                    if difficulty < 0.5 {
                        say::HARD
                    } else {
                        say::EASY
                    },
                ),
            )
        }
        _ if drift.is_some_and(|(change, is_clear)| is_clear && change > DRIFT) => {
            (Advice::Revise, say::BECAME_EASIER.into())
        }
        _ if drift.is_some_and(|(change, is_clear)| is_clear && change < -DRIFT) => {
            (Advice::Revise, say::BECAME_HARDER.into())
        }
        _ => (Advice::Keep, say::NOTHING_AGAINST_IT.into()),
    };
    QuestionHistory {
        id: question.id.clone(),
        topic: question.topic.clone(),
        text: question.text.clone(),
        advice,
        reason,
        students: students as usize,
        difficulty: difficulty.into(),
        item_rest: item_rest.into(),
        drift: drift.map(|(change, _)| change).into(),
        uses,
    }
}

/// The latest use's share right less the earlier ones', and whether that is beyond chance.
fn drift(uses: &[Use], strength: &[f64]) -> Option<(f64, bool)> {
    let (latest, earlier) = uses.split_last()?;
    let in_latest_class = |used: &Use| {
        let difficulty = used.difficulty.or_nan() - strength[used.order] + strength[latest.order];
        Use {
            difficulty: difficulty.clamp(0.0, 1.0).into(),
            ..used.clone()
        }
    };
    let earlier = earlier.iter().map(in_latest_class).collect_vec();
    let (now, before) = (
        pooled_difficulty([latest].into_iter()),
        pooled_difficulty(earlier.iter()),
    );
    interval::difference(now, before)
        .map(|limits| (now.0 - before.0, limits.low > 0.0 || limits.high < 0.0))
}

#[derive(Clone, Debug, Serialize)]
pub struct QuestionHistory {
    pub id: String,
    pub topic: String,
    pub text: String,
    pub advice: Advice,
    pub reason: String,
    pub students: usize,
    pub difficulty: Figure,
    pub item_rest: Figure,
    /// The latest use's share right less the earlier ones', allowing for the strength of each
    /// class.
    pub drift: Figure,
    pub uses: Vec<Use>,
}
