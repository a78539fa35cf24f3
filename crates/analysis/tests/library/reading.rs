//! Plain sheets as people type them, and what is refused.

use ingest::Cells;
use simulate::{Class, csv, letter, row, xlsx};

use crate::input;

#[test]
fn what_a_spreadsheet_destroyed_is_refused_by_its_cell() {
    input("student,Q1,Q2\nKEY,A,B\n\n1.23E+15,A,B\n").is_refused(&["A4", "digits are lost"]);
    input(xlsx(&[(
        "S",
        &vec![
            row!["student", "Q1", "Q2"],
            row!["KEY", "A", "B"],
            row!["1234567890123456", "A", "B"],
        ],
    )]))
    .is_refused(&["A3", "digits are lost"]);
    input("student,Q1,Q2\r\nKEY,A,1/2\r\nOPTIONS,4,text\r\n\r\ns1,A,02-Jan\r\n")
        .is_refused(&["C5", "date"]);
    input("student,Q1,Q2\nKEY,A,B\ns1,#REF!,B\n").is_refused(&["B3", "formula"]);
    input("student,Q1,Q2\nKEY,A,B\ns1,\"A,B\ns2,A,B\n").is_refused(&["B3", "quotation mark"]);
    input("name,Q1,Q2\nKEY,A,B\nAda,A,B\nLind, Bo,A,B\n")
        .is_refused(&["D4", "past the last heading"]);
}

#[test]
fn keys_that_cannot_be_right_are_refused() {
    input("student,Q1,Q2\nKEY,A,F\nOPTIONS,4,4\ns1,A,B\n").is_refused(&["C2", "Q2", "A to D"]);
    input("student,Q1,Q2,Q3\nKEY,A,,C\ns1,A,B,C\n").is_refused(&["Q2 has answers but no key"]);
    input("student,Q1,Q2,Q3\nKEY,A,B,\ns1,A,B,C\n").is_refused(&["Q3 has answers but no key"]);
    input("student,Q1,Q2\nKEY,A,\"B, C\"\ns1,A,B\n").is_refused(&["C2", "A|C for either"]);
    input("student,Q1,Q2\nKEY,A,B\nKEY,A,C\ns1,A,B\n").is_refused(&["C3", "disagree"]);
    input("student,Q1,Q2\nKEY,A,B\ns1,A,B\n")
        .key("item,key\nQ7,A\n")
        .is_refused(&["key.csv, cell A2", "Q7"]);
    input("student,Q1,Q2\nKEY,A,B|CD\ns1,A,B\n").is_refused(&["C2"]);
    input("student,Q1,Q2\nKEY,A,B\n").is_refused(&["no students"]);
}

#[test]
fn small_files_that_claim_to_be_vast_are_refused() {
    let (narrow, wide) = ("x\n".repeat(3000), "x,".repeat(16_000));
    input(format!("student,Q1,Q2\n{narrow}{wide}\n")).is_refused(&["past the limit"]);
    input(format!("student{}\nKEY,A\n", ",Q1".repeat(17_000))).is_refused(&["16,384 columns"]);
}

#[test]
fn every_row_is_accounted_for() {
    let quiz = input(
        "Spring exam\nID,Surname,Q1,Q2,Q3\nKEY,,A,B,C\n1,Key,A,B,C\n2,Max,A,B,D\n2,Lind,A,C,D\n\
         ,Ruiz,A,B,C\n4,Okoro,,,\n5,Berg,abs,,\n1,Key,A,B,C\nID,Surname,Q1,Q2,Q3\n\
         \nMean,,1,0.8,0.6\n",
    );
    assert_eq!(quiz.marks(), "1=3 2= 4= 5=");
    let results = quiz.analysed().results;
    assert_eq!(
        results
            .students
            .iter()
            .map(|student| student.id.reveal())
            .collect::<Vec<_>>(),
        ["1", "2", "2", "(row 7)"]
    );
    assert_eq!(
        results
            .set_aside
            .iter()
            .map(|row| row.row)
            .collect::<Vec<_>>(),
        [1, 10, 11, 13]
    );
    assert!(crate::in_full(&results.diagnostics[0]).contains("2 (row 5) and 2 (row 6)"));
}

#[test]
fn doubtful_cells_withhold_only_their_own_marks() {
    let quiz =
        input("student,Q1,Q2,Q3\nKEY,A,B,C\ns1,A,B?,C\ns2,(a),BD,MULT\ns3,a.,-,NA\ns4,A,B,C\n");
    assert_eq!(quiz.marks(), "s1= s2=1 s3=1 s4=3");
    quiz.says(&["C3", "B?"]);
}

