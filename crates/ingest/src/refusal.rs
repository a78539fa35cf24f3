//! Why a file gave no test.

use exam::Diagnostic;

/// Why there is no test.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub problems: Vec<Diagnostic>,
    /// Where keys are missing: a key table to fill in, as CSV.
    pub blank_key_table: Option<String>,
}

impl From<Diagnostic> for Refusal {
    fn from(problem: Diagnostic) -> Self {
        Self {
            problems: vec![problem],
            blank_key_table: None,
        }
    }
}
