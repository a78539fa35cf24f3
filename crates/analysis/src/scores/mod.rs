//! Every sitting's score under each method, and each method's reliability.

mod alpha;
mod ckm_table;

use alpha::Alpha;
pub(crate) use alpha::AlphaBasis;
use ckm_table::CkmTable;
use exam::{Role, Test};
use scoring::ckm::{Estimate, Knowledge};
use scoring::{Method, Outcome, PerMethod};
use stats::describe::Sums;

use crate::class::map_all;
use crate::judged::{Judged, accumulate};
use crate::results::Reliability;

pub(crate) struct Scores {
    /// One for each sitting.
    pub outcomes: Vec<OutcomeCounts>,
    /// Points earned and points shown, on the analysed items.
    pub total: Vec<f64>,
    pub possible: Vec<f64>,
    /// `None` where the method is not available.
    pub by_method: PerMethod<Option<MethodScores>>,
}

/// How many of a sitting's right-or-wrong items had each outcome.
#[derive(Clone, Copy)]
pub(crate) struct OutcomeCounts {
    pub correct: u16,
    pub incorrect: u16,
    pub omitted: u16,
}

impl OutcomeCounts {
    pub fn answered(self) -> u16 {
        self.correct + self.incorrect
    }

    pub fn shown(self) -> u16 {
        self.answered() + self.omitted
    }
}

pub(crate) struct MethodScores {
    pub score: Vec<f64>,
    /// For CKM; NaN where there is no interval.
    pub variance: Vec<f64>,
    pub reliability: Reliability,
    pub alpha_basis: AlphaBasis,
}

impl Scores {
    pub fn new(test: &Test, items: &[Judged<'_>], class_size: usize) -> Self {
        let sittings = test.sittings.len();
        let outcomes = count_outcomes(items.iter(), sittings);
        let (mut total, mut possible) = (vec![0.0; sittings], Possible::new(sittings));
        for item in items.iter().filter(|item| item.role == Role::Analysed) {
            accumulate(&mut total, item.codes(), &item.table(0.0, |judgement| item.points() * judgement.credit));
            possible.add(item);
        }
        let all: Vec<&Judged<'_>> = items.iter().collect();
        let methods = map_all(sittings * items.len(), &Method::ALL, |&method| {
            MethodScores::new(method, &all, &outcomes, class_size, test.by_position_only)
        });
        let mut methods = methods.into_iter();
        Self {
            outcomes,
            total,
            possible: possible.finish(),
            by_method: PerMethod::from_fn(|_| methods.next().flatten()),
        }
    }

    /// What students are ranked by.
    pub fn proportion(&self, sitting: usize) -> f64 {
        if self.possible[sitting] > 0.0 { self.total[sitting] / self.possible[sitting] } else { 0.0 }
    }

    pub fn score(&self, method: Method, sitting: usize) -> Option<f64> {
        self.by_method[method].as_ref().map(|scores| scores.score[sitting]).filter(|score| score.is_finite())
    }

    pub fn estimate(&self, method: Method, sitting: usize) -> Option<Estimate> {
        let variance = self.by_method[method].as_ref()?.variance[sitting];
        Some(Estimate::new(self.score(method, sitting)?, Some(variance).filter(|variance| variance.is_finite())))
    }
}

pub(crate) fn count_outcomes<'a>(items: impl Iterator<Item = &'a Judged<'a>>, sittings: usize) -> Vec<OutcomeCounts> {
    // The three counts share a word, so that one pass adds them all.
    let mut packed = vec![0u64; sittings];
    for item in items.filter(|item| item.enters(Method::Ckm)) {
        accumulate(&mut packed, item.codes(), &item.table(0, |judgement| 1 << (16 * judgement.outcome as u64)));
    }
    let unpack = |counts: u64| {
        let count = |outcome: Outcome| (counts >> (16 * outcome as u64)) as u16;
        OutcomeCounts {
            correct: count(Outcome::Correct),
            incorrect: count(Outcome::Incorrect),
            omitted: count(Outcome::Omitted),
        }
    };
    packed.into_iter().map(unpack).collect()
}

/// Each sitting's points shown.
struct Possible {
    to_everyone: f64,
    to_some: Vec<f64>,
}

impl Possible {
    fn new(sittings: usize) -> Self {
        Self { to_everyone: 0.0, to_some: vec![0.0; sittings] }
    }

    fn add(&mut self, item: &Judged<'_>) {
        if item.has_gaps {
            accumulate(&mut self.to_some, item.codes(), &item.table(0.0, |_| item.points()));
        } else {
            self.to_everyone += item.points();
        }
    }

