//! One answer file: read, analysed and published, unless nothing about it has changed.

use std::collections::BTreeMap;

use analysis::Analysis;
use analysis::summary::Summary;
use exam::{Diagnostic, Place};
use itertools::Itertools;
use report::Subject;
use wording::problem::InputProblem;

use super::acquaintance::Acquaintance;
use super::context::{Run, has_neighbours, subject};
use super::likeness::Likeness;
use super::marks_file::{self, MarksFile};
use super::outputs::Outputs;
use super::record::{FileRecord, Processed, TestRecord};
use super::renaming;
use super::rereading::{Standings, analyse, basis};
use crate::disk::names;
use crate::input::discover::Unit;
use crate::input::load::{Inputs, Loaded};
use crate::input::settings::Resolved;
use crate::input::students_files;
use crate::output::format::OutputFormat;
use crate::output::publish::Report;
use crate::pool;

/// Without an `acquaintance`, a unit that has a test of a few students is left undone.
pub fn process<'a>(
    run: &Run<'_>,
    unit: &'a Unit,
    acquaintance: Option<&Acquaintance<'_>>,
) -> Option<Processed<'a>> {
    let _span = tracing::info_span!("file", path = tracing::field::Empty).entered();
    let failed = |problem| {
        Some((
            FileRecord {
                problems: vec![problem],
                failed: vec![unit.output_name.clone()],
                ..FileRecord::default()
            },
            true,
        ))
    };
    let (record, is_new) = pool::guarded(&unit.id, || bring_up_to_date(run, unit, acquaintance))
        .unwrap_or_else(failed)?;

    tracing::info!(
        tests = record.tests.len(),
        failed = record.failed.len(),
        redone = is_new,
        "done"
    );
    let of_tests = record
        .tests
        .iter()
        .flat_map(|test| &test.summary.diagnostics);
    let of_sheets = record.problems.iter().filter(|_| !record.tests.is_empty());
    run.tell(
        record
            .outputs
            .failures
            .iter()
            .chain(of_sheets)
            .chain(of_tests),
        is_new,
    );
    Some(Processed {
        unit,
        record,
        is_new,
    })
}

/// Until a file has been read, it is not known whether its name is a test's or a student's.
fn log_path(unit: &Unit) {
    tracing::Span::current().record("path", &unit.id);
}

