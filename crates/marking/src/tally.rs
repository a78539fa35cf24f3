//! Every sitting's points under one set of markings.

use exam::SittingId;
use itertools::Itertools;
use scoring::{JudgedItem, MethodValues, count_outcomes};
use stats::describe::billionths;

use crate::class::Class;
use crate::worth::{Worth, worth};

pub(crate) struct Tally {
    pub(crate) sittings: Vec<Worth>,
    /// The most that any sitting could earn.
    pub(crate) most_possible: f64,
}

/// Adds an item to the sums, or with a `sign` of -1 takes it out.
fn add(sums: &mut [Worth], class: &Class<'_>, item: &JudgedItem<'_>, sign: f64) {
    let worths = (0..item.judgements.len()).map(|code| worth(class.policy, item, code));
    let signed = worths.map(|worth| worth.times(sign));
    item.add_to(sums, &signed.collect::<Vec<_>>());
}

impl Tally {
    pub(crate) fn new(class: &Class<'_>, items: &[&JudgedItem<'_>]) -> Self {
        let mut sittings = vec![Worth::default(); class.test.sittings().len()];
        items
            .iter()
            .for_each(|item| add(&mut sittings, class, item, 1.0));
        if let Some(method) = class.policy.ckm() {
            let outcomes = count_outcomes(items.iter().copied(), sittings.len());
            let scores = MethodValues::new(method, items, &outcomes, 0)
                .map(|values| values.scores(values.totals()));
            for (sitting, worth) in sittings.iter_mut().enumerate() {
                let is_blank = outcomes[sitting].answered() == 0 && sitting >= class.size;
                let score = scores
                    .as_ref()
                    .map_or(f64::NAN, |scores| scores.score[sitting]);
                worth.earned = if is_blank {
                    0.0
                } else {
                    score * worth.possible
                };
            }
        }
        Self::of(sittings)
    }

    fn of(sittings: Vec<Worth>) -> Self {
        Self {
            most_possible: sittings
                .iter()
                .map(|worth| worth.possible)
                .fold(0.0, f64::max),
            sittings,
        }
    }

    /// What most of these sittings could earn; the highest, where that is a tie.
    pub(crate) fn usual_possible(&self, sittings: impl Iterator<Item = SittingId>) -> f64 {
        let counts = sittings
            .map(|sitting| billionths(self.sittings[sitting].possible))
            .filter(|&possible| possible > 0)
            .dedup_with_count();
        let totals = counts
            .map(|(count, possible)| (possible, count))
            .into_grouping_map()
            .sum();
        let usual = totals
            .into_iter()
            .max_by_key(|&(possible, count)| (count, possible))
            .map(|(possible, _)| possible);
        self.sittings
            .iter()
            .map(|worth| worth.possible)
            .find(|&possible| Some(billionths(possible)) == usual)
            .unwrap_or(self.most_possible)
    }

    /// With one item marked another way.
    pub fn with(&self, class: &Class<'_>, replacement: &JudgedItem<'_>) -> Self {
        // In CKM each answer's value depends on all the others.
        if class.policy.ckm().is_some() {
            return Self::new(class, &class.items_with(replacement));
        }
        let mut sittings = self.sittings.clone();
        add(&mut sittings, class, &class.items[replacement.id], -1.0);
        add(&mut sittings, class, replacement, 1.0);
        Self::of(sittings)
    }
}
