//! The file's own totals test the reading.

use crate::input;
use crate::plan::with;

const TOP: &str = "id,Q1,Q2,Q3,Q4,Q5,Total\nKEY,A,B,C,D,A,";
const MARKS: &str = "101=5 102=4 103=3 104=2 105=3";

#[test]
fn totals_on_any_scale_agree_and_a_constant_is_no_evidence() {
    for totals in [
        ["5", "4", "3", "2", "3"],
        ["100%", "80%", "60%", "40%", "60%"],
        ["12.5", "10", "7.5", "5", "7.5"],
        ["0"; 5],
    ] {
        let quiz = input(with(TOP, totals));
        assert_eq!(
            (
                quiz.marks().as_str(),
                &quiz.analysed().results.diagnostics[..]
            ),
            (MARKS, &[][..])
        );
    }
}

#[test]
fn a_stray_row_or_one_other_key_is_only_a_warning() {
    let stray = input(with(TOP, ["5", "4", "3", "4", "3"]));
    assert_eq!(stray.marks(), MARKS);
    stray.says(&["1 of 5 rows", "104 (4 against 2)"]);
    // The totals were worked out with C as the key of Q4.
    let rekeyed = input(with(TOP, ["4", "3", "3", "1", "4"]) + "106,A,B,C,C,A,5\n");
    assert_eq!(rekeyed.marks(), format!("{MARKS} 106=4"));
    rekeyed.says(&["Another key for Q4"]);
}

#[test]
fn totals_are_by_the_key_before_corrections() {
    let quiz = input(with(TOP, ["5", "4", "3", "2", "3"])).key("item,key\nQ1,B\nQ2,DROP\n");
    let adjusted =
        quiz.with(|quiz| quiz.adjustments = Some("student,item,answer\n104,Q3,C\n".into()));
    assert_eq!(
        (
            adjusted.marks().as_str(),
            &adjusted.analysed().results.diagnostics[..]
        ),
        ("101=3 102=2 103=1 104=2 105=3", &[][..])
    );
}

#[test]
fn a_group_whose_totals_differ_has_no_marks() {
    let rows = (0..30).map(|student| match student {
        ..3 => format!(
            "s{student},B,B,A,{},5\n",
            ["A,A,B", "B,B,B", "D,A,C"][student]
        ),
        _ => format!(
            "s{student},A,A,B,C,{}\n",
            ["D,A,5", "D,B,4", "A,C,3"][student % 3]
        ),
    });
    let marks = input(format!(
        "id,Seti,Q1,Q2,Q3,Q4,Q5,Total\nKEY,,A,B,C,D,A,\n{}",
        rows.collect::<String>()
    ))
    .set("same_paper = true")
    .marks();
    assert!(marks.starts_with("s0= s1= s2= s3=5 s4=4 s5=3 "), "{marks}");
}

#[test]
fn dots_that_the_totals_count_as_right_are_not_marked_as_omits() {
    assert_eq!(
        input("id,Q1,Q2,Q3,Total\nKEY,A,B,C,\ns1,.,.,A,2\ns2,B,.,A,1\ns3,C,C,.,1\ns4,.,A,.,2\n")
            .marks(),
        "s1= s2= s3= s4="
    );
}

#[test]
fn a_shorter_paper_is_on_everyones_scale() {
    let quiz = input(
        "id,version,Q1,Q2,Q3,Q4\nKEY,A,A,B,C,D\nKEY,R,A,B,,\ns1,A,A,B,C,A\ns2,A,A,B,A,A\n\
         s3,R,A,C,,\n",
    );
    assert_eq!(quiz.marks(), "s1=3 s2=2 s3=2");
}

const MOODLE: &str =
    "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/10.00";

/// Each row is an email address, a grade, and then the cells of the questions.
fn moodle(questions: &str, rows: &[(&str, &str, &str)]) -> String {
    let row = |(email, grade, cells): &(&str, &str, &str)| {
        format!(
            "L,F,{email},Finished,6 May 2025  9:00 AM,6 May 2025  9:05 AM,5 mins,{grade},{cells}\n"
        )
    };
    format!(
        "{MOODLE},{questions}\n{}",
        rows.iter().map(row).collect::<String>()
    )
}

