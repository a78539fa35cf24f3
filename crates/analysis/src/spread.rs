//! The centre and spread of some scores.

use exam::Figure;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use stats::describe::{Sums, median};
use stats::interval;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: Figure,
    /// The mean's 95% interval.
    pub low: Figure,
    pub high: Figure,
    pub sd: Figure,
    pub median: Figure,
    pub min: Figure,
    pub max: Figure,
}

impl Spread {
    pub(crate) fn of(values: impl Iterator<Item = f64>) -> Self {
        let values = values.filter(|value| value.is_finite()).collect_vec();
        let sums: Sums = values.iter().copied().collect();
        let (low, high) = crate::limits(interval::mean(&sums));
        let range = values.iter().copied().minmax().into_option();
        Self {
            mean: sums.mean().into(),
            low,
            high,
            sd: sums.sd().into(),
            min: range.map(|range| range.0).into(),
            max: range.map(|range| range.1).into(),
            median: median(values).into(),
        }
    }
}
