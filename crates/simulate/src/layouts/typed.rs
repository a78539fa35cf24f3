//! Sheets as people type them.

use itertools::Itertools;

use super::{Files, headings_of, key_table, keys_of, shuffled, string_of, wide};
use crate::{Class, OPTIONS, csv, delimited, id, letter, row, xlsx};

pub(super) fn untidy(class: &Class) -> Files {
    let mut rows = wide(
        class,
        row!["Student No.", "Name"],
        |item| row![format!("Q{}", item + 1)],
        |student: usize| row![id(student), format!("Müller, {student}")],
        |student, item| {
            row![format!(
                " {} ",
                class.answers[student][item]
                    .map_or("-".into(), letter)
                    .to_lowercase()
            )]
        },
    );
    rows[0].push("Total".into());
    class
        .students()
        .for_each(|student| rows[student + 1].push(class.total(student).to_string()));
    rows.splice(0..0, [row!["Simulated results, spring term"], row!["", ""]]);
    rows.extend([
        row!["", ""],
        row!["Answer key", ""; class.keys.iter().copied().map(letter)],
        row!["Mean", ""; class.items().map(|_| "0,5")],
        row!["Printed on 6 May"],
    ]);
    let latin_1 = String::from_utf8_lossy(&delimited(&rows, b';'))
        .replace('\n', "\r\n")
        .chars()
        .map(|c| c as u8)
        .collect();
    vec![("quiz.csv", latin_1)]
}

pub(super) fn numbers(class: &Class) -> Files {
    let mut rows = class.table(|student, item| {
        class.answers[student][item]
            .map_or(0, |option| option + 1)
            .to_string()
    });
    rows[1] = row!["KEY"; class.keys.iter().map(|key| key + 1)];
    vec![("quiz.xlsx", xlsx(&[("Sheet1", &rows)]))]
}

pub(super) fn answer_string(class: &Class) -> Files {
    let rows = [row!["student", "answers"], row!["KEY", keys_of(class)]]
        .into_iter()
        .chain(
            class
                .students()
                .map(|student: usize| row![id(student), string_of(class, student, " ")]),
        );
    vec![("quiz.csv", csv(&rows.collect()))]
}

pub(super) fn long(class: &Class) -> Files {
    let rows = class
        .students()
        .cartesian_product(class.items())
        .map(|(student, item)| {
            row![
                id(student),
                format!("Q{}", item + 1),
                class.letter(student, item)
            ]
        });
    vec![
        (
            "quiz.csv",
            csv(&[row!["student", "item", "answer"]]
                .into_iter()
                .chain(rows)
                .collect()),
        ),
        ("quiz.key.csv", csv(&key_table(class))),
    ]
}

pub(super) fn transposed(class: &Class) -> Files {
    let lead = headings_of("Question Identifier,Category,Question Type,Correct Response,Weight");
    let mut rows = vec![
        row!["Simulated results"],
        lead.into_iter().chain(class.students().map(id)).collect(),
    ];
    for item in class.items() {
        let answers = class.students().map(|student| class.letter(student, item));
        rows.push(
            row![format!("Q{}", item + 1), "General", "MC", letter(class.keys[item]), 1; answers],
        );
    }
    vec![("quiz.csv", csv(&rows))]
}

pub(super) fn versions(class: &Class) -> Files {
    let item_at = |version: usize, position: usize| shuffled(class.keys.len(), version)[position];
    let order = |version: usize, position: usize| shuffled(OPTIONS, 100 * version + position);
    let printed = |version: usize, position: usize, option: u8| {
        letter(
            order(version, position)
                .iter()
                .position(|&master| master == usize::from(option))
                .unwrap_or(0) as u8,
        )
    };
    let answers = wide(
        class,
        row!["student", "version"],
        |position| row![position + 1],
        |student: usize| row![id(student), letter((student % 3) as u8)],
        |student, position| {
            row![
                class.answers[student][item_at(student % 3, position)].map_or(
                    String::new(),
                    |option| printed(student % 3, position, option)
                )
            ]
        },
    );
    let keys = (0..3)
        .cartesian_product(class.items())
        .map(|(version, position)| {
            let item = item_at(version, position);
            row![
                letter(version as u8),
                position + 1,
                format!("Q{}", item + 1),
                printed(version, position, class.keys[item]),
                order(version, position)
                    .iter()
                    .map(|&option| letter(option as u8))
                    .join("")
            ]
        });
    vec![
        ("quiz.csv", csv(&answers)),
        (
            "quiz.key.csv",
            csv(&[row!["version", "position", "item", "key", "shuffle"]]
                .into_iter()
                .chain(keys)
                .collect()),
        ),
    ]
}
