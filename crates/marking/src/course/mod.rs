//! A course mark from its tests' marks of record.

mod award;
mod part;
mod roll;

pub use award::{Awards, CourseMark, CourseRule, WeightedShare, award, working};
pub use part::{Part, Weighting, order_of_tests};
pub use roll::{Enrolled, Roll, join};
