//! Seeded mutation of every text layout, and of key tables. Any input may be refused; none may
//! panic, or lose a row. `FUZZ_ROUNDS` sets a longer run.

use rand::RngExt;
use simulate::layouts::LAYOUTS;
use simulate::{Class, Random};

use crate::input;

const TOKENS: [&str; 44] = [
    "",
    " ",
    "\n",
    "\r\n",
    ",",
    ";",
    "\t",
    "\"",
    "|",
    "+",
    "-",
    "0",
    "1",
    "99",
    "-1",
    "0.5",
    "1e999",
    "1.2E+15",
    "A",
    "Z",
    "AB",
    "A|B",
    "WCW?",
    "WW",
    "é",
    "語",
    "\u{202e}",
    "KEY",
    "ALL",
    "DROP",
    "text",
    "OPTIONS",
    "POINTS",
    "version",
    "Q1",
    "Q1_A",
    "Q1 [",
    "Mean",
    "True",
    "<p>",
    ": ",
    "/",
    "#N/A",
    "18446744073709551615",
];

fn mutate(random: &mut Random, bytes: &[u8]) -> Vec<u8> {
    let mut lines: Vec<Vec<Vec<u8>>> = bytes
        .split(|&byte| byte == b'\n')
        .map(|line| {
            line.split_inclusive(|byte| b",;".contains(byte))
                .map(Vec::from)
                .collect()
        })
        .collect();
    for _ in 0..random.random_range(1..5) {
        // Headers and keys are where a change does most.
        let (row, other) = (
            random
                .random_range(0..lines.len())
                .min(random.random_range(0..lines.len()))
                .min(random.random_range(0..lines.len())),
            random.random_range(0..lines.len()),
        );
        let column = random.random_range(0..lines[row].len().max(1));
        let token = TOKENS[random.random_range(0..TOKENS.len())].as_bytes();
        let replace = |cell: &mut Vec<u8>| {
            *cell = [
                token,
                cell.last_chunk::<1>()
                    .filter(|end| b",;".contains(&end[0]))
                    .map_or(&[][..], |end| end),
            ]
            .concat()
        };
        match random.random_range(0..9) {
            0 => lines.truncate(row + 1),
            1 => lines.insert(row, lines[other].clone()),
            2 => lines.swap(row, other),
            3 => lines
                .iter_mut()
                .filter(|line| line.len() > column)
                .for_each(|line| drop(line.remove(column))),
            4 => lines
                .iter_mut()
                .skip(1)
                .filter_map(|line| line.get_mut(column))
                .for_each(replace),
            5 => lines[row].iter_mut().skip(column).for_each(replace),
            6 => lines[row].get_mut(column).into_iter().for_each(|cell| {
                drop(cell.splice(cell.len() / 2..cell.len() / 2, token.iter().copied()))
            }),
            _ => lines[row].get_mut(column).into_iter().for_each(replace),
        }
    }
    lines
        .iter()
        .map(|line| line.concat())
        .collect::<Vec<_>>()
        .join(&b'\n')
}

