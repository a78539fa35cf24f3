//! CKM's values for a class.

use exam::{Code, SittingId};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ckm::{Knowledge, Posterior};
use crate::{JudgedItem, Outcome, OutcomeCounts};

/// What one answer adds to a CKM score of one point, and to its variance.
#[derive(Clone, Copy, Default)]
pub(crate) struct CkmValue {
    pub score: f64,
    pub variance: f64,
}

/// Each outcome's value, at the place that [`slot`] gives.
type ByOutcome = [CkmValue; 4];

fn slot(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Correct => 0,
        Outcome::Incorrect => 1,
        Outcome::Omitted => 2,
        Outcome::NotShown => 3,
    }
}

/// CKM's posteriors, worked out once for each number of options and share of omits that occurs.
pub(crate) struct CkmTable {
    knowledge: Knowledge,
    /// For each sitting, an index into `omit_shares`.
    share_of: Vec<u32>,
    omit_shares: Vec<f64>,
    /// By the bits of the effective number of options, and then by the share of omits.
    by_options: FxHashMap<u64, Vec<ByOutcome>>,
}

impl CkmTable {
    pub fn new(
        knowledge: Knowledge,
        items: &[&JudgedItem<'_>],
        outcomes: &[OutcomeCounts],
    ) -> Self {
        let mut shares = IndexSet::<_, FxBuildHasher>::default();
        let share_of = outcomes
            .iter()
            .map(|counts| shares.insert_full((counts.omitted, counts.shown())).0 as u32)
            .collect();
        let omit_shares: Vec<f64> = shares
            .into_iter()
            .map(|(omitted, shown)| f64::from(omitted) / f64::from(shown.max(1)))
            .collect();
        let mut by_options = FxHashMap::default();
        for options in items.iter().filter_map(|item| item.effective_options) {
            let values = |&share: &f64| {
                let posterior = Posterior::new(knowledge, options, share);
                let mut values = ByOutcome::default();
                for outcome in [Outcome::Correct, Outcome::Incorrect, Outcome::Omitted] {
                    let known = posterior.given(outcome);
                    values[usize::from(slot(outcome))] = CkmValue {
                        score: 0.5 + known.mean / 2.0,
                        variance: known.variance / 4.0,
                    };
                }
                values
            };
            by_options
                .entry(options.to_bits())
                .or_insert_with(|| omit_shares.iter().map(values).collect());
        }
        Self {
            knowledge,
            share_of,
            omit_shares,
            by_options,
        }
    }

    pub fn omit_share(&self, sitting: SittingId) -> f64 {
        self.omit_shares[self.share_of[sitting] as usize]
    }

    pub fn has_interval(&self, sitting: SittingId) -> bool {
        self.knowledge.has_interval(self.omit_share(sitting))
    }

    /// The item's value for each sitting from `first` on, which is 0 where it was not shown.
    pub fn values<'a>(
        &'a self,
        item: &'a JudgedItem<'_>,
        first: usize,
    ) -> impl Iterator<Item = CkmValue> + 'a {
        let table = &self.by_options[&item.effective_options.unwrap_or_default().to_bits()];
        let slots = item.table(slot(Outcome::NotShown), |judgement| slot(judgement.outcome));
        // The mask changes no slot, and spares a bounds check for each answer.
        let value = move |(&code, &share): (&Code, &u32)| {
            table[share as usize][usize::from(slots[usize::from(code)] & 3)]
        };
        item.codes()[first..]
            .iter()
            .zip(&self.share_of[first..])
            .map(value)
    }
}
