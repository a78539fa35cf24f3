//! What each release left behind opens whole.

use crate::{Scratch, fixture};

fn copy_of(release: &str) -> Scratch {
    let scratch = Scratch::new();
    let folder = std::path::PathBuf::from(fixture(&format!("released/{release}")));
    for entry in walkdir::WalkDir::new(&folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        scratch.write(
            entry
                .path()
                .strip_prefix(&folder)
                .unwrap()
                .to_str()
                .unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    scratch
}

#[test]
fn the_inputs_and_outputs_of_0_1_0_carry_on() {
    let scratch = copy_of("0.1.0");
    let marks = || ["a", "b", "_course"].map(|name| scratch.text(&format!("out/{name}.marks.csv")));
    let (before, names) = (
        marks(),
        scratch.files("out").into_keys().collect::<Vec<_>>(),
    );
    scratch
        .itemwise("bank bank.csv out --out history")
        .expect(0, &[]);
    let history = scratch.json("history/history.json");
    let students: Vec<_> = history["questions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|question| &question["students"])
        .collect();
    assert!(!students.is_empty() && students.iter().all(|&count| count == 3));

    scratch
        .itemwise("run in --out out")
        .expect(0, &["2 tests analysed"]);
    assert_eq!(marks(), before);
    let is_output = |name: &String| !name.starts_with('.');
    assert!(
        scratch
            .files("out")
            .into_keys()
            .filter(is_output)
            .eq(names.into_iter().filter(is_output))
    );
    assert_eq!(
        scratch.json("out/a.json")["run"]["program"],
        concat!("itemwise ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_mark_that_differs_from_that_of_0_1_0_is_listed_with_its_cause() {
    let scratch = copy_of("0.1.0");
    scratch.write("in/a.corrections.csv", "item,key\n1,ALL\n2,ALL\n");
    scratch
        .itemwise("run in --out out")
        .expect(0, &["a.changes-2023-11-14-1.csv", "added key table"]);
}
