//! The overview of the whole run.

use analysis::overview::{Overview, TestRow};
use exam::Diagnostic;

use super::Run;
use super::made::{Basis, Job, JobRecord};
use super::test::Processed;
use crate::PROGRAM;
use crate::discover::OVERVIEW;
use crate::publish::Report;
use crate::store::Readers;

pub fn is_output(path: &str) -> bool {
    path.strip_prefix(OVERVIEW).is_some_and(|ending| ending.starts_with('.'))
}

/// `superseded` are the outputs that this run has moved aside.
pub fn process(
    run: &Run<'_>,
    units: &[Processed<'_>],
    problems: &[Diagnostic],
    superseded: Vec<String>,
    readers: Readers,
) -> (Overview, JobRecord) {
    let _span = tracing::info_span!("overview").entered();
    let rows = units
        .iter()
        .flat_map(|unit| &unit.record.tests)
        .map(|test| TestRow::new(test.path.clone(), test.summary.clone()))
        .collect();
    let overview = Overview::new(run.plan.name.clone(), rows, problems.to_vec(), superseded);

    let look = run.looks.of(run.plan.folders[0].settings(None));
    let parts = units.iter().map(|unit| unit.record.made.fingerprint.clone()).chain([
        serde_json::to_string(problems).unwrap_or_default(),
        look.fingerprint.clone(),
        PROGRAM.into(),
    ]);
    let has_news = !overview.out_of_date.is_empty();
    let job = Job { subject: OVERVIEW, wanted: &run.formats, basis: Basis::new(parts, readers), has_news };
    let record = job.run(run, |made, formats| {
        let report = Report {
            path: OVERVIEW,
            document: || report::overview::document(&overview, PROGRAM),
            sheets: || report::overview::sheets(&overview),
            json: &overview,
        };
        run.publish(&report, formats, &look, made, 1);
        Ok(Vec::new())
    });
    (overview, record)
}
