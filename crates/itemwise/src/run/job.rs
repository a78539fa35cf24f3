//! A course, a test's feedback or the overview, which is done only if it is out of date.

use exam::Diagnostic;
use serde::{Deserialize, Serialize};

use super::Made;
use super::context::Run;
use super::made::Basis;
use crate::output::format::OutputFormat;
use crate::output::store::Record;

/// What later runs know of a course, a test's feedback or the overview.
#[derive(Default, Serialize, Deserialize)]
pub struct JobRecord {
    pub made: Made,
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
        make: impl FnOnce(&mut Made, &[OutputFormat]) -> Result<Vec<Diagnostic>, Diagnostic>,
    ) -> JobRecord {
        let earlier: Option<JobRecord> = run.store.recall(self.subject);
        let (made, problems) = earlier.map_or((None, Vec::new()), |earlier| (Some(earlier.made), earlier.problems));
        let mut made = run.resume(made, self.subject, self.basis);
        if self.has_news {
            made.redo(self.wanted);
        }
        let lacking = made.lacking(self.wanted, run.store).filter(|_| !self.wanted.is_empty());
        let mut record = JobRecord { made, problems, subject: self.subject.into(), is_new: lacking.is_some() };
        if let Some(formats) = lacking {
            match crate::pool::guarded(self.subject, || make(&mut record.made, &formats)) {
                Ok(problems) => {
                    record.problems = problems;
                    record.made.finish(&formats);
                    let remembered = record.made.shelf(run.store).remember(self.subject, &record);
                    record.made.check(remembered);
                }
                Err(failure) => record.made.failures.push(failure),
            }
        }
        run.tell(record.made.failures.iter().chain(&record.problems), record.is_new);
        record
    }
}