/// Each line that holds anything is read or has another purpose, and each sitting is scored, absent
/// or set aside with a reason.
fn check_no_row_is_lost(text: &[u8], analysis: &itemwise_analysis::Analysis) {
    let (test, results) = (&analysis.scripts.test, &analysis.results);
    let standings: Vec<exam::StudentKey> = analysis
        .standings()
        .iter()
        .map(|standing| exam::StudentKey::of(&standing.entry.id))
        .collect();
    for sitting in test.sittings() {
        let is_set_aside = || {
            results
                .set_aside
                .iter()
                .any(|aside| aside.row == sitting.row + 1)
        };
        assert!(
            standings.contains(&exam::StudentKey::of(&sitting.id)) || is_set_aside(),
            "row {}",
            sitting.row + 1
        );
    }
    // Lines are rows only in UTF-8, where no quotation mark or carriage return joins or splits
    // them. Brightspace has a row for each option.
    if test.provenance.transposed
        || test.provenance.layout.starts_with("Brightspace")
        || text.iter().any(|byte| b"\"\r\0".contains(byte))
    {
        return;
    }
    // So has a long table for each item that nobody answered, and that is left out.
    if results
        .diagnostics
        .iter()
        .any(|diagnostic| diagnostic.kind() == "key.unused_items")
    {
        return;
    }
    let lines = (1..).zip(text.split(|&byte| byte == b'\n'));
    for (row, _) in lines.filter(|(_, line)| line.iter().any(u8::is_ascii_alphanumeric)) {
        let covers = |part: &&exam::Part| {
            let (first, last) = part
                .range
                .split_once(':')
                .unwrap_or((&part.range, &part.range));
            (first.parse().unwrap()..=last.parse().unwrap()).contains(&row)
        };
        let has_other_purpose = test
            .provenance
            .plan
            .rows
            .iter()
            .find(covers)
            .is_some_and(|part| part.purpose != exam::Purpose::Students);
        let is_read = test.sittings().iter().any(|sitting| sitting.row + 1 == row)
            || test
                .responses()
                .answers
                .iter()
                .any(|answers| answers.rows.contains(&(row - 1)));
        assert!(
            has_other_purpose || is_read,
            "row {row} is lost from:\n{}",
            String::from_utf8_lossy(text)
        );
    }
}

#[test]
fn no_mutation_panics_or_loses_a_row() {
    let rounds: u64 = std::env::var("FUZZ_ROUNDS")
        .ok()
        .and_then(|rounds| rounds.parse().ok())
        .unwrap_or(40);
    let class = Class::seeded(1, 11, 5);
    let marks = vec![(
        "quiz.csv",
        simulate::csv(&class.with_marks(&mut simulate::random(1))),
    )];
    let seeds: Vec<_> = LAYOUTS
        .iter()
        .copied()
        .map(|(_, files)| files(&class))
        .filter(|files| !files[0].0.ends_with(".xlsx"))
        .chain([marks])
        .collect();
    let (mut accepted, mut crashes) = (0, Vec::new());
    for (round, (index, files)) in
        (0..rounds).flat_map(|round| seeds.iter().enumerate().map(move |seed| (round, seed)))
    {
        let random = &mut simulate::random(round << 8 | index as u64);
        let key = files
            .get(1)
            .filter(|(name, _)| name.ends_with(".csv"))
            .map_or(
                b"item,key,points,options\nQ1,B,2,4\nQ2,DROP,1,4\n".as_slice(),
                |(_, key)| key,
            );
        let mut quiz = input(if random.random_bool(0.8) {
            mutate(random, &files[0].1)
        } else {
            files[0].1.clone()
        });
        let mut companion = |bytes: &[u8], chance: f64| {
            let bytes = if random.random_bool(0.5) {
                mutate(random, bytes)
            } else {
                bytes.into()
            };
            random
                .random_bool(chance)
                .then(|| String::from_utf8_lossy(&bytes).into())
        };
        quiz.key = companion(key, if files.len() > 1 { 1.0 } else { 0.3 });
        quiz.adjustments = companion(
            b"student,item,answer,points\nS10007,Q1,A,\nS10010,Q2,,1\nS10013,version,B,\n",
            0.1,
        );
        quiz.roster = companion(
            b"student,email,group\nS10007,a@example.org,x\nS10010,b@example.org,y\n",
            0.1,
        );
        match std::panic::catch_unwind(|| {
            quiz.attempt(files[0].0).map(|analysis| {
                assert!(!serde_json::to_string(&analysis.results).unwrap().is_empty());
                check_no_row_is_lost(&quiz.answers, &analysis);
            })
        }) {
            Ok(result) => accepted += u64::from(result.is_ok()),
            Err(_) => crashes.push((round, index)),
        }
    }
    assert!(
        crashes.is_empty(),
        "{} panics, by round and seed: {:?}",
        crashes.len(),
        &crashes[..crashes.len().min(20)]
    );
    assert!(
        accepted > 5 * rounds,
        "too few inputs got past the reader to test the rest"
    );
}
