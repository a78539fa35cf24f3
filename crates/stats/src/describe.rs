//! Means, variances and correlations from running sums.

use crate::distribution::{normal_density, normal_quantile};

/// Sums from which a mean and a variance follow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sums {
    pub count: f64,
    pub sum: f64,
    pub squares: f64,
}

impl Sums {
    pub fn add(&mut self, value: f64) {
        self.add_times(value, 1.0);
    }

    pub fn add_times(&mut self, value: f64, times: f64) {
        self.count += times;
        self.sum += times * value;
        self.squares += times * value * value;
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }

    /// With n - 1. What is left of the sums' rounding errors counts as exactly 0.
    pub fn variance(&self) -> Option<f64> {
        let spread = self.squares - self.sum * self.sum / self.count;
        (self.count > 1.0).then(|| {
            if spread > 1e-10 * self.squares + 1e-20 {
                spread / (self.count - 1.0)
            } else {
                0.0
            }
        })
    }

    pub fn sd(&self) -> Option<f64> {
        self.variance().map(f64::sqrt)
    }
}

impl std::ops::Add for Sums {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }
}

impl FromIterator<f64> for Sums {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sums = Self::default();
        values.into_iter().for_each(|value| sums.add(value));
        sums
    }
}

/// Pearson's r of x with y, from groups that each share one x and give the sums of their y.
/// Undefined if either does not vary.
pub fn grouped_correlation(groups: impl IntoIterator<Item = (f64, Sums)>) -> Option<f64> {
    let (mut xs, mut ys, mut products) = (Sums::default(), Sums::default(), 0.0);
    for (x, y) in groups {
        xs.add_times(x, y.count);
        ys = ys + y;
        products += x * y.sum;
    }
    let spread = xs.sd()? * ys.sd()?;
    (spread > 0.0).then(|| {
        ((products - xs.sum * ys.sum / xs.count) / (xs.count - 1.0) / spread).clamp(-1.0, 1.0)
    })
}

/// The biserial correlation, r sqrt(p(1 - p)) / phi(inverse Phi(p)), from a point-biserial `r`.
pub fn biserial(r: f64, p: f64) -> Option<f64> {
    (p > 0.0 && p < 1.0).then(|| r * (p * (1.0 - p)).sqrt() / normal_density(normal_quantile(p)))
}

/// A value in whole billionths, in which ties are judged.
pub fn billionths(value: f64) -> i64 {
    (value * 1e9).round() as i64
}

/// Which values are in the lowest `share`: those at most the k-th lowest, with
/// k = max(1, floor(share n + 0.5)). Ties stay together.
pub fn lowest_share(values: impl Iterator<Item = f64>, share: f64) -> Vec<bool> {
    let values: Vec<i64> = values.map(billionths).collect();
    if values.is_empty() {
        return Vec::new();
    }
    let k = ((share * values.len() as f64 + 0.5 + 1e-9).floor() as usize).clamp(1, values.len());
    let cut = *values.clone().select_nth_unstable(k - 1).1;
    values.iter().map(|&value| value <= cut).collect()
}

/// The middle value, or the mean of the two.
pub fn median(mut values: Vec<f64>) -> Option<f64> {
    let count = values.len();
    let mut nth = |n: usize| *values.select_nth_unstable_by(n, f64::total_cmp).1;
    (count > 0).then(|| (nth((count - 1) / 2) + nth(count / 2)) / 2.0)
}
