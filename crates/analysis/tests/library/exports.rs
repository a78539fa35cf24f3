//! What exports add to a plain sheet: attempts, pools, points, and credit given by hand.

use marking::policy::AttemptRule;

use crate::{assert_near, input};

const GRADES: &str = "\
Surname,First name,Email address,State,Started on,Completed,Time taken,Grade/4.00,Q. 1 /2.00,Q. 2 /2.00
O,A,a@x,Finished,7 May 2021  1:00 PM,7 May 2021  1:05 PM,5 mins,1.00,1.00,0.00
O,A,a@x,Finished,7 May 2021  11:00 AM,7 May 2021  11:05 AM,5 mins,4.00,2.00,2.00
O,A,a@x,Finished,6 May 2021  9:00 AM,6 May 2021  9:05 AM,5 mins,2.00,2.00,-
L,B,b@x,Finished,6 May 2021  9:00 AM,6 May 2021  9:05 AM,5 mins,0.00,-,-
R,C,c@x,In progress,6 May 2021  9:00 AM,-,-,-,-,-
S,D,d@x,Finished,6 May 2021  9:00 AM,6 May 2021  9:05 AM,5 mins,Not yet graded,Requires grading,2.00
Overall average,,,,,,,1.75,1.25,0.50
";

#[test]
fn attempts_go_by_their_times_and_the_setting() {
    for (attempt, mark) in [
        (None, ""),
        (Some(AttemptRule::First), "2"),
        (Some(AttemptRule::Last), "1"),
        (Some(AttemptRule::Best), "4"),
    ] {
        assert_eq!(
            input(GRADES)
                .with(|quiz| quiz.policy.attempt = attempt)
                .marks(),
            format!("a@x={mark} b@x=0 d@x= c@x=")
        );
    }
    let results = input(GRADES)
        .with(|quiz| quiz.reading.options = Some(4))
        .analysed()
        .results;
    assert_near(results.students[0].dichotomous, 0.5);
    assert!(
        results.counts.students == 2
            && results.counts.blank == 1
            && !results.students[1].ckm.score.is_some()
    );
    input(GRADES)
        .key("item,key\nQ1,B\n")
        .is_refused(&["only the points"]);
}

const CANVAS: &str = "\
name,sis_id,submitted,501: Planet?,1.0,502: Gases,2.0,503: Metal?,1.0,n correct,n incorrect,score
A,s1,2025-05-06 09:05:00 UTC,Jupiter,1.0,\"Neon,Argon\",2.0,,,2,0,3.5
B,s2,2025-05-06 09:05:00 UTC,Jupiter,1.0,Neon,1.0,,,1,1,2.0
C,s3,2025-05-06 09:05:00 UTC,Mars,0.0,\"Iron,Argon\",0.0,,,0,2,0.0
D,s4,2025-05-06 09:05:00 UTC,,,\"Neon,Argon\",2.0,Fe,1.0,2,0,3.0
E,s5,2025-05-06 09:05:00 UTC,,1.0,,0.0,,,1,1,1.0
";

#[test]
fn the_platforms_total_stands_and_corrections_move_it() {
    assert_eq!(input(CANVAS).marks(), "s1=3.5 s2=2 s3=0 s4=3 s5=1");
    input(CANVAS).says(&["s1 (3.5 against 3)", "credited by hand"]);
    let results = input(CANVAS).analysed().results;
    assert_eq!(
        results
            .items
            .iter()
            .map(|item| (crate::text(&item.key), item.students, item.partial_marks))
            .collect::<Vec<_>>(),
        [
            ("Jupiter", 4, false),
            ("Argon+Neon", 5, true),
            ("Fe", 1, false)
        ]
    );
    assert_near(results.students[1].dichotomous, 2.0 / 3.0);
    assert_eq!(
        input(CANVAS).key("item,key\nPlanet?,Mars\n").marks(),
        "s1=2.5 s2=1 s3=1 s4=3 s5=1"
    );
    // The one student who drew the dropped item is marked on the rest, and scaled up.
    assert_eq!(
        input(CANVAS).key("item,key\n503,DROP\n").marks(),
        "s1=3.5 s2=2 s3=0 s4=3 s5=1"
    );
    input(CANVAS).key("item,key\nQ1,Mars\n").is_refused(&["Q1"]);
}

