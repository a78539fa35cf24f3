//! Against R's mirt, psych, afex and stats: see `fixtures/reference/make.R`.

use serde_json::Value;

use crate::{Scratch, finish, fixture};

/// Every number in `expected` is in `ours`, to a relative `tolerance` or an absolute `slack`.
fn assert_within(ours: &Value, expected: &Value, tolerance: f64, slack: f64, path: &str) {
    match expected {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            assert_within(
                &ours[key],
                value,
                tolerance,
                slack,
                &format!("{path}.{key}"),
            )
        }),
        Value::Array(values) => values.iter().enumerate().for_each(|(at, value)| {
            assert_within(&ours[at], value, tolerance, slack, &format!("{path}[{at}]"))
        }),
        _ => {
            let (ours, expected) = (
                ours.as_f64().unwrap_or(f64::NAN),
                expected.as_f64().unwrap(),
            );
            assert!(
                (ours - expected).abs() <= tolerance * expected.abs() + slack,
                "{path}: {ours} for {expected}"
            );
        }
    }
}

fn reference() -> Value {
    serde_json::from_slice(&std::fs::read(fixture("reference/values.json")).unwrap()).unwrap()
}

#[test]
fn a_cohort_agrees_with_r() {
    let (scratch, r) = (Scratch::new(), reference());
    scratch.write(
        "in/test.csv",
        std::fs::read(fixture("reference/cohort/test.csv")).unwrap(),
    );
    scratch.write("in/itemwise.toml", "groups = [\"group\"]\n");
    scratch
        .itemwise("run in --out out --formats json")
        .expect(0, &[]);
    let ours = scratch.json("out/test.json");
    assert_within(
        &ours["reliability"]["dichotomous"],
        &r["reliability"],
        1e-6,
        0.0,
        "alpha",
    );
    assert_within(&ours["items"], &r["items"], 1e-6, 0.0, "items");
    assert_within(&ours["dif"][0]["items"], &r["dif"], 1e-6, 0.0, "dif");
    for (name, model) in r["irt"].as_object().unwrap() {
        let fit = &ours["irt"][name];
        assert_within(
            &fit["log_likelihood"],
            &model["log_likelihood"],
            0.0,
            0.01,
            name,
        );
        assert_within(&fit["information"], &model["information"], 0.002, 0.0, name);
        assert_within(&fit["items"], &model["items"], 0.005, 0.001, name);
    }
    let abilities: Vec<Value> = ours["students"]
        .as_array()
        .unwrap()
        .iter()
        .map(|student| [student["ability"].clone(), student["ability_se"].clone()].into())
        .collect();
    assert_within(
        &abilities.into(),
        &r["irt"][ours["irt_summary"]["model"].as_str().unwrap()]["abilities"],
        0.0,
        0.001,
        "abilities",
    );
}

#[test]
fn the_fixture_term_agrees_with_r_and_shows_its_planted_key() {
    let (scratch, r) = (Scratch::new(), reference());
    finish(&mut scratch.command("run --out out --formats json", &[&fixture("term")]))
        .expect(0, &["biology/midterm: Wrong key?"]);
    assert_within(
        &scratch.json("out/maths/_course.json")["anova"]["dichotomous"],
        &r["anova"],
        1e-6,
        0.0,
        "anova",
    );
    assert_eq!(
        scratch.json("out/biology/midterm.json")["findings"][0]["item"],
        "Q7"
    );

    // As in the R script, a third of the students miss one test each.
    for test in 1..=8 {
        let mut workbook: calamine::Xlsx<_> =
            calamine::open_workbook(fixture(&format!("term/maths/topic-{test}.xlsx"))).unwrap();
        let range = calamine::Reader::worksheet_range(&mut workbook, "Answers").unwrap();
        let rows = range
            .rows()
            .enumerate()
            .filter(|&(at, _)| at < 2 || (at - 1) % 24 != test)
            .map(|(_, row)| row.iter().map(ToString::to_string).collect());
        scratch.write(&format!("in/{test}.csv"), simulate::csv(&rows.collect()));
    }
    scratch
        .itemwise("run in --out some --formats json")
        .expect(0, &[]);
    assert_within(
        &scratch.json("some/_course.json")["anova"]["dichotomous"]["all_scores"],
        &r["all_scores"],
        1e-6,
        0.0,
        "all scores",
    );
}
