//! Results as documents and sheets: typed tables, charts and text, each defined once for every
//! medium. Nothing here computes a statistic, compares one with a threshold, or knows the size of a
//! page.

pub mod chart;
pub mod ckm;
pub mod course;
pub mod document;
pub mod excerpt;
pub mod explanation;
pub mod feedback;
mod findings_sheet;
pub mod format;
mod guessing;
pub mod listing;
pub mod overview;
mod phrases;
pub mod sheet;
mod subject;
pub mod table;
mod terminal;
pub mod test;
pub mod text;
pub mod value;

pub use document::Document;
pub use sheet::Sheet;
pub use subject::Subject;
