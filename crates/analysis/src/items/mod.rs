//! Each item's statistics, from one pass that sums the class by response.

pub(crate) mod breakdown;
mod ranking;
pub(crate) mod respondents;

use exam::{Answer, Role, SittingId};
use itertools::Itertools;
use marking::Class;
use results::items::ItemResult;
use scoring::{JudgedItem, Method};
use stats::describe::Sums;
use stats::parallel::map_all;
use stats::reliability;

use crate::alpha::AlphaBasis;
use crate::scores::Scores;
use breakdown::Breakdown;
use ranking::{Rank, Ranking};
use respondents::Respondents;

/// One item's statistics, before it is reviewed.
pub(crate) struct Described {
    pub result: ItemResult,
    /// For each distinct response; empty unless the item is analysed.
    pub respondents: Vec<Respondents>,
}

pub(crate) fn describe_all(class: &Class<'_>, scores: &Scores) -> Vec<Described> {
    let ranking = Ranking::new(class);
    let not_reached = not_reached(class);
    let describe = |item: &JudgedItem<'_>| {
        let result = ItemResult {
            id: item.item.id.clone(),
            text: item.item.text.clone(),
            topic: item.item.topic.clone(),
            kind: item.item.kind,
            section: item.item.section.clone(),
            usage: item.marking.usage,
            key: item.quote_marking(&item.marking),
            points: item.points(),
            analysed: matches!(item.role, Role::Analysed | Role::Pretest)
                && !class.test.paper().by_position_only,
            partial_marks: item.is_partial,
            options: item.item.options.count(),
            options_inferred: item.item.options.is_inferred(),
            students: item.seen(),
            ..ItemResult::default()
        };
        if !result.analysed || item.seen() == 0 {
            return Described {
                result,
                respondents: Vec::new(),
            };
        }
        let respondents = respondents::of_item(class, item, &ranking);
        let breakdown = Breakdown {
            item,
            respondents: &respondents,
            ranking: &ranking,
        };
        let result = ItemResult {
            not_reached: not_reached
                .get(item.id.index())
                .map(|&count| count as f64 / class.size as f64)
                .into(),
            alpha_if_deleted: alpha_if_deleted(class, scores, item, &respondents).into(),
            ..breakdown.describe(result)
        };
        Described {
            result,
            respondents,
        }
    };
    map_all(class.size * class.items.len(), &class.items, describe)
}

fn alpha_if_deleted(
    class: &Class<'_>,
    scores: &Scores,
    item: &JudgedItem<'_>,
    respondents: &[Respondents],
) -> Option<f64> {
    let item_variances = match &scores.by(Method::Dichotomous)?.alpha_basis {
        _ if item.role == Role::Pretest => return None,
        AlphaBasis::Complete { item_variances } => item_variances,
        AlphaBasis::Pairwise { without } => return *without.get(&item.id)?,
        AlphaBasis::None => return None,
    };
    let rest = respondents
        .iter()
        .fold(Sums::default(), |all, respondents| all + respondents.rest);
    let rest_variance = rest.variance()? * (class.raw.possible[0] - item.points()).powi(2);
    reliability::alpha(
        class.analysed().count() - 1,
        item_variances - item.variance(),
        rest_variance,
    )
}

/// For each item, how many answered nothing from it on. Empty if the order is not everyone's.
fn not_reached(class: &Class<'_>) -> Vec<usize> {
    let mut stopped: Vec<SittingId> = class.members().collect();
    let from_the_end = class
        .items
        .iter()
        .rev()
        .filter(|_| class.test.paper().in_order)
        .map(|item| {
            stopped.retain(|&sitting| {
                matches!(
                    item.response(sitting).answer,
                    Answer::Omitted | Answer::NotShown
                )
            });
            stopped.len()
        });
    from_the_end.collect_vec().into_iter().rev().collect()
}
