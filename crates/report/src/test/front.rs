//! The top of page one, and the Summary sheet.

use exam::Figure;
use results::Results;
use scoring::Method;
use wording::column;
use wording::test_report::front as say;
use wording::text::{decimal, grouped};

use crate::Subject;
use crate::chart::{Axis, Chart, Form, Style};
use crate::document::{Block, KeyFigure};
use crate::format::{Format, percent, range, two};
use crate::sheet::{ChartKind, Sheet, SheetChart};
use crate::table::{Heading, Table};
use crate::value::Value;

pub(super) fn section(subject: Subject<'_>) -> Vec<Block> {
    let results = subject.results;
    let (marks, reliability) = (
        &results.profile.marks,
        &results.reliability[&Method::Dichotomous],
    );
    let in_marks =
        |share: Figure| Format::Decimal(1).show(share.or_nan() * results.out_of.or_nan());
    let out_of = results.out_of.get().map_or(String::new(), |out_of| {
        say::mean_of(in_marks(marks.mean), decimal(out_of, 2))
    });
    let figures = vec![
        KeyFigure::new(say::MEAN_MARK, percent(marks.mean), out_of),
        KeyFigure::new(
            say::SPREAD_SD,
            percent(marks.sd),
            say::from_range(range(Format::Percent(0), marks.min, marks.max)),
        ),
        KeyFigure::new(
            say::RELIABILITY_ALPHA,
            two(reliability.alpha),
            if reliability.low.is_some() {
                say::interval(range(Format::Decimal(2), reliability.low, reliability.high))
            } else {
                say::SEE_SCORES.into()
            },
        ),
        match &results.profile.pass {
            Some(pass) => KeyFigure::new(
                say::PASS_RATE,
                percent(pass.rate),
                say::passed_of(grouped(pass.passed), grouped(pass.passed + pass.failed)),
            ),
            None => KeyFigure::new(
                say::MEDIAN_MARK,
                percent(marks.median),
                say::NO_PASS_MARK_IS_SET,
            ),
        },
    ];
    [Some(Block::Figures { figures }), histogram(results)]
        .into_iter()
        .flatten()
        .collect()
}

fn histogram(results: &Results) -> Option<Block> {
    let (bars, marks) = (&results.profile.histogram, &results.profile.marks);
    let width = bars.first().map(|bar| bar.to - bar.from)?;
    let extent = [
        bars[0].from.min(-width / 2.0),
        bars[bars.len() - 1].to.max(1.0 + width / 2.0),
    ];
    let ticks = (-10..=10)
        .map(|tenths| f64::from(tenths) / 10.0)
        .filter(|&tick| tick >= marks.min.or_nan().min(0.0));
    let x = Axis::labelled(say::MARK, extent, ticks.map(|tick| (tick, percent(tick))));
    let tallest = bars
        .iter()
        .map(|bar| bar.students as f64)
        .fold(0.0, f64::max);
    let alt = say::histogram(
        range(Format::Percent(0), marks.min, marks.max),
        percent(marks.mean),
    );
    let mut chart = Chart::new(
        alt,
        Form::Histogram,
        x,
        Axis::around(say::STUDENTS, [0.0, tallest], Format::Count),
    );
    for bar in bars {
        chart.rectangle(
            Style::Bar,
            [bar.from + 0.06 * width, bar.to - 0.06 * width],
            [0.0, bar.students as f64],
        );
    }
    if let Some(pass) = &results.profile.pass {
        let at = pass.pass_mark / results.out_of.or_nan();
        chart.vertical(Style::Dashed, at);
        chart.note_above(at, &say::pass_mark_at(percent(at)));
    }
    Some(Block::Chart(chart))
}

pub(super) fn summary_sheet(subject: Subject<'_>) -> Sheet<'_> {
    let results = subject.results;
    let (counts, marks, reliability) = (
        results.counts,
        results.profile.marks,
        results.reliability[&Method::Dichotomous],
    );
    let count = |label, count: usize| (label, Figure::from(count as f64), Format::Count);
    let share = |label, share| (label, share, Format::Percent(1));
    let number = |label, number| (label, number, Format::Decimal(2));
    let mut rows = vec![
        count(say::STUDENTS_IN_THE_STATISTICS, counts.students),
        count(say::HANDED_IN_BLANK, counts.blank),
        count(say::ABSENT, counts.absent),
        count(say::MARKS_WITHHELD, counts.withheld),
        count(say::ITEMS, counts.items),
        count(say::ITEMS_ANALYSED, counts.analysed),
        count(
            say::OPEN_FINDINGS_ABOUT_ITEMS,
            results.open_findings().count(),
        ),
        (say::MARKS_ARE_OUT_OF, results.out_of, Format::Exact),
        share(say::MEAN_MARK, marks.mean),
        share(say::MEDIAN_MARK, marks.median),
        share(say::STANDARD_DEVIATION, marks.sd),
        share(say::LOWEST_MARK, marks.min),
        share(say::HIGHEST_MARK, marks.max),
        share(say::ANSWERS_OMITTED, results.profile.omitted),
        number(say::ALPHA, reliability.alpha),
        number(say::ALPHA_LOWER_95_LIMIT, reliability.low),
        number(say::ALPHA_UPPER_95_LIMIT, reliability.high),
        share(say::STANDARD_ERROR_OF_MEASUREMENT, reliability.sem),
    ];
    if let Some(pass) = &results.profile.pass {
        rows.extend([
            (say::PASS_MARK, pass.pass_mark.into(), Format::Exact),
            share(say::PASS_RATE, pass.rate),
            number(say::STANDARD_ERROR_AT_THE_PASS_MARK, pass.standard_error),
            count(
                say::BORDERLINE_STUDENTS,
                pass.borderline_passed + pass.borderline_failed,
            ),
            share(say::DECISION_CONSISTENCY, pass.consistency),
        ]);
    }
    if let Some(ckm) = &results.profile.ckm {
        rows.extend([
            share(say::CKM_SCORE_FOR_ALL_WRONG, ckm.all_wrong.into()),
            share(say::CKM_SCORE_FOR_ALL_RIGHT, ckm.all_right.into()),
        ]);
    }
    let table = Table::of(rows)
        .text(Heading::new("figure", &results.test), |(label, ..)| label)
        .exact(column::VALUE, |(_, figure, format)| {
            Value::Formatted(figure, format)
        })
        .finish();
    let marks = SheetChart {
        kind: ChartKind::Columns,
        title: say::MARKS,
        sheet: say::DISTRIBUTION,
        x: column::MARK.into(),
        ys: vec![column::STUDENTS.into()],
        y_title: say::STUDENTS,
    };
    let items = SheetChart {
        kind: ChartKind::Points,
        title: say::ITEMS,
        sheet: say::ITEMS,
        x: column::RIGHT.into(),
        ys: vec![column::ITEM_REST_R.into()],
        y_title: say::ITEM_REST_R,
    };
    Sheet::new(say::SUMMARY, table)
        .with_chart(marks)
        .with_chart(items)
}

pub(super) fn distribution_sheet(results: &Results) -> Sheet<'_> {
    let table = Table::of(&results.profile.histogram)
        .percent(column::MARK, |bar| (bar.from + bar.to) / 2.0)
        .score(column::FROM, |bar| bar.from)
        .score(column::TO, |bar| bar.to)
        .count(column::STUDENTS, |bar| bar.students);
    Sheet::new(say::DISTRIBUTION, table.finish())
}
