//! The results of one test, as they stand in its JSON.

use exam::{Diagnostic, Figure, Hold, SetAside, Source, Text};
use indexmap::IndexMap;
use itertools::Itertools;
use scoring::Method;
use scoring::ckm::Estimate;
use serde::{Deserialize, Serialize};

use crate::cohort::Cohort;
use crate::judged::Judged;
use crate::marks::{AttemptMarks, Mark, Marker};
use crate::scores::OutcomeCounts;
use crate::unavailable::{Missing, Unavailable};
use crate::{Class, fairness, guessing, irt, items, profile, review, what_if};

/// The version of the JSON's shape.
pub const SCHEMA: u32 = 1;

#[derive(Debug, Serialize)]
pub struct Results {
    pub schema: u32,
    pub test: String,
    pub layout: &'static str,
    pub sources: Vec<Source>,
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
    pub absent: Vec<Text>,
    pub unscored: Vec<Unscored>,
    pub unregistered: Vec<Text>,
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
    pub id: Text,
    #[serde(skip_serializing_if = "Text::is_empty")]
    pub name: Text,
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
    pub id: Text,
    pub name: Text,
    pub withheld: Hold,
}

/// An answer whose points are not simply the key's.
#[derive(Clone, Debug, Serialize)]
pub struct AdjustedAnswer {
    pub student: Text,
    pub item: String,
    pub before: String,
    pub after: String,
    pub reason: String,
    pub source: String,
}

impl Results {
    /// Scores and marks; the statistics are left empty.
    pub(crate) fn new(class: &Class<'_>, cohort: &Cohort, marker: &Marker<'_>, marks: &[Mark]) -> Self {
        let (test, scores, scale) = (class.test, class.scores, &class.policy.scale);
        let topics = profile::subscores(class);
        let student = |(&sitting, mark): (&usize, &Mark)| {
            let OutcomeCounts { correct, incorrect, omitted } = scores.outcomes[sitting];
            let score = |method| scores.score(method, sitting).into();
            let of_record = mark.of_record();
            Student {
                id: test.sittings[sitting].label(),
                name: test.sittings[sitting].name.clone(),
                correct,
                incorrect,
                omitted,
                dichotomous: score(Method::Dichotomous),
                formula: score(Method::Formula),
                elimination: score(Method::Elimination),
                coombs: score(Method::Coombs),
                arnold: score(Method::Arnold),
                ckm: scores.estimate(Method::Ckm, sitting).unwrap_or_default(),
                ckm_no_partial: scores.estimate(Method::CkmNoPartial, sitting).unwrap_or_default(),
                mark: of_record.into(),
                out_of: mark.out_of.into(),
                passed: of_record.and_then(|value| scale.passes(value, mark.out_of)),
                grade: of_record.and_then(|value| scale.grade(value, mark.out_of)).map(Box::from),
                withheld: mark.hold,
                mark_before_corrections: marker
                    .uncorrected
                    .as_ref()
                    .and_then(|before| marker.mark(before, sitting).of_record())
                    .into(),
                attempts: marker.attempts(sitting).map(Box::new),
                borderline: false,
                ability: Figure::NONE,
                ability_se: Figure::NONE,
                topics: topics.iter().map(|topic| topic.score[sitting].into()).collect(),
                sitting,
            }
        };
        let students: Vec<Student> = cohort.students.iter().zip(marks).map(student).collect();
        let absent: Vec<Text> = cohort
            .absent
            .iter()
            .map(|&sitting| test.sittings[sitting].label())
            .chain(test.missing.iter().map(|person| person.id.clone()))
            .collect();
        let unscored = |&sitting: &usize| Unscored {
            id: test.sittings[sitting].label(),
            name: test.sittings[sitting].name.clone(),
            withheld: Hold::NoKey,
        };
        let counts = Counts {
            students: class.size,
            blank: students.len() - class.size,
            absent: absent.len(),
            unscored: cohort.unscored.len(),
            withheld: marks.iter().filter(|mark| mark.hold.is_some()).count() + cohort.unscored.len(),
            items: class.items.len(),
            analysed: class.analysed().count(),
        };
        let reliability =
            |method| (method, scores.by_method[method].as_ref().map(|scores| scores.reliability).unwrap_or_default());
        Self {
            schema: SCHEMA,
            test: test.name.clone(),
            layout: test.layout,
            sources: test.sources.iter().cloned().sorted_by_key(|source| source.kind).collect(),
            diagnostics: Vec::new(),
            counts,
            out_of: stats::describe::median(marks.iter().map(|mark| mark.out_of).collect()).into(),
            findings: Vec::new(),
            corrections: Vec::new(),
            reliability: Method::ALL.into_iter().map(reliability).collect(),
            profile: profile::Profile {
                topics: topics.into_iter().map(|topic| topic.summary).collect(),
                ..profile::Profile::default()
            },
            items: Vec::new(),
            guessing: None,
            irt: irt::ModelName::ALL.into_iter().map(|name| (name, None)).collect(),
            irt_summary: None,
            dif: Vec::new(),
            unavailable: Vec::new(),
            absent,
            unscored: cohort.unscored.iter().map(unscored).collect(),
            unregistered: test.unregistered.clone(),
            set_aside: test.set_aside.clone(),
            adjustments: adjusted_answers(class, cohort),
            students,
        }
    }

    /// The findings that no decision has settled, worst first.
    pub fn open_findings(&self) -> impl Iterator<Item = &review::Finding> {
        self.findings.iter().filter(|finding| finding.is_open())
    }

    /// Whether any item was seen by enough students to be judged.
    pub fn items_judged(&self) -> bool {
        self.items.iter().any(review::is_examined)
    }

    pub fn reason(&self, what: Missing) -> impl Iterator<Item = &str> {
        self.unavailable.iter().filter(move |gap| gap.what == what).map(|gap| gap.reason.as_str())
    }
}

fn adjusted_answers(class: &Class<'_>, cohort: &Cohort) -> Vec<AdjustedAnswer> {
    let test = class.test;
    let from_table = |adjustment: &exam::Adjustment| AdjustedAnswer {
        student: test.sittings[adjustment.sitting].label(),
        item: adjustment.item.clone(),
        before: adjustment.before.clone(),
        after: adjustment.after.clone(),
        reason: adjustment.reason.clone(),
        source: adjustment.place.to_string(),
    };
    let by_export = |(item, sitting): (&Judged<'_>, usize)| AdjustedAnswer {
        student: test.sittings[sitting].label(),
        item: item.item.id.clone(),
        before: item.item.response(sitting).text.to_string(),
        after: format!("{} pt", exam::text::decimal(item.of(sitting).earned * item.points(), 4)),
        reason: "The export's points differ from the key".into(),
        source: test.place_of(item.item, sitting).to_string(),
    };
    test.adjustments.iter().map(from_table).chain(class.regraded(cohort).into_iter().map(by_export)).collect()
}
