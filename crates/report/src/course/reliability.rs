//! Alpha by test and method.

use analysis::course::{Course, CourseTest};

use super::by_test;
use crate::document::{Block, heading, lead};
use crate::format::Format;
use crate::table::Table;
use crate::workbook::Sheet;

fn alphas(course: &Course) -> Table<'_> {
    by_test(course)
        .count("Items", |(_, test)| test.items)
        .for_each(course.methods.iter().copied(), |table, method| {
            let found = move |test: &CourseTest| test.statistics.reliability[&method];
            table.number(method.title(), move |(_, test)| found(test).alpha).interval(
                method.title(),
                Format::Decimal(2),
                move |(_, test)| Some([found(test).low, found(test).high]),
            )
        })
        .finish()
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    if course.tests.is_empty() {
        return Vec::new();
    }
    vec![
        heading("Reliability"),
        lead("Cronbach's alpha by test and method. It is n/a where totals do not vary."),
        alphas(course).printed(),
    ]
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    Sheet::new("Reliability", alphas(course))
}
