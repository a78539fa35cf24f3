//! Is one dimension enough? If so, what the model leaves unexplained is uncorrelated noise.

use nalgebra::DMatrix;

use super::expectation::{Likelihood, transposed};
use super::lanes::LANES;
use super::{Fit, Responses, Score};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimensionality {
    /// The largest eigenvalue of the residuals' correlations: a second dimension's strength, in
    /// items.
    pub eigenvalue: f64,
    /// What noise alone exceeds about one time in a hundred.
    pub noise_limit: f64,
}

/// Compares the residuals' first principal component with Tracy and Widom's law for pure noise.
pub fn dimensionality(responses: &Responses, fit: &Fit) -> Option<Dimensionality> {
    let (items, curves) = (responses.items(), fit.curves());
    let right = DMatrix::from_fn(items, LANES, |item, node| curves[item].right[node]);
    let (mut products, mut answers) = (DMatrix::<f64>::zeros(items, items), 0usize);
    for block in Likelihood::new(responses, &curves).blocks(0..responses.people()) {
        let mut residuals = &right * &block.posterior;
        for (column, person) in residuals
            .as_mut_slice()
            .chunks_exact_mut(items)
            .zip(block.people)
        {
            for (expected, &score) in column.iter_mut().zip(responses.row(person)) {
                answers += usize::from(score != Score::Missing);
                *expected = score.select(-*expected, 1.0 - *expected);
            }
        }
        products.gemm(1.0, &residuals, &transposed(&residuals), 1.0);
    }
    let lengths = products.diagonal().map(f64::sqrt);
    let correlations = DMatrix::from_fn(items, items, |a, b| {
        products[(a, b)] / (lengths[a] * lengths[b])
    });
    if !correlations.iter().all(|r| r.is_finite()) {
        return None;
    }
    let (n, k) = (answers as f64 / items as f64, items as f64);
    let edge = n.sqrt() + k.sqrt();
    let noise = (edge * edge + 2.02 * edge * (1.0 / n.sqrt() + 1.0 / k.sqrt()).cbrt()) / n;
    // Estimating ability takes one dimension from the residuals, and the rest share its variance.
    let seen = answers as f64 / responses.people() as f64;
    Some(Dimensionality {
        eigenvalue: correlations.symmetric_eigenvalues().max(),
        noise_limit: noise * seen / (seen - 1.0),
    })
}
