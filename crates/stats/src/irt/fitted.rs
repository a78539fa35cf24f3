//! A model with its items' estimates.

use nalgebra::Matrix3xX;

use super::curve::{Curve, tabulate};
use super::{Model, Parameters};

#[derive(Clone, Debug)]
pub struct Fit {
    pub model: Model,
    pub items: Vec<Parameters>,
    /// Marginal, without the log prior.
    pub log_likelihood: f64,
    /// E-steps taken.
    pub cycles: usize,
    pub(super) raw: Matrix3xX<f64>,
}

impl Fit {
    pub(super) fn curves(&self) -> Vec<Curve> {
        curves(self.model, &self.raw)
    }
}

pub(crate) fn curves(model: Model, raw: &Matrix3xX<f64>) -> Vec<Curve> {
    raw.column_iter()
        .map(|item| tabulate(model, &item.into_owned()))
        .collect()
}
