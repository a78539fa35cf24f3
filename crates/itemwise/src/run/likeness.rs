//! Knows the same answers under another name.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// Hashes of a few students with their answers. They do not depend on the file's type, the order of
/// its rows or the key, and most outlast the correction of an answer.
#[derive(Default, Serialize, Deserialize)]
pub struct Likeness(Vec<u64>);

impl Likeness {
    const STUDENTS: usize = 16;

    pub fn is_like(&self, other: &Self) -> bool {
        let shared = self
            .0
            .iter()
            .filter(|student| other.0.contains(student))
            .count();
        shared * 2 > self.0.len().max(other.0.len())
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
        let hashes = students.map(|(sitting, sum)| FxBuildHasher.hash_one((&sitting.id, sum)));
        Self(hashes.k_smallest(Self::STUDENTS).collect())
    }
}
