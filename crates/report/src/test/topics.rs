//! Subscores by topic.

use analysis::Results;
use analysis::profile::SUITABLE_ALPHA;

use crate::document::{Block, heading, lead, note};
use crate::format::two;
use crate::table::Table;
use crate::workbook::Sheet;

fn topics(results: &Results) -> Table<'_> {
    Table::of(&results.profile.topics)
        .text("Topic", |topic| &topic.id)
        .count("Items", |topic| topic.items)
        .score("Mean", |topic| topic.mean)
        .score("SD", |topic| topic.sd)
        .number("Alpha", |topic| topic.alpha)
        .text("Subscore is good for", |topic| if topic.is_reliable { "each student" } else { "the class only" })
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
        topics(results).printed(),
        note(caution),
    ]
}

pub(super) fn sheet(results: &Results) -> Sheet<'_> {
    Sheet::new("Topics", topics(results))
}
