//! How the answer file was read, in words.

use exam::Private;
use serde::{Deserialize, Serialize};

/// Every row and every column that holds anything stands in exactly one part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub rows: Vec<Part>,
    pub columns: Vec<Part>,
}

/// Neighbouring rows, or columns, that have one role for one reason.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    /// As a spreadsheet names them: `3:40` or `B:V`.
    pub range: String,
    pub heading: String,
    pub role: String,
    pub reason: String,
    /// Whether a setting, a label or a key table says so. Otherwise it was inferred.
    pub stated: bool,
}

impl From<&exam::Plan> for Plan {
    fn from(plan: &exam::Plan) -> Self {
        let in_words = |part: &exam::Part| Part {
            range: part.range.clone(),
            heading: part.heading.clone(),
            role: part.purpose.words().into(),
            reason: part.reason.words.into(),
            stated: part.reason.is_stated,
        };
        Self {
            rows: plan.rows.iter().map(in_words).collect(),
            columns: plan.columns.iter().map(in_words).collect(),
        }
    }
}

/// A row of the input that is not a scored student.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetAside {
    /// From 1, as in a spreadsheet.
    pub row: u32,
    pub id: Private,
    /// Completes "set aside as".
    pub reason: String,
}

impl From<&exam::SetAside> for SetAside {
    fn from(row: &exam::SetAside) -> Self {
        Self {
            row: row.row,
            id: row.id.clone(),
            reason: row.reason.words().into(),
        }
    }
}

/// The run that made a report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origin {
    /// The folder's path in the input.
    pub course: String,
    /// The program and its version.
    pub program: String,
    /// Each setting in force, as `key = value`.
    pub settings: Vec<String>,
}
