//! What a command tells its caller while it works. The library prints nothing.

use exam::Diagnostic;

/// Something that has just happened.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage has begun, which has this many jobs.
    Started { stage: Stage, jobs: usize },
    /// One job of that stage has ended.
    JobEnded,
    /// A person should see these.
    Problems(&'a [Diagnostic]),
    /// A sentence on what has been done, such as a file that was written.
    Done(&'a str),
}

/// The stages of a run, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Tests,
    Courses,
    Feedback,
}

/// Takes the events, which may come from any thread.
pub type Observer<'a> = &'a (dyn Fn(Event<'_>) + Sync);
