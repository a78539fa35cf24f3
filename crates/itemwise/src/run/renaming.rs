//! Knows a test again under another name, so that its marks are compared with those that it had.

use std::collections::HashSet;

use itertools::Itertools;

use super::context::{Run, subject};
use super::marks_file;
use super::record::{FileRecord, TestRecord};
use crate::disk::names;
use crate::input::discover::{COURSE, Folder};
use crate::output::store::Store;

/// The records of earlier runs, those whose marks are still in place first and then the newest.
/// They are read before any test is done, and only if some file has no marks yet.
pub fn earlier_records(
    store: &Store,
    subjects: impl IntoIterator<Item = String>,
) -> Vec<FileRecord> {
    let has_marks = |path: &str| store.exists(&marks_file::path_of(path));
    if subjects.into_iter().all(|subject| has_marks(&subject)) {
        return Vec::new();
    }
    let records = store.recall_all::<FileRecord>().into_iter();
    records
        .sorted_by_cached_key(|record| !record.tests.iter().any(|test| has_marks(&test.path)))
        .collect()
}

/// Where a test's outputs were last.
pub struct Former {
    pub path: String,
    /// The answer file that it was in then, if that has gone.
    pub vanished_file: Option<String>,
}

/// `None` unless a second sheet, a second file of the same name, or a new name for the file has
/// moved the outputs.
pub fn former(
    run: &Run<'_>,
    now: &FileRecord,
    earlier: &[TestRecord],
    test: &TestRecord,
) -> Option<Former> {
    if let Some(former) = earlier
        .iter()
        .find(|former| former.sheet == test.sheet && former.path != test.path)
    {
        return Some(Former {
            path: former.path.clone(),
            vanished_file: None,
        });
    }
    let has_had_this_name = earlier.iter().any(|former| former.path == test.path);
    if has_had_this_name || run.store.exists(&marks_file::path_of(&test.path)) {
        return None;
    }
    let in_vanished_file = |record: &FileRecord| {
        let is_same_file =
            record.answers == now.answers || record.id.to_lowercase() == now.id.to_lowercase();
        let is_same_test = |former: &&TestRecord| {
            former.likeness.is_like(&test.likeness) || is_same_file && former.sheet == test.sheet
        };
        let former = record
            .tests
            .iter()
            .chain(&record.last_read)
            .find(is_same_test)?;
        // The record of a workbook still serves its other sheets.
        Some(Former {
            path: former.path.clone(),
            vanished_file: (record.tests.len() <= 1).then(|| record.id.clone()),
        })
    };
    // "Save as" leaves the old file beside the new one.
    let in_original = |record: &FileRecord| {
        let is_original = |former: &&TestRecord| {
            former.likeness.is_like(&test.likeness) && test.likeness.is_telling()
        };
        Some(Former {
            path: record.tests.iter().find(is_original)?.path.clone(),
            vanished_file: None,
        })
    };
    if run.earlier.is_empty() {
        return without_records(run, test);
    }
    let ids: HashSet<&str> = run.plan.units.iter().map(|unit| unit.id.as_str()).collect();
    let (present, vanished): (Vec<_>, Vec<_>) = run
        .earlier
        .iter()
        .partition(|record| ids.contains(record.id.as_str()));
    let mut beside = present.into_iter().filter(|record| {
        record.id != now.id && names::folder_of(&record.id) == names::folder_of(&now.id)
    });
    vanished
        .into_iter()
        .find_map(in_vanished_file)
        .or_else(|| beside.find_map(in_original))
        .or_else(|| without_records(run, test))
}

/// The test's former name, if that has settings of its own and its new name has none.
pub fn settings_left_behind<'a>(
    folder: &Folder,
    former: &'a Former,
    name: &str,
) -> Option<&'a str> {
    let former_name = former.path.rsplit('/').next()?;
    let lines = |name: Option<&str>| folder.settings(name).ok().map(|settings| settings.lines);
    (lines(Some(name)) == lines(None) && lines(Some(former_name)) != lines(None))
        .then_some(former_name)
}

/// With the records lost, a marks file whose test has gone may be this one's, if it is the only one
/// in its folder or of its name.
fn without_records(run: &Run<'_>, test: &TestRecord) -> Option<Former> {
    let has_input = |path: &str| {
        let mut subjects = run.plan.units.iter().map(|unit| subject(run, unit));
        path.ends_with(COURSE)
            || subjects.any(|subject| subject == path || names::is_of_sheet(path, &subject))
    };
    let orphans = || run.unrecorded.iter().filter(|path| !has_input(path));
    let in_folder = orphans().filter(|path| names::folder_of(path) == names::folder_of(&test.path));
    let of_name = orphans().filter(|path| path.rsplit('/').next() == test.path.rsplit('/').next());
    let path = in_folder
        .exactly_one()
        .ok()
        .or(of_name.exactly_one().ok())?;
    Some(Former {
        path: path.into(),
        vanished_file: None,
    })
}
