//! The top of page one: key figures, and what is wrong with the input.

use exam::Figure;
use itertools::Itertools;
use results::course::{Course, CourseTest};
use scoring::Method;
use wording::course_report as say;
use wording::text::{grouped, some_of};

use super::mean;
use crate::document::{Block, Callout, KeyFigure};
use crate::format::{Format, percent};
use crate::phrases::suitable_alpha;

pub(super) fn section(course: &Course) -> Vec<Block> {
    let extent = |format: Format, value: &dyn Fn(&CourseTest) -> Figure| {
        course
            .tests
            .iter()
            .filter_map(|test| value(test).get())
            .minmax()
            .into_option()
            .map_or("n/a".into(), |(low, high)| {
                format!("{}–{}", format.show(low), format.show(high))
            })
    };
    let mut figures = vec![
        KeyFigure::new(
            say::STUDENTS,
            grouped(course.students.len()),
            say::sat_every_test(grouped(
                course
                    .students
                    .iter()
                    .filter(|student| student.in_anova)
                    .count(),
            )),
        ),
        KeyFigure::new(
            say::MEAN_SCORES,
            extent(Format::Percent(0), &|test| mean(test, Method::Dichotomous)),
            say::LOWEST_AND_HIGHEST_TEST,
        ),
        KeyFigure::new(
            say::RELIABILITY_ALPHA,
            extent(Format::Decimal(2), &|test| {
                test.statistics.reliability[&Method::Dichotomous].alpha
            }),
            say::suitable(suitable_alpha()),
        ),
    ];
    figures.extend(course.marks.as_ref().map(|marks| {
        KeyFigure::new(
            say::MEAN_COURSE_MARK,
            percent(marks.spread.mean),
            if marks.pass_rate.is_some() {
                say::pass(percent(marks.pass_rate))
            } else {
                String::new()
            },
        )
    }));
    let mut blocks = vec![Block::Figures { figures }];
    if !course.missing_tests.is_empty() {
        let title = say::missing(some_of(&course.missing_tests, 8));
        blocks.push(Block::Callout(Callout::urgent(
            say::NOT_READ,
            title,
            say::OVERVIEW_SAYS_WHY,
        )));
    }
    blocks.extend(
        course
            .diagnostics
            .iter()
            .take(8)
            .map(|diagnostic| Block::Callout(diagnostic.into())),
    );
    blocks
}
