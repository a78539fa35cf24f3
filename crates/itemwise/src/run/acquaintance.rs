//! Whether a file is named after a student, as the tests beside and above it show.

use std::sync::OnceLock;

use exam::{StudentKey, Text};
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
        Self {
            run,
            units,
            students: run.plan.folders.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    fn in_folder(&self, folder: usize) -> &[Known] {
        self.students[folder].get_or_init(|| {
            let units = self.units.iter().filter(|unit| unit.unit.folder == folder);
            let standings = units
                .filter_map(|unit| standings(self.run, unit).ok())
                .flatten()
                .flatten();
            standings
                .map(|student| (student.entry.id, student.entry.name))
                .unique()
                .map(|(id, name)| Known { id, name })
                .collect()
        })
    }

    /// Whether `path` has a word of the name that the other tests give the student with this `id`.
    pub fn is_named_after(&self, path: &str, id: &str) -> bool {
        let (name, wanted) = (FileName::new(path), StudentKey::of(id));
        self.around(path)
            .any(|student| StudentKey::of(&student.id) == wanted && name.has_name(&student.name, 1))
    }

    fn around(&self, path: &str) -> impl Iterator<Item = &Known> {
        let whole = self.run.plan.root.join(path);
        let folders = self
            .run
            .plan
            .folders
            .iter()
            .positions(move |folder| whole.starts_with(&folder.path));
        folders.flat_map(|folder| self.in_folder(folder))
    }

    /// Whether `path` has a student's ID, an email address, or at least `fewest_words` of a
    /// student's name. It is `None` if no student is known there.
    pub fn is_named_by(&self, path: &str, fewest_words: usize) -> Option<bool> {
        if path.contains('@') {
            return Some(true);
        }
        let name = FileName::new(path);
        let mut students = self.around(path).peekable();
        students.peek()?;
        Some(
            students.any(|student| {
                name.has_id(&student.id) || name.has_name(&student.name, fewest_words)
            }),
        )
    }
}
