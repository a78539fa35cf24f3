//! One method's reliability, whether or not everyone saw the same items.

use exam::ItemId;
use results::Reliability;
use rustc_hash::FxHashMap;
use scoring::MethodValues;
use stats::describe::Sums;
use stats::pairwise::PairwiseCovariances;
use stats::reliability;

use crate::spread::limits;

/// Matrices of this many items by as many take about 100 MB.
const MOST_IN_A_MATRIX: usize = 2000;

/// What alpha with one item changed or left out is worked out from.
#[derive(Default)]
pub(crate) enum AlphaBasis {
    /// Everyone saw every item.
    Complete { item_variances: f64 },
    /// Not everyone did. Alpha without each item, by its index.
    Pairwise {
        without: FxHashMap<ItemId, Option<f64>>,
    },
    #[default]
    None,
}

#[derive(Default)]
pub(crate) struct Alpha {
    value: Option<f64>,
    as_sat: Option<f64>,
    /// The number of items that it is for.
    length: usize,
    pub basis: AlphaBasis,
}

impl Alpha {
    /// `totals` are those of the class.
    pub fn new(values: &MethodValues<'_>, totals: &[f64], item_variances: f64) -> Self {
        let items = &values.items;
        if items.iter().any(|item| item.counts[0] > 0) {
            return if totals.len() > 1 {
                Self::pairwise(values)
            } else {
                Self::default()
            };
        }
        let variance = totals.iter().copied().collect::<Sums>().variance();
        Self {
            value: variance
                .and_then(|variance| reliability::alpha(items.len(), item_variances, variance)),
            as_sat: None,
            length: items.len(),
            basis: AlphaBasis::Complete { item_variances },
        }
    }

    fn pairwise(values: &MethodValues<'_>) -> Self {
        let (items, students) = (&values.items, values.class_size);
        let mean_length =
            items.iter().map(|item| item.seen()).sum::<usize>() as f64 / students as f64;
        let fill =
            |item: usize, first: usize, cells: &mut [f64]| values.fill(items[item], first, cells);
        let covariances =
            if items.len() > MOST_IN_A_MATRIX || mean_length * 4.0 < items.len() as f64 {
                PairwiseCovariances::sparse(students, items.len(), fill)
            } else {
                PairwiseCovariances::dense(students, items.len(), fill)
            };
        // Where some items were never seen together there is no whole pool to speak of.
        let pool = if covariances.is_complete() {
            items.len() as f64
        } else {
            mean_length
        };
        let (value, without) = covariances.alphas(pool);
        Self {
            value,
            as_sat: value
                .filter(|_| pool > mean_length + 0.5)
                .map(|alpha| reliability::lengthened(alpha, mean_length / pool)),
            length: pool.round() as usize,
            basis: AlphaBasis::Pairwise {
                without: items.iter().map(|item| item.id).zip(without).collect(),
            },
        }
    }

    /// With its limits, and the standard error of the class's `scores`.
    pub fn reliability(&self, scores: &[f64]) -> Reliability {
        let sd = scores
            .iter()
            .copied()
            .filter(|score| score.is_finite())
            .collect::<Sums>()
            .sd();
        let (low, high) = limits(
            self.value
                .and_then(|alpha| reliability::feldt(alpha, scores.len(), self.length)),
        );
        Reliability {
            alpha: self.value.into(),
            low,
            high,
            sem: self
                .as_sat
                .or(self.value)
                .zip(sd)
                .map(|(alpha, sd)| sd * (1.0 - alpha).max(0.0).sqrt())
                .into(),
            alpha_as_sat: self.as_sat.into(),
        }
    }
}
