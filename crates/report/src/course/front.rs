//! The top of page one: key figures, and what is wrong with the input.

use exam::Figure;
use itertools::Itertools;
use results::course::{Course, CourseTest};
use scoring::Method;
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
            .map_or("n/a".into(), |(low, high)| format!("{}–{}", format.show(low), format.show(high)))
    };
    let mut figures = vec![
        KeyFigure::new(
            "Students",
            grouped(course.students.len()),
            format!(
                "{} sat every test compared",
                grouped(course.students.iter().filter(|student| student.in_anova).count())
            ),
        ),
        KeyFigure::new(
            "Mean scores",
            extent(Format::Percent(0), &|test| mean(test, Method::Dichotomous)),
            "lowest and highest test",
        ),
        KeyFigure::new(
            "Reliability (alpha)",
            extent(Format::Decimal(2), &|test| test.statistics.reliability[&Method::Dichotomous].alpha),
            format!("{} is suitable", suitable_alpha()),
        ),
    ];
    figures.extend(course.marks.as_ref().map(|marks| {
        KeyFigure::new(
            "Mean course mark",
            percent(marks.spread.mean),
            if marks.pass_rate.is_some() { format!("{} pass", percent(marks.pass_rate)) } else { String::new() },
        )
    }));
    let mut blocks = vec![Block::Figures { figures }];
    if !course.missing_tests.is_empty() {
        let title = format!("Missing from this report: {}.", some_of(&course.missing_tests, 8));
        blocks.push(Block::Callout(Callout::urgent(
            "Not read",
            title,
            "The overview says why, and what to do. Every figure here leaves that out.",
        )));
    }
    blocks.extend(course.diagnostics.iter().take(8).map(|diagnostic| Block::Callout(diagnostic.into())));
    blocks
}
