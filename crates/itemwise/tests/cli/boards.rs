//! Mixed exams and standard setting, case by case.

use crate::Scratch;

const SCAN: &str = "student,Q1,Q2,Q3\nKEY,A,B,C\n101,A,B,C\n102,A,B,A\n103,A,A,A\n";

/// Right-or-wrong items whose key is A, and a student for each of these scores.
fn class(items: usize, options: usize, scores: &[usize]) -> String {
    let row = |label: &str, cell: &dyn Fn(usize) -> String| {
        format!(
            "{label},{}\n",
            (0..items).map(cell).collect::<Vec<_>>().join(",")
        )
    };
    let mut table = row("student", &|item| format!("Q{}", item + 1))
        + &row("KEY", &|_| "A".into())
        + &row("OPTIONS", &|_| options.to_string());
    for (student, &score) in (101..).zip(scores) {
        table += &row(&student.to_string(), &|item| {
            if item < score { "A" } else { "B" }.into()
        });
    }
    table
}

fn results(answers: &str, settings: &str) -> serde_json::Value {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", answers);
    scratch.write("in/itemwise.toml", settings);
    scratch
        .itemwise("run in --out out --formats json")
        .expect(0, &[]);
    scratch.json("out/t.json")
}

#[test]
fn cuts_are_those_of_the_published_examples() {
    let cut = |answers: &str, settings: &str| {
        results(answers, settings)["standard"]["cut"]
            .as_f64()
            .unwrap()
    };
    assert!(
        (cut(
            &class(30, 5, &[24, 20, 12]),
            "pass_mark = { method = 'cohen' }"
        ) - 16.8)
            .abs()
            < 1e-9
    );
    assert!(
        (cut(
            &class(50, 4, &[40, 30]),
            "pass_mark = { method = 'chance', share = '60%' }"
        ) - 35.0)
            .abs()
            < 1e-9
    );
    let ghent = results(
        &class(40, 4, &[25, 24]),
        "pass_mark = { method = 'chance', share = '50%' }\npass_becomes = 10\nout_of = 20",
    );
    assert_eq!(
        [&ghent["students"][0]["mark"], &ghent["students"][1]["mark"]],
        [10.0, 9.6]
    );
}

#[test]
fn an_error_of_measurement_is_added() {
    // The totals have variance 5/3, and the items 1/4, 1/3 and 1/4, so alpha is 3/4.
    let found = results(
        &class(3, 4, &[0, 1, 2, 3]),
        "pass_mark = { method = 'fixed', cut = 1, sem = 1 }",
    );
    assert!(
        (found["standard"]["cut"].as_f64().unwrap() - 1.0 - (5.0f64 / 12.0).sqrt()).abs() < 1e-9
    );
}

#[test]
fn a_missing_rating_gives_no_pass_and_no_scaled_mark() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", SCAN);
    scratch
        .itemwise("init --panel in/t.csv")
        .expect(0, &["t.standard.xlsx"]);
    assert_eq!(scratch.sheet("in/t.standard.xlsx", "Ratings").len(), 3);
    scratch.write("in/itemwise.toml", "pass_mark = { method = 'angoff' }");
    scratch
        .run("")
        .expect(0, &["no usable rating of Q1, Q2 and Q3"]);
    let student = &scratch.json("out/t.json")["students"][0];
    assert!(student["mark"] == 3.0 && student["passed"].is_null());
    scratch.write(
        "in/itemwise.toml",
        "pass_mark = { method = 'angoff' }\npass_becomes = 50\nout_of = 100",
    );
    scratch.run("").expect(0, &["3 marks are withheld"]);
}

#[test]
fn a_number_that_can_be_read_in_two_ways_is_withheld_only_if_that_matters() {
    let found = results(
        "student;Q1;Q2\nKEY;1000 +- 1;A\n101;1,000;A\n102;2,000;A\n103;1,000.5;A\n",
        "",
    );
    let marks = [0, 1, 2].map(|student| found["students"][student]["mark"].as_f64());
    assert_eq!(marks, [None, Some(1.0), Some(2.0)]);
}

#[test]
fn an_exams_files_are_joined_by_student() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", SCAN);
    scratch.write(
        "in/t.part-essay.csv",
        "student,Essay\nPOINTS,7\n102,6.5\n101,excused\n104,3\n",
    );
    scratch.run("").expect(0, &["do not all have the student"]);
    assert_eq!(
        scratch.text("out/t.marks.csv"),
        "student,mark\n101,10\n102,8.5\n103,\n104,\n"
    );
    scratch
        .itemwise("explain in 102")
        .expect(0, &["Essay", "B3", "Mark: 8.5 out of 10"]);
}

