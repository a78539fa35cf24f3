//! 95% confidence intervals.

use crate::describe::Sums;
use crate::distribution::{Z_95, f_quantile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// Wilson's score interval for a `share` of `count`.
pub fn wilson(share: f64, count: f64) -> Option<Interval> {
    let shrink = Z_95 * Z_95 / count;
    let centre = (share + shrink / 2.0) / (1.0 + shrink);
    let half =
        Z_95 * (share * (1.0 - share) / count + shrink / (4.0 * count)).sqrt() / (1.0 + shrink);
    (count > 0.0).then(|| Interval {
        low: (centre - half).max(0.0),
        high: (centre + half).min(1.0),
    })
}

/// Clopper and Pearson's exact interval for `successes` in `trials`.
pub fn clopper_pearson(successes: usize, trials: usize) -> Option<Interval> {
    let upper = |x: usize| {
        let (hits, misses) = (x as f64 + 1.0, (trials - x) as f64);
        f_quantile(0.975, 2.0 * hits, 2.0 * misses).map_or(1.0, |f| hits * f / (misses + hits * f))
    };
    (trials > 0).then(|| Interval {
        low: 1.0 - upper(trials - successes),
        high: upper(successes),
    })
}

/// Fisher's interval for a correlation among `count` pairs; it needs four.
pub fn correlation(r: f64, count: f64) -> Option<Interval> {
    let half = Z_95 / (count - 3.0).sqrt();
    (count > 3.0).then(|| Interval {
        low: (r.atanh() - half).tanh(),
        high: (r.atanh() + half).tanh(),
    })
}

/// Student's interval for a mean.
pub fn mean(values: &Sums) -> Option<Interval> {
    let error = (values.variance()? / values.count).sqrt();
    let half = f_quantile(0.95, 1.0, values.count - 1.0)?.sqrt() * error;
    values.mean().map(|mean| Interval {
        low: mean - half,
        high: mean + half,
    })
}

/// Newcombe's interval for the first share less the second, each given with its count.
pub fn difference(first: (f64, f64), second: (f64, f64)) -> Option<Interval> {
    let (a, b) = (wilson(first.0, first.1)?, wilson(second.0, second.1)?);
    let centre = first.0 - second.0;
    Some(Interval {
        low: centre - (first.0 - a.low).hypot(b.high - second.0),
        high: centre + (a.high - first.0).hypot(second.0 - b.low),
    })
}
