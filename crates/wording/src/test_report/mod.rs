//! A test's report, section by section.

pub mod cards;
pub mod evidence;
pub mod fairness;
pub mod findings;
pub mod front;
pub mod irt;
pub mod items;
pub mod method;
pub mod pass_mark;
pub mod scores;
pub mod standard;
pub mod students;
pub mod topics;