#[test]
fn an_excused_test_is_left_out_of_the_course_mark_and_explained() {
    let scratch = Scratch::new();
    scratch.write("in/a.csv", SCAN);
    scratch.write(
        "in/b.csv",
        "student,Q1,Q2\nKEY,A,B\n101,A,A\n102,excused,\n",
    );
    scratch.write(
        "in/b.adjustments.csv",
        "student,item,answer\n103,ALL,excused\n",
    );
    scratch.write("in/itemwise.toml", "[course_mark]\nround_to = 1\n");
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch.text("out/_course.marks.csv"),
        "student,mark\n101,75\n102,67\n103,33\n"
    );
    scratch.itemwise("explain in 103").expect(
        0,
        &[
            "Excused from b",
            "Weighted mean: 33.3333%",
            "Mark: 33 out of 100",
        ],
    );
}

#[test]
fn an_adjustment_names_an_item_by_its_place_on_the_students_paper() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", "student,version,1,2\n101,A,A,C\n102,B,C,A\n");
    scratch.write(
        "in/t.key.csv",
        "version,position,item,key,points\nA,1,heart,A,1\nA,2,lung,B,3\nB,1,lung,B,3\n\
         B,2,heart,A,1\n",
    );
    scratch.write("in/t.adjustments.csv", "student,item,answer\n102,1,B\n");
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch.text("out/t.marks.csv"),
        "student,mark\n101,1\n102,4\n"
    );
}

#[test]
fn an_item_may_have_26_options() {
    let found = results(
        "student,Q1,Q2\nKEY,Z,M\nOPTIONS,26,26\n101,Z,M\n102,Z,K\n",
        "scoring = 'formula'",
    );
    assert_eq!(
        [&found["students"][0]["mark"], &found["students"][1]["mark"]],
        [2.0, 0.96]
    );
}

#[test]
fn points_in_merged_cells_are_asked_about() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, line) in (0..).zip(SCAN.lines().chain(["POINTS"])) {
        sheet.write_row(row, 0, line.split(',')).unwrap();
    }
    sheet
        .merge_range(5, 1, 5, 3, "2", &rust_xlsxwriter::Format::new())
        .unwrap();
    let scratch = Scratch::new();
    scratch.write("in/t.xlsx", workbook.save_to_buffer().unwrap());
    scratch.run("").expect(1, &["B6", "merged cells"]);
}

#[test]
fn part_credit_follows_its_option_through_a_shuffle() {
    let scratch = Scratch::new();
    scratch.write(
        "in/t.csv",
        "student,version,1,2\n101,A,C,A\n102,B,D,A\n103,B,C,A\n",
    );
    let key = "version,position,item,key,shuffle\nA,1,heart,A|C=0.5,ABCD\nA,2,lung,A,ABCD\n\
         B,1,heart,B|D=0.5,BADC\nB,2,lung,A,ABCD\n";
    scratch.write("in/t.key.csv", key);
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch.text("out/t.marks.csv"),
        "student,mark\n101,1.5\n102,1.5\n103,1\n"
    );
}

#[test]
fn a_student_on_the_cut_passes_however_the_mark_is_rounded() {
    let found = results(
        SCAN,
        "pass_mark = { method = 'fixed', cut = 1 }\nout_of = 100\nround_to = 1",
    );
    assert!(found["students"][2]["mark"] == 33.0 && found["students"][2]["passed"] == true);
}

#[test]
fn a_student_excused_from_the_first_file_is_marked_on_the_others() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", SCAN.replace("102,A,B,A", "102,excused,,"));
    scratch.write(
        "in/t.part.csv",
        "student,Essay\nPOINTS,7\n101,7\n102,3.5\n103,\n",
    );
    scratch.run("").expect(0, &["awaits grading"]);
    assert_eq!(
        scratch.text("out/t.marks.csv"),
        "student,mark\n101,10\n102,5\n103,\n"
    );
}

#[test]
fn a_panels_table_takes_neither_points_nor_results_for_ratings() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", SCAN);
    scratch.write("in/itemwise.toml", "pass_mark = { method = 'angoff' }");
    scratch.write("in/t.standard.csv", "item,One\nQ1,1\nQ2,3\nQ3,2\n");
    scratch.run("").expect(1, &["B3", "not a share"]);
    scratch.write(
        "in/t.standard.csv",
        "item,One,Actual p\nQ1,50,1\nQ2,50,0.67\nQ3,50,0.33\nMean,50,\n",
    );
    scratch.run("").expect(0, &[]);
    assert_eq!(scratch.json("out/t.json")["standard"]["cut"], 1.5);
}

