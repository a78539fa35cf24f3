//! Seeded properties of the scores and statistics.

use rand::RngExt;
use rand::seq::SliceRandom;
use scoring::Method;
use serde_json::Value;
use simulate::{Class, csv, letter, random, row};

use crate::{assert_near, input};

/// Equal but for the last digits, which the order of a sum can change.
fn assert_alike(a: &Value, b: &Value, path: &str) {
    match (a, b) {
        (Value::Object(a), Value::Object(b)) => a
            .iter()
            .filter(|(key, _)| *key != "sources" && *key != "plan")
            .for_each(|(key, value)| assert_alike(value, &b[key], &format!("{path}.{key}"))),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            let by_id = |list: &Vec<Value>| {
                itertools::Itertools::sorted_by_key(list.clone().into_iter(), |value| {
                    value["id"].to_string()
                })
            };
            by_id(a)
                .zip(by_id(b))
                .for_each(|(a, b)| assert_alike(&a, &b, path));
        }
        (Value::Number(a), Value::Number(b)) => assert!(
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs()
                < 1e-6 * (1.0 + a.as_f64().unwrap().abs()),
            "{path}: {a} and {b}"
        ),
        _ => assert_eq!(a, b, "{path}"),
    }
}

#[test]
fn the_order_of_the_rows_changes_nothing() {
    for seed in 0..6 {
        let (class, random) = (Class::seeded(seed, 40, 10), &mut random(seed));
        let mut rows = if seed % 2 == 0 {
            class.plain()
        } else {
            class.with_marks(random)
        };
        rows[1][1] = letter((class.keys[0] + 1) % 4);
        rows[9][1..].fill(String::new());
        let before = serde_json::to_value(input(csv(&rows)).analysed().results).unwrap();
        rows[1..].shuffle(random);
        assert_alike(
            &before,
            &serde_json::to_value(input(csv(&rows)).analysed().results).unwrap(),
            "",
        );
    }
}

#[test]
fn turning_an_answer_right_never_lowers_a_score() {
    for seed in 0..60 {
        let (class, random) = (Class::seeded(seed, 3, 12), &mut random(seed));
        let has_marks = seed % 2 == 1;
        let mut rows = if has_marks {
            class.with_marks(random)
        } else {
            class.plain()
        };
        rows.extend([
            row!["OPTIONS"; [4; 12]],
            row!["POINTS"; class.items().map(|_| random.random_range(1..4))],
        ]);
        let mut before = input(csv(&rows)).analysed();
        for item in class.items() {
            let was_omitted =
                scoring::JudgedItem::in_force(&before.scripts.test, exam::ItemId::new(item), 0)
                    .of(before.scripts.cohort.students[0])
                    .outcome
                    == scoring::Outcome::Omitted;
            rows[2][item + 1] = if has_marks {
                (0..4)
                    .map(|option| if option == class.keys[item] { 'C' } else { 'W' })
                    .collect()
            } else {
                letter(class.keys[item])
            };
            let after = input(csv(&rows)).analysed();
            // CKM reads every answer in the light of the share omitted, so filling a blank can
            // lower it.
            for method in Method::ALL.into_iter().filter(|method| {
                !(method.is_ckm() && was_omitted) && (has_marks || !method.is_elimination())
            }) {
                let [old, new] = [&before, &after]
                    .map(|analysis| analysis.results.students[0].score(method).or_nan());
                assert!(
                    new >= old - 1e-12,
                    "seed {seed}, {method:?}: {old} to {new}"
                );
            }
            before = after;
        }
    }
}

#[test]
fn items_for_everyone_count_in_every_score_but_ckm() {
    let analysis = input(
        "student,Q1,Q2,Q3,Q4,Q5,Q6\nKEY,A|C,B+D,ALL,DROP,variance,A\nOPTIONS,4,4,4,4,text,2\n\
         POINTS,1,1,2,5,3,1\ns1,C,B,,A, Variance ,\n",
    )
    .analysed();
    let student = &analysis.results.students[0];
    assert_eq!(
        (student.correct, student.incorrect, student.omitted),
        (2, 1, 1)
    );
    assert_near(student.dichotomous, 6.0 / 8.0);
    assert_near(student.formula, (6.0 - 1.0 / 14.0) / 8.0);
    // Strashny's eq. 15 with a quarter omitted, at n = 2, 15 and infinity.
    let knowledge = 2.0 / 2.25 - 15.0 / (29.0 - 0.75 * 14.0) + 3.0;
    assert_near(student.ckm_no_partial.score, 0.5 + knowledge / 12.0);
}

#[test]
fn statistics_match_a_naive_count() {
    let class = Class::seeded(7, 63, 12);
    let results = input(csv(&class.plain())).analysed().results;
    let lowest = |score: &dyn Fn(usize) -> i64, k: usize| {
        let cut = itertools::Itertools::sorted(class.students().map(score))
            .nth(k - 1)
            .unwrap();
        class
            .students()
            .filter(|&student| score(student) <= cut)
            .collect::<Vec<_>>()
    };
    let share = |group: &[usize], item: usize, answer: Option<u8>| {
        group
            .iter()
            .filter(|&&student| class.answers[student][item] == answer)
            .count() as f64
            / group.len() as f64
    };
    let (low, high) = (
        lowest(&|student| class.total(student) as i64, 17),
        lowest(&|student| -(class.total(student) as i64), 17),
    );
    for (item, result) in results.items.iter().enumerate() {
        assert_near(
            result.upper_lower,
            share(&high, item, Some(class.keys[item])) - share(&low, item, Some(class.keys[item])),
        );
        assert_near(
            result.omitted,
            share(&class.students().collect::<Vec<_>>(), item, None),
        );
        (0..).zip(&result.choices).for_each(|(option, choice)| {
            assert_near(choice.lower, share(&low, item, Some(option)))
        });
    }

    let hardest: Vec<usize> = itertools::Itertools::sorted_by_key(class.items(), |&item| {
        class
            .students()
            .filter(|&student| class.is_right(student, item))
            .count()
    })
    .take(4)
    .collect();
    let right = |student: usize| {
        hardest
            .iter()
            .filter(|&&item| class.is_right(student, item))
            .count()
    };
    let (group, by_rest) = (
        lowest(&|student| class.total(student) as i64, 19),
        lowest(
            &|student| (class.total(student) - right(student)) as i64,
            19,
        ),
    );
    let guessing = results.guessing.unwrap();
    assert_eq!(
        guessing.distribution,
        [0, 1, 2, 3, 4].map(|count| group
            .iter()
            .filter(|&&student| right(student) == count)
            .count())
    );
    assert_near(guessing.items[0].omitted, share(&group, hardest[0], None));
    let attempted = by_rest
        .iter()
        .flat_map(|&student| {
            hardest
                .iter()
                .filter_map(|&item| class.answers[student][item])
                .collect::<Vec<_>>()
        })
        .count();
    assert_near(
        guessing.rest_ranked.rate,
        by_rest.iter().map(|&student| right(student)).sum::<usize>() as f64 / attempted as f64,
    );
    assert_near(guessing.rest_ranked.chance, 0.25);
}