    fn finish(self) -> Vec<f64> {
        self.to_some.into_iter().map(|points| points + self.to_everyone).collect()
    }
}

impl MethodScores {
    /// Over `all` the items given, of which the method takes those that it can score.
    pub fn new(
        method: Method,
        all: &[&Judged<'_>],
        outcomes: &[OutcomeCounts],
        class_size: usize,
        by_position_only: bool,
    ) -> Option<Self> {
        let sittings = outcomes.len();
        let items: Vec<&Judged<'_>> = all.iter().copied().filter(|item| item.enters(method)).collect();
        let needs_options = method == Method::Formula || method.is_ckm();
        if items.is_empty() && method != Method::Dichotomous
            || needs_options && items.iter().any(|item| item.n.is_none() && !item.is_partial)
        {
            return None;
        }
        let ckm = Knowledge::of(method).map(|knowledge| CkmTable::new(knowledge, &items, outcomes));
        let values = Values { method, items: &items, ckm: ckm.as_ref(), class_size };
        let Totals { mut earned, mut variance, item_variances } = values.totals(sittings);
        let alpha = if by_position_only {
            Alpha::default()
        } else {
            Alpha::new(&values, &earned[..class_size], item_variances)
        };

        let mut possible = Possible::new(sittings);
        items.iter().for_each(|item| possible.add(item));
        for &item in all.iter().filter(|item| item.role == Role::Everyone && !method.is_ckm()) {
            accumulate(&mut earned, item.codes(), &item.table(0.0, |_| item.points()));
            possible.add(item);
        }
        let possible = possible.finish();
        let mut score: Vec<f64> =
            earned.into_iter().zip(&possible).map(|(earned, possible)| earned / possible).collect();
        if let Some(ckm) = &ckm {
            for (sitting, variance) in variance.iter_mut().enumerate() {
                *variance = if ckm.has_interval(sitting) { *variance / possible[sitting].powi(2) } else { f64::NAN };
                // CKM would give a blank sheet 50%.
                if ckm.omit_share(sitting) == 1.0 && sitting >= class_size {
                    score[sitting] = f64::NAN;
                }
            }
        }
        Some(Self { reliability: alpha.reliability(&score[..class_size]), alpha_basis: alpha.basis, score, variance })
    }
}

/// What each answer to the `items` is worth under one method, in points.
struct Values<'a> {
    method: Method,
    items: &'a [&'a Judged<'a>],
    ckm: Option<&'a CkmTable>,
    class_size: usize,
}

/// The sums of those values.
struct Totals {
    /// For each sitting; `variance` is CKM's alone.
    earned: Vec<f64>,
    variance: Vec<f64>,
    /// The sum of each item's variance over the class.
    item_variances: f64,
}

impl Values<'_> {
    fn by_code(&self, item: &Judged<'_>, not_shown: f64) -> Vec<f64> {
        item.table(not_shown, |judgement| item.points() * item.value(self.method, judgement))
    }

    fn totals(&self, sittings: usize) -> Totals {
        let (mut earned, mut item_variances) = (vec![0.0; sittings], 0.0);
        let mut variance = vec![0.0; if self.ckm.is_some() { sittings } else { 0 }];
        for &item in self.items {
            let (mut sums, points) = (Sums::default(), item.points());
            if let Some(ckm) = self.ckm {
                let cells = earned.iter_mut().zip(&mut variance).zip(ckm.values(item, 0));
                for (sitting, ((earned, variance), [value, spread])) in cells.enumerate() {
                    *earned += points * value;
                    *variance += points * points * spread;
                    sums.add_times(points * value, f64::from(sitting < self.class_size));
                }
            } else {
                let table = self.by_code(item, 0.0);
                accumulate(&mut earned, item.codes(), &table);
                table.iter().zip(&item.counts).for_each(|(&value, &count)| sums.add_times(value, count as f64));
            }
            item_variances += sums.variance().unwrap_or(0.0);
        }
        Totals { earned, variance, item_variances }
    }

    /// Writes an item's values for the sittings from `first` on; NaN where it was not shown.
    fn fill(&self, item: &Judged<'_>, first: usize, values: &mut [f64]) {
        let table = self.by_code(item, f64::NAN);
        values.iter_mut().zip(&item.codes()[first..]).for_each(|(value, &code)| *value = table[usize::from(code)]);
        if let Some(ckm) = self.ckm {
            let shown = values.iter_mut().zip(ckm.values(item, first)).filter(|(value, _)| !value.is_nan());
            shown.for_each(|(value, [ckm_value, _])| *value = item.points() * ckm_value);
        }
    }
}
