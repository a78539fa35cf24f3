//! Subscores by topic.

use indexmap::IndexMap;
use marking::Class;
use results::profile::{SUITABLE_ALPHA, Topic};
use scoring::{JudgedItem, Method};
use stats::describe::Sums;

use crate::scores::Scored;

pub(crate) struct Subscore {
    pub summary: Topic,
    pub score: Vec<f64>,
}

pub(crate) fn subscores(class: &Class<'_>) -> Vec<Subscore> {
    let mut topics: IndexMap<String, (&str, Vec<&JudgedItem<'_>>)> = IndexMap::new();
    for (item, topic) in class
        .counted()
        .filter_map(|item| Some((item, item.item.topic.as_deref()?)))
    {
        topics
            .entry(topic.to_lowercase())
            .or_insert((topic, Vec::new()))
            .1
            .push(item);
    }
    let subscore = |(topic, items): (&str, Vec<&JudgedItem<'_>>)| {
        let Scored {
            scores,
            reliability,
            ..
        } = Scored::new(class, Method::Dichotomous, &items)?;
        let sums: Sums = scores.score[..class.size]
            .iter()
            .copied()
            .filter(|score| score.is_finite())
            .collect();
        let alpha = reliability.alpha;
        let summary = Topic {
            id: topic.into(),
            items: items.len(),
            mean: sums.mean().into(),
            sd: sums.sd().into(),
            alpha,
            is_reliable: alpha.or_nan() >= SUITABLE_ALPHA[0],
        };
        Some(Subscore {
            summary,
            score: scores.score,
        })
    };
    topics.into_values().filter_map(subscore).collect()
}
