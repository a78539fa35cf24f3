//! The rule for the course mark, and the gradebook.

use exam::Figure;
use itertools::Itertools;
use results::course::Course;
use scoring::Method;
use wording::text::{decimal, shortened, some_of};
use wording::{column, count, course_report as say};

use crate::document::{Block, heading, paragraph};
use crate::format::percent_1;
use crate::sheet::Sheet;
use crate::table::{Heading, Table};
use crate::value::Value;

pub(super) fn rule(course: &Course) -> Option<String> {
    let marks = course.marks.as_ref()?;
    let weights = some_of(
        marks
            .weights
            .iter()
            .map(|(test, weight)| format!("{} ({})", shortened(test, 30), decimal(*weight, 4))),
        30,
    );
    let which = marks.best.map_or(say::ALL.into(), say::best_tests);
    Some(say::course_rule(
        &which,
        decimal(marks.out_of, 4),
        &weights,
        percent_1(marks.spread.mean),
        count::marks_are(marks.withheld),
    ))
}

fn gradebook(course: &Course) -> Table<'_> {
    let mark = |mark: Figure, is_withheld: bool| {
        if is_withheld {
            Value::from(say::WITHHELD)
        } else {
            mark.get().into()
        }
    };
    let combined = || {
        course
            .tests
            .iter()
            .enumerate()
            .filter(|(_, test)| test.combined)
            .take(2000)
    };
    Table::of(&course.students)
        .text(column::STUDENT, |student| &student.id)
        .text(column::NAME, |student| &student.name)
        .unless_empty()
        .exact(column::COURSE_MARK, move |student| {
            mark(student.mark, student.withheld.is_some())
        })
        .unless_empty()
        .text(column::PASSED, |student| student.passed)
        .unless_empty()
        .text(column::GRADE, |student| student.grade.as_ref())
        .unless_empty()
        .text(column::IN_THE_ANOVA, |student| student.in_anova)
        .for_each(combined(), |table, (at, test)| {
            table.exact(
                Heading::new(format!("mark.{}", test.id), say::mark_in(&test.id)),
                move |student| {
                    student.tests[at].as_ref().map_or(
                        Value::from(if student.excused.contains(&at) {
                            say::EXCUSED
                        } else {
                            say::ABSENT
                        }),
                        |entry| mark(entry.mark, entry.withheld.is_some()),
                    )
                },
            )
        })
        .for_each(
            Method::ALL
                .into_iter()
                .cartesian_product(combined().collect_vec()),
            |table, (method, (at, test))| {
                table
                    .score(
                        Heading::new(
                            format!("{}.{}", method.name(), test.id),
                            format!("{}: {}", test.id, method.title()),
                        ),
                        move |student| student.score(at, method).get(),
                    )
                    .unless_empty()
            },
        )
        .finish()
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    rule(course)
        .into_iter()
        .flat_map(|rule| [heading(say::COURSE_MARK), paragraph(rule)])
        .collect()
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    Sheet::new(say::GRADEBOOK, gradebook(course))
}
