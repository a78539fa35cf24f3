//! The E-step: each person's posterior over the nodes, and the counts that those imply.
//!
//! Both halves are matrix products. People are taken in fixed blocks and summed in order, so
//! memory stays small and the result does not depend on the number of threads.

use std::ops::Range;

use multiversion::multiversion;
use nalgebra::{DMatrix, DMatrixView, Dyn};
use rayon::prelude::*;

use super::curve::Curve;
use super::lanes::{self, LANES, Lanes, THETA, each};
use super::{Fit, Responses, Score};

const BLOCK: usize = 128;

/// Some people's posteriors.
pub(super) struct Block {
    pub people: Range<usize>,
    /// A column for each person: 1 for each item right, then 1 for each missing, if any can be.
    indicators: DMatrix<f64>,
    /// A column of nodes for each person.
    pub posterior: DMatrix<f64>,
    log_likelihood: f64,
}

pub(super) fn columns(matrix: &DMatrix<f64>) -> &[Lanes] {
    matrix.as_slice().as_chunks().0
}

/// Log-likelihoods at the nodes, as those of an all-wrong row and what each indicator adds.
pub(super) struct Likelihood<'a> {
    responses: &'a Responses,
    all_wrong: Lanes,
    changes: DMatrix<f64>,
}

impl<'a> Likelihood<'a> {
    pub fn new(responses: &'a Responses, curves: &[Curve]) -> Self {
        let mut changes = DMatrix::zeros(
            LANES,
            curves.len() * (1 + usize::from(responses.has_missing())),
        );
        let mut all_wrong = lanes::weights().map(|weight| weight.ln().max(-1e200));
        take_logs(
            curves,
            &mut all_wrong,
            changes.as_mut_slice().as_chunks_mut().0,
        );
        Self {
            responses,
            all_wrong,
            changes,
        }
    }

    pub fn blocks(&self, people: Range<usize>) -> impl Iterator<Item = Block> {
        people
            .clone()
            .step_by(BLOCK)
            .map(move |first| self.block(first..people.end.min(first + BLOCK)))
    }

    fn block(&self, people: Range<usize>) -> Block {
        let mut indicators = DMatrix::zeros(self.changes.ncols(), people.len());
        fill_indicators(
            self.responses,
            people.start,
            self.changes.ncols(),
            indicators.as_mut_slice(),
        );
        let mut posterior = &self.changes * &indicators;
        let log_likelihood = normalise(&self.all_wrong, posterior.as_mut_slice().as_chunks_mut().0);
        Block {
            people,
            indicators,
            posterior,
            log_likelihood,
        }
    }

    /// `work` on runs of people, in order. The runs depend only on the number of people.
    pub fn in_runs<T: Send>(&self, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        let people = self.responses.people();
        if people <= 8 * BLOCK {
            return vec![work(0..people)];
        }
        let run = people.div_ceil(64).next_multiple_of(2 * BLOCK);
        (0..people.div_ceil(run))
            .into_par_iter()
            .map(|index| work(index * run..people.min((index + 1) * run)))
            .collect()
    }

    pub fn expected_counts(&self) -> Counts {
        let runs = self.in_runs(|people| {
            let mut counts = Counts {
                log_likelihood: 0.0,
                everyone: [0.0; LANES],
                indicated: DMatrix::zeros(LANES, self.changes.ncols()),
                items: self.responses.items(),
            };
            for block in self.blocks(people) {
                counts
                    .indicated
                    .gemm(1.0, &block.posterior, &transposed(&block.indicators), 1.0);
                columns(&block.posterior).iter().for_each(|person| {
                    counts.everyone = each(|node| counts.everyone[node] + person[node])
                });
                counts.log_likelihood += block.log_likelihood;
            }
            counts
        });
        let add = |mut all: Counts, run: Counts| {
            all.log_likelihood += run.log_likelihood;
            all.everyone = each(|node| all.everyone[node] + run.everyone[node]);
            all.indicated += run.indicated;
            all
        };
        runs.into_iter().reduce(add).expect("there is always a run")
    }
}

