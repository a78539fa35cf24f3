//! Notes and warnings that withhold no mark.

use exam::Diagnostic;
use itertools::Itertools;
use scoring::Outcome;
use wording::detail;
use wording::problem::MarkProblem;
use wording::text::decimal;

use crate::class::Class;
use crate::cut_rule::CutMethod;
use crate::reckoning::Reckoning;
use crate::scale::Threshold;
use crate::{Mark, usual_out_of};

/// A pass mark in marks that was probably meant as a percentage.
pub fn odd_pass_mark(class: &Class<'_>, marks: &[Mark]) -> Option<Diagnostic> {
    let (pass_mark, out_of) = (class.policy.scale.pass_mark?, usual_out_of(marks)?);
    let is_fraction =
        matches!(pass_mark, Threshold::Marks(marks) if marks > 0.0 && marks < 1.0 && out_of > 2.0);

    (pass_mark.on(out_of) > out_of || is_fraction).then(|| {
        class.test.provenance.place.has(MarkProblem::OddPassMark {
            pass_mark: pass_mark.to_string(),
            out_of,
        })
    })
}

/// A pass mark in points stays where it is when an item is dropped.
pub(super) fn pass_mark_after_drop(reckoning: &Reckoning<'_>) -> Option<MarkProblem> {
    let policy = reckoning.class.policy;
    let sums = reckoning
        .original()
        .sections
        .iter()
        .zip(&reckoning.tally.sections);
    for (section, (before, after)) in reckoning.class.sections.iter().zip(sums) {
        let [before, after] = [before, after].map(|sums| decimal(sums.usual_possible, 4));
        if let Some(pass_mark @ Threshold::Marks(_)) =
            section.rule.pass_mark.filter(|_| before != after)
        {
            return Some(MarkProblem::PassMarkAfterDrop {
                pass_mark: pass_mark.to_string(),
                before,
                after,
            });
        }
    }
    let pass_mark = match policy.cut.as_ref().map(|rule| &rule.method) {
        Some(&CutMethod::Fixed { cut }) => cut,
        _ => policy
            .scale
            .pass_mark
            .filter(|_| policy.scale.out_of.is_none())?,
    };
    let [before, after] = [reckoning.original(), &reckoning.tally]
        .map(|tally| decimal(reckoning.own_scale(tally), 4));
    (matches!(pass_mark, Threshold::Marks(_)) && before != after).then(|| {
        MarkProblem::PassMarkAfterDrop {
            pass_mark: pass_mark.to_string(),
            before,
            after,
        }
    })
}

pub fn notes(class: &Class<'_>) -> Vec<Diagnostic> {
    let (test, cohort, mut notes) = (class.test, class.cohort, Vec::new());
    let place = &test.provenance.place;
    if !cohort.copies.is_empty() {
        notes.push(
            place
                .has(MarkProblem::CopiedRows {
                    rows: cohort.copies.len(),
                })
                .naming(&cohort.copies),
        );
    }
    // In a course, the other tests show whether such a student exists.
    let strangers = test
        .responses()
        .excused
        .iter()
        .filter(|person| person.name.is_empty() && !class.policy.is_weighted);
    let strangers = strangers.map(|person| &person.id).collect_vec();
    if !strangers.is_empty() {
        notes.push(
            place
                .has(MarkProblem::ExcusedStranger {
                    students: strangers.len(),
                })
                .naming(strangers),
        );
    }
    if cohort.size == 0 {
        notes.push(place.has(MarkProblem::NobodyToScore));
    }
    let hidden = class
        .items
        .iter()
        .filter(|item| item.role == exam::Role::Hidden)
        .map(|item| item.item.id.clone())
        .collect_vec();
    if !hidden.is_empty() {
        notes.push(place.has(MarkProblem::HiddenItems { items: hidden }));
    }
    if test.responses().is_anonymous {
        notes.push(place.has(MarkProblem::Anonymous));
    }
    if test.paper().points_from == exam::PointsFrom::HighestEarned {
        notes.push(place.has(MarkProblem::UnknownMaximum));
    }
    if !test.responses().missing.is_empty() {
        notes.push(
            place
                .has(MarkProblem::MissingFromAnswers {
                    students: test.responses().missing.len(),
                })
                .naming(test.responses().missing.iter().map(|person| &person.id)),
        );
    }
    if !test.responses().unregistered.is_empty() {
        notes.push(
            place
                .has(MarkProblem::NotOnRoster {
                    students: test.responses().unregistered.len(),
                })
                .naming(&test.responses().unregistered),
        );
    }
    let regraded = class.regraded();
    if let Some(&(item, sitting)) = regraded.first() {
        let credited = regraded
            .iter()
            .filter(|(item, sitting)| item.of(*sitting).outcome == Outcome::Correct)
            .count();
        let names = regraded.iter().map(|(item, sitting)| {
            detail::student_on_item(test.sittings()[*sitting].label(), &item.item.id)
        });
        notes.push(
            test.place_of(item.id, sitting)
                .has(MarkProblem::Regraded {
                    answers: regraded.len(),
                    credited,
                })
                .naming(names),
        );
    }
    let unkeyed = class
        .analysed()
        .filter(|item| {
            item.marking.key == exam::Key::Unknown && !item.item.options.labels().is_empty()
        })
        .map(|item| item.item.id.clone())
        .collect_vec();
    if !unkeyed.is_empty() {
        notes.push(place.has(MarkProblem::KeyNotInferred { items: unkeyed }));
    }
    if cohort.has_retakes() {
        let later = cohort
            .students
            .iter()
            .map(|student| cohort.attempts(student).len() - 1)
            .sum();
        notes.push(place.has(MarkProblem::LaterAttemptsSetAside { later }));
    }
    notes
}
