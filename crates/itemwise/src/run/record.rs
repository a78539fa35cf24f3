//! What later stages, and later runs, know of each answer file.

use analysis::summary::Summary;
use exam::Diagnostic;
use serde::{Deserialize, Serialize};
use wording::problem::{ExportProblem, InputProblem};

use super::likeness::Likeness;
use super::outputs::Outputs;
use crate::disk::readers::Readers;
use crate::input::discover::Unit;
use crate::output::store::Record;

/// What later stages, and later runs, know of a unit.
#[derive(Default, Serialize, Deserialize)]
pub struct FileRecord {
    #[serde(rename = "made")]
    pub outputs: Outputs,
    pub tests: Vec<TestRecord>,
    /// The tests that it gave when it could last be read, if it now gives none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_read: Vec<TestRecord>,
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
        self.has_private_name
            || self.tests.is_empty() && self.problems.iter().any(is_about_a_students_file)
    }

    pub fn add_failure(&mut self, name: String, problems: Vec<Diagnostic>) {
        let students = problems
            .iter()
            .find(|problem| is_about_a_students_file(problem));
        self.failed
            .push(students.map_or(name, |problem| problem.place().file_name()));
        self.problems.extend(problems);
    }
}

pub(crate) fn is_about_a_students_file(problem: &Diagnostic) -> bool {
    [
        ExportProblem::LoneAnswerWorkbook.into(),
        InputProblem::NamedAfterStudent.into(),
    ]
    .contains(&problem.kind())
}

pub struct Processed<'a> {
    pub unit: &'a Unit,
    pub record: FileRecord,
    pub is_new: bool,
}

impl Processed<'_> {
    /// For a unit that could not be read, those who can read what there is of it.
    pub fn readers(&self) -> Readers {
        let paths = self
            .unit
            .companions
            .iter()
            .map(|companion| &companion.path)
            .chain([&self.unit.path]);
        let of_files = || {
            Readers::of_all(
                paths
                    .filter(|path| path.exists())
                    .map(|path| Readers::of(path)),
            )
        };
        if self.record.outputs.fingerprint.is_empty() {
            of_files()
        } else {
            self.record.outputs.readers()
        }
    }
}
