//! Problems with the data that show only once it is scored.

use exam::problem::MarkProblem;
use exam::{Cell, Diagnostic, Hold, Place, Sitting};
use itertools::Itertools;
use scoring::Outcome;

use crate::Results;
use crate::class::Class;
use crate::cohort::Cohort;
use crate::marks::Marker;
use crate::reconciliation;
use crate::scale::Threshold;

pub(crate) fn row_of(class: &Class<'_>, sitting: &Sitting) -> Place {
    class.test.place_in(sitting, Cell { row: sitting.row, column: 0 })
}

/// Everything that a person should know about the data, duplicate IDs first.
pub(crate) fn all(
    class: &Class<'_>,
    cohort: &Cohort,
    marker: &Marker<'_>,
    results: &Results,
    doubts: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let test = class.test;
    let withheld = results
        .students
        .iter()
        .filter_map(|student| Some((student.withheld?, student.sitting)))
        .chain(cohort.unscored.iter().map(|&sitting| (Hold::NoKey, sitting)));
    let duplicates = cohort
        .unscored
        .iter()
        .filter(|&&sitting| test.sittings[sitting].hold == Some(Hold::DuplicateId))
        .map(|&sitting| (Hold::DuplicateId, sitting));
    let (mut first, mut last) = (Vec::new(), Vec::new());
    for (hold, sittings) in withheld.chain(duplicates).into_group_map().into_iter().sorted() {
        let name = |&sitting: &usize| match &test.sittings[sitting] {
            sitting if sitting.id.is_empty() => format!("{} {}", sitting.name, sitting.label()).trim().to_owned(),
            sitting if hold == Hold::DuplicateId => format!("{} (row {})", sitting.id, sitting.row + 1),
            sitting => sitting.id.to_string(),
        };
        let place = if hold.is_about_a_row() { row_of(class, &test.sittings[sittings[0]]) } else { test.place.clone() };
        let warning = place.has(MarkProblem::Withheld { marks: sittings.len(), hold });
        if hold == Hold::DuplicateId { &mut first } else { &mut last }.push(warning.naming(sittings.iter().map(name)));
    }
    let mut all = [first, test.diagnostics.clone(), doubts, reconciliation::of_totals(class, marker), last].concat();
    if !cohort.copies.is_empty() {
        all.push(test.place.has(MarkProblem::CopiedRows { rows: cohort.copies.len() }).naming(&cohort.copies));
    }
    if cohort.size == 0 {
        all.push(test.place.has(MarkProblem::NobodyToScore));
    }

    all.extend(notes(class, cohort));
    all.extend(odd_pass_mark(class, results));
    all.extend(crate::fairness::missing_columns(class));
    all
}

/// A pass mark in marks that was probably meant as a percentage.
fn odd_pass_mark(class: &Class<'_>, results: &Results) -> Option<Diagnostic> {
    let (pass_mark, out_of) = (class.policy.scale.pass_mark?, results.out_of.get()?);
    let is_fraction = matches!(pass_mark, Threshold::Marks(marks) if marks > 0.0 && marks < 1.0 && out_of > 2.0);

    (pass_mark.on(out_of) > out_of || is_fraction)
        .then(|| class.test.place.has(MarkProblem::OddPassMark { pass_mark: pass_mark.to_string(), out_of }))
}

fn notes(class: &Class<'_>, cohort: &Cohort) -> Vec<Diagnostic> {
    let (test, mut notes) = (class.test, Vec::new());
    let hidden = class
        .items
        .iter()
        .filter(|item| item.role == exam::Role::Hidden)
        .map(|item| item.item.id.clone())
        .collect_vec();
    if !hidden.is_empty() {
        notes.push(test.place.has(MarkProblem::HiddenItems { items: hidden }));
    }
    if test.is_anonymous {
        notes.push(test.place.has(MarkProblem::Anonymous));
    }
    if test.points_from == exam::PointsFrom::HighestEarned {
        notes.push(test.place.has(MarkProblem::UnknownMaximum));
    }
    if !test.missing.is_empty() {
        notes.push(
            test.place
                .has(MarkProblem::MissingFromAnswers { students: test.missing.len() })
                .naming(test.missing.iter().map(|person| &person.id)),
        );
    }
    if !test.unregistered.is_empty() {
        notes.push(
            test.place.has(MarkProblem::NotOnRoster { students: test.unregistered.len() }).naming(&test.unregistered),
        );
    }
    let regraded = class.regraded(cohort);
    if let Some(&(item, sitting)) = regraded.first() {
        let credited = regraded.iter().filter(|(item, sitting)| item.of(*sitting).outcome == Outcome::Correct).count();
        let names =
            regraded.iter().map(|(item, sitting)| format!("{} on {}", test.sittings[*sitting].label(), item.item.id));
        notes.push(
            test.place_of(item.item, sitting)
                .has(MarkProblem::Regraded { answers: regraded.len(), credited })
                .naming(names),
        );
    }
    let unkeyed = class
        .analysed()
        .filter(|item| item.marking.key == exam::Key::Unknown && !item.item.options.labels().is_empty())
        .map(|item| item.item.id.clone())
        .collect_vec();
    if !unkeyed.is_empty() {
        notes.push(test.place.has(MarkProblem::KeyNotInferred { items: unkeyed }));
    }
    if cohort.has_retakes() {
        let later = cohort.students.iter().map(|student| cohort.attempts(student).len() - 1).sum();
        notes.push(test.place.has(MarkProblem::LaterAttemptsSetAside { later }));
    }
    notes
}
