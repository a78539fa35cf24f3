//! What the user is shown of how a table was read, and that no companion file is passed over in
//! silence.

use simulate::xlsx;

use crate::{QUIZ, Scratch};

fn with_quiz(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(&format!("in/{name}.csv"), QUIZ);
    scratch
}

fn marks(scratch: &Scratch, test: &str) -> Vec<f64> {
    let results = scratch.json(&format!("out/{test}.json"));
    results["students"]
        .as_array()
        .unwrap()
        .iter()
        .map(|student| student["mark"].as_f64().unwrap())
        .collect()
}

#[test]
fn check_and_the_workbook_show_the_plan() {
    let scratch = Scratch::new();
    scratch.write(
        "in/quiz.csv",
        "Spring quiz\nstudent,Q1,Q2,Remark\nKEY,A,B,\ns1,A,B,came late\ns2,A,C,\n",
    );
    scratch.itemwise("check in").expect(
        0,
        &["row 1", "row 3", "columns B:C", "column D", "not used"],
    );
    scratch.run("").expect(0, &[]);
    let parts = scratch.sheet("out/quiz.xlsx", "Reading");
    let purposes: Vec<String> = parts
        .iter()
        .map(|part| part["Read as"].to_string())
        .collect();
    assert_eq!(
        purposes,
        [
            "not used", "headings", "key", "students", "ID", "items", "not used"
        ]
    );
}

#[test]
fn the_line_that_is_offered_works_when_pasted() {
    let scratch = Scratch::new();
    scratch.write(
        "in/quiz 1.csv",
        "id,Q1,Q2,Essay\nKEY,A,B,\ns1,A,B,7\ns2,A,C,4\ns3,B,C,5\n",
    );
    let said = scratch
        .itemwise("check in")
        .expect(1, &["[tests.\"quiz 1\"]"])
        .text;
    let offered = said
        .lines()
        .find(|line| line.contains("marked_columns"))
        .unwrap();
    scratch.write(
        "in/itemwise.toml",
        format!("[tests.\"quiz 1\"]\n{offered}\n"),
    );
    scratch.run("").expect(0, &[]);
    assert_eq!(marks(&scratch, "quiz 1"), [9.0, 5.0, 5.0]);
}

#[test]
fn companions_are_found_as_people_name_them() {
    for (test, companion) in [
        ("quiz", "Quiz.Adjustments.csv"),
        ("quiz", "quiz adjustments.csv"),
        ("quiz", "quiz_adjustments.csv"),
        ("quiz - Sheet1", "quiz - Sheet1.adjustments.csv"),
    ] {
        let scratch = with_quiz(test);
        scratch.write(&format!("in/{companion}"), "student,item,points\ns2,Q2,1\n");
        scratch.run("").expect(0, &[]);
        assert_eq!(marks(&scratch, test), [3.0, 2.0, 1.0], "{companion}");
    }
}

#[test]
fn corrections_and_adjustments_may_be_sheets_of_the_workbook() {
    let rows = |text: &str| {
        text.lines()
            .map(|line| line.split(',').map(String::from).collect())
            .collect::<Vec<_>>()
    };
    let (answers, corrections) = (rows(QUIZ), rows("Question,Key,Reason\nQ2,C,typo"));
    let adjustments = rows("student,item,points,reason\ns3,Q1,1,appeal");
    let scratch = Scratch::new();
    scratch.write(
        "in/quiz.xlsx",
        xlsx(&[
            ("Appeals", &adjustments),
            ("Answers", &answers),
            ("Corrected key", &corrections),
        ]),
    );
    scratch.run("").expect(0, &[]);
    assert_eq!(marks(&scratch, "quiz"), [2.0, 2.0, 3.0]);
    scratch.write(
        "in/quiz.xlsx",
        xlsx(&[
            ("One", &answers),
            ("Two", &answers),
            ("Corrections", &corrections),
        ]),
    );
    scratch
        .itemwise("check in")
        .expect(1, &["nothing says of which test"]);

    let scratch = with_quiz("quiz");
    scratch.write("in/quiz_key corrected.csv", "item,key\nQ2,C\n");
    scratch.run("").expect(0, &[]);
    assert_eq!(marks(&scratch, "quiz"), [2.0, 2.0, 2.0]);
}

#[test]
fn corrections_that_belong_to_no_test_hold_the_marks_back() {
    for (name, table) in [
        ("qiuz.adjustments.csv", "student,item,points\ns2,Q2,1\n"),
        ("qiuz.corrections.csv", "item,key\nQ2,C\n"),
    ] {
        let scratch = with_quiz("quiz");
        scratch.write(&format!("in/{name}"), table);
        let ran = scratch.run("");
        assert!(ran.status != 0 && ran.text.contains(name), "{}", ran.text);
        assert!(!scratch.path("out/quiz.json").exists(), "{name}");
    }
}

#[test]
fn a_cell_that_has_only_a_format_is_blank_and_a_comment_over_a_key_is_asked_about() {
    let (scratch, mut workbook) = (Scratch::new(), rust_xlsxwriter::Workbook::new());
    let sheet = workbook.add_worksheet();
    sheet
        .write_row_matrix(
            0,
            0,
            [
                ["student", "Q1", "Q2"],
                ["KEY", "A", "B"],
                ["s1", "A", "B"],
                ["s2", "A", "C"],
            ],
        )
        .unwrap();
    sheet
        .write_blank(3, 2, &rust_xlsxwriter::Format::new().set_bold())
        .unwrap();
    scratch.write("in/q.xlsx", workbook.save_to_buffer().unwrap());
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch.text("out/q.marks.csv"),
        "student,mark\ns1,2\ns2,1\n"
    );

    workbook
        .worksheet_from_index(0)
        .unwrap()
        .insert_note(1, 2, &rust_xlsxwriter::Note::new("Also accept C"))
        .unwrap();
    scratch.write("in/q.xlsx", workbook.save_to_buffer().unwrap());
    scratch
        .run("")
        .expect(1, &["cell C2", "may change how an item is marked"]);
    scratch.write("in/q.corrections.csv", "item,key\nQ2,B|C\n");
    scratch.run("").expect(0, &[]);
}

#[test]
fn points_on_a_sheet_of_their_own_are_asked_about() {
    let rows = |text: &str| {
        text.lines()
            .map(|line| line.split(',').map(String::from).collect())
            .collect()
    };
    let scratch = Scratch::new();
    scratch.write(
        "in/q.xlsx",
        simulate::xlsx(&[
            ("Answers", &rows(crate::QUIZ)),
            ("Weights", &rows("Question,Marks\nQ1,1\nQ2,2\nQ3,2")),
        ]),
    );
    scratch.run("").expect(1, &["Weights", "POINTS"]);
}
