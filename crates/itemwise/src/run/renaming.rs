//! Knows a test again under another name, so that its marks are compared with those that it had.

use std::collections::HashSet;
use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::test::{FileRecord, TestRecord};
use super::{Run, marks_file};

/// The records of the answer files that have gone, those whose marks are still in place first.
fn vanished<'a>(run: &'a Run<'_>) -> &'a [FileRecord] {
    run.vanished.get_or_init(|| {
        let is_live = |record: &FileRecord| {
            record.tests.iter().any(|test| run.store.exists(&format!("{}{}", test.path, marks_file::ENDING)))
        };
        let present: HashSet<&str> = run.plan.units.iter().map(|unit| unit.id.as_str()).collect();
        let records = run.store.recall_all::<FileRecord>().into_iter();
        let gone = records.filter(|record| !present.contains(record.id.as_str()));
        gone.sorted_by_cached_key(|record| (!is_live(record), record.id.clone())).collect()
    })
}

/// Does not depend on the file's type, the order of its rows, or the key.
pub fn hash_of_responses(test: &exam::Test) -> u64 {
    let mut by_sitting = vec![0u64; test.sittings.len()];
    for item in &test.items {
        let hashes =
            item.responses.iter().map(|response| FxBuildHasher.hash_one((&item.id, &response.text))).collect_vec();
        by_sitting
            .iter_mut()
            .zip(&item.codes)
            .for_each(|(sum, &code)| *sum = sum.wrapping_add(hashes[usize::from(code)]));
    }
    let students = test.sittings.iter().zip(by_sitting);
    students.map(|(sitting, sum)| FxBuildHasher.hash_one((&sitting.id, sum))).fold(0, u64::wrapping_add)
}

/// Where a test's outputs were last, if that was not `path`. A second sheet, a second file of the same name, or a new
/// name for the file moves them.
pub fn former_path<'a>(
    run: &'a Run<'_>,
    now: &FileRecord,
    earlier: &'a [TestRecord],
    test: &TestRecord,
) -> Option<&'a str> {
    let in_same_file = earlier.iter().find(|former| former.sheet == test.sheet && former.path != test.path);
    let in_vanished_file = || {
        vanished(run).iter().find_map(|record| {
            let is_same_file = record.answers == now.answers || record.id.to_lowercase() == now.id.to_lowercase();
            record
                .tests
                .iter()
                .find(|former| former.responses == test.responses || is_same_file && former.sheet == test.sheet)
        })
    };
    let has_marks_in_place = run.store.exists(&format!("{}{}", test.path, marks_file::ENDING));
    in_same_file.or_else(|| (!has_marks_in_place).then(in_vanished_file)?).map(|former| former.path.as_str())
}
