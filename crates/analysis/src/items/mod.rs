//! Each item's statistics, from one pass that sums the class by response.

mod ranking;
mod summed;

use exam::{Answer, Figure, Quote, Role};
use itertools::Itertools;
pub use ranking::EXTREME_SHARE;
use ranking::{Rank, Ranking};
use scoring::Method;
use serde::Serialize;
use stats::describe::Sums;
use stats::{key_evidence, reliability};
use summed::Summed;

use crate::class::{Class, map_all};
use crate::judged::Judged;
use crate::review::Flag;
use crate::scores::AlphaBasis;

#[derive(Clone, Debug, Default, Serialize)]
pub struct ItemResult {
    pub id: String,
    pub text: Option<String>,
    pub topic: Option<String>,
    pub kind: exam::Kind,
    pub key: Quote,
    pub points: f64,
    pub analysed: bool,
    pub partial_marks: bool,
    pub options: Option<usize>,
    pub options_inferred: bool,
    /// How many saw it.
    pub students: usize,
    pub difficulty: Figure,
    pub difficulty_low: Figure,
    pub difficulty_high: Figure,
    pub omitted: Figure,
    /// The share who answered neither this item nor any after it.
    pub not_reached: Figure,
    pub item_rest: Figure,
    pub item_rest_low: Figure,
    pub item_rest_high: Figure,
    pub biserial: Figure,
    pub upper_lower: Figure,
    pub upper_lower_low: Figure,
    pub upper_lower_high: Figure,
    pub alpha_if_deleted: Figure,
    pub choices: Vec<Choice>,
    /// Responses that are no one option: omitted, several marks, and the rest.
    pub other_responses: Vec<Choice>,
    /// The share in each knowledge state, where there are elimination marks.
    pub knowledge_states: Option<[f64; 5]>,
    pub flags: Vec<Flag>,
    /// Flags that a decision in the key table has settled.
    pub reviewed: Vec<Flag>,
    /// Options that next to nobody takes.
    pub unused_options: Vec<Quote>,
    pub suggested_key: Option<Quote>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Choice {
    pub id: Quote,
    pub is_key: bool,
    pub count: usize,
    pub share: Figure,
    pub upper: Figure,
    pub lower: Figure,
    pub item_rest: Figure,
    /// The share who chose it in each band of ability, weakest first.
    pub bands: Vec<Figure>,
    /// The shares who marked it Wrong: of all, of the upper group and of the lower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eliminated: Option<[Figure; 3]>,
}

/// What the students who gave one response are like.
#[derive(Clone, Default)]
pub(crate) struct Givers {
    rest: Sums,
    by_rank: [u32; Rank::COUNT],
    pub by_ability: key_evidence::Counts,
}

impl Givers {
    fn count(&self, wanted: impl Fn(Rank) -> bool) -> f64 {
        Rank::all().filter(|&rank| wanted(rank)).map(|rank| f64::from(self.by_rank[rank.index()])).sum()
    }
}

/// The results for every item, and for the analysed ones who gave each response.
pub(crate) fn statistics(class: &Class<'_>) -> (Vec<ItemResult>, Vec<Vec<Givers>>) {
    let ranking = Ranking::new(class);
    let not_reached = not_reached(class);
    let describe = |item: &Judged<'_>| {
        let mut result = ItemResult {
            id: item.item.id.clone(),
            text: item.item.text.clone(),
            topic: item.item.topic.clone(),
            kind: item.item.kind,
            key: item.quote_key(&item.marking.key),
            points: item.points(),
            analysed: item.role == Role::Analysed && !class.test.by_position_only,
            partial_marks: item.is_partial,
            options: item.item.options.count(),
            options_inferred: item.item.options.is_inferred(),
            students: item.seen(),
            ..ItemResult::default()
        };
        if !result.analysed || item.seen() == 0 {
            return (result, Vec::new());
        }
        let givers = givers(class, item, &ranking);
        let summed = Summed { item, givers: &givers, ranking: &ranking };
        summed.describe(&mut result);
        result.not_reached = not_reached.get(item.index).map(|&count| count as f64 / class.size as f64).into();
        result.alpha_if_deleted = alpha_if_deleted(class, item, &givers).into();
        (result, givers)
    };
    map_all(class.size * class.items.len(), class.items, describe).into_iter().unzip()
}

fn givers(class: &Class<'_>, item: &Judged<'_>, ranking: &Ranking) -> Vec<Givers> {
    let (scores, earned) = (class.scores, item.table(0.0, |judgement| item.points() * judgement.credit));
    // As a share of the other items shown, so that students who saw different items compare.
    let rest = |sitting: usize, code: usize| {
        (scores.total[sitting] - earned[code]) / (scores.possible[sitting] - item.points()).max(1e-3)
    };
    let codes = || item.codes()[..class.size].iter().map(|&code| usize::from(code)).enumerate();
    let mut givers = vec![Givers::default(); earned.len()];
    for (sitting, code) in codes() {
        givers[code].rest.add(rest(sitting, code));
        givers[code].by_rank[ranking.ranks[sitting].index()] += 1;
    }
    let all = givers[1..].iter().fold(Sums::default(), |all, givers| all + givers.rest);
    if let Some((mean, sd)) = all.mean().zip(all.sd().filter(|&sd| sd > 0.0)) {
        let scale = sd.recip();
        codes().for_each(|(sitting, code)| {
            givers[code].by_ability[key_evidence::bin((rest(sitting, code) - mean) * scale)] += 1.0
        });
    }
    givers
}

fn alpha_if_deleted(class: &Class<'_>, item: &Judged<'_>, givers: &[Givers]) -> Option<f64> {
    let item_variances = match &class.scores.by_method[Method::Dichotomous].as_ref()?.alpha_basis {
        AlphaBasis::Complete { item_variances } => item_variances,
        AlphaBasis::Pairwise { without } => return *without.get(&item.index)?,
        AlphaBasis::None => return None,
    };
    let rest = givers.iter().fold(Sums::default(), |all, givers| all + givers.rest);
    let rest_variance = rest.variance()? * (class.scores.possible[0] - item.points()).powi(2);
    reliability::alpha(class.analysed().count() - 1, item_variances - item.variance(), rest_variance)
}

/// For each item, how many answered nothing from it on. Empty if the order is not everyone's.
fn not_reached(class: &Class<'_>) -> Vec<usize> {
    let mut stopped: Vec<usize> = (0..class.size).collect();
    let from_the_end = class.items.iter().rev().filter(|_| class.test.in_order).map(|item| {
        stopped.retain(|&sitting| matches!(item.item.response(sitting).answer, Answer::Omitted | Answer::NotShown));
        stopped.len()
    });
    from_the_end.collect_vec().into_iter().rev().collect()
}
