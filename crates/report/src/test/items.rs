//! The table of all items, and the map of difficulty against discrimination.

use exam::{Key, Usage};
use itertools::Itertools;
use results::Results;
use results::items::{EXTREME_SHARE, ItemResult};
use results::unavailable::Missing;
use scoring::KnowledgeState;
use wording::column;
use wording::test_report::items as say;
use wording::text::{grouped, shortened};

use super::cards;
use crate::chart::{Axis, Chart, Form, Style};
use crate::document::{Block, heading, lead, note, paragraph};
use crate::format::{Format, percent};
use crate::sheet::Sheet;
use crate::table::{Heading, Table};
use crate::value::Value;

fn usage(item: &ItemResult) -> Option<&'static str> {
    match item.usage {
        Usage::Counted => None,
        Usage::Pretest => Some(say::PRETEST),
        Usage::Bonus => Some(say::BONUS),
    }
}

pub(super) fn status(item: &ItemResult) -> String {
    match item.key.open().and_then(Key::special) {
        _ if item.analysed => usage(item)
            .into_iter()
            .chain(item.flags.iter().map(|flag| flag.title()))
            .chain((!item.reviewed.is_empty()).then_some(say::REVIEWED))
            .join(", "),
        Some(Key::Dropped) => say::DROPPED.into(),
        _ if item.points == 0.0 => say::NO_POINTS.into(),
        _ => say::NOT_ANALYSED.into(),
    }
}

/// Typesetting takes about half a megabyte for each item, and nobody reads hundreds of pages.
const MOST_PRINTED: usize = 200;

/// The items that the PDF shows one by one, in the test's order. Those with the worst findings are
/// the first to get room.
pub(super) fn printed_items(results: &Results) -> Vec<&ItemResult> {
    let worst_first = results
        .items
        .iter()
        .enumerate()
        .sorted_by_key(|(_, item)| (item.flags.is_empty(), item.flags.first().copied()));
    worst_first
        .take(MOST_PRINTED)
        .sorted_by_key(|&(index, _)| index)
        .map(|(_, item)| item)
        .collect()
}

fn table<'a>(results: &Results, items: &[&'a ItemResult], longest_key: usize) -> Table<'a> {
    let statistic = |value: fn(&ItemResult) -> exam::Figure| {
        move |item: &ItemResult| {
            if item.analysed {
                Value::Number(value(item))
            } else {
                Value::Blank
            }
        }
    };
    let varies = |value: fn(&ItemResult) -> f64| !results.items.iter().map(value).all_equal();
    let (points_vary, students_vary) = (
        varies(|item| item.points),
        varies(|item| item.students as f64),
    );
    let table = Table::of(items.iter().copied())
        .text(column::ITEM, |item| &item.id)
        .text(column::KEY, move |item| {
            item.key.map(|key| shortened(key, longest_key).into())
        })
        .unless_empty();
    let table = table
        .detail_unless(points_vary, |table| {
            table.exact(column::POINTS, |item| (item.points * 1e4).round() / 1e4)
        })
        .detail_unless(students_vary, |table| {
            table.count(column::SEEN_BY, |item| item.students)
        });
    table
        .percent(column::RIGHT, statistic(|item| item.difficulty))
        .interval(column::RIGHT, Format::Percent(0), |item| {
            item.analysed
                .then_some([item.difficulty_low, item.difficulty_high])
        })
        .percent(column::OMITTED, statistic(|item| item.omitted))
        .number(column::ITEM_REST_R, statistic(|item| item.item_rest))
        .interval(column::R, Format::Decimal(2), |item| {
            item.analysed
                .then_some([item.item_rest_low, item.item_rest_high])
        })
        .detail(|table| table.number(column::BISERIAL, statistic(|item| item.biserial)))
        .detail_unless(
            !(points_vary || students_vary)
                && results
                    .items
                    .iter()
                    .all(|item| item.key.open().is_some_and(|key| key.len() < 6)),
            |table| table.number(column::TOP_LESS_BOTTOM, statistic(|item| item.upper_lower)),
        )
        .limits(column::TOP_LESS_BOTTOM, Format::Decimal(2), |item| {
            item.analysed
                .then_some([item.upper_lower_low, item.upper_lower_high])
        })
        .column(
            column::ALPHA_WITHOUT,
            Format::Decimal(3),
            statistic(|item| item.alpha_if_deleted),
        )
        .text(column::FINDING, status)
        .unless_empty()
        .detail(|table| {
            let table = table
                .text(column::SUGGESTED_KEY, |item| item.suggested_key.as_ref())
                .unless_empty()
                .percent(column::NOT_REACHED, statistic(|item| item.not_reached))
                .unless_empty();
            let table = table.for_each(
                KnowledgeState::ALL.into_iter().enumerate(),
                |table, (place, state)| {
                    table
                        .percent(
                            Heading::new(format!("state.{place}"), state.title()),
                            move |item| item.knowledge_states.map(|shares| shares[place]),
                        )
                        .unless_empty()
                },
            );
            table
                .count(column::OPTIONS, |item| item.options)
                .text(column::TOPIC, |item| item.topic.as_ref())
                .unless_empty()
                .text(column::TEXT, |item| item.text.as_ref())
                .unless_empty()
        })
        .strong(|item| item.flags.iter().any(|flag| flag.is_fault()))
        .finish()
}

