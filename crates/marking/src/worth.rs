//! What one response adds to the mark.

use exam::{Award, Key, Role, Usage};
use scoring::{JudgedItem, Judgement, Outcome};
use stats::describe::billionths;

use crate::policy::{Policy, Scoring};

/// Points earned, of points possible.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    pub earned: f64,
    pub possible: f64,
}

impl Worth {
    pub fn share(self) -> f64 {
        self.earned / self.possible
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self {
            earned: self.earned * factor,
            possible: self.possible * factor,
        }
    }

    /// By more than the errors of binary arithmetic.
    pub(crate) fn differs_from(self, other: Self) -> bool {
        billionths(self.earned) != billionths(other.earned)
            || billionths(self.possible) != billionths(other.possible)
    }
}

impl std::ops::AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            earned: self.earned + other.earned,
            possible: self.possible + other.possible,
        };
    }
}

pub(crate) fn worth(policy: &Policy, item: &JudgedItem<'_>, code: usize) -> Worth {
    let plain = plain_worth(item, code).times(for_each_point(policy, item));
    let is_adjusted = matches!(item.responses()[code].award, Some(Award::Adjusted { .. }));
    if is_adjusted || item.role != Role::Analysed || code == 0 {
        return plain;
    }
    Worth {
        earned: earned_by(policy, item, &item.judgements[code]),
        ..plain
    }
}

/// What a right answer earns.
pub(crate) fn full_points(policy: &Policy, item: &JudgedItem<'_>) -> f64 {
    for_each_point(policy, item) * item.points()
}

fn for_each_point(policy: &Policy, item: &JudgedItem<'_>) -> f64 {
    policy
        .scoring_of(item.item)
        .and_then(Scoring::rule)
        .map_or(1.0, |rule| rule.correct)
}

/// The points that an answer earns under the item's scoring.
pub(crate) fn earned_by(policy: &Policy, item: &JudgedItem<'_>, judgement: &Judgement) -> f64 {
    let fraction = match (
        policy.scoring_of(item.item),
        partial_credit(policy, item, judgement),
    ) {
        (_, Some(partial)) => partial * for_each_point(policy, item),
        (None, _) => judgement.earned,
        (Some(Scoring::Method(method)), _) => item.value(method, judgement),
        (Some(Scoring::Rule(rule)), _) => match judgement.outcome {
            _ if judgement.credit > 0.0 || item.is_partial => judgement.credit * rule.correct,
            Outcome::Omitted => rule.omitted,
            _ => rule.wrong,
        },
    };
    fraction * item.points()
}

pub(crate) fn partial_credit(
    policy: &Policy,
    item: &JudgedItem<'_>,
    judgement: &Judgement,
) -> Option<f64> {
    let Key::Exactly(key) = &item.marking.key else {
        return None;
    };
    let applies =
        policy.partial_credit && judgement.outcome == Outcome::Incorrect && judgement.credit == 0.0;
    Some(scoring::partial_credit(
        item.item.options.count()?,
        *key,
        judgement.chosen,
    ))
    .filter(|&credit| applies && credit > 0.0)
}

/// What a response earns with no rule of the department's.
pub(crate) fn plain_worth(item: &JudgedItem<'_>, code: usize) -> Worth {
    let earned = match item.role {
        _ if code == 0 => return Worth::default(),
        Role::Dropped | Role::Pretest => return Worth::default(),
        Role::Everyone if !matches!(item.responses()[code].award, Some(Award::Adjusted { .. })) => {
            1.0
        }
        _ => item.judgements[code].earned,
    };
    Worth {
        earned: earned * item.points(),
        possible: if item.marking.usage == Usage::Bonus {
            0.0
        } else {
            item.points()
        },
    }
}
