//! Did the tests of a course differ in difficulty?

use exam::Figure;
use itertools::Itertools;
use scoring::Method;
use serde::Serialize;
use stats::anova::{self, Scores};

use super::{CourseStudent, Member};

const LEVEL: f64 = 0.05;
/// With more than this share of the students incomplete, the analysis of all scores leads.
const MANY_MISSING: f64 = 0.2;

#[derive(Clone, Debug, Serialize)]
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

#[derive(Clone, Debug, Serialize)]
pub struct PairResult {
    pub id: String,
    pub first: String,
    pub second: String,
    pub difference: f64,
    pub p_holm: Figure,
    pub differs: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct AllScores {
    pub f: Figure,
    pub df1: usize,
    pub df2: usize,
    pub p: Figure,
}

impl Anova {
    pub(super) fn new(members: &[Member], students: &[CourseStudent], tests: &[usize], method: Method) -> Option<Self> {
        if tests.len() < 2 || !tests.iter().all(|&test| members[test].summary.statistics.scores.contains_key(&method)) {
            return None;
        }
        let matrix = |students: &[&CourseStudent]| {
            Scores::from_fn(students.len(), tests.len(), |student, test| {
                students[student].score(tests[test], method).or_nan()
            })
        };
        let sat = |student: &CourseStudent| tests.iter().filter(|&&test| student.score(test, method).is_some()).count();
        let (some, complete) = (
            students.iter().filter(|student| sat(student) > 0).collect_vec(),
            students.iter().filter(|student| sat(student) == tests.len()).collect_vec(),
        );
        let (found, all) = (anova::repeated_measures(&matrix(&complete)), anova::all_scores(&matrix(&some)));
        let found = found.as_ref();
        let figure = |value: &dyn Fn(&anova::RepeatedMeasures) -> Option<f64>| Figure::from(found.and_then(value));
        let pair = |pair: &anova::Pair| {
            let [first, second] = [pair.first, pair.second].map(|test| members[tests[test]].summary.name.clone());
            PairResult {
                id: format!("{first} - {second}"),
                first,
                second,
                difference: pair.difference,
                p_holm: pair.p_holm.into(),
                differs: pair.p_holm.is_some_and(|p| p < LEVEL),
            }
        };
        let p_gg = figure(&|found| found.test.p(found.greenhouse_geisser?));
        let all_scores_lead = (some.len() - complete.len()) as f64 > MANY_MISSING * some.len() as f64;
        Some(Self {
            students: complete.len(),
            left_out: some.len() - complete.len(),
            f: figure(&|found| found.test.f),
            df1: tests.len() - 1,
            df2: found.map_or(0, |found| found.test.df2),
            p: figure(&|found| found.test.p(1.0)),
            partial_eta_squared: figure(&|found| {
                Some(found.squares.occasions / (found.squares.occasions + found.squares.error))
            }),
            generalized_eta_squared: figure(&|found| {
                Some(found.squares.occasions / (found.squares.occasions + found.squares.error + found.squares.subjects))
            }),
            mauchly_w: figure(&|found| Some(found.mauchly?.0)),
            mauchly_p: figure(&|found| Some(found.mauchly?.1)),
            gg_epsilon: figure(&|found| found.greenhouse_geisser),
            p_gg,
            hf_epsilon: figure(&|found| found.huynh_feldt),
            p_hf: figure(&|found| found.test.p(found.huynh_feldt?)),
            pairs: found.iter().flat_map(|found| &found.pairs).map(pair).collect(),
            all_scores: AllScores { f: all.f.into(), df1: all.df1, df2: all.df2, p: all.p(1.0).into() },
            all_scores_lead,
            tests_differ: if all_scores_lead { all.p(1.0) } else { p_gg.get() }.map(|p| p < LEVEL),
        })
    }
}
