//! Merged cells. A sheet holds such a value once, in the first of them.

use std::io::{Cursor, Read};

use calamine::Dimensions;
use exam::Cell;
use zip::ZipArchive;

use crate::cell::words;
use crate::grid::table::{Merged, Table};

/// Nobody lays out a larger workbook by hand.
const LARGEST_FILE: usize = 2_000_000;

/// Only merged points matter, and those are a small number to the right of a label or a key.
pub(super) fn may_matter(table: &Table) -> bool {
    let is_small_number = |text: &str| words::number(text).is_some_and(|number| number <= 1000.0);
    table
        .columns
        .iter()
        .skip(1)
        .any(|column| column.values().take(200).any(is_small_number))
}

/// calamine must parse a sheet again to find its merged cells, so they are looked for first.
pub(super) fn may_be_in_xlsx(bytes: &[u8]) -> bool {
    let Some(Ok(mut package)) =
        (bytes.len() <= LARGEST_FILE).then(|| ZipArchive::new(Cursor::new(bytes)))
    else {
        return false;
    };
    (0..package.len()).any(|index| {
        let mut text = String::new();
        package.by_index(index).is_ok_and(|mut part| {
            part.name()
                .is_ok_and(|name| name.starts_with("xl/worksheets/"))
                && part.read_to_string(&mut text).is_ok()
                && text.contains("mergeCell ")
        })
    })
}

pub(super) fn ranges(found: Vec<Dimensions>) -> Vec<Merged> {
    let cell = |(row, column)| Cell { row, column };
    found
        .into_iter()
        .map(|range| Merged {
            first: cell(range.start),
            last: cell(range.end),
        })
        .collect()
}
