//! ZipGrade's full and standard formats.

use exam::{Diagnostic, Purpose, Text};
use itertools::Itertools;

use super::export::Export;
use super::keyed_rows::{self, Printed, first_column, joined_letters, slots};
use crate::cell::words::number;
use crate::draft::{Draft, Vocabulary};
use crate::layout::sheet::Sheet;

const HEADINGS: [&str; 3] = [
    "stu# #studentresponse",
    "prikey# key# #primaryanswer",
    "points# earnedpt# #pointsearned",
];

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    !slots(sheet, HEADINGS).is_empty()
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let (table, slots) = (sheet.table, slots(sheet, HEADINGS));
    let (total, version) = (
        sheet.column("earnedpoints earnedpts"),
        sheet.column("keyversion"),
    );
    let mut export = Export::new(
        sheet,
        0..first_column(&slots),
        Vocabulary::Typed,
        |row, sitting| {
            sitting.stated_total = number(table.optional(row, total)).into();
            // Papers that were not identified share the ID 0.
            if sitting.id.bytes().all(|digit| digit == b'0') {
                sitting.id.clear();
            }
            Ok(())
        },
    )?;
    export.on_paper();
    export.draft.paper.stated_maximum = export
        .rows
        .first()
        .and_then(|&row| number(table.optional(row, sheet.column("possiblepoints possiblepts"))))
        .into();
    let by_slot = |pattern: &str| {
        (1..=slots.len())
            .map(|number| sheet.column(&pattern.replace('#', &number.to_string())))
            .collect_vec()
    };
    let (possible, marks) = (
        by_slot("posspt# #pointspossible"),
        by_slot("mark# #grademark"),
    );
    export.account(Purpose::Total, total);
    export.account(Purpose::Version, version);
    export.account(Purpose::Points, possible.iter().flatten().copied());
    export.account(Purpose::Earned, marks.iter().flatten().copied());
    // A question that is worth nothing has no mark on any row of its version.
    let label = |row: usize| Text::from(table.optional(row, version));
    let marked: Vec<Vec<Text>> = marks
        .iter()
        .map(|&mark| {
            export
                .rows
                .iter()
                .filter(|&&row| !table.optional(row, mark).is_empty())
                .map(|&row| label(row))
                .unique()
                .collect()
        })
        .collect();
    let printed = |row: usize, slot: usize| {
        let worth = if marks[slot].is_some() && !marked[slot].contains(&label(row)) {
            "0"
        } else {
            table.optional(row, possible[slot])
        };
        Printed {
            key: joined_letters(table.text(row, slots[slot].key)),
            worth: worth.into(),
            ..Printed::default()
        }
    };
    keyed_rows::read(export, &slots, label, joined_letters, printed)
}
