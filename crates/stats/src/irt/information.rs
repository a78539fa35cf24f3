//! Standard errors from the observed information, by Louis's identity: what complete data would
//! give, less the posterior variance of each person's gradient.

use multiversion::multiversion;
use nalgebra::{DMatrix, Matrix3};

use super::curve::{Curve, Raw, derivatives, tabulate};
use super::expectation::{Counts, Likelihood, columns, transposed};
use super::lanes::{LANES, Lanes, NODES};
use super::{Fit, Priors, Responses, Score};

/// A node with less of a person's posterior than this adds nothing that shows in an error.
const NEGLIGIBLE: f64 = 1e-5;

/// The standard errors of one item's slope, intercept and lower asymptote, and of its difficulty, b
/// = -d/a.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandardErrors {
    pub a: f64,
    pub d: f64,
    pub c: f64,
    pub b: f64,
}

/// Each item's standard errors, priors included. `None` where the
/// information is singular. The fit was to `people`, of whom `responses` may be a sample.
pub fn standard_errors(
    responses: &Responses,
    people: usize,
    fit: &Fit,
    priors: &Priors,
) -> Option<Vec<StandardErrors>> {
    let (items, width) = (responses.items(), fit.model.parameters_per_item());
    let curves = fit.curves();
    let likelihood = Likelihood::new(responses, &curves);
    let mut posterior = DMatrix::zeros(LANES, responses.people());
    likelihood.blocks(0..responses.people()).for_each(|block| {
        posterior
            .columns_range_mut(block.people)
            .copy_from(&block.posterior)
    });

    // Parameter r of item j is row r * items + j. Only the lower triangle is filled.
    let gradients = Gradients {
        responses,
        posterior,
        curves: &curves,
        size: width * items,
    };
    let mut information =
        gradients.products_of_means() * (people as f64 / responses.people() as f64);
    // A sample is not at its own mode, so its Hessian may not be definite. The products alone are,
    // and in so large a class they estimate the same information.
    if people == responses.people() {
        gradients.subtract_means_of_products(&mut information);
        let counts = likelihood.expected_counts();
        for item in 0..items {
            let block = complete_information(fit, item, &counts);
            for (row, column) in
                (0..width).flat_map(|row| (0..=row).map(move |column| (row, column)))
            {
                information[(row * items + item, column * items + item)] += block[(row, column)];
            }
        }
    }
    let precision = priors.precision(fit.model);
    (0..width * items).for_each(|row| information[(row, row)] += precision[row / items]);
    let factor = information.cholesky()?.unpack();

    // With information L L', a variance is the squared length of a column of L's inverse.
    let size = width * items;
    let mut inverse = DMatrix::identity(size, size);
    for column in 0..size {
        factor
            .view_range(column.., column..)
            .solve_lower_triangular_mut(&mut inverse.view_range_mut(column.., column));
    }
    let errors = |item: usize| {
        let (a, d, metric) = (
            inverse.column(item),
            inverse.column(items + item),
            fit.model.scale(),
        );
        let (slope, intercept, c) = (fit.raw[(0, item)], fit.raw[(1, item)], fit.items[item].c);
        let logit_c = if fit.model.guessing {
            inverse.column(2 * items + item).norm()
        } else {
            0.0
        };
        StandardErrors {
            a: a.norm() / metric,
            d: d.norm() / metric,
            c: logit_c * c * (1.0 - c),
            b: (a * (intercept / slope) - d).norm() / slope.abs(),
        }
    };
    Some((0..items).map(errors).collect())
}

/// Minus the Hessian of one item's log-likelihood at fixed counts, by central differences.
fn complete_information(fit: &Fit, item: usize, counts: &Counts) -> Matrix3<f64> {
    const STEP: f64 = 1e-4;
    let seen = counts.seen(item);
    let gradient = |shift: Raw| {
        derivatives(
            &tabulate(fit.model, &(fit.raw.column(item) + shift)),
            &seen,
            counts.right(item),
        )
        .0
    };
    Matrix3::from_columns(&[0, 1, 2].map(|axis| {
        (gradient(Raw::ith(axis, -STEP)) - gradient(Raw::ith(axis, STEP))) / (2.0 * STEP)
    }))
}

