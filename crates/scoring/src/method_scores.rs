//! Every sitting's score under one method.

use exam::{Role, SittingId};
use stats::describe::Sums;

use crate::ckm::Knowledge;
use crate::ckm_table::CkmTable;
use crate::raw::PointsShown;
use crate::{JudgedItem, Method, OutcomeCounts};

/// What each answer is worth under one method, in points.
pub struct MethodValues<'a> {
    method: Method,
    /// The items that the method can score.
    pub items: Vec<&'a JudgedItem<'a>>,
    given_to_all: Vec<&'a JudgedItem<'a>>,
    ckm: Option<CkmTable>,
    sittings: usize,
    pub class_size: usize,
}

/// The sums of those values.
pub struct MethodTotals {
    /// For each sitting.
    pub earned: Vec<f64>,
    /// The same for CKM, and otherwise empty.
    variance: Vec<f64>,
    /// The sum of each item's variance over the class.
    pub item_variances: f64,
}

/// Each list has a value for each sitting.
pub struct MethodScores {
    /// As a share; NaN where there is none.
    pub score: Vec<f64>,
    /// For CKM alone; NaN where there is no interval.
    pub variance: Vec<f64>,
}

impl<'a> MethodValues<'a> {
    /// `None` if the method can score none of the `items`, or needs a number of options that is not
    /// known.
    pub fn new(
        method: Method,
        items: &[&'a JudgedItem<'a>],
        outcomes: &[OutcomeCounts],
        class_size: usize,
    ) -> Option<Self> {
        let scored: Vec<&JudgedItem<'_>> = items
            .iter()
            .copied()
            .filter(|item| item.enters(method))
            .collect();
        let needs_options = method == Method::Formula || method.is_ckm();
        let lacks_options = scored
            .iter()
            .any(|item| item.effective_options.is_none() && !item.is_partial);
        if scored.is_empty() && method != Method::Dichotomous || needs_options && lacks_options {
            return None;
        }
        Some(Self {
            method,
            ckm: Knowledge::of(method).map(|knowledge| CkmTable::new(knowledge, &scored, outcomes)),
            items: scored,
            given_to_all: items
                .iter()
                .copied()
                .filter(|item| item.role == Role::Everyone && !method.is_ckm())
                .collect(),
            sittings: outcomes.len(),
            class_size,
        })
    }

    fn by_code(&self, item: &JudgedItem<'_>, not_shown: f64) -> Vec<f64> {
        item.table(not_shown, |judgement| {
            item.points() * item.value(self.method, judgement)
        })
    }

    pub fn totals(&self) -> MethodTotals {
        let (mut earned, mut item_variances) = (vec![0.0; self.sittings], 0.0);
        let mut variance = vec![0.0; if self.ckm.is_some() { self.sittings } else { 0 }];
        for &item in &self.items {
            let (mut over_class, points) = (Sums::default(), item.points());
            if let Some(ckm) = &self.ckm {
                let cells = earned
                    .iter_mut()
                    .zip(&mut variance)
                    .zip(ckm.values(item, 0));
                for (sitting, ((earned, variance), value)) in cells.enumerate() {
                    *earned += points * value.score;
                    *variance += points * points * value.variance;
                    over_class
                        .add_times(points * value.score, f64::from(sitting < self.class_size));
                }
            } else {
                let table = self.by_code(item, 0.0);
                item.add_to(&mut earned, &table);
                for (&value, &count) in table.iter().zip(&item.counts) {
                    over_class.add_times(value, count as f64);
                }
            }
            item_variances += over_class.variance().unwrap_or(0.0);
        }
        MethodTotals {
            earned,
            variance,
            item_variances,
        }
    }

    /// The totals as shares, with the items that were given to everyone.
    pub fn scores(&self, totals: MethodTotals) -> MethodScores {
        let MethodTotals {
            earned: mut score,
            mut variance,
            ..
        } = totals;
        let mut possible = PointsShown::new(self.sittings);
        for item in &self.items {
            possible.add(item);
        }
        for item in &self.given_to_all {
            item.add_to(&mut score, &item.table(0.0, |_| item.points()));
            possible.add(item);
        }
        let possible = possible.finish();
        for (score, possible) in score.iter_mut().zip(&possible) {
            *score /= possible;
        }
        if let Some(ckm) = &self.ckm {
            for (sitting, variance) in SittingId::first(self.sittings).zip(&mut variance) {
                *variance = if ckm.has_interval(sitting) {
                    *variance / possible[sitting].powi(2)
                } else {
                    f64::NAN
                };
                // CKM would give a blank sheet 50%.
                if ckm.omit_share(sitting) == 1.0 && sitting.index() >= self.class_size {
                    score[sitting] = f64::NAN;
                }
            }
        }
        MethodScores { score, variance }
    }

    /// Writes an item's values for the sittings from `first` on, with NaN where it was not shown.
    pub fn fill(&self, item: &JudgedItem<'_>, first: usize, values: &mut [f64]) {
        let table = self.by_code(item, f64::NAN);
        for (value, &code) in values.iter_mut().zip(&item.codes()[first..]) {
            *value = table[usize::from(code)];
        }
        if let Some(ckm) = &self.ckm {
            let shown = values
                .iter_mut()
                .zip(ckm.values(item, first))
                .filter(|(value, _)| !value.is_nan());
            for (value, by_ckm) in shown {
                *value = item.points() * by_ckm.score;
            }
        }
    }
}
