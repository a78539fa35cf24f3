//! Two- and three-parameter item response models, logistic and normal, from one implementation.
//!
//! P(correct) = c + (1 - c) F(a theta + d), with theta standard normal on 61 points from -6 to 6.
//! The estimate maximises the marginal log-likelihood plus the log prior.

mod curve;
mod dimension;
mod estimate;
mod expectation;
mod fitted;
mod information;
mod item_fit;
mod lanes;
mod responses;

pub use curve::{Link, Model, Parameters};
pub use dimension::{Dimensionality, dimensionality};
pub use estimate::{NotConverged, Priors, fit};
pub use expectation::{Ability, abilities};
pub use fitted::Fit;
pub use information::{StandardErrors, standard_errors};
pub use item_fit::{ItemFit, ScoreGroups, item_fit};
pub use responses::{Responses, Score};
