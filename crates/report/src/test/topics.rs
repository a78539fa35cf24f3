//! Subscores by topic.

use results::Results;
use results::profile::SUITABLE_ALPHA;
use wording::column;
use wording::test_report::topics as say;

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
        .text(column::SUBSCORE_IS_GOOD_FOR, |topic| {
            if topic.is_reliable {
                say::EACH_STUDENT
            } else {
                say::THE_CLASS_ONLY
            }
        })
        .finish()
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    if results.profile.topics.is_empty() {
        return Vec::new();
    }
    let caution = say::alpha_legend(two(SUITABLE_ALPHA[0]));
    vec![
        heading(say::TOPICS),
        lead(say::CHART),
        topics(results).block(),
        note(caution),
    ]
}

pub(super) fn sheet(results: &Results) -> Sheet<'_> {
    Sheet::new(say::TOPICS, topics(results))
}
