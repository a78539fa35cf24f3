//! Round the loop: bank, versions, workbooks, run, feedback, history.

use std::collections::BTreeMap;

use calamine::{Reader, Xlsx};
use rand::RngExt;
use simulate::{Rows, csv, letter, random, row, xlsx};

use crate::Scratch;

#[test]
fn marks_round_the_loop_equal_those_of_the_plain_layout() {
    let (scratch, random) = (Scratch::new(), &mut random(1));
    let bank = simulate::bank(random, 30);
    scratch.write("bank.csv", csv(&bank));
    scratch.write(
        "roster.csv",
        csv(&(0..8)
            .map(|at| {
                if at == 0 {
                    row!["student", "email"]
                } else {
                    row![format!("00{at}"), format!("s{at}@example.org")]
                }
            })
            .collect()),
    );
    let assemble = "assemble bank.csv --name quiz --out in --questions M109,M110 --topic Series=4 --count 12 \
         --difficulty 2.5 --versions 3 --scoring elimination --roster roster.csv";
    scratch
        .itemwise(assemble)
        .expect(0, &["3 papers", "7 answer workbooks"]);
    scratch.itemwise(assemble).expect(2, &["exists already"]);

    // Each student decides by the texts alone, and the plain sheet records the same by the bank's
    // letters.
    let mut plain: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for student in (1..=6).map(|at| format!("00{at}")) {
        let name = format!("quiz - {student}.xlsx");
        let mut workbook: Xlsx<_> =
            calamine::open_workbook(scratch.path(&format!("in/quiz.handout/{name}"))).unwrap();
        let mut rows: Rows = workbook
            .worksheet_range("Answers")
            .unwrap()
            .rows()
            .map(|row| row.iter().map(ToString::to_string).collect())
            .collect();
        assert!(
            workbook.sheet_names().len() == 1
                && !rows.concat().iter().any(|cell| cell.starts_with("M1"))
                && rows[6..].iter().all(|row| row[3].is_empty())
        );
        let mut question = &bank[0];
        for row in &mut rows[6..] {
            if row[1].is_empty() {
                question = bank.iter().find(|question| question[1] == row[2]).unwrap();
                let is_short = question[2].is_empty() && question[1].starts_with("Write");
                row[3] = if !is_short {
                    String::new()
                } else {
                    if random.random_bool(0.6) {
                        question[6].clone()
                    } else {
                        "0".into()
                    }
                };
                let blank = if is_short {
                    row[3].clone()
                } else {
                    "?".repeat(if question[2].is_empty() { 2 } else { 4 })
                };
                plain
                    .entry(question[0].clone())
                    .or_default()
                    .insert(student.clone(), blank);
                continue;
            }
            let option = question[2..6]
                .iter()
                .position(|text| *text == row[2])
                .unwrap_or(usize::from(row[2] == "False"));
            let is_key = question[6] == letter(option as u8) || question[6] == row[2];
            let mark = if random.random_bool(0.7) {
                usize::from(!is_key)
            } else {
                random.random_range(0..3)
            };
            row[3] = ["Correct", "Wrong", "Not sure"][mark].into();
            plain
                .get_mut(&question[0])
                .unwrap()
                .get_mut(&student)
                .unwrap()
                .replace_range(option..=option, ["C", "W", "?"][mark]);
        }
        rows[1][1] = if student == "006" {
            "999".into()
        } else {
            student
        };
        scratch.write(&format!("in/quiz/{name}"), xlsx(&[("Answers", &rows)]));
    }
    let of_bank = |column: usize| {
        plain
            .keys()
            .map(|id| {
                bank.iter().find(|question| question[0] == *id).unwrap()[column]
                    .replace("True", "A")
                    .replace("False", "B")
            })
            .collect::<Vec<_>>()
    };
    let mut rows = vec![
        row!["student"; plain.keys()],
        row!["KEY"; of_bank(6)],
        row!["POINTS"; of_bank(8)],
    ];
    rows.extend((1..=6).map(|at| row![if at == 6 { "999".into() } else { format!("00{at}") }; plain.values().map(|answers| &answers[&format!("00{at}")])]));
    scratch.write("plain/quiz.csv", csv(&rows));
    scratch.write("plain/itemwise.toml", "scoring = \"elimination\"\n");
    assert!(plain.len() == 12 && of_bank(7).iter().filter(|topic| *topic == "Series").count() == 4);
    assert!(
        (of_bank(9)
            .iter()
            .map(|weight| weight.parse::<f64>().unwrap())
            .sum::<f64>()
            / 12.0
            - 2.5)
            .abs()
            <= 0.1
    );

    scratch
        .run("--feedback")
        .expect(0, &["006 and 007", "not on the roster", "999"]);
    scratch
        .itemwise("run plain --out expected --formats json")
        .expect(0, &[]);
    assert_eq!(
        scratch.text("out/quiz.marks.csv"),
        scratch.text("expected/quiz.marks.csv") + "006,\n007,\n"
    );
    assert!(
        scratch
            .text("out/quiz.feedback/index.csv")
            .contains("\n001,,s1@example.org,001.pdf\n")
    );
    let pages = scratch.files("out/quiz.feedback");
    assert_eq!(
        pages
            .values()
            .filter(|page| String::from_utf8_lossy(page)
                .replace(' ', "")
                .contains("/Type/Pages/Count1/"))
            .count(),
        6
    );

    scratch
        .itemwise("bank bank.csv out --out history")
        .expect(0, &["30 questions over 1 test", "18 not used yet"]);
    let (history, results) = (
        scratch.json("history/history.json"),
        scratch.json("expected/quiz.json"),
    );
    for item in results["items"].as_array().unwrap() {
        let question = history["questions"]
            .as_array()
            .unwrap()
            .iter()
            .find(|question| question["id"] == item["id"])
            .unwrap();
        assert!(
            (question["difficulty"].as_f64().unwrap() - item["difficulty"].as_f64().unwrap()).abs()
                < 1e-12
        );
    }
    assert_eq!(scratch.text("bank.csv").as_bytes(), csv(&bank));
}

