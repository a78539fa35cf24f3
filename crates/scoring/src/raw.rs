//! Each sitting's plain counts and points, before any method or rule.

use exam::{Role, SittingId};

use crate::{JudgedItem, Method, Outcome};

/// Each list has a value for each sitting.
pub struct RawScores {
    pub outcomes: Vec<OutcomeCounts>,
    /// Points earned and points shown, on the analysed items.
    pub total: Vec<f64>,
    pub possible: Vec<f64>,
}

impl RawScores {
    pub fn new(items: &[JudgedItem<'_>], sittings: usize) -> Self {
        let (mut total, mut possible) = (vec![0.0; sittings], PointsShown::new(sittings));
        for item in items.iter().filter(|item| item.role == Role::Analysed) {
            item.add_to(
                &mut total,
                &item.table(0.0, |judgement| item.points() * judgement.credit),
            );
            possible.add(item);
        }
        Self {
            outcomes: count_outcomes(items.iter(), sittings),
            total,
            possible: possible.finish(),
        }
    }

    /// The share of the points earned, by which students are ranked.
    pub fn proportion(&self, sitting: SittingId) -> f64 {
        if self.possible[sitting] > 0.0 {
            self.total[sitting] / self.possible[sitting]
        } else {
            0.0
        }
    }
}

/// How many of a sitting's right-or-wrong items had each outcome.
#[derive(Clone, Copy)]
pub struct OutcomeCounts {
    pub correct: u16,
    pub incorrect: u16,
    pub omitted: u16,
}

impl OutcomeCounts {
    pub fn answered(self) -> u16 {
        self.correct + self.incorrect
    }

    pub fn shown(self) -> u16 {
        self.answered() + self.omitted
    }
}

pub fn count_outcomes<'a>(
    items: impl Iterator<Item = &'a JudgedItem<'a>>,
    sittings: usize,
) -> Vec<OutcomeCounts> {
    // The three counts share a word, so that one pass adds them all.
    let mut packed = vec![0u64; sittings];
    for item in items.filter(|item| item.enters(Method::Ckm)) {
        item.add_to(
            &mut packed,
            &item.table(0, |judgement| 1 << (16 * judgement.outcome as u64)),
        );
    }
    let unpack = |counts: u64| {
        let count = |outcome: Outcome| (counts >> (16 * outcome as u64)) as u16;
        OutcomeCounts {
            correct: count(Outcome::Correct),
            incorrect: count(Outcome::Incorrect),
            omitted: count(Outcome::Omitted),
        }
    };
    packed.into_iter().map(unpack).collect()
}

/// Each sitting's points shown.
pub(crate) struct PointsShown {
    to_everyone: f64,
    to_some: Vec<f64>,
}

impl PointsShown {
    pub fn new(sittings: usize) -> Self {
        Self {
            to_everyone: 0.0,
            to_some: vec![0.0; sittings],
        }
    }

    pub fn add(&mut self, item: &JudgedItem<'_>) {
        if item.has_gaps {
            item.add_to(&mut self.to_some, &item.table(0.0, |_| item.points()));
        } else {
            self.to_everyone += item.points();
        }
    }

    pub fn finish(self) -> Vec<f64> {
        self.to_some
            .into_iter()
            .map(|points| points + self.to_everyone)
            .collect()
    }
}
