//! Alpha for items that not everyone has, from the covariance of each pair over the people who have
//! both.

use std::ops::{Add, Sub};

use nalgebra::DMatrix;

/// Values that are summed, and how many they are.
#[derive(Clone, Copy, Default)]
struct Total {
    sum: f64,
    count: f64,
}

impl Total {
    fn mean(self) -> f64 {
        self.sum / self.count
    }
}

impl Add for Total {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            count: self.count + other.count,
        }
    }
}

impl Sub for Total {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            sum: self.sum - other.sum,
            count: self.count - other.count,
        }
    }
}

/// Sums over the people who have both of two items.
#[derive(Clone, Copy, Default)]
struct Pair {
    people: f64,
    first: f64,
    second: f64,
    products: f64,
}

/// One item's variance, and its covariances with the others. Each needs two people.
#[derive(Clone, Copy, Default)]
struct ItemTotals {
    variance: Total,
    covariances: Total,
}

impl ItemTotals {
    fn of(item: usize, pairs: impl Iterator<Item = (usize, Pair)>) -> Self {
        let mut totals = Self::default();
        for (
            other,
            Pair {
                people,
                first,
                second,
                products,
            },
        ) in pairs.filter(|(_, pair)| pair.people > 1.0)
        {
            let total = if other == item {
                &mut totals.variance
            } else {
                &mut totals.covariances
            };
            *total = *total
                + Total {
                    sum: (products - first * second / people) / (people - 1.0),
                    count: 1.0,
                };
        }
        totals
    }
}

/// In both constructors, `fill(item, first_person, values)` writes an item's values for a run of
/// people, NaN where missing.
pub struct PairwiseCovariances(Vec<ItemTotals>);

impl PairwiseCovariances {
    /// By matrix products, which is quickest where people have most of the items.
    pub fn dense(people: usize, items: usize, fill: impl Fn(usize, usize, &mut [f64])) -> Self {
        const BLOCK: usize = 512;
        let [mut products, mut sums, mut counts] = [(); 3].map(|()| DMatrix::zeros(items, items));
        for first in (0..people).step_by(BLOCK) {
            let rows = BLOCK.min(people - first);
            let mut values = DMatrix::zeros(rows, items);
            values
                .as_mut_slice()
                .chunks_mut(rows)
                .enumerate()
                .for_each(|(item, column)| fill(item, first, column));
            let present = values.map(|value: f64| f64::from(!value.is_nan()));
            values.apply(|value| *value = if value.is_nan() { 0.0 } else { *value });
            let transposed = values.transpose();
            products.gemm(1.0, &transposed, &values, 1.0);
            sums.gemm(1.0, &transposed, &present, 1.0);
            counts.gemm(1.0, &present.transpose(), &present, 1.0);
        }

        let pair = |a: usize, b: usize| Pair {
            people: counts[(b, a)],
            first: sums[(a, b)],
            second: sums[(b, a)],
            products: products[(b, a)],
        };
        Self(
            (0..items)
                .map(|item| {
                    ItemTotals::of(item, (0..items).map(|other| (other, pair(item, other))))
                })
                .collect(),
        )
    }

    /// By visiting only the pairs that somebody has, so that a large pool needs no matrix of items
    /// by items.
    pub fn sparse(people: usize, items: usize, fill: impl Fn(usize, usize, &mut [f64])) -> Self {
        let (mut by_person, mut values) = (vec![Vec::new(); people], vec![0.0; people]);
        for item in 0..items {
            fill(item, 0, &mut values);
            let present = by_person
                .iter_mut()
                .zip(&values)
                .filter(|(_, value)| !value.is_nan());
            present.for_each(|(own, &value)| own.push((item, value)));
        }
        let (mut pairs, mut met) = (vec![Pair::default(); items], Vec::new());
        let of_item = |item: usize| {
            fill(item, 0, &mut values);
            for (own, &first) in by_person
                .iter()
                .zip(&values)
                .filter(|(_, value)| !value.is_nan())
            {
                for &(other, second) in own {
                    let pair = &mut pairs[other];
                    if pair.people == 0.0 {
                        met.push(other);
                    }
                    pair.people += 1.0;
                    pair.first += first;
                    pair.second += second;
                    pair.products += first * second;
                }
            }
            ItemTotals::of(
                item,
                met.drain(..)
                    .map(|other| (other, std::mem::take(&mut pairs[other]))),
            )
        };
        Self((0..items).map(of_item).collect())
    }

    /// Whether every pair has a covariance.
    pub fn is_complete(&self) -> bool {
        self.0
            .iter()
            .all(|item| item.variance.count + item.covariances.count == self.0.len() as f64)
    }

    /// Alpha of `length` items like these, then the same with each item left out in turn.
    /// It comes from the mean variance and the mean covariance, so missing pairs do no harm.
    pub fn alphas(&self, length: f64) -> (Option<f64>, Vec<Option<f64>>) {
        let variances = self
            .0
            .iter()
            .fold(Total::default(), |all, item| all + item.variance);
        let covariances = self
            .0
            .iter()
            .fold(Total::default(), |all, item| all + item.covariances);
        let alpha = |variances: Total, covariances: Total, length: f64| {
            let spread = variances.mean() + (length - 1.0) * covariances.mean();
            (length > 1.0 && spread > 1e-12).then(|| length * covariances.mean() / spread)
        };
        // Each covariance is counted under both of its items.
        let without = |item: &ItemTotals| {
            alpha(
                variances - item.variance,
                covariances - item.covariances - item.covariances,
                length - 1.0,
            )
        };
        (
            alpha(variances, covariances, length),
            self.0.iter().map(without).collect(),
        )
    }
}
