//! What each row and column of a plain table is taken for. Every mark here was worked out from the
//! sheet itself.

use crate::input;

/// Five students on five items whose key is A B C D A. They have 5, 4, 3, 2 and 3 right.
pub const ANSWERS: [&str; 5] = [
    "A,B,C,D,A",
    "A,B,C,D,B",
    "A,B,C,A,C",
    "A,C,B,D,D",
    "B,B,C,C,A",
];
const MARKS: &str = "101=5 102=4 103=3 104=2 105=3";
const NAMES: [&str; 5] = ["Ada Oak", "Bo Elm", "Cy Ash", "Di Fir", "Ed Yew"];

/// `top`, and then `row` for each student with its {n}, {id}, {name}, {answers} and {x} filled in.
pub fn sheet(top: &str, row: &str, extra: [&str; 5]) -> String {
    let fill = |student: usize| {
        let (number, id) = ((student + 1).to_string(), (student + 101).to_string());
        let fields = [
            ("{n}", &*number),
            ("{id}", &id),
            ("{name}", NAMES[student]),
            ("{answers}", ANSWERS[student]),
            ("{x}", extra[student]),
        ];
        fields
            .into_iter()
            .fold(format!("{row}\n"), |row, (field, value)| {
                row.replace(field, value)
            })
    };
    format!("{top}\n{}", (0..5).map(fill).collect::<String>())
}

pub fn plain(top: &str) -> String {
    sheet(top, "{id},{answers}", [""; 5])
}

/// With one more column after the items.
pub fn with(top: &str, extra: [&str; 5]) -> String {
    sheet(top, "{id},{answers},{x}", extra)
}

#[test]
fn every_row_and_column_has_a_purpose() {
    let top = "Mtihani\nNa.,Namba,Jina,Darasa,S 1,S 2,S 3,S 4,S 5,Jumla,Makosa,Maoni\n\
         ,,MAJIBU,,A,B,C,D,A";
    let text = sheet(
        top,
        "{n},2025{id},{name},{x}",
        [
            "A,A,B,C,A,C,3,2,late",
            "A,A,B,C,D,A,5,0,",
            "B,A,C,B,D,D,2,3,",
            "B,A,B,C,D,B,4,1,",
            "A,B,B,C,C,A,3,2,",
        ],
    );
    let plan = input(text + ",,Wastani,,0.8,0.8,0.8,0.6,0.4\n")
        .analysed()
        .results
        .plan;
    let parts = plan
        .rows
        .iter()
        .chain(&plan.columns)
        .map(|part| format!("{} {}", part.range, part.role));
    assert_eq!(
        parts.collect::<Vec<_>>().join(", "),
        "1 not used, 2 headings, 3 key, 4:8 students, 9 not used, A row number, B ID, C name, D \
         group, E:I items, J total, K computed, L not used"
    );
}

#[test]
fn the_key_is_found_without_a_known_label() {
    for top in [
        "id,Q1,Q2,Q3,Q4,Q5\nMAJIBU,A,B,C,D,A",
        "id,Q1,Q2,Q3,Q4,Q5\n0000,A,B,C,D,A",
        "id,Q1,Q2,Q3,Q4,Q5\n,A,B,C,D,A",
        ",A,B,C,D,A\nid,Q1,Q2,Q3,Q4,Q5",
        "Kod,Soal,,,,\n,1,2,3,4,5\nKunci Jawaban,A,B,C,D,A",
        "ATEBION,A,B,C,D,A",
    ] {
        assert_eq!(input(plain(top)).marks(), MARKS, "{top}");
    }
    assert_eq!(
        input(plain("id,Q1,Q2,Q3,Q4,Q5") + "MAJIBU,A,B,C,D,A\n").marks(),
        MARKS
    );
    // Neither a student with full marks, nor a row that the students do not resemble, is a key.
    input(plain("id,Q1,Q2,Q3,Q4,Q5")).is_refused(&["no key"]);
    input(plain("id,Q1,Q2,Q3,Q4,Q5\nguest,D,D,A,B,B")).is_refused(&["no key"]);
    let proved = sheet(
        "name,Q1,Q2,Q3,Q4,Q5,Kokku\nMrs Birch,A,B,C,D,A,",
        "{name},{answers},{x}",
        ["5", "4", "3", "2", "3"],
    );
    assert_eq!(
        input(proved).marks(),
        "Ada Oak=5 Bo Elm=4 Cy Ash=3 Di Fir=2 Ed Yew=3"
    );
}

