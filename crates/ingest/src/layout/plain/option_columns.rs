//! Plain tables that have a column for each option.

use exam::{Diagnostic, Text};
use itertools::Itertools;
use wording::text::letter;

use super::{key_rows, place_of_column};
use crate::cell::notation;
use crate::draft::Draft;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::grid::table::Table;
use crate::plan::TablePlan;
use crate::plan::evidence::option_groups::{Filling, Group};

/// Adds the item that a group of columns makes.
pub(super) fn join(
    draft: &mut Draft,
    table: &Table,
    plan: &TablePlan<'_>,
    group: &Group<'_>,
) -> Result<(), Diagnostic> {
    let columns = &group.columns;
    // For ticks, an option's letter if it has one and nothing if not.
    let read = |option: usize, text: &str| match group.filling {
        Filling::EliminationMarks => notation::mark(text).map(Some),
        Filling::Ticks if notation::is_tick(text) => Some(Some(letter(option))),
        Filling::Ticks => (text == "0" || notation::is_blank(text)).then_some(None),
    };
    let marks = columns
        .iter()
        .enumerate()
        .map(|(option, &column)| table.columns[column].converted(|text| read(option, text)))
        .collect_vec();
    // A cell that is no mark is passed on as it is, to be reported at its own place.
    let entry = |row: usize| match marks.iter().position(|marks| marks.at(row).is_none()) {
        Some(odd) if group.filling == Filling::Ticks => Entry::new(
            format!("{}?", table.text(row, columns[odd])),
            None,
            table.column_number(columns[odd]),
        ),
        Some(odd) => Entry::new(
            table.text(row, columns[odd]),
            None,
            table.column_number(columns[odd]),
        ),
        None if columns
            .iter()
            .all(|&column| table.text(row, column).is_empty()) =>
        {
            Entry::new("", None, table.column_number(columns[0]))
        }
        None => Entry::new(
            marks
                .iter()
                .filter_map(|marks| marks.at(row).flatten())
                .collect::<Text>(),
            None,
            table.column_number(columns[0]),
        ),
    };
    let stated = |row: usize| {
        let cells = columns
            .iter()
            .filter_map(|&column| Stated::at(table, row, column))
            .collect_vec();
        let first = cells.first()?.clone();
        // A lone C in a key row is the letter; a word, or several different marks, mark options.
        let is_key = plan.rows.stating(Property::Key).any(|key| key.row == row);
        let is_marks = !cells.iter().map(|cell| &cell.text).all_equal()
            || first.text.eq_ignore_ascii_case("correct")
            || is_key && group.filling == Filling::Ticks && notation::is_tick(&first.text);
        Some(if is_marks {
            Stated {
                text: entry(row).text,
                ..first
            }
        } else {
            first
        })
    };
    let place = place_of_column(table, plan, columns[0]);
    let options = Stated {
        text: columns.len().to_string().into(),
        place: place.clone(),
    };
    let mut item = DraftItem::new(group.name, place);
    item.key_rows.extend(
        (group.filling == Filling::Ticks)
            .then(|| KeyRow::in_answers(None, Property::Options, options)),
    );
    item.key_rows.extend(key_rows(&plan.rows, stated)?);
    for (sitting, row) in plan.rows.answered() {
        item.set(sitting, entry(row))?;
    }
    draft.add_item(item).map(drop)
}
