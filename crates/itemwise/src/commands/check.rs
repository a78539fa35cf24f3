//! How each file is understood. It writes nothing.

use exam::Diagnostic;
use ingest::Refusal;
use marking::{Marker, Scripts};

use super::Path;
use crate::input::discover::Plan;
use crate::input::load::{Inputs, Loaded};
use crate::{Error, pool};

/// What was found in an input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Check {
    /// Those that belong to no one answer file.
    pub problems: Vec<Diagnostic>,
    pub files: Vec<CheckedFile>,
}

/// One answer file, or one folder of returned workbooks.
#[derive(Debug)]
#[non_exhaustive]
pub struct CheckedFile {
    /// Its path in the input.
    pub name: String,
    /// It is empty for a file that is not a table.
    pub tests: Vec<CheckedTest>,
}

/// One test, or one attempt to read a test.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CheckedTest {
    /// Given if the file has several tests.
    pub sheet: Option<String>,
    /// What it was read as; `None` if it was refused.
    pub layout: Option<&'static str>,
    /// Its students, items, keys and plan, as lines of text.
    pub description: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// Where keys are missing: a key table to fill in, as CSV.
    pub blank_key_table: Option<String>,
}

/// Reads and marks every test in a folder or a file, as a run would.
///
/// # Errors
///
/// [`Error::Refused`] if the input has no answer file, or its settings are wrong.
pub fn check(input: &Path) -> Result<Check, Error> {
    let plan = Plan::new(input, None)?;
    let files = pool::map(pool::threads(None), &plan.units, |unit| {
        let read = pool::guarded(&unit.id, || {
            Ok(Inputs::read(&plan, unit)?
                .into_tests()?
                .into_iter()
                .map(examine)
                .collect())
        });
        let refused = |problem| {
            vec![CheckedTest {
                diagnostics: vec![problem],
                ..CheckedTest::default()
            }]
        };
        CheckedFile {
            name: unit.id.clone(),
            tests: read.unwrap_or_else(refused),
        }
    });
    Ok(Check {
        problems: plan.problems,
        files,
    })
}

fn examine(
    Loaded {
        sheet,
        settings,
        test,
        ..
    }: Loaded,
) -> CheckedTest {
    let scripts = match test {
        Ok(test) => Scripts::new(test, settings.values.policy()),
        Err(Refusal {
            problems,
            blank_key_table,
        }) => {
            return CheckedTest {
                sheet,
                diagnostics: problems,
                blank_key_table,
                ..CheckedTest::default()
            };
        }
    };
    let marker = Marker::new(&scripts);
    let marks = marker.marks();
    CheckedTest {
        sheet,
        layout: Some(scripts.test.provenance.layout),
        description: report::listing::describe(
            &scripts.test,
            analysis::counts(marker.class(), &marks),
        ),
        diagnostics: analysis::diagnostics(&marker, &marks, &settings.values.statistics()),
        blank_key_table: None,
    }
}
