//! Moodle Offline Quiz's text files: a key row for each group, then each student's ticks and
//! perhaps their points.

use exam::{Aside, Diagnostic, Hold, Purpose, Text};
use itertools::Itertools;
use wording::text::letter;

use super::export::{self, Export};
use crate::cell::series::Numbered;
use crate::cell::words::number;
use crate::draft::account::BY_LAYOUT;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::draft::{Draft, Vocabulary};
use crate::layout::sheet::Sheet;

const ID: usize = 2;
const GROUP: usize = 3;
const FIRST_ITEM: usize = 4;
const NO_TICK: &str = "99";

/// A key row numbers its group from 1, where a student's row has a letter.
fn keyed_group(sheet: &Sheet<'_>, row: usize) -> Option<Text> {
    let table = sheet.table;
    let group = table
        .text(row, GROUP)
        .parse::<usize>()
        .ok()
        .filter(|group| (1..=26).contains(group))?;
    let is_key = (0..ID).all(|column| table.text(row, column).is_empty())
        && table.text(row, ID).starts_with(char::is_alphabetic);
    is_key.then(|| [letter(group - 1)].into_iter().collect())
}

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    let is_lettered = |row: usize| matches!(sheet.table.text(row, GROUP).as_bytes(), [b'A'..=b'Z']);
    keyed_group(sheet, sheet.header + 1).is_some()
        && Numbered::of(sheet.heading(FIRST_ITEM)).is_some_and(|heading| heading.number == 1)
        && sheet
            .rows()
            .find(|&row| keyed_group(sheet, row).is_none())
            .is_some_and(is_lettered)
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let keys = sheet
        .rows()
        .map_while(|row| Some((keyed_group(sheet, row)?, row)))
        .collect_vec();
    let is_question = |column: &usize| {
        Numbered::of(sheet.heading(*column))
            .is_some_and(|heading| heading.number as usize == column + 1 - FIRST_ITEM)
    };
    // Columns that somebody has added after the questions are no items.
    let is_keyed = |column: &usize| {
        sheet.heading(*column).is_empty()
            && keys
                .iter()
                .any(|&(_, row)| !table.text(row, *column).is_empty())
    };
    let items = FIRST_ITEM
        ..FIRST_ITEM
            + (FIRST_ITEM..table.width())
                .take_while(|column| is_question(column) || is_keyed(column))
                .count();
    let gives_points = |row: usize| {
        (0..FIRST_ITEM).all(|column| table.text(row, column) == table.text(row - 1, column))
            && number(table.text(row, FIRST_ITEM)).is_some_and(|points| points != 99.0)
    };
    let mut export = Export::new(sheet, 0..GROUP, Vocabulary::Typed, |row, _| {
        if keyed_group(sheet, row).is_some() || gives_points(row) {
            Err(Aside::Description)
        } else {
            Ok(())
        }
    })?;
    export.on_paper();
    let has_points = sheet.rows().any(gives_points);
    let draft = &mut export.draft;
    draft
        .provenance
        .set_aside
        .retain(|row| row.reason != Aside::Description);
    keys.iter()
        .for_each(|&(_, row)| draft.account.row(row, Purpose::Key, BY_LAYOUT));
    sheet
        .rows()
        .filter(|&row| gives_points(row))
        .for_each(|row| draft.account.row(row, Purpose::Students, BY_LAYOUT));
    draft.account.columns([GROUP], Purpose::Version, BY_LAYOUT);
    let length = |row: usize| {
        items
            .clone()
            .filter(|&column| !table.text(row, column).is_empty())
            .count()
    };
    for (sitting, &row) in export.rows.iter().enumerate() {
        let group = table.text(row, GROUP);
        draft.responses.sittings[sitting].version = draft.version(group)?;
        // A page that was not scanned leaves no gap, and moves the later answers left.
        if keys
            .iter()
            .any(|(keyed, key)| keyed == group && length(row) < length(*key))
        {
            draft.responses.sittings[sitting].hold = Some(Hold::Unreadable);
        }
    }
    for column in items {
        let ticks = |row: usize| {
            Some(table.text(row, column))
                .filter(|text| *text != NO_TICK)
                .unwrap_or_default()
        };
        // A key lists every option that earns anything. It asks for them all only where students
        // tick several.
        let joint = if export.rows.iter().any(|&row| ticks(row).contains('/')) {
            "+"
        } else {
            "|"
        };
        let key = |(group, row): &(Text, usize)| {
            let stated = Stated::at(table, *row, column)?;
            let text = if stated.text == NO_TICK {
                "DROP".into()
            } else {
                stated.text.replace('/', joint).into()
            };
            Some(KeyRow::in_answers(
                Some(group.clone()),
                Property::Key,
                Stated { text, ..stated },
            ))
        };
        let item = DraftItem {
            key_rows: keys.iter().filter_map(key).collect(),
            ..DraftItem::new(export.next_id(), sheet.place(column))
        };
        export.add(item, |row| match table.text(row, column) {
            "" => Ok(None),
            _ if has_points => {
                let points = if gives_points(row + 1) {
                    export::points(sheet, row + 1, column)?
                } else {
                    None
                };
                Ok(Some(Entry::earning(ticks(row), points, column as u32)))
            }
            _ => Ok(Some(Entry::new(ticks(row), None, column as u32))),
        })?;
    }
    Ok(export.finish())
}
