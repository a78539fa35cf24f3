//! How the answer file was read: what each of its rows and columns is, and why.

use exam::{Part, Plan};

use crate::table::Table;
use crate::workbook::Sheet;

/// For the workbook and for `check`.
pub fn plan_table(plan: &Plan) -> Table<'_> {
    let place = |part: &Part| {
        let noun = if part.range.starts_with(|c: char| c.is_ascii_digit()) { "row" } else { "column" };
        format!("{noun}{} {}", if part.range.contains(':') { "s" } else { "" }, part.range)
    };
    Table::of(plan.rows.iter().chain(&plan.columns))
        .text("Where", place)
        .text("Heading", |part| &part.heading)
        .text("Read as", |part| part.purpose.words())
        .text("Why", |part| part.reason.words)
        .detail(|table| table.text("Stated", |part| part.reason.is_stated))
        .finish()
}

pub(super) fn sheet(plan: &Plan) -> Sheet<'_> {
    Sheet::new("Reading", plan_table(plan))
}
