//! `itemwise run`: tests, then courses, then feedback, then the overview. Each is redone only if
//! its fingerprint has changed or one of its outputs is missing.

mod closing;
mod course;
mod feedback;
mod made;
mod marks_file;
mod overview;
mod test;

use std::collections::HashSet;
use std::path::Path;

use exam::{Diagnostic, Severity};
use itertools::Itertools;

use crate::args::{self, OutputFormat};
use crate::discover::Plan;
use crate::look::Looks;
use crate::publish::{self, Publisher};
use crate::store::Store;
use crate::{Exit, Stop, console, names, pool};

/// What every job of a run shares.
pub struct Run<'a> {
    args: &'a args::Run,
    formats: Vec<OutputFormat>,
    plan: &'a Plan,
    store: &'a Store,
    looks: Looks,
    time: jiff::Timestamp,
    threads: usize,
}

impl Run<'_> {
    /// For one of `jobs` that run side by side: it may use the threads that the others leave idle.
    fn publisher(&self, jobs: usize) -> Publisher<'_> {
        Publisher { store: self.store, time: self.time, threads: self.threads / jobs.max(1) }
    }

    /// Prints what a person needs to see. With `--quiet`, a warning is given once, when it is new.
    fn tell<'d>(&self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>, is_new: bool) {
        let least = if is_new || !self.args.quiet || self.args.strict { Severity::Warning } else { Severity::Error };
        console::problems(diagnostics.into_iter().filter(|diagnostic| diagnostic.severity <= least));
    }

    fn stage<T: Sync, R: Send>(&self, name: &'static str, jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        console::start_stage(name, jobs.len());
        pool::map(self.threads, jobs, |job| (work(job), console::PROGRESS.inc(1)).0)
    }
}

pub fn run(args: &args::Run) -> Result<Exit, Stop> {
    let (started, time) = (std::time::Instant::now(), publish::time()?);
    let threads = args.jobs.map_or_else(pool::cores, usize::from).min(256);
    // It fails only if the threads cannot be had, and the work is then done on fewer.
    drop(rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(pool::STACK_BYTES).build_global());
    let plan = Plan::new(&args.input, args.out.as_deref())?;
    let out = args.out.clone().unwrap_or_else(|| Path::new("reports").join(names::safe(&plan.name)));
    let store = Store::open(&out, &plan.input, time.date())?;
    let run = Run {
        args,
        formats: args.formats.iter().copied().sorted().dedup().collect(),
        plan: &plan,
        store: &store,
        looks: Looks::default(),
        time: time.timestamp(),
        threads,
    };
    if !args.quiet && !tracing::enabled!(tracing::Level::INFO) {
        console::show_progress();
    }
    if plan.units.len() < threads && run.formats.contains(&OutputFormat::Pdf) {
        std::thread::spawn(pdf::warm_up);
    }

    // The largest first, so that no core is left alone with one at the end.
    let by_size = plan
        .units
        .iter()
        .sorted_by_cached_key(|unit| std::cmp::Reverse(unit.path.metadata().map_or(0, |metadata| metadata.len())))
        .collect_vec();
    let mut units = run.stage("Tests", &by_size, |unit| test::process(&run, unit));
    units.sort_by(|a, b| a.unit.id.cmp(&b.unit.id));
    let course_folders = course::folders(&run, &units);
    let courses = run
        .stage("Courses", &course_folders, |course_folder| course::process(&run, course_folder, course_folders.len()));
    let feedback = feedback::process_all(&run, &units, &course_folders);

    let others = || courses.iter().chain(&feedback);
    let mut problems = plan
        .problems
        .iter()
        .chain(units.iter().flat_map(|unit| &unit.record.problems))
        .chain(others().flat_map(|record| &record.problems))
        .cloned()
        .collect_vec();
    problems.retain(|problem| problem.severity < Severity::Note);
    problems.sort_by_key(|problem| problem.severity);
    let current: HashSet<&str> = units
        .iter()
        .map(|unit| &unit.record.made)
        .chain(others().map(|record| &record.made))
        .flat_map(made::Made::paths)
        .collect();
    let (overview, record) = overview::process(&run, &units, &problems, &current);
    run.tell(&plan.problems, record.is_new);
    problems.extend(record.problems);
    console::PROGRESS.finish_and_clear();
    closing::print(&run, &out, &overview, &units, started.elapsed());

    let of_tests = units.iter().flat_map(|unit| &unit.record.tests).flat_map(|test| &test.summary.diagnostics);
    let worst = problems.iter().chain(of_tests).map(|problem| problem.severity).min().unwrap_or(Severity::Note);
    drop(run);
    store.close().map_err(|problem| Stop::incomplete(vec![problem]))?;
    Ok(if worst == Severity::Error || args.strict && worst == Severity::Warning {
        Exit::Incomplete
    } else {
        Exit::Done
    })
}
