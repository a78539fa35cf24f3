//! The sentences and labels that itemwise shows, so that another language is another copy of these
//! files.
//!
//! A sentence takes only what can be formatted, and so nothing that is private to a student.

/// Makes a constant of each `NAME = "text";`, and a function of each `name(hole) = "text with a
/// {hole}";`.
macro_rules! catalogue {
    (@entry $name:ident $text:literal) => {
        pub const $name: &str = $text;
    };
    (@entry $name:ident $text:literal $($hole:ident)+) => {
        pub fn $name($($hole: impl std::fmt::Display),+) -> String {
            format!($text, $($hole = $hole),+)
        }
    };
    ($($name:ident $(($($hole:ident),+))? = $text:literal;)+) => {
        $(catalogue!(@entry $name $text $($($hole)+)?);)+
    };
}

pub mod changes;
pub mod ckm;
pub mod column;
pub mod count;
pub mod course_report;
pub mod detail;
pub mod explanation;
pub mod feedback;
pub mod guessing;
pub mod history;
pub mod hold;
pub mod label;
pub mod limit;
pub mod mark_rule;
pub mod overview;
pub mod paper;
pub mod problem;
pub mod purpose;
pub mod reason;
pub mod starter;
pub mod terminal;
pub mod test_report;
pub mod text;
pub mod unavailable;