#[test]
fn points_given_for_moodle_keep_its_essay_and_its_scale() {
    // The choice has 1 raw point and the essay 4, on a quiz that is out of 10.
    let rows = [
        ("a@x", "8.00", "Mars,Mars,Tides rise.,-"),
        ("b@x", "4.00", "Io,Mars,The moon.,-"),
        ("c@x", "2.00", "Mars,Mars,-,-"),
    ];
    let quiz = input(moodle(
        "Response 1,Right answer 1,Response 2,Right answer 2",
        &rows,
    ));
    assert_eq!(quiz.marks(), "a@x=8 b@x=4 c@x=2");
    quiz.says(&["does not show enough of Q2"]);
    assert_eq!(
        quiz.clone().key("item,key\nQ1,ALL\n").marks(),
        "a@x=8 b@x= c@x=2"
    );
    let weighted = |rows: &str| {
        quiz.clone()
            .key(&format!("item,key,points\nQ1,,1\nQ2,,4\n{rows}"))
    };
    assert_eq!(weighted("").marks(), "a@x=8 b@x=4 c@x=2");
    // The export does not show which of the two answers earned b's points.
    assert_eq!(weighted("Q1,ALL,\n").marks(), "a@x=8 b@x= c@x=2");
    assert_eq!(weighted("Q2,DROP,\n").marks(), "a@x=2 b@x= c@x=2");
    assert_eq!(
        weighted("").with(|quiz| quiz.adjustments = Some("student,item,points\nb@x,Q1,0\nb@x,Q2,7\n".into())).marks(),
        "a@x=8 b@x=7 c@x=2"
    );
    assert_eq!(
        weighted("").set("scoring = { wrong = -0.5 }").marks(),
        "a@x= b@x= c@x="
    );
}

