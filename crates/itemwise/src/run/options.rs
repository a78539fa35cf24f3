//! What a run is asked to do, and what came of it.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use exam::Severity;
use results::overview::Overview;

use crate::OutputFormat;
use crate::disk::names;

/// What to run, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// A folder of answer files, or one file.
    pub input: PathBuf,
    /// Where the reports go; by default `reports/<name of the input>`.
    pub out: Option<PathBuf>,
    /// The marks file is written whatever these are.
    pub formats: Vec<OutputFormat>,
    /// How many files to work on at once; by default, one for each core. The arithmetic within one
    /// large test uses rayon's global pool.
    pub jobs: Option<NonZeroUsize>,
    /// Whether every student gets a feedback page, whatever the settings say.
    pub feedback: bool,
    /// Whether everything is redone, changed or not.
    pub force: bool,
    /// Whether a warning is told again for a test that has not changed.
    pub repeats_warnings: bool,
}

impl RunOptions {
    /// All three formats, and nothing redone that is up to date.
    pub fn new(input: impl Into<PathBuf>) -> Self {
        Self {
            input: input.into(),
            out: None,
            formats: OutputFormat::ALL.into(),
            jobs: None,
            feedback: false,
            force: false,
            repeats_warnings: true,
        }
    }

    /// The output folder for an input of this name.
    pub(super) fn out_for(&self, name: &str) -> PathBuf {
        self.out
            .clone()
            .unwrap_or_else(|| Path::new("reports").join(names::safe(name)))
    }
}

/// What a run did.
#[derive(Debug)]
#[non_exhaustive]
pub struct RunOutcome {
    /// Every test, with the problems of the inputs that gave none.
    pub overview: Overview,
    /// The overview's report, in the first format that could be written.
    pub overview_file: Option<PathBuf>,
    /// The tests that were analysed again, by their IDs in the overview.
    pub redone: HashSet<String>,
    /// How many tests could not be read.
    pub failed: usize,
    /// How many tests have an output that could not be written.
    pub unwritten: usize,
    /// The worst of the problems that were told. [`Severity::Error`] means that the run is
    /// incomplete.
    pub worst: Option<Severity>,
}
