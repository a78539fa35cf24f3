//! One-way repeated-measures analysis of variance. Scores have a row for each subject and a column
//! for each occasion.

use nalgebra::{DMatrix, DVector};

use crate::describe::Sums;
use crate::distribution::{chi_square_tail, f_tail};

/// The scores; NaN where one is missing.
pub type Scores = DMatrix<f64>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FTest {
    /// Undefined where there is no error variance.
    pub f: Option<f64>,
    pub df1: usize,
    pub df2: usize,
}

impl FTest {
    fn new(effect: f64, error: f64, df1: usize, df2: usize) -> Self {
        let defined = df1 > 0 && df2 > 0 && error > 1e-12 * effect + 1e-20;
        Self {
            f: defined.then(|| (effect / df1 as f64) / (error / df2 as f64)),
            df1,
            df2,
        }
    }

    /// With both degrees of freedom scaled by `epsilon`.
    pub fn p(&self, epsilon: f64) -> Option<f64> {
        f_tail(
            self.f?,
            epsilon * self.df1 as f64,
            epsilon * self.df2 as f64,
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SumsOfSquares {
    pub subjects: f64,
    pub occasions: f64,
    pub error: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RepeatedMeasures {
    pub squares: SumsOfSquares,
    pub test: FTest,
    /// Mauchly's W and its p; they need as many subjects as occasions, and three of those.
    pub mauchly: Option<(f64, f64)>,
    pub greenhouse_geisser: Option<f64>,
    /// Capped at 1.
    pub huynh_feldt: Option<f64>,
    pub pairs: Vec<Pair>,
}

/// A paired t test of two occasions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub first: usize,
    pub second: usize,
    /// First less second.
    pub difference: f64,
    pub p_holm: Option<f64>,
}

/// The analysis of complete scores; it needs two subjects and two occasions.
pub fn repeated_measures(scores: &Scores) -> Option<RepeatedMeasures> {
    let (subjects, occasions) = scores.shape();
    if subjects < 2 || occasions < 2 {
        return None;
    }
    let (grand, by_subject, by_occasion) = (scores.mean(), scores.column_mean(), scores.row_mean());
    let residuals = DMatrix::from_fn(subjects, occasions, |s, o| {
        scores[(s, o)] - by_subject[s] - by_occasion[o] + grand
    });
    let squares = SumsOfSquares {
        subjects: occasions as f64 * by_subject.add_scalar(-grand).norm_squared(),
        occasions: subjects as f64 * by_occasion.add_scalar(-grand).norm_squared(),
        error: residuals.norm_squared(),
    };
    let test = FTest::new(
        squares.occasions,
        squares.error,
        occasions - 1,
        (subjects - 1) * (occasions - 1),
    );

    // The residuals' cross-products have the eigenvalues of the orthonormal contrasts', and a 0.
    let products = residuals.transpose() * &residuals;
    let (n, p) = (subjects as f64, occasions as f64 - 1.0);
    let greenhouse_geisser = test
        .f
        .map(|_| squares.error.powi(2) / (p * products.norm_squared()));
    let huynh_feldt = greenhouse_geisser.map(|gg| match p * (n - 1.0 - p * gg) {
        room if room > 1e-9 => ((n * p * gg - 2.0) / room).min(1.0),
        _ => 1.0,
    });
    let mauchly = (test.f.is_some() && occasions > 2 && subjects >= occasions)
        .then(|| mauchly(products * (p / squares.error), n - 1.0))
        .flatten();
    Some(RepeatedMeasures {
        squares,
        test,
        mauchly,
        greenhouse_geisser,
        huynh_feldt,
        pairs: pairs(scores),
    })
}

/// As R's `mauchly.test`, from residual cross-products scaled to a mean eigenvalue of 1.
fn mauchly(scaled: DMatrix<f64>, df: f64) -> Option<(f64, f64)> {
    let occasions = scaled.nrows() as f64;
    let p = occasions - 1.0;
    // Adding the projection on the constant turns the zero eigenvalue into 1.
    let w = scaled.add_scalar(1.0 / occasions).determinant();
    let rho = 1.0 - (2.0 * p * p + p + 2.0) / (6.0 * p * df);
    let second_order =
        (p + 2.0) * (p - 1.0) * (p - 2.0) * (2.0 * p.powi(3) + 6.0 * p * p + 3.0 * occasions + 2.0)
            / (288.0 * (df * p * rho).powi(2));
    let (z, f) = (-df * rho * w.ln(), p * (p + 1.0) / 2.0 - 1.0);
    let (first, second) = (chi_square_tail(z, f)?, chi_square_tail(z, f + 4.0)?);
    Some((w, (first + second_order * (second - first)).min(1.0)))
}

fn pairs(scores: &Scores) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for first in 0..scores.ncols() {
        for second in first + 1..scores.ncols() {
            let sums: Sums = scores
                .column(first)
                .iter()
                .zip(scores.column(second))
                .map(|(a, b)| a - b)
                .collect();
            let difference = sums.sum / sums.count;
            let p = sums.variance().and_then(|variance| {
                f_tail(
                    difference * difference * sums.count / variance,
                    1.0,
                    sums.count - 1.0,
                )
            });
            pairs.push(Pair {
                first,
                second,
                difference,
                p_holm: p,
            });
        }
    }
    let mut ascending: Vec<&mut f64> = pairs
        .iter_mut()
        .filter_map(|pair| pair.p_holm.as_mut())
        .collect();
    ascending.sort_by(|a, b| a.total_cmp(b));
    let (count, mut floor) = (ascending.len(), 0.0);
    for (rank, p) in ascending.into_iter().enumerate() {
        floor = (*p * (count - rank) as f64).clamp(floor, 1.0);
        *p = floor;
    }
    pairs
}

/// The F for occasions in the least-squares model score = subject + occasion, on every score
/// there is. Subjects are absorbed, which leaves a system as small as the number of occasions.
pub fn all_scores(scores: &Scores) -> FTest {
    let occasions = scores.ncols();
    let (mut normal, mut adjusted) = (
        DMatrix::<f64>::zeros(occasions, occasions),
        DVector::zeros(occasions),
    );
    let (mut within, mut within_df) = (0.0, 0);
    for row in scores.row_iter() {
        let sat: Vec<usize> = (0..occasions)
            .filter(|&occasion| !row[occasion].is_nan())
            .collect();
        let share = 1.0 / sat.len() as f64;
        let mean = sat.iter().map(|&occasion| row[occasion]).sum::<f64>() * share;
        for &occasion in &sat {
            adjusted[occasion] += row[occasion] - mean;
            within += (row[occasion] - mean).powi(2);
            normal[(occasion, occasion)] += 1.0;
            sat.iter()
                .for_each(|&other| normal[(occasion, other)] -= share);
        }
        within_df += sat.len().saturating_sub(1);
    }
    let eigen = normal.symmetric_eigen();
    let estimable = || (0..occasions).filter(|&axis| eigen.eigenvalues[axis] > 1e-6);
    let effect: f64 = estimable()
        .map(|axis| {
            eigen.eigenvectors.column(axis).dot(&adjusted).powi(2) / eigen.eigenvalues[axis]
        })
        .sum();
    let rank = estimable().count();
    FTest::new(
        effect,
        within - effect,
        rank,
        within_df.saturating_sub(rank),
    )
}
