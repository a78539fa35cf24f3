//! What an answer is worth under each scoring method.
//!
//! [`judge`] is the only place where an answer meets a key. It runs once for each distinct
//! response to an item, whatever the size of the class.

pub mod ckm;
mod ckm_table;
mod elimination;
mod judge;
mod judged;
mod method;
mod method_scores;
mod outcome;
mod quoting;
mod raw;
pub mod totals;

pub use elimination::{Elimination, KnowledgeState};
pub use judge::{Judgement, effective_options, judge, partial_credit};
pub use judged::JudgedItem;
pub use method::{Method, PerMethod};
pub use method_scores::{MethodScores, MethodTotals, MethodValues};
pub use outcome::Outcome;
pub use raw::{OutcomeCounts, RawScores, count_outcomes};
