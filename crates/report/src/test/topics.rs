//! Subscores by topic.

use results::Results;
use results::profile::SUITABLE_ALPHA;
use wording::column;

use crate::document::{Block, heading, lead, note};
use crate::format::two;
use crate::sheet::Sheet;
use crate::table::Table;

fn topics(results: &Results) -> Table<'_> {
    Table::of(&results.profile.topics)
        .text(column::TOPIC, |topic| &topic.id)
        .count(column::ITEMS, |topic| topic.items)
        .score(column::MEAN, |topic| topic.mean)
        .score(column::SD, |topic| topic.sd)
        .number(column::ALPHA, |topic| topic.alpha)
        .text(column::SUBSCORE_IS_GOOD_FOR, |topic| if topic.is_reliable { "each student" } else { "the class only" })
        .finish()
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    if results.profile.topics.is_empty() {
        return Vec::new();
    }
    let caution = format!(
        "A subscore with alpha under {} is too uncertain to judge one student by. Alpha is n/a for a single item.",
        two(SUITABLE_ALPHA[0])
    );
    vec![
        heading("Topics"),
        lead("The share of each topic's points that students earned."),
        topics(results).block(),
        note(caution),
    ]
}

pub(super) fn sheet(results: &Results) -> Sheet<'_> {
    Sheet::new("Topics", topics(results))
}