#[test]
fn an_id_beats_a_name_and_a_name_beats_a_row_number() {
    let first = |top: &str, row: &str| {
        input(sheet(top, row, [""; 5]))
            .key("key\nA\nB\nC\nD\nA\n")
            .marks()
            .split('=')
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        first(
            "Jrk,Nimi,Kood,Ü1,Ü2,Ü3,Ü4,Ü5",
            "{n},{name},B7{id},{answers}"
        ),
        "B7101"
    );
    assert_eq!(
        first("Jrk,Õpilane,Ü1,Ü2,Ü3,Ü4,Ü5", "{n},{name},{answers}"),
        "Ada Oak"
    );
    assert_eq!(
        first("student,Kood,Q1,Q2,Q3,Q4,Q5", "{name},2025{id},{answers}"),
        "2025101"
    );
    assert_eq!(
        first("ID,Kood,Q1,Q2,Q3,Q4,Q5", "{n},2025{id},{answers}"),
        "2025101"
    );
    assert_eq!(
        first(
            "Jina,Barua,Q1,Q2,Q3,Q4,Q5",
            "{name},u{id}@example.org,{answers}"
        ),
        "u101@example.org"
    );
    assert_eq!(
        first("Q1,Q2,Q3,Q4,Q5,Kood", "{answers},2025{id}"),
        "2025101"
    );
    assert_eq!(first("Jrk,Q1,Q2,Q3,Q4,Q5", "{n},{answers}"), "1");
    assert_eq!(first("id.d1,id.d2,Q1,Q2,Q3,Q4,Q5", "7,{n},{answers}"), "71");
}

#[test]
fn a_table_with_no_ids_has_statistics_and_an_empty_marks_file() {
    let quiz = input(sheet("A,B,C,D,A\nq1,q2,q3,q4,q5", "{answers}", [""; 5]));
    let results = quiz.analysed().results;
    assert_eq!(
        results
            .students
            .iter()
            .map(|student| student.mark.or_nan())
            .collect::<Vec<_>>(),
        [5.0, 4.0, 3.0, 2.0, 3.0]
    );
    assert_eq!(
        (quiz.marks().as_str(), results.items[4].difficulty.get()),
        ("", Some(0.4))
    );
}

#[test]
fn what_is_stated_makes_an_item_whatever_its_heading() {
    for heading in ["Name", "Total", "Group", "Essay"] {
        let text = with(
            &format!("id,Q1,Q2,Q3,Q4,Q5,{heading}\nKEY,A,B,C,D,A,B"),
            ["B", "C", "B", "A", "B"],
        );
        assert_eq!(
            input(text).marks(),
            "101=6 102=4 103=4 104=2 105=4",
            "{heading}"
        );
    }
    let essays = ["7.5", "10", "0", "", "11"];
    for top in [
        "id,Q1,Q2,Q3,Q4,Q5,Insha\nKEY,A,B,C,D,A,\nPOINTS,1,1,1,1,1,10",
        "id,Q1,Q2,Q3,Q4,Q5,Essay (10)\nKEY,A,B,C,D,A,",
        "id,Q1,Q2,Q3,Q4,Q5,Insha /10\nKEY,A,B,C,D,A,",
        "id,Q1,Q2,Q3,Q4,Q5,Insha out of 10\nKEY,A,B,C,D,A,",
    ] {
        let quiz = input(with(top, essays));
        assert_eq!(quiz.marks(), "101=12.5 102=14 103=3 104= 105=", "{top}");
        assert_eq!(quiz.analysed().results.items[5].kind, exam::Kind::Marked);
        assert_eq!(
            quiz.set("omit_codes = [\"\"]").marks(),
            "101=12.5 102=14 103=3 104=2 105="
        );
    }
    let totalled = with(
        "id,Q1,Q2,Q3,Q4,Q5,Essay,Total,Remarks\nKEY,A,B,C,D,A,10,15",
        ["7,12", "10,14", "0,3", "2,4", "5,8"],
    );
    assert_eq!(
        input(totalled + "106,,,,,,0,0,absent\n").marks(),
        "101=12 102=14 103=3 104=4 105=8 106="
    );
    let missing = with(
        "id,Q1,Q2,Q3,Q4,Q5,Essay /10\nKEY,A,B,C,D,A,",
        ["7", "NA", "-", "2", "5"],
    );
    assert_eq!(input(missing).marks(), "101=12 102= 103=3 104=4 105=8");
    for second in [
        "Q2 (3)",
        "Q2 [3]",
        "Q2 (3 pistettä)",
        "Q2 x3",
        "第2題（3分）",
    ] {
        assert_eq!(
            input(plain(&format!("id,Q1,{second},Q3,Q4,Q5\nKEY,A,B,C,D,A"))).marks(),
            "101=7 102=6 103=5 104=2 105=5",
            "{second}"
        );
    }
    let numbered =
        plain("id,Question (1),Question (2),Question (3),Question (4),Question (5)\nKEY,A,B,C,D,A");
    assert_eq!(input(numbered).marks(), MARKS);
}

