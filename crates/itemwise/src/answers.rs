//! Marking answers that are held in memory.

use std::path::Path;

use exam::Diagnostic;
use ingest::{Companions, InputFile};
use itertools::Itertools;
use marking::Scripts;
use results::Results;
use results::reading::Origin;
use wording::problem::CommandProblem;

use crate::Error;
use crate::input::discover::stem;
use crate::input::settings::{Layers, Resolved};
use crate::program::PROGRAM;

/// One test's answers, with whatever else bears on its marks. Nothing is read from the disk or
/// written to it.
///
/// ```
/// use itemwise::Answers;
///
/// let sheet = "student,Q1,Q2,Q3\n0017,B,D,C\n0018,B,A,A\n";
/// let results = Answers::new("quiz.csv", sheet)
///     .key_table("item,key\nQ1,B\nQ2,D\nQ3,C\n")
///     .settings("out_of = 100\nround_to = 1\npass_mark = \"50%\"")
///     .analyse()?;
/// assert_eq!(results.students[1].mark.get(), Some(33.0));
/// assert_eq!(results.students[1].passed, Some(false));
/// # Ok::<(), itemwise::Error>(())
/// ```
pub struct Answers {
    file: InputFile,
    keys: Vec<InputFile>,
    adjustments: Option<InputFile>,
    roster: Option<InputFile>,
    settings: String,
}

impl Answers {
    /// `bytes` may be any file that a run reads, such as a workbook or a platform's export.
    /// Messages call it `name`.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            file: InputFile::new(name.into(), bytes.into()),
            keys: Vec::new(),
            adjustments: None,
            roster: None,
            settings: String::new(),
        }
    }

    fn companion(&self, kind: &str, bytes: impl Into<Vec<u8>>) -> InputFile {
        InputFile::new(format!("{}.{kind}.csv", self.name()), bytes.into())
    }

    fn name(&self) -> String {
        stem(Path::new(&self.file.name))
    }

    /// Adds a key table. A later one corrects those before it.
    pub fn key_table(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.keys.push(self.companion("key", bytes));
        self
    }

    /// Sets the table of changes to single answers.
    pub fn adjustments(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            adjustments: Some(self.companion("adjustments", bytes)),
            ..self
        }
    }

    /// Sets the list of those who should have sat.
    pub fn roster(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            roster: Some(self.companion("roster", bytes)),
            ..self
        }
    }

    /// Sets the settings, as the text of an `itemwise.toml`. It cannot name files.
    pub fn settings(self, toml: &str) -> Self {
        Self {
            settings: toml.into(),
            ..self
        }
    }

    /// The marks and every statistic. A mark that is in doubt is withheld, and the results'
    /// diagnostics say why.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the settings are wrong. [`Error::Incomplete`] if the answers cannot be
    /// read with certainty, or do not hold exactly one test.
    ///
    /// ```
    /// let error = itemwise::Answers::new("quiz.csv", "student,Q1,Q2\n1,A,B\n2,C,B\n").analyse().unwrap_err();
    /// assert_eq!(error.problems()[0].kind(), "key.no_key");
    /// ```
    pub fn analyse(self) -> Result<Results, Error> {
        let (name, place) = (self.name(), self.file.place());
        let Resolved {
            values: settings,
            lines,
            ..
        } = Layers::in_memory(&self.settings, &name)?;
        let unusable = |problem: Diagnostic| Error::Incomplete(vec![problem]);
        let sheets =
            ingest::open(self.file, settings.fixed_width.as_ref(), |_| false).map_err(unusable)?;
        let sheet = sheets.into_iter().exactly_one().map_err(|sheets| {
            unusable(place.has(CommandProblem::NotOneTest {
                tests: sheets.count(),
            }))
        })?;
        let companions = Companions {
            standard: None,
            parts: Vec::new(),
            keys: self.keys.iter().collect(),
            adjustments: self.adjustments.as_ref(),
            roster: self.roster.as_ref(),
            test_path: name.clone(),
        };
        let test = sheet
            .read(name, &settings.reading(), &companions)
            .map_err(|refusal| Error::Incomplete(refusal.problems))?;
        let origin = Origin {
            course: String::new(),
            program: PROGRAM.into(),
            settings: lines,
        };
        Ok(analysis::analyse(
            Scripts::new(test, settings.policy()),
            &settings.statistics(),
            origin,
        )
        .results)
    }
}
