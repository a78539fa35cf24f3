//! What the results say of each student.

use exam::{Figure, Hold, Private};
use scoring::Method;
use scoring::ckm::Estimate;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Student {
    pub id: Private,
    #[serde(default, skip_serializing_if = "Private::is_empty")]
    pub name: Private,
    pub correct: u16,
    pub incorrect: u16,
    pub omitted: u16,
    pub dichotomous: Figure,
    pub formula: Figure,
    pub elimination: Figure,
    pub coombs: Figure,
    pub arnold: Figure,
    pub ckm: Estimate,
    pub ckm_no_partial: Estimate,
    /// The mark of record; not available while it is withheld.
    pub mark: Figure,
    pub out_of: Figure,
    pub passed: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Hold>,
    #[serde(default, skip_serializing_if = "is_unavailable")]
    pub mark_before_corrections: Figure,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempts: Option<Box<AttemptMarks>>,
    /// Within one standard error of the pass mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub borderline: bool,
    pub ability: Figure,
    pub ability_se: Figure,
    /// In the order of the results' topics.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub topics: Box<[Figure]>,
    /// In the order of the results' sections.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub sections: Box<[SectionResult]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SectionResult {
    /// Of its points. Not available if the student was given none of it, or the mark is withheld.
    pub share: Figure,
    pub passed: Option<bool>,
}

fn is_unavailable(figure: &Figure) -> bool {
    !figure.is_some()
}

impl Student {
    pub fn score(&self, method: Method) -> Figure {
        match method {
            Method::Dichotomous => self.dichotomous,
            Method::Formula => self.formula,
            Method::Elimination => self.elimination,
            Method::Coombs => self.coombs,
            Method::Arnold => self.arnold,
            Method::Ckm => self.ckm.score,
            Method::CkmNoPartial => self.ckm_no_partial.score,
        }
    }
}

/// The marks of a student who has several finished attempts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptMarks {
    pub count: usize,
    pub first: Figure,
    pub last: Figure,
    pub best: Figure,
}

/// A student who sat, but whose answers cannot be scored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unscored {
    pub id: Private,
    pub name: Private,
    pub withheld: Hold,
}

/// An answer whose points are not simply the key's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AdjustedAnswer {
    pub student: Private,
    pub item: String,
    pub before: Private,
    pub after: Private,
    pub reason: Private,
    pub source: Private,
}