#[test]
fn what_is_worked_out_from_the_answers_is_no_item() {
    let scores = [
        "1,1,1,1,1",
        "1,1,1,1,0",
        "1,1,1,0,0",
        "1,0,0,1,0",
        "0,1,1,0,1",
    ];
    for (headings, in_key_row) in [
        ("S1,S2,S3,S4,S5", "1,1,1,1,1"),
        ("Q1,Q2,Q3,Q4,Q5", "1,1,1,1,1"),
        ("S1,S2,S3,S4,S5", ",,,,"),
    ] {
        assert_eq!(
            input(with(
                &format!("id,Q1,Q2,Q3,Q4,Q5,{headings}\nKEY,A,B,C,D,A,{in_key_row}"),
                scores
            ))
            .marks(),
            MARKS
        );
    }
    let graded = with(
        "id,Q1,Q2,Q3,Q4,Q5,Arvosana\nKEY,A,B,C,D,A,A",
        ["A", "B", "C", "D", "C"],
    ) + "106,A,B,C,D,C,B\n";
    assert_eq!(input(graded).marks(), format!("{MARKS} 106=4"));
    // A column of scores after each answer shows what the item is worth.
    let paired =
        "id,Q1,m,Q2,m,Q3,m\nKEY,A,1,B,2,C,3\ns1,A,1,B,2,C,3\ns2,A,1,C,0,C,3\ns3,B,0,B,2,A,0\n";
    assert_eq!(input(paired).marks(), "s1=6 s2=4 s3=2");
}

#[test]
fn scores_are_items_under_any_stems_and_their_sums_are_not() {
    let scored = "id,X01,C02,X03,Osa A,C04,X05,Osa B,Kokku,sex\ns1,1,1,1,3,1,0,1,4,0\n\
         s2,1,0,1,2,1,1,2,4,1\ns3,0,0,1,1,0,0,0,1,1\ns4,0,-99,0,0,1,1,2,2,0\ns5,1,1,0,2,0,1,1,3,0\n";
    assert_eq!(input(scored).marks(), "s1=4 s2=4 s3=1 s4=2 s5=3");
    assert_eq!(
        input("id,Q1,Q2,Q3\ns1,✓,✗,✓\ns2,✗,✗,✓\n").marks(),
        "s1=2 s2=1"
    );
    assert_eq!(input("id,Q1,Q2,Q3\ns1,1,,1\ns2,,,1\n").marks(), "s1=2 s2=1");
    assert_eq!(
        input("id,Q1,Q2,Q3\nPOINTS,1,2,5\ns1,1,0,1\ns2,0,1,1\n").marks(),
        "s1=6 s2=7"
    );
    assert_eq!(
        input("id,Q1,Q2,Q3,Q4\ns1,1,0,1,1\ns2,0,1,?,0\ns3,0,x,1,1\ns4,1,1,1,0\ns5,1,1,1,0\n")
            .marks(),
        "s1=3 s2= s3= s4=3 s5=3"
    );
    assert_eq!(
        input("id,Q1,Q2,Q3,Status\ns1,1,0,1,\ns2,0,0,0,absent\ns3,0,0,0,\n").marks(),
        "s1=2 s3=0 s2="
    );
    let ticks = "id,Q1A,Q1B,Q1C,Q2A,Q2B,Q2C\nKEY,1,0,0,0,0,1\ns1,1,0,0,0,0,1\ns2,0,1,0,0,0,1\n\
         s3,1,1,0,0,0,0\n";
    assert_eq!(input(ticks).marks(), "s1=2 s2=1 s3=0");
}

