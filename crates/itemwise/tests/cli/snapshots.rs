//! What users read: the words of every report, and what each command prints.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test` rewrites the snapshots. Read the
//! difference before committing it.

use calamine::{Data, Reader, Xlsx};
use itertools::Itertools;
use serde_json::Value;

use crate::{QUIZ, Scratch, fixture};

/// The rows that are kept of a long table or sheet.
const ROWS_KEPT: usize = 3;
/// The fields that stand before the others on a page.
const READ_FIRST: [&str; 7] = [
    "kicker", "label", "number", "title", "subtitle", "value", "text",
];

/// The words that a PDF's templates are given, one block to a line.
fn words_of_pdf(scratch: &Scratch, path: &str) -> String {
    let mut lines = Vec::new();
    add_words(&scratch.data_of_pdf(path), &mut lines);
    lines.join("\n")
}

fn add_words(data: &Value, lines: &mut Vec<String>) {
    match data {
        Value::Object(table) if table.contains_key("cells") => {
            let columns = table["columns"].as_array().unwrap();
            lines.push(
                columns
                    .iter()
                    .map(|column| texts(&column["heading"]))
                    .join(" | "),
            );
            let rows = table["cells"].as_array().unwrap().chunks(columns.len());
            lines.extend(
                rows.take(ROWS_KEPT)
                    .map(|row| row.iter().map(texts).join(" | ")),
            );
        }
        Value::Object(chart) if chart.contains_key("shapes") => {
            let labels = chart["labels"]
                .as_array()
                .unwrap()
                .iter()
                .map(|label| texts(&label[4]))
                .join(", ");
            lines.push(format!("[{}] {labels}", texts(&chart["alt"])));
        }
        Value::Object(fields) => {
            let place = |name: &str| {
                READ_FIRST
                    .iter()
                    .position(|first| *first == name)
                    .unwrap_or(READ_FIRST.len())
            };
            let worded = fields.iter().filter(|(name, _)| *name != "kind");
            for (name, value) in worded.sorted_by_key(|(name, _)| place(name)) {
                match value {
                    Value::Array(alike) if name == "cards" || name == "charts" => {
                        add_words(&alike[0], lines)
                    }
                    _ => add_words(value, lines),
                }
            }
        }
        Value::Array(values) => values.iter().for_each(|value| add_words(value, lines)),
        Value::String(text) if !text.is_empty() => lines.push(text.clone()),
        _ => {}
    }
}

fn texts(data: &Value) -> String {
    let mut lines = Vec::new();
    add_words(data, &mut lines);
    lines.join(" ")
}

/// Each sheet's headings and first rows, and all of those that hold sentences.
fn words_of_workbook(scratch: &Scratch, path: &str) -> String {
    let mut workbook: Xlsx<_> = calamine::open_workbook(scratch.path(path)).unwrap();
    let show = |cell: &Data| match cell {
        Data::Float(number) => wording::text::decimal(*number, 3),
        other => other.to_string(),
    };
    let describe = |(name, cells): (String, calamine::Range<Data>)| {
        let is_prose = ["Summary", "Findings", "Notes", "Reading"].contains(&name.as_str());
        let rows = cells
            .rows()
            .take(if is_prose { usize::MAX } else { 1 + ROWS_KEPT });
        format!(
            "# {name}\n{}\n",
            rows.map(|row| row.iter().map(show).join(" | ")).join("\n")
        )
    };
    workbook.worksheets().into_iter().map(describe).join("\n")
}

/// What a command prints, without the time that it took.
fn printed(scratch: &Scratch, line: &str) -> String {
    let ran = scratch.itemwise(line);
    let untimed = |line: &str| {
        line.split(", in ")
            .next()
            .filter(|_| line.ends_with(" s."))
            .unwrap_or(line)
            .to_owned()
    };
    format!(
        "$ itemwise {line}\n{}\n[exit {}]\n",
        ran.text.lines().map(untimed).join("\n"),
        ran.status
    )
    .replace('\\', "/")
}

fn with_fixtures(files: &[(&str, &str)], settings: &str) -> Scratch {
    let scratch = Scratch::new();
    for (name, source) in files {
        scratch.write(name, std::fs::read(fixture(source)).unwrap());
    }
    scratch.show_data_in_pdfs(settings);
    scratch
}

