//! The few lines that end a run.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use analysis::overview::{Overview, Verdict};
use exam::text::{agreeing, counted, grouped, nonzero};
use itertools::Itertools;

use super::Run;
use super::made::Made;
use super::test::Processed;
use crate::console;
use crate::discover::OVERVIEW;

const MOST_LISTED: usize = 10;

pub fn print(
    run: &Run<'_>,
    out: &Path,
    (overview, made): (&Overview, &Made),
    units: &[Processed<'_>],
    elapsed: Duration,
) {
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
    let unwritten =
        units.iter().filter(|unit| !unit.record.made.failures.is_empty()).map(|unit| unit.record.tests.len()).sum();
    let others = nonzero([(unchanged, "unchanged"), (failed, "failed"), (unwritten, "not wholly written")])
        .map(|count| format!(", {count}"))
        .join("");
    console::line(format!("{} analysed{others}, in {:.1} s.", counted(redone.len(), "test"), elapsed.as_secs_f64()));
    let names = run.formats.iter().map(|format| format!("{OVERVIEW}.{}", format.extension()));
    let mut written = names.filter(|name| made.outputs().any(|(path, _)| path == name));
    console::lines(written.next().map(|name| format!("Start with {}", out.join(name).display())));
}
