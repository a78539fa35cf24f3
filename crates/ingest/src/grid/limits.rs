//! How much input is accepted. Each limit is checked before the memory that it guards is taken.

use exam::{Diagnostic, Place};
use wording::limit;
use wording::problem::FileProblem;

const MB: usize = 1_000_000;

pub const TEXT_FILE_BYTES: usize = 2_000 * MB;
pub const WORKBOOK_BYTES: usize = 500 * MB;
pub const UNPACKED_BYTES: usize = 4_000 * MB;
pub const ROWS: usize = 20_000_000;
pub const COLUMNS: usize = 16_384;
const CELLS: usize = 600_000_000;
/// xls and ods sheets are loaded whole.
const DENSE_CELLS: usize = 12_000_000;
pub const CELL_BYTES: usize = 131_072;
pub const ITEMS: usize = 2_000;
/// Versions whose items are analysed apart each bring their own.
pub const ITEMS_OVER_VERSIONS: usize = 20_000;
pub const SHEETS: usize = 500;

/// How far a file of `size` bytes may grow when it is unpacked, or laid out as a table. Real files
/// stay well inside this; a small file that claims to be vast does not.
pub fn expansion(size: usize) -> usize {
    size.saturating_mul(300).saturating_add(32 * MB)
}

/// How many cells may be held, empty ones included, for `filled` that hold something.
pub fn sparse_cells(filled: usize) -> usize {
    filled
        .saturating_mul(200)
        .saturating_add(40_000_000)
        .min(CELLS)
}

/// Refuses `cells` students times items where only `answers` of them are filled.
pub fn check_sparse(place: &Place, cells: usize, answers: usize) -> Result<(), Diagnostic> {
    check(
        place,
        limit::STUDENTS_TIMES_ITEMS,
        cells,
        sparse_cells(answers),
    )
}

/// How many cells an xls or ods file of `size` bytes may have, empty ones included.
pub fn dense_cells(size: usize) -> usize {
    DENSE_CELLS.min(expansion(size) / 32)
}

/// Refuses a `count` of `what` that is past its `limit`.
pub fn check(
    place: &Place,
    what: &'static str,
    count: usize,
    limit: usize,
) -> Result<(), Diagnostic> {
    if count <= limit {
        Ok(())
    } else {
        Err(past(place, what, limit))
    }
}

pub fn past(place: &Place, what: &'static str, limit: usize) -> Diagnostic {
    place.has(FileProblem::PastLimit { limit, what })
}