fn snapshot_report(scratch: &Scratch, name: &str, path: &str) {
    insta::assert_snapshot!(
        format!("{name}_pdf"),
        words_of_pdf(scratch, &format!("{path}.pdf"))
    );
    insta::assert_snapshot!(
        format!("{name}_workbook"),
        words_of_workbook(scratch, &format!("{path}.xlsx"))
    );
}

#[test]
fn a_course_of_large_classes() {
    let scratch = with_fixtures(
        &[
            ("in/midterm.csv", "term/biology/midterm.csv"),
            ("in/final.csv", "term/biology/final.csv"),
        ],
        "options = 4\npass_mark = \"50%\"\ngrades = { A = \"70%\", B = \"50%\", F = \"0%\" }\n\
         groups = [\"campus\"]\n[course_mark]\npass_mark = \"50%\"\n",
    );
    scratch.write(
        "in/midterm.corrections.csv",
        "item,key,reason\nQ2,A|B,Both are right\n",
    );
    scratch.write(
        "in/midterm.adjustments.csv",
        "student,item,answer,reason\nS10007,Q1,C,Faint mark\n",
    );
    scratch.write(
        "in/unkeyed.csv",
        "student,Q1,Q2,Q3\ns1,A,B,C\ns2,A,C,D\ns3,B,C,C\n",
    );
    let commands = [
        "run in --out out --jobs 1",
        "check in",
        "explain in/midterm.csv S10007",
    ];
    insta::assert_snapshot!(
        "marking_commands",
        commands.map(|line| printed(&scratch, line)).join("\n")
    );
    snapshot_report(&scratch, "test", "out/midterm");
    snapshot_report(&scratch, "course", "out/_course");
    snapshot_report(&scratch, "overview", "out/_overview");
}

#[test]
fn a_test_with_elimination_marks() {
    let scratch = with_fixtures(
        &[("in/topic.xlsx", "term/maths/topic-1.xlsx")],
        "scoring = \"elimination\"\n",
    );
    scratch.itemwise("run in --out out").expect(0, &[]);
    snapshot_report(&scratch, "elimination", "out/topic");
}

#[test]
fn a_feedback_page() {
    let scratch = with_fixtures(
        &[],
        "options = 4\nfeedback_shows_key = true\npass_mark = \"50%\"\n",
    );
    for test in ["in/one.csv", "in/two.csv"] {
        scratch.write(
            test,
            QUIZ.replace("s1,", "TOPIC,,limits,limits,series\ns1,"),
        );
    }
    scratch.run("--feedback").expect(0, &[]);
    insta::assert_snapshot!(
        "feedback_pdf",
        words_of_pdf(&scratch, "out/two.feedback/s2.pdf")
    );
}

#[test]
fn a_paper_and_its_banks_history() {
    let scratch = with_fixtures(&[("in/bank.csv", "bank.csv")], "ignore = [\"bank.csv\"]\n");
    scratch.write("roster.csv", "student,name\n0001,Simulated 1\n");
    let assemble =
        "assemble in/bank.csv --name quiz --out in --count 4 --scoring formula --roster roster.csv";
    let mut terminal = vec![printed(&scratch, assemble)];
    insta::assert_snapshot!(
        "paper_pdf",
        words_of_pdf(&scratch, "in/quiz.handout/quiz - paper A.pdf")
    );
    insta::assert_snapshot!(
        "answer_workbook",
        words_of_workbook(&scratch, "in/quiz.handout/quiz - 0001.xlsx")
    );

    scratch.write("past/q.csv", QUIZ.replace("Q1,Q2,Q3", "M101,M102,M103"));
    scratch
        .itemwise("run past --out earlier --formats json")
        .expect(0, &[]);
    terminal.push(printed(&scratch, "bank in/bank.csv earlier --out history"));
    snapshot_report(&scratch, "history", "history/history");
    insta::assert_snapshot!("bank_commands", terminal.join("\n"));
}

#[test]
fn the_other_commands() {
    let scratch = Scratch::new();
    let commands = [
        "--help",
        "init term",
        "ckm --options 4 --correct 24 --incorrect 3 --omitted 3",
        "ckm --table --options 4 --omit-rate 10%",
    ];
    let terminal = commands.map(|line| printed(&scratch, line)).join("\n");
    insta::assert_snapshot!(
        "other_commands",
        terminal.replace("itemwise.exe", "itemwise")
    );
    insta::assert_snapshot!(
        "starter_workbook",
        words_of_workbook(&scratch, "term/example.xlsx")
    );
}