#[test]
fn points_that_add_up_to_the_total_are_marks_but_give_no_scale() {
    let quiz = input("id,q1,q2,q3,total\ns1,10,19,7,36\ns2,5,16,4,25\ns3,9,12,8,29\ns4,2,3,1,6\n");
    assert_eq!(quiz.marks(), "s1=36 s2=25 s3=29 s4=6");
    for settings in ["out_of = 100", "pass_mark = \"50%\""] {
        assert_eq!(quiz.clone().set(settings).marks(), "s1= s2= s3= s4=");
    }
    assert_eq!(
        quiz.key("item,points\nq1,10\nq2,30\nq3,10\n")
            .set("out_of = 100")
            .marks(),
        "s1=72 s2=50 s3=58 s4=12"
    );
}

#[test]
fn nobody_is_lost_for_their_name_and_no_summary_is_marked() {
    let named = |rows: &str| {
        format!(
            "name,Q1,Q2,Q3,Q4,Q5\nAda Oak,A,B,C,D,A\n{rows}Bo Elm,A,B,C,D,B\nCy Ash,A,B,C,A,C\nDi \
             Fir,A,C,B,D,D\nEd Yew,B,B,C,C,A\n"
        )
    };
    for name in ["Max", "Tema", "Marks", "Mean", "Key"] {
        let quiz = input(named(&format!("{name},A,B,D,D,D\n")))
            .key("item,key\nQ1,A\nQ2,B\nQ3,C\nQ4,D\nQ5,A\n");
        assert_eq!(
            quiz.marks(),
            format!("Ada Oak=5 {name}=3 Bo Elm=4 Cy Ash=3 Di Fir=2 Ed Yew=3")
        );
    }
    for footer in [
        "Wastani,0.8,0.8,0.8,0.6,0.4",
        "Correct,4,4,4,3,2",
        "Points,4,4,4,3,2",
        "Enamik,A,B,C,D,A",
        "\nSigned by the head of department: M. Elm",
    ] {
        assert_eq!(
            input(plain("id,Q1,Q2,Q3,Q4,Q5\nKEY,A,B,C,D,A") + footer + "\n").marks(),
            MARKS,
            "{footer}"
        );
    }
    let points = "Enw,C1,C2,C3,C4,C5,Cyfanswm\nAda Oak,3,2,4,9,0,18\nBo Elm,1,2,3,5,2,13\nCy \
         Ash,2,0,5,7,1,15\nDi Fir,2,4,0,3,1,10\nEd Yew,2,2,3,6,1,14\nCymedr,2,2,3,6,1,14\n";
    assert!(
        input(points)
            .attempt("quiz.csv")
            .is_err_and(|said| said.contains("mean scores"))
    );
    let absent =
        input(plain("id,Q1,Q2,Q3,Q4,Q5\nKEY,A,B,C,D,A") + "106,hakuwepo,,,,\n107,н,н,н,н,н\n");
    assert_eq!(
        (absent.marks(), absent.analysed().results.counts.absent),
        (format!("{MARKS} 106= 107="), 2)
    );
}

#[test]
fn an_absence_may_fill_the_row() {
    for row in ["AB,AB,AB,AB,AB,", "A,A,A,A,A,Absent", "A,B,S,,,"] {
        let text = with("id,Q1,Q2,Q3,Q4,Q5,Remarks\nKEY,A,B,C,D,A,", [""; 5])
            + &format!("106,{row}\n107,A,A,A,A,A,\n");
        assert_eq!(input(text).marks(), format!("{MARKS} 107=2 106="), "{row}");
    }
}

#[test]
fn either_way_round_reads_alike() {
    for text in [
        "Kood,Võti,20250101,20250102,20250103,20250104,20250105\nÜl 1,A,A,A,A,A,B\nÜl \
         2,B,B,B,B,C,B\nÜl 3,C,C,C,C,B,C\nÜl 4,D,D,D,A,D,C\nÜl 5,A,A,B,C,D,A\n",
        "correct,20250101,20250102,20250103,20250104,20250105\nA,A,A,A,A,B\nB,B,B,B,C,B\n\
         C,C,C,C,B,C\nD,D,D,A,D,C\nA,A,B,C,D,A\n",
        "Soal,20250101,20250102,20250103,20250104,20250105\n1,1,1,1,1,0\n2,1,1,1,0,1\n\
         3,1,1,1,0,1\n4,1,1,0,1,0\n5,1,0,0,0,1\n",
    ] {
        assert_eq!(input(text).marks().replace("20250", ""), MARKS, "{text}");
    }
}