#[test]
fn thirds_that_make_the_course_pass_mark_reach_it() {
    let scratch = Scratch::new();
    scratch.write("in/a.csv", SCAN);
    scratch.write(
        "in/b.csv",
        "student,Q1,Q2,Q3\nKEY,A,B,C\n101,A,B,C\n102,A,A,A\n103,A,B,A\n",
    );
    scratch.write(
        "in/itemwise.toml",
        "[course_mark]\npass_mark = '50%'\n[tests.a]\nout_of = 10\n[tests.b]\nout_of = 20\n",
    );
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch.text("out/_course.marks.csv"),
        "student,mark\n101,100\n102,50\n103,50\n"
    );
}

#[test]
fn a_mistyped_excusal_costs_nobody_a_zero() {
    let scratch = Scratch::new();
    scratch.write("in/a.csv", SCAN);
    scratch.write("in/b.csv", "student,Q1,Q2\nKEY,A,B\n101,A,B\n102,A,A\n");
    scratch.write(
        "in/b.adjustments.csv",
        "student,item,answer\n130,ALL,excused\n",
    );
    scratch.write("in/itemwise.toml", "[course_mark]\nround_to = 1\n");
    scratch.run("").expect(0, &["found nowhere in the answers"]);
    assert_eq!(
        scratch.text("out/_course.marks.csv"),
        "student,mark\n101,100\n102,58\n103,\n130,\n"
    );
}

#[test]
fn what_may_mean_something_else_is_taken_for_no_number_or_rating() {
    let found = results(
        "student,Q1,Q2\nKEY,5 +- 1,A\n101,Exempt,A\n102,five,A\n",
        "",
    );
    assert!(found["students"][0]["mark"].is_null() && found["students"][1]["mark"] == 1.0);
    let scratch = Scratch::new();
    scratch.write(
        "in/t.csv",
        "student,Q1,Q2,Essay\nKEY,A,B,\nPOINTS,1,1,10\n101,A,B,7\n102,A,A,4\n",
    );
    scratch.write("in/t.standard.csv", "item,One\nQ1,60\nQ2,50\nEssay,6\n");
    scratch.run("").expect(1, &["B4", "not a share"]);
}

#[test]
fn a_judge_may_abstain_but_not_be_overlooked() {
    for (rating, cut) in [("", None), ("-", Some(1.5))] {
        let scratch = Scratch::new();
        scratch.write("in/t.csv", SCAN);
        scratch.write("in/itemwise.toml", "pass_mark = { method = 'angoff' }");
        scratch.write(
            "in/t.standard.csv",
            format!("item,One,Two\nQ1,50%,{rating}\nQ2,25%,75%\nQ3,50%,50%\n"),
        );
        scratch.run("").expect(0, &[]);
        assert_eq!(scratch.json("out/t.json")["standard"]["cut"].as_f64(), cut);
    }
}

#[test]
fn a_judge_may_be_called_max() {
    for (panel, cut) in [
        ("item,Ann,Max\nQ1,25,75\nQ2,25,75\nQ3,25,75\n", 1.5),
        (
            "item,Ann,Bob,Max\nQ1,25,75,75\nQ2,75,25,75\nQ3,50,50,50\n",
            1.5,
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write("in/t.csv", SCAN);
        scratch.write("in/itemwise.toml", "pass_mark = { method = 'angoff' }");
        scratch.write("in/t.standard.csv", panel);
        scratch.run("").expect(0, &[]);
        assert_eq!(scratch.json("out/t.json")["standard"]["cut"], cut);
    }
}

#[test]
fn excusal_from_some_items_leaves_an_unmarked_essay_waiting() {
    let found = results(
        "student,Q1,Q2,Essay\nKEY,A,B,\nPOINTS,1,1,10\n101,excused,excused,\n102,A,A,4\n\
         103,A,B,7\n",
        "",
    );
    assert_eq!(found["students"][0]["withheld"], "ungraded");
}

#[test]
fn a_share_typed_as_points_is_no_cut() {
    let found = results(
        &class(16, 4, &[4, 9, 12]),
        "pass_mark = { method = 'hofstee', cut = [0.4, 0.6], fail = [0.05, 0.3] }",
    );
    assert!(found["standard"]["cut"].is_null() && found["students"][0]["passed"].is_null());
}

#[test]
fn one_point_more_is_not_taken_for_one_point_in_all() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", SCAN);
    scratch.write("in/t.adjustments.csv", "student,item,points\n102,Q3,+1\n");
    scratch.run("").expect(1, &["C2", "in all"]);
}

#[test]
fn a_few_essay_marks_need_no_key() {
    let scratch = Scratch::new();
    scratch.write("in/t.csv", SCAN);
    scratch.write(
        "in/t.part.csv",
        "student,E2\nPOINTS,5\n101,4\n102,3\n103,5\n104,\n",
    );
    scratch.run("").expect(0, &[]);
    assert_eq!(
        scratch.text("out/t.marks.csv"),
        "student,mark\n101,7\n102,5\n103,6\n"
    );
}
