use exam::{
    Answer, Award, Item, Key, Kind, Marking, OptionSet, Options, PartCredit, Response, Visibility,
};

use crate::elimination::{self, Elimination, KnowledgeState};
use crate::outcome::Outcome;

/// Exported points carry rounding errors.
const NEARLY: f64 = 1e-6;

/// What one response comes to under one marking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub outcome: Outcome,
    /// The dichotomous value: 1, 0, or an export's partial mark.
    pub credit: f64,
    /// The fraction of the points that counts towards the mark. It differs from `credit` where an
    /// export or an adjustment gave a penalty or a bonus.
    pub earned: f64,
    /// The options that the student settled on.
    pub chosen: OptionSet,
    pub elimination: Option<Elimination>,
    /// Whether exported points, which stand, differ from what the key gives.
    pub differs_from_key: bool,
}

impl Judgement {
    /// On an item that has elimination marks, where a blank shows no knowledge.
    pub fn knowledge_state(&self) -> KnowledgeState {
        self.elimination
            .map_or(KnowledgeState::Absence, |marks| marks.state)
    }

    /// The value under formula scoring, with `n` effective options.
    pub fn formula(&self, n: f64) -> f64 {
        match self.outcome {
            Outcome::Incorrect if self.credit == 0.0 => -1.0 / (n - 1.0),
            _ => self.credit,
        }
    }
}

/// One over the chance of a blind guess: infinite for a short answer, `None` if not known.
pub fn effective_options(item: &Item, key: &Key) -> Option<f64> {
    let count = match item.options {
        Options::Choice { count, .. } => count as f64,
        Options::ShortAnswer => return Some(f64::INFINITY),
        Options::Unknown => return None,
    };
    Some(match key {
        Key::AnyOf(accepted) => count / accepted.len() as f64,
        Key::Exactly(_) => count.exp2() - 1.0,
        _ => count,
    })
}

/// Judges a response to `item` under `marking`, which need not be the one in force.
pub fn judge(item: &Item, marking: &Marking, response: &Response) -> Judgement {
    let keyed = by_marking(item, marking, &response.answer);
    let awarded = match response.award {
        _ if keyed.outcome == Outcome::NotShown => None,
        None => None,
        Some(Award::Adjusted { points }) => Some(points / marking.points),
        Some(Award::Exported(fraction))
            if marking.key == item.original.key
                && marking.part_credit == item.original.part_credit =>
        {
            Some(fraction)
        }
        // Under a corrected key, only what the old key cannot explain was given by hand.
        Some(Award::Exported(fraction))
            if fraction > by_marking(item, &item.original, &response.answer).credit + NEARLY =>
        {
            Some(fraction.max(keyed.credit))
        }
        Some(Award::Exported(_)) => (keyed.outcome == Outcome::Incorrect && keyed.credit == 0.0)
            .then_some(-item.exported_penalty),
    };
    let Some(earned) = awarded.filter(|earned| earned.is_finite()) else {
        return keyed;
    };

    let full = earned >= 1.0 - NEARLY;
    // An adjustment's part mark on an item that is right or wrong changes the mark, and not the
    // statistics.
    let is_exported = matches!(response.award, Some(Award::Exported(_)));
    let partial_counts = is_exported || item.kind == Kind::Marked;
    let credit = if full {
        1.0
    } else if partial_counts {
        earned.max(0.0)
    } else {
        0.0
    };
    let outcome = match keyed.outcome {
        _ if full => Outcome::Correct,
        Outcome::Omitted if credit == 0.0 => Outcome::Omitted,
        _ => Outcome::Incorrect,
    };
    Judgement {
        outcome,
        credit,
        earned,
        chosen: keyed.chosen,
        elimination: keyed
            .elimination
            .map(|marks| if full { Elimination::FULL } else { marks }),
        differs_from_key: is_exported
            && item.visibility != Visibility::Hidden
            && marking.key != Key::Unknown
            && (outcome == Outcome::Correct) != (keyed.outcome == Outcome::Correct),
    }
}

fn by_marking(item: &Item, marking: &Marking, answer: &Answer) -> Judgement {
    let keyed = by_key(item, &marking.key, answer);
    let is_chosen = |part: &&PartCredit| {
        keyed.outcome == Outcome::Incorrect && keyed.chosen.only() == Some(part.option)
    };
    match marking.part_credit.iter().find(is_chosen) {
        Some(&PartCredit { share, .. }) => Judgement {
            credit: share,
            earned: share,
            ..keyed
        },
        None => keyed,
    }
}

fn by_key(item: &Item, key: &Key, answer: &Answer) -> Judgement {
    let options = item.options.count().unwrap_or(0);
    let right_if = |right| {
        if right {
            Outcome::Correct
        } else {
            Outcome::Incorrect
        }
    };
    let (outcome, chosen, elimination) = match (answer, key) {
        (Answer::NotShown, _) => (Outcome::NotShown, OptionSet::EMPTY, None),
        (Answer::Omitted, _) => (Outcome::Omitted, OptionSet::EMPTY, None),
        (&Answer::Chosen(set), &Key::AnyOf(accepted)) => (
            right_if(set.len() == 1 && set.is_subset_of(accepted)),
            set,
            None,
        ),
        (&Answer::Chosen(set), _) => (right_if(*key == Key::Exactly(set)), set, None),
        (&Answer::Marked { correct, wrong }, &Key::AnyOf(accepted)) if accepted.len() < options => {
            let marks = Elimination::score(options, accepted, correct, wrong);
            (
                marks.outcome,
                elimination::chosen(options, correct, wrong),
                Some(marks),
            )
        }
        (&Answer::Marked { correct, wrong }, _) if (correct | wrong).is_empty() => {
            (Outcome::Omitted, OptionSet::EMPTY, None)
        }
        (&Answer::Marked { correct, wrong }, _) => {
            let set = if correct.is_empty() {
                OptionSet::all(options) - wrong
            } else {
                correct
            };
            (right_if(*key == Key::Exactly(set)), set, None)
        }
        (Answer::Written(text), Key::Written(accepted)) => {
            (right_if(accepted.contains(text)), OptionSet::EMPTY, None)
        }
        (Answer::Written(text), Key::Number { .. }) => {
            (right_if(key.has_number(text)), OptionSet::EMPTY, None)
        }
        _ => (Outcome::Incorrect, OptionSet::EMPTY, None),
    };
    let credit = f64::from(outcome == Outcome::Correct);
    Judgement {
        outcome,
        credit,
        earned: credit,
        chosen,
        elimination,
        differs_from_key: false,
    }
}

/// Partial credit on a multi-select item: the share of the right options ticked, less the share of
/// the wrong ones, and never below 0. Ticking everything earns nothing.
pub fn partial_credit(options: usize, key: OptionSet, chosen: OptionSet) -> f64 {
    let right = (chosen & key).len() as f64 / key.len() as f64;
    let wrong = (chosen - key).len() as f64 / (options - key.len()).max(1) as f64;
    (right - wrong).max(0.0)
}
