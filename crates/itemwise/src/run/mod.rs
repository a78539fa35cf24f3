//! `itemwise run`: tests, then courses, then feedback, then the overview. Each is redone only if
//! its fingerprint has changed or one of its outputs is missing.

mod acquaintance;
mod changes;
mod closing;
mod closure;
mod course;
mod failures;
mod feedback;
mod made;
mod marks_file;
mod overview;
mod renaming;
mod test;
mod upkeep;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use closure::Limits;
use exam::{Diagnostic, Private, Severity};
use itertools::Itertools;
use made::Made;

use crate::args::{self, OutputFormat};
use crate::discover::Plan;
use crate::look::{Look, Looks};
use crate::publish::{self, Publisher, Report};
use crate::store::{Readers, Store};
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
    told: Mutex<Told>,
    /// As the last run left them.
    limits: Limits,
    /// The records of answer files that have gone, read only if a new one turns up.
    vanished: OnceLock<Vec<test::FileRecord>>,
    /// If the records were lost, the tests and courses that had a marks file when the run began.
    unrecorded: Vec<String>,
}

/// What has been printed. One faulty logo is one problem, however many reports it spoils.
#[derive(Default)]
struct Told {
    messages: HashSet<Private>,
    worst: Option<Severity>,
}

impl Run<'_> {
    /// Writes a report in each format that can be written. It may use the threads that the other `jobs` leave idle.
    fn publish<'s, D, S, J>(
        &self,
        report: &Report<'_, D, S, J>,
        formats: &[OutputFormat],
        look: &Look,
        made: &mut Made,
        jobs: usize,
    ) where
        D: Fn() -> report::Document + Sync,
        S: Fn() -> Vec<report::Sheet<'s>> + Sync,
        J: serde::Serialize + Sync,
    {
        let publisher =
            Publisher { shelf: made.shelf(self.store), time: self.time, threads: self.threads / jobs.max(1) };
        for (&format, staged) in formats.iter().zip(publisher.stage(report, formats, look)) {
            made.commit_report(self.store, format, staged);
        }
    }

    /// Prints what a person needs to see. With `--quiet`, a warning is given once, when it is new.
    fn tell<'d>(&self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>, is_new: bool) {
        let least = if is_new || !self.args.quiet || self.args.strict { Severity::Warning } else { Severity::Error };
        self.announce(diagnostics.into_iter().filter(|diagnostic| diagnostic.severity() <= least).cloned());
    }

    /// Prints these, and whatever the store has done to the user's files.
    fn announce(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        let all = self.store.take_notices().into_iter().chain(diagnostics);
        let new = all.filter(|diagnostic| told.messages.insert(diagnostic.in_full())).collect_vec();
        told.worst = new.iter().map(Diagnostic::severity).chain(told.worst).min();
        console::problems(&new);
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
    let out_of = |name: &str| args.out.clone().unwrap_or_else(|| Path::new("reports").join(names::safe(name)));
    let plan = Plan::new(&args.input, args.out.as_deref()).inspect_err(|_| {
        if let Ok(input) = dunce::canonicalize(&args.input) {
            closure::apply_without_a_plan(&input, &out_of(&crate::discover::name_of(&input)), time.date());
        }
    })?;
    let out = out_of(&plan.name);
    let store = Store::open(&out, &plan.input, time.date())?;
    let unrecorded = if store.lacks_ledger() { upkeep::recover_ledger(&store) } else { Vec::new() };
    let run = Run {
        args,
        formats: args.formats.iter().copied().sorted().dedup().collect(),
        plan: &plan,
        store: &store,
        looks: Looks::default(),
        time: time.timestamp(),
        threads,
        told: Mutex::default(),
        limits: Limits::recall(&store),
        vanished: OnceLock::new(),
        unrecorded,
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
    let first_pass = run.stage("Tests", &by_size, |&unit| test::process(&run, unit, None).ok_or(unit));
    // A test of a few students waits until the others can show whether it is named after one.
    let (mut units, small): (Vec<_>, Vec<_>) = first_pass.into_iter().partition_result();
    let acquaintance = acquaintance::Acquaintance::new(&run, &units);
    let small = run.stage("Tests", &small, |unit| test::process(&run, unit, Some(&acquaintance)));
    units.extend(small.into_iter().flatten());
    units.sort_by(|a, b| a.unit.id.cmp(&b.unit.id));
    let of_folders = failures::tell(&run, &mut units);
    let course_folders = course::folders(&run, &units);
    let courses = run
        .stage("Courses", &course_folders, |course_folder| course::process(&run, course_folder, course_folders.len()));
    let feedback = feedback::process_all(&run, &units, &course_folders);

    let others = || courses.iter().chain(&feedback);
    let all_made = || units.iter().map(|unit| &unit.record.made).chain(others().map(|record| &record.made));
    let swept = upkeep::sweep(&run, all_made(), |path| !overview::is_output(path));
    run.announce(swept.notice());
    let problems = of_folders
        .iter()
        .chain(units.iter().flat_map(|unit| &unit.record.problems))
        .chain(others().flat_map(|record| &record.problems))
        .chain(all_made().flat_map(|made| &made.failures))
        .chain(&swept.failures)
        .filter(|problem| problem.severity() < Severity::Note)
        .unique_by(|problem| problem.in_full())
        .sorted_by_key(|problem| problem.severity())
        .cloned()
        .collect_vec();
    let readers = Readers::of_all(units.iter().map(test::Processed::readers).chain(all_made().map(Made::readers)));
    let (overview, record) = overview::process(&run, &units, &problems, swept.moved, readers);
    upkeep::sweep(&run, [&record.made].into_iter(), overview::is_output);
    run.tell(&of_folders, record.is_new);

    let mut limits = Limits::default();
    // What is left of a test that has gone may be a renamed one's, from any folder below.
    for unit in &units {
        limits.narrow_folders(&plan.folders[unit.unit.folder].output, unit.readers());
    }
    for folder in plan.folders.iter().filter(|folder| folder.path.exists()) {
        limits.narrow_folders(&folder.output, Readers::of(&folder.path));
    }
    for unit in &units {
        limits.set(test::subject(&run, unit.unit), unit.readers());
    }
    for job in others().chain([&record]) {
        limits.set(job.subject.clone(), job.made.readers());
    }
    run.announce(limits.apply(&store, &run.limits));
    console::PROGRESS.finish_and_clear();
    closing::print(&run, &out, (&overview, &record.made), &units, started.elapsed());

    let worst = run.told.into_inner().unwrap_or_else(PoisonError::into_inner).worst;
    store.close(limits.shared()).map_err(|problem| Stop::incomplete(vec![problem]))?;
    Ok(match worst {
        Some(Severity::Error) => Exit::Incomplete,
        Some(Severity::Warning) if args.strict => Exit::Incomplete,
        _ => Exit::Done,
    })
}
