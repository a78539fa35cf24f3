//! The question bank, and what is drawn from it.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::{counted, decimal};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "bank.")]
pub enum BankProblem {
    NoSuchQuestion {
        id: String,
    },
    TooFewQuestions {
        lacking: usize,
        what: String,
        in_use: usize,
        taken: usize,
    },
    CountsDisagree {
        so_far: usize,
    },
    Unweighted {
        question: String,
    },
    Unheaded,
    RepeatedId {
        question: String,
    },
    UnreadableReports {
        error: String,
    },
    NoUseFound,
    UnknownResults,
    DifficultyOutOfReach {
        target: f64,
        tolerance: f64,
        easiest: f64,
        hardest: f64,
    },
    MissingField {
        field: &'static str,
    },
    InvalidNumber {
        field: &'static str,
    },
    InvalidOptions {
        question: String,
    },
    KeyIsNoOption {
        question: String,
    },
    ScoringNotSet {
        test: String,
        method: &'static str,
    },
    TestExists,
}

impl Problem for BankProblem {
    fn wording(self) -> Wording {
        match self {
            Self::NoSuchQuestion { id } => {
                Wording::error(format!("The bank has no question {id}."), "Correct the ID.")
            }
            Self::TooFewQuestions {
                lacking,
                what,
                in_use,
                taken,
            } => Wording::error(
                format!(
                    "The bank is {} short {what}: it has {} in use, for {taken} places.",
                    counted(lacking, "question"),
                    in_use
                ),
                "Add questions, or ask for fewer.",
            ),
            Self::CountsDisagree { so_far } => Wording::error(
                format!(
                    "The topics and named questions come to {}, which does not make this test.",
                    counted(so_far, "question")
                ),
                "Change --count, --topic or --questions.",
            ),
            Self::Unweighted { question } => Wording::error(
                format!(
                    "{} has no weight, which a target difficulty needs.",
                    question
                ),
                "Fill it in.",
            ),
            Self::Unheaded => Wording::error(
                "The bank has no row with the headings id, text and key.",
                "Head its columns id, text, A, B, C, D, key, topic, points and weight.",
            ),
            Self::RepeatedId { question } => Wording::error(
                format!("Two questions have the ID {}.", question),
                "Give each its own, and never reuse one.",
            ),
            Self::UnreadableReports { error } => Wording::error(
                format!("The reports cannot be read: {error}."),
                "Give the folder that `itemwise run` wrote.",
            ),
            Self::UnknownResults => Wording::error(
                "This is a test's report, but it is damaged or comes from a later version of \
                 itemwise.",
                "Run that test again, or use the later version.",
            ),
            Self::NoUseFound => Wording::warning(
                "No test in these reports has a question of this bank.",
                "They need their JSON, and item IDs that are the bank's, as `itemwise assemble` \
                 gives them.",
            ),
            Self::DifficultyOutOfReach {
                target,
                tolerance,
                easiest,
                hardest,
            } => Wording::error(
                format!(
                    "No draw has a mean weight within {tolerance} of {target}. These questions \
                     allow from {} to {}.",
                    decimal(easiest, 2),
                    decimal(hardest, 2)
                ),
                format!(
                    "Add {}, or change --difficulty or --tolerance.",
                    if target > hardest {
                        "harder questions"
                    } else if target < easiest {
                        "easier questions"
                    } else {
                        "questions of that weight"
                    }
                ),
            ),
            Self::MissingField { field } => Wording::error(
                format!("This question has no {field}."),
                "Fill it in, or delete the row.",
            ),
            Self::InvalidNumber { field } => Wording::error(
                format!("The {field} must be a number above 0."),
                "Give a number, or leave it blank.",
            ),
            Self::InvalidOptions { question } => Wording::error(
                format!("The options of {question} have a gap, or are not 2 to 10."),
                "Fill them in from A on. A short answer has none.",
            ),
            Self::KeyIsNoOption { question } => Wording::error(
                format!("The key of {question} is not one of its options."),
                "Give a letter; A|C for either, or B+D for both.",
            ),
            Self::ScoringNotSet { test, method } => Wording::error(
                "The test was written, but these settings would score it by another method than \
                 its paper states.",
                format!("Set scoring = \"{method}\" under [tests.\"{test}\"] there."),
            ),
            Self::TestExists => Wording::error(
                "This exists already, and nothing was written.",
                "Give another --name, or delete the earlier test if nobody has sat it.",
            ),
        }
    }
}