fn map(results: &Results) -> Option<Block> {
    let point = |item: &ItemResult| [item.difficulty.or_nan(), item.item_rest.or_nan()];
    let placed = results
        .items
        .iter()
        .filter(|item| item.item_rest.is_some())
        .collect_vec();
    let y = Axis::around(
        say::DISCRIMINATION_ITEM_REST_CORRELATION,
        placed
            .iter()
            .map(|item| point(item)[1] + 0.02f64.copysign(point(item)[1]))
            .chain([0.0, 0.5]),
        Format::Decimal(1),
    );
    let (flagged, sound): (Vec<&ItemResult>, Vec<&ItemResult>) =
        placed.iter().partition(|item| !item.flags.is_empty());
    let alt = say::map(flagged.len(), placed.len());
    let mut chart = Chart::new(
        alt,
        Form::Scatter,
        Axis::stepped(say::DIFFICULTY_AXIS, [0.0, 1.0], 0.1, Format::Percent(0)),
        y,
    );
    chart.horizontal(Style::Axis, 0.0);
    chart.points(Style::Dot, sound.into_iter().map(point));
    chart.points(Style::Square, flagged.iter().copied().map(point));
    flagged
        .iter()
        .sorted_by_key(|item| item.flags[0])
        .for_each(|item| chart.tag(point(item), &shortened(&item.id, 16)));
    (!placed.is_empty()).then_some(Block::Chart(chart))
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    if !results.items.iter().any(|item| item.analysed) {
        return results
            .reason(Missing::Items)
            .flat_map(|reason| [heading(say::ITEMS), paragraph(reason)])
            .collect();
    }
    let key = say::legend(percent(EXTREME_SHARE));
    let mut blocks = vec![heading(say::ITEMS), lead(key)];
    blocks.extend(map(results));
    let printed = printed_items(results);
    blocks.extend(
        (printed.len() < results.items.len())
            .then(|| note(say::room_for(MOST_PRINTED, grouped(results.items.len())))),
    );
    blocks.push(table(results, &printed, 14).block());
    if results
        .items
        .iter()
        .any(|item| item.options_inferred && item.analysed)
    {
        let counts = results
            .items
            .iter()
            .filter(|item| item.options_inferred)
            .filter_map(|item| item.options)
            .sorted()
            .dedup()
            .map(|count| count.to_string());
        blocks.push(note(say::options_inferred(
            counts.into_iter().join(say::OR),
        )));
    }
    blocks.extend(cards::section(&printed));
    blocks
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    let choices = || {
        results.items.iter().flat_map(|item| {
            item.choices
                .iter()
                .chain(&item.other_responses)
                .map(move |choice| (item, choice))
        })
    };
    let bands = choices()
        .map(|(_, choice)| choice.bands.len())
        .max()
        .unwrap_or(0);
    let options = Table::of(choices())
        .text(column::ITEM, |(item, _)| &item.id)
        .text(column::OPTION, |(_, choice)| &choice.id)
        .text(column::KEY, |(_, choice)| choice.is_key.then_some(say::KEY))
        .count(column::STUDENTS, |(_, choice)| choice.count)
        .percent(column::SHARE, |(_, choice)| choice.share)
        .percent(column::TOP_GROUP, |(_, choice)| choice.upper)
        .percent(column::BOTTOM_GROUP, |(_, choice)| choice.lower)
        .number(column::ITEM_REST_R, |(_, choice)| choice.item_rest)
        .percent(column::RULED_OUT, |(_, choice)| {
            choice.eliminated.map(|shares| shares.all)
        })
        .unless_empty()
        .percent(column::RULED_OUT_TOP, |(_, choice)| {
            choice.eliminated.map(|shares| shares.upper)
        })
        .unless_empty()
        .percent(column::RULED_OUT_BOTTOM, |(_, choice)| {
            choice.eliminated.map(|shares| shares.lower)
        })
        .unless_empty()
        .for_each(0..bands, |table, band| {
            table.percent(
                Heading::new(format!("band.{band}"), say::ability_band(band + 1)),
                move |(_, choice)| choice.bands.get(band).copied(),
            )
        });
    [
        Sheet::new(
            say::ITEMS,
            table(results, &results.items.iter().collect_vec(), usize::MAX),
        ),
        Sheet::new(say::OPTIONS, options.finish()),
    ]
}
