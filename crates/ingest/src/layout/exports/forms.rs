//! Google Forms and Microsoft Forms quizzes: an answer, its points and its feedback, for every
//! question. One that carries no points, such as "Student ID", describes the student.

use exam::{Diagnostic, Purpose};

use super::export::{self, Export};
use crate::cell::time::time_order;
use crate::cell::vocabulary::{self, Concept};
use crate::cell::words::{self, out_of, tidy};
use crate::draft::item::DraftItem;
use crate::draft::{Draft, Vocabulary};
use crate::grid::content::Shape;
use crate::layout::sheet::Sheet;

/// `answers` are the columns that have their points in the next one.
fn read(
    sheet: &Sheet<'_>,
    answers: Vec<usize>,
    about: std::ops::Range<usize>,
    time: Option<usize>,
    total: Option<usize>,
) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let points = |column: usize| table.columns[column + 1].values().map(out_of);
    let is_scored = |&column: &usize| {
        points(column)
            .any(|(earned, possible)| possible.map_or(earned.is_some(), |possible| possible > 0.0))
    };
    let asks_who = |&column: &usize| {
        (vocabulary::is_person_heading(&sheet.slugs[column])
            || vocabulary::asks_for_id(&sheet.slugs[column]))
            && points(column).all(|(earned, _)| earned.is_none_or(|earned| earned == 0.0))
    };
    let (scored, unscored): (Vec<usize>, Vec<usize>) = answers
        .into_iter()
        .partition(|column| is_scored(column) && !asks_who(column));
    let mut export = Export::new(
        sheet,
        unscored.iter().copied().chain(about),
        Vocabulary::OptionTexts { separator: ";" },
        |row, sitting| {
            sitting.sequence = time_order(table.optional(row, time));
            sitting.stated_total = out_of(table.optional(row, total)).0.into();
            Ok(())
        },
    )?;
    export.account(Purpose::Time, time);
    export.account(Purpose::Total, total);
    export.account(Purpose::Earned, scored.iter().map(|column| column + 1));
    for column in scored {
        let maximum = points(column)
            .filter_map(|(_, possible)| possible)
            .reduce(f64::max);
        let item = DraftItem {
            maximum,
            ..DraftItem::new(export.next_id(), sheet.place(column))
                .with_text(&tidy(sheet.heading(column)))
        };
        export.add(item, |row| {
            export::entry(
                sheet,
                row,
                table.text(row, column).trim_end_matches(';'),
                column,
                column + 1,
            )
            .map(Some)
        })?;
    }
    Ok(export.finish())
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
        .filter(|&column| {
            !sheet.heading(column).is_empty() && extends(column, 1) && extends(column, 2)
        })
        .collect()
}

pub(crate) fn is_google(sheet: &Sheet<'_>) -> bool {
    !google_answers(sheet).is_empty()
}

pub(crate) fn google(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let answers = google_answers(sheet);
    let first = answers[0];
    read(sheet, answers, 1..first, Some(0), first.checked_sub(1))
}

/// Titles can clash and gain a digit, so an answer is whatever stands before its points.
fn microsoft_answers(sheet: &Sheet<'_>) -> Vec<usize> {
    let is_points = |column: usize| {
        sheet
            .heading(column)
            .split_once(['-', '–', ':'])
            .is_some_and(|(word, title)| {
                let repeats_title = !title.trim().is_empty()
                    && title.trim() == sheet.heading(column.wrapping_sub(1));
                // In a row of answers, 981e-2 may stand after 2.
                word.chars().count() < 14
                    && !word.contains(|c: char| c.is_ascii_digit())
                    && (Concept::Points.has(&words::slug(word))
                        || repeats_title
                            && sheet.rows().take(20).all(|row| {
                                sheet.table.text(row, column).is_empty()
                                    || words::number(sheet.table.text(row, column)).is_some()
                            }))
            })
    };
    sheet
        .columns()
        .filter(|&column| is_points(column + 1) && !is_points(column))
        .collect()
}

pub(crate) fn is_microsoft(sheet: &Sheet<'_>) -> bool {
    let answers = microsoft_answers(sheet);
    answers.len() > 1 || answers.first().is_some_and(|&first| first > 2)
}

pub(crate) fn microsoft(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let answers = microsoft_answers(sheet);
    // A whole export starts with the response's number and two times, but people delete such
    // columns.
    let is_time = |column: usize| {
        sheet
            .rows()
            .take(5)
            .any(|row| Shape::of(sheet.table.text(row, column)) == Shape::Time)
    };
    let time = (0..answers[0]).find(|&column| is_time(column));
    let about = usize::from(time == Some(1))..answers[0];
    let total = (0..answers[0])
        .find(|&column| Concept::among(&[Concept::Total], sheet.heading(column)).is_some());
    read(sheet, answers, about, time, total)
}