fn bring_up_to_date(
    run: &Run<'_>,
    unit: &Unit,
    acquaintance: Option<&Acquaintance<'_>>,
) -> Result<Option<(FileRecord, bool)>, Diagnostic> {
    // Lets a test of the real binary see what a panic costs.
    #[cfg(debug_assertions)]
    assert!(
        std::env::var("ITEMWISE_PANIC_ON").ok().as_ref() != Some(&unit.id),
        "asked to panic"
    );
    let inputs = Inputs::read(run.plan, unit)?;
    let earlier: Option<FileRecord> = run.store.recall(&unit.id);
    // Whether a small test is named after its student depends on the other tests, which may have
    // changed.
    let is_small = |test: &TestRecord| test.summary.counts.students < exam::FEWEST_SHOWN;
    let mut may_be_named_after_student = false;
    if earlier
        .as_ref()
        .is_some_and(|earlier| earlier.tests.iter().any(is_small))
    {
        let Some(acquaintance) = acquaintance else {
            return Ok(None);
        };
        may_be_named_after_student = acquaintance.is_named_by(&unit.id, 1) == Some(true);
    }
    let outputs = run.resume(
        earlier
            .as_ref()
            .filter(|_| !may_be_named_after_student)
            .map(|earlier| earlier.outputs.clone()),
        &subject(run, unit),
        basis(run, unit, &inputs),
    );
    let answers = inputs.hash_of_answers();
    let has_had_marks = earlier
        .as_ref()
        .is_some_and(|earlier| !earlier.tests.is_empty() || !earlier.failed.is_empty())
        || run.store.exists(&marks_file::path_of(&subject(run, unit)));
    let (formats, earlier_tests) = match (outputs.lacking(&run.formats, run.store), earlier) {
        (None, Some(earlier)) => {
            if !earlier.tests.is_empty() {
                log_path(unit);
            }
            return Ok(Some((FileRecord { outputs, ..earlier }, false)));
        }
        (formats, earlier) => (
            formats.unwrap_or_default(),
            earlier
                .map(|earlier| {
                    earlier
                        .tests
                        .into_iter()
                        .chain(earlier.last_read)
                        .collect_vec()
                })
                .unwrap_or_default(),
        ),
    };

    let (ingredients, mut record) = (
        inputs.ingredients(),
        FileRecord {
            outputs,
            id: unit.id.clone(),
            answers,
            ..FileRecord::default()
        },
    );
    // An emptied text file looks like a page of notes, and its test would drop out of the course.
    let check_still_a_table = |tests: Vec<Loaded>| {
        if tests.is_empty() && has_had_marks {
            Err(Place::file(&unit.id).has(InputProblem::NoLongerATable))
        } else {
            Ok(tests)
        }
    };
    let mut tests = inputs
        .into_tests()
        .and_then(check_still_a_table)
        .unwrap_or_else(|problem| {
            record.add_failure(unit.output_name.clone(), vec![problem]);
            Vec::new()
        });
    for loaded in &mut tests {
        let Some(small) = loaded
            .test
            .as_ref()
            .ok()
            .filter(|test| students_files::is_small(test))
        else {
            continue;
        };
        let Some(acquaintance) = acquaintance else {
            return Ok(None);
        };
        let path = names::join(&run.plan.folders[unit.folder].id, &loaded.name);
        let is_its_students =
            |sitting: &exam::Sitting| acquaintance.is_named_after(&path, &sitting.id);
        if acquaintance.is_named_by(&path, 2) == Some(true)
            || small
                .sittings()
                .iter()
                .exactly_one()
                .is_ok_and(is_its_students)
        {
            loaded.test = Err(students_files::named_after_student(small).into());
        }
    }
    if tests.iter().any(|loaded| loaded.test.is_ok()) {
        log_path(unit);
    }
    let folder = &run.plan.folders[unit.folder];
    let is_in_course = has_neighbours(run, unit)
        || tests.len() > 1
        || tests.iter().any(|test| test.settings.values.wants_course());
    let mut namer = folder.namer.clone();

    for Loaded {
        sheet,
        name,
        settings,
        test,
    } in tests
    {
        let output_name = sheet.map_or(unit.output_name.clone(), |sheet| {
            namer.take(&names::of_sheet(&unit.output_name, &sheet))
        });
        let path = names::join(&folder.output, &output_name);
        let test = match test {
            Ok(test) => test,
            Err(refusal) => {
                record.add_failure(output_name, refusal.problems);
                continue;
            }
        };
        let (sheet, likeness) = (test.provenance.place.sheet.clone(), Likeness::of(&test));
        let analysis =
            tracing::debug_span!("analyse").in_scope(|| analyse(run, unit, test, &settings));
        let test = TestRecord {
            path,
            name,
            sheet,
            likeness,
            summary: Summary {
                name: output_name,
                ..analysis.summary()
            },
        };
        let may_be_cut = test.sheet.is_none()
            && unit.returned.is_none()
            && !run.options.force
            && analysis.results.counts.withheld == 0;
        let lost = may_be_cut
            .then(|| marks_file::lost_from_the_end(run.store, &test.path, || analysis.lines()));
        if let Some(students) = lost.flatten() {
            record.add_failure(
                test.summary.name,
                vec![Place::file(&unit.id).has(InputProblem::LostLastStudents { students })],
            );
            continue;
        }
        let former = renaming::former(run, &record, &earlier_tests, &test);
        if let Some(left) = former
            .as_ref()
            .and_then(|former| renaming::settings_left_behind(folder, former, &test.name))
        {
            let problem = Place::file(&unit.id)
                .has(InputProblem::SettingsLeftBehind)
                .naming([left]);
            record.add_failure(test.summary.name, vec![problem]);
            continue;
        }
        let former_path = former.as_ref().map(|former| former.path.as_str());
        let former_folder = former_path.map(names::folder_of);
        record.former_folder = former_folder
            .filter(|&former| former != folder.output)
            .map(String::from);

        let job = Job {
            run,
            path: &test.path,
            former_path,
            analysis: &analysis,
            settings: &settings,
            is_in_course,
        };
        job.publish(&formats, &ingredients, &mut record.outputs);
        record.tests.push(test);
        // Once the marks have been compared with those under the old name, these are the last that
        // went out.
        if let Some(file) = former
            .and_then(|former| former.vanished_file)
            .filter(|_| record.outputs.failures.is_empty())
        {
            run.store.forget::<FileRecord>(&file);
        }
    }
    if record.tests.is_empty() {
        record.last_read = earlier_tests;
    }
    // A refusal stands until the input changes; a failure to write is tried again next time.
    record.outputs.finish(&formats);
    let remembered = record.outputs.shelf(run.store).remember(&unit.id, &record);
    record.outputs.check(remembered);
    Ok(Some((record, true)))
}

struct Job<'a> {
    run: &'a Run<'a>,
    path: &'a str,
    former_path: Option<&'a str>,
    analysis: &'a Analysis,
    settings: &'a Resolved,

    is_in_course: bool,
}

impl Job<'_> {
    /// The marks go first, and whatever cannot be written costs only itself.
    fn publish(
        &self,
        formats: &[OutputFormat],
        ingredients: &BTreeMap<String, String>,
        outputs: &mut Outputs,
    ) {
        let (run, analysis) = (self.run, self.analysis);
        let marks_file = MarksFile {
            path: self.path,
            former_path: self.former_path,
            id_heading: &analysis.scripts.test.provenance.id_heading,
            marks: analysis.lines(),
            ingredients,
        };
        let published = marks_file.publish(run, outputs);
        outputs.check(published);
        if self.is_in_course {
            let standings = Standings {
                fingerprint: outputs.fingerprint.clone(),
                standings: analysis.standings(),
            };
            outputs.check(outputs.shelf(run.store).remember(self.path, &standings));
        }
        let subject = Subject {
            results: &analysis.results,
            scripts: &analysis.scripts,
            irt_priors: self.settings.values.statistics().irt_priors,
        };
        let report = Report {
            path: self.path,
            document: || report::test::document(subject),
            sheets: || report::test::sheets(subject),
            json: &analysis.results,
        };
        run.publish(
            &report,
            formats,
            &run.house_styles.get(self.settings),
            outputs,
            run.plan.units.len(),
        );
    }
}
