//! Each item's statistics.

use exam::{Figure, Kind, Quote, Usage};
use serde::{Deserialize, Serialize};

use crate::findings::{FEWEST_STUDENTS, Flag};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ItemResult {
    pub id: String,
    pub text: Option<String>,
    pub topic: Option<String>,
    /// Version 0.1.0 did not write it.
    #[serde(default)]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    #[serde(default, rename = "use", skip_serializing_if = "is_counted")]
    pub usage: Usage,
    pub key: Quote,
    pub points: f64,
    pub analysed: bool,
    pub partial_marks: bool,
    pub options: Option<usize>,
    pub options_inferred: bool,
    /// How many saw it.
    pub students: usize,
    pub difficulty: Figure,
    pub difficulty_low: Figure,
    pub difficulty_high: Figure,
    pub omitted: Figure,
    /// The share who answered neither this item nor any after it.
    pub not_reached: Figure,
    pub item_rest: Figure,
    pub item_rest_low: Figure,
    pub item_rest_high: Figure,
    pub biserial: Figure,
    pub upper_lower: Figure,
    pub upper_lower_low: Figure,
    pub upper_lower_high: Figure,
    pub alpha_if_deleted: Figure,
    pub choices: Vec<Choice>,
    /// Responses that are no one option: omitted, several marks, and the rest.
    pub other_responses: Vec<Choice>,
    /// The share in each knowledge state, where there are elimination marks.
    pub knowledge_states: Option<StateShares>,
    pub flags: Vec<Flag>,
    /// Flags that a decision in the key table has settled.
    pub reviewed: Vec<Flag>,
    /// Options that next to nobody takes.
    pub unused_options: Vec<Quote>,
    pub suggested_key: Option<Quote>,
}

fn is_counted(usage: &Usage) -> bool {
    *usage == Usage::Counted
}

impl ItemResult {
    /// Whether enough students saw it for it to be judged.
    pub fn is_examined(&self) -> bool {
        self.analysed && self.students >= FEWEST_STUDENTS
    }
}

/// The share of answers in each knowledge state, in the order of [`scoring::KnowledgeState::ALL`].
pub type StateShares = [f64; 5];

/// The shares who marked an option Wrong. The JSON has them as a list.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "[Figure; 3]", into = "[Figure; 3]")]
pub struct Eliminated {
    pub all: Figure,
    pub upper: Figure,
    pub lower: Figure,
}

impl From<[Figure; 3]> for Eliminated {
    fn from([all, upper, lower]: [Figure; 3]) -> Self {
        Self { all, upper, lower }
    }
}

impl From<Eliminated> for [Figure; 3] {
    fn from(shares: Eliminated) -> Self {
        [shares.all, shares.upper, shares.lower]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Choice {
    pub id: Quote,
    pub is_key: bool,
    pub count: usize,
    pub share: Figure,
    pub upper: Figure,
    pub lower: Figure,
    pub item_rest: Figure,
    /// The share who chose it in each band of ability, weakest first.
    pub bands: Vec<Figure>,

    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eliminated: Option<Eliminated>,
}

/// The share of the class in the top group, and in the bottom one.
pub const EXTREME_SHARE: f64 = 0.27;
