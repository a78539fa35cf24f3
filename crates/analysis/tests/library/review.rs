//! Findings on planted faults, their what-ifs, and the silence on sound tests.

use marking::scale::Threshold;
use rand::RngExt;
use results::findings::Flag;
use scoring::Method;
use simulate::{Class, csv, letter, random};

use crate::{assert_near, input};

#[test]
fn each_planted_fault_gets_its_own_flag() {
    let (class, random) = (Class::seeded(1, 400, 30), &mut random(1));
    let other = |item: usize, by: u8| letter((class.keys[item] + by) % 4);
    let rows = class.table(|student, item| match (item, class.total(student) > 19) {
        (0, _) => {
            class.answers[student][0].map_or(String::new(), |option| letter((option + 1) % 4))
        }
        (1, true) => other(1, random.random_range(0..2)),
        (1, false) => other(1, random.random_range(0..8).min(3)),
        (2, _) => other(
            2,
            u8::from(random.random_bool(0.3)) * random.random_range(1..4),
        ),
        (3, is_strong) => other(
            3,
            u8::from(random.random_bool(if is_strong { 0.45 } else { 0.1 }))
                * random.random_range(1..4),
        ),
        (4, _) => other(4, 0),
        (5, _) if student % 2 == 0 && random.random_bool(0.6) => {
            other(5, random.random_range(1..4))
        }
        (28.., _) if student % 3 == 0 => String::new(),
        _ => class.letter(student, item),
    });
    let rows = rows
        .into_iter()
        .enumerate()
        .map(|(at, row)| {
            [
                row,
                vec![["side", "", "left", "right"][if at < 2 { at } else { 2 + at % 2 }].into()],
            ]
            .concat()
        })
        .collect();
    let results = input(csv(&rows))
        .with(|quiz| quiz.options.groups = vec!["Side".into()])
        .analysed()
        .results;
    let flagged: Vec<(usize, &[Flag])> = results
        .items
        .iter()
        .map(|item| item.flags.as_slice())
        .enumerate()
        .filter(|(_, flags)| !flags.is_empty())
        .collect();
    use Flag::*;
    assert_eq!(
        flagged,
        [
            (0, &[Miskey][..]),
            (1, &[SecondAnswer]),
            (2, &[NoDiscrimination]),
            (3, &[NegativeDiscrimination]),
            (4, &[TooEasy]),
            (5, &[Dif]),
            (28, &[NotReached]),
            (29, &[NotReached])
        ]
    );
    assert_eq!(
        (
            results.findings[0].item.as_str(),
            results.items[0].suggested_key.clone()
        ),
        ("Q1", Some(exam::Quote::Open(other(0, 1))))
    );
}

#[test]
fn at_most_one_sound_test_in_five_has_a_flag() {
    let flagged = (0..150)
        .filter(|&seed| {
            input(csv(&Class::seeded(seed, 63, 20).plain()))
                .analysed()
                .results
                .items
                .iter()
                .any(|item| !item.flags.is_empty())
        })
        .count();
    println!("{flagged} of 150 sound tests have a flag");
    assert!(flagged <= 30);
}

#[test]
fn pasting_a_what_if_does_what_it_foretold() {
    let mut class = Class::seeded(4, 90, 14);
    class.keys[2] = (class.keys[2] + 2) % 4;
    for layout in [
        "plain",
        "versions",
        "canvas",
        "blackboard-long",
        "gradescope",
    ] {
        let files = simulate::layouts::LAYOUTS
            .iter()
            .find(|(name, _)| *name == layout)
            .unwrap()
            .1(&class);
        let table = files.get(1).map_or(String::new(), |(_, key)| {
            String::from_utf8_lossy(key).into()
        });
        let quiz = input(&files[0].1).with(|quiz| {
            (quiz.key, quiz.policy.scale.pass_mark) = (
                Some(table.clone()).filter(|table| !table.is_empty()),
                Some(Threshold::Percent(50.0)),
            )
        });
        let before = quiz.analysed().results;
        assert_eq!(
            (before.findings[0].flag, before.findings[0].what_if.len()),
            (Flag::Miskey, 3),
            "{layout}"
        );
        for what_if in &before.findings[0].what_if {
            let after = quiz
                .clone()
                .key(
                    &(table.clone()
                        + &what_if
                            .rows
                            .iter()
                            .map(crate::text)
                            .collect::<Vec<_>>()
                            .join("\n")),
                )
                .analysed()
                .results;
            assert_near(
                what_if.effect.alpha_after,
                after.reliability[&Method::Dichotomous].alpha.or_nan(),
            );
            let pairs = || before.students.iter().zip(&after.students);
            let changed = pairs()
                .filter(|(old, new)| {
                    (old.dichotomous.or_nan() - new.dichotomous.or_nan()).abs() > 1e-9
                })
                .map(|(_, new)| (&new.id, new.mark.or_nan()));
            assert!(
                what_if
                    .students
                    .iter()
                    .map(|student| (&student.id, student.after))
                    .eq(changed),
                "{layout}"
            );
            assert_eq!(
                (what_if.effect.newly_pass, what_if.effect.newly_fail),
                (
                    pairs().filter(|(old, new)| old.passed < new.passed).count(),
                    pairs().filter(|(old, new)| old.passed > new.passed).count()
                )
            );
        }
    }
    let reviewed = input(csv(&class.plain()))
        .key("item,decision\nQ3,The key is right\n")
        .analysed()
        .results;
    assert!(
        reviewed.items[2].flags.is_empty()
            && reviewed.items[2].reviewed == [Flag::Miskey]
            && reviewed.items[2].suggested_key.is_none()
    );
}

#[test]
fn a_group_of_fewer_than_five_has_no_figures() {
    let rows = Class::seeded(1, 30, 6)
        .plain()
        .into_iter()
        .enumerate()
        .map(|(at, row)| {
            [
                row,
                vec![
                    ["gender", "", "X", "X", "X", "X"]
                        .get(at)
                        .unwrap_or(&["F", "M", "M"][at % 3])
                        .to_string(),
                ],
            ]
            .concat()
        });
    let dif = input(csv(&rows.collect()))
        .with(|quiz| quiz.options.groups = vec!["gender".into()])
        .analysed()
        .results
        .dif;
    let shown: Vec<_> = dif
        .iter()
        .map(|found| {
            (
                crate::text(&found.id),
                crate::text(&found.reference),
                found.focal_group.as_ref().map(|group| group.students),
                found.items.len(),
            )
        })
        .collect();
    assert_eq!(shown, [("F", "M", Some(9), 0), ("X", "M", None, 0)]);
}
