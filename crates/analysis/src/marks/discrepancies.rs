//! How far the totals that a file states are from the sums of its items.

use super::worth::plain_worth;
use crate::class::Class;
use crate::judged::{Judged, accumulate};

pub(crate) struct Discrepancies {
    /// For each sitting, the stated total less the sum. Empty if no total is stated.
    gaps: Vec<f64>,
    /// A smaller gap is the export's rounding.
    pub tolerance: f64,
}

impl Discrepancies {
    /// By the items and answers as the file had them, before any correction or adjustment.
    pub fn new(class: &Class<'_>, as_exported: &[&Judged<'_>]) -> Self {
        let test = class.test;
        let smallest =
            class.items.iter().map(Judged::points).filter(|&points| points > 0.0).fold(f64::INFINITY, f64::min);
        // Each item and the total may have been rounded to two decimals.
        let tolerance = (0.0051 * (class.items.len() + 1) as f64).min(0.4 * smallest);
        if !test.sittings.iter().any(|sitting| sitting.stated_total.is_some()) {
            return Self { gaps: Vec::new(), tolerance };
        }
        let earned = |item: &Judged<'_>, code: usize| plain_worth(item, code).earned;
        let mut sums = vec![0.0; test.sittings.len()];
        for item in as_exported {
            let by_code: Vec<f64> = (0..item.judgements.len()).map(|code| earned(item, code)).collect();
            accumulate(&mut sums, item.codes(), &by_code);
        }
        for adjustment in &test.adjustments {
            let Some((index, code)) = adjustment.replaced else { continue };
            let item = as_exported[index];
            sums[adjustment.sitting] +=
                earned(item, code.into()) - earned(item, item.codes()[adjustment.sitting].into());
        }
        let gaps = test
            .sittings
            .iter()
            .zip(sums)
            .map(|(sitting, sum)| sitting.stated_total.get().map_or(0.0, |stated| stated - sum));
        Self { gaps: gaps.collect(), tolerance }
    }

    pub fn of(&self, sitting: usize) -> f64 {
        self.gaps.get(sitting).copied().unwrap_or(0.0)
    }

    pub fn is_large(&self, sitting: usize) -> bool {
        self.of(sitting).abs() > self.tolerance
    }
}
