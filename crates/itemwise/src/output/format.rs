//! The forms that a report takes.

use serde::{Deserialize, Serialize};

/// A form that a report takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum OutputFormat {
    Pdf,
    Xlsx,
    Json,
}

impl OutputFormat {
    pub const ALL: [Self; 3] = [Self::Pdf, Self::Xlsx, Self::Json];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
        }
    }
}
