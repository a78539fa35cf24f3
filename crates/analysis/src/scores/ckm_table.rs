//! CKM's values for a class.

use rustc_hash::FxHashMap;
use scoring::Outcome;
use scoring::ckm::{Knowledge, Posterior};

use super::OutcomeCounts;
use crate::judged::Judged;

/// CKM's posteriors, worked out once for each number of options and share of omits that occurs.
pub(super) struct CkmTable {
    knowledge: Knowledge,
    /// For each sitting, an index into `omit_shares`.
    share_of: Vec<u32>,
    omit_shares: Vec<f64>,
    /// By the bits of n and then by share: each outcome's value and variance.
    by_options: FxHashMap<u64, Vec<[[f64; 2]; 4]>>,
}

impl CkmTable {
    pub(super) fn new(knowledge: Knowledge, items: &[&Judged<'_>], outcomes: &[OutcomeCounts]) -> Self {
        let mut shares = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        let share_of =
            outcomes.iter().map(|counts| shares.insert_full((counts.omitted, counts.shown())).0 as u32).collect();
        let omit_shares: Vec<f64> =
            shares.into_iter().map(|(omitted, shown)| f64::from(omitted) / f64::from(shown.max(1))).collect();
        let mut by_options = FxHashMap::default();
        for n in items.iter().filter_map(|item| item.n) {
            let values = |&share: &f64| {
                let posterior = Posterior::new(knowledge, n, share);
                let [correct, incorrect, omitted] = [Outcome::Correct, Outcome::Incorrect, Outcome::Omitted]
                    .map(|outcome| posterior.given(outcome))
                    .map(|k| [0.5 + k.mean / 2.0, k.variance / 4.0]);
                [correct, incorrect, omitted, [0.0; 2]]
            };
            by_options.entry(n.to_bits()).or_insert_with(|| omit_shares.iter().map(values).collect());
        }
        Self { knowledge, share_of, omit_shares, by_options }
    }

    pub(super) fn omit_share(&self, sitting: usize) -> f64 {
        self.omit_shares[self.share_of[sitting] as usize]
    }

    pub(super) fn has_interval(&self, sitting: usize) -> bool {
        self.knowledge.has_interval(self.omit_share(sitting))
    }

    /// The value and variance of the item for each sitting from `first` on; zeros where not shown.
    pub(super) fn values<'a>(&'a self, item: &'a Judged<'_>, first: usize) -> impl Iterator<Item = [f64; 2]> + 'a {
        let table = &self.by_options[&item.n.unwrap_or_default().to_bits()];
        let outcomes = item.table(Outcome::NotShown, |judgement| judgement.outcome);
        item.codes()[first..]
            .iter()
            .zip(&self.share_of[first..])
            .map(move |(&code, &share)| table[share as usize][outcomes[usize::from(code)] as usize & 3])
    }
}