const RESPONSES: &str = "\
Last name,First name,Status,Started,Completed,Duration,Grade/10.00,Response 1,Right answer 1,Response 2,Right answer 2
O,A,Finished,6 May 2025  9:00 AM,6 May 2025  9:05 AM,5 mins,10.00,Jupiter [C=3],Jupiter,Neon; Argon,Argon; Neon
L,B,Finished,6 May 2025  9:00 AM,6 May 2025  9:05 AM,5 mins,8.00,Mars,Jupiter,Argon; Neon,Neon; Argon
";

#[test]
fn a_correction_waits_for_points_that_the_export_does_not_give() {
    assert_eq!(input(RESPONSES).marks(), "A O=10 B L=8");
    assert_eq!(
        input(RESPONSES).key("item,key\nQ1,Jupiter|Mars\n").marks(),
        "A O=10 B L="
    );
    assert_eq!(
        input(RESPONSES)
            .key("item,key,points\nQ1,Jupiter|Mars,2\nQ2,,8\n")
            .marks(),
        "A O=10 B L=10"
    );
}

#[test]
fn versions_in_an_export_are_scored_by_their_own_keys() {
    let quiz = input(
        "FirstName,LastName,StudentID,Earned Points,Key \
         Version,Stu1,PriKey1,Points1,Mark1,Stu2,PriKey2,Points2,Mark2\n\
         A,O,11,2,A,B,B,1,C,AC,AC,1,C\nB,L,0,1,A,,B,0,X,AC,AC,1,C\nC,R,13,1,B,AB,C,0,X,BD,BD,1,C\n",
    );
    assert_eq!(quiz.marks(), "11=2 13=1");
    assert_eq!(
        quiz.analysed()
            .results
            .items
            .iter()
            .map(|item| item.id.as_str())
            .collect::<Vec<_>>(),
        ["Q1 (A)", "Q2 (A)", "Q1 (B)", "Q2 (B)"]
    );
    quiz.clone()
        .key("item,key\nQ1,ALL\n")
        .is_refused(&["only a position"]);
    assert_eq!(
        quiz.key("version,position,key\nB,1,ALL\n").marks(),
        "11=2 13=2"
    );
}

#[test]
fn an_exports_rounding_does_not_outlive_a_dropped_item() {
    let thirds = "Surname,First name,State,Started on,Completed,Time taken,Grade/10.00,Q. 1 /3.33,Q. 2 \
         /3.33,Q. 3 /3.33\nO,A,Finished,x,x,x,6.67,3.33,0.00,3.33\n";
    let quiz = input(thirds).with(|quiz| quiz.policy.scale.out_of = Some(100.0));
    assert_eq!(
        [quiz.marks(), quiz.key("item,key\nQ3,DROP\n").marks()],
        ["A O=66.7", "A O=50"]
    );
}

#[test]
fn students_are_found_in_columns_that_have_been_moved() {
    let moved = "Question ID,Question,Answer,Possible Points,Auto Score,Username\n1,Planet?,Mars,1,1,s1\n\
         1,Planet?,Io,1,0,s2\n";
    assert_eq!(input(moved).marks(), "s1=1 s2=0");
}

#[test]
fn essays_that_await_grading_leave_the_others_their_points() {
    let essay = |word: &str| [word; 25].join(" ");
    let mut rows = vec![(essay("alike"), ""), (essay("alike"), "0.0")];
    rows.extend((0..20).map(|student| {
        (
            essay(&format!("word{student}")),
            ["1.0", "4.0"][student % 2],
        )
    }));
    let row = |(student, (text, points)): (usize, &(String, &str))| {
        format!("Student,s{student:02},2025-05-06 09:05:00 UTC,{text},{points},0,0,{points}\n")
    };
    let header = "name,sis_id,submitted,501: Discuss,5.0,n correct,n incorrect,score\n".to_owned();
    let marks = input(header + &rows.iter().enumerate().map(row).collect::<String>()).marks();
    assert!(
        marks.starts_with("s00= s01= s02=1 s03=4 s04=1") && marks.ends_with("s21=4"),
        "{marks}"
    );
}
