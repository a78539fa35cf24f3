//! `itemwise ckm`: Strashny's model as a calculator.

use exam::{Diagnostic, Place};
use scoring::ckm::Counts;
use wording::problem::CommandProblem;

use crate::args;

pub fn lines(args: &args::Ckm) -> Result<Vec<String>, Diagnostic> {
    let Some(correct) = args.correct else {
        let usual: Vec<f64> = (2..=10).map(f64::from).chain([f64::INFINITY]).collect();
        return Ok(report::ckm::tables(
            if args.options.is_empty() {
                &usual
            } else {
                &args.options
            },
            &args.omit_rate,
        ));
    };
    let counts = Counts {
        correct: correct.into(),
        incorrect: args.incorrect.into(),
        omitted: args.omitted.into(),
    };
    if counts.correct + counts.incorrect == 0.0 {
        return Err(Place::file("--correct").has(CommandProblem::NothingAnswered));
    }
    match args.options.as_slice() {
        &[options] => Ok(report::ckm::student(counts, options)),
        _ => Err(Place::file("--options").has(CommandProblem::SeveralOptionCounts)),
    }
}
