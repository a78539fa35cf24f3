//! The marks file, the workbook, the JSON and `explain` give one mark for every student.

use rand::RngExt;
use simulate::{Class, csv, id, random, row};

use crate::Scratch;

#[test]
fn every_output_gives_the_same_mark_under_every_rule() {
    let methods = [
        "dichotomous",
        "formula",
        "elimination",
        "coombs",
        "arnold",
        "ckm",
        "ckm_no_partial",
    ]
    .map(|method| format!("scoring = \"{method}\""));
    let rules = [
        "",
        "partial_credit = true",
        "scoring = { wrong = -0.25, floor = 0 }",
        "scoring = { correct = 4, wrong = -1, omitted = 0.5 }",
    ]
    .map(String::from);
    for (seed, scoring) in (0..22).zip(methods.iter().chain(&rules).cycle()) {
        let (scratch, class, random) =
            (Scratch::new(), Class::seeded(seed, 7, 8), &mut random(seed));
        let mut rows = if scoring.contains("floor") {
            class.plain()
        } else {
            class.with_marks(random)
        };
        (rows[1][2], rows[4][0]) = ("B+D".into(), id(3));
        rows[8][1..].fill(String::new());
        rows.push(
            row!["POINTS"; class.items().map(|_| f64::from(random.random_range(1..9)) / 10.0)],
        );
        let optional = [
            "out_of = 100",
            "round_to = 0.5",
            if scoring.contains("ckm") {
                ""
            } else {
                "pass_mark = \"40%\""
            },
        ]
        .map(|line| if random.random_bool(0.5) { line } else { "" });
        scratch.write("in/quiz.csv", csv(&rows));
        scratch.write("in/quiz.key.csv", "item,key\nQ3,ALL\nQ4,DROP\nQ5,A|B\n");
        scratch.write(
            "in/quiz.adjustments.csv",
            format!("student,item,points\n{},Q1,0.1\n", id(0)),
        );
        scratch.write(
            "in/itemwise.toml",
            format!("options = 4\n{scoring}\n{}", optional.join("\n")),
        );
        scratch.run("").expect(0, &[]);

        let (json, sheet, file) = (
            scratch.json("out/quiz.json"),
            scratch.sheet("out/quiz.xlsx", "Students"),
            scratch.text("out/quiz.marks.csv"),
        );
        assert!(
            file.ends_with(&format!("{},\n", id(6))) && sheet.len() == 6,
            "the absentee is blank, and has no row"
        );
        for (student, row) in json["students"].as_array().unwrap().iter().zip(&sheet) {
            let (id, mark) = (
                student["id"].as_str().unwrap(),
                student["mark"].as_f64().map(|mark| mark.to_string()),
            );
            assert_eq!(
                mark.is_none(),
                id == simulate::id(3),
                "only the duplicate ID is withheld"
            );
            assert!(
                file.contains(&format!("\n{id},{}\n", mark.clone().unwrap_or_default())),
                "{scoring}: {id}"
            );
            assert_eq!(
                row["Mark"].to_string(),
                mark.clone().unwrap_or("withheld".into())
            );
            let decision = student["passed"].as_bool().map_or("", |passed| {
                if passed {
                    "Decision: pass"
                } else {
                    "Decision: fail"
                }
            });
            scratch
                .itemwise(&format!("explain in/quiz.csv {id}"))
                .expect(
                    0,
                    &[
                        &mark.map_or("Withheld".into(), |mark| format!("Mark: {mark} out of")),
                        decision,
                    ],
                );
        }
    }
}
