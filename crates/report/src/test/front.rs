//! The top of page one, and the Summary sheet.

use exam::Figure;
use results::Results;
use scoring::Method;
use wording::column;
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
    let (marks, reliability) = (&results.profile.marks, &results.reliability[&Method::Dichotomous]);
    let in_marks = |share: Figure| Format::Decimal(1).show(share.or_nan() * results.out_of.or_nan());
    let out_of = results
        .out_of
        .get()
        .map_or(String::new(), |out_of| format!("{} of {}", in_marks(marks.mean), decimal(out_of, 2)));
    let figures = vec![
        KeyFigure::new("Mean mark", percent(marks.mean), out_of),
        KeyFigure::new(
            "Spread (SD)",
            percent(marks.sd),
            format!("from {}", range(Format::Percent(0), marks.min, marks.max)),
        ),
        KeyFigure::new(
            "Reliability (alpha)",
            two(reliability.alpha),
            if reliability.low.is_some() {
                format!("95% interval {}", range(Format::Decimal(2), reliability.low, reliability.high))
            } else {
                "see Scores".into()
            },
        ),
        match &results.profile.pass {
            Some(pass) => KeyFigure::new(
                "Pass rate",
                percent(pass.rate),
                format!("{} of {} marks", grouped(pass.passed), grouped(pass.passed + pass.failed)),
            ),
            None => KeyFigure::new("Median mark", percent(marks.median), "no pass mark is set"),
        },
    ];
    [Some(Block::Figures { figures }), histogram(results)].into_iter().flatten().collect()
}

fn histogram(results: &Results) -> Option<Block> {
    let (bars, marks) = (&results.profile.histogram, &results.profile.marks);
    let width = bars.first().map(|bar| bar.to - bar.from)?;
    let extent = [bars[0].from.min(-width / 2.0), bars[bars.len() - 1].to.max(1.0 + width / 2.0)];
    let ticks = (-10..=10).map(|tenths| f64::from(tenths) / 10.0).filter(|&tick| tick >= marks.min.or_nan().min(0.0));
    let x = Axis::labelled("Mark", extent, ticks.map(|tick| (tick, percent(tick))));
    let tallest = bars.iter().map(|bar| bar.students as f64).fold(0.0, f64::max);
    let alt = format!(
        "Histogram of the marks, from {} with a mean of {}.",
        range(Format::Percent(0), marks.min, marks.max),
        percent(marks.mean)
    );
    let mut chart = Chart::new(alt, Form::Histogram, x, Axis::around("Students", [0.0, tallest], Format::Count));
    for bar in bars {
        chart.rectangle(Style::Bar, [bar.from + 0.06 * width, bar.to - 0.06 * width], [0.0, bar.students as f64]);
    }
    if let Some(pass) = &results.profile.pass {
        let at = pass.pass_mark / results.out_of.or_nan();
        chart.vertical(Style::Dashed, at);
        chart.note_above(at, &format!("Pass mark {}", percent(at)));
    }
    Some(Block::Chart(chart))
}

pub(super) fn summary_sheet(subject: Subject<'_>) -> Sheet<'_> {
    let results = subject.results;
    let (counts, marks, reliability) =
        (results.counts, results.profile.marks, results.reliability[&Method::Dichotomous]);
    let count = |label, count: usize| (label, Figure::from(count as f64), Format::Count);
    let share = |label, share| (label, share, Format::Percent(1));
    let number = |label, number| (label, number, Format::Decimal(2));
    let mut rows = vec![
        count("Students in the statistics", counts.students),
        count("Handed in blank", counts.blank),
        count("Absent", counts.absent),
        count("Marks withheld", counts.withheld),
        count("Items", counts.items),
        count("Items analysed", counts.analysed),
        count("Open findings about items", results.open_findings().count()),
        ("Marks are out of", results.out_of, Format::Exact),
        share("Mean mark", marks.mean),
        share("Median mark", marks.median),
        share("Standard deviation", marks.sd),
        share("Lowest mark", marks.min),
        share("Highest mark", marks.max),
        share("Answers omitted", results.profile.omitted),
        number("Alpha", reliability.alpha),
        number("Alpha, lower 95% limit", reliability.low),
        number("Alpha, upper 95% limit", reliability.high),
        share("Standard error of measurement", reliability.sem),
    ];
    if let Some(pass) = &results.profile.pass {
        rows.extend([
            ("Pass mark", pass.pass_mark.into(), Format::Exact),
            share("Pass rate", pass.rate),
            number("Standard error at the pass mark", pass.standard_error),
            count("Borderline students", pass.borderline_passed + pass.borderline_failed),
            share("Decision consistency", pass.consistency),
        ]);
    }
    if let Some(ckm) = &results.profile.ckm {
        rows.extend([
            share("CKM score for all wrong", ckm.all_wrong.into()),
            share("CKM score for all right", ckm.all_right.into()),
        ]);
    }
    let table = Table::of(rows)
        .text(Heading::new("figure", &results.test), |(label, ..)| label)
        .exact(column::VALUE, |(_, figure, format)| Value::Formatted(figure, format))
        .finish();
    let marks = SheetChart {
        kind: ChartKind::Columns,
        title: "Marks",
        sheet: "Distribution",
        x: column::MARK.into(),
        ys: vec![column::STUDENTS.into()],
        y_title: "Students",
    };
    let items = SheetChart {
        kind: ChartKind::Points,
        title: "Items",
        sheet: "Items",
        x: column::RIGHT.into(),
        ys: vec![column::ITEM_REST_R.into()],
        y_title: "Item-rest r",
    };
    Sheet::new("Summary", table).with_chart(marks).with_chart(items)
}

pub(super) fn distribution_sheet(results: &Results) -> Sheet<'_> {
    let table = Table::of(&results.profile.histogram)
        .percent(column::MARK, |bar| (bar.from + bar.to) / 2.0)
        .score(column::FROM, |bar| bar.from)
        .score(column::TO, |bar| bar.to)
        .count(column::STUDENTS, |bar| bar.students);
    Sheet::new("Distribution", table.finish())
}
