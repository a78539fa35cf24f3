//! What one response adds to the mark.

use exam::{Award, Key, Role};
use scoring::{JudgedItem, Outcome};
use stats::describe::billionths;

use crate::policy::{Policy, Scoring};

/// Points earned, of points possible.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    pub earned: f64,
    pub possible: f64,
}

impl Worth {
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
    let judgement = &item.judgements[code];
    let plain = plain_worth(item, code);
    let partial = partial_credit(policy, item, code);
    let is_fixed = matches!(item.responses()[code].award, Some(Award::Adjusted { .. }))
        || item.role != Role::Analysed
        || code == 0;
    let scale = policy
        .scoring
        .and_then(Scoring::rule)
        .map_or(1.0, |rule| rule.correct);
    let fraction = match (policy.scoring, partial) {
        _ if is_fixed => return plain.times(scale),
        (_, Some(partial)) => partial * scale,
        (None, _) => judgement.earned,
        (Some(Scoring::Method(method)), _) => item.value(method, judgement),
        (Some(Scoring::Rule(rule)), _) => match judgement.outcome {
            _ if judgement.credit > 0.0 || item.is_partial => judgement.credit * rule.correct,
            Outcome::Omitted => rule.omitted,
            _ => rule.wrong,
        },
    };
    Worth {
        earned: fraction * item.points(),
        possible: scale * item.points(),
    }
}

pub(crate) fn partial_credit(policy: &Policy, item: &JudgedItem<'_>, code: usize) -> Option<f64> {
    let (judgement, Key::Exactly(key)) = (&item.judgements[code], &item.marking.key) else {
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
        Role::Dropped => return Worth::default(),
        Role::Everyone if !matches!(item.responses()[code].award, Some(Award::Adjusted { .. })) => {
            1.0
        }
        _ => item.judgements[code].earned,
    };
    Worth {
        earned: earned * item.points(),
        possible: item.points(),
    }
}
