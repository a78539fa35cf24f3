//! One number in cells that are merged over several items. It may be the points of each, or of all
//! together, and only the first item would get it.

use exam::Diagnostic;
use wording::problem::PlanProblem;

use crate::cell::phrases::says;
use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::grid::table::{Merged, Table};

/// Two cells are merged for looks, as when each student has two rows.
const FEWEST_CELLS: u32 = 3;
/// A table's own rows and headings are near its top.
const MOST_ROWS: usize = 2000;

pub(crate) fn check(table: &Table) -> Result<(), Diagnostic> {
    let names_points =
        |label: &str| Concept::Points.has(&words::slug(label)) || says(label, Concept::Points);
    let is_long = |merged: &&Merged| {
        let Merged { first, last } = merged;
        last.row
            .saturating_sub(first.row)
            .max(last.column.saturating_sub(first.column))
            + 1
            >= FEWEST_CELLS
    };
    for &Merged { first, last } in table.merged.iter().filter(is_long).take(MOST_ROWS) {
        let row =
            (0..table.height().min(MOST_ROWS)).find(|&row| table.row_number(row) == first.row);
        let column = (0..table.width()).find(|&column| table.column_number(column) == first.column);
        let Some((row, column)) = row
            .zip(column)
            .filter(|&(row, column)| words::number(table.text(row, column)).is_some())
        else {
            continue;
        };
        let is_labelled = if last.row - first.row < last.column - first.column {
            table.row(row).take(column).any(names_points)
        } else {
            (0..row.min(10)).any(|above| names_points(table.text(above, column)))
        };
        if is_labelled {
            return Err(table
                .place_of(row, column)
                .has(PlanProblem::MergedPoints)
                .found(table.text(row, column)));
        }
    }
    Ok(())
}
