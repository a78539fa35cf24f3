//! How the class did as a whole.

use exam::Figure;
use indexmap::IndexMap;
use scoring::Method;
use scoring::ckm::Estimate;
use serde::{Deserialize, Serialize};

use crate::items::StateShares;
use crate::spread::Spread;

/// Adair and Jaeger's range of alpha for a classroom test.
pub const SUITABLE_ALPHA: [f64; 2] = [0.60, 0.85];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    /// Of the marks as shares, withheld ones at their provisional value.
    pub marks: Spread,
    pub histogram: Vec<Bar>,
    /// Only the methods that are available.
    pub scores: IndexMap<Method, Spread>,
    pub omitted: Figure,
    pub alpha_is_low: bool,
    pub knowledge_states: Option<StateShares>,
    pub ckm: Option<CkmProfile>,
    pub pass: Option<Pass>,
    pub grades: Vec<Grade>,
    pub topics: Vec<Topic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub from: f64,
    pub to: f64,
    pub students: usize,
}

/// The shares correct between which they support CKM.
pub const CKM_RANGE: [f64; 2] = [0.5, 0.8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CkmProfile {
    pub all_wrong: f64,
    pub all_right: f64,
    /// With no omits, at 0%, 10%, ... 100% correct.
    pub curve: Vec<Estimate>,
    /// Share correct and CKM score, for each spot where a student stands.
    pub students: Vec<[f64; 2]>,
    pub below_range: usize,
    pub above_range: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pass {
    pub pass_mark: f64,
    pub passed: usize,
    pub failed: usize,
    pub rate: Figure,
    /// At the pass mark, in marks.
    pub standard_error: Figure,
    pub borderline_passed: usize,
    pub borderline_failed: usize,
    /// The share who would get the same decision on a parallel test.
    pub consistency: Figure,
}

impl Pass {
    /// Whether a mark is within one standard error of the pass mark.
    pub fn is_borderline(&self, mark: Figure) -> bool {
        (mark.or_nan() - self.pass_mark).abs() <= self.standard_error.or_nan()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grade {
    pub id: String,
    pub from: f64,
    pub students: usize,
    /// Of those who have a mark.
    pub share: Figure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Topic {
    pub id: String,
    pub items: usize,
    pub mean: Figure,
    pub sd: Figure,
    pub alpha: Figure,
    /// Whether one student's subscore can be relied on.
    pub is_reliable: bool,
}
