//! The methods of setting a cut, as the settings give them.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{self, Deserializer};
use wording::detail;

use crate::scale::Threshold;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct CutRule {
    #[serde(flatten)]
    pub method: CutMethod,
    /// How many standard errors of measurement are added.
    #[serde(default)]
    pub sem: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "method", rename_all = "snake_case", deny_unknown_fields)]
pub enum CutMethod {
    /// A share of the total, or a number of points.
    Fixed {
        cut: Threshold,
    },
    Angoff {},
    Ebel {
        grid: IndexMap<String, Share>,
    },
    Cohen(Cohen),
    Chance {
        share: Share,
    },
    /// The lowest and highest cut, and the lowest and highest share who fail.
    Hofstee {
        cut: [Threshold; 2],
        fail: [Share; 2],
    },
}

impl CutMethod {
    /// As the settings and the JSON spell it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Fixed { .. } => "fixed",
            Self::Angoff {} => "angoff",
            Self::Ebel { .. } => "ebel",
            Self::Cohen(_) => "cohen",
            Self::Chance { .. } => "chance",
            Self::Hofstee { .. } => "hofstee",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Cohen {
    pub share: Share,
    pub percentile: f64,
    /// Whether guessing is allowed for. Without that it is Taylor's modified form.
    pub chance: bool,
}

impl Default for Cohen {
    fn default() -> Self {
        Self {
            share: Share(0.6),
            percentile: 95.0,
            chance: true,
        }
    }
}

impl CutRule {
    /// Whether its numbers are in range, and its limits in order.
    pub fn is_sane(&self) -> bool {
        let is_method_sane = match &self.method {
            CutMethod::Cohen(cohen) => (50.0..=100.0).contains(&cohen.percentile),
            CutMethod::Hofstee {
                fail: [fewest, most],
                ..
            } => fewest.0 <= most.0,
            _ => true,
        };
        is_method_sane && self.sem.abs() <= 5.0
    }
}

/// From 0 to 1, written as `"60%"` or `0.6`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share(pub f64);

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Threshold::deserialize(deserializer) {
            Ok(Threshold::Percent(percent)) => Ok(Self(percent / 100.0)),
            Ok(Threshold::Marks(share)) if (0.0..=1.0).contains(&share) => Ok(Self(share)),
            _ => Err(de::Error::custom(detail::EXPECTED_SHARE)),
        }
    }
}
