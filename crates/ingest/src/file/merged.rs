//! Merged cells. A sheet holds such a value once, in the first of them.

use std::io::{Cursor, Read};

use calamine::Dimensions;
use exam::Cell;
use zip::ZipArchive;

use crate::grid::table::Merged;

/// Nobody lays out a larger workbook by hand.
const LARGEST_FILE: usize = 2_000_000;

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
