//! Whether a file is named after a student, as the tests beside and above it show.

use std::sync::OnceLock;

use exam::Text;
use itertools::Itertools;

use super::context::Run;
use super::record::Processed;
use super::rereading::standings;
use crate::input::students_files::FileName;

struct Known {
    id: Text,
    name: Text,
}

/// The students of the tests that have been read.
pub struct Acquaintance<'a> {
    run: &'a Run<'a>,
    units: &'a [Processed<'a>],
    /// For each folder, gathered only where they are needed.
    students: Vec<OnceLock<Vec<Known>>>,
}

impl<'a> Acquaintance<'a> {
    pub fn new(run: &'a Run<'a>, units: &'a [Processed<'a>]) -> Self {
        Self { run, units, students: run.plan.folders.iter().map(|_| OnceLock::new()).collect() }
    }

    fn in_folder(&self, folder: usize) -> &[Known] {
        self.students[folder].get_or_init(|| {
            let units = self.units.iter().filter(|unit| unit.unit.folder == folder);
            let standings = units.filter_map(|unit| standings(self.run, unit).ok()).flatten().flatten();
            standings
                .map(|student| (student.entry.id, student.entry.name))
                .unique()
                .map(|(id, name)| Known { id, name })
                .collect()
        })
    }

    /// Whether `path` has a student's ID, an email address, or at least `fewest_words` of a student's name. It is
    /// `None` if no student is known there.
    pub fn is_named_by(&self, path: &str, fewest_words: usize) -> Option<bool> {
        if path.contains('@') {
            return Some(true);
        }
        let (name, whole) = (FileName::new(path), self.run.plan.root.join(path));
        let folders = self.run.plan.folders.iter().positions(|folder| whole.starts_with(&folder.path));
        let mut students = folders.flat_map(|folder| self.in_folder(folder)).peekable();
        students.peek()?;
        Some(students.any(|student| name.has_id(&student.id) || name.has_name(&student.name, fewest_words)))
    }
}
