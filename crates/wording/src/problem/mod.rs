//! Every kind of problem that itemwise reports, and its sentences. A diagnostic can be made
//! from nothing else.
//!
//! The sentences go into shared reports and logs. So a field holds a number, a word of ours, or a
//! name that staff gave to a test, an item or a setting. Whatever else a file holds belongs in the
//! diagnostic's private detail.

mod bank;
mod command;
mod companion;
mod export;
mod file;
mod input;
mod item;
mod key;
mod mark;
mod output;
mod plan;
mod settings;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

pub use bank::BankProblem;
pub use command::CommandProblem;
pub use companion::CompanionProblem;
pub use export::ExportProblem;
pub use file::FileProblem;
pub use input::InputProblem;
pub use item::ItemProblem;
pub use key::KeyProblem;
pub use mark::MarkProblem;
pub use output::OutputProblem;
pub use plan::PlanProblem;
pub use settings::SettingsProblem;

/// Converts into the name of its kind, such as `key.no_key`.
pub trait Problem: Clone + Into<&'static str> {
    fn wording(self) -> Wording;
}

/// Only this module can make one, so no sentence is written elsewhere.
#[non_exhaustive]
pub struct Wording {
    pub severity: Severity,
    pub cause: String,
    pub remedy: String,
}

impl Wording {
    fn error(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            cause: cause.into(),
            remedy: remedy.into(),
        }
    }

    fn warning(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            cause: cause.into(),
            remedy: remedy.into(),
        }
    }

    fn note(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            severity: Severity::Note,
            cause: cause.into(),
            remedy: remedy.into(),
        }
    }
}

/// The name of every kind of problem.
pub fn kinds() -> Vec<&'static str> {
    [
        BankProblem::VARIANTS,
        CommandProblem::VARIANTS,
        CompanionProblem::VARIANTS,
        ExportProblem::VARIANTS,
        FileProblem::VARIANTS,
        InputProblem::VARIANTS,
        ItemProblem::VARIANTS,
        KeyProblem::VARIANTS,
        MarkProblem::VARIANTS,
        OutputProblem::VARIANTS,
        PlanProblem::VARIANTS,
        SettingsProblem::VARIANTS,
    ]
    .concat()
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Some input could not be analysed.
    Error,
    /// A person should look before the marks are used.
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}
