//! Gradescope's bubble sheet responses, and its scores for any assignment.

use exam::{Diagnostic, Purpose, Status};
use itertools::Itertools;

use super::export::Export;
use super::keyed_rows::{self, Printed, first_column, joined_letters, slots};
use crate::cell::words::number;
use crate::draft::item::DraftItem;
use crate::draft::{Draft, Vocabulary};
use crate::headings;
use crate::layout::sheet::Sheet;

const HEADINGS: [&str; 3] = [
    "question#studentresponses question#studentresponse",
    "question#correctresponse",
    "question#score",
];

pub(crate) fn is_responses(sheet: &Sheet<'_>) -> bool {
    !slots(sheet, HEADINGS).is_empty()
}

pub(crate) fn responses(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let (table, slots, version) = (sheet.table, slots(sheet, HEADINGS), sheet.column("version"));
    let mut export = sittings(sheet, first_column(&slots), Vocabulary::Typed)?;
    let weights = (1..=slots.len())
        .map(|number| sheet.column(&format!("question{number}weight")))
        .collect_vec();
    export.account(Purpose::Version, version);
    export.account(Purpose::Points, weights.iter().flatten().copied());
    let printed = |row: usize, slot: usize| Printed {
        key: joined_letters(table.text(row, slots[slot].key)),
        worth: table.optional(row, weights[slot]).into(),
        ..Printed::default()
    };
    keyed_rows::read(
        export,
        &slots,
        |row| table.optional(row, version).into(),
        joined_letters,
        printed,
    )
}

/// The parts of `1: Question 1 (1.0 pts)`.
struct ScoreHeading<'a> {
    id: &'a str,
    title: &'a str,
    points: f64,
}

fn score_heading(heading: &str) -> Option<ScoreHeading<'_>> {
    let (id, rest) = heading.split_once(": ")?;
    headings::points_in_heading(rest).map(|(title, points)| ScoreHeading { id, title, points })
}

pub(crate) fn is_scores(sheet: &Sheet<'_>) -> bool {
    sheet.has("totalscore")
        && sheet
            .columns()
            .any(|column| score_heading(sheet.heading(column)).is_some())
}

pub(crate) fn scores(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let items = || {
        sheet
            .columns()
            .filter_map(|column| Some((column, score_heading(sheet.heading(column))?)))
    };
    let mut export = sittings(
        sheet,
        items().next().map_or(0, |(column, _)| column),
        Vocabulary::Points,
    )?;
    for (column, ScoreHeading { id, title, points }) in items() {
        export.add_points(
            DraftItem {
                maximum: Some(points),
                ..DraftItem::new(format!("Q{id}"), sheet.place(column)).with_text(title)
            },
            column,
        )?;
    }
    Ok(export.finish())
}

fn sittings<'a>(
    sheet: &'a Sheet<'a>,
    first_item: usize,
    vocabulary: Vocabulary,
) -> Result<Export<'a>, Diagnostic> {
    let (status, total) = (sheet.column("status"), sheet.column("totalscore"));
    let mut export = Export::new(sheet, 0..first_item, vocabulary, |row, sitting| {
        sitting.stated_total = number(sheet.table.optional(row, total)).into();
        if sheet.table.optional(row, status) == "Missing" {
            sitting.status = Status::Absent;
        }
        Ok(())
    })?;
    export.draft.responses.has_retakes = false;
    export.account(Purpose::Status, status);
    export.account(Purpose::Total, total);
    Ok(export)
}
