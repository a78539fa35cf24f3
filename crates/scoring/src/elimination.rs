//! Scores for a response that marks each option Correct, Wrong or Not sure.

use exam::OptionSet;
use serde::Serialize;
use wording::label;

use crate::Outcome;

/// What the Wrong marks show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KnowledgeState {
    FullKnowledge,
    PartialKnowledge,
    Absence,
    PartialMisconception,
    FullMisconception,
}

impl KnowledgeState {
    pub const ALL: [Self; 5] = [
        Self::FullKnowledge,
        Self::PartialKnowledge,
        Self::Absence,
        Self::PartialMisconception,
        Self::FullMisconception,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::FullKnowledge => label::FULL_KNOWLEDGE,
            Self::PartialKnowledge => label::PARTIAL_KNOWLEDGE,
            Self::Absence => label::NO_KNOWLEDGE,
            Self::PartialMisconception => label::PARTIAL_MISCONCEPTION,
            Self::FullMisconception => label::FULL_MISCONCEPTION,
        }
    }
}

/// One response's value under the three schemes, each at most 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elimination {
    pub adair_jaeger: f64,
    pub coombs: f64,
    pub arnold: f64,
    pub state: KnowledgeState,
    pub(crate) outcome: Outcome,
}

impl Elimination {
    pub(crate) const FULL: Self = Self {
        adair_jaeger: 1.0,
        coombs: 1.0,
        arnold: 1.0,
        state: KnowledgeState::FullKnowledge,
        outcome: Outcome::Correct,
    };

    /// Scores marks on an item of `options` options. The `accepted` ones merge into a single key,
    /// which is Correct if any of them is, and Wrong if all are.
    pub fn score(
        options: usize,
        accepted: OptionSet,
        correct: OptionSet,
        wrong: OptionSet,
    ) -> Self {
        let distractors = options - accepted.len();
        let key_correct = !(correct & accepted).is_empty();
        let key_wrong = accepted.is_subset_of(wrong);
        let eliminated = (wrong - accepted).len();
        let backed = (correct - accepted).len();

        let one_correct = usize::from(key_correct) + backed == 1;
        let one_left = usize::from(!key_wrong) + distractors - eliminated == 1;
        let outcome = if one_correct {
            if key_correct {
                Outcome::Correct
            } else {
                Outcome::Incorrect
            }
        } else if key_wrong {
            Outcome::Incorrect
        } else if one_left {
            Outcome::Correct
        } else {
            Outcome::Omitted
        };
        let state = match (key_wrong, eliminated) {
            (false, 0) => KnowledgeState::Absence,
            (false, all) if all == distractors => KnowledgeState::FullKnowledge,
            (false, _) => KnowledgeState::PartialKnowledge,
            (true, 0) => KnowledgeState::FullMisconception,
            (true, all) if all == distractors => KnowledgeState::Absence,
            (true, _) => KnowledgeState::PartialMisconception,
        };

        let (y, d) = (eliminated as f64, distractors as f64);
        let coombs_marks = if key_wrong { y - d } else { y };
        let bonus = f64::from(key_correct && one_correct);
        Self {
            adair_jaeger: (coombs_marks + bonus) / (d + 1.0),
            coombs: coombs_marks / d,
            arnold: if key_wrong {
                -1.0 / d
            } else {
                y / ((d + 1.0 - y) * d)
            },
            state,
            outcome,
        }
    }
}

/// The only option marked Correct or, failing that, the only one not marked Wrong.
pub(crate) fn chosen(options: usize, correct: OptionSet, wrong: OptionSet) -> OptionSet {
    correct
        .only()
        .or((OptionSet::all(options) - wrong).only())
        .into_iter()
        .collect()
}