#[test]
fn odd_frames_are_read() {
    assert_eq!(
        input(plain("Q1,Q2,Q3,Q4,Q5")).key("A,B,C,D,A\n").marks(),
        MARKS
    );
    assert_eq!(input(plain("id,1,2,3,1,2\nKEY,A,B,C,D,A")).marks(), MARKS);
    input("name,Q1,Q2,name,Q1,Q2\nKEY,A,B,KEY,A,B\nAda,A,B,Bo,A,C\n").is_refused(&["one list"]);
    let versions =
        "id,Seti,Q1,Q2,Q3\nKey A,,A,B,C\nKey B,,C,A,B\ns1,A,A,B,C\ns2,B,C,A,A\ns3,A,A,A,A\n";
    assert_eq!(input(versions).marks(), "s1=3 s2=2 s3=1");
}

#[test]
fn answers_are_read_in_any_alphabet() {
    assert_eq!(
        input("id,Q1,Q2,Q3\nKEY,V,F,F\ns1,V,F,V\ns2,F,F,F\ns3,V,V,V\n").marks(),
        "s1=2 s2=2 s3=1"
    );
    assert_eq!(
        input("id,Q1,Q2\nKEY,А,В\ns1,А,Б\ns2,а,В\ns3,A,В\n").marks(),
        "s1=1 s2=2 s3="
    );
    assert_eq!(
        input("id,Q1,Q2\nKEY,B,A\ns1,B) Paris,A. Fe\ns2,C) Rome,A. Fe\n").marks(),
        "s1=2 s2=1"
    );
    assert_eq!(
        input("id,Q1,Q2\nKEY,colour|color,red\ns1,colour,red\ns2,,blue\ns3,-,NA\ns4,color,red\n")
            .marks(),
        "s1=2 s2=0 s4=2 s3="
    );
    input("id,Q1,Q2\nKEY,B,red\ns1,Paris,red\ns2,Rome,red\n")
        .is_refused(&["B2", "Nobody's answer"]);
    input("id,Q1,Q2\nKEY,Pariss,red\ns1,Paris,red\ns2,Rome,red\n")
        .is_refused(&["B2", "Nobody's answer"]);
    assert_eq!(
        input("id,Q1,Q2\nKEY,Oslo,red\ns1,Paris,red\ns2,Rome,red\n").marks(),
        "s1=1 s2=1"
    );
}

#[test]
fn a_cell_is_what_the_spreadsheet_shows() {
    for format in ["xlsx", "xls", "ods"] {
        let path = format!(
            "{}/../../fixtures/formats/shown.{format}",
            env!("CARGO_MANIFEST_DIR")
        );
        assert_eq!(
            input(std::fs::read(path).unwrap()).marks(),
            "0017=2.625 0018=1.5",
            "{format}"
        );
    }
}

#[test]
fn a_last_row_that_is_cut_short_has_no_mark() {
    let whole = with("id,Q1,Q2,Q3,Q4,Q5,Room\nKEY,A,B,C,D,A,", ["x1"; 5]);
    for cut in [
        &whole[..whole.len() - 6],
        &format!("{}\n", &whole[..whole.len() - 8]),
        &whole.replace("C,C,A,x1", "C,,,"),
    ] {
        assert_eq!(input(cut).marks(), "101=5 102=4 103=3 104=2 105=");
    }
    let long = "student,item,answer,key\ns1,Q1,A,A\ns1,Q2,B,B\ns2,Q1,A,A\ns2,Q2,C,B\ns3,Q1,A,A\n";
    assert_eq!(input(long).marks(), "s1=2 s2=1 s3=");
}

#[test]
fn other_spellings_of_an_answer_are_that_answer() {
    for (key, same, other) in [
        ("Б", "б", "В"),
        ("أ", "ا", "ب"),
        ("V", "Verdadero", "F"),
        ("S", "Sai", "Đ"),
        ("Y", "Yanlış", "D"),
        ("r", "richtig", "f"),
        ("0.5", "0.50", "5"),
        ("12", "12.0", "120"),
        ("iii", "III", "i"),
        ("cat", "Cat", "cot"),
    ] {
        let quiz = input(format!(
            "id,Q1,Q2,Q3\nKEY,A,B,{key}\ns1,A,B,{key}\ns2,A,B,{same}\ns3,A,B,{other}\n"
        ));
        assert_eq!(quiz.marks(), "s1=3 s2=3 s3=2", "{same}");
    }
    for (key, other) in [("Co", "CO"), ("1", "1.000"), ("AaBb", "AABb")] {
        assert_eq!(
            input(format!(
                "id,Q1,Q2,Q3\nKEY,A,B,{key}\ns1,A,B,{key}\ns2,A,B,{other}\n"
            ))
            .marks(),
            "s1=3 s2=2"
        );
    }
}

