//! Sheets as people keep them, each with the marks that were worked out as it was simulated.

use std::collections::BTreeMap;

use crate::{Scratch, cases};

/// Each mark, by its student's ID in a form that the order of a name's words does not change.
type Marks = BTreeMap<String, Vec<f64>>;

fn comparable(id: &str) -> String {
    let id = id.to_lowercase().replace(',', " ");
    let mut words: Vec<&str> = id.split_whitespace().collect();
    words.sort_unstable();
    words.join(" ").trim_start_matches('0').into()
}

fn given(scratch: &Scratch, case: &str) -> Marks {
    let mut marks = Marks::new();
    for (_, bytes) in scratch
        .files(&format!("out/{case}"))
        .iter()
        .filter(|(name, _)| name.ends_with(".json") && !name.contains("_course"))
    {
        let results: serde_json::Value = serde_json::from_slice(bytes).unwrap();
        for student in results["students"].as_array().unwrap() {
            let id = comparable(student["id"].as_str().unwrap());
            student["mark"]
                .as_f64()
                .into_iter()
                .for_each(|mark| marks.entry(id.clone()).or_default().push(mark));
        }
    }
    marks
}

fn expected(text: &str) -> Marks {
    let mut marks = Marks::new();
    for (id, mark) in text
        .split([';', '\n'])
        .filter_map(|entry| entry.rsplit_once('='))
    {
        marks
            .entry(comparable(id))
            .or_default()
            .push(mark.parse().unwrap());
    }
    marks
}

#[test]
fn no_mark_is_wrong_and_clear_sheets_have_them_all() {
    let (scratch, cases) = (Scratch::new(), cases::read("sheets.txt", str::to_owned));
    cases
        .iter()
        .for_each(|case| case.write(&scratch, &format!("in/{}", case.name())));
    scratch.itemwise("run in --out out --formats json");
    let count = |marks: &Marks| marks.values().map(Vec::len).sum::<usize>();
    let mut faults = Vec::new();
    for case in &cases {
        let (given, expected) = (
            given(&scratch, case.name()),
            expected(&scratch.text(&format!("in/{}/marks", case.name()))),
        );
        let is_right = |id: &String, mark: f64| {
            expected
                .get(id)
                .is_some_and(|marks| marks.iter().any(|right| (right - mark).abs() < 0.011))
        };
        let wrong = given
            .iter()
            .filter(|(id, marks)| !marks.iter().all(|&mark| is_right(id, mark)));
        faults.extend(wrong.map(|(id, marks)| format!("{}: {id} has {marks:?}", case.name())));
        if count(&given) < case.title[1].parse().unwrap() {
            faults.push(format!(
                "{}: only {} marks are given",
                case.name(),
                count(&given)
            ));
        }
    }
    assert!(
        !cases.is_empty() && faults.is_empty(),
        "{}",
        faults.join("\n")
    );
}
