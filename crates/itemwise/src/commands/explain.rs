//! Why did I get 49?

use exam::{Diagnostic, Place, Sitting, SittingId, StudentKey};
use itertools::Itertools;
use marking::{Marker, Scripts};
use report::explanation;
use wording::problem::CommandProblem;

use super::Path;
use crate::input::discover::Plan;
use crate::input::load::Inputs;
use crate::{Error, pool};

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
/// folder.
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
    for unit in &plan.units {
        let tests = pool::guarded(&unit.id, || Inputs::read(&plan, unit)?.into_tests());
        for loaded in tests
            .map_err(|problem| problems.push(problem))
            .unwrap_or_default()
        {
            match loaded.test {
                Ok(test) => {
                    let found = about(
                        &Scripts::new(test, loaded.settings.values.policy()),
                        student.trim(),
                    );
                    lines.extend((!lines.is_empty() && !found.is_empty()).then(String::new));
                    lines.extend(found);
                }
                Err(refusal) => problems.extend(refusal.problems),
            }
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
fn about(scripts: &Scripts, wanted: &str) -> Vec<String> {
    let (test, cohort, wanted) = (&scripts.test, &scripts.cohort, StudentKey::of(wanted));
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
    let labels = named.map(Sitting::label).collect_vec();
    let label = |student: SittingId| test.sittings()[student].label();
    let among = |students: &[SittingId]| {
        students
            .iter()
            .copied()
            .filter(|&student| labels.contains(&label(student)))
            .collect_vec()
    };

    let marker = Marker::new(scripts);
    let explained = among(&cohort.students)
        .into_iter()
        .map(|student| explanation::explanation(scripts, &marker, student));
    let mut lines = explained.collect_vec().join(&String::new());
    lines.extend(
        among(&cohort.unscored)
            .into_iter()
            .map(|student| explanation::unscored(&label(student), &test.name)),
    );
    let missing = test
        .responses()
        .missing
        .iter()
        .map(|person| person.id.clone())
        .filter(|id| is(id));
    let absent = among(&cohort.absent).into_iter().map(label).chain(missing);
    lines.extend(absent.map(|id| explanation::absent(&id, &test.name)));
    lines
}
