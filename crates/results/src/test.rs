//! The results of one test.

use exam::{Diagnostic, Figure, Private, Source};
use indexmap::IndexMap;
use itertools::Itertools;
use scoring::Method;
use serde::{Deserialize, Serialize};

use crate::Schema;
use crate::fairness::Comparison;
use crate::findings::{Correction, Finding};
use crate::guessing::Guessing;
use crate::irt::{IrtSummary, ModelName, ModelResult};
use crate::items::ItemResult;
use crate::profile::{Profile, Topic};
use crate::reading::{Origin, Plan, SetAside};
use crate::standard::{Section, Standard};
use crate::student::{AdjustedAnswer, Student, Unscored};
use crate::unavailable::{Missing, Unavailable};

#[derive(Debug, Serialize, Deserialize)]
pub struct Results {
    pub schema: Schema,
    pub test: String,
    pub layout: String,
    pub sources: Vec<Source>,
    /// Version 0.1.0 did not write it.
    #[serde(default)]
    pub plan: Plan,
    pub diagnostics: Vec<Diagnostic>,
    pub counts: Counts,
    /// What most students' marks are out of.
    pub out_of: Figure,
    pub findings: Vec<Finding>,
    pub corrections: Vec<Correction>,
    pub reliability: IndexMap<Method, Reliability>,
    #[serde(flatten)]
    pub profile: Profile,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standard: Option<Standard>,
    pub items: Vec<ItemResult>,
    pub guessing: Option<Guessing>,
    pub irt: IndexMap<ModelName, Option<ModelResult>>,
    pub irt_summary: Option<IrtSummary>,
    pub dif: Vec<Comparison>,
    pub unavailable: Vec<Unavailable>,
    pub absent: Vec<Private>,
    /// Those of the absent who are excused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<Private>,
    pub unscored: Vec<Unscored>,
    pub unregistered: Vec<Private>,
    pub set_aside: Vec<SetAside>,
    pub adjustments: Vec<AdjustedAnswer>,
    pub students: Vec<Student>,
    pub run: Origin,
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

impl Results {
    /// Reads a test's JSON. It is `None` for any other JSON, such as a course's.
    ///
    /// # Errors
    ///
    /// If it has another version of the schema, or has been damaged.
    pub fn from_json(bytes: &[u8]) -> serde_json::Result<Option<Self>> {
        let Some(mut results) = crate::schema::read::<Self>(bytes, "test")? else {
            return Ok(None);
        };
        for finding in &mut results.findings {
            let index = results
                .items
                .iter()
                .position(|item| item.id == finding.item);
            finding.index = index.ok_or_else(|| serde::de::Error::missing_field("items[].id"))?;
        }
        Ok(Some(results))
    }

    /// The findings that no decision has settled, worst first.
    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_open())
    }

    /// Whether any item was seen by enough students to be judged.
    pub fn items_judged(&self) -> bool {
        self.items.iter().any(ItemResult::is_examined)
    }

    pub fn failed_sections(&self, student: &Student) -> Vec<&str> {
        let results = self.sections.iter().zip(&student.sections);
        results
            .filter(|(_, result)| result.passed == Some(false))
            .map(|(section, _)| section.id.as_str())
            .collect()
    }

    /// A student's score in each topic that they saw, weakest first.
    pub fn topics_of(&self, student: &Student) -> Vec<TopicScore<'_>> {
        let seen = self
            .profile
            .topics
            .iter()
            .zip(&student.topics)
            .filter_map(|(topic, score)| {
                let score = score.get()?;
                Some(TopicScore {
                    topic,
                    score,
                    needs_revising: score < 1.0 && score <= student.dichotomous.or_nan() + 1e-9,
                })
            });
        seen.sorted_by(|a, b| a.score.total_cmp(&b.score)).collect()
    }

    pub fn reason(&self, what: Missing) -> impl Iterator<Item = &str> {
        self.unavailable
            .iter()
            .filter(move |gap| gap.what == what)
            .map(|gap| gap.reason.as_str())
    }
}

/// One student's score in one topic.
#[derive(Clone, Copy)]
pub struct TopicScore<'a> {
    pub topic: &'a Topic,
    pub score: f64,
    /// Whether it is no better than their score as a whole, and not perfect.
    pub needs_revising: bool,
}
