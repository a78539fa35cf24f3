//! Knows the same answers under another name.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// Hashes of a few students with their answers. They do not depend on the file's type, the order of
/// its rows or the key, and most outlast the correction of an answer.
#[derive(Default, Serialize, Deserialize)]
pub struct Likeness {
    students: Vec<u64>,
    /// How many different sets of answers there are among those students.
    patterns: usize,
}

impl Likeness {
    const STUDENTS: usize = 16;

    pub fn is_like(&self, other: &Self) -> bool {
        let shared = self
            .students
            .iter()
            .filter(|student| other.students.contains(student))
            .count();
        shared * 2 > self.students.len().max(other.students.len())
    }

    /// Whether the answers vary so much that no other test would have them too.
    pub fn is_telling(&self) -> bool {
        self.patterns > Self::STUDENTS / 2
    }

    pub fn of(test: &exam::Test) -> Self {
        let mut by_sitting = vec![0u64; test.sittings().len()];
        for (item, answers) in test.items().iter().zip(&test.responses().answers) {
            let hashes = answers
                .distinct
                .iter()
                .map(|response| FxBuildHasher.hash_one((&item.id, &response.text)))
                .collect_vec();
            by_sitting
                .iter_mut()
                .zip(&answers.codes)
                .for_each(|(sum, &code)| *sum = sum.wrapping_add(hashes[usize::from(code)]));
        }
        let students = test.sittings().iter().zip(by_sitting);
        let hashes = students
            .map(|(sitting, answers)| (FxBuildHasher.hash_one((&sitting.id, answers)), answers));
        let (students, answers): (Vec<u64>, Vec<u64>) = hashes.k_smallest(Self::STUDENTS).unzip();
        Self {
            students,
            patterns: answers.into_iter().unique().count(),
        }
    }
}

/// Whether another of a course's `tests` seems to be the same as the one with this name: it has
/// that name too, or the same students with the same answers. A few short answers may agree by
/// chance, so then one name must also be part of the other, as in "quiz (corrected)".
pub fn has_twin(name: &str, tests: &[(&str, &Likeness)]) -> bool {
    let Some(place) = tests.iter().position(|(own, _)| *own == name) else {
        return false;
    };
    let (name, own) = (name.to_lowercase(), tests[place].1);
    let is_twin = |&(other_name, other): &(&str, &Likeness)| {
        let other_name = other_name.to_lowercase();
        let are_named_alike = other_name.contains(&name) || name.contains(&other_name);
        other_name == name || own.is_like(other) && (are_named_alike || own.is_telling())
    };
    tests[..place]
        .iter()
        .chain(&tests[place + 1..])
        .any(is_twin)
}
