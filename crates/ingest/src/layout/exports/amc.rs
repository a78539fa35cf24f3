//! Auto Multiple Choice: each question's score, then `TICKED:<question>` if that was asked for.

use exam::{Diagnostic, Purpose, Status, Text};

use super::export::{self, Export};
use crate::cell::words::{self, number};
use crate::cell::{notation, vocabulary};
use crate::draft::item::DraftItem;
use crate::draft::{Draft, Vocabulary};
use crate::layout::sheet::Sheet;

fn ticked_columns(sheet: &Sheet<'_>) -> Vec<usize> {
    sheet
        .columns()
        .skip(1)
        .filter(|&column| sheet.heading(column).starts_with("TICKED:"))
        .collect()
}

fn student_key(sheet: &Sheet<'_>) -> Option<usize> {
    sheet
        .columns()
        .take(3)
        .find(|&column| sheet.heading(column).starts_with("A:"))
}

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    !ticked_columns(sheet).is_empty() || student_key(sheet).is_some() && sheet.has(MARK)
}

const MARK: &str = "mark note nota total";

/// From letters, or from flags such as `1;0;1`. "None of these" is written 0, and read as the
/// option after the last.
fn letters(ticks: &str) -> Text {
    if ticks.contains(';') {
        notation::ticked(&ticks.replace(';', ""), 0)
    } else {
        ticks.into()
    }
}

/// A scanned code such as `etu` also has a column for each digit, `etu[1]` or `etu.1`. A topic has
/// `x:score` and the like.
fn is_no_question(sheet: &Sheet<'_>, heading: &str) -> bool {
    let code = heading
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['))
        .or(heading.rsplit_once('.'));
    let is_code = |name: &str| {
        sheet.columns().any(|column| sheet.heading(column) == name) || heading.ends_with(']')
    };
    code.is_some_and(|(name, digit)| words::is_digits(digit) && is_code(name))
        || [":score", ":max", ":ratio"]
            .iter()
            .any(|ending| heading.ends_with(ending))
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let (table, ticked, mark) = (sheet.table, ticked_columns(sheet), sheet.column(MARK));
    let vocabulary = if ticked.is_empty() {
        Vocabulary::Points
    } else {
        Vocabulary::Typed
    };
    let first = ticked
        .first()
        .map_or(mark.map_or(0, |mark| mark + 1), |ticked| ticked - 1);
    // Scanned ID codes follow the questions, and are far larger than any score.
    let is_score = |&column: &usize| {
        table.columns[column]
            .values()
            .filter_map(number)
            .all(|points| points.abs() <= 50.0)
            && !vocabulary::Concept::Total.has(&sheet.slugs[column])
            && !vocabulary::Concept::Result.has(&sheet.slugs[column])
            && !vocabulary::is_person_heading(&sheet.slugs[column])
            && sheet.slugs[column] != "max"
    };
    let mut scores: Vec<usize> = if ticked.is_empty() {
        (first..table.width()).filter(is_score).collect()
    } else {
        ticked.iter().map(|ticked| ticked - 1).collect()
    };
    scores.retain(|&column| !is_no_question(sheet, sheet.heading(column)));
    let mut export = Export::new(sheet, 0..first, vocabulary, |row, sitting| {
        if let Some(id) = Some(table.optional(row, student_key(sheet))).filter(|id| !id.is_empty())
        {
            sitting.id = id.into();
        }
        if table.optional(row, mark) == "ABS" {
            sitting.status = Status::Absent;
        }
        Ok(())
    })?;
    export.draft.responses.has_retakes = false;
    export.draft.paper.in_order = false;
    if let Some(column) = student_key(sheet) {
        export.draft.provenance.id_heading = sheet.heading(column)[2..].into();
    }
    export.account(Purpose::Id, student_key(sheet));
    export.account(
        Purpose::Earned,
        scores.iter().copied().filter(|_| !ticked.is_empty()),
    );
    for score in scores {
        let column = if ticked.is_empty() { score } else { score + 1 };
        let last_letter = table.columns[column]
            .values()
            .filter(|ticks| !ticks.contains([';', ':']))
            .flat_map(str::bytes)
            .filter(|letter| (b'A'..=b'Y').contains(letter))
            .max();
        let none_of_these = char::from(last_letter.map_or(b'A', |letter| letter + 1)).to_string();
        export.add(
            DraftItem::new(sheet.heading(score), sheet.place(score)),
            |row| {
                let answer = if ticked.is_empty() {
                    table.text(row, score).into()
                } else {
                    letters(table.text(row, column)).replace('0', &none_of_these)
                };
                if table.text(row, score).is_empty() {
                    Ok(None)
                } else {
                    export::entry(sheet, row, answer, column, score).map(Some)
                }
            },
        )?;
    }
    Ok(export.finish())
}
