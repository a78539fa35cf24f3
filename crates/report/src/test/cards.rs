//! A card for each item: who chose what, and how that changes with ability.

use results::items::{Choice, ItemResult};
use wording::column;
use wording::test_report::cards as say;
use wording::text::{letter, shortened};

use crate::chart::{Axis, Chart, Form, LineEnd, Style};
use crate::document::{Block, Card, lead, subheading};
use crate::format::{percent, two};
use crate::table::Table;
use crate::value::UNPRINTED;

fn is_worded(item: &ItemResult) -> bool {
    item.choices.iter().any(|choice| {
        choice
            .id
            .open()
            .is_none_or(|label| label.chars().count() > 5)
    })
}

/// What an option is called on its curve.
fn short_name(item: &ItemResult, option: usize) -> String {
    let is_short = |choice: &Choice| {
        choice
            .id
            .open()
            .is_some_and(|label| label.chars().count() <= 2)
    };
    match item.choices[option].id.open() {
        Some(label) if item.choices.iter().all(is_short) => label.into(),
        _ => letter(option).to_lowercase().collect(),
    }
}

fn curves(item: &ItemResult) -> Option<Chart> {
    let drawn = if item.choices.is_empty() {
        item.other_responses
            .get(..1)
            .filter(|first| first[0].is_key)?
    } else {
        item.choices.as_slice()
    };
    let last = Some(drawn[0].bands.len() as f64 - 1.0).filter(|&last| last > 0.0)?;
    let x = Axis::labelled(say::WEAK_TO_STRONG, [0.0, last], []);
    let y = Axis::labelled(
        "",
        [0.0, 1.0],
        [(0.0, "0".into()), (0.5, String::new()), (1.0, "1".into())],
    );
    let mut chart = Chart::new(say::chart(&item.id), Form::OptionCurves, x, y);
    for choice in drawn {
        chart.line(
            if choice.is_key {
                Style::Lead
            } else {
                Style::Line
            },
            choice
                .bands
                .iter()
                .enumerate()
                .map(|(band, share)| [band as f64, share.or_nan()]),
        );
    }
    let end = |(option, choice): (usize, &Choice)| {
        Some(LineEnd {
            y: choice.bands.iter().rev().find_map(|share| share.get())?,
            name: short_name(item, option),
            is_strong: choice.is_key,
        })
    };
    chart.name_ends(
        item.choices
            .iter()
            .enumerate()
            .filter(|(_, choice)| choice.count > 0)
            .filter_map(end),
    );
    Some(chart)
}

fn card(item: &ItemResult, is_wordy: bool) -> Card {
    let name = |(option, choice): (usize, &Choice)| {
        let (short, tick) = (
            item.choices.get(option).map(|_| short_name(item, option)),
            if choice.is_key { " ✓" } else { "" },
        );
        let label = choice.id.open().unwrap_or(UNPRINTED);
        match short {
            Some(short) if short != label => format!("{short}. {}{tick}", shortened(label, 240)),
            _ => format!("{label}{tick}"),
        }
    };
    let table = Table::of(item.choices.iter().chain(&item.other_responses).enumerate())
        .text(column::UNHEADED, name)
        .count(column::N, |(_, choice)| choice.count)
        .percent(column::ALL, |(_, choice)| choice.share)
        .percent(column::TOP, |(_, choice)| choice.upper)
        .percent(column::BOTTOM, |(_, choice)| choice.lower)
        .number(column::R, |(_, choice)| choice.item_rest)
        .percent(column::RULED_OUT_UNBROKEN, |(_, choice)| {
            choice.eliminated.map(|shares| shares.all)
        })
        .unless_empty()
        .percent(column::BY_TOP, |(_, choice)| {
            choice.eliminated.map(|shares| shares.upper)
        })
        .unless_empty()
        .percent(column::BY_BOTTOM, |(_, choice)| {
            choice.eliminated.map(|shares| shares.lower)
        })
        .unless_empty()
        .strong(|(_, choice)| choice.is_key)
        .finish();

    Card {
        title: shortened(&item.id, if is_wordy { 60 } else { 16 }).into(),
        facts: if item.flags.is_empty() || is_wordy {
            say::figures(percent(item.difficulty), two(item.item_rest))
        } else {
            String::new()
        }
        .into(),
        flag: item.flags.first().map_or("", |flag| flag.title()).into(),
        text: shortened(item.text.as_deref().unwrap_or_default(), 600).into(),
        table: table.excerpt(),
        chart: curves(item),
    }
}

pub(super) fn section(printed: &[&ItemResult]) -> Vec<Block> {
    let items = || {
        printed
            .iter()
            .filter(|item| item.analysed && item.students > 0)
    };
    // Right/wrong data has nothing to add to the table.
    if items().all(|item| item.choices.is_empty()) {
        return Vec::new();
    }
    let is_wordy = items()
        .any(|item| is_worded(item) || item.knowledge_states.is_some() || item.students >= 10_000);
    let ruled_out = if items().any(|item| item.knowledge_states.is_some()) {
        say::RULING_OUT
    } else {
        ""
    };
    let key = say::legend(ruled_out);
    vec![
        subheading(say::ITEM_BY_ITEM),
        lead(key),
        Block::Cards {
            wordy: is_wordy,
            cards: items().map(|item| card(item, is_wordy)).collect(),
        },
    ]
}
