//! Groups side by side, and items that work differently for them.

use exam::FEWEST_SHOWN;
use itertools::Itertools;
use results::Results;
use results::fairness::{EtsClass, FEWEST_FOR_ITEMS, Group};
use scoring::Method;
use wording::column;
use wording::text::some_of;

use crate::document::{Block, heading, lead, note, paragraph};
use crate::format::Format;
use crate::sheet::Sheet;
use crate::table::Table;

fn groups(results: &Results) -> Table<'_> {
    let pairs = results.dif.iter().flat_map(|comparison| {
        [(&comparison.reference, &comparison.reference_group), (&comparison.id, &comparison.focal_group)]
            .map(|(name, group)| (&comparison.column, name, group))
    });
    let shown = pairs
        .filter_map(|(column, name, group)| Some((column, name.open()?, group.as_ref()?)))
        .unique_by(|&(column, name, _)| (column, name));
    let mean = |method: Method| move |(.., group): (&String, &str, &Group)| group.means[&method];
    Table::of(shown)
        .text(column::GROUP, |(column, name, _)| format!("{column}: {name}"))
        .count(column::STUDENTS, |(.., group)| group.students)
        .score(column::OMITTED, |(.., group)| group.omitted)
        .for_each(Method::ALL, |table, method| table.score(method, mean(method)).unless_empty())
        .finish()
}

fn differences(results: &Results, from: Option<EtsClass>) -> Table<'_> {
    let rows = results.dif.iter().flat_map(|comparison| {
        comparison.items.iter().filter(move |item| item.class >= from).map(move |item| (comparison, item))
    });
    Table::of(rows)
        .text(column::ITEM, |(_, item)| &item.id)
        .text(column::COMPARISON, |(comparison, _)| {
            Some(format!("{}: {} with {}", comparison.column, comparison.id.open()?, comparison.reference.open()?))
        })
        .text(column::HARDER_FOR, |(comparison, item)| item.delta.is_some().then(|| comparison.harder_first(item)[0]))
        .number(column::ODDS_RATIO, |(_, item)| item.odds_ratio)
        .number(column::DELTA, |(_, item)| item.delta)
        .number(column::CHI_SQUARE, |(_, item)| item.chi_square)
        .column(column::P, Format::P, |(_, item)| item.p)
        .text(column::ETS_CLASS, |(_, item)| {
            item.class.map_or("n/a", |class| match class {
                EtsClass::A => "A, negligible",
                EtsClass::B => "B, moderate",
                EtsClass::C => "C, large",
            })
        })
        .strong(|(_, item)| item.class == Some(EtsClass::C))
        .finish()
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    if results.dif.is_empty() {
        return Vec::new();
    }
    let (mut blocks, groups) = (vec![heading("Fairness")], groups(results));
    if groups.rows > 0 {
        blocks.extend([
            lead(
                "Mean scores by group. A difference between groups is not in itself unfairness; an item that is \
                 harder for one group at the same score may be.",
            ),
            groups.block(),
        ]);
    }
    let notable = differences(results, Some(EtsClass::B));
    if notable.rows > 0 {
        blocks.extend([
            lead(
                "These items differ between students with the same number right (Mantel-Haenszel). A few in class B \
                 are to be expected by chance.",
            ),
            notable.block(),
        ]);
    } else if results.dif.iter().any(|comparison| !comparison.items.is_empty()) {
        blocks.push(paragraph(
            "No item differs more than negligibly between students with the same number right (Mantel-Haenszel).",
        ));
    }
    let too_small = results
        .dif
        .iter()
        .filter(|comparison| comparison.items.is_empty())
        .map(|comparison| match comparison.id.open() {
            Some(group) => format!("{} \"{group}\"", comparison.column),
            None => format!("the smallest groups by {}", comparison.column),
        })
        .unique()
        .collect_vec();
    if !too_small.is_empty() {
        blocks.push(note(format!(
            "Items are not compared for {}: that needs {FEWEST_FOR_ITEMS} students in each group. A group of fewer \
             than {FEWEST_SHOWN} is neither named nor shown.",
            some_of(too_small, 6)
        )));
    }
    blocks
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    [Sheet::new("Groups", groups(results)), Sheet::new("Fairness", differences(results, None))]
}
