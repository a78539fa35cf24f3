//! What could not be read is told of last, once the other tests show whether it is named after a
//! student.

use exam::{Diagnostic, Place, Severity};
use itertools::Itertools;

use super::acquaintance::Acquaintance;
use super::context::{Run, subject};
use super::marks_file;
use super::record::Processed;

/// Tells of the units that gave no test. Returns the problems with the folders, with students'
/// names hidden.
pub fn tell(run: &Run<'_>, units: &mut [Processed<'_>]) -> Vec<Diagnostic> {
    let acquaintance = Acquaintance::new(run, units);
    let mut problems = run.plan.problems.clone();
    for problem in problems
        .iter_mut()
        .filter(|problem| problem.severity() == Severity::Error)
    {
        if acquaintance.is_named_by(&problem.place().file_name(), 1) == Some(true) {
            problem.hide_file_name();
        }
    }
    let has_failed =
        |unit: &Processed<'_>| unit.record.tests.is_empty() && !unit.record.failed.is_empty();
    let failed = units.iter().positions(has_failed);
    for (index, is_named_after_student) in failed
        .map(|index| (index, acquaintance.is_named_by(&units[index].unit.id, 1)))
        .collect_vec()
    {
        let unit = units[index].unit;
        let marks = marks_file::path_of(&subject(run, unit));
        let is_known_as_test = || {
            run.store.exists(&marks)
                || run.store.last_superseded(&marks).is_some()
                || unit
                    .companions
                    .iter()
                    .any(|companion| !companion.owner.is_empty())
        };
        let is_private = is_named_after_student.unwrap_or_else(|| !is_known_as_test());
        let Processed { record, is_new, .. } = &mut units[index];
        if is_private {
            record
                .problems
                .iter_mut()
                .for_each(Diagnostic::hide_file_name);
            record
                .failed
                .fill(Place::default().with_private_name().file_name());
            record.has_private_name = true;
        } else if !record.is_a_students() {
            tracing::info!(path = unit.id, "failed");
        }
        run.tell(&record.problems, *is_new);
    }
    problems
}
