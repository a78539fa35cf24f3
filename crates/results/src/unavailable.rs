//! Why a score or a statistic is missing, or leaves items out.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    Alpha,
    Anova,
    Elimination,
    Guessing,
    Irt,
    Items,
    /// All that needs the number of options.
    Options,
    /// Items with partial marks, from all that needs right or wrong.
    Partial,
}

/// Why a statistic is `null`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unavailable {
    pub what: Missing,
    pub reason: String,
}

impl Unavailable {
    pub fn new(what: Missing, reason: impl Into<String>) -> Self {
        Self {
            what,
            reason: reason.into(),
        }
    }
}
