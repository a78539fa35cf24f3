//! The sections, and how the pass mark was set.

use results::Results;
use results::standard::Standard;
use wording::column;
use wording::test_report::standard as say;
use wording::text::decimal;

use crate::chart::{Axis, Chart, Form, Style};
use crate::document::{Block, heading, note, paragraph};
use crate::format::{Format, percent};
use crate::phrases::cut_method;
use crate::sheet::Sheet;
use crate::table::Table;

fn sections(results: &Results) -> Table<'_> {
    Table::of(&results.sections)
        .text(column::SECTION, |section| &section.id)
        .count(column::ITEMS, |section| section.items)
        .exact(column::POINTS, |section| section.points)
        .exact(column::WEIGHT, |section| section.weight)
        .unless_empty()
        .percent(column::MEAN, |section| section.mean)
        .exact(column::PASS_MARK, |section| section.pass_mark)
        .unless_empty()
        .count(column::FAILED, |section| section.failed)
        .unless_empty()
        .finish()
}

fn methods(standard: &Standard) -> Table<'_> {
    Table::of(&standard.methods)
        .text(column::METHOD, |method| cut_method(&method.method))
        .text(column::IN_FORCE, |method| method.in_force)
        .number(column::CUT, |method| method.cut)
        .percent(column::CUT_SHARE, |method| method.cut / standard.total)
        .percent(column::PASS_RATE, |method| method.pass_rate)
        .strong(|method| method.in_force)
        .finish()
}

fn judges(standard: &Standard) -> Table<'_> {
    Table::of(&standard.judges)
        .text(column::JUDGE, |judge| &judge.id)
        .number(column::CUT, |judge| judge.cut)
        .number(column::WITH_OTHERS, |judge| judge.with_others)
        .number(column::WITH_RESULTS, |judge| judge.with_results)
        .finish()
}

fn ratings(standard: &Standard) -> Table<'_> {
    Table::of(&standard.items)
        .text(column::ITEM, |item| &item.id)
        .percent(column::MEAN_RATING, |item| item.rating)
        .percent(column::SHARE_RIGHT, |item| item.difficulty)
        .finish()
}

fn ratings_chart(standard: &Standard) -> Block {
    let axis = |title| Axis::stepped(title, [0.0, 1.0], 0.25, Format::Percent(0));
    let mut chart = Chart::new(
        say::RATINGS_CHART,
        Form::Scatter,
        axis(say::DIFFICULTY_AXIS),
        axis(say::RATING_AXIS),
    );
    chart.line(Style::Guide, [[0.0, 0.0], [1.0, 1.0]]);
    chart.points(
        Style::Dot,
        standard
            .items
            .iter()
            .filter_map(|item| Some([item.difficulty.get()?, item.rating])),
    );
    Block::Chart(chart)
}

fn summary(standard: &Standard) -> String {
    let points = |value| decimal(value, 2);
    let mut words = match (&standard.method, standard.cut.get()) {
        (Some(method), Some(cut)) => say::cut_is(
            points(cut),
            points(standard.total),
            percent(cut / standard.total),
            cut_method(method),
        ),
        (Some(_), None) => say::NO_CUT.into(),
        (None, _) => say::NOT_IN_FORCE.into(),
    };
    words.extend(
        standard
            .added
            .get()
            .filter(|&added| added != 0.0)
            .map(points)
            .map(say::added),
    );
    words.extend(standard.panel_error.get().map(points).map(say::panel_error));
    words.extend(standard.sem.get().map(points).map(say::measurement_error));
    words
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    let mut blocks = Vec::new();
    if !results.sections.is_empty() {
        blocks.extend([heading(say::SECTIONS), sections(results).block()]);
        let has_pass_marks = results
            .sections
            .iter()
            .any(|section| section.pass_mark.is_some());
        blocks.extend(has_pass_marks.then(|| note(say::SECTIONS_LEGEND)));
    }
    let Some(standard) = &results.standard else {
        return blocks;
    };
    blocks.extend([heading(say::STANDARD_SETTING), paragraph(summary(standard))]);
    if !standard.methods.is_empty() {
        blocks.extend([methods(standard).block(), note(say::METHODS_LEGEND)]);
    }
    if !standard.judges.is_empty() {
        blocks.extend([
            judges(standard).block(),
            note(say::JUDGES_LEGEND),
            ratings_chart(standard),
        ]);
    }
    blocks
}

pub(super) fn sheets(results: &Results) -> Vec<Sheet<'_>> {
    let mut sheets = vec![Sheet::new(say::SECTIONS, sections(results))];
    if let Some(standard) = &results.standard {
        sheets.extend([
            Sheet::new(say::STANDARD_SETTING, methods(standard)),
            Sheet::new(say::JUDGES, judges(standard)),
            Sheet::new(say::RATINGS, ratings(standard)),
        ]);
    }
    sheets
}
