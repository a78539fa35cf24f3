//! A run: tests, then courses, then feedback, then the overview. Each is redone only if its
//! fingerprint has changed or one of its outputs is missing.

mod acquaintance;
mod changes;
mod closure;
mod context;
mod course;
mod failures;
mod feedback;
mod job;
pub(crate) mod likeness;
mod marks_file;
mod options;
mod outputs;
mod overview;
mod record;
mod renaming;
mod rereading;
mod test;
mod upkeep;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use discover::Unit;
use exam::{Diagnostic, Severity};
use itertools::Itertools;
use results::overview::Overview;

use crate::disk::readers::Readers;
use crate::input::discover::{self, Plan};
use crate::output::house_style::HouseStyles;
use crate::output::publish;
use crate::output::store::Store;
use crate::{Error, Observer, OutputFormat, Stage, pool};
use acquaintance::Acquaintance;
use closure::Limits;
use context::{Run, subject};
use job::JobRecord;
pub use options::{RunOptions, RunOutcome};
use outputs::Outputs;
use record::Processed;

/// Marks every test in a folder, and writes the marks files and the reports.
///
/// A file that cannot be read costs only itself. The `observer` is told of it, and the outcome has
/// it too.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let (term, reports) = (folder.path().join("term"), folder.path().join("reports"));
/// # std::fs::create_dir(&term)?;
/// std::fs::write(term.join("quiz.csv"), "student,Q1,Q2\nKEY,B,D\n0017,B,D\n0018,B,A\n")?;
/// let mut options = itemwise::RunOptions::new(&term);
/// options.out = Some(reports.clone());
/// options.formats = vec![itemwise::OutputFormat::Json];
/// let outcome = itemwise::run(&options, &|event| println!("{event:?}"))?;
/// assert_eq!(outcome.overview.tests[0].students, 2);
/// assert_eq!(std::fs::read_to_string(reports.join("quiz.marks.csv"))?, "student,mark\n0017,2\n0018,1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::Refused`] if the input has no answer file, its settings are wrong, or the output folder
/// cannot be used. [`Error::Busy`] if another run holds that folder. [`Error::Incomplete`] if the
/// run's own records cannot be saved.
pub fn run(options: &RunOptions, observer: Observer<'_>) -> Result<RunOutcome, Error> {
    let time = publish::time()?;
    let plan = Plan::new(&options.input, options.out.as_deref()).inspect_err(|_| {
        if let Ok(input) = dunce::canonicalize(&options.input) {
            closure::apply_without_a_plan(
                &input,
                &options.out_for(&discover::name_of(&input)),
                time.date(),
            );
        }
    })?;
    let out = options.out_for(&plan.name);
    let store = Store::open(&out, &plan.input, time.date())?;
    let mut run = Run {
        options,
        observer,
        formats: options.formats.iter().copied().sorted().dedup().collect(),
        plan: &plan,
        store: &store,
        house_styles: HouseStyles::default(),
        time: time.timestamp(),
        threads: pool::threads(options.jobs),
        told: Mutex::default(),
        unrecorded: if store.lacks_ledger() {
            upkeep::recover_ledger(&store)
        } else {
            Vec::new()
        },
        limits: Limits::recall(&store),
        earlier: Vec::new(),
    };
    run.earlier =
        renaming::earlier_records(&store, plan.units.iter().map(|unit| subject(&run, unit)));
    if plan.units.len() < run.threads && run.formats.contains(&OutputFormat::Pdf) {
        std::thread::spawn(pdf::warm_up);
    }

    let mut units = process_tests(&run);
    let of_folders = failures::tell(&run, &mut units);
    let folders = course::folders(&run, &units);
    let mut jobs = run.stage(Stage::Courses, &folders, |folder| {
        course::process(&run, folder, folders.len())
    });
    jobs.extend(feedback::process_all(&run, &units, &folders));
    let (overview, record) = conclude(&run, &units, &jobs, &of_folders);
    let overview_file = overview::first_written(&run, &record.outputs).map(|name| out.join(name));
    jobs.push(record);
    let limits = limits(&run, &units, &jobs);
    run.announce(limits.apply(&store, &run.limits));

    let redone = units
        .iter()
        .filter(|unit| unit.is_new)
        .flat_map(|unit| &unit.record.tests);
    let unwritten = units
        .iter()
        .filter(|unit| !unit.record.outputs.failures.is_empty());
    let outcome = RunOutcome {
        overview,
        overview_file,
        redone: redone.map(|test| test.path.clone()).collect(),
        failed: units.iter().map(|unit| unit.record.failed.len()).sum(),
        unwritten: unwritten.map(|unit| unit.record.tests.len()).sum(),
        worst: run
            .told
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .worst,
    };
    store
        .close(limits.shared())
        .map_err(|problem| Error::Incomplete(vec![problem]))?;
    Ok(outcome)
}