#[test]
fn the_number_of_options_is_inferred_as_the_methods_say() {
    let options = |quiz: &crate::Input| {
        quiz.analysed()
            .results
            .items
            .iter()
            .map(|item| item.options)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        options(&input(
            "student,Q1,Q2,Q3,Q4\nKEY,A,F,T,42\ns1,D,F,true,42\ns2,B,F,F,17\n"
        ))[..3],
        [Some(4), Some(2), Some(2)]
    );
    let coded = input("student,Q1,Q2\nKEY,1,5\ns1,8,4\ns2,0,5\n");
    assert_eq!(
        (
            options(&coded),
            coded
                .analysed()
                .results
                .students
                .iter()
                .map(|student| student.omitted)
                .collect()
        ),
        (vec![Some(5); 2], vec![0, 1])
    );
    coded.says(&["omit_codes = [\"8\"]"]);

    // One stray E is no option, and an item with 50 wrong answers shows its own number.
    let class = Class::seeded(1, 200, 6);
    let mut rows = class.table(|student, item| {
        if item == 0 {
            letter(student as u8 % 3)
        } else {
            class.letter(student, item)
        }
    });
    (rows[1][1], rows[5][2]) = ("A".into(), "E".into());
    assert_eq!(options(&input(csv(&rows))), [3, 4, 4, 4, 4, 4].map(Some));
}

#[test]
fn elimination_marks_read_alike_in_each_form() {
    let scores = |quiz: crate::Input| {
        quiz.analysed()
            .results
            .students
            .iter()
            .map(|student| {
                (
                    student.coombs.or_nan() * 4.0,
                    student.correct,
                    student.omitted,
                )
            })
            .collect::<Vec<_>>()
    };
    let crossed = |text: &str, cells| {
        input(text).with(|quiz| (quiz.reading.cells, quiz.reading.options) = (cells, Some(3)))
    };
    let expected = [(3.0, 1, 1), (-2.0, 0, 1)];
    assert_eq!(
        scores(input("student,Q1,Q2\nKEY,A,B\ns1,CWW,w?n\ns2,W??,\n")),
        expected
    );
    assert_eq!(
        scores(
            input(
                "student,Q1 [A],Q1 [B],Q1 [C],Q2_A,Q2_B,Q2_C\ns1,Correct,Wrong,Wrong,W,Not \
                 Sure,N\ns2,wrong,,,,,\n"
            )
            .key("item,key\nQ1,A\nQ2,B")
        ),
        expected
    );
    assert_eq!(
        scores(crossed(
            "student,Q1,Q2\nKEY,A,B\ns1,BC,A\ns2,A,\n",
            Cells::Eliminated
        )),
        expected
    );
    assert_eq!(
        scores(crossed(
            "student,Q1,Q2\nKEY,A,B\ns1,A,BC\ns2,BC,\n",
            Cells::Kept
        )),
        expected
    );
}

const VERSIONS: &str = "student,version,1,2\ns1,A,A,B\ns2,b,A,C\ns3,B,C,A\ns4,Z,A,B\n";
const MAP: &str =
    "version,position,item,key,shuffle\nA,1,Q1,A,ABC\nA,2,Q2,B,ABC\nB,1,Q2,A,BCA\nB,2,Q1,C,CBA\n";

#[test]
fn versions_pool_by_master_item_and_never_by_position() {
    let quiz = input(VERSIONS).key(MAP);
    assert_eq!(quiz.marks(), "s1=2 s2=2 s3=0 s4=");
    assert_eq!(
        quiz.analysed().results.items[0]
            .choices
            .iter()
            .map(|choice| choice.count)
            .collect::<Vec<_>>(),
        [2, 0, 1]
    );
    assert_eq!(
        input(VERSIONS).key(&format!("{MAP},,Q1,C,\n")).marks(),
        "s1=1 s2=1 s3=1 s4="
    );
    input(VERSIONS)
        .key(&format!("{MAP},2,,C,\n"))
        .is_refused(&["only a position"]);
    input(VERSIONS)
        .key(&format!("{MAP}B,2,Q1,A,CBA\n"))
        .is_refused(&["disagree"]);
    let unmapped = input(VERSIONS).key("version,position,key\nA,1,A\nA,2,B\nB,1,A\nB,2,C\n");
    assert_eq!(
        (
            unmapped.marks().as_str(),
            unmapped.analysed().results.items.len()
        ),
        ("s1=2 s2=2 s3=0 s4=", 4)
    );
    assert_eq!(
        quiz.with(|quiz| quiz.adjustments = Some("student,item,answer\ns4,version,A\n".into()))
            .marks(),
        "s1=2 s2=2 s3=0 s4=2"
    );
}

