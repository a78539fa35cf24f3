//! How the pass mark was set, and the sections that a student must also pass.

use exam::Figure;
use serde::{Deserialize, Serialize};

/// Cuts are in points, of `total`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standard {
    pub total: f64,
    /// The method in force; `None` if the pass mark is simply stated.
    pub method: Option<String>,
    /// Not available while something that it needs is missing.
    pub cut: Figure,
    /// The part of the cut that was added for the error of measurement.
    pub added: Figure,
    pub sem: Figure,
    /// The standard error of the judges' mean cut.
    pub panel_error: Figure,
    pub judges: Vec<Judge>,
    pub items: Vec<RatedItem>,
    pub methods: Vec<MethodCut>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judge {
    pub id: String,
    /// Not available unless the judge rated every item that counts.
    pub cut: Figure,
    /// The correlations of the judge's ratings with the others' mean, and with the shares right.
    pub with_others: Figure,
    pub with_results: Figure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RatedItem {
    pub id: String,
    pub rating: f64,
    pub difficulty: Figure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MethodCut {
    pub method: String,
    pub in_force: bool,
    pub cut: f64,
    /// The share of the class whose marks would pass, sections apart.
    pub pass_rate: Figure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub id: String,
    pub items: usize,
    pub points: f64,
    pub weight: Option<f64>,
    /// In points.
    pub pass_mark: Option<f64>,
    /// As a share of its points.
    pub mean: Figure,
    pub failed: Option<usize>,
}
