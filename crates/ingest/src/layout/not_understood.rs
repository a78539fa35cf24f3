//! What to say of a table that is no test.

use exam::Diagnostic;
use wording::problem::ExportProblem;

use crate::companions::key_table;
use crate::grid::table::Table;

/// Says what a table that is no test seems to be.
pub(crate) fn not_understood(table: &Table) -> Diagnostic {
    if key_table::has_key_headings(table) || key_table::sheet_owner(table).is_some() {
        return table.place.has(ExportProblem::LoneKeyTable);
    }

    if table.width() < 2 {
        return table.place.has(ExportProblem::OneColumn);
    }
    table.place.has(ExportProblem::NoAnswerColumns)
}
