//! The centre and spread of some scores.

use exam::Figure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: Figure,
    /// The mean's 95% interval.
    pub low: Figure,
    pub high: Figure,
    pub sd: Figure,
    pub median: Figure,
    pub min: Figure,
    pub max: Figure,
}