#[test]
fn an_answer_within_a_tolerance_leaves_its_item_out_of_the_statistics() {
    let questions = "Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2";
    let cells = |first: &str, second: &str| {
        format!("Planet?: Mars; Io,{first},Mars,Give pi.,{second},3.14")
    };
    let rows = [
        ("a@x", "10.00", &*cells("Mars", "3.141")),
        ("b@x", "5.00", &cells("Io", "3.14")),
        ("c@x", "5.00", &cells("Mars", "3")),
    ];
    let quiz = input(moodle(questions, &rows));
    assert_eq!(quiz.marks(), "a@x=10 b@x=5 c@x=5");
    assert_eq!(
        quiz.analysed()
            .results
            .items
            .iter()
            .map(|item| item.analysed)
            .collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn moodles_own_numbering_and_subtotals_are_understood() {
    let rows = [
        ("a@x", "10.00", "5,5,2.5,2.5"),
        ("b@x", "2.50", "0,0,2.5,0"),
        ("c@x", "-", "-,-,-,-"),
    ];
    let quiz = input(moodle(
        "LO1/5.00,Q. 1.1 /5.00,Q. 2a /2.50,Q. 2b /2.50",
        &rows,
    ));
    assert_eq!(
        quiz.set("scoring = { wrong = -0.2 }").marks(),
        "a@x=10 b@x=1 c@x="
    );
}

#[test]
fn attempts_whose_order_or_owner_is_in_doubt_have_no_mark() {
    let top = "Фамилия,Имя,Адрес электронной почты,Состояние,Тест начат,Завершено,Время,Оценка/2,В. 1 \
         /1,В. 2 /1\n";
    let attempts = |first: &str| {
        format!(
            "{top}Л,Ф,a@x,Да,2 июня 2025 09:00,2 июня 2025 09:05,5,2,1,1\n\
             Л,Ф,a@x,Да,{first} 2025 09:00,{first} 2025 09:05,5,0,0,0\n"
        )
    };
    assert_eq!(
        input(attempts("1 июня")).set("attempt = \"last\"").marks(),
        "a@x=2"
    );
    assert_eq!(
        input(attempts("30 мая")).set("attempt = \"last\"").marks(),
        "a@x="
    );
    let form = "Timestamp,Email,Student ID,Q1,Q2\nKEY,,,A,B\n2025-05-06 09:00,a@x,102,A,B\n2025-05-06 \
         09:05,b@x,102,B,A\n";
    assert_eq!(
        input(form.replace("KEY,,,", ",,KEY,"))
            .set("attempt = \"last\"")
            .marks(),
        "102="
    );
}

#[test]
fn a_marks_file_has_one_kind_of_id() {
    let text = moodle(
        "Q. 1 /5.00,Q. 2 /5.00",
        &[("71,a@x", "10.00", "5,5"), (",b@x", "5.00", "0,5")],
    )
    .replace("Email address", "ID number,Email address");
    let analysis = input(text).analysed();
    let uploaded = analysis.lines().into_iter().map(|line| {
        if line.platform_id.is_empty() {
            line.id
        } else {
            line.platform_id
        }
    });
    assert_eq!(
        (
            analysis.scripts.test.provenance.id_heading.as_str(),
            uploaded.collect::<Vec<_>>()
        ),
        ("Email address", vec!["a@x".into(), "b@x".into()])
    );
}

/// A Canvas quiz of one choice and one other question, whose cells each row gives with the total.
fn canvas(second: &str, rows: &[(&str, f64)]) -> String {
    let row = |(student, (answer, points)): (usize, &(&str, f64))| {
        format!(
            "N,s{student},2025-05-06 09:05:00 UTC,Mars,1.0,\"{answer}\",{points},1,1,{}\n",
            points + 1.0
        )
    };
    format!(
        "name,sis_id,submitted,501: Planet?,1.0,502: Other,{second},n correct,n incorrect,score\n\
         {}",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

#[test]
fn what_canvas_does_not_show_gives_no_wrong_mark() {
    let pictures = input(canvas("1.0", &[("", 1.0), ("", 0.0), ("", 1.0)]));
    assert_eq!(pictures.marks(), "s0=2 s1=1 s2=2");
    assert_eq!(
        pictures.set("scoring = { wrong = -0.5 }").marks(),
        "s0=2 s1= s2=2"
    );
    let essays = (0..5)
        .map(|student| format!("The moon pulls the sea, {student} times a day."))
        .collect::<Vec<_>>();
    let rows = essays
        .iter()
        .map(String::as_str)
        .zip([4.0, 0.0, 2.0, 5.0, 1.0])
        .chain([("", 0.0)])
        .collect::<Vec<_>>();
    assert_eq!(
        input(canvas("5.0", &rows)).marks(),
        "s0=5 s1= s2=3 s3=6 s4=2 s5=1"
    );
    let thousands = input(canvas(
        "1.0",
        &[
            ("1,000", 1.0),
            ("1,000,000", 0.0),
            ("100", 0.0),
            ("1,000", 1.0),
        ],
    ));
    assert_eq!(
        thousands
            .clone()
            .key("item,key\n502,\"1,000,000\"\n")
            .marks(),
        "s0=1 s1=2 s2=1 s3=1"
    );
    thousands
        .key("item,key\n501,Marz\n")
        .is_refused(&["Nobody's answer"]);
}

#[test]
fn one_half_mark_does_not_change_an_items_kind() {
    let rows = [
        ("Fe", 1.0),
        ("Fe", 1.0),
        ("Ir", 0.5),
        ("Ir", 0.0),
        ("Cu", 0.0),
    ];
    let quiz = input(canvas("1.0", &rows)).set("scoring = { wrong = -0.25 }");
    assert_eq!(
        (
            quiz.marks().as_str(),
            quiz.analysed().results.items[1].partial_marks
        ),
        ("s0=2 s1=2 s2=1.5 s3=0.75 s4=0.75", false)
    );
}

#[test]
fn a_guessed_maximum_gives_no_scale() {
    let row = |(student, points): (usize, u32)| {
        format!("s{student}@x,Mars,1,The moon pulls the sea {student} times.,{points}\n")
    };
    let text = format!(
        "Email,Planet?,Points - Planet?,Tides?,Points - Tides?\n{}",
        [3, 6, 2, 5, 4]
            .into_iter()
            .enumerate()
            .map(row)
            .collect::<String>()
    );
    assert_eq!(input(&text).marks(), "s0@x=4 s1@x=7 s2@x=3 s3@x=6 s4@x=5");
    assert_eq!(
        input(&text).set("out_of = 100").marks(),
        "s0@x= s1@x= s2@x= s3@x= s4@x="
    );
    assert_eq!(
        input(&text)
            .set("out_of = 100")
            .key("item,points\nQ2,9\n")
            .marks(),
        "s0@x=40 s1@x=70 s2@x=30 s3@x=60 s4@x=50"
    );
}

#[test]
fn offline_quiz_groups_have_their_own_keys_and_points() {
    let top = "First name,Last name,ID number,Group, Question 1, Question 2\n, ,correct,1,b,a/c\n, \
         ,correct,2,a,d\n";
    assert_eq!(
        input(format!(
            "{top}A,O,71,A,b,a/c\nB,L,72,A,99,a\nC,R,73,B,a,c\nD,F,74,B,a\nE,Y,75,B,b,d\n"
        ))
        .marks(),
        "71=2 72=0 73=1 74= 75=1"
    );
    assert_eq!(
        input(format!(
            "{top}A,O,71,A,b,a/c\nA,O,71,A,1.00,1.00\nB,L,72,A,99,a\nB,L,72,A,0.00,0.50\n"
        ))
        .marks(),
        "71=2 72=0.5"
    );
}

#[test]
fn a_column_added_to_an_offline_quiz_is_no_item() {
    let top = "First name,Last name,ID number,Group, Question 1, Question 2,Remarks\n, \
         ,correct,1,c,a,seen\n";
    assert_eq!(
        input(format!("{top}A,O,11,A,c,a,seen\nB,L,12,A,b,a,seen\n")).marks(),
        "11=2 12=1"
    );
}
