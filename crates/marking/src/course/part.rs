//! One test of a course, and how it counts.

use crate::lines::Entry;
use crate::scale::Threshold;

/// A test's part in the course mark.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weighting {
    /// 1 if not set.
    pub weight: Option<f64>,
    /// The test that this one is a second chance at.
    pub resit_of: Option<String>,
    pub resit_cap: Option<Threshold>,
    /// Whether another file of the folder seems to be the same test.
    pub has_twin: bool,
}

impl Weighting {
    pub fn weight(&self) -> f64 {
        self.weight.unwrap_or(1.0)
    }
}

pub struct Part<'a> {
    pub name: &'a str,
    pub entries: Vec<&'a Entry>,
    pub weighting: &'a Weighting,
    /// Whether some of its files, such as a returned workbook, could not be read.
    pub has_unread_files: bool,
}

/// The order of a course's tests, in which "quiz 2" comes before "quiz 10".
pub fn order_of_tests(one: &str, other: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(one.to_lowercase(), other.to_lowercase())
}