#[test]
fn answers_to_another_version_are_not_marked() {
    let class = Class::seeded(2, 60, 30);
    let best = class
        .students()
        .max_by_key(|&student| class.total(student))
        .unwrap();
    let shift = |student: usize| u8::from(student % 2 == 1);
    let mut rows = class.table(|student, item| {
        class.answers[student][item].map_or(String::new(), |option| {
            letter((option + shift(student)) % 4)
        })
    });
    rows.iter_mut().enumerate().for_each(|(at, row)| {
        row.insert(
            1,
            ["colour".into(), String::new()]
                .get(at)
                .cloned()
                .unwrap_or_else(|| letter(shift(at))),
        )
    });
    let withheld = |quiz: &crate::Input| {
        quiz.analysed()
            .results
            .students
            .iter()
            .enumerate()
            .filter(|(_, student)| student.withheld.is_some())
            .map(|(at, _)| at)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        withheld(&input(csv(&rows))),
        (1..60).step_by(2).collect::<Vec<_>>()
    );
    input(csv(&rows)).says(&["colour \"B\"", "no key"]);
    assert!(withheld(&input(csv(&rows)).with(|quiz| quiz.policy.same_paper = true)).is_empty());

    (rows[0][1], rows[1][1]) = ("version".into(), "A".into());
    rows[best + 2][1] = letter(1 - shift(best));
    rows.push(row!["KEY", "B"; class.keys.iter().map(|key| letter((key + 1) % 4))]);
    assert_eq!(withheld(&input(csv(&rows))), [best]);
}

#[test]
fn only_questions_are_items_whatever_else_stands_in_the_key_row() {
    for (extra, cells) in [
        ("Right", ["2", "2", "1"]),
        ("", ["2", "2", "1"]),
        ("Q1 score", ["1", "1", "1"]),
        ("Room", ["Hall", "Hall", "Hall"]),
    ] {
        assert_eq!(
            input(format!(
                "id,Q1,Q2,{extra}\nKEY,A,B,{}\n11,A,B,{}\n12,A,C,{}\n",
                cells[0], cells[1], cells[2]
            ))
            .marks(),
            "11=2 12=1",
            "{extra}"
        );
    }
    input("id,Q1,Q2,Exam\nKEY,A,B,7\n11,A,B,7\n12,A,C,4\n")
        .is_refused(&["D1", "a number in the key row"]);
    assert_eq!(
        input("id,Capital,1a,2,3 (2 pts)\nKEY,Paris,AC,B,C\n11,paris,AC,B,C\n12,Rome,A,B,C\n")
            .marks(),
        "11=5 12=3"
    );
    assert_eq!(
        input("id,Mean,Rank,Range\nKEY,A,B,C\n11,A,B,C\n12,B,B,C\n13,A,A,A\nPoints,2,2,2\n")
            .marks(),
        "11=3 12=2 13=1"
    );
    input("id,A1,A2,A3,B1\nKEY,A,B,C,\n11,A,B,C,D\n").is_refused(&["B1 has answers but no key"]);
}

#[test]
fn worded_answers_keep_their_meaning() {
    assert_eq!(
        input(
            "name,Q1,Q2\nKEY,Aa,T\nMary Ann,Aa,\nMax,AA,True\nCy Ruiz,,\nBo,aa,TF\nAl,Aa,Ture\n\
             Di,Aa,T\nEd,Aa,F\n"
        )
        .marks(),
        "Mary Ann=1 Max=1 Bo=0 Al= Di=2 Ed=1 Cy Ruiz="
    );
    input("id,Q1,Q2\nKEY,B,D\n11,1,1\n12,0,1\n").is_refused(&["start at 0"]);
    assert_eq!(
        input("id,version,Q1,Q2\nKEY,,A,B\n11,A,A,B\n12,B,B,A\n").marks(),
        "11= 12="
    );
    input("id,Q1,Q2\n11,A,B\n")
        .key("Q1,Q2\nA,B\n1,2\n")
        .is_refused(&["a second row of keys"]);
}

