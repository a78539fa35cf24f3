//! A page for each student, with an index for a mail merge. It comes after the courses, as a page
//! shows progress over them, and reads its test again so that no run holds every test's answers.

use std::cell::LazyCell;

use analysis::course::Course;
use analysis::{Analysis, Student};
use exam::problem::OutputProblem;
use exam::safe_csv::{self, BYTE_ORDER_MARK};
use exam::{Diagnostic, Hold, Place};
use itertools::Itertools;

use super::Run;
use super::course::CourseFolder;
use super::made::{Basis, Job, JobRecord, Made};
use super::test::{Processed, Rereading};
use crate::args::OutputFormat;
use crate::names::Namer;
use crate::publish::typeset;
use crate::settings::Resolved;
use crate::store::{FEEDBACK, Readers};

pub fn process_all(run: &Run<'_>, units: &[Processed<'_>], course_folders: &[CourseFolder<'_>]) -> Vec<JobRecord> {
    let mut records = Vec::new();
    for (folder, units) in
        units.iter().into_group_map_by(|unit| unit.unit.folder).into_iter().sorted_by_key(|(folder, _)| *folder)
    {
        let folder = &run.plan.folders[folder];
        let course_folder = course_folders.iter().find(|course_folder| std::ptr::eq(course_folder.folder, folder));
        let (of_course, course_readers) = course_folder.map_or((String::new(), Readers::Everyone), |course_folder| {
            (course_folder.fingerprint(), course_folder.readers())
        });
        let course = LazyCell::new(|| course_folder.map(|course_folder| course_folder.course(run)).transpose());
        for unit in units {
            let mut rereading = Rereading::new(run, unit);
            for test in &unit.record.tests {
                let Ok(settings) = folder.settings(Some(&test.name)) else { continue };
                // Pages that are not asked for this time are still current if nothing has changed.
                let wanted: &[OutputFormat] =
                    if run.args.feedback || settings.values.feedback { &[OutputFormat::Pdf] } else { &[] };
                let (path, made) = (format!("{}{FEEDBACK}", test.path), &unit.record.made);
                let basis =
                    Basis::new([made.fingerprint.clone(), of_course.clone()], made.readers().and(course_readers));
                records.push(Job { subject: &path, wanted, basis, has_news: false }.run(run, |made, _| {
                    let _span = tracing::info_span!("feedback", path = test.path).entered();
                    let course = course.as_ref().map_err(Diagnostic::clone)?.as_ref();
                    let mut analysis = rereading.analyse(test)?;
                    // The course knows the test by the name of its reports.
                    analysis.test.name.clone_from(&test.summary.name);
                    write_pages(run, &path, &analysis, course, &settings, made)
                }));
            }
        }
    }
    records
}

/// The index has each name in a cell, where a guard against formulas must not be needed, as it would alter the name.
fn file_name(namer: &mut Namer, id: &str) -> String {
    let name = format!("{}.pdf", namer.take(id));
    if safe_csv::needs_guard(&name) { format!("{}.pdf", namer.take(&format!("_{id}"))) } else { name }
}

#[expect(clippy::disallowed_methods, reason = "A page is its student's, and the index is for whoever mails them.")]
fn write_pages(
    run: &Run<'_>,
    folder: &str,
    analysis: &Analysis,
    course: Option<&Course>,
    settings: &Resolved,
    made: &mut Made,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (look, shelf, mut namer) = (run.looks.get(settings), made.shelf(run.store), Namer::default());
    shelf.make_folder(folder)?;
    // A page that might reach the wrong person is not made.
    let is_known =
        |student: &&Student| !matches!(student.withheld, Some(Hold::DuplicateId | Hold::NoId | Hold::DisputedId));
    let students = analysis.results.students.iter().filter(is_known).sorted_by_key(|student| &student.id);
    let students = students.map(|student| (student, file_name(&mut namer, student.id.reveal()))).collect_vec();
    let pages = analysis.explaining(|attempts| {
        run.stage("Feedback", &students, |(student, file)| {
            let shows_key = settings.values.feedback_shows_key;
            let document = report::feedback::document(analysis, student, &attempts(student), course, shows_key);
            let path = format!("{folder}/{file}");
            shelf.stage_bytes(path.clone(), &typeset(&document, &look, run.time, &path)?)
        })
    });
    // A mail merge must not send one student's page to another.
    let address = |student: &Student| analysis.test.sittings[student.sitting].address();
    let users = students.iter().counts_by(|(student, _)| address(student).to_lowercase());
    let is_shared = |student: &Student| !address(student).is_empty() && users[&address(student).to_lowercase()] > 1;
    let mut rows = vec![["student", "name", "email", "file"]];
    for ((student, file), page) in students.iter().zip(pages) {
        if made.commit_report(run.store, OutputFormat::Pdf, page) {
            let email = if is_shared(student) { "" } else { address(student) };
            rows.push([student.id.reveal(), student.name.reveal(), email, file]);
        }
    }
    let index = BYTE_ORDER_MARK.to_owned() + &safe_csv::to_string(b',', rows);
    made.commit(run.store, shelf.stage_bytes(format!("{folder}/index.csv"), index.as_bytes()));
    let sharing =
        students.iter().filter(|(student, _)| is_shared(student)).map(|(student, _)| student.id.reveal()).collect_vec();
    let warning = Place::file(folder).has(OutputProblem::SharedAddresses { students: sharing.len() }).naming(&sharing);
    Ok(if sharing.is_empty() { Vec::new() } else { vec![warning] })
}
