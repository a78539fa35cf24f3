//! The settings that bear on reading.

pub(crate) mod stated_plan;

use serde::{Deserialize, Serialize};

use crate::plan::StatedPlan;

/// What the letters in a cell mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cells {
    #[default]
    Chosen,
    Eliminated,
    Kept,
}

/// The settings that bear on reading.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub options: Option<usize>,
    pub omit_codes: Vec<String>,
    pub wrong_codes: Vec<String>,
    pub cells: Cells,
    pub plan: StatedPlan,
    /// Whether the settings say what the marks are out of.
    pub is_scaled: bool,
    /// Whether the settings say how answers are scored.
    pub has_scoring: bool,
    /// What the scoring rule gives for each point of a right answer, if there is such a rule.
    pub correct: Option<f64>,
    /// Whether the settings say that titles and notes change no mark.
    pub ignore_notes: bool,
}

impl Reading {
    pub(crate) fn is_omit_code(&self, text: &str) -> bool {
        self.omit_codes
            .iter()
            .any(|code| code.eq_ignore_ascii_case(text))
    }

    pub(crate) fn is_wrong_code(&self, text: &str) -> bool {
        self.wrong_codes
            .iter()
            .any(|code| code.eq_ignore_ascii_case(text))
    }
}
