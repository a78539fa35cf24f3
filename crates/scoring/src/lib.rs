//! What an answer is worth under each scoring method.
//!
//! [`judge`] is the only place where an answer meets a key. It runs once for each distinct
//! response to an item, whatever the size of the class.

pub mod ckm;
mod elimination;
mod judge;
mod method;
pub mod totals;

pub use elimination::{Elimination, KnowledgeState};
pub use judge::{Judgement, Outcome, effective_options, judge, partial_credit};
pub use method::{Method, PerMethod};
