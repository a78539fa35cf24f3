//! The mark of record.

use exam::Hold;
use marking::policy::{Rule, Scoring};
use marking::scale::{Scale, Threshold};
use num_rational::Ratio;
use rand::RngExt;
use scoring::Method;
use simulate::{Class, csv, random, row};

use crate::{assert_near, input};

#[test]
fn marks_equal_those_of_exact_arithmetic() {
    let tenths = |tenths: i64| Ratio::new(tenths, 10);
    let float = |ratio: Ratio<i64>| *ratio.numer() as f64 / *ratio.denom() as f64;
    for seed in 0..150 {
        let (class, random) = (Class::seeded(seed, 12, 9), &mut random(seed));
        let points: Vec<Ratio<i64>> = class
            .items()
            .map(|_| tenths(random.random_range(1..6)))
            .collect();
        let (wrong, omitted, floor) = (
            tenths(-random.random_range(0..6)),
            tenths(random.random_range(0..3)),
            random.random_bool(0.5),
        );
        let (possible, step, pass) = (
            points.iter().sum::<Ratio<i64>>(),
            tenths([1, 5, 10][random.random_range(0..3)]),
            random.random_range(30..70),
        );
        let out_of = [possible, possible * 5, Ratio::from(100)][random.random_range(0..3)];
        let mut quiz = input(csv(&[
            class.plain(),
            vec![row!["POINTS"; points.iter().copied().map(float)]],
        ]
        .concat()));
        quiz.policy.scoring = Some(Scoring::Rule(Rule {
            correct: 1.0,
            wrong: float(wrong),
            omitted: float(omitted),
            floor: floor.then_some(0.0),
        }));
        quiz.policy.scale = Scale {
            out_of: Some(float(out_of)),
            round_to: Some(float(step)),
            pass_mark: Some(Threshold::Percent(pass as f64)),
            ..Scale::default()
        };
        for (index, student) in quiz.analysed().results.students.iter().enumerate() {
            let worth = |item: usize| {
                points[item]
                    * if class.is_right(index, item) {
                        Ratio::from(1)
                    } else {
                        class.answers[index][item].map_or(omitted, |_| wrong)
                    }
            };
            let total = class
                .items()
                .map(worth)
                .sum::<Ratio<i64>>()
                .max(Ratio::from(if floor { 0 } else { -1000 }));
            let mark = (total / possible * out_of / step + Ratio::new(1, 2)).floor() * step;
            let mark = mark.min(out_of);
            assert_eq!(
                (student.mark.get(), student.passed),
                (Some(float(mark)), Some(mark * 100 >= out_of * pass)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn binary_arithmetic_decides_nobodys_pass_or_grade() {
    let mut quiz =
        input("student,Q1,Q2,Q3\nKEY,A,A,A\nPOINTS,0.7,0.1,0.2\ns1,A,A,B\ns2,B,A,A\ns3,B,B,A\n");
    quiz.policy.scale = Scale {
        pass_mark: Some(Threshold::Marks(0.8)),
        grades: [
            ("C".into(), Threshold::Percent(30.0)),
            ("A".into(), Threshold::Percent(80.0)),
        ]
        .into(),
        ..Scale::default()
    };
    assert_eq!(quiz.marks(), "s1=0.8 s2=0.3 s3=0.2");
    let students = quiz.analysed().results.students;
    assert_eq!(
        students
            .iter()
            .map(|student| (student.passed, student.grade.as_deref()))
            .collect::<Vec<_>>(),
        [
            (Some(true), Some("A")),
            (Some(false), Some("C")),
            (Some(false), None)
        ]
    );
}

#[test]
fn a_penalty_never_rests_on_an_inferred_number_of_options() {
    let quiz = input("student,Q1,Q2\nKEY,A,B\ns1,A,D\ns2,A,\n")
        .with(|quiz| quiz.policy.scoring = Some(Scoring::Method(Method::Formula)));
    assert_eq!(
        (
            quiz.marks().as_str(),
            quiz.analysed().results.students[0].withheld
        ),
        ("s1= s2=1", Some(Hold::InferredOptions))
    );
    assert_eq!(
        quiz.clone()
            .with(|quiz| quiz.reading.options = Some(5))
            .marks(),
        "s1=0.75 s2=1"
    );
    assert_eq!(
        quiz.with(|quiz| quiz.policy.scoring = Some(Scoring::Method(Method::Coombs)))
            .marks(),
        "s1= s2="
    );
}

#[test]
fn each_method_and_partial_credit_can_give_the_mark() {
    let marks = |method| {
        input("student,Q1,Q2,Q3\nKEY,A,B,pi\nOPTIONS,4,4,text\ns1,CWWW,WW??,Pi\n")
            .with(|quiz| quiz.policy.scoring = Some(Scoring::Method(method)))
    };
    assert_eq!(
        [Method::Dichotomous, Method::Elimination, Method::Coombs]
            .map(|method| marks(method).marks()),
        ["s1=2", "s1=1.5", "s1=1.333333333"]
    );
    let student = &marks(Method::Ckm).analysed().results.students[0];
    assert_near(student.mark, 3.0 * student.ckm.score.or_nan());
    let several = input("student,Q1\nKEY,B+D\nOPTIONS,4\nPOINTS,2\ns1,BD\ns2,B\ns3,ABCD\n");
    assert_eq!(
        [
            several.marks(),
            several
                .with(|quiz| quiz.policy.partial_credit = true)
                .marks()
        ],
        ["s1=2 s2=0 s3=0", "s1=2 s2=1 s3=0"]
    );
}

#[test]
fn corrections_and_adjustments_show_what_they_changed() {
    let quiz = input("student,Q1,Q2,Q3\nKEY,A,B,C\ns1,A,B,C\ns2,D,A,D\n");
    let results = quiz
        .clone()
        .key("item,key,reason\nQ1,D,misprint\nQ3,DROP,\n")
        .analysed()
        .results;
    assert_eq!(
        results
            .students
            .iter()
            .map(|student| (
                student.mark_before_corrections.or_nan(),
                student.mark.or_nan(),
                student.out_of.or_nan()
            ))
            .collect::<Vec<_>>(),
        [(3.0, 1.0, 2.0), (0.0, 1.0, 2.0)]
    );
    assert_eq!(
        (
            results.corrections[0].effect.marks_up,
            results.corrections[0].effect.marks_down
        ),
        (1, 1)
    );

    let adjusted = |rows: &str| {
        quiz.clone().with(|quiz| {
            quiz.adjustments = Some(format!("student,item,answer,points,reason\n{rows}"))
        })
    };
    assert_eq!(
        adjusted("s2,Q2,b,,misread\ns2,3,,0.5,appeal\n").marks(),
        "s1=3 s2=1.5"
    );
    adjusted("s9,Q2,B,,\n").is_refused(&["A2", "No such student"]);
    adjusted("s2,Q2,,2,\n").is_refused(&["more points"]);
    adjusted("s2,Q2,Z,,\n").is_refused(&["none of the options"]);
}

#[test]
fn a_roster_maps_emails_and_finds_who_is_missing() {
    let mut quiz = input("email,Q1,Q2\nKEY,A,B\nA@x.org,A,B\nz@x.org,A,C\n");
    quiz.roster = Some("Student No.,Email,Gender\n0017,a@x.org,F\n0018,b@x.org,M\n".into());
    // The marks file has emails, among which the missing student's number would be a second kind of
    // ID.
    assert_eq!(quiz.marks(), "0017=2 z@x.org=1");
    assert_eq!(quiz.analysed().lines()[0].platform_id, "A@x.org");
    quiz.says(&[
        "on the roster but not",
        "0018",
        "not on the roster",
        "z@x.org",
    ]);
}
