//! The item response models of Adair and Jaeger's Table 5.

use exam::Figure;
use serde::{Deserialize, Serialize};
use wording::label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModelName {
    #[serde(rename = "2pl_logistic")]
    Logistic2,
    #[serde(rename = "2pl_normal")]
    Normal2,
    #[serde(rename = "3pl_logistic")]
    Logistic3,
    #[serde(rename = "3pl_normal")]
    Normal3,
}

impl ModelName {
    pub const ALL: [Self; 4] = [
        Self::Logistic2,
        Self::Normal2,
        Self::Logistic3,
        Self::Normal3,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Logistic2 => label::TWO_PL_LOGISTIC,
            Self::Normal2 => label::TWO_PL_NORMAL,
            Self::Logistic3 => label::THREE_PL_LOGISTIC,
            Self::Normal3 => label::THREE_PL_NORMAL,
        }
    }

    pub fn has_guessing(self) -> bool {
        matches!(self, Self::Logistic3 | Self::Normal3)
    }
}

pub const FEWEST_STUDENTS: usize = 30;

pub const FEWEST_ITEMS: usize = 5;

/// With fewer students than these, the estimates lean on the priors.
pub const ENOUGH_FOR_2PL: usize = 200;
pub const ENOUGH_FOR_3PL: usize = 1000;

pub const MISFIT_LEVEL: f64 = 0.05;

/// Curves are given at these abilities.
pub const THETAS: [f64; 13] = [
    -3.0, -2.5, -2.0, -1.5, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0,
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModelResult {
    pub log_likelihood: f64,
    pub aic: f64,
    pub bic: f64,
    #[serde(flatten)]
    pub fit: Misfit,
    /// Test information at [`THETAS`].
    pub information: Vec<f64>,
    pub items: Vec<ItemParameters>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Misfit {
    /// Items whose S-X2 has p below 0.05; `None` if none could be tested.
    pub misfit: Option<usize>,
    pub tested: usize,
    pub expected_by_chance: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ItemParameters {
    pub id: String,
    pub a: f64,
    pub d: f64,
    pub c: f64,
    pub b: Figure,
    pub a_se: Figure,
    pub d_se: Figure,
    pub c_se: Figure,
    pub b_se: Figure,
    pub s_x2: Figure,
    pub df: Option<usize>,
    pub p: Figure,
    pub misfits: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IrtSummary {
    /// The logistic model with the lower AIC, which gives the abilities and the curves.
    pub model: ModelName,
    /// Whether allowing for guessing fits better, by AIC; `None` unless both were fitted.
    pub guessing_fits_better: Option<bool>,
    /// For 2PL and 3PL, whether the class is so small that estimates lean on the priors.
    pub leans_on_priors: [bool; 2],
    pub second_dimension: Figure,
    pub second_dimension_limit: Figure,
    pub one_dimension_is_enough: Option<bool>,
    /// Items without variance or with partial marks.
    pub left_out: Vec<String>,
    /// The mean ability of each group in `curves`. Both are empty in a small class.
    pub group_abilities: Vec<f64>,
    pub curves: Vec<ItemCurve>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ItemCurve {
    pub id: String,
    /// At [`THETAS`].
    pub expected: Vec<f64>,
    pub observed: Vec<Figure>,
}