/// A transpose without a copy. nalgebra's `gemm_tr` would bypass its vectorised product.
pub(super) fn transposed(matrix: &DMatrix<f64>) -> DMatrixView<'_, f64, Dyn, Dyn> {
    DMatrixView::from_slice_with_strides(
        matrix.as_slice(),
        matrix.ncols(),
        matrix.nrows(),
        matrix.nrows(),
        1,
    )
}

/// Expected numbers of people at each node.
pub(super) struct Counts {
    pub log_likelihood: f64,
    everyone: Lanes,
    indicated: DMatrix<f64>,
    items: usize,
}

impl Counts {
    pub fn right(&self, item: usize) -> &Lanes {
        &columns(&self.indicated)[item]
    }

    pub fn seen(&self, item: usize) -> Lanes {
        match columns(&self.indicated).get(self.items + item) {
            Some(missing) => each(|node| (self.everyone[node] - missing[node]).max(0.0)),
            None => self.everyone,
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn take_logs(curves: &[Curve], all_wrong: &mut Lanes, changes: &mut [Lanes]) {
    for (item, curve) in curves.iter().enumerate() {
        let wrong = each(|node| lanes::ln(curve.wrong[node]));
        *all_wrong = each(|node| all_wrong[node] + wrong[node]);
        changes[item] = each(|node| lanes::ln(curve.right[node]) - wrong[node]);
        if let Some(missing) = changes.get_mut(curves.len() + item) {
            *missing = each(|node| -wrong[node]);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn fill_indicators(responses: &Responses, first: usize, width: usize, indicators: &mut [f64]) {
    for (person, column) in indicators.chunks_exact_mut(width).enumerate() {
        for (half, wanted) in column
            .chunks_exact_mut(responses.items())
            .zip([Score::Right, Score::Missing])
        {
            for (indicator, &score) in half.iter_mut().zip(responses.row(first + person)) {
                *indicator = f64::from(score == wanted);
            }
        }
    }
}

/// Turns log-likelihoods into posteriors, and returns the sum of the marginal log-likelihoods.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn normalise(all_wrong: &Lanes, people: &mut [Lanes]) -> f64 {
    let mut log_likelihood = 0.0;
    for person in people {
        let logs = each(|node| person[node] + all_wrong[node]);
        let top = lanes::reduce(&logs, |a, b| if a > b { a } else { b });
        // The floor keeps later products clear of subnormal numbers, which are slow.
        let relative = each(|node| {
            lanes::exp(if logs[node] - top > -200.0 {
                logs[node] - top
            } else {
                -200.0
            })
        });
        let total = lanes::sum(&relative);
        let scale = 1.0 / total;
        *person = each(|node| relative[node] * scale);
        log_likelihood += top + lanes::ln(total);
    }
    log_likelihood
}

/// The mean and standard deviation of a person's posterior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ability {
    pub theta: f64,
    pub standard_error: f64,
}

/// Each person's expected a posteriori ability.
pub fn abilities(responses: &Responses, fit: &Fit) -> Vec<Ability> {
    let likelihood = Likelihood::new(responses, &fit.curves());
    let squares = THETA.map(|theta| theta * theta);
    let ability = |posterior: &Lanes| {
        let theta = lanes::dot(posterior, &THETA);
        Ability {
            theta,
            standard_error: (lanes::dot(posterior, &squares) - theta * theta)
                .max(0.0)
                .sqrt(),
        }
    };
    let run = |people| {
        likelihood
            .blocks(people)
            .flat_map(|block| {
                columns(&block.posterior)
                    .iter()
                    .map(ability)
                    .collect::<Vec<_>>()
            })
            .collect::<Vec<_>>()
    };
    likelihood.in_runs(run).concat()
}
