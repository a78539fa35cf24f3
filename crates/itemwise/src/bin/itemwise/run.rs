//! `itemwise run`, with the few lines that end it.

use std::time::{Duration, Instant};

use itemwise::{Error, RunOptions, RunOutcome, Severity};
use itertools::Itertools;
use results::overview::{TestRow, Verdict};
use wording::text::{grouped, nonzero};
use wording::{count, terminal as say};

use crate::status::Status;
use crate::{args, console};

const MOST_LISTED: usize = 10;

pub fn run(args: args::Run) -> Result<Status, Error> {
    let started = Instant::now();
    // It fails only if the threads cannot be had, and the work is then done on fewer.
    let threads = args.jobs.map_or(0, |jobs| jobs.get().min(256));
    drop(
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(16 << 20)
            .build_global(),
    );
    if !args.quiet && !tracing::enabled!(tracing::Level::INFO) {
        console::show_progress();
    }
    let mut options = RunOptions::new(args.input);
    options.out = args.out;
    options.formats = args.formats;
    options.jobs = args.jobs;
    options.feedback = args.feedback;
    options.force = args.force;
    options.repeats_warnings = !args.quiet || args.strict;
    let outcome = itemwise::run(&options, &console::show);
    console::end_progress();

    let outcome = outcome?;
    print_attention(&outcome, args.quiet);
    if !args.quiet {
        print_tally(&outcome, started.elapsed());
    }
    Ok(match outcome.worst {
        Some(Severity::Error) => Status::Incomplete,
        Some(Severity::Warning) if args.strict => Status::Incomplete,
        Some(Severity::Warning | Severity::Note) | None => Status::Done,
    })
}

/// When it `is_quiet`, a doubtful item is mentioned once, and a withheld mark until it is settled.
fn print_attention(outcome: &RunOutcome, is_quiet: bool) {
    let is_due = |test: &&TestRow| {
        test.verdict == Verdict::Act
            && (!is_quiet || test.withheld > 0 || outcome.redone.contains(&test.id))
    };
    let due = outcome.overview.tests.iter().filter(is_due).collect_vec();
    if due.is_empty() {
        return;
    }
    console::line(say::need_attention(count::tests_need(due.len())));
    console::lines(
        due.iter()
            .take(MOST_LISTED)
            .map(|test| format!("  {}: {}", test.id, report::overview::needs(test))),
    );
    console::lines(
        (due.len() > MOST_LISTED).then(|| say::and_more(grouped(due.len() - MOST_LISTED))),
    );
}

fn print_tally(outcome: &RunOutcome, elapsed: Duration) {
    let (redone, all) = (outcome.redone.len(), outcome.overview.tests.len());
    let others = nonzero([
        (all - redone, say::UNCHANGED),
        (outcome.failed, say::FAILED),
        (outcome.unwritten, say::NOT_WHOLLY_WRITTEN),
    ]);
    let others = others.map(|count| format!(", {count}")).join("");
    console::line(say::analysed(
        count::tests(redone),
        &others,
        elapsed.as_secs_f64(),
    ));
    console::lines(
        outcome
            .overview_file
            .as_ref()
            .map(|file| say::start_with(file.display())),
    );
}
