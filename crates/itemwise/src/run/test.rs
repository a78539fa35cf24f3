//! One answer file: read, analysed and published, unless nothing about it has changed.

use exam::problem::{ExportProblem, InputProblem};
use std::collections::BTreeMap;

use analysis::summary::{Standing, Summary};
use analysis::{Analysis, Depth, Results};
use exam::{Diagnostic, Place};

use report::Provenance;
use serde::{Deserialize, Serialize};

use super::Run;
use super::acquaintance::Acquaintance;
use super::made::{Basis, Made};
use super::marks_file::{self, MarksFile};
use super::renaming::{self, Likeness};
use crate::args::OutputFormat;
use crate::discover::Unit;
use crate::load::{Inputs, Loaded};
use crate::publish::Report;
use crate::settings::Resolved;
use crate::store::{Readers, Record};

use crate::{PROGRAM, names, pool, students_files};

/// What later stages, and later runs, know of a unit.
#[derive(Default, Serialize, Deserialize)]
pub struct FileRecord {
    pub made: Made,
    pub tests: Vec<TestRecord>,
    /// Why the file, or some of its sheets, gave no test.
    pub problems: Vec<Diagnostic>,
    /// The names of the tests that failed.
    pub failed: Vec<String>,
    /// The unit's path, and the hash of its answers, by which it is known again under another name.
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub answers: String,
    /// The folder that its outputs were in, if this run found it moved.
    #[serde(skip)]
    pub former_folder: Option<String>,
    /// Whether this run found it to be named after a student of another test.
    #[serde(skip)]
    pub has_private_name: bool,
}

#[derive(Serialize, Deserialize)]
pub struct TestRecord {
    /// Its reports' path, without the ending.
    pub path: String,
    /// The name that its settings go by, which the summary's may differ from to avoid a clash.
    pub name: String,
    pub sheet: Option<String>,
    /// By this it is known again in a file that has been saved under another name.
    #[serde(default)]
    pub likeness: Likeness,
    pub summary: Summary,
}

impl Record for FileRecord {
    const KIND: &str = "file";
}

impl FileRecord {
    /// Whether the file is one student's, and may be named after them.
    pub fn is_a_students(&self) -> bool {
        self.has_private_name || self.tests.is_empty() && self.problems.iter().any(is_about_a_students_file)
    }

    fn add_failure(&mut self, name: String, problems: Vec<Diagnostic>) {
        let students = problems.iter().find(|problem| is_about_a_students_file(problem));
        self.failed.push(students.map_or(name, |problem| problem.place().file_name()));
        self.problems.extend(problems);
    }
}

fn is_about_a_students_file(problem: &Diagnostic) -> bool {
    [ExportProblem::LoneAnswerWorkbook.into(), InputProblem::NamedAfterStudent.into()].contains(&problem.kind())
}

/// What a course needs of a test's students.
#[derive(Serialize, Deserialize)]
struct Standings {
    /// Of the job that made them.
    fingerprint: String,
    standings: Vec<Standing>,
}

impl Record for Standings {
    const KIND: &str = "standings";
}

pub struct Processed<'a> {
    pub unit: &'a Unit,
    pub record: FileRecord,
    pub is_new: bool,
}

impl Processed<'_> {
    /// For a unit that could not be read, those who can read what there is of it.
    pub fn readers(&self) -> Readers {
        let paths = self.unit.companions.iter().map(|companion| &companion.path).chain([&self.unit.path]);
        let of_files = || Readers::of_all(paths.filter(|path| path.exists()).map(|path| Readers::of(path)));
        if self.record.made.fingerprint.is_empty() { of_files() } else { self.record.made.readers() }
    }
}

/// The path of a unit's outputs, without an ending or a sheet's name.
pub fn subject(run: &Run<'_>, unit: &Unit) -> String {
    names::join(&run.plan.folders[unit.folder].output, &unit.output_name)
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    results: &'a Results,
    run: &'a Provenance,
}

/// Without an `acquaintance`, a unit that has a test of a few students is left undone.
pub fn process<'a>(run: &Run<'_>, unit: &'a Unit, acquaintance: Option<&Acquaintance<'_>>) -> Option<Processed<'a>> {
    let _span = tracing::info_span!("file", path = tracing::field::Empty).entered();
    let failed = |problem| {
        Some((
            FileRecord { problems: vec![problem], failed: vec![unit.output_name.clone()], ..FileRecord::default() },
            true,
        ))
    };
    let (record, is_new) =
        pool::guarded(&unit.id, || bring_up_to_date(run, unit, acquaintance)).unwrap_or_else(failed)?;

    tracing::info!(tests = record.tests.len(), failed = record.failed.len(), redone = is_new, "done");
    let of_tests = record.tests.iter().flat_map(|test| &test.summary.diagnostics);
    let of_sheets = record.problems.iter().filter(|_| !record.tests.is_empty());
    run.tell(record.made.failures.iter().chain(of_sheets).chain(of_tests), is_new);
    Some(Processed { unit, record, is_new })
}

