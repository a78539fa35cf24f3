//! A class with known marks, dressed in thousands of ways. `DRESSINGS` sets how many.

use crate::Marked;
use rayon::prelude::*;
use simulate::dressed::{Dressed, dressed};

use crate::{Input, input};

#[derive(Clone, Debug, PartialEq)]
enum Outcome {
    Right,
    /// Some or all of the marks are not given, with what was said.
    Absent(String),
    Wrong(String),
}

fn outcome(sheet: &Dressed, read: &Result<Marked, Vec<exam::Diagnostic>>) -> Outcome {
    let said = |diagnostics: &[exam::Diagnostic]| diagnostics.iter().map(crate::in_full).collect();
    let marked = match read {
        Ok(marked) => marked,
        Err(problems) => return Outcome::Absent(said(problems)),
    };
    let given: Vec<_> = marked
        .lines
        .iter()
        .cloned()
        .filter_map(|line| Some((line.mark.get()?, line.id)))
        .collect();
    for (mark, id) in &given {
        let student = sheet
            .students
            .iter()
            .find(|student| student.known_as == *id || student.name == *id);
        if student.and_then(|student| student.mark) != Some(*mark) {
            return Outcome::Wrong(format!(
                "{id} has {mark}, not {:?}",
                student.map(|student| student.mark)
            ));
        }
    }
    let has_all = sheet.students.iter().all(|student| {
        student.mark.is_none() || given.iter().any(|(_, id)| student.known_as == *id)
    });
    if has_all {
        Outcome::Right
    } else {
        Outcome::Absent(said(&marked.diagnostics))
    }
}

/// Whether pasting one of the lines offered, and then one of the next if it asks again, gives every
/// mark. `None` if nothing is offered.
fn is_mended_by_a_choice(sheet: &Dressed, quiz: &Input, rounds: usize) -> Option<bool> {
    let read = quiz.read(sheet.file_name);
    if outcome(sheet, &read) == Outcome::Right {
        return Some(true);
    }
    let diagnostics = read.map_or_else(|problems| problems, |marked| marked.diagnostics);
    let choices: Vec<_> = diagnostics
        .iter()
        .flat_map(|diagnostic| diagnostic.choices())
        .filter(|_| rounds > 0)
        .collect();
    let mends = |choice: &&exam::Choice| {
        is_mended_by_a_choice(
            sheet,
            &quiz.clone().set(choice.setting.reveal()),
            rounds - 1,
        ) == Some(true)
    };
    (!choices.is_empty()).then(|| choices.iter().any(mends))
}

#[test]
fn marks_are_right_or_absent_however_a_sheet_is_dressed() {
    let count: u64 = std::env::var("DRESSINGS")
        .ok()
        .and_then(|count| count.parse().ok())
        .unwrap_or(3000);
    let try_one = |seed: u64| {
        let sheet = dressed(seed);
        let quiz = input(&sheet.answers).with(|quiz| quiz.key = sheet.key_table.clone());
        let outcome = outcome(&sheet, &quiz.read(sheet.file_name));
        let is_mended = matches!(outcome, Outcome::Absent(_))
            .then(|| is_mended_by_a_choice(&sheet, &quiz, 3))
            .flatten();
        if let Ok(folder) = std::env::var("DRESSINGS_KEPT_IN")
            && outcome != Outcome::Right
        {
            simulate::save(
                format!("{folder}/{seed}/{}", sheet.file_name),
                &sheet.answers,
            );
            sheet
                .key_table
                .iter()
                .for_each(|key| simulate::save(format!("{folder}/{seed}/quiz.key.csv"), key));
            println!(
                "{seed} {} {is_mended:?} {outcome:?} {:?}",
                sheet.style.language_name(),
                sheet.style
            );
        }
        (seed, sheet.style.is_clear(), outcome, is_mended)
    };
    let tried: Vec<_> = (0..count).into_par_iter().map(try_one).collect();

    let clear = || tried.iter().filter(|(_, is_clear, ..)| *is_clear);
    let right = clear()
        .filter(|(_, _, outcome, _)| *outcome == Outcome::Right)
        .count();
    let mended = clear()
        .filter(|(.., is_mended)| *is_mended == Some(true))
        .count();
    println!(
        "Of {} clear sheets, {right} are right untouched and {mended} after pasting a setting.",
        clear().count()
    );
    let wrong: Vec<_> = tried
        .iter()
        .filter(|(_, _, outcome, _)| matches!(outcome, Outcome::Wrong(_)))
        .collect();
    assert!(
        wrong.is_empty(),
        "{} sheets have a wrong mark: {:?}",
        wrong.len(),
        &wrong[..wrong.len().min(5)]
    );
    assert!(right * 10 >= clear().count() * 9);
    let asked = clear()
        .filter(|(.., is_mended)| is_mended.is_some())
        .count();
    assert!(
        mended * 10 >= asked * 8,
        "pasting a setting mends only {mended} of {asked}"
    );
}
