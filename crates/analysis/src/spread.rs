//! The centre and spread of some scores.

use exam::Figure;
use itertools::Itertools;
use results::spread::Spread;
use stats::describe::{Sums, median};
use stats::interval::{self, Interval};

pub(crate) fn of(values: impl Iterator<Item = f64>) -> Spread {
    let values = values.filter(|value| value.is_finite()).collect_vec();
    let sums: Sums = values.iter().copied().collect();
    let (low, high) = limits(interval::mean(&sums));
    let range = values.iter().copied().minmax().into_option();
    Spread {
        mean: sums.mean().into(),
        low,
        high,
        sd: sums.sd().into(),
        min: range.map(|range| range.0).into(),
        max: range.map(|range| range.1).into(),
        median: median(values).into(),
    }
}

/// Of those who have a decision.
pub(crate) fn pass_rate(passed: impl Iterator<Item = Option<bool>>) -> Figure {
    passed
        .flatten()
        .map(f64::from)
        .collect::<Sums>()
        .mean()
        .into()
}

/// An interval's ends, as results give them.
pub(crate) fn limits(interval: Option<Interval>) -> (Figure, Figure) {
    interval.map_or_else(Default::default, |interval| {
        (interval.low.into(), interval.high.into())
    })
}