/// Until a file has been read, it is not known whether its name is a test's or a student's.
fn log_path(unit: &Unit) {
    tracing::Span::current().record("path", &unit.id);
}

/// Whether the unit has others beside it, so that a course report will want its students.
fn has_neighbours(run: &Run<'_>, unit: &Unit) -> bool {
    run.plan.folders[unit.folder].units > 1
}

fn basis(run: &Run<'_>, unit: &Unit, inputs: &Inputs<'_>) -> Basis {
    let folder = &run.plan.folders[unit.folder];
    let mut parts = vec![
        run.plan.name.clone(),
        folder.output.clone(),
        unit.output_name.clone(),
        has_neighbours(run, unit).to_string(),
    ];
    parts.extend(inputs.ingredients().into_values());
    for (_, settings) in &inputs.settings {
        parts.push(run.looks.get(settings).fingerprint.clone());
    }
    Basis::new(parts, inputs.readers)
}

fn bring_up_to_date(
    run: &Run<'_>,
    unit: &Unit,
    acquaintance: Option<&Acquaintance<'_>>,
) -> Result<Option<(FileRecord, bool)>, Diagnostic> {
    // Lets a test of the real binary see what a panic costs.
    #[cfg(debug_assertions)]
    assert!(std::env::var("ITEMWISE_PANIC_ON").ok().as_ref() != Some(&unit.id), "asked to panic");
    let inputs = Inputs::read(run.plan, unit)?;
    let earlier: Option<FileRecord> = run.store.recall(&unit.id);
    let made = Made::resuming(
        earlier.as_ref().map(|earlier| earlier.made.clone()),
        &subject(run, unit),
        basis(run, unit, &inputs),
        run,
    );
    let answers = inputs.hash_of_answers();
    let has_had_marks = earlier.as_ref().is_some_and(|earlier| !earlier.tests.is_empty() || !earlier.failed.is_empty())
        || run.store.exists(&marks_file::path_of(&subject(run, unit)));
    let (formats, earlier_tests) = match (made.lacking(&run.formats, run.store), earlier) {
        (None, Some(earlier)) => {
            if !earlier.tests.is_empty() {
                log_path(unit);
            }
            return Ok(Some((FileRecord { made, ..earlier }, false)));
        }
        (formats, earlier) => (formats.unwrap_or_default(), earlier.map(|earlier| earlier.tests).unwrap_or_default()),
    };

    let (ingredients, mut record) =
        (inputs.ingredients(), FileRecord { made, id: unit.id.clone(), answers, ..FileRecord::default() });
    // An emptied text file looks like a page of notes, and its test would drop out of the course.
    let check_still_a_table = |tests: Vec<Loaded>| {
        if tests.is_empty() && has_had_marks {
            Err(Place::file(&unit.id).has(InputProblem::NoLongerATable))
        } else {
            Ok(tests)
        }
    };
    let mut tests = inputs.into_tests().and_then(check_still_a_table).unwrap_or_else(|problem| {
        record.add_failure(unit.output_name.clone(), vec![problem]);
        Vec::new()
    });
    for loaded in &mut tests {
        let Some(small) = loaded.test.as_ref().ok().filter(|test| students_files::is_small(test)) else { continue };
        let Some(acquaintance) = acquaintance else { return Ok(None) };
        let path = names::join(&run.plan.folders[unit.folder].id, &loaded.name);
        if acquaintance.is_named_by(&path, 2) == Some(true) {
            loaded.test = Err(students_files::named_after_student(small).into());
        }
    }
    if tests.iter().any(|loaded| loaded.test.is_ok()) {
        log_path(unit);
    }
    let folder = &run.plan.folders[unit.folder];
    let is_in_course =
        has_neighbours(run, unit) || tests.len() > 1 || tests.iter().any(|test| test.settings.values.wants_course());
    let mut namer = folder.namer.clone();

    for Loaded { sheet, name, settings, test } in tests {
        let output_name =
            sheet.map_or(unit.output_name.clone(), |sheet| namer.take(&names::of_sheet(&unit.output_name, &sheet)));
        let path = names::join(&folder.output, &output_name);
        let test = match test {
            Ok(test) => test,
            Err(refusal) => {
                record.add_failure(output_name, refusal.problems);
                continue;
            }
        };
        let (sheet, likeness) = (test.place.sheet.clone(), Likeness::of(&test));
        let analysis = tracing::debug_span!("analyse")
            .in_scope(|| analysis::analyse(test, &settings.values.policy(), Depth::Full));
        let test =
            TestRecord { path, name, sheet, likeness, summary: Summary { name: output_name, ..analysis.summary() } };
        let former = renaming::former(run, &record, &earlier_tests, &test);
        let former_path = former.as_ref().map(|former| former.path.as_str());
        let former_folder = former_path.map(names::folder_of);
        record.former_folder = former_folder.filter(|&former| former != folder.output).map(String::from);
        let course = course_name(run, &folder.id);
        let job =
            Job { run, path: &test.path, former_path, analysis: &analysis, settings: &settings, course, is_in_course };
        job.publish(&formats, &ingredients, &mut record.made);
        record.tests.push(test);
        // Once the marks have been compared with those under the old name, these are the last that went out.
        if let Some(file) = former.and_then(|former| former.vanished_file).filter(|_| record.made.failures.is_empty()) {
            run.store.forget::<FileRecord>(&file);
        }
    }
    // A refusal stands until the input changes; a failure to write is tried again next time.
    record.made.finish(&formats);
    let remembered = record.made.shelf(run.store).remember(&unit.id, &record);
    record.made.check(remembered);
    Ok(Some((record, true)))
}

