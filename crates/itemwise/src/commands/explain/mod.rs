//! Why did I get 49?

mod course;

use exam::{
    Diagnostic, Person, Place, Responses, Sitting, SittingId, Status, StudentKey, Test, Text,
};
use itertools::Itertools;
use marking::{Marker, Scripts};
use report::explanation;
use wording::problem::CommandProblem;

use super::Path;
use crate::input::discover::Plan;
use crate::input::load::Inputs;
use crate::run::likeness::{self, Likeness};
use crate::{Error, pool};
use course::Marked;

/// How a student's marks came about.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Explanation {
    /// As text for a terminal. It names the student.
    pub lines: Vec<String>,
    /// Why some tests could not be read, or that the student is in none.
    pub problems: Vec<Diagnostic>,
}

/// Explains the marks of the student with this ID, email or full name, in each test of a file or
/// folder, and then their course mark.
///
/// # Errors
///
/// [`Error::Refused`] if the input has no answer file, or its settings are wrong.
pub fn explain(input: &Path, student: &str) -> Result<Explanation, Error> {
    let plan = Plan::new(input, None)?;
    let Explanation {
        mut lines,
        mut problems,
    } = Explanation::default();
    let mut add = |found: Vec<String>| {
        lines.extend((!lines.is_empty() && !found.is_empty()).then(String::new));
        lines.extend(found);
    };
    for (index, folder) in plan.folders.iter().enumerate() {
        let (mut marked, mut likenesses, mut ids, mut is_whole) =
            (Vec::new(), Vec::new(), Vec::new(), true);
        let counts = |name: &str| {
            folder
                .settings(Some(name))
                .ok()
                .is_none_or(|settings| settings.values.weighting().weight() > 0.0)
        };
        for unit in plan.units.iter().filter(|unit| unit.folder == index) {
            let tests = pool::guarded(&unit.id, || Inputs::read(&plan, unit)?.into_tests());
            is_whole &= tests.is_ok() || !counts(&unit.name);
            for loaded in tests
                .map_err(|problem| problems.push(problem))
                .unwrap_or_default()
            {
                is_whole &= loaded.test.is_ok() || !counts(&loaded.name);
                let Ok(test) = loaded
                    .test
                    .map_err(|refusal| problems.extend(refusal.problems))
                else {
                    continue;
                };
                likenesses.push(Likeness::of(&test));
                let scripts = Scripts::new(test, loaded.settings.values.policy());
                let marker = Marker::new(&scripts);
                let labels = labels_of(&scripts.test, student.trim());
                add(about(&scripts, &marker, &labels));
                ids.extend(labels.iter().map(|label| StudentKey::of(label)));
                marked.push(Marked {
                    name: loaded.name,
                    entries: scripts.entries(&marker.marks()),
                    weighting: loaded.settings.values.weighting(),
                    has_unread_files: scripts
                        .test
                        .provenance
                        .diagnostics
                        .iter()
                        .any(Diagnostic::is_error),
                });
            }
        }
        let names = marked.iter().map(|test| test.name.clone()).collect_vec();
        let all = names
            .iter()
            .map(String::as_str)
            .zip(&likenesses)
            .collect_vec();
        for test in &mut marked {
            test.weighting.has_twin = likeness::has_twin(&test.name, &all);
        }
        // One file of a folder is not its course.
        if let Some(settings) = folder
            .settings(None)
            .ok()
            .filter(|_| plan.input == plan.root)
        {
            let name = if folder.id.is_empty() {
                &plan.name
            } else {
                &folder.id
            };
            add(course::explain(
                name,
                &settings.values,
                &marked,
                is_whole,
                &ids,
            ));
        }
    }
    if lines.is_empty() && problems.is_empty() {
        problems.push(
            Place::file(input.to_string_lossy())
                .has(CommandProblem::StudentNotFound)
                .found(student),
        );
    }
    Ok(Explanation { lines, problems })
}

/// An ID is tried before anything else, since one student's name might be another's ID.
fn labels_of(test: &Test, wanted: &str) -> Vec<Text> {
    let wanted = StudentKey::of(wanted);
    let is = |text: &str| !text.is_empty() && StudentKey::of(text) == wanted;
    let by_id = test.sittings().iter().any(|sitting| is(&sitting.label()));
    let otherwise = |sitting: &Sitting| {
        is(sitting.platform_id())
            || is(&sitting.name)
            || sitting
                .contact
                .as_ref()
                .is_some_and(|contact| is(&contact.email) || is(&contact.username))
    };
    let named = test.sittings().iter().filter(|sitting| {
        if by_id {
            is(&sitting.label())
        } else {
            otherwise(sitting)
        }
    });
    let without_a_row = test
        .responses()
        .missing
        .iter()
        .chain(&test.responses().excused);
    named
        .map(Sitting::label)
        .chain(
            without_a_row
                .map(|person| person.id.clone())
                .filter(|id| is(id)),
        )
        .collect()
}

fn about(scripts: &Scripts, marker: &Marker<'_>, labels: &[Text]) -> Vec<String> {
    let (test, cohort) = (&scripts.test, &scripts.cohort);
    let label = |student: SittingId| test.sittings()[student].label();
    let among = |students: &[SittingId]| {
        students
            .iter()
            .copied()
            .filter(|&student| labels.contains(&label(student)))
            .collect_vec()
    };

    let explained = among(&cohort.students)
        .into_iter()
        .map(|student| explanation::explanation(scripts, marker, student));
    let mut lines = explained.collect_vec().join(&String::new());
    lines.extend(
        among(&cohort.unscored)
            .into_iter()
            .map(|student| explanation::unscored(&label(student), &test.name)),
    );
    for student in among(&cohort.absent) {
        let is_excused = test.sittings()[student].status == Status::Excused;
        let tell = if is_excused {
            explanation::excused
        } else {
            explanation::absent
        };
        lines.push(tell(&label(student), &test.name));
    }
    let is_wanted = |person: &&Person| labels.contains(&person.id);
    let Responses {
        missing, excused, ..
    } = test.responses();
    lines.extend(
        missing
            .iter()
            .filter(is_wanted)
            .map(|person| explanation::absent(&person.id, &test.name)),
    );
    lines.extend(
        excused
            .iter()
            .filter(is_wanted)
            .map(|person| explanation::excused(&person.id, &test.name)),
    );
    lines
}
