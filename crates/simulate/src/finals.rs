//! A simulated final of 120 items in three sections, with essays in a second file and a panel.

use itertools::Itertools;
use rand::RngExt;

use crate::{Class, Random, Rows, abilities, csv, row};

const CHOICES: usize = 114;
const NUMBERS: usize = 4;
const ESSAYS: [&str; 2] = ["Essay 1", "Essay 2"];
const ESSAY_POINTS: f64 = 15.0;

const SETTINGS: &str = r#"pass_mark = { method = "angoff" }
pass_becomes = 50
out_of = 100
round_to = 1

[sections.knowledge]
weight = 3

[sections.calculation]
weight = 1

[sections.written]
weight = 1
pass_mark = "35%"
"#;

/// Each file's name and bytes.
pub fn mixed_final(random: &mut Random) -> Vec<(&'static str, Vec<u8>)> {
    let abilities = abilities(random, 180);
    let class = Class::new(random, &abilities, CHOICES + NUMBERS, -0.4);
    let answers = answers(&class);
    let mut essays = vec![
        row!["student"; ESSAYS],
        row!["POINTS"; [ESSAY_POINTS; 2]],
        row!["SECTION"; ["written"; 2]],
    ];
    for (sitting, ability) in answers[answers.len() - abilities.len()..]
        .iter()
        .zip(&abilities)
    {
        let points = |_| {
            (8.5 + 1.8 * ability + random.random_range(-2.5..2.5))
                .round()
                .clamp(0.0, ESSAY_POINTS)
        };
        essays.push(row![sitting[0]; ESSAYS.map(points)]);
    }
    let share_right = |item: usize| {
        class
            .students()
            .filter(|&student| class.is_right(student, item))
            .count() as f64
            / abilities.len() as f64
    };
    let names = answers[0][1..].iter().map(String::as_str).chain(ESSAYS);
    let mut panel = vec![row!["item"; (1..=6).map(|judge| format!("Judge {judge}"))]];
    for (name, share) in names.zip(class.items().map(share_right).chain([0.57; 2])) {
        let rating = |judge: i32| {
            5.0 * ((0.05
                + 0.012 * f64::from(judge)
                + 0.6 * share
                + random.random_range(-0.15..0.15))
                * 20.0)
                .round()
                .max(1.0)
        };
        panel.push(
            row![name; (1..=6).map(rating).map(|percent| format!("{percent}%")).collect_vec()],
        );
    }
    vec![
        ("final.csv", csv(&answers)),
        ("final.part-essays.csv", csv(&essays)),
        ("final.standard.csv", csv(&panel)),
        ("itemwise.toml", SETTINGS.into()),
    ]
}

fn answers(class: &Class) -> Rows {
    let by_kind = |choice: &'static str, number: &'static str| {
        class
            .items()
            .map(move |item| if item < CHOICES { choice } else { number })
    };
    let mut rows = class.plain();
    for item in CHOICES..CHOICES + NUMBERS {
        let value = 2.5 * (item - CHOICES + 1) as f64;
        rows[1][item + 1] = format!("{value} +- 2%");
        for student in class.students() {
            let factor = if class.is_right(student, item) {
                1.0
            } else {
                [0.1, 2.0, 10.0][student % 3]
            };
            rows[student + 2][item + 1] = (value * factor).to_string();
        }
    }
    // One student was taken ill before the end.
    rows[30][101..].fill("excused".into());
    let usage = |item: usize| match item {
        20 | 60 | 100 => "pretest",
        113 => "bonus",
        _ => "",
    };
    let statements = [
        row!["OPTIONS"; by_kind("4", "number")],
        row!["SECTION"; by_kind("knowledge", "calculation")],
        row!["USE"; class.items().map(usage)],
    ];
    rows.splice(2..2, statements);
    rows
}
