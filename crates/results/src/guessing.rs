//! Adair and Jaeger's check of the weakest students on the hardest items.

use exam::Figure;
use serde::{Deserialize, Serialize};

pub const HARDEST: usize = 4;

pub const WEAKEST_SHARE: f64 = 0.3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guessing {
    /// How many are in the weakest group.
    pub students: usize,
    pub items: Vec<ItemOutcomes>,
    /// How many of them had 0, 1, 2, 3 and 4 of the items right.
    pub distribution: [usize; HARDEST + 1],
    pub rest_ranked: RestRanked,
    pub verdict: GuessingVerdict,
    /// Those of the items that look keyed wrongly.
    pub miskeyed: Vec<String>,
}

impl Guessing {
    /// The share of the weakest group who had this many of the items right.
    pub fn share_with(&self, right: usize) -> f64 {
        self.distribution[right] as f64 / self.students as f64
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ItemOutcomes {
    pub id: String,
    pub difficulty: f64,
    pub correct: Figure,
    pub incorrect: Figure,
    pub omitted: Figure,
}

/// The weakest group by the other items, so that these four do not choose it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RestRanked {
    pub students: usize,
    pub attempted: usize,
    /// The share correct of the answers attempted.
    pub rate: Figure,
    pub low: Figure,
    pub high: Figure,
    pub chance: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GuessingVerdict {
    BelowChance,
    ConsistentWithGuessing,
    AboveChance,
    SuspectKey,
    NoChanceLevel,
    NothingAttempted,
}
