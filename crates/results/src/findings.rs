//! What is wrong with an item, and what each remedy would do.

use exam::{Figure, Private, Quote};
use serde::{Deserialize, Serialize};
use wording::label;

/// No item is accused unless this many students saw it.
pub const FEWEST_STUDENTS: usize = 10;

/// The difficulties at which a low correlation counts against an item.
pub const CAN_CORRELATE: std::ops::Range<f64> = 0.05..0.95;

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
        match self {
            Self::Miskey => label::WRONG_KEY,
            Self::SecondAnswer => label::TWO_ANSWERS,
            Self::NegativeDiscrimination => label::BACKWARDS,
            Self::NoDiscrimination => label::NO_DISCRIMINATION,
            Self::Dif => label::GROUP_DIFFERENCE,
            Self::NotReached => label::NOT_REACHED,
            Self::TooHard => label::TOO_HARD,
            Self::TooEasy => label::TOO_EASY,
        }
    }

    /// Whether marks may be wrong because of it, as opposed to the item being poor value.
    pub fn is_fault(self) -> bool {
        match self {
            Self::Miskey | Self::SecondAnswer | Self::NegativeDiscrimination => true,
            Self::NoDiscrimination
            | Self::Dif
            | Self::NotReached
            | Self::TooHard
            | Self::TooEasy => false,
        }
    }

    /// Whether the item does harm or no good, as opposed to being pitched wrongly.
    pub fn is_serious(self) -> bool {
        self.is_fault() || matches!(self, Self::NoDiscrimination | Self::Dif)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub item: String,
    /// Into the results' items. The JSON has only the item's ID.
    #[serde(skip)]
    pub index: usize,
    pub flag: Flag,
    /// The option that the evidence points to, as an index into the item's choices.
    #[serde(default)]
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

/// The students affected are listed until this many rows, over all what-ifs, have been.
pub const MOST_LISTED: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Rekey,
    AcceptBoth,
    Drop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WhatIf {
    pub action: Action,
    /// As a key table writes it.
    pub key: Quote,
    /// What to add to the key table; with a header line if there is no table to add to.
    pub rows: Vec<Quote>,
    #[serde(flatten)]
    pub effect: Effect,
    /// Empty, though marks change, past [`MOST_LISTED`].
    pub students: Vec<Affected>,
}

/// From one marking of an item to another.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effect {
    pub marks_up: usize,
    pub marks_down: usize,
    pub newly_pass: usize,
    pub newly_fail: usize,
    pub alpha_before: Figure,
    pub alpha_after: Figure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Affected {
    pub id: Private,
    pub before: f64,
    pub after: f64,
    pub out_of_after: f64,
    pub passed_before: Option<bool>,
    pub passed_after: Option<bool>,
}

/// A correction that is in force.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Correction {
    pub item: String,
    pub key_before: Quote,
    pub key_after: Quote,
    pub points_before: f64,
    pub points_after: f64,
    pub reason: Option<String>,
    #[serde(flatten)]
    pub effect: Effect,
}
