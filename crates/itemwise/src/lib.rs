//! Marks, item statistics and reports for multiple-choice exams.
//!
//! [`Answers`] marks a test that is held in memory:
//!
//! ```
//! let sheet = "student,Q1,Q2,Q3\nKEY,B,D,C\n0017,B,D,C\n0018,B,A,A\n";
//! let results = itemwise::Answers::new("quiz.csv", sheet).analyse()?;
//! assert_eq!(results.students[0].mark.get(), Some(3.0));
//! assert_eq!(results.items[1].difficulty.get(), Some(0.5));
//! # Ok::<(), itemwise::Error>(())
//! ```
//!
//! [`run()`] does a whole folder, as the command line does. The other commands are [`check`],
//! [`explain`], [`init`], [`history`] and [`assemble`]. None of them prints: each returns what it
//! found, or tells an [`Observer`].
//!
//! Whatever can identify a student is [`Private`], which cannot be formatted until it is revealed.

mod answers;
mod commands;
mod disk;
mod error;
mod event;
mod input;
mod output;
mod pool;
mod program;
mod run;

pub use answers::Answers;
pub use bank::draw::Blueprint;
pub use commands::assemble::{Assembly, assemble};
pub use commands::check::{Check, CheckedFile, CheckedTest, check};
pub use commands::explain::{Explanation, explain};
pub use commands::history::history;
pub use commands::init::{init, init_templates};
pub use commands::panel::init_panel;
pub use error::Error;
pub use event::{Event, Observer, Stage};
pub use exam::{Diagnostic, Figure, Hold, Private, Severity};
pub use output::format::OutputFormat;
pub use results::{self, Results};
pub use run::{RunOptions, RunOutcome, run};
pub use scoring::Method;
