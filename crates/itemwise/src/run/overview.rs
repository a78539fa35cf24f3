//! The overview of the whole run.

use exam::Diagnostic;
use results::overview::Overview;

use super::Outputs;
use super::context::Run;
use super::job::{Job, JobRecord};
use super::outputs::Basis;
use super::record::Processed;
use crate::disk::readers::Readers;
use crate::input::discover::OVERVIEW;
use crate::output::publish::Report;
use crate::program::PROGRAM;

pub fn is_output(path: &str) -> bool {
    path.strip_prefix(OVERVIEW)
        .is_some_and(|ending| ending.starts_with('.'))
}

/// The overview's file, in the first of the run's formats that was written.
pub fn first_written(run: &Run<'_>, outputs: &Outputs) -> Option<String> {
    let mut names = run
        .formats
        .iter()
        .map(|format| format!("{OVERVIEW}.{}", format.extension()));
    names.find(|name| outputs.files().any(|(path, _)| path == name))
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
        .map(|test| analysis::overview::row(test.path.clone(), test.summary.clone()))
        .collect();
    let overview =
        analysis::overview::of_run(run.plan.name.clone(), rows, problems.to_vec(), superseded);

    let house_style = run.house_styles.of(run.plan.folders[0].settings(None));
    let parts = units
        .iter()
        .map(|unit| unit.record.outputs.fingerprint.clone())
        .chain([
            serde_json::to_string(problems).unwrap_or_default(),
            house_style.fingerprint.clone(),
            PROGRAM.into(),
        ]);
    let has_news = !overview.out_of_date.is_empty();
    let job = Job {
        subject: OVERVIEW,
        wanted: &run.formats,
        basis: Basis::new(parts, readers),
        has_news,
    };
    let record = job.run(run, |outputs, formats| {
        let report = Report {
            path: OVERVIEW,
            document: || report::overview::document(&overview, PROGRAM),
            sheets: || report::overview::sheets(&overview),
            json: &overview,
        };
        run.publish(&report, formats, &house_style, outputs, 1);
        Ok(Vec::new())
    });
    (overview, record)
}