/// Each test's standings: as recorded, or made again if that record is lost or damaged.
pub fn standings(run: &Run<'_>, unit: &Processed<'_>) -> Result<Vec<Vec<Standing>>, Diagnostic> {
    let (made, mut rereading) = (&unit.record.made, Rereading::new(run, unit));
    let of_test = |test: &TestRecord| {
        if let Some(recorded) =
            run.store.recall::<Standings>(&test.path).filter(|recorded| recorded.fingerprint == made.fingerprint)
        {
            return Ok(recorded.standings);
        }
        let remade =
            Standings { fingerprint: made.fingerprint.clone(), standings: rereading.analyse(test)?.standings() };
        run.announce(made.shelf(run.store).remember(&test.path, &remade).err());
        Ok(remade.standings)
    };
    unit.record.tests.iter().map(of_test).collect()
}

/// Reads a unit again for a later stage, once however many of its tests are asked for.
pub struct Rereading<'a> {
    run: &'a Run<'a>,
    unit: &'a Processed<'a>,
    tests: Vec<Loaded>,
}

impl<'a> Rereading<'a> {
    pub fn new(run: &'a Run<'a>, unit: &'a Processed<'a>) -> Self {
        Self { run, unit, tests: Vec::new() }
    }

    pub fn analyse(&mut self, test: &TestRecord) -> Result<Analysis, Diagnostic> {
        let (run, unit) = (self.run, self.unit.unit);
        let changed = || Place::file(&unit.id).has(InputProblem::ChangedDuringRun);
        if self.tests.is_empty() {
            let inputs = Inputs::read(run.plan, unit)?;
            if basis(run, unit, &inputs).fingerprint != self.unit.record.made.fingerprint {
                return Err(changed());
            }
            self.tests = inputs.into_tests()?;
        }
        let position = self.tests.iter().position(|loaded| loaded.name == test.name).ok_or_else(changed)?;
        let loaded = self.tests.swap_remove(position);
        Ok(analysis::analyse(loaded.test.map_err(|_| changed())?, &loaded.settings.values.policy(), Depth::Full))
    }
}

pub fn course_name(run: &Run<'_>, folder: &str) -> String {
    if folder.is_empty() {
        run.plan.root.file_name().unwrap_or_default().to_string_lossy().into()
    } else {
        folder.into()
    }
}

struct Job<'a> {
    run: &'a Run<'a>,
    path: &'a str,
    former_path: Option<&'a str>,
    analysis: &'a Analysis,
    settings: &'a Resolved,
    course: String,
    is_in_course: bool,
}

impl Job<'_> {
    /// The marks go first, and whatever cannot be written costs only itself.
    fn publish(&self, formats: &[OutputFormat], ingredients: &BTreeMap<String, String>, made: &mut Made) {
        let (run, analysis) = (self.run, self.analysis);
        let marks_file = MarksFile {
            path: self.path,
            former_path: self.former_path,
            id_heading: &analysis.test.id_heading,
            marks: analysis.marks(),
            ingredients,
        };
        let published = marks_file.publish(run, made);
        made.check(published);
        if self.is_in_course {
            let standings = Standings { fingerprint: made.fingerprint.clone(), standings: analysis.standings() };
            made.check(made.shelf(run.store).remember(self.path, &standings));
        }
        let provenance =
            Provenance { course: self.course.clone(), program: PROGRAM.into(), settings: self.settings.lines.clone() };
        let report = Report {
            path: self.path,
            document: || report::test::document(analysis, &provenance),
            sheets: || report::test::sheets(analysis, &provenance),
            json: &Json { results: &analysis.results, run: &provenance },
        };
        run.publish(&report, formats, &run.looks.get(self.settings), made, run.plan.units.len());
    }
}
