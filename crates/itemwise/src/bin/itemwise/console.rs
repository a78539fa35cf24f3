//! The terminal. Problems go to standard error, and results to standard output. A closed pipe is
//! no reason to stop writing reports, so errors in printing are dropped.

use std::io::Write;
use std::sync::LazyLock;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use itemwise::{Diagnostic, Event, Stage};
use wording::terminal as say;
use wording::text::{grouped, printable};

const MOST_PROBLEMS: usize = 20;

/// Hidden until [`show_progress`].
static PROGRESS: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// indicatif draws only on a terminal.
pub fn show_progress() {
    PROGRESS.set_style(
        ProgressStyle::with_template("{msg:9} {wide_bar} {pos}/{len} {elapsed}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    PROGRESS.set_draw_target(ProgressDrawTarget::stderr());
}

pub fn end_progress() {
    PROGRESS.finish_and_clear();
}

/// Shows what the library says while it works.
pub fn show(event: Event<'_>) {
    match event {
        Event::Started { stage, jobs } => {
            PROGRESS.set_message(match stage {
                Stage::Tests => say::TESTS,
                Stage::Courses => say::COURSES,
                Stage::Feedback => say::FEEDBACK,
            });
            PROGRESS.set_position(0);
            PROGRESS.set_length(jobs as u64);
        }
        Event::JobEnded => PROGRESS.inc(1),
        Event::Problems(found) => problems(found),
        Event::Done(sentence) => line(sentence),
        _ => {}
    }
}

pub fn lines<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) {
    let text: String = lines
        .into_iter()
        .map(|line| format!("{}\n", printable(line.as_ref())))
        .collect();
    PROGRESS.suspend(|| drop(std::io::stdout().write_all(text.as_bytes())));
}

pub fn line(text: impl AsRef<str>) {
    lines([text]);
}

/// Not for a log.
#[expect(
    clippy::disallowed_methods,
    reason = "The terminal is that of whoever may read the input."
)]
pub fn in_full(problem: &Diagnostic) -> String {
    problem.in_full().reveal().into()
}

pub fn problems<'a>(problems: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut problems = problems.into_iter();
    if crate::logging::is_json() {
        // Standard error is then a log, which keeps to one format and names nobody.
        for problem in problems {
            let (severity, place) = (problem.severity().name(), problem.place());
            tracing::warn!(severity, kind = problem.kind(), %place, cause = problem.cause(), remedy = problem.remedy());
        }
        return;
    }
    let mut text: String = problems
        .by_ref()
        .take(MOST_PROBLEMS)
        .map(|problem| in_full(problem) + "\n")
        .collect();
    text.extend(
        Some(problems.count())
            .filter(|&more| more > 0)
            .map(|more| say::more_problems(grouped(more))),
    );
    PROGRESS.suspend(|| drop(std::io::stderr().write_all(text.as_bytes())));
}
