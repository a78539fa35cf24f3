//! Results as words, tables and charts, each defined once and used by the PDF and the workbook.
//! Nothing here computes a statistic or compares one with a threshold.

pub mod chart;
pub mod course;
pub mod document;
pub mod explanation;
pub mod feedback;
mod findings_sheet;
pub mod format;
mod guessing;
pub mod overview;
mod phrases;
mod printed_table;
pub mod table;
pub mod test;
pub mod workbook;

pub use document::Document;
pub use workbook::Sheet;

/// What a report says about the run that made it.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Provenance {
    /// The folder's path in the input.
    pub course: String,
    /// The program and its version.
    pub program: String,
    /// Each setting in force, as `key = value`.
    pub settings: Vec<String>,
}
