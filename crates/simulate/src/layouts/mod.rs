//! One class in every layout that itemwise reads, each written from that system's description and
//! not from the reader. Systems that shuffle questions or options do so here too.

mod moodle;
mod platforms;
mod scanners;
mod typed;

use itertools::Itertools;
use rand::seq::SliceRandom;

use crate::{Class, Rows, csv, id, letter, random, row, xlsx};

/// Files by name. The answers are always `quiz`.
pub type Files = Vec<(&'static str, Vec<u8>)>;
pub type Layout = (&'static str, fn(&Class) -> Files);

pub const LAYOUTS: &[Layout] = &[
    ("plain", |class| vec![("quiz.csv", csv(&class.plain()))]),
    ("plain-untidy", typed::untidy),
    ("plain-key-sheet", |class| {
        vec![(
            "quiz.xlsx",
            xlsx(&[
                ("Answers", &without_key(class.plain())),
                ("Key", &key_table(class)),
            ]),
        )]
    }),
    ("plain-numbers", typed::numbers),
    ("scored", |class| {
        vec![(
            "quiz.csv",
            csv(&without_key(class.table(|student: usize, item: usize| {
                class.answers[student][item]
                    .map_or(String::new(), |_| points(class, student, item).to_string())
            }))),
        )]
    }),
    ("answer-string", typed::answer_string),
    ("long", typed::long),
    ("transposed", typed::transposed),
    ("versions", typed::versions),
    ("fixed-width", scanners::fixed_width),
    ("iteman", scanners::iteman),
    ("open-mcr", scanners::open_mcr),
    ("formscanner", scanners::formscanner),
    ("moodle-responses", |class| {
        moodle::responses(class, moodle::ENGLISH)
    }),
    ("moodle-responses-german", |class| {
        moodle::responses(class, moodle::GERMAN)
    }),
    ("moodle-responses-spanish", |class| {
        moodle::responses(class, moodle::SPANISH)
    }),
    ("moodle-grades", |class| {
        moodle::grades(class, moodle::ENGLISH)
    }),
    ("moodle-grades-french", |class| {
        moodle::grades(class, moodle::FRENCH)
    }),
    ("moodle-offline-quiz", moodle::offline_quiz),
    ("kahoot", platforms::kahoot),
    ("canvas", platforms::canvas),
    ("canvas-new-quizzes", platforms::canvas_new_quizzes),
    ("blackboard-long", |class| {
        platforms::blackboard(class, false)
    }),
    ("blackboard-wide", |class| {
        platforms::blackboard(class, true)
    }),
    ("brightspace", platforms::brightspace),
    ("zipgrade", scanners::zipgrade),
    ("gradescope", scanners::gradescope),
    ("gradescope-scores", scanners::gradescope_scores),
    ("google-forms", platforms::google_forms),
    ("microsoft-forms", platforms::microsoft_forms),
    ("r-exams", scanners::r_exams),
    ("auto-multiple-choice", scanners::amc),
];

/// Each has tripped up some reader.
const TEXTS: [&str; 9] = [
    "None",
    "I, II, and III",
    "the mean; not the median",
    "-3",
    "2 < x",
    "Ångström",
    "NA",
    "10%",
    "All of the above",
];

fn stem(item: usize) -> String {
    format!("Case {}: which value fits?", item + 1)
}

fn option_text(item: usize, option: u8) -> &'static str {
    TEXTS[(item + 2 * usize::from(option)) % TEXTS.len()]
}

fn text(class: &Class, student: usize, item: usize) -> &'static str {
    class.answers[student][item].map_or("", |option| option_text(item, option))
}

fn points(class: &Class, student: usize, item: usize) -> u8 {
    class.is_right(student, item).into()
}

fn shuffled(count: usize, seed: usize) -> Vec<usize> {
    let mut order = (0..count).collect_vec();
    order.shuffle(&mut random(seed as u64));
    order
}

fn without_key(mut rows: Rows) -> Rows {
    rows.remove(1);
    rows
}

fn key_table(class: &Class) -> Rows {
    [row!["item", "key"]]
        .into_iter()
        .chain(
            class
                .items()
                .map(|item| row![format!("Q{}", item + 1), letter(class.keys[item])]),
        )
        .collect()
}

/// A header and a row for each student: some leading cells, then some for each item.
fn wide(
    class: &Class,
    lead: Vec<String>,
    heading: impl Fn(usize) -> Vec<String>,
    who: impl Fn(usize) -> Vec<String>,
    cells: impl Fn(usize, usize) -> Vec<String>,
) -> Rows {
    let students = class.students().map(|student| {
        who(student)
            .into_iter()
            .chain(class.items().flat_map(|item| cells(student, item)))
            .collect()
    });
    [lead
        .into_iter()
        .chain(class.items().flat_map(heading))
        .collect()]
    .into_iter()
    .chain(students)
    .collect()
}

fn string_of(class: &Class, student: usize, blank: &str) -> String {
    class
        .items()
        .map(|item| class.answers[student][item].map_or(blank.into(), letter))
        .collect()
}

fn keys_of(class: &Class) -> String {
    class.keys.iter().copied().map(letter).collect()
}

fn with_bom(rows: &Rows) -> Vec<u8> {
    ["\u{feff}".as_bytes(), &csv(rows)].concat()
}

/// Two names, the ID and the email address.
fn identity(student: usize) -> Vec<String> {
    row![
        "Simulated",
        student,
        id(student),
        format!("{}@example.org", id(student))
    ]
}

fn headings_of(line: &str) -> Vec<String> {
    line.split(',').map(String::from).collect()
}
