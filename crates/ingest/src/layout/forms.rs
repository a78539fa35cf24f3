//! Google Forms and Microsoft Forms quizzes: an answer, its points and its feedback, for every
//! question. One that carries no points, such as "Student ID", describes the student.

use exam::Diagnostic;

use super::Sheet;
use super::export::{self, Export, out_of};
use crate::draft::{Draft, DraftItem, Vocabulary};
use crate::time::time_order;
use crate::words::{self, tidy};

/// `answers` are the columns that have their points in the next one.
fn read(
    sheet: &Sheet<'_>,
    answers: Vec<usize>,
    about: std::ops::Range<usize>,
    time: usize,
    total: Option<usize>,
) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let points = |column: usize| table.columns[column + 1].values().map(out_of);
    let is_scored = |&column: &usize| {
        points(column).any(|(earned, possible)| possible.map_or(earned.is_some(), |possible| possible > 0.0))
    };
    let asks_who = |&column: &usize| {
        (crate::people::is_person_heading(&sheet.slugs[column]) || crate::people::asks_for_id(&sheet.slugs[column]))
            && points(column).all(|(earned, _)| earned.is_none_or(|earned| earned == 0.0))
    };
    let (scored, unscored): (Vec<usize>, Vec<usize>) =
        answers.into_iter().partition(|column| is_scored(column) && !asks_who(column));
    let mut export = Export::new(
        sheet,
        unscored.iter().copied().chain(about),
        Vocabulary::OptionTexts { separator: ";" },
        |row, sitting| {
            sitting.sequence = time_order(table.text(row, time));
            sitting.stated_total = out_of(table.optional(row, total)).0.into();
            Ok(())
        },
    )?;
    for column in scored {
        let maximum = points(column).filter_map(|(_, possible)| possible).reduce(f64::max);
        let item = DraftItem {
            maximum,
            ..DraftItem::new(export.next_id(), sheet.place(column)).with_text(&tidy(sheet.heading(column)))
        };
        export.add(item, |row| {
            export::entry(sheet, row, table.text(row, column).trim_end_matches(';'), column, column + 1).map(Some)
        })?;
    }
    Ok(export.draft)
}

/// Each title is followed by itself with `[Score]` and then `[Feedback]`, in some language.
fn google_answers(sheet: &Sheet<'_>) -> Vec<usize> {
    let extends = |column: usize, offset: usize| {
        sheet
            .heading(column + offset)
            .strip_prefix(sheet.heading(column))
            .is_some_and(|rest| rest.trim_start().starts_with('[') && rest.ends_with(']'))
    };
    sheet
        .columns()
        .filter(|&column| !sheet.heading(column).is_empty() && extends(column, 1) && extends(column, 2))
        .collect()
}

pub(super) fn is_google(sheet: &Sheet<'_>) -> bool {
    !google_answers(sheet).is_empty()
}

pub(super) fn google(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let answers = google_answers(sheet);
    let first = answers[0];
    read(sheet, answers, 1..first, 0, first.checked_sub(1))
}

/// Titles can clash and gain a digit, so an answer is whatever stands before its points.
fn microsoft_answers(sheet: &Sheet<'_>) -> Vec<usize> {
    let is_points = |column: usize| {
        sheet.heading(column).split_once(['-', '–', ':']).is_some_and(|(word, _)| {
            word.len() < 12 && words::is_one_of(&words::slug(word), "points punkte puntos punten")
        })
    };
    sheet.columns().filter(|&column| is_points(column + 1) && !is_points(column)).collect()
}

pub(super) fn is_microsoft(sheet: &Sheet<'_>) -> bool {
    microsoft_answers(sheet).first().is_some_and(|&first| first > 2)
}

pub(super) fn microsoft(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let answers = microsoft_answers(sheet);
    // The first column numbers the responses, not the students.
    let about = 3..answers[0];
    read(sheet, answers, about, 1, sheet.column("totalpoints gesamtpunktzahl totaldepuntos totaldespoints"))
}