#[test]
fn answers_numbered_from_zero_are_never_scored_as_if_from_one() {
    // No key is the last option, so the range of the numbers does not show where they start.
    let answers = "s1,0,1,2\ns2,0,1,2\ns3,0,1,3\ns4,1,1,2\ns5,0,0,2\n";
    input(format!("student,Q1,Q2,Q3\nKEY,A,B,C\n{answers}"))
        .is_refused(&["start at 0", "omit_codes"]);
    assert_eq!(
        input(format!("student,Q1,Q2,Q3\nKEY,0,1,2\n{answers}")).marks(),
        "s1=3 s2=3 s3=2 s4=2 s5=2"
    );
    let corrected =
        input(format!("student,Q1,Q2,Q3\nKEY,0,2,2\n{answers}")).key("item,key\nQ2,B\n");
    assert_eq!(corrected.marks(), "s1=3 s2=3 s3=2 s4=2 s5=2");
    assert_eq!(
        input("student,Q1,Q2,Q3\nKEY,A,B,C\ns1,1,2,3\ns2,1,0,3\ns3,0,2,1\n").marks(),
        "s1=3 s2=2 s3=1"
    );
}

#[test]
fn a_row_that_says_absent_is_an_absence_and_nothing_else() {
    for sheet in [
        "student,Q1,Q2,Q3\nKEY,A,B,C\ns1,A,B,C\ns2,A,C,D\ns3,absent,,\n",
        "student,Q1,Q2,Q3\nKEY,A,B,C\ns1,A,B,C\ns2,A,C,D\ns3,ABS,ABS,ABS\n",
        "student,answers\nKEY,ABC\ns1,ABC\ns2,ACD\ns3,absent\n",
        "student,Q1,Q2,Q3\nKEY,red,two,pi\ns1,red,two,pi\ns2,red,six,tau\ns3,absent,,\n",
    ] {
        let results = input(sheet).analysed().results;
        assert_eq!(
            (input(sheet).marks().as_str(), &results.diagnostics[..]),
            ("s1=3 s2=1 s3=", &[][..]),
            "{sheet}"
        );
        assert!(
            results.items[0]
                .choices
                .iter()
                .all(|choice| crate::text(&choice.id) != "absent")
        );
    }
    let mut late = input("student,Q1,Q2\nKEY,A,B\ns1,A,B\ns2,absent,\n");
    late.adjustments = Some("student,item,answer\ns2,Q1,A\n".into());
    assert_eq!(late.marks(), "s1=2 s2=1");
}

#[test]
fn a_column_beside_a_string_of_answers_is_no_item_for_being_filled_down() {
    for (heading, [key, first, second]) in [("Remarks", ["checked"; 3]), ("Right", ["3", "3", "1"])]
    {
        let sheet =
            format!("student,answers,{heading}\nKEY,ABC,{key}\ns1,ABC,{first}\ns2,ACD,{second}\n");
        assert_eq!(input(sheet).marks(), "s1=3 s2=1");
    }
}

#[test]
fn points_that_do_not_depend_on_the_answer_are_what_an_item_is_worth() {
    let rows = "s1,Q1,A,A,2\ns1,Q2,B,B,3\ns2,Q1,B,A,2\ns2,Q2,B,B,3\n";
    assert_eq!(
        input(format!(
            "Student,Question,Response,Correct answer,Points\n{rows}"
        ))
        .marks(),
        "s1=5 s2=3"
    );
}

#[test]
fn numbers_under_a_heading_for_answers_are_asked_about() {
    input("student,Q1,Q2,Long answer (10)\nKEY,A,B,\ns1,A,B,9\ns2,A,C,3\ns3,B,B,5.5\n")
        .is_refused(&["marked_columns"]);
}

#[test]
fn points_may_follow_a_dash_and_a_lone_number_in_the_key_may_be_a_maximum() {
    assert_eq!(
        input("student,Q1 - 3pt,Q2 - 2pt\nKEY,A,B\ns1,A,B\ns2,A,C\n").marks(),
        "s1=5 s2=3"
    );
    let quiz = input("student,Q1,Q2,Q3\nKEY,A,B,10\ns1,A,B,10\ns2,A,C,7\ns3,B,B,2\ns4,A,B,5\n");
    quiz.is_refused(&["marked_columns"]);
    assert_eq!(
        quiz.set("marked_columns = [\"Q3\"]").marks(),
        "s1=12 s2=8 s3=3 s4=7"
    );
}
