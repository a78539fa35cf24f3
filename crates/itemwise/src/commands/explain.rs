//! `itemwise explain`: why did I get 49?

use analysis::{Analysis, Depth};
use exam::problem::CommandProblem;
use exam::{Place, Sitting};

use crate::discover::Plan;
use crate::load::Inputs;
use crate::{Exit, Stop, args, console, pool};

pub fn explain(args: &args::Explain) -> Result<Exit, Stop> {
    let plan = Plan::new(&args.file, None)?;
    let (mut problems, mut found) = (Vec::new(), false);
    for unit in &plan.units {
        let tests = pool::guarded(&unit.id, || Inputs::read(&plan, unit)?.into_tests())
            .map_err(|problem| Stop::incomplete(vec![problem]))?;
        for loaded in tests {
            match loaded.test {
                Ok(test) => {
                    let lines = about(
                        &analysis::analyse(test, &loaded.settings.values.policy(), Depth::Marks),
                        args.student.trim(),
                    );
                    console::lines((found && !lines.is_empty()).then_some(""));
                    found |= !lines.is_empty();
                    console::lines(lines);
                }
                Err(refusal) => problems.extend(refusal.problems),
            }
        }
    }
    if !found && problems.is_empty() {
        problems
            .push(Place::file(args.file.to_string_lossy()).has(CommandProblem::StudentNotFound).found(&args.student));
    }
    if problems.is_empty() { Ok(Exit::Done) } else { Err(Stop::incomplete(problems)) }
}

/// An ID is tried before anything else, since one student's name might be another's ID.
#[expect(clippy::disallowed_methods, reason = "This is for the terminal of whoever asked about the student.")]
fn about(analysis: &Analysis, wanted: &str) -> Vec<String> {
    let (test, results) = (&analysis.test, &analysis.results);
    let is = |text: &str| !text.is_empty() && exam::StudentKey::of(text) == exam::StudentKey::of(wanted);
    let by_id = test.sittings.iter().any(|sitting| is(&sitting.label()));
    let otherwise = |sitting: &Sitting| {
        is(sitting.platform_id())
            || is(&sitting.name)
            || sitting.contact.as_ref().is_some_and(|contact| is(&contact.email) || is(&contact.username))
    };
    let ids: Vec<_> = test
        .sittings
        .iter()
        .filter(|sitting| if by_id { is(&sitting.label()) } else { otherwise(sitting) })
        .map(Sitting::label)
        .collect();
    let is_wanted = |id: &exam::Private| is(id.reveal()) || ids.iter().any(|known| known == id.reveal());
    let students = results.students.iter().filter(|student| is_wanted(&student.id));
    let mut lines = analysis.explaining(|attempts| {
        students
            .map(|student| report::explanation::explanation(analysis, student, &attempts(student)))
            .collect::<Vec<_>>()
            .join(&String::new())
    });
    lines.extend(results.unscored.iter().filter(|student| is_wanted(&student.id)).map(|student| {
        format!(
            "{} has no mark in {}, as {}. {}",
            student.id.reveal(),
            test.name,
            student.withheld.cause(),
            student.withheld.remedy()
        )
    }));
    lines.extend(results.absent.iter().filter(|id| is_wanted(id)).map(|id| {
        format!(
            "{} has no finished attempt with any answers in {}, so is absent and has no mark.",
            id.reveal(),
            test.name
        )
    }));
    lines
}
