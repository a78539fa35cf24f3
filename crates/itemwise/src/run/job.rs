//! A course, a test's feedback or the overview, which is done only if it is out of date.

use exam::Diagnostic;
use serde::{Deserialize, Serialize};

use super::Outputs;
use super::context::Run;
use super::outputs::Basis;
use crate::output::format::OutputFormat;
use crate::output::store::Record;

/// What later runs know of a course, a test's feedback or the overview.
#[derive(Default, Serialize, Deserialize)]
pub struct JobRecord {
    #[serde(rename = "made")]
    pub outputs: Outputs,
    pub problems: Vec<Diagnostic>,
    /// Its outputs' path, without the ending.
    #[serde(skip)]
    pub subject: String,
    #[serde(skip)]
    pub is_new: bool,
}

impl Record for JobRecord {
    const KIND: &str = "job";
}

/// A course, a test's feedback or the overview, before it is known whether it needs doing.
pub struct Job<'a> {
    pub subject: &'a str,
    pub wanted: &'a [OutputFormat],
    pub basis: Basis,
    /// Whether it is done again even though its basis is the same.
    pub has_news: bool,
}

impl Job<'_> {
    /// Calls `make` with the formats that are lacking, unless there are none, and tells the user
    /// of any problems, which `make` returns if they are not failures.
    pub fn run(
        self,
        run: &Run<'_>,
        make: impl FnOnce(&mut Outputs, &[OutputFormat]) -> Result<Vec<Diagnostic>, Diagnostic>,
    ) -> JobRecord {
        let earlier: Option<JobRecord> = run.store.recall(self.subject);
        let (outputs, problems) = earlier.map_or((None, Vec::new()), |earlier| {
            (Some(earlier.outputs), earlier.problems)
        });
        let mut outputs = run.resume(outputs, self.subject, self.basis);
        if self.has_news {
            outputs.redo(self.wanted);
        }
        let lacking = outputs
            .lacking(self.wanted, run.store)
            .filter(|_| !self.wanted.is_empty());
        let mut record = JobRecord {
            outputs,
            problems,
            subject: self.subject.into(),
            is_new: lacking.is_some(),
        };
        if let Some(formats) = lacking {
            match crate::pool::guarded(self.subject, || make(&mut record.outputs, &formats)) {
                Ok(problems) => {
                    record.problems = problems;
                    record.outputs.finish(&formats);
                    let remembered = record
                        .outputs
                        .shelf(run.store)
                        .remember(self.subject, &record);
                    record.outputs.check(remembered);
                }
                Err(failure) => record.outputs.failures.push(failure),
            }
        }
        run.tell(
            record.outputs.failures.iter().chain(&record.problems),
            record.is_new,
        );
        record
    }
}
