//! A page for each student, with an index for a mail merge. It comes after the courses, as a page
//! shows progress over them, and reads its test again so that no run holds every test's answers.

use std::cell::LazyCell;

use analysis::Analysis;
use analysis::course::CourseAnalysis;
use exam::safe_csv::{self, BYTE_ORDER_MARK};
use exam::{Diagnostic, Hold, Place, SittingId};
use itertools::Itertools;
use marking::Marker;
use report::Subject;
use report::feedback::InCourse;
use results::Student;
use wording::problem::OutputProblem;

use super::context::Run;
use super::course::CourseFolder;
use super::job::{Job, JobRecord};
use super::outputs::{Basis, Outputs};
use super::record::Processed;
use super::rereading::Rereading;
use crate::Stage;
use crate::disk::names::Namer;
use crate::disk::readers::Readers;
use crate::input::settings::Resolved;
use crate::output::format::OutputFormat;
use crate::output::publish::typeset;
use crate::output::store::FEEDBACK;

pub fn process_all(
    run: &Run<'_>,
    units: &[Processed<'_>],
    course_folders: &[CourseFolder<'_>],
) -> Vec<JobRecord> {
    let mut records = Vec::new();
    for (folder, units) in units
        .iter()
        .into_group_map_by(|unit| unit.unit.folder)
        .into_iter()
        .sorted_by_key(|(folder, _)| *folder)
    {
        let folder = &run.plan.folders[folder];
        let course_folder = course_folders
            .iter()
            .find(|course_folder| std::ptr::eq(course_folder.folder, folder));
        let (of_course, course_readers) = course_folder
            .map_or((String::new(), Readers::Everyone), |course_folder| {
                (course_folder.fingerprint(), course_folder.readers())
            });
        let course = LazyCell::new(|| {
            course_folder
                .map(|course_folder| course_folder.course(run))
                .transpose()
        });
        for unit in units {
            let mut rereading = Rereading::new(run, unit);
            for test in &unit.record.tests {
                let Ok(settings) = folder.settings(Some(&test.name)) else {
                    continue;
                };
                // Pages that are not asked for this time are still current if nothing has changed.
                let wanted: &[OutputFormat] = if run.options.feedback || settings.values.feedback {
                    &[OutputFormat::Pdf]
                } else {
                    &[]
                };
                let (path, outputs) = (format!("{}{FEEDBACK}", test.path), &unit.record.outputs);
                let basis = Basis::new(
                    [outputs.fingerprint.clone(), of_course.clone()],
                    outputs.readers().and(course_readers),
                );
                records.push(
                    Job {
                        subject: &path,
                        wanted,
                        basis,
                        has_news: false,
                    }
                    .run(run, |outputs, _| {
                        let _span = tracing::info_span!("feedback", path = test.path).entered();
                        let course = course.as_ref().map_err(Diagnostic::clone)?.as_ref();
                        let mut analysis = rereading.analyse(test)?;
                        // The course knows the test by the name of its reports.
                        analysis.scripts.test.name.clone_from(&test.summary.name);
                        write_pages(run, &path, &analysis, course, &settings, outputs)
                    }),
                );
            }
        }
    }
    records
}

/// The index has each name in a cell, where a guard against formulas must not be needed, as it
/// would alter the name.
fn file_name(namer: &mut Namer, id: &str) -> String {
    let name = format!("{}.pdf", namer.take(id));
    if safe_csv::needs_guard(&name) {
        format!("{}.pdf", namer.take(&format!("_{id}")))
    } else {
        name
    }
}

struct Page<'a> {
    student: &'a Student,
    sitting: SittingId,
    file: String,
}

#[expect(
    clippy::disallowed_methods,
    reason = "A page is its student's, and the index is for whoever mails them."
)]
fn write_pages(
    run: &Run<'_>,
    folder: &str,
    analysis: &Analysis,
    course: Option<&CourseAnalysis>,
    settings: &Resolved,
    outputs: &mut Outputs,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (house_style, shelf, mut namer) = (
        run.house_styles.get(settings),
        outputs.shelf(run.store),
        Namer::default(),
    );
    shelf.make_folder(folder)?;
    // A page that might reach the wrong person is not made.
    let subject = Subject {
        results: &analysis.results,
        scripts: &analysis.scripts,
        irt_priors: settings.values.statistics().irt_priors,
    };
    let (test, marker) = (&analysis.scripts.test, Marker::new(&analysis.scripts));
    let is_known = |student: &Student| {
        !matches!(
            student.withheld,
            Some(Hold::DuplicateId | Hold::NoId | Hold::DisputedId)
        )
    };
    let known = subject
        .students()
        .filter(|(student, _)| is_known(student))
        .sorted_by_key(|(student, _)| &student.id);
    let pages = known
        .map(|(student, sitting)| Page {
            student,
            sitting,
            file: file_name(&mut namer, student.id.reveal()),
        })
        .collect_vec();
    let staged = run.stage(
        Stage::Feedback,
        &pages,
        |Page {
             student,
             sitting,
             file,
         }| {
            let in_course = course.and_then(|course| {
                Some(InCourse {
                    course: &course.results,
                    student: course.student_of(&test.name, &student.id)?,
                })
            });
            let document = report::feedback::document(
                subject,
                student,
                &marker.explain(*sitting),
                in_course,
                settings.values.feedback_shows_key,
            );
            let path = format!("{folder}/{file}");
            shelf.stage_bytes(
                path.clone(),
                &typeset(&document, &house_style, run.time, &path, run.observer)?,
            )
        },
    );
    // A mail merge must not send one student's page to another.
    let address = |page: &Page<'_>| test.sittings()[page.sitting].address();
    let users = pages.iter().counts_by(|page| address(page).to_lowercase());
    let is_shared =
        |page: &Page<'_>| !address(page).is_empty() && users[&address(page).to_lowercase()] > 1;
    let mut rows = vec![["student", "name", "email", "file"]];
    for (page, staged) in pages.iter().zip(staged) {
        if outputs.commit_report(run.store, OutputFormat::Pdf, staged) {
            let email = if is_shared(page) { "" } else { address(page) };
            rows.push([
                page.student.id.reveal(),
                page.student.name.reveal(),
                email,
                &page.file,
            ]);
        }
    }
    let index = BYTE_ORDER_MARK.to_owned() + &safe_csv::to_string(b',', rows);
    outputs.commit(
        run.store,
        shelf.stage_bytes(format!("{folder}/index.csv"), index.as_bytes()),
    );
    let sharing = pages
        .iter()
        .filter(|page| is_shared(page))
        .map(|page| page.student.id.reveal())
        .collect_vec();
    let warning = Place::file(folder)
        .has(OutputProblem::SharedAddresses {
            students: sharing.len(),
        })
        .naming(&sharing);
    Ok(if sharing.is_empty() {
        Vec::new()
    } else {
        vec![warning]
    })
}
