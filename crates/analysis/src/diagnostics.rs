//! Problems with the data that show only once it is scored.

use exam::text::{agreeing, counted, decimal, grouped, some_of};
use exam::{Cell, Diagnostic, Hold, Place, Sitting};
use itertools::Itertools;
use scoring::Outcome;

use crate::Results;
use crate::class::Class;
use crate::cohort::Cohort;
use crate::marks::Marker;
use crate::reconciliation;
use crate::scale::Threshold;

/// Says that `count` of some `kind` of mark are withheld.
pub(crate) fn withheld_marks(place: &Place, kind: &str, count: usize, hold: Hold) -> Diagnostic {
    let subject = agreeing(count, &format!("{kind} is"), &format!("{kind}s are"));
    place.warning(format!("{subject} withheld: {}.", hold.cause()), hold.remedy())
}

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
        let warning = withheld_marks(&place, "mark", sittings.len(), hold);
        if hold == Hold::DuplicateId { &mut first } else { &mut last }.push(warning.naming(sittings.iter().map(name)));
    }
    let mut all = [first, test.diagnostics.clone(), doubts, reconciliation::of_totals(class, marker), last].concat();
    if !cohort.copies.is_empty() {
        let cause = format!(
            "{} an exact copy of another with the same ID, and counted once.",
            agreeing(cohort.copies.len(), "row is", "rows are")
        );
        all.push(
            test.place
                .warning(cause, "Delete the copy, or correct its ID if it is another student's.")
                .naming(&cohort.copies),
        );
    }
    if cohort.size == 0 {
        all.push(test.place.error(
            "Nobody has answers that can be scored.",
            "Check that this is the file with the answers, and that each version has a key.",
        ));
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
    let cause = format!("The pass mark is {pass_mark} marks, on a test that is out of {}.", decimal(out_of, 2));
    let remedy = "For a percentage, write it as in pass_mark = \"50%\"; or set out_of.";
    (pass_mark.on(out_of) > out_of || is_fraction).then(|| class.test.place.warning(cause, remedy))
}

fn notes(class: &Class<'_>, cohort: &Cohort) -> Vec<Diagnostic> {
    let (test, mut notes) = (class.test, Vec::new());
    let hidden =
        class.items.iter().filter(|item| item.role == exam::Role::Hidden).map(|item| &item.item.id).collect_vec();
    if !hidden.is_empty() {
        let cause = format!(
            "The export does not show enough of {}, as happens with essays, pictures, cut text and answers within a \
             tolerance.",
            some_of(hidden, 10)
        );
        notes.push(
            test.place.note(cause, "The platform's points for that count towards the mark, but enter no statistic."),
        );
    }
    if test.is_anonymous {
        notes.push(test.place.warning(
            "Nothing says who the students are, so they go by their rows and the marks file is empty.",
            "Add a column of IDs, or name it under id_column in itemwise.toml.",
        ));
    }
    if test.points_from == exam::PointsFrom::HighestEarned {
        notes.push(test.place.warning(
            "Nothing says what the marked items are out of, so each is taken to be worth the most that anyone earned.",
            Hold::UnknownMaximum.remedy(),
        ));
    }
    if !test.missing.is_empty() {
        let cause = format!(
            "{} on the roster but not in the answers.",
            agreeing(test.missing.len(), "student is", "students are")
        );
        notes.push(
            test.place
                .warning(cause, "They are listed as absent, with no mark. Check that no paper was lost.")
                .naming(test.missing.iter().map(|person| &person.id)),
        );
    }
    if !test.unregistered.is_empty() {
        let cause = format!("{} not on the roster.", agreeing(test.unregistered.len(), "student is", "students are"));
        notes.push(
            test.place
                .warning(cause, "That holds no mark back. Correct the ID, or add them to the roster.")
                .naming(&test.unregistered),
        );
    }
    let regraded = class.regraded(cohort);
    if let Some(&(item, sitting)) = regraded.first() {
        let credited = regraded.iter().filter(|(item, sitting)| item.of(*sitting).outcome == Outcome::Correct).count();
        let cause = format!(
            "The export's points differ from the key for {}, {} of them credited by hand. The points stand.",
            counted(regraded.len(), "answer"),
            grouped(credited)
        );
        let names =
            regraded.iter().map(|(item, sitting)| format!("{} on {}", test.sittings[*sitting].label(), item.item.id));
        notes.push(
            test.place_of(item.item, sitting).note(cause, "The workbook's Adjustments sheet lists each.").naming(names),
        );
    }
    let unkeyed = class
        .analysed()
        .filter(|item| item.marking.key == exam::Key::Unknown && !item.item.options.labels().is_empty())
        .map(|item| &item.item.id)
        .collect_vec();
    if !unkeyed.is_empty() {
        notes.push(test.place.note(
            format!("Nobody earned the points for {}, so the key is not known.", some_of(unkeyed, 6)),
            "Give it in the key table.",
        ));
    }
    if cohort.has_retakes() {
        let later = cohort.students.iter().map(|student| cohort.attempts(student).len() - 1).sum();
        notes.push(test.place.note(
            format!(
                "The statistics use each student's first finished attempt, which sets aside {}.",
                counted(later, "later one")
            ),
            "",
        ));
    }
    notes
}
