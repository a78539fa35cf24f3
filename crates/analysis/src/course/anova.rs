//! Did the tests of a course differ in difficulty?

use exam::Figure;
use itertools::Itertools;
use results::anova::{AllScores, Anova, PairResult};
use results::course::CourseStudent;
use scoring::Method;
use stats::anova::{self, Scores};

use super::member::Member;

const LEVEL: f64 = 0.05;
/// With more than this share of the students incomplete, the analysis of all scores leads.
const MANY_MISSING: f64 = 0.2;

pub(super) fn of_tests(
    members: &[Member],
    students: &[CourseStudent],
    tests: &[usize],
    method: Method,
) -> Option<Anova> {
    if tests.len() < 2
        || !tests.iter().all(|&test| {
            members[test]
                .summary
                .statistics
                .scores
                .contains_key(&method)
        })
    {
        return None;
    }
    let matrix = |students: &[&CourseStudent]| {
        Scores::from_fn(students.len(), tests.len(), |student, test| {
            students[student].score(tests[test], method).or_nan()
        })
    };
    let sat = |student: &CourseStudent| {
        tests
            .iter()
            .filter(|&&test| student.score(test, method).is_some())
            .count()
    };
    let (some, complete) = (
        students
            .iter()
            .filter(|student| sat(student) > 0)
            .collect_vec(),
        students
            .iter()
            .filter(|student| sat(student) == tests.len())
            .collect_vec(),
    );
    let (found, all) = (
        anova::repeated_measures(&matrix(&complete)),
        anova::all_scores(&matrix(&some)),
    );
    let found = found.as_ref();
    let figure = |value: &dyn Fn(&anova::RepeatedMeasures) -> Option<f64>| {
        Figure::from(found.and_then(value))
    };
    let pair = |pair: &anova::Pair| {
        let [first, second] =
            [pair.first, pair.second].map(|test| members[tests[test]].summary.name.clone());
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
    Some(Anova {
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
            Some(
                found.squares.occasions
                    / (found.squares.occasions + found.squares.error + found.squares.subjects),
            )
        }),
        mauchly_w: figure(&|found| Some(found.mauchly?.0)),
        mauchly_p: figure(&|found| Some(found.mauchly?.1)),
        gg_epsilon: figure(&|found| found.greenhouse_geisser),
        p_gg,
        hf_epsilon: figure(&|found| found.huynh_feldt),
        p_hf: figure(&|found| found.test.p(found.huynh_feldt?)),
        pairs: found
            .iter()
            .flat_map(|found| &found.pairs)
            .map(pair)
            .collect(),
        all_scores: AllScores {
            f: all.f.into(),
            df1: all.df1,
            df2: all.df2,
            p: all.p(1.0).into(),
        },
        all_scores_lead,
        tests_differ: if all_scores_lead {
            all.p(1.0)
        } else {
            p_gg.get()
        }
        .map(|p| p < LEVEL),
    })
}
