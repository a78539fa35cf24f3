//! The tests of one folder, taken together.

mod anova;
mod hardest;
mod mark;
mod matching;

pub use anova::{AllScores, Anova, PairResult};
use exam::{Diagnostic, Figure, Hold, Place, Private, Text};
use indexmap::IndexMap;
use itertools::Itertools;
pub use mark::{CourseMarks, CourseRule, Weighting};
use scoring::{Method, Outcome, PerMethod};
use serde::Serialize;

use crate::SCHEMA;
use crate::guessing::Guessing;
use crate::summary::{Recorded, Standing, Statistics, Summary};
use crate::unavailable::{Missing, Unavailable};

/// One test of a course.
pub struct Member {
    pub summary: Summary,
    pub standings: Vec<Standing>,
    pub weighting: Weighting,
}

#[derive(Debug, Serialize)]
pub struct Course {
    pub schema: u32,
    pub course: String,
    pub diagnostics: Vec<Diagnostic>,
    /// Inputs of the folder that could not be analysed.
    pub missing_tests: Vec<String>,
    pub tests: Vec<CourseTest>,
    /// Dichotomous, CKM, and elimination or formula.
    pub methods: Vec<Method>,
    pub anova: IndexMap<Method, Anova>,
    pub guessing: Option<Guessing>,
    pub marks: Option<mark::CourseMarks>,
    pub unavailable: Vec<Unavailable>,
    pub students: Vec<CourseStudent>,
}

#[derive(Debug, Serialize)]
pub struct CourseTest {
    pub id: String,
    pub students: usize,
    pub items: usize,
    /// Whether its students are matched with the other tests'.
    pub combined: bool,
    pub in_anova: bool,
    #[serde(flatten)]
    pub statistics: Statistics,
}

#[derive(Debug, Default, Serialize)]
pub struct CourseStudent {
    id: Text,
    name: Text,
    #[serde(skip)]
    platform_id: Text,
    /// In the order of the course's tests; `None` where the student did not sit.
    pub tests: Vec<Option<TestResult>>,
    /// Whether the student sat every test of the ANOVA.
    pub in_anova: bool,
    pub mark: Figure,
    pub passed: Option<bool>,
    pub grade: Option<String>,
    pub withheld: Option<Hold>,
    /// Whether some of the student's results may stand under another ID.
    #[serde(skip)]
    pub is_doubtful: bool,
    /// Whether the tests give this ID names that may be different people's.
    #[serde(skip)]
    has_several_names: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct TestResult {
    pub mark: Figure,
    pub out_of: Figure,
    pub withheld: Option<Hold>,
    #[serde(serialize_with = "by_name")]
    pub scores: PerMethod<Figure>,
    #[serde(skip)]
    possible: f64,
    #[serde(skip)]
    hardest: Vec<Outcome>,
}

impl TestResult {
    /// The mark as a share, or the dichotomous score while that is withheld.
    pub fn share(&self) -> f64 {
        Figure::from(self.mark.or_nan() / self.out_of.or_nan())
            .get()
            .unwrap_or(self.scores[Method::Dichotomous].or_nan())
    }
}

fn by_name<S: serde::Serializer>(scores: &PerMethod<Figure>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        Method::ALL.into_iter().map(|method| (method, scores[method])).filter(|(_, score)| score.is_some()),
    )
}

impl CourseStudent {
    pub fn id(&self) -> Private {
        Private::new(self.id.clone())
    }

    pub fn name(&self) -> Private {
        Private::new(self.name.clone())
    }

    pub fn score(&self, test: usize, method: Method) -> Figure {
        self.tests[test].as_ref().map_or(Figure::NONE, |result| result.scores[method])
    }
}

impl Course {
    /// `force` combines the tests even if their students seem to be strangers.
    pub fn new(
        name: &str,
        mut members: Vec<Member>,
        missing: Vec<(String, Weighting)>,
        force: bool,
        rule: Option<&CourseRule>,
    ) -> Self {
        members.sort_by(|a, b| {
            alphanumeric_sort::compare_str(a.summary.name.to_lowercase(), b.summary.name.to_lowercase())
        });
        let place = Place::file(name);
        let mut matched = matching::join(&place, &members, force);
        let is_whole = missing.iter().all(|(_, weighting)| weighting.weight() == 0.0);
        let marks = rule.map(|rule| mark::award(&place, rule, &members, &mut matched, is_whole));
        let matching::Matched { combined, mut students, mut diagnostics } = matched;

        let sat =
            |test: usize| students.iter().filter(|student| student.score(test, Method::Dichotomous).is_some()).count();
        let everyone = students
            .iter()
            .filter(|student| (0..members.len()).any(|test| student.score(test, Method::Dichotomous).is_some()))
            .count();
        let in_anova = (0..members.len())
            .filter(|&test| combined[test] && 2 * sat(test) >= everyone && members[test].weighting.resit_of.is_none())
            .collect_vec();
        let all_have = |method| members.iter().all(|member| member.summary.statistics.scores.contains_key(&method));
        let methods = vec![
            Method::Dichotomous,
            Method::Ckm,
            if all_have(Method::Elimination) { Method::Elimination } else { Method::Formula },
        ];

        let anova: IndexMap<Method, Anova> = methods
            .iter()
            .filter_map(|&method| Some((method, Anova::new(&members, &students, &in_anova, method)?)))
            .collect();
        let mut unavailable = Vec::new();
        if anova.is_empty() {
            unavailable.push(Unavailable::new(
                Missing::Anova,
                "The ANOVA needs two tests that at least half of the same students sat.",
            ));
        }
        for student in &mut students {
            student.in_anova =
                !anova.is_empty() && in_anova.iter().all(|&test| student.score(test, Method::Dichotomous).is_some());
        }
        let test = |(index, member): (usize, &Member)| CourseTest {
            id: member.summary.name.clone(),
            students: member.summary.counts.students,
            items: member.summary.counts.items,
            combined: combined[index],
            in_anova: !anova.is_empty() && in_anova.contains(&index),
            statistics: member.summary.statistics.clone(),
        };
        let tests = members.iter().enumerate().map(test).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity());
        Self {
            schema: SCHEMA,
            course: name.into(),
            diagnostics,
            missing_tests: missing.into_iter().map(|(name, _)| name).collect(),
            tests,
            methods,
            guessing: hardest::guessing(&members, &students, &in_anova),
            anova,
            marks,
            unavailable,
            students,
        }
    }

    /// The lines of the course's marks file, if it has a course mark.
    pub fn recorded(&self) -> Option<Vec<Recorded>> {
        let line = |student: &CourseStudent| Recorded {
            id: student.id.clone(),
            platform_id: student.platform_id.clone(),
            mark: student.mark,
            passed: student.passed,
            out_of: self.marks.as_ref().map(|marks| marks.out_of).into(),
            grade: student.grade.as_deref().map(Box::from),
        };
        self.marks.as_ref().map(|_| self.students.iter().map(line).collect())
    }

    /// Whoever is certainly the student who has this ID in the test of this name.
    pub fn student_of(&self, test: &str, id: &Private) -> Option<&CourseStudent> {
        let (key, test) = (id.key(), self.tests.iter().position(|known| known.id == test)?);
        let found = self.students.binary_search_by(|student| matching::order(&exam::StudentKey::of(&student.id), &key));
        Some(&self.students[found.ok()?]).filter(|student| student.tests[test].is_some() && !student.has_several_names)
    }
}
