//! The marks file, which never changes without a list of what changed.

use std::collections::BTreeMap;

use exam::{Diagnostic, Place, StudentKey, safe_csv};
use ingest::InputFile;
use marking::lines::MarkLine;
use results::course::{Course, CourseStudent};
use results::{Results, Student};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use wording::changes as say;
use wording::problem::OutputProblem;

use super::changes::{self, Baseline, Changes};
use super::context::Run;
use super::outputs::Outputs;
use crate::output::store::{self, Record, Shelf, Store};

pub const ENDING: &str = ".marks.csv";
const MARK_HEADING: &str = "mark";

/// The marks file of the test or course at `path`.
pub fn path_of(path: &str) -> String {
    format!("{path}{ENDING}")
}

/// The marks as last published.
#[derive(Serialize, Deserialize)]
struct Published {
    /// Of the marks file.
    #[serde(default)]
    hash: String,
    /// What they were made from, to tell the cause of a change.
    ingredients: BTreeMap<String, String>,
    marks: Vec<MarkLine>,
}

impl Record for Published {
    const KIND: &str = "marks";
}

/// How many students have gone from the end of a test since its marks were last published, if that
/// is all that differs in who has a mark. A text file that is cut at the end of a line shows no
/// other sign.
pub fn lost_from_the_end(
    store: &Store,
    path: &str,
    marks: impl FnOnce() -> Vec<MarkLine>,
) -> Option<usize> {
    const FEWEST: usize = 3;
    let marked = |lines: Vec<MarkLine>| -> Vec<_> {
        lines
            .into_iter()
            .filter(|line| line.mark.is_some())
            .map(|line| line.id)
            .collect()
    };
    let before = marked(store.recall::<Published>(path)?.marks);
    let now = marked(marks());
    Some(before.strip_prefix(now.as_slice())?.len()).filter(|&lost| lost >= FEWEST)
}

pub struct MarksFile<'a> {
    /// The test's or course's, without an ending.
    pub path: &'a str,
    /// What it was last run, if its reports' name has changed since.
    pub former_path: Option<&'a str>,
    pub id_heading: &'a str,
    pub marks: Vec<MarkLine>,
    pub ingredients: &'a BTreeMap<String, String>,
}

impl MarksFile<'_> {
    /// Any list of changes goes first and the record last, so a run that is cut short repeats the
    /// list and never loses it. The change is announced only once the new file is there.
    pub fn publish(self, run: &Run<'_>, outputs: &mut Outputs) -> Result<(), Diagnostic> {
        let _span = tracing::debug_span!("marks file").entered();
        let (store, shelf, file) = (run.store, outputs.shelf(run.store), path_of(self.path));
        let line = |recorded: &MarkLine| {
            [
                recorded.uploaded_id().to_owned(),
                changes::number(recorded.mark),
            ]
        };
        let rows = [[self.id_heading.into(), MARK_HEADING.into()]]
            .into_iter()
            .chain(self.marks.iter().map(line));
        let staged = shelf.stage(file.clone(), |out| safe_csv::write(out, b',', rows))?;
        let hash = staged.hash.clone();

        let announcement = self.list_changes(shelf, &file, &hash)?;
        if !outputs.commit(store, Ok(staged)) {
            announcement
                .iter()
                .for_each(|(list, _)| store.withdraw(list));
            return Ok(());
        }
        run.announce(
            announcement
                .map(|(_, notice)| notice)
                .into_iter()
                .chain(self.guarded_ids(&file)),
        );
        shelf.remember(
            self.path,
            &Published {
                hash,
                ingredients: self.ingredients.clone(),
                marks: self.marks,
            },
        )
    }

    /// Writes the list, if anything has changed. Returns its path, and what to say.
    fn list_changes(
        &self,
        shelf: Shelf<'_>,
        file: &str,
        hash: &str,
    ) -> Result<Option<(String, Diagnostic)>, Diagnostic> {
        let store = shelf.store;
        let [own, former] =
            [Some(self.path), self.former_path].map(|path| store.recall::<Published>(path?));
        // Marks that cannot be compared are not replaced unannounced. The old file is then moved
        // aside, with a warning.
        if own.is_none()
            && let Err(error) = store.read(file)
            && error.kind() == std::io::ErrorKind::PermissionDenied
        {
            return Err(store::cannot_write(file, error));
        }
        let of_former_name = || {
            marks_on_disk(
                store,
                &path_of(self.former_path.filter(|_| former.is_none())?),
                None,
            )
        };
        let on_disk = marks_on_disk(store, file, own.as_ref()).or_else(of_former_name);
        let cause_on_disk = if own.is_some() {
            say::EDITED_MARKS_FILE
        } else {
            say::RECORDS_LOST
        };
        let recorded = [&own, &former]
            .into_iter()
            .flatten()
            .map(|published| Baseline {
                marks: &published.marks,
                cause: changes::cause(&published.ingredients, self.ingredients),
            });
        let found = on_disk.iter().map(|marks| {
            let also = own
                .iter()
                .filter(|own| own.ingredients != *self.ingredients);
            let causes = also.map(|own| changes::cause(&own.ingredients, self.ingredients) + "; ");
            Baseline {
                marks,
                cause: causes.collect::<String>() + cause_on_disk,
            }
        });
        let Some(changes) = found
            .chain(recorded)
            .find_map(|before| Changes::between(before, &self.marks))
        else {
            return Ok(None);
        };
        let text = changes.to_csv();
        let list = changes::path_of_list(store, self.path, &text);
        if !store.holds(file, hash) {
            shelf.keep_copy(file)?;
        }
        shelf.commit(&shelf.stage_bytes(list.clone(), text.as_bytes())?.like(file))?;
        let (marks, decisions) = (changes.marks(), changes.decisions());
        let problem = OutputProblem::MarksChanged {
            marks,
            decisions,
            reason: changes.cause,
            list: list.clone(),
        };
        Ok(Some((list, Place::file(file).has(problem))))
    }

    /// A gradebook will not know an ID that has had to be guarded.
    fn guarded_ids(&self, file: &str) -> Option<Diagnostic> {
        let ids: Vec<&str> = self
            .marks
            .iter()
            .map(MarkLine::uploaded_id)
            .filter(|id| safe_csv::needs_guard(id))
            .collect();
        (!ids.is_empty()).then(|| {
            Place::file(file)
                .has(OutputProblem::IdsGuarded { ids: ids.len() })
                .naming(ids)
        })
    }
}