/// Each person's complete-data gradient, which at a node is (x - P) times the leverage.
struct Gradients<'a> {
    responses: &'a Responses,
    /// A column of nodes for each person.
    posterior: DMatrix<f64>,
    curves: &'a [Curve],
    size: usize,
}

impl Gradients<'_> {
    fn leverage(&self, row: usize) -> &Lanes {
        &self.curves[row % self.curves.len()].leverage[row / self.curves.len()]
    }

    /// The sum over people of the outer product of their posterior mean gradients.
    fn products_of_means(&self) -> DMatrix<f64> {
        let (size, people) = (self.size, self.responses.people());
        let table = |residual: fn(&Curve, usize) -> f64| {
            DMatrix::from_fn(size, LANES, |row, node| {
                residual(&self.curves[row % self.curves.len()], node) * self.leverage(row)[node]
            })
        };
        let (if_right, if_wrong) = (
            table(|curve, node| curve.wrong[node]),
            table(|curve, node| -curve.right[node]),
        );
        let mut products = DMatrix::zeros(size, size);
        for first in (0..people).step_by(512) {
            let block = self.posterior.columns(first, 512.min(people - first));
            let (mut means, wrong) = (&if_right * block, &if_wrong * block);
            for (person, (means, wrong)) in means
                .as_mut_slice()
                .chunks_exact_mut(size)
                .zip(wrong.as_slice().chunks_exact(size))
                .enumerate()
            {
                for ((mean, &wrong), &score) in means
                    .iter_mut()
                    .zip(wrong)
                    .zip(self.responses.row(first + person).iter().cycle())
                {
                    *mean = score.select(wrong, *mean);
                }
            }
            products.gemm(1.0, &means, &transposed(&means), 1.0);
        }
        products
    }

    /// Takes away the posterior mean of each person's outer product. At one node, their sum is the
    /// residuals' cross-products scaled by the leverages.
    fn subtract_means_of_products(&self, information: &mut DMatrix<f64>) {
        let items = self.curves.len();
        let mut residuals = Vec::new();
        for node in 0..NODES {
            let expected: Vec<f64> = self.curves.iter().map(|curve| curve.right[node]).collect();
            residuals.clear();
            for (person, weights) in columns(&self.posterior)
                .iter()
                .enumerate()
                .filter(|(_, weights)| weights[node] > NEGLIGIBLE)
            {
                let root = weights[node].sqrt();
                let residual = |(&score, p): (&Score, &f64)| {
                    root * f64::from(score != Score::Missing)
                        * (f64::from(score == Score::Right) - p)
                };
                residuals.extend(
                    self.responses
                        .row(person)
                        .iter()
                        .zip(&expected)
                        .map(residual),
                );
            }
            if residuals.is_empty() {
                continue;
            }
            let matrix = DMatrix::from_vec(items, residuals.len() / items, residuals);
            let leverages: Vec<f64> = (0..self.size).map(|row| self.leverage(row)[node]).collect();
            subtract_scaled(
                information.as_mut_slice(),
                (&matrix * transposed(&matrix)).as_slice(),
                &leverages,
                items,
            );
            residuals = matrix.data.into();
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn subtract_scaled(information: &mut [f64], products: &[f64], leverages: &[f64], items: usize) {
    for (column, target) in information.chunks_exact_mut(leverages.len()).enumerate() {
        let (products, by_column) = (
            &products[column % items * items..][..items],
            leverages[column],
        );
        for (target, by_row) in target
            .chunks_exact_mut(items)
            .zip(leverages.chunks_exact(items))
            .skip(column / items)
        {
            for ((target, by_row), product) in target.iter_mut().zip(by_row).zip(products) {
                *target -= by_column * by_row * product;
            }
        }
    }
}
