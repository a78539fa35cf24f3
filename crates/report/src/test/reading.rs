//! How the answer file was read: what each of its rows and columns is, and why.

use results::reading::{Part, Plan};
use wording::column;
use wording::test_report::method as say;

use crate::sheet::Sheet;
use crate::table::Table;

/// For the workbook and for `check`.
pub fn plan_table(plan: &Plan) -> Table<'_> {
    let place = |part: &Part| {
        let noun = if part.range.starts_with(|c: char| c.is_ascii_digit()) {
            say::ROW
        } else {
            say::COLUMN
        };
        format!(
            "{noun}{} {}",
            if part.range.contains(':') { "s" } else { "" },
            part.range
        )
    };
    Table::of(plan.rows.iter().chain(&plan.columns))
        .text(column::WHERE, place)
        .text(column::HEADING, |part| &part.heading)
        .text(column::READ_AS, |part| &part.role)
        .text(column::WHY, |part| &part.reason)
        .detail(|table| table.text(column::STATED, |part| part.stated))
        .finish()
}

pub(super) fn sheet(plan: &Plan) -> Sheet<'_> {
    Sheet::new(say::READING, plan_table(plan))
}