/// The marks in the file that is really there, unless the record has just the same. With neither,
/// those of the last file that was moved aside.
fn marks_on_disk(store: &Store, file: &str, record: Option<&Published>) -> Option<Vec<MarkLine>> {
    if record.is_some_and(|record| store.holds(file, &record.hash)) {
        return None;
    }
    let bytes = store.read(file).ok().or_else(|| {
        record
            .is_none()
            .then(|| std::fs::read(store.last_superseded(file)?).ok())?
    })?;
    let table = ingest::tables(&InputFile::new(file.into(), bytes), None)
        .ok()?
        .into_iter()
        .next()?;
    if table.height() == 0 || table.width() < 2 || table.text(0, 1) != MARK_HEADING {
        return None;
    }
    let reported = if record.is_none() {
        in_report(store, file)
    } else {
        Vec::new()
    };
    let recorded = record
        .iter()
        .flat_map(|record| &record.marks)
        .chain(&reported);
    let mut recorded: FxHashMap<StudentKey, &MarkLine> = recorded
        .map(|line| (StudentKey::of(line.uploaded_id()), line))
        .collect();
    let mut differs = false;
    let line = |row: usize| {
        let (id, mark) = (
            safe_csv::unguarded(table.text(row, 0)),
            ingest::words::number(table.text(row, 1)).into(),
        );
        let same = recorded
            .remove(&StudentKey::of(id))
            .filter(|line| changes::number(line.mark) == changes::number(mark));
        differs |= same.is_none();
        same.cloned().unwrap_or_else(|| MarkLine {
            id: id.into(),
            mark,
            ..MarkLine::default()
        })
    };
    let marks = (1..table.height()).map(line).collect();
    (record.is_none() || differs || !recorded.is_empty()).then_some(marks)
}

/// The JSON beside a marks file has the totals, passes and grades that the file lacks.
#[expect(
    clippy::disallowed_methods,
    reason = "The IDs go only into the list of changes."
)]
fn in_report(store: &Store, file: &str) -> Vec<MarkLine> {
    let bytes = store
        .read(&format!("{}.json", file.trim_end_matches(ENDING)))
        .unwrap_or_default();
    if let Ok(Some(test)) = Results::from_json(&bytes) {
        let line = |student: Student| MarkLine {
            id: student.id.reveal().into(),
            mark: student.mark,
            out_of: student.out_of,
            passed: student.passed,
            grade: student.grade,
            ..MarkLine::default()
        };
        return test.students.into_iter().map(line).collect();
    }
    let Ok(Some(course)) = Course::from_json(&bytes) else {
        return Vec::new();
    };
    let line = |student: CourseStudent| MarkLine {
        id: student.id.reveal().into(),
        mark: student.mark,
        passed: student.passed,
        grade: student.grade.map(Box::from),
        ..MarkLine::default()
    };
    course.students.into_iter().map(line).collect()
}
