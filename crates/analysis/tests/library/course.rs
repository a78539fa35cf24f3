//! Matching students across tests, and the course mark.

use itemwise_analysis::course::{CourseInput, Member};
use marking::course::{CourseRule, Weighting};
use marking::scale::Threshold;
use results::course::Course;

use crate::{assert_says, input};

/// Students are written `id/name=number right of 4`.
fn test(name: &str, students: &str, weighting: Weighting) -> Member {
    let row = |student: &str| {
        let (who, right) = student.split_once('=').unwrap();
        let (id, name) = who.split_once('/').unwrap_or((who, ""));
        format!(
            "{id},{name}{}{}\n",
            ",A".repeat(right.parse().unwrap()),
            ",B".repeat(4 - right.parse::<usize>().unwrap())
        )
    };
    let analysis = input(format!(
        "student,name,Q1,Q2,Q3,Q4\nKEY,,A,A,A,A\n{}",
        students.split(' ').map(row).collect::<String>()
    ))
    .attempt(name)
    .unwrap();
    Member {
        summary: analysis.summary(),
        standings: analysis.standings(),
        weighting,
    }
}

fn analysed(
    members: Vec<Member>,
    missing: Vec<(String, Weighting)>,
    is_one_class: bool,
    rule: Option<&CourseRule>,
) -> Course {
    itemwise_analysis::course::analyse(CourseInput {
        name: "course",
        members,
        missing,
        is_one_class,
        rule,
    })
    .results
}

fn course(tests: &[&str], force: bool) -> Course {
    analysed(
        tests
            .iter()
            .enumerate()
            .map(|(at, students)| test(&format!("t{at}"), students, Weighting::default()))
            .collect(),
        Vec::new(),
        force,
        None,
    )
}

#[test]
fn strangers_are_never_joined_unless_asked() {
    for (tests, says) in [
        (["a=1 b=2 c=4", "x=1 y=3 a=2"], "few of the students"),
        (["1=1 2=2 3=4", "1=1 2=3 3=2"], "row numbers"),
        (["a/Ada=1 b/Bo=2 c=4", "a/Cy=1 b/Bo=3 c=2"], "another name"),
    ] {
        let apart = course(&tests, false);
        assert!(apart.anova.is_empty() && !course(&tests, true).anova.is_empty());
        assert_says(&crate::in_full(&apart.diagnostics[0]), &[says]);
    }
}

#[test]
fn an_id_that_lost_its_zeros_in_one_test_is_the_same_student() {
    let course = course(&["17=1 b=2 c=4", "0017=1 b=3 c=2"], false);
    assert_eq!(
        course
            .students
            .iter()
            .map(|student| student.id.reveal().to_owned())
            .collect::<Vec<_>>(),
        ["0017", "b", "c"]
    );
}

#[test]
fn a_resit_and_a_duplicate_id_stay_out_of_the_anova() {
    let course = course(
        &["a=1 b=2 c=4 d=2 e=3 e=1", "a=2 b=2 C=3 d=4 e=1", "a=3"],
        false,
    );
    assert_eq!(
        course
            .tests
            .iter()
            .map(|test| (test.combined, test.in_anova))
            .collect::<Vec<_>>(),
        [(true, true), (true, true), (true, false)]
    );
    assert_eq!(
        (
            course.anova[0].students,
            course.anova[0].left_out,
            course.anova[0].pairs[0].difference
        ),
        (4, 1, -0.125)
    );
}

#[test]
fn a_course_mark_takes_weights_the_best_tests_and_capped_resits() {
    let marks = |best: Option<usize>, missing: Vec<(String, Weighting)>| {
        let resit = Weighting {
            resit_of: Some("final".into()),
            resit_cap: Some(Threshold::Percent(50.0)),
            ..Weighting::default()
        };
        let tests = vec![
            test(
                "final",
                "a=4 b=1 c=3 d=2 d=1",
                Weighting {
                    weight: Some(3.0),
                    ..Weighting::default()
                },
            ),
            test("quiz", "a=2 b=4 d=1", Weighting::default()),
            test("resit", "b=4 c=1", resit),
        ];
        analysed(
            tests,
            missing,
            false,
            Some(&CourseRule {
                best,
                ..CourseRule::default()
            }),
        )
        .students
        .iter()
        .map(|student| student.mark.get())
        .collect::<Vec<_>>()
    };
    assert_eq!(
        marks(None, Vec::new()),
        [Some(87.5), Some(62.5), Some(56.25), None]
    );
    assert_eq!(
        marks(Some(1), Vec::new()),
        [Some(100.0), Some(100.0), Some(75.0), None]
    );
    assert_eq!(
        marks(None, vec![("lost".into(), Weighting::default())]),
        [None; 4]
    );
}

#[test]
fn a_course_mark_waits_for_a_result_that_may_stand_under_another_id() {
    let tests = [
        "a/Ada=4 b/Bo=2 c/Cy=2 d/Di=2",
        "a/Ada=4 bb/Bo=2 /Cy=2 d/Di=0",
    ]
    .into_iter()
    .zip(["one", "two"])
    .map(|(students, name)| test(name, students, Weighting::default()));
    let course = analysed(
        tests.collect(),
        Vec::new(),
        false,
        Some(&CourseRule::default()),
    );
    assert_eq!(
        course
            .students
            .iter()
            .map(|student| student.mark.get())
            .collect::<Vec<_>>(),
        [Some(100.0), None, None, None, Some(25.0)]
    );
}

#[test]
fn course_marks_that_wait_for_tests_to_be_combined_say_so() {
    let tests = ["one", "two"].map(|name| test(name, "1=1 2=3", Weighting::default()));
    let course = analysed(
        tests.into(),
        Vec::new(),
        false,
        Some(&CourseRule::default()),
    );
    assert_says(
        &crate::in_full(&course.diagnostics[0]),
        &["warning", "2 course marks are withheld", "course = true"],
    );
}

#[test]
fn a_resit_names_its_first_sitting_in_any_case() {
    let hold = |first: &str| {
        let resit = Weighting {
            resit_of: Some(first.into()),
            ..Weighting::default()
        };
        let tests = vec![
            test("Épreuve", "a=1 b=3", Weighting::default()),
            test("resit", "a=2", resit),
        ];
        analysed(tests, Vec::new(), false, Some(&CourseRule::default())).students[0].withheld
    };
    assert_eq!(
        ["épreuve", "other"].map(hold),
        [None, Some(exam::Hold::UnclearPart)]
    );
}
