//! What the reports on one test are made from.

use exam::SittingId;
use marking::Scripts;
use results::{Results, Student};

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub results: &'a Results,
    /// For what the JSON leaves out: the rule of the mark, and each student's answers.
    pub scripts: &'a Scripts,
    pub irt_priors: bool,
}

impl<'a> Subject<'a> {
    /// Each student, with their first finished attempt.
    pub fn students(self) -> impl Iterator<Item = (&'a Student, SittingId)> {
        self.results
            .students
            .iter()
            .zip(self.scripts.cohort.students.iter().copied())
    }
}
