//! Jobs on plain threads with a queue. Typesetting must not run inside a rayon task, so rayon is
//! kept for the arithmetic within one large test.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use exam::{Diagnostic, Place};
use wording::problem::InputProblem;

/// typst recurses deeply.
const STACK_BYTES: usize = 16 << 20;

/// `work` on each job, in order, on at most `threads` threads.
pub fn map<T: Sync, R: Send>(threads: usize, jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, span) = (AtomicUsize::new(0), tracing::Span::current());
    let take_jobs = || {
        span.in_scope(|| {
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .map_while(|index| Some((index, work(jobs.get(index)?))))
                .collect::<Vec<_>>()
        })
    };
    let mut done: Vec<(usize, R)> = std::thread::scope(|scope| {
        let spawn = |_| {
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, take_jobs)
                .ok()
        };
        let workers: Vec<_> = (0..threads.min(jobs.len())).filter_map(spawn).collect();
        if workers.is_empty() {
            return take_jobs();
        }
        workers
            .into_iter()
            .flat_map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Turns a panic into a problem with `file`, so that it costs only that file.
pub fn guarded<R>(
    file: &str,
    work: impl FnOnce() -> Result<R, Diagnostic>,
) -> Result<R, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        Err(Place::file(file)
            .has(InputProblem::Panic)
            .with_detail(message))
    })
}

/// How many threads to use for `jobs` at once; by default, one for each core.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, usize::from)
        .min(256)
}
