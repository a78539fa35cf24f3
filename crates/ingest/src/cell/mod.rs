//! What one cell's text says: as a word, a number, an option, a heading or a time.

pub mod headings;
pub(crate) mod html;
pub mod notation;
pub(crate) mod numeric;
pub(crate) mod phrases;
pub(crate) mod series;
pub(crate) mod time;
pub(crate) mod vocabulary;
pub mod words;
