//! The JSON that itemwise writes, as types. They are all that a report is made from besides the
//! marks, and they read back what they wrote.

pub mod anova;
pub mod course;
pub mod fairness;
pub mod findings;
pub mod guessing;
pub mod irt;
pub mod items;
pub mod overview;
pub mod profile;
pub mod reading;
mod schema;
pub mod spread;
pub mod standard;
mod student;
mod test;
pub mod unavailable;

pub use schema::Schema;
pub use student::{AdjustedAnswer, AttemptMarks, SectionResult, Student, Unscored};
pub use test::{Counts, Reliability, Results, TopicScore};