#[test]
fn a_blueprint_that_the_bank_cannot_meet_is_refused_with_what_is_short() {
    let scratch = Scratch::new();
    scratch.write("bank.csv", csv(&simulate::bank(&mut random(1), 30)));
    scratch
        .itemwise("assemble bank.csv --name q --topic series=12 --topic Optics=1 --questions X1")
        .expect(
            1,
            &[
                "2 questions short on \"series\"",
                "1 question short on \"optics\"",
                "no question X1",
            ],
        );
    scratch
        .itemwise("assemble bank.csv --name q --count 20 --difficulty 3.9")
        .expect(1, &["from 1.65 to 2.9", "harder questions"]);
    assert_eq!(scratch.files("").len(), 1);
}

#[test]
fn history_retires_what_never_discriminates_and_notices_drift() {
    let (scratch, random) = (Scratch::new(), &mut random(2));
    scratch.write(
        "bank.csv",
        csv(&[row!["id", "text", "A", "B", "C", "D", "key"]]
            .into_iter()
            .chain((0..12).map(|item| row![format!("B{item}"), "?", 1, 2, 3, 4, "A"]))
            .collect()),
    );
    let class = simulate::Class::seeded(5, 900, 12);
    for year in 0..3 {
        let mut rows = class.table(|student, item| match item {
            0 => letter(u8::from(random.random_bool(0.4)) * random.random_range(1..4)),
            1 if year == 2 && class.total(student) > 4 => "A".into(),
            _ => class.answers[student][item].map_or(String::new(), |option| {
                letter((option + 4 - class.keys[item]) % 4)
            }),
        });
        rows.splice(
            ..2 + 300 * year,
            [
                row!["student"; class.items().map(|item| format!("B{item}"))],
                row!["KEY"; ["A"; 12]],
            ],
        );
        scratch.write(&format!("in/{year}/test.csv"), csv(&rows[..302].to_vec()));
    }
    scratch.run("").expect(0, &[]);
    scratch
        .itemwise("bank bank.csv out out --out history")
        .expect(
            0,
            &[
                "over 3 tests: keep 10, revise 1, retire 1",
                "B0        Retire",
                "much easier",
            ],
        );
}

#[test]
fn a_test_that_is_yet_to_be_sat_raises_no_warning() {
    let scratch = Scratch::term();
    let (bank, roster) = (crate::fixture("bank.csv"), crate::fixture("roster.csv"));
    for (name, more) in [
        ("paper", &[bank.as_str()][..]),
        ("workbooks", &[&bank, "--roster", &roster]),
    ] {
        let line = format!("assemble --name {name} --out in/a --count 3 --scoring formula");
        crate::finish(&mut scratch.command(&line, more)).expect(0, &[]);
    }
    scratch.run("--strict").expect(0, &[]);
}

#[test]
fn a_bank_with_no_reports_is_only_checked() {
    let scratch = Scratch::new();
    crate::finish(&mut scratch.command("bank", &[&crate::fixture("bank.csv")]))
        .expect(0, &["60 questions"]);
    assert!(!scratch.path("reports").exists());
}
