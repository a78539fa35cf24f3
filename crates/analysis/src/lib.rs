//! Psychometrics: from a test's marks to its [`results::Results`]. Every threshold and finding is
//! here, so that the PDF, the workbook and the JSON cannot disagree. Nothing here can change a
//! mark.
//!
//! `test` calls each stage in turn, and each returns its part of the results.

mod alpha;
pub mod course;
mod fairness;
mod guessing;
mod irt;
mod items;
pub mod overview;
mod profile;
mod review;
mod scores;
mod sections;
mod spread;
mod standard;
mod students;
pub mod summary;
mod test;
mod unavailable;
mod what_if;

pub use students::counts;
pub use test::{Analysis, Options, analyse, diagnostics};