#[test]
fn a_cell_may_hold_a_range_of_answers() {
    let rows = "KEY,CBCB,AAD\ns1,CBCB,AAD\ns2,CB-A,ABD\ns3,CBC,AAD\n";
    for headings in ["1-4,5-7", "Q1-Q4,Q5-Q7"] {
        assert_eq!(
            input(format!("id,{headings}\n{rows}")).marks(),
            "s1=7 s2=4 s3="
        );
    }
    input(format!("id,Q1,Q2\n{rows}")).is_refused(&["one answer or several"]);
    assert_eq!(
        input("id,1-1,1-2,2-1\nKEY,A,AC,B\ns1,A,AC,B\ns2,A,AB,B\n").marks(),
        "s1=3 s2=2"
    );
}

#[test]
fn a_long_table_may_have_its_key_under_correct() {
    let rows = "s1,1,A,A\ns1,2,B,B\ns1,3,D,C\ns2,1,B,A\ns2,2,B,B\ns2,3,A,C\n";
    assert_eq!(
        input(format!("Student ID,Question No,Chosen,Correct\n{rows}")).marks(),
        "s1=2 s2=1"
    );
}

#[test]
fn an_item_that_nobody_got_right_still_counts() {
    let results = input("id,Q1,Q2,Q3,Q4\ns1,1,,1,1\ns2,,,1,\n")
        .analysed()
        .results;
    assert_eq!(results.items.len(), 4);
}

/// Six students' answers to eight items whose key is A, B, C, D, A, B, C, D.
const EIGHT_ITEMS: [&str; 6] = [
    "A,B,C,D,A,B,C,D",
    "B,B,C,D,A,B,C,A",
    "A,C,C,D,A,B,D,D",
    "A,B,D,D,A,C,C,D",
    "A,B,C,A,B,B,C,D",
    "B,B,C,D,A,B,C,D",
];

fn named_class(top: &str) -> String {
    let names = ["Ada Oak", "Bo Elm", "Cy Ash", "Di Fir", "Ed Yew", "Flo Box"];
    let rows = names
        .iter()
        .zip(EIGHT_ITEMS)
        .map(|(name, answers)| format!("7A,{name},{answers}\n"));
    format!(
        "Class,Name,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8\n{top}\n{}",
        rows.collect::<String>()
    )
}

#[test]
fn cells_that_stand_in_the_wrong_columns_give_no_mark() {
    const MARKS: &str = "Ada Oak=8 Bo Elm=6 Cy Ash=6 Di Fir=6 Ed Yew=6 Flo Box=7";
    let keyed = named_class(",KEY,A,B,C,D,A,B,C,D");
    assert_eq!(input(&keyed).marks(), MARKS);
    assert_eq!(input(keyed + ",Kosa Kuu,B,C,D,A,B,C,D,A\n").marks(), MARKS);
    for label in ["Most chosen", "Example"] {
        assert_eq!(
            input(named_class(",KEY,A,B,C,D,A,B,C,D") + &format!(",{label},A,B,C,D,A,B,C,D\n"))
                .marks(),
            MARKS
        );
    }
    input(named_class(",KEY,A,B,C,D,A,B,C,D\n,Also accept,,,A,,,,,"))
        .is_refused(&["under the key"]);
    input(named_class("KEY,A,B,C,D,A,B,C,D,")).is_refused(&["1 column too early"]);
    let numbered = sheet(
        "id,name,Q1,Q2,Q3,Q4,Q5\nKEY,,A,B,C,D,A",
        "{id},{name},{answers}",
        [""; 5],
    );
    assert_eq!(
        input(numbered + "106,A,B,C,D,A,\n").marks(),
        "101=5 102=4 103=3 104=2 105=3 106="
    );
}

#[test]
fn a_class_with_no_right_answer_has_been_misread() {
    let rows = (1..=7)
        .map(|student| format!("s{student},B,.,D,A,C\n"))
        .collect::<String>();
    input(format!("id,Q1,Q2,Q3,Q4,Q5\nKEY,A,B,C,D,A\n{rows}")).is_refused(&["Not one answer"]);
}