/// The units, in the order of their paths.
fn process_tests<'a>(run: &Run<'a>) -> Vec<Processed<'a>> {
    // The largest go first, so that no core is left alone with one at the end.
    let size = |unit: &&Unit| Reverse(unit.path.metadata().map_or(0, |metadata| metadata.len()));
    let by_size = run
        .plan
        .units
        .iter()
        .sorted_by_cached_key(size)
        .collect_vec();
    let first_pass = run.stage(Stage::Tests, &by_size, |&unit| {
        test::process(run, unit, None).ok_or(unit)
    });
    // A test of a few students waits until the others can show whether it is named after one.
    let (mut units, small): (Vec<_>, Vec<_>) = first_pass.into_iter().partition_result();
    if !small.is_empty() {
        let acquaintance = Acquaintance::new(run, &units);
        let small = run.stage(Stage::Tests, &small, |unit| {
            test::process(run, unit, Some(&acquaintance))
        });
        units.extend(small.into_iter().flatten());
    }
    units.sort_by(|a, b| a.unit.id.cmp(&b.unit.id));
    units
}

/// Moves aside what is out of date, and writes the overview.
fn conclude(
    run: &Run<'_>,
    units: &[Processed<'_>],
    jobs: &[JobRecord],
    of_folders: &[Diagnostic],
) -> (Overview, JobRecord) {
    let all_outputs = || {
        units
            .iter()
            .map(|unit| &unit.record.outputs)
            .chain(jobs.iter().map(|job| &job.outputs))
    };
    let mut swept = upkeep::sweep(run, all_outputs(), |path| !overview::is_output(path));
    for unit in units.iter().filter(|unit| unit.record.is_a_students()) {
        swept.hide_name(&subject(run, unit.unit));
    }
    run.announce(swept.notice());
    let problems = of_folders
        .iter()
        .chain(units.iter().flat_map(|unit| &unit.record.problems))
        .chain(jobs.iter().flat_map(|job| &job.problems))
        .chain(all_outputs().flat_map(|outputs| &outputs.failures))
        .chain(&swept.failures)
        .filter(|problem| problem.severity() != Severity::Note)
        .unique_by(|problem| problem.in_full())
        .sorted_by_key(|problem| problem.severity())
        .cloned()
        .collect_vec();
    let readers = Readers::of_all(
        units
            .iter()
            .map(Processed::readers)
            .chain(all_outputs().map(Outputs::readers)),
    );
    let (overview, record) = overview::process(run, units, &problems, swept.moved, readers);
    upkeep::sweep(run, [&record.outputs].into_iter(), overview::is_output);
    run.tell(of_folders, record.is_new);
    (overview, record)
}

/// Who may read each output from now on.
fn limits(run: &Run<'_>, units: &[Processed<'_>], jobs: &[JobRecord]) -> Limits {
    let (mut limits, folders) = (Limits::default(), &run.plan.folders);
    // What is left of a test that has gone may be a renamed one's, from any folder below.
    for unit in units {
        limits.narrow_folders(&folders[unit.unit.folder].output, unit.readers());
    }
    for folder in folders.iter().filter(|folder| folder.path.exists()) {
        limits.narrow_folders(&folder.output, Readers::of(&folder.path));
    }
    for unit in units {
        limits.set(subject(run, unit.unit), unit.readers());
    }
    for job in jobs {
        limits.set(job.subject.clone(), job.outputs.readers());
    }
    limits
}
