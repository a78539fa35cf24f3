//! Whether the tests of a course differed in difficulty.

use exam::Figure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Anova {
    /// Those who sat every test, and those who did not.
    pub students: usize,
    pub left_out: usize,
    pub f: Figure,
    pub df1: usize,
    pub df2: usize,
    pub p: Figure,
    pub partial_eta_squared: Figure,
    pub generalized_eta_squared: Figure,
    pub mauchly_w: Figure,
    pub mauchly_p: Figure,
    pub gg_epsilon: Figure,
    pub p_gg: Figure,
    pub hf_epsilon: Figure,
    pub p_hf: Figure,
    pub pairs: Vec<PairResult>,
    pub all_scores: AllScores,
    pub all_scores_lead: bool,
    /// By the headline p; `None` if there is none.
    pub tests_differ: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairResult {
    pub id: String,
    pub first: String,
    pub second: String,
    pub difference: f64,
    pub p_holm: Figure,
    pub differs: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AllScores {
    pub f: Figure,
    pub df1: usize,
    pub df2: usize,
    pub p: Figure,
}
