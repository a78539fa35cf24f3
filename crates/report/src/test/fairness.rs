//! Groups side by side, and items that work differently for them.

use exam::FEWEST_SHOWN;
use itertools::Itertools;
use results::Results;
use results::fairness::{EtsClass, FEWEST_FOR_ITEMS, Group};
use scoring::Method;
use wording::column;
use wording::test_report::fairness as say;
use wording::text::some_of;

use crate::document::{Block, heading, lead, note, paragraph};
use crate::format::Format;
use crate::sheet::Sheet;
use crate::table::Table;

fn groups(results: &Results) -> Table<'_> {
    let pairs = results.dif.iter().flat_map(|comparison| {
        [
            (&comparison.reference, &comparison.reference_group),
            (&comparison.id, &comparison.focal_group),
        ]
        .map(|(name, group)| (&comparison.column, name, group))
    });
    let shown = pairs
        .filter_map(|(column, name, group)| Some((column, name.open()?, group.as_ref()?)))
        .unique_by(|&(column, name, _)| (column, name));
    let mean = |method: Method| move |(.., group): (&String, &str, &Group)| group.means[&method];
    Table::of(shown)
        .text(column::GROUP, |(column, name, _)| {
            format!("{column}: {name}")
        })
        .count(column::STUDENTS, |(.., group)| group.students)
        .score(column::OMITTED, |(.., group)| group.omitted)
        .for_each(Method::ALL, |table, method| {
            table.score(method, mean(method)).unless_empty()
        })
        .finish()
}

fn differences(results: &Results, from: Option<EtsClass>) -> Table<'_> {
    let rows = results.dif.iter().flat_map(|comparison| {
        comparison
            .items
            .iter()
            .filter(move |item| item.class >= from)
            .map(move |item| (comparison, item))
    });
    Table::of(rows)
        .text(column::ITEM, |(_, item)| &item.id)
        .text(column::COMPARISON, |(comparison, _)| {
            Some(say::comparison(
                &comparison.column,
                comparison.id.open()?,
                comparison.reference.open()?,
            ))
        })
        .text(column::HARDER_FOR, |(comparison, item)| {
            item.delta
                .is_some()
                .then(|| comparison.harder_first(item)[0])
        })
        .number(column::ODDS_RATIO, |(_, item)| item.odds_ratio)
        .number(column::DELTA, |(_, item)| item.delta)
        .number(column::CHI_SQUARE, |(_, item)| item.chi_square)
        .column(column::P, Format::P, |(_, item)| item.p)
        .text(column::ETS_CLASS, |(_, item)| {
            item.class.map_or("n/a", |class| match class {
                EtsClass::A => say::A_NEGLIGIBLE,
                EtsClass::B => say::B_MODERATE,
                EtsClass::C => say::C_LARGE,
            })
        })
        .strong(|(_, item)| item.class == Some(EtsClass::C))
        .finish()
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    if results.dif.is_empty() {
        return Vec::new();
    }
    let (mut blocks, groups) = (vec![heading(say::FAIRNESS)], groups(results));
    if groups.rows > 0 {
        blocks.extend([lead(say::MEANS_LEGEND), groups.block()]);
    }
    let notable = differences(results, Some(EtsClass::B));
    if notable.rows > 0 {
        blocks.extend([lead(say::ITEMS_DIFFER), notable.block()]);
    } else if results
        .dif
        .iter()
        .any(|comparison| !comparison.items.is_empty())
    {
        blocks.push(paragraph(say::NO_ITEM_DIFFERS));
    }
    let too_small = results
        .dif
        .iter()
        .filter(|comparison| comparison.items.is_empty())
        .map(|comparison| match comparison.id.open() {
            Some(group) => format!("{} \"{group}\"", comparison.column),
            None => say::smallest_groups(&comparison.column),
        })
        .unique()
        .collect_vec();
    if !too_small.is_empty() {
        blocks.push(note(say::not_compared(
            some_of(too_small, 6),
            FEWEST_FOR_ITEMS,
            FEWEST_SHOWN,
        )));
    }
    blocks
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    [
        Sheet::new(say::GROUPS, groups(results)),
        Sheet::new(say::FAIRNESS, differences(results, None)),
    ]
}
