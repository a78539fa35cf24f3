//! One answer file: read, analysed and published, unless nothing about it has changed.

use std::collections::BTreeMap;

use analysis::summary::{Standing, Summary};
use analysis::{Analysis, Depth, Results};
use exam::{Diagnostic, Place};
use report::Provenance;
use serde::{Deserialize, Serialize};

use super::Run;
use super::made::Made;
use super::marks_file::MarksFile;
use crate::args::OutputFormat;
use crate::discover::Unit;
use crate::load::{Inputs, Loaded};
use crate::publish::Report;
use crate::settings::Resolved;
use crate::store::{Record, digest};
use crate::{PROGRAM, names, pool};

/// What later stages, and later runs, know of a unit.
#[derive(Default, Serialize, Deserialize)]
pub struct FileRecord {
    pub made: Made,
    pub tests: Vec<TestRecord>,
    /// Why the file, or some of its sheets, gave no test.
    pub problems: Vec<Diagnostic>,
    /// The names of the tests that failed.
    pub failed: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct TestRecord {
    /// Its reports' path, without the ending.
    pub path: String,
    /// The name that its settings go by, which the summary's may differ from to avoid a clash.
    pub name: String,
    sheet: Option<String>,
    pub summary: Summary,
}

impl Record for FileRecord {
    const KIND: &str = "file";
}

impl Record for Vec<Standing> {
    const KIND: &str = "standings";
}

pub struct Processed<'a> {
    pub unit: &'a Unit,
    pub record: FileRecord,
    pub is_new: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    results: &'a Results,
    run: &'a Provenance,
}

pub fn process<'a>(run: &Run<'_>, unit: &'a Unit) -> Processed<'a> {
    let _span = tracing::info_span!("file", path = unit.id).entered();
    let failed = |problem| {
        (FileRecord { problems: vec![problem], failed: vec![unit.output_name.clone()], ..FileRecord::default() }, true)
    };
    let (record, is_new) = pool::guarded(&unit.id, || bring_up_to_date(run, unit)).unwrap_or_else(failed);
    tracing::info!(tests = record.tests.len(), failed = record.failed.len(), redone = is_new, "done");
    run.tell(record.problems.iter().chain(record.tests.iter().flat_map(|test| &test.summary.diagnostics)), is_new);
    Processed { unit, record, is_new }
}

/// Whether the unit has others beside it, so that a course report will want its students.
fn has_neighbours(run: &Run<'_>, unit: &Unit) -> bool {
    run.plan.folders[unit.folder].units > 1
}

pub fn fingerprint(run: &Run<'_>, unit: &Unit, inputs: &Inputs<'_>) -> Result<String, Diagnostic> {
    let folder = &run.plan.folders[unit.folder];
    let mut parts = vec![
        run.plan.name.clone(),
        folder.output.clone(),
        unit.output_name.clone(),
        has_neighbours(run, unit).to_string(),
    ];
    parts.extend(inputs.ingredients().into_values());
    for (_, settings) in &inputs.settings {
        parts.push(run.looks.get(settings)?.fingerprint.clone());
    }
    Ok(digest(parts))
}

fn bring_up_to_date(run: &Run<'_>, unit: &Unit) -> Result<(FileRecord, bool), Diagnostic> {
    // Lets a test of the real binary see what a panic costs.
    #[cfg(debug_assertions)]
    assert!(std::env::var("ITEMWISE_PANIC_ON").ok().as_ref() != Some(&unit.id), "asked to panic");
    let inputs = Inputs::read(run.plan, unit)?;
    let earlier: Option<FileRecord> = run.store.recall(&unit.id);
    let made =
        Made::resuming(earlier.as_ref().map(|earlier| earlier.made.clone()), fingerprint(run, unit, &inputs)?, run);
    let former = earlier
        .as_ref()
        .filter(|earlier| earlier.tests.len() == 1)
        .map(|earlier| (earlier.tests[0].path.clone(), earlier.tests[0].sheet.clone()));
    let formats = match (made.lacking(&run.formats, run.store), earlier) {
        (None, Some(earlier)) => return Ok((earlier, false)),
        (formats, _) => formats.unwrap_or_default(),
    };

    let (ingredients, tests) = (inputs.ingredients(), inputs.into_tests()?);
    let folder = &run.plan.folders[unit.folder];
    let is_in_course =
        has_neighbours(run, unit) || tests.len() > 1 || tests.iter().any(|test| test.settings.values.wants_course());
    let mut record = FileRecord { made, ..FileRecord::default() };
    let (mut namer, mut is_finished) = (folder.namer.clone(), true);
    for Loaded { sheet, name, settings, test } in tests {
        let output_name =
            sheet.map_or(unit.output_name.clone(), |sheet| namer.take(&names::of_sheet(&unit.output_name, &sheet)));
        let path = names::join(&folder.output, &output_name);
        // A second sheet, or a second file of the same name, renames a test's reports.
        let own_sheet = test.as_ref().ok().and_then(|test| test.place.sheet.clone());
        let former_path = former
            .as_ref()
            .filter(|(former, sheet)| *former != path && *sheet == own_sheet)
            .map(|(former, _)| former.as_str());
        let published = test.map_err(|refusal| refusal.problems).and_then(|test| {
            let analysis = tracing::debug_span!("analyse")
                .in_scope(|| analysis::analyse(test, &settings.values.policy(), Depth::Full));
            let job = Job {
                run,
                path: &path,
                former_path,
                analysis: &analysis,
                settings: &settings,
                course: course_name(run, &folder.id),
                is_in_course,
            };
            job.publish(&formats, &ingredients, &mut record.made).map_err(|problem| {
                is_finished = false;
                vec![Diagnostic {
                    place: Box::new(Place::file(&unit.id)),
                    cause: format!("{}: {}", problem.place, problem.cause),
                    ..problem
                }]
            })?;
            Ok(Summary { name: output_name.clone(), ..analysis.summary() })
        });
        match published {
            Ok(summary) => record.tests.push(TestRecord { path, name, sheet: own_sheet, summary }),
            Err(problems) => {
                record.problems.extend(problems);
                record.failed.push(output_name);
            }
        }
    }
    // A refusal stands until the input changes; a failure to write is tried again next time.
    if is_finished {
        record.made.finish(&formats);
        run.store.remember(&unit.id, &record)?;
    }
    Ok((record, true))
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
    fn publish(
        &self,
        formats: &[OutputFormat],
        ingredients: &BTreeMap<String, String>,
        made: &mut Made,
    ) -> Result<(), Diagnostic> {
        let (run, analysis) = (self.run, self.analysis);
        let provenance =
            Provenance { course: self.course.clone(), program: PROGRAM.into(), settings: self.settings.lines.clone() };
        let report = Report {
            path: self.path,
            document: || report::test::document(analysis, &provenance),
            sheets: || report::test::sheets(analysis, &provenance),
            json: &Json { results: &analysis.results, run: &provenance },
        };
        let staged = run.publisher(run.plan.units.len()).stage(&report, formats, &*run.looks.get(self.settings)?)?;
        if self.is_in_course {
            run.store.remember(self.path, &analysis.standings())?;
        }
        MarksFile {
            path: self.path,
            former_path: self.former_path,
            id_heading: &analysis.test.id_heading,
            marks: analysis.marks(),
            ingredients,
        }
        .publish(run, staged, made)
    }
}
