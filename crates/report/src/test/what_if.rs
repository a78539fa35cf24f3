//! What another key would do, and how to apply it.

use exam::{KeyTableShape, Quote};
use results::Results;
use results::findings::{Action, Effect, WhatIf};
use wording::column;
use wording::test_report::findings as say;

use super::evidence::in_quotes;
use crate::format::Format;
use crate::sheet::Sheet;
use crate::table::{Builder, Table};

/// Adds the columns that say what a change does.
pub(super) fn effect_columns<'a, T: Copy + 'a>(
    table: Builder<'a, T>,
    has_pass_mark: bool,
    effect: fn(T) -> Effect,
) -> Builder<'a, T> {
    let table = table
        .count(column::MARKS_UP, move |row| effect(row).marks_up)
        .count(column::MARKS_DOWN, move |row| effect(row).marks_down);
    let table = if has_pass_mark {
        table
            .count(column::NEWLY_PASS, move |row| effect(row).newly_pass)
            .count(column::NEWLY_FAIL, move |row| effect(row).newly_fail)
    } else {
        table
    };
    table
        .column(column::ALPHA_BEFORE, Format::Decimal(3), move |row| {
            effect(row).alpha_before
        })
        .column(column::ALPHA_AFTER, Format::Decimal(3), move |row| {
            effect(row).alpha_after
        })
}

pub(super) fn action(what_if: &WhatIf) -> Quote {
    match what_if.action {
        Action::Rekey => what_if.key.map(|key| say::rekey(in_quotes(key))),
        Action::AcceptBoth => Quote::Open(say::ACCEPT_BOTH.into()),
        Action::Drop => Quote::Open(say::DROP_THE_ITEM.into()),
    }
}

/// Where the rows of a what-if go.
pub(super) fn destination(shape: &KeyTableShape, what_if: &[WhatIf]) -> String {
    match what_if.first().map(|what_if| what_if.rows.as_slice()) {
        Some([Quote::Open(header), _]) if shape.columns.is_empty() => {
            say::save_row(header, &shape.place)
        }
        Some([Quote::Open(header), _]) => say::change_header(&shape.place, header),
        _ => say::add_row(&shape.place),
    }
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    let what_ifs = || {
        results.findings.iter().flat_map(|finding| {
            finding
                .what_if
                .iter()
                .map(move |what_if| (finding, what_if))
        })
    };
    let choices = Table::of(what_ifs())
        .text(column::ITEM, |(finding, _)| &finding.item)
        .text(column::WHAT_IF, |(_, what_if)| action(what_if));
    let choices = effect_columns(choices, results.profile.pass.is_some(), |(_, what_if)| {
        what_if.effect
    })
    .text(column::ROW_FOR_THE_KEY_TABLE, |(_, what_if)| {
        what_if.rows.last()
    });
    let students = Table::of(what_ifs().flat_map(|(finding, what_if)| {
        what_if
            .students
            .iter()
            .map(move |student| (finding, what_if, student))
    }))
    .text(column::ITEM, |(finding, ..)| &finding.item)
    .text(column::WHAT_IF, |(_, what_if, _)| action(what_if))
    .text(column::STUDENT, |(.., student)| &student.id)
    .exact(column::MARK_NOW, |(.., student)| student.before)
    .exact(column::MARK_THEN, |(.., student)| student.after)
    .exact(column::THEN_OUT_OF, |(.., student)| student.out_of_after)
    .text(column::PASSES_NOW, |(.., student)| student.passed_before)
    .unless_empty()
    .text(column::PASSES_THEN, |(.., student)| student.passed_after)
    .unless_empty();
    [
        Sheet::new(say::WHAT_IF, choices.finish()),
        Sheet::new(say::AFFECTED, students.finish()),
    ]
}
