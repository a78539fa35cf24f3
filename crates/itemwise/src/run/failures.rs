//! What could not be read is told of last, once the other tests show whether it is named after a student.

use std::collections::HashMap;

use exam::{Diagnostic, Place, Severity, Text};
use itertools::Itertools;

use super::test::{self, Processed};
use super::{Run, marks_file};
use crate::students_files::FileName;

/// The IDs and names in the tests that were read, by folder, gathered only where they are needed.
#[derive(Default)]
struct Students(HashMap<usize, Vec<(Text, Text)>>);

impl Students {
    /// Whether `path` is named after a student of a test beside or above it; `None` if no such student is known.
    fn are_named_by(&mut self, run: &Run<'_>, units: &[Processed<'_>], path: &str) -> Option<bool> {
        let (name, whole) = (FileName::new(path), run.plan.root.join(path));
        let folders = run.plan.folders.iter().positions(|folder| whole.starts_with(&folder.path)).collect_vec();
        for &folder in &folders {
            self.0.entry(folder).or_insert_with(|| {
                let in_folder = units.iter().filter(|unit| unit.unit.folder == folder);
                let standings = in_folder.filter_map(|unit| test::standings(run, unit).ok()).flatten().flatten();
                standings.map(|student| (student.id, student.name)).unique().collect()
            });
        }
        let mut students = folders.iter().flat_map(|folder| &self.0[folder]).peekable();
        students.peek()?;
        Some(students.any(|(id, own)| name.has_id(id) || name.has_name(own, 1)))
    }
}

/// Tells of the units that gave no test. Returns the problems with the folders, with students' names hidden.
pub fn tell(run: &Run<'_>, units: &mut [Processed<'_>]) -> Vec<Diagnostic> {
    let mut students = Students::default();
    let has_failed = |unit: &Processed<'_>| unit.record.tests.is_empty() && !unit.record.failed.is_empty();
    for index in units.iter().positions(has_failed).collect_vec() {
        let unit = units[index].unit;
        let marks = marks_file::path_of(&test::subject(run, unit));
        let is_known_as_test = || {
            run.store.exists(&marks)
                || run.store.last_superseded(&marks).is_some()
                || unit.companions.iter().any(|companion| !companion.owner.is_empty())
        };
        let is_private = students.are_named_by(run, units, &unit.id).unwrap_or_else(|| !is_known_as_test());
        let Processed { record, is_new, .. } = &mut units[index];
        if is_private {
            record.problems.iter_mut().for_each(Diagnostic::hide_file_name);
            record.failed.fill(Place::default().with_private_name().file_name());
            record.has_private_name = true;
        } else if !record.is_a_students() {
            tracing::info!(path = unit.id, "failed");
        }
        run.tell(&record.problems, *is_new);
    }
    let mut problems = run.plan.problems.clone();
    for problem in problems.iter_mut().filter(|problem| problem.severity() == Severity::Error) {
        if students.are_named_by(run, units, &problem.place().file_name()) == Some(true) {
            problem.hide_file_name();
        }
    }
    problems
}
