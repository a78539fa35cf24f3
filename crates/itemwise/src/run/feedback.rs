//! A page for each student, with an index for a mail merge. It comes after the courses, as a page
//! shows progress over them, and reads its test again so that no run holds every test's answers.

use analysis::course::Course;
use analysis::{Analysis, Depth};
use exam::safe_csv::{self, BYTE_ORDER_MARK};
use exam::{Diagnostic, Hold, Place};
use itertools::Itertools;

use super::Run;
use super::course::CourseFolder;
use super::made::{JobRecord, Made};
use super::test::{self, Processed, TestRecord};
use crate::args::OutputFormat;
use crate::load::Inputs;
use crate::names::Namer;
use crate::publish::typeset;
use crate::settings::Resolved;
use crate::store::digest;

pub fn process_all(run: &Run<'_>, units: &[Processed<'_>], course_folders: &[CourseFolder<'_>]) -> Vec<JobRecord> {
    let mut records = Vec::new();
    for (unit, test) in units.iter().flat_map(|unit| unit.record.tests.iter().map(move |test| (unit, test))) {
        let folder = &run.plan.folders[unit.unit.folder];
        let Ok(settings) = folder.settings(Some(&test.name)) else { continue };
        let course_folder = course_folders.iter().find(|course_folder| std::ptr::eq(course_folder.folder, folder));
        // Pages that are not asked for this time are still current if nothing has changed.
        let wanted: &[OutputFormat] =
            if run.args.feedback || settings.values.feedback { &[OutputFormat::Pdf] } else { &[] };
        let fingerprint = digest([
            unit.record.made.fingerprint.clone(),
            course_folder.map(CourseFolder::fingerprint).unwrap_or_default(),
        ]);
        let path = format!("{}.feedback", test.path);
        records.push(JobRecord::of(run, &path, wanted, Ok(fingerprint), |made, _| {
            let _span = tracing::info_span!("feedback", path = test.path).entered();
            let course = course_folder.map(|course_folder| course_folder.course(run)).transpose()?;
            write_pages(run, &path, &analyse_again(run, unit, test)?, course.as_ref(), &settings, made)
                .map(|()| Vec::new())
        }));
    }
    records
}

fn analyse_again(run: &Run<'_>, unit: &Processed<'_>, test: &TestRecord) -> Result<Analysis, Diagnostic> {
    let changed = || {
        Place::file(&unit.unit.id)
            .error("The file changed during the run, so its feedback was not written.", "Run again.")
    };
    let inputs = Inputs::read(run.plan, unit.unit)?;
    if test::fingerprint(run, unit.unit, &inputs)? != unit.record.made.fingerprint {
        return Err(changed());
    }
    let loaded = inputs.into_tests()?.into_iter().find(|loaded| loaded.name == test.name).ok_or_else(changed)?;
    Ok(analysis::analyse(loaded.test.map_err(|_| changed())?, &loaded.settings.values.policy(), Depth::Full))
}

fn write_pages(
    run: &Run<'_>,
    folder: &str,
    analysis: &Analysis,
    course: Option<&Course>,
    settings: &Resolved,
    made: &mut Made,
) -> Result<(), Diagnostic> {
    let (look, mut namer) = (run.looks.get(settings)?, Namer::default());
    // A page that might reach the wrong person is not made.
    let students = analysis
        .results
        .students
        .iter()
        .filter(|student| !matches!(student.withheld, Some(Hold::DuplicateId | Hold::NoId)));
    let students = students
        .sorted_by_key(|student| &student.id)
        .map(|student| (student, format!("{}.pdf", namer.take(&student.id))))
        .collect_vec();
    let pages = analysis.explaining(|attempts| {
        run.stage("Feedback", &students, |(student, file)| {
            let (document, path) = (
                report::feedback::document(
                    analysis,
                    student,
                    &attempts(student),
                    course,
                    settings.values.feedback_shows_key,
                ),
                format!("{folder}/{file}"),
            );
            run.store.stage_bytes(path.clone(), &typeset(&document, &look, run.time, &path)?)
        })
    });
    made.commit(run.store, pages.into_iter().try_collect()?)?;
    let rows = students.iter().map(|(student, file)| {
        let email = analysis.test.sittings[student.sitting].contact.as_ref().map_or("", |contact| &contact.email);
        [&student.id, &student.name, email, file]
    });
    let rows = [["student", "name", "email", "file"]].into_iter().chain(rows);
    let index = BYTE_ORDER_MARK.to_owned() + &safe_csv::to_string(b',', rows);
    made.commit(run.store, vec![run.store.stage_bytes(format!("{folder}/index.csv"), index.as_bytes())?])
}
