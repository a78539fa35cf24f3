//! What a person should know about the data, once it is marked.

mod about_data;
mod totals;

use crate::sections;

use std::collections::BTreeMap;

use exam::{Diagnostic, Hold, SittingId, Test};
use itertools::Itertools;
use wording::problem::MarkProblem;

use crate::{Class, Mark, Marker};

/// Duplicate IDs come first, as they may be the cause of much else.
pub fn diagnostics(marker: &Marker<'_>, marks: &[Mark]) -> Vec<Diagnostic> {
    let class = marker.class();
    let (duplicates, others): (Vec<_>, Vec<_>) = withheld(class, marks)
        .into_iter()
        .partition(|(hold, _)| *hold == Hold::DuplicateId);
    let warn = |(hold, sittings): (Hold, Vec<SittingId>)| warn_of(class.test, hold, &sittings);
    let mut all = duplicates.into_iter().map(warn).collect_vec();
    all.extend_from_slice(&class.test.provenance.diagnostics);
    all.extend_from_slice(&marker.doubts);
    all.extend(totals::of_totals(&marker.reckoning));
    let of_rules = sections::faults(class)
        .into_iter()
        .chain(marker.cut.clone().and_then(Result::err));
    all.extend(
        of_rules
            .chain(about_data::pass_mark_after_drop(&marker.reckoning))
            .map(|problem| class.test.provenance.place.has(problem)),
    );
    all.extend(others.into_iter().map(warn));
    all.extend(about_data::notes(class));
    all.extend(about_data::odd_pass_mark(class, marks));
    all
}

/// Each cause of withholding, with the students whom it concerns.
fn withheld(class: &Class<'_>, marks: &[Mark]) -> BTreeMap<Hold, Vec<SittingId>> {
    let mut by_hold: BTreeMap<Hold, Vec<SittingId>> = BTreeMap::new();
    for (&student, mark) in class.cohort.students.iter().zip(marks) {
        if let Some(hold) = mark.hold {
            by_hold.entry(hold).or_default().push(student);
        }
    }
    for &student in &class.cohort.unscored {
        by_hold.entry(Hold::NoKey).or_default().push(student);
        if class.test.sittings()[student].hold == Some(Hold::DuplicateId) {
            by_hold.entry(Hold::DuplicateId).or_default().push(student);
        }
    }
    by_hold
}

fn warn_of(test: &Test, hold: Hold, students: &[SittingId]) -> Diagnostic {
    let name = |&student: &SittingId| match &test.sittings()[student] {
        sitting if sitting.id.is_empty() => format!("{} {}", sitting.name, sitting.label())
            .trim()
            .to_owned(),
        sitting if hold == Hold::DuplicateId => format!("{} {}", sitting.id, sitting.row_label()),
        sitting => sitting.id.to_string(),
    };
    let place = if hold.is_about_a_row() {
        test.provenance.place_of_row(&test.sittings()[students[0]])
    } else {
        test.provenance.place.clone()
    };
    place
        .has(MarkProblem::Withheld {
            marks: students.len(),
            why: hold.words(),
        })
        .naming(students.iter().map(name))
}
