//! The overview of the whole run, and which reports in the output folder are out of date.

use std::collections::HashSet;

use analysis::overview::{Overview, TestRow};
use exam::{Diagnostic, Place};
use itertools::Itertools;

use super::Run;
use super::made::JobRecord;
use super::marks_file::lists_changes;
use super::test::Processed;
use crate::PROGRAM;
use crate::discover::OVERVIEW;
use crate::publish::Report;
use crate::store::digest;

pub fn process(
    run: &Run<'_>,
    units: &[Processed<'_>],
    problems: &[Diagnostic],
    current: &HashSet<&str>,
) -> (Overview, JobRecord) {
    let _span = tracing::info_span!("overview").entered();
    // A list of changes is a record of its day, and never out of date.
    let is_report = |path: &String| !(path.starts_with(&format!("{OVERVIEW}.")) || lists_changes(path));
    let by_folder =
        |path: String| path.split_once(".feedback/").map_or(path.clone(), |(test, _)| format!("{test}.feedback"));
    let out_of_date = run.store.others(current).into_iter().filter(is_report).map(by_folder).dedup().collect_vec();
    let rows = units
        .iter()
        .flat_map(|unit| &unit.record.tests)
        .map(|test| TestRow::new(test.path.clone(), test.summary.clone()))
        .collect();
    let overview = Overview::new(run.plan.name.clone(), rows, problems.to_vec(), out_of_date);

    let look = run.plan.folders[0].settings(None).and_then(|settings| run.looks.get(&settings));
    let parts = units
        .iter()
        .map(|unit| unit.record.made.fingerprint.clone())
        .chain(problems.iter().map(Diagnostic::to_string))
        .chain(overview.out_of_date.iter().cloned());
    let fingerprint = look.clone().map(|look| digest(parts.chain([look.fingerprint.clone(), PROGRAM.into()])));
    let record = JobRecord::of(run, OVERVIEW, &run.formats, fingerprint, |made, formats| {
        let report = Report {
            path: OVERVIEW,
            document: || report::overview::document(&overview, PROGRAM),
            sheets: || report::overview::sheets(&overview),
            json: &overview,
        };
        made.commit(run.store, run.publisher(1).stage(&report, formats, &*look?)?).map(|()| Vec::new())
    });
    if !overview.out_of_date.is_empty() && (record.is_new || !run.args.quiet) {
        let cause = format!(
            "Out of date, as their input has failed, gone or changed: {}.",
            exam::text::some_of(&overview.out_of_date, 6)
        );
        crate::console::problems([
            &Place::file(OVERVIEW).note(cause, "They are left as they were. Do not rely on them.")
        ]);
    }
    (overview, record)
}
