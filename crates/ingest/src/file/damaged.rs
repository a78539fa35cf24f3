//! A workbook that its reader gives up on.

use std::fmt::Display;

use exam::{Diagnostic, Place};
use wording::detail;
use wording::problem::FileProblem;

pub(crate) fn damaged(place: &Place, error: impl Display) -> Diagnostic {
    place
        .has(FileProblem::UnreadableWorkbook)
        .with_detail(detail::reader_says(&error))
}
