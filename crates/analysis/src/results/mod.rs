//! The results of one test, as they stand in its JSON.

mod build;

use exam::{Diagnostic, Figure, Hold, Private, SetAside, Source};
use indexmap::IndexMap;
use itertools::Itertools;
use scoring::Method;
use scoring::ckm::Estimate;
use serde::{Deserialize, Serialize};

use crate::marks::AttemptMarks;
use crate::unavailable::{Missing, Unavailable};
use crate::{fairness, guessing, irt, items, profile, review, what_if};

/// The version of the JSON's shape.
pub const SCHEMA: u32 = 1;

#[derive(Debug, Serialize)]
pub struct Results {
    pub schema: u32,
    pub test: String,
    pub layout: &'static str,
    pub sources: Vec<Source>,
    pub plan: exam::Plan,
    pub diagnostics: Vec<Diagnostic>,
    pub counts: Counts,
    /// What most students' marks are out of.
    pub out_of: Figure,
    pub findings: Vec<review::Finding>,
    pub corrections: Vec<what_if::Correction>,
    pub reliability: IndexMap<Method, Reliability>,
    #[serde(flatten)]
    pub profile: profile::Profile,
    pub items: Vec<items::ItemResult>,
    pub guessing: Option<guessing::Guessing>,
    pub irt: IndexMap<irt::ModelName, Option<irt::ModelResult>>,
    pub irt_summary: Option<irt::IrtSummary>,
    pub dif: Vec<fairness::Comparison>,
    pub unavailable: Vec<Unavailable>,
    pub absent: Vec<Private>,
    pub unscored: Vec<Unscored>,
    pub unregistered: Vec<Private>,
    pub set_aside: Vec<SetAside>,
    pub adjustments: Vec<AdjustedAnswer>,
    pub students: Vec<Student>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// Those who enter the statistics.
    pub students: usize,
    /// Handed in blank: a mark of 0, but in no statistic.
    pub blank: usize,
    pub absent: usize,
    pub unscored: usize,
    pub withheld: usize,
    pub items: usize,
    pub analysed: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reliability {
    pub alpha: Figure,
    pub low: Figure,
    pub high: Figure,
    pub sem: Figure,
    /// In a pool, `alpha` is the whole pool's, and this is for as many items as a student saw.
    pub alpha_as_sat: Figure,
}

#[derive(Clone, Debug, Serialize)]
pub struct Student {
    pub id: Private,
    #[serde(skip_serializing_if = "Private::is_empty")]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Hold>,
    #[serde(skip_serializing_if = "is_unavailable")]
    pub mark_before_corrections: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempts: Option<Box<AttemptMarks>>,
    /// Within one standard error of the pass mark.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub borderline: bool,
    pub ability: Figure,
    pub ability_se: Figure,
    /// In the order of the results' topics.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub topics: Box<[Figure]>,
    /// The first finished attempt, among the test's sittings.
    #[serde(skip)]
    pub sitting: usize,
}

fn is_unavailable(figure: &Figure) -> bool {
    !figure.is_some()
}

impl Student {
    pub fn score(&self, method: Method) -> Figure {
        [
            self.dichotomous,
            self.formula,
            self.elimination,
            self.coombs,
            self.arnold,
            self.ckm.score,
            self.ckm_no_partial.score,
        ][method as usize]
    }
}

/// A student who sat, but whose answers cannot be scored.
#[derive(Clone, Debug, Serialize)]
pub struct Unscored {
    pub id: Private,
    pub name: Private,
    pub withheld: Hold,
}

/// An answer whose points are not simply the key's.
#[derive(Clone, Debug, Serialize)]
pub struct AdjustedAnswer {
    pub student: Private,
    pub item: String,
    pub before: Private,
    pub after: Private,
    pub reason: Private,
    pub source: Private,
}

impl Results {
    /// The findings that no decision has settled, worst first.
    pub fn open_findings(&self) -> impl Iterator<Item = &review::Finding> {
        self.findings.iter().filter(|finding| finding.is_open())
    }

    /// Whether any item was seen by enough students to be judged.
    pub fn items_judged(&self) -> bool {
        self.items.iter().any(review::is_examined)
    }

    /// A student's score in each topic that they saw, weakest first, and whether to revise it: it is no better than
    /// their score as a whole, and not perfect.
    pub fn topics_of(&self, student: &Student) -> Vec<(&profile::Topic, f64, bool)> {
        let scores =
            self.profile.topics.iter().zip(&student.topics).filter_map(|(topic, score)| Some((topic, score.get()?)));
        let is_weak = |score: f64| score < 1.0 && score <= student.dichotomous.or_nan() + 1e-9;
        scores.sorted_by(|a, b| a.1.total_cmp(&b.1)).map(|(topic, score)| (topic, score, is_weak(score))).collect()
    }

    pub fn reason(&self, what: Missing) -> impl Iterator<Item = &str> {
        self.unavailable.iter().filter(move |gap| gap.what == what).map(|gap| gap.reason.as_str())
    }
}
