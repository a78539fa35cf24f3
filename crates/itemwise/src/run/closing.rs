//! The few lines that end a run.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use analysis::overview::{Overview, Verdict};
use exam::text::{agreeing, counted, grouped, nonzero};
use itertools::Itertools;

use super::Run;
use super::test::Processed;
use crate::console;
use crate::discover::OVERVIEW;

const MOST_LISTED: usize = 10;

pub fn print(run: &Run<'_>, out: &Path, overview: &Overview, units: &[Processed<'_>], elapsed: Duration) {
    let redone: HashSet<&str> = units
        .iter()
        .filter(|unit| unit.is_new)
        .flat_map(|unit| &unit.record.tests)
        .map(|test| test.path.as_str())
        .collect();
    // With --quiet, a doubtful item is mentioned once, and a withheld mark until it is settled.
    let is_due = |test: &&analysis::overview::TestRow| {
        test.verdict == Verdict::Act && (!run.args.quiet || test.withheld > 0 || redone.contains(test.id.as_str()))
    };
    let due = overview.tests.iter().filter(is_due).collect_vec();
    if !due.is_empty() {
        console::line(format!("{} attention:", agreeing(due.len(), "test needs", "tests need")));
        console::lines(
            due.iter().take(MOST_LISTED).map(|test| format!("  {}: {}", test.id, report::overview::needs(test))),
        );
        console::lines((due.len() > MOST_LISTED).then(|| format!("  and {} more", grouped(due.len() - MOST_LISTED))));
    }
    if run.args.quiet {
        return;
    }
    let (unchanged, failed) =
        (overview.tests.len() - redone.len(), units.iter().map(|unit| unit.record.failed.len()).sum::<usize>());
    let others = nonzero([(unchanged, "unchanged"), (failed, "failed")]).map(|count| format!(", {count}")).join("");
    console::line(format!("{} analysed{others}, in {:.1} s.", counted(redone.len(), "test"), elapsed.as_secs_f64()));
    console::line(format!("Start with {}", out.join(format!("{OVERVIEW}.{}", run.formats[0].extension())).display()));
}
