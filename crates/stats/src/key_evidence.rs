//! Which option behaves like the key? A Bayesian comparison that needs no large sample.
//!
//! Under "S is the key", a person of standardised ability z knows the answer with probability
//! logistic(slope (z - difficulty)). One who does not know picks among all the options, by shares
//! that have a Dirichlet prior. So S follows a three-parameter curve, whose parameters are summed
//! out over a grid, and the other options share the remainder whatever the ability.

use std::sync::LazyLock;

use libm::lgamma;
use nalgebra::{DMatrix, DVector};

/// Abilities are counted in this many bins, [`BIN_WIDTH`] apart and centred on 0.
pub const BINS: usize = 15;
const BIN_WIDTH: f64 = 0.4;
/// How many of each bin chose an option.
pub type Counts = [f64; BINS];

/// Each with its prior weight. They are lower than IRT's, as z is measured with error.
const SLOPES: [(f64, f64); 5] = [
    (0.45, 0.08),
    (0.7, 0.27),
    (1.0, 0.37),
    (1.35, 0.21),
    (1.8, 0.07),
];
const DIFFICULTIES: [f64; 13] = [
    -3.0, -2.5, -2.0, -1.5, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0,
];
const FLOORS: [f64; 10] = [0.02, 0.07, 0.13, 0.2, 0.28, 0.37, 0.47, 0.58, 0.7, 0.84];
/// The Dirichlet weight of each option among those who do not know.
const APPEAL: f64 = 3.5;
/// The Dirichlet weight of each accepted option among those who choose one of them.
const SPLIT: f64 = 5.0;

/// A kind of sound item.
struct Kind {
    share: f64,
    /// The mean and SD of its difficulty.
    difficulty: [f64; 2],
    /// The Dirichlet weight of its most tempting distractor.
    lure: f64,
}

/// An ordinary item, and a hard one built on a common misconception. Without the second, every
/// popular distractor would look like a key.
const KINDS: [Kind; 2] = [
    Kind {
        share: 0.8,
        difficulty: [0.0, 1.0],
        lure: APPEAL,
    },
    Kind {
        share: 0.2,
        difficulty: [0.7, 0.7],
        lure: 4.0 * APPEAL,
    },
];

/// The bin of a standardised ability.
pub fn bin(z: f64) -> usize {
    (z / BIN_WIDTH + BINS as f64 / 2.0).clamp(0.0, BINS as f64 - 1.0) as usize
}

/// A column for each slope, difficulty and floor in turn: the log chance of a hit in each bin, then
/// of a miss.
static CURVES: LazyLock<DMatrix<f64>> = LazyLock::new(|| {
    let grid = SLOPES.into_iter().flat_map(|(slope, _)| {
        DIFFICULTIES
            .into_iter()
            .flat_map(move |difficulty| FLOORS.map(|floor| (slope, difficulty, floor)))
    });
    let logs = |(slope, difficulty, floor): (f64, f64, f64)| {
        let hit: Counts = std::array::from_fn(|bin| {
            let z = (bin as f64 - (BINS / 2) as f64) * BIN_WIDTH;
            floor + (1.0 - floor) / (1.0 + (-slope * (z - difficulty)).exp())
        });
        hit.map(f64::ln)
            .into_iter()
            .chain(hit.map(|p| (1.0 - p).ln()))
    };
    DMatrix::from_iterator(
        2 * BINS,
        SLOPES.len() * DIFFICULTIES.len() * FLOORS.len(),
        grid.flat_map(logs),
    )
});

/// The log probability of the choices if `accepted` are the right options, up to a constant:
/// the difference of two is the log of a Bayes factor. At least one option must be left over.
pub fn log_evidence(options: &[Counts], accepted: &[usize]) -> f64 {
    let (mut observed, mut totals) = (DVector::zeros(2 * BINS), [Vec::new(), Vec::new()]);
    for (option, counts) in options.iter().enumerate() {
        let side = usize::from(!accepted.contains(&option));
        observed.as_mut_slice()[side * BINS..]
            .iter_mut()
            .zip(counts)
            .for_each(|(sum, count)| *sum += count);
        totals[side].push(counts.iter().sum::<f64>());
    }
    let [hits, misses] = totals;
    let logs = CURVES.tr_mul(&observed);
    let top = logs.max();
    let likelihoods = logs.map(|log| {
        if log > top - 20.0 {
            (log - top).exp()
        } else {
            0.0
        }
    });
    let by_kind = |kind: &Kind| {
        let floors = floor_prior(
            APPEAL * hits.len() as f64,
            APPEAL * (misses.len() as f64 - 1.0) + kind.lure,
        );
        let difficulties = normalised(DIFFICULTIES.map(|difficulty| {
            (-0.5 * ((difficulty - kind.difficulty[0]) / kind.difficulty[1]).powi(2)).exp()
        }));
        let priors = SLOPES
            .into_iter()
            .flat_map(|(_, slope)| difficulties.map(|difficulty| slope * difficulty));
        let by_curve = |(prior, likelihoods): (f64, &[f64])| {
            prior
                * floors
                    .iter()
                    .zip(likelihoods)
                    .map(|(floor, likelihood)| floor * likelihood)
                    .sum::<f64>()
        };
        let curve: f64 = priors
            .zip(likelihoods.as_slice().chunks(FLOORS.len()))
            .map(by_curve)
            .sum();
        let lures: Vec<f64> = (0..misses.len())
            .map(|lure| {
                log_dirichlet_multinomial(
                    &misses,
                    |option| if option == lure { kind.lure } else { APPEAL },
                )
            })
            .collect();
        (kind.share * curve / misses.len() as f64).ln() + log_sum_exp(&lures)
    };
    top + log_sum_exp(&KINDS.each_ref().map(by_kind)) + log_dirichlet_multinomial(&hits, |_| SPLIT)
}

fn normalised<const N: usize>(weights: [f64; N]) -> [f64; N] {
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The mass that Beta(a, b) puts around each of the floors.
fn floor_prior(a: f64, b: f64) -> [f64; FLOORS.len()] {
    normalised(std::array::from_fn(|at| {
        let width =
            FLOORS.get(at + 1).unwrap_or(&1.0) - if at == 0 { -FLOORS[0] } else { FLOORS[at - 1] };
        FLOORS[at].powf(a - 1.0) * (1.0 - FLOORS[at]).powf(b - 1.0) * width
    }))
}

fn log_dirichlet_multinomial(counts: &[f64], weight: impl Fn(usize) -> f64) -> f64 {
    let all: f64 = (0..counts.len()).map(&weight).sum();
    let each = counts
        .iter()
        .enumerate()
        .map(|(option, count)| lgamma(weight(option) + count) - lgamma(weight(option)));
    lgamma(all) - lgamma(all + counts.iter().sum::<f64>()) + each.sum::<f64>()
}

fn log_sum_exp(terms: &[f64]) -> f64 {
    let top = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    top + terms
        .iter()
        .map(|term| (term - top).exp())
        .sum::<f64>()
        .ln()
}
