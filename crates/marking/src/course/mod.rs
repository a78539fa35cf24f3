//! A course mark from its tests' marks of record.

mod award;
mod part;
mod roll;

pub use award::{Awards, CourseMark, CourseRule, award};
pub use part::{Part, Weighting};
pub use roll::{Enrolled, Roll, join};
