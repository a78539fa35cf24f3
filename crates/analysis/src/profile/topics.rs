//! Subscores by topic.

use exam::Figure;
use indexmap::IndexMap;
use scoring::Method;
use serde::Serialize;
use stats::describe::Sums;

use super::SUITABLE_ALPHA;
use crate::class::Class;
use crate::judged::Judged;
use crate::scores::MethodScores;

#[derive(Clone, Debug, Serialize)]
pub struct Topic {
    pub id: String,
    pub items: usize,
    pub mean: Figure,
    pub sd: Figure,
    pub alpha: Figure,
    /// Whether one student's subscore can be relied on.
    pub is_reliable: bool,
}

pub(crate) struct Subscore {
    pub summary: Topic,
    pub score: Vec<f64>,
}

pub(crate) fn subscores(class: &Class<'_>) -> Vec<Subscore> {
    let mut topics: IndexMap<String, (&str, Vec<&Judged<'_>>)> = IndexMap::new();
    for (item, topic) in class.counted().filter_map(|item| Some((item, item.item.topic.as_deref()?))) {
        topics.entry(topic.to_lowercase()).or_insert((topic, Vec::new())).1.push(item);
    }
    let subscore = |(topic, items): (&str, Vec<&Judged<'_>>)| {
        let scores = MethodScores::new(
            Method::Dichotomous,
            &items,
            &class.scores.outcomes,
            class.size,
            class.test.by_position_only,
        )?;
        let sums: Sums = scores.score[..class.size].iter().copied().filter(|score| score.is_finite()).collect();
        let alpha = scores.reliability.alpha;
        let summary = Topic {
            id: topic.into(),
            items: items.len(),
            mean: sums.mean().into(),
            sd: sums.sd().into(),
            alpha,
            is_reliable: alpha.or_nan() >= SUITABLE_ALPHA[0],
        };
        Some(Subscore { summary, score: scores.score })
    };
    topics.into_values().filter_map(subscore).collect()
}
