//! Why a command did not do all that it was asked.

use std::fmt;

use exam::Diagnostic;
use itertools::Itertools;

/// Each kind has the diagnostics that say what is wrong and what to do about it.
#[derive(Clone, Debug)]
pub enum Error {
    /// The arguments or the settings are wrong, and nothing was written.
    Refused(Vec<Diagnostic>),
    /// Some input could not be used, or some output could not be written.
    Incomplete(Vec<Diagnostic>),
    /// Another run holds the output folder.
    Busy(Diagnostic),
}

impl Error {
    /// Never empty.
    pub fn problems(&self) -> &[Diagnostic] {
        match self {
            Self::Refused(problems) | Self::Incomplete(problems) => problems,
            Self::Busy(problem) => std::slice::from_ref(problem),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(problem: Diagnostic) -> Self {
        Self::Refused(vec![problem])
    }
}

/// This names no student, so it may be logged. [`Diagnostic::in_full`] has the rest.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |problem: &Diagnostic| {
            format!(
                "{}: {} {}",
                problem.place(),
                problem.cause(),
                problem.remedy()
            )
        };
        write!(f, "{}", self.problems().iter().map(line).format("\n"))
    }
}

impl std::error::Error for Error {}
