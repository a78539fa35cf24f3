//! The class, summed by the response that each student gave to one item.

use exam::{Role, SittingId};
use marking::Class;
use scoring::JudgedItem;
use stats::describe::Sums;
use stats::key_evidence;

use super::ranking::{Rank, Ranking};

/// What the students who gave one response are like.
#[derive(Clone, Default)]
pub(crate) struct Respondents {
    pub rest: Sums,
    pub by_rank: [u32; Rank::COUNT],
    pub by_ability: key_evidence::Counts,
}

impl Respondents {
    pub fn count(&self, wanted: impl Fn(Rank) -> bool) -> f64 {
        Rank::all()
            .filter(|&rank| wanted(rank))
            .map(|rank| f64::from(self.by_rank[rank.index()]))
            .sum()
    }
}

/// One for each of the item's distinct responses.
pub(super) fn of_item(
    class: &Class<'_>,
    item: &JudgedItem<'_>,
    ranking: &Ranking,
) -> Vec<Respondents> {
    // A pretest item is not in the score, and so need not be taken out of it.
    let points = if item.role == Role::Pretest {
        0.0
    } else {
        item.points()
    };
    let (raw, earned) = (
        &class.raw,
        item.table(0.0, |judgement| points * judgement.credit),
    );
    // As a share of the other items shown, so that students who saw different items compare.
    let rest = |sitting: SittingId, code: usize| {
        (raw.total[sitting] - earned[code]) / (raw.possible[sitting] - points).max(1e-3)
    };
    let codes = || class.members().map(|sitting| (sitting, item.code(sitting)));
    let mut respondents = vec![Respondents::default(); earned.len()];
    for (sitting, code) in codes() {
        respondents[code].rest.add(rest(sitting, code));
        respondents[code].by_rank[ranking.ranks[sitting].index()] += 1;
    }
    let all = respondents[1..]
        .iter()
        .fold(Sums::default(), |all, respondents| all + respondents.rest);
    if let Some((mean, sd)) = all.mean().zip(all.sd().filter(|&sd| sd > 0.0)) {
        let scale = sd.recip();
        codes().for_each(|(sitting, code)| {
            respondents[code].by_ability[key_evidence::bin((rest(sitting, code) - mean) * scale)] +=
                1.0
        });
    }
    respondents
}
