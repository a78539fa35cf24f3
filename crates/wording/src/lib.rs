//! Every sentence and label that itemwise shows. No other crate writes one, so another language is another copy of
//! these files.
//!
//! A sentence takes only what can be formatted, and so nothing that is private to a student.

pub mod column;
pub mod hold;
pub mod problem;
pub mod text;
