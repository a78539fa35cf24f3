//! One test of a course.

use marking::course::{Part, Weighting};

use crate::summary::{Standing, Summary};

/// One test of a course.
pub struct Member {
    pub summary: Summary,
    pub standings: Vec<Standing>,
    pub weighting: Weighting,
}

impl Member {
    /// What a course mark needs of it.
    pub(super) fn part(&self) -> Part<'_> {
        Part {
            name: &self.summary.name,
            entries: self
                .standings
                .iter()
                .map(|standing| &standing.entry)
                .collect(),
            weighting: &self.weighting,
            has_unread_files: self.summary.has_unread_files(),
        }
    }
}
