//! The JSON's types read back just what they wrote.

use itemwise::results::Results;
use itemwise::results::course::Course;
use itemwise::results::overview::Overview;

use crate::{Scratch, fixture};

#[test]
fn every_report_of_a_term_is_written_again_as_it_was_read() {
    let scratch = Scratch::new();
    scratch
        .itemwise(&format!("run {} --out out --formats json", fixture("term")))
        .expect(0, &[]);
    let reports = scratch
        .files("out")
        .into_keys()
        .filter(|name| name.ends_with(".json") && !name.starts_with('.'));
    let mut findings = 0;
    for name in reports {
        let text = scratch.text(&format!("out/{name}"));
        let again = if name.ends_with("_overview.json") {
            serde_json::to_string(&serde_json::from_str::<Overview>(&text).unwrap())
        } else if let Some(course) = Course::from_json(text.as_bytes()).unwrap() {
            serde_json::to_string(&course)
        } else {
            let test = Results::from_json(text.as_bytes()).unwrap().unwrap();
            assert!(
                test.findings
                    .iter()
                    .all(|finding| test.items[finding.index].id == finding.item)
            );
            findings += test.findings.len();
            serde_json::to_string(&test)
        };
        assert!(again.unwrap() == text.trim_end(), "{name} has changed");
    }
    assert!(findings > 0);
}

#[test]
fn another_version_of_the_schema_is_refused() {
    let released = std::fs::read_to_string(fixture("released/0.1.0/out/a.json")).unwrap();
    assert_eq!(
        Results::from_json(released.as_bytes())
            .unwrap()
            .unwrap()
            .counts
            .students,
        3
    );
    let later = released.replacen("\"schema\":1", "\"schema\":2", 1);
    assert!(
        Results::from_json(later.as_bytes())
            .is_err_and(|error| error.to_string().contains("schema 1"))
    );
}
