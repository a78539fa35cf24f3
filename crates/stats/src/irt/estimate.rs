//! Finds the mode.
//!
//! An E-step gives the exact gradient, and each item's information had abilities been observed.
//! Stepping by that information alone is EM, which crawls along the location and scale of theta.
//! Here it only preconditions L-BFGS, which learns those directions in a few steps. A line search
//! keeps every step uphill.

use std::collections::VecDeque;

use nalgebra::{Matrix3, Matrix3xX};

use super::curve::{Raw, derivatives, logit};
use super::expectation::Likelihood;
use super::fitted::{Fit, curves};
use super::{Model, Responses};

const MAX_STEPS: usize = 300;
/// A very large class is first fitted on a sample, where the early steps cost little.
const SAMPLE: usize = 15_000;
const REMEMBERED_STEPS: usize = 12;
/// A slope or intercept past these is on its way to infinity.
const RUNAWAY: [f64; 2] = [20.0, 60.0];

/// a ~ N(1, 1), d ~ N(0, SD 3) and logit c ~ N(logit chance, SD 0.5), in the logistic metric.
#[derive(Clone, Debug)]
pub struct Priors {
    /// For each item, the chance of a blind guess. Estimation also starts c there.
    pub chance: Vec<f64>,
    /// Whether they are used; if not, the estimate is plain marginal maximum likelihood.
    pub in_force: bool,
}

impl Priors {
    fn mean(&self, item: usize) -> Raw {
        Raw::new(1.0, 0.0, logit(self.chance[item]))
    }

    pub(super) fn precision(&self, model: Model) -> Raw {
        Raw::new(1.0, 1.0 / 9.0, if model.guessing { 4.0 } else { 0.0 }) * f64::from(self.in_force)
    }
}

/// The estimates ran off to infinity, or did not settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotConverged;

/// The objective at one set of parameters.
struct Point {
    raw: Matrix3xX<f64>,
    log_likelihood: f64,
    objective: f64,
    gradient: Matrix3xX<f64>,
    inverse_information: Vec<Matrix3<f64>>,
}

impl Point {
    fn new(responses: &Responses, model: Model, priors: &Priors, raw: Matrix3xX<f64>) -> Self {
        let curves = curves(model, &raw);
        let counts = Likelihood::new(responses, &curves).expected_counts();
        let precision = priors.precision(model);
        let (mut objective, mut gradient, mut inverse_information) = (
            counts.log_likelihood,
            raw.clone(),
            Vec::with_capacity(curves.len()),
        );
        for (item, curve) in curves.iter().enumerate() {
            let (slope, information) = derivatives(curve, &counts.seen(item), counts.right(item));
            let offset = raw.column(item) - priors.mean(item);
            let pull = precision.component_mul(&offset);
            objective -= 0.5 * pull.dot(&offset);
            gradient.set_column(item, &(slope - pull));
            // As c nears 0 its information vanishes faster than its gradient; this caps its step.
            let damping = Raw::new(0.0, 0.0, if priors.in_force { 0.0 } else { slope[2].abs() })
                .add_scalar(1e-6);
            inverse_information.push(
                (information + Matrix3::from_diagonal(&(precision + damping)))
                    .try_inverse()
                    .unwrap_or_else(Matrix3::zeros),
            );
        }
        Self {
            raw,
            log_likelihood: counts.log_likelihood,
            objective,
            gradient,
            inverse_information,
        }
    }

    /// The L-BFGS direction, from earlier steps and the fall in the gradient along each.
    fn direction(&self, history: &VecDeque<[Matrix3xX<f64>; 2]>) -> Matrix3xX<f64> {
        let mut direction = self.gradient.clone();
        let mut weights = Vec::with_capacity(history.len());
        for [step, fall] in history.iter().rev() {
            let weight = step.dot(&direction) / step.dot(fall);
            direction -= fall * weight;
            weights.push(weight);
        }
        for (mut item, inverse) in direction.column_iter_mut().zip(&self.inverse_information) {
            item.copy_from(&(inverse * &item));
        }
        for ([step, fall], weight) in history.iter().zip(weights.into_iter().rev()) {
            direction += step * (weight - fall.dot(&direction) / step.dot(fall));
        }
        direction
    }
}

/// Fits `model`, starting from `near` if that has the same number of parameters.
/// Every item must have been got both right and wrong.
pub fn fit(
    responses: &Responses,
    model: Model,
    priors: &Priors,
    near: Option<&Fit>,
) -> Result<Fit, NotConverged> {
    let near = near.filter(|near| near.model.guessing == model.guessing);
    let sample = Some(responses)
        .filter(|all| near.is_none() && all.people() > 2 * SAMPLE && priors.in_force)
        .and_then(|all| all.sample(SAMPLE));
    let rough = sample.and_then(|sample| fit(&sample, model, priors, None).ok());
    let start = match near.or(rough.as_ref()) {
        Some(near) => near.raw.clone(),
        None => Matrix3xX::from_fn(responses.items(), |row, item| {
            if row == 1 {
                logit(responses.shares_right()[item])
            } else {
                priors.mean(item)[row]
            }
        }),
    };
    let mut point = Point::new(responses, model, priors, start);
    let mut history = VecDeque::new();
    let mut cycles = 1;
    for _ in 0..MAX_STEPS {
        let direction = point.direction(&history);
        // Twice the gain that is left: its root is the distance to the mode in standard errors.
        let ascent = direction.dot(&point.gradient);
        if ascent < 2e-6 + 1e-11 * point.objective.abs() {
            let items = point
                .raw
                .column_iter()
                .map(|item| model.parameters(&item.into_owned()))
                .collect();
            return Ok(Fit {
                model,
                items,
                log_likelihood: point.log_likelihood,
                cycles,
                raw: point.raw,
            });
        }
        let longest = (1.5 / direction.amax()).min(1.0);
        let uphill = (0..12)
            .map(|tries| longest * 0.4f64.powi(tries))
            .find_map(|length| {
                cycles += 1;
                let next = Point::new(responses, model, priors, &point.raw + &direction * length);
                (next.objective >= point.objective + 1e-4 * length * ascent).then_some(next)
            });
        let Some(next) = uphill else {
            if history.is_empty() {
                break;
            }
            history.clear();
            continue;
        };
        if (0..2).any(|row| next.raw.row(row).amax() > RUNAWAY[row]) {
            break;
        }
        let (step, fall) = (&next.raw - &point.raw, &point.gradient - &next.gradient);
        if step.dot(&fall) > 1e-10 * step.norm() * fall.norm() {
            history.push_back([step, fall]);
        }
        if history.len() > REMEMBERED_STEPS {
            history.pop_front();
        }
        point = next;
    }
    Err(NotConverged)
}
