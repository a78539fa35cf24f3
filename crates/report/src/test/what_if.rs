//! What another key would do, and how to apply it.

use analysis::Results;
use analysis::what_if::{Action, Effect, WhatIf};
use exam::{KeyTableShape, Quote};

use super::wording::in_quotes;
use crate::format::Format;
use crate::table::{Builder, Table};
use crate::workbook::Sheet;

/// Adds the columns that say what a change does.
pub(super) fn effect_columns<'a, T: Copy + 'a>(
    table: Builder<'a, T>,
    has_pass_mark: bool,
    effect: fn(T) -> Effect,
) -> Builder<'a, T> {
    let table =
        table.count("Marks up", move |row| effect(row).marks_up).count("Marks down", move |row| effect(row).marks_down);
    let table = if has_pass_mark {
        table
            .count("Newly pass", move |row| effect(row).newly_pass)
            .count("Newly fail", move |row| effect(row).newly_fail)
    } else {
        table
    };
    table.column("Alpha before", Format::Decimal(3), move |row| effect(row).alpha_before).column(
        "Alpha after",
        Format::Decimal(3),
        move |row| effect(row).alpha_after,
    )
}

pub(super) fn action(what_if: &WhatIf) -> Quote {
    match what_if.action {
        Action::Rekey => what_if.key.map(|key| format!("Make {} the key", in_quotes(key))),
        Action::AcceptBoth => Quote::Open("Accept both".into()),
        Action::Drop => Quote::Open("Drop the item".into()),
    }
}

/// Where the rows of a what-if go.
pub(super) fn destination(shape: &KeyTableShape, what_if: &[WhatIf]) -> String {
    match what_if.first().map(|what_if| what_if.rows.as_slice()) {
        Some([Quote::Open(header), _]) if shape.columns.is_empty() => {
            format!("save its row under the line {header} as {}", shape.place)
        }
        Some([Quote::Open(header), _]) => format!("change the header of {} to {header} and add its row", shape.place),
        _ => format!("add its row to {}", shape.place),
    }
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    let what_ifs =
        || results.findings.iter().flat_map(|finding| finding.what_if.iter().map(move |what_if| (finding, what_if)));
    let choices = Table::of(what_ifs())
        .text("Item", |(finding, _)| &finding.item)
        .text("What if", |(_, what_if)| action(what_if));
    let choices = effect_columns(choices, results.profile.pass.is_some(), |(_, what_if)| what_if.effect)
        .text("Row for the key table", |(_, what_if)| what_if.rows.last());
    let students = Table::of(
        what_ifs()
            .flat_map(|(finding, what_if)| what_if.students.iter().map(move |student| (finding, what_if, student))),
    )
    .text("Item", |(finding, ..)| &finding.item)
    .text("What if", |(_, what_if, _)| action(what_if))
    .text("Student", |(.., student)| &student.id)
    .exact("Mark now", |(.., student)| student.before)
    .exact("Mark then", |(.., student)| student.after)
    .exact("Then out of", |(.., student)| student.out_of_after)
    .text("Passes now", |(.., student)| student.passed_before)
    .unless_empty()
    .text("Passes then", |(.., student)| student.passed_after)
    .unless_empty();
    [Sheet::new("What if", choices.finish()), Sheet::new("Affected", students.finish())]
}
