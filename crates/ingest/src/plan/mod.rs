//! The plan of a plain table: what each row and each column is. No cell is read as an answer until
//! it is made.
//!
//! 1. `orientation` and `header` find the table's frame, and `evidence` gathers what is known of
//!    each column.
//! 2. `rows` sorts the rows, and `items` weighs the columns. What is stated wins, and content
//!    counts before words.
//! 3. `total` tests the result against the file's own totals, and `doubts` asks about what is left.

mod columns;
pub(crate) mod context;
pub(crate) mod evidence;
pub(crate) mod frame;
pub(crate) mod rows;

use exam::{Choice, Diagnostic, Reason};
use wording::problem::PlanProblem;
use wording::reason;

use crate::cell::series::Numbered;
use crate::cell::vocabulary::Concept;
use crate::draft::key_row::Property;
use crate::grid::content::Holding;
use crate::grid::table::Table;
pub use crate::settings::stated_plan::{StatedPlan, StudentsIn};
pub(crate) use columns::Columns;
use context::{BY_SETTINGS, Context};
use evidence::Evidence;
use rows::sorted::Rows;
use rows::sorter::Sorter;

pub(crate) struct TablePlan<'a> {
    pub header: Option<(usize, Reason)>,
    pub headings: Vec<&'a str>,
    pub rows: Rows,
    pub columns: Columns<'a>,
}

/// The table with a row for each student.
pub(crate) fn orient(table: Table, context: &Context<'_>) -> Result<Table, Diagnostic> {
    // Whoever names the items' columns by letter has the students in rows.
    let stated = context
        .stated
        .students_in
        .or(context.stated.names_items().then_some(StudentsIn::Rows));
    match stated.or_else(|| frame::orientation::infer(&table)) {
        Some(StudentsIn::Rows) => Ok(table),
        Some(StudentsIn::Columns) => table.transpose(),
        None => Err(table.place.has(PlanProblem::UnknownOrientation).offering(
            context.test,
            [
                Choice::new("students_in = \"columns\"", reason::THEY_ARE_STUDENTS),
                Choice::new("students_in = \"rows\"", reason::THEY_ARE_ITEMS),
            ],
        )),
    }
}

pub(crate) fn make<'a>(
    table: &'a Table,
    context: &'a Context<'a>,
) -> Result<TablePlan<'a>, Diagnostic> {
    let mut evidence = Evidence::gather(table, context)?;
    if !table.transposed {
        columns::surroundings::check_no_key_list(&evidence)?;
    }
    let mut rows = Sorter::new(&evidence)?.sort()?;
    let answered: Vec<usize> = rows.answered().map(|(_, row)| row).collect();
    evidence.narrow_to(&answered);
    for (item, points) in columns::subtotals::points_of_items(&evidence, &rows)? {
        evidence.columns[item].points_of_part = Some(points);
    }
    let columns = columns::decide(&evidence, &mut rows)?;
    let is_stated = !context.stated.header_row.as_slice().is_empty();
    let reason = if is_stated {
        BY_SETTINGS
    } else {
        Reason::inferred(reason::IT_IS_UNLIKE_THE_CELLS_BELOW_IT)
    };
    Ok(TablePlan {
        header: evidence.header.map(|row| (row, reason)),
        headings: evidence.headings,
        rows,
        columns,
    })
}

/// Whether one of a workbook's sheets has students' answers, and not a key, a class list or
/// statistics.
pub(crate) fn holds_answers(table: &Table) -> bool {
    glance(table, is_a_class).unwrap_or(true)
}

/// Whether a sheet needs no key from elsewhere. An export that lacks one asks for it later.
pub(crate) fn has_own_key(table: &Table, is_export: bool) -> bool {
    is_export
        || glance(table, |_, sorter, rows| {
            sorter.is_scored() || rows.stating(Property::Key).next().is_some()
        })
        .unwrap_or(false)
}

/// Looks at a table's rows with no settings or key tables; `None` if they cannot be sorted.
fn glance(
    table: &Table,
    look: impl FnOnce(&Evidence<'_>, &Sorter<'_>, &Rows) -> bool,
) -> Option<bool> {
    let context = Context {
        test: "",
        stated: &StatedPlan::default(),
        key_rows: &[],
        is_scaled: false,
        has_scoring: false,
        ignore_notes: true,
    };
    let turned = (frame::orientation::infer(table) == Some(StudentsIn::Columns))
        .then(|| table.transpose().ok())
        .flatten();
    let evidence = Evidence::gather(turned.as_ref().unwrap_or(table), &context).ok()?;
    let sorter = Sorter::new(&evidence).ok()?;
    Some(look(&evidence, &sorter, &sorter.sort().ok()?))
}

fn is_a_class(evidence: &Evidence<'_>, sorter: &Sorter<'_>, rows: &Rows) -> bool {
    let answers = || {
        sorter
            .answers
            .iter()
            .map(|&column| &evidence.columns[column])
    };
    let short = answers()
        .filter(|column| column.content.holding.is_short())
        .count();
    let named = answers()
        .filter(|column| {
            column
                .numbered
                .as_ref()
                .is_some_and(Numbered::names_an_item)
        })
        .count();
    let states = [Property::Key, Property::Points]
        .into_iter()
        .any(|property| rows.stating(property).next().is_some());
    let names_people = evidence
        .columns
        .iter()
        .any(|column| column.names_people() && column.content.holding != Holding::Nothing);
    let is_form = evidence
        .columns
        .iter()
        .any(|column| column.meaning == Some(Concept::Timestamp));
    let students = rows.students.len();
    (students > 0 && names_people || students > 4)
        && (states
            || is_form
            || evidence.answer_string().is_some()
            || !evidence.option_groups.is_empty()
            || short > 2 && short * 2 > sorter.answers.len()
            || named > 0 && names_people)
}
