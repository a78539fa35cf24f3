//! One class in every layout gives the same results.

use std::collections::BTreeSet;
use std::path::Path;

use scoring::Method;
use simulate::layouts::{Files, LAYOUTS};
use simulate::{Class, id};

use crate::{assert_near, input};

/// Fixed-width files need settings, and are read through the command line's tests.
fn check(layout: &str, files: Files, class: &Class) -> &'static str {
    let mut quiz = input(&files[0].1).with(|quiz| quiz.reading.options = Some(4));
    quiz.key = files
        .iter()
        .find(|(name, _)| name.contains(".key."))
        .map(|(_, bytes)| String::from_utf8_lossy(bytes).into());
    let (analysis, plain) = (
        quiz.attempt(files[0].0)
            .unwrap_or_else(|problem| panic!("{layout}: {problem}")),
        input(simulate::csv(&class.plain()))
            .with(|quiz| quiz.reading.options = Some(4))
            .analysed(),
    );
    let results = &analysis.results;
    assert!(layout != "transposed" || analysis.scripts.test.provenance.id_heading == "student");
    assert!(
        results
            .diagnostics
            .iter()
            .all(|note| note.severity() == exam::Severity::Note),
        "{layout}: {:?}",
        results.diagnostics
    );
    assert_eq!(
        (results.students.len(), results.items.len()),
        (class.answers.len(), class.keys.len()),
        "{layout}"
    );
    for (index, (student, expected)) in results
        .students
        .iter()
        .zip(&plain.results.students)
        .enumerate()
    {
        let omitted = class.answers[index]
            .iter()
            .filter(|answer| answer.is_none())
            .count();
        assert_eq!(
            (
                student.id.reveal().to_owned(),
                student.mark.get(),
                usize::from(student.omitted)
            ),
            (id(index), Some(class.total(index) as f64), omitted),
            "{layout}"
        );
        assert_near(student.ckm.score, expected.ckm.score.or_nan());
    }
    assert_near(
        results.reliability[&Method::Dichotomous].alpha,
        plain.results.reliability[&Method::Dichotomous]
            .alpha
            .or_nan(),
    );
    let tallies = |results: &results::Results| {
        results
            .items
            .iter()
            .map(|item| {
                item.choices
                    .iter()
                    .map(|choice| (choice.count, choice.is_key))
                    .filter(|&(count, _)| count > 0)
                    .collect::<BTreeSet<_>>()
            })
            .collect::<BTreeSet<_>>()
    };
    assert!(
        results.items[0].choices.is_empty() || tallies(results) == tallies(&plain.results),
        "{layout}: the options' counts differ"
    );
    analysis.scripts.test.provenance.layout
}

#[test]
fn every_layout_gives_the_same_results() {
    let mut recognised = BTreeSet::new();
    for seed in 0..4 {
        let class = Class::seeded(seed, 12 + 5 * seed as usize, 5 + 3 * seed as usize);
        recognised.extend(
            LAYOUTS
                .iter()
                .copied()
                .filter(|(layout, _)| *layout != "fixed-width")
                .map(|(layout, files)| check(layout, files(&class), &class)),
        );
    }
    let untested: Vec<&str> = ingest::layout_names()
        .filter(|name| !recognised.contains(name))
        .collect();
    assert_eq!(
        untested,
        ["answer workbook"],
        "a layout needs a writer in the simulate crate"
    );
}

#[test]
fn the_fixtures_are_that_class_too() {
    let (root, class) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/layouts"),
        Class::seeded(3, 16, 6),
    );
    for (layout, files) in LAYOUTS {
        for (name, bytes) in files(&class)
            .into_iter()
            .filter(|(name, _)| !name.ends_with(".xlsx"))
        {
            assert!(
                std::fs::read(root.join(layout).join(name)).unwrap() == bytes,
                "{layout} is out of date: run `just fixtures`"
            );
        }
    }
    for (layout, name) in [("plain-ods", "quiz.ods"), ("plain-xls", "quiz.xls")] {
        check(
            layout,
            vec![(name, std::fs::read(root.join(layout).join(name)).unwrap())],
            &class,
        );
    }
}
