//! Every sitting's points under one set of markings.

use itertools::Itertools;
use stats::describe::billionths;

use super::worth::{Worth, worth};
use crate::class::Class;
use crate::judged::{Judged, accumulate};
use crate::scores::{MethodScores, count_outcomes};

pub(crate) struct Tally {
    pub(super) sittings: Vec<Worth>,
    /// The most that any sitting could earn.
    pub(super) most_possible: f64,
}

/// Adds an item to the sums, or with a `sign` of -1 takes it out.
fn add(sums: &mut [Worth], class: &Class<'_>, item: &Judged<'_>, sign: f64) {
    let worths = (0..item.judgements.len()).map(|code| worth(class.policy, item, code));
    let signed = worths.map(|worth| Worth { earned: sign * worth.earned, possible: sign * worth.possible });
    accumulate(sums, item.codes(), &signed.collect::<Vec<_>>());
}

impl Tally {
    pub(super) fn new(class: &Class<'_>, items: &[&Judged<'_>]) -> Self {
        let mut sittings = vec![Worth::default(); class.test.sittings.len()];
        items.iter().for_each(|item| add(&mut sittings, class, item, 1.0));
        if let Some(method) = class.policy.ckm() {
            let outcomes = count_outcomes(items.iter().copied(), sittings.len());
            let scores = MethodScores::new(method, items, &outcomes, 0, true);
            for (sitting, worth) in sittings.iter_mut().enumerate() {
                let is_blank = outcomes[sitting].answered() == 0 && sitting >= class.size;
                let score = scores.as_ref().map_or(f64::NAN, |scores| scores.score[sitting]);
                worth.earned = if is_blank { 0.0 } else { score * worth.possible };
            }
        }
        Self::of(sittings)
    }

    fn of(sittings: Vec<Worth>) -> Self {
        Self { most_possible: sittings.iter().map(|worth| worth.possible).fold(0.0, f64::max), sittings }
    }

    /// What most of these sittings could earn; the highest, where that is a tie.
    pub(super) fn usual_possible(&self, sittings: impl Iterator<Item = usize>) -> f64 {
        let counts = sittings
            .map(|sitting| billionths(self.sittings[sitting].possible))
            .filter(|&possible| possible > 0)
            .dedup_with_count();
        let totals = counts.map(|(count, possible)| (possible, count)).into_grouping_map().sum();
        let usual = totals.into_iter().max_by_key(|&(possible, count)| (count, possible)).map(|(possible, _)| possible);
        self.sittings
            .iter()
            .map(|worth| worth.possible)
            .find(|&possible| Some(billionths(possible)) == usual)
            .unwrap_or(self.most_possible)
    }

    /// With one item marked another way.
    pub fn with(&self, class: &Class<'_>, replacement: &Judged<'_>) -> Self {
        // In CKM each answer's value depends on all the others.
        if class.policy.ckm().is_some() {
            return Self::new(class, &class.items_with(replacement));
        }
        let mut sittings = self.sittings.clone();
        add(&mut sittings, class, &class.items[replacement.index], -1.0);
        add(&mut sittings, class, replacement, 1.0);
        Self::of(sittings)
    }
}
