//! Alpha by test and method.

use results::course::{Course, CourseTest};
use wording::{column, course_report as say};

use super::by_test;
use crate::document::{Block, heading, lead};
use crate::format::Format;
use crate::sheet::Sheet;
use crate::table::Table;

fn alphas(course: &Course) -> Table<'_> {
    by_test(course)
        .count(column::ITEMS, |(_, test)| test.items)
        .for_each(course.methods.iter().copied(), |table, method| {
            let found = move |test: &CourseTest| test.statistics.reliability[&method];
            table
                .number(method, move |(_, test)| found(test).alpha)
                .interval(method, Format::Decimal(2), move |(_, test)| {
                    Some([found(test).low, found(test).high])
                })
        })
        .finish()
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    if course.tests.is_empty() {
        return Vec::new();
    }
    vec![
        heading(say::RELIABILITY),
        lead(say::ALPHA_LEGEND),
        alphas(course).block(),
    ]
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    Sheet::new(say::RELIABILITY, alphas(course))
}
