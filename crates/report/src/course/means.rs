//! Mean scores by test and method.

use exam::Figure;
use itertools::Itertools;
use results::course::{Course, CourseTest};
use scoring::Method;
use wording::{column, course_report as say};

use super::{by_test, mean};
use crate::chart::{Axis, Chart, Form, LineEnd, Style};
use crate::document::{Block, beside, heading, note};
use crate::format::Format;
use crate::phrases::ckm_caution;
use crate::sheet::{ChartKind, Sheet, SheetChart};
use crate::table::Table;

const STYLES: [Style; 4] = [Style::Lead, Style::Dashed, Style::Dotted, Style::Line];

fn means(course: &Course) -> Table<'_> {
    let table = by_test(course)
        .count(column::STUDENTS, |(_, test)| test.students)
        .score(column::OMITTED, |(_, test)| test.statistics.omitted);
    table
        .for_each(course.methods.iter().copied(), |table, method| {
            let spread = move |test: &CourseTest| {
                test.statistics
                    .scores
                    .get(&method)
                    .copied()
                    .unwrap_or_default()
            };
            table
                .score(method, move |(_, test)| spread(test).mean)
                .print_only(|table| {
                    table.score(column::PLUS_OR_MINUS, move |(_, test)| {
                        Format::Decimal(1)
                            .show(100.0 * (spread(test).high.or_nan() - spread(test).mean.or_nan()))
                    })
                })
                .limits(method, Format::Percent(1), move |(_, test)| {
                    Some([spread(test).low, spread(test).high])
                })
        })
        .finish()
}

fn line_end(method: Method, y: f64) -> LineEnd {
    LineEnd {
        y,
        name: method.title().into(),
        is_strong: false,
    }
}

/// Each test's mean by each method, in the order of the tests.
fn trend_chart(course: &Course) -> Block {
    let count = course.tests.len();
    let x = Axis::labelled(
        say::TEST_AXIS,
        [0.6, count as f64 + 0.2],
        (1..=count)
            .step_by(count.div_ceil(12))
            .map(|number| (number as f64, number.to_string())),
    );
    let spreads = |method: Method| {
        course
            .tests
            .iter()
            .enumerate()
            .filter_map(move |(index, test)| {
                Some((index as f64 + 1.0, test.statistics.scores.get(&method)?))
            })
    };
    let y = Axis::around(
        say::MEAN_AXIS,
        course
            .methods
            .iter()
            .flat_map(|&method| spreads(method))
            .flat_map(|(_, spread)| [spread.low, spread.mean, spread.high].map(Figure::or_nan)),
        Format::Percent(0),
    );
    let mut chart = Chart::new(say::MEANS_CHART, Form::Trends, x, y);
    for (&method, style) in course.methods.iter().zip(STYLES) {
        chart.line(
            style,
            spreads(method).map(|(x, spread)| [x, spread.mean.or_nan()]),
        );
        spreads(method).for_each(|(x, spread)| {
            chart.line(
                Style::Line,
                [[x, spread.low.or_nan()], [x, spread.high.or_nan()]],
            )
        });
        chart.points(
            Style::Speck,
            spreads(method).map(|(x, spread)| [x, spread.mean.or_nan()]),
        );
    }
    chart.name_ends(course.methods.iter().filter_map(|&method| {
        Some(line_end(
            method,
            spreads(method).next_back()?.1.mean.or_nan(),
        ))
    }));
    Block::Chart(chart)
}

/// Adair and Jaeger's Figure 6: the other methods' means against the share correct.
fn comparison_chart(course: &Course) -> Block {
    let methods = course.methods[1..]
        .iter()
        .copied()
        .chain(
            course
                .methods
                .contains(&Method::Elimination)
                .then_some(Method::Coombs),
        )
        .collect_vec();
    let points = |method: Method| {
        course
            .tests
            .iter()
            .map(move |test| {
                [Method::Dichotomous, method].map(|method| mean(test, method).or_nan())
            })
            .sorted_by(|a, b| a[0].total_cmp(&b[0]))
            .filter(|point| point[1].is_finite())
    };
    let x = Axis::around(
        say::SHARE_RIGHT_AXIS,
        points(Method::Dichotomous).map(|[x, _]| x),
        Format::Percent(0),
    );
    let y = Axis::around(
        say::MEAN_SCORE,
        methods
            .iter()
            .flat_map(|&method| points(method))
            .map(|[_, y]| y),
        Format::Percent(0),
    );
    let mut chart = Chart::new(say::METHODS_CHART, Form::Trends, x, y);
    for (&method, &style) in methods.iter().zip(&STYLES[1..]) {
        chart.line(style, points(method));
        chart.points(Style::Speck, points(method));
    }
    chart.name_ends(
        methods
            .iter()
            .filter_map(|&method| Some(line_end(method, points(method).next_back()?[1]))),
    );
    Block::Chart(chart)
}

/// With the widest of the tests' landmarks.
pub(super) fn caution(course: &Course) -> Option<String> {
    let landmarks = course
        .tests
        .iter()
        .filter_map(|test| test.statistics.ckm_landmarks);
    landmarks
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .map(|[all_wrong, all_right]| ckm_caution(all_wrong, all_right))
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    if course.tests.is_empty() {
        return Vec::new();
    }
    let stand_in = say::FORMULA_STANDS_IN;
    let notes = [
        Some(say::INTERVAL_LEGEND.into()),
        caution(course),
        course
            .methods
            .contains(&Method::Formula)
            .then(|| stand_in.into()),
    ];
    vec![
        heading(say::MEANS_BY_TEST_AND_METHOD),
        means(course).block(),
        note(notes.into_iter().flatten().join(" ")),
        beside(vec![trend_chart(course)], vec![comparison_chart(course)]),
    ]
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    let chart = SheetChart {
        kind: ChartKind::Lines,
        title: say::MEANS_BY_TEST_AND_METHOD,
        sheet: say::MEANS,
        x: column::TEST.into(),
        ys: course.methods.iter().map(|&method| method.into()).collect(),
        y_title: say::MEAN_SCORE,
    };
    Sheet::new(say::MEANS, means(course)).with_chart(chart)
}
