//! Turning reports into files, and keeping the output folder.

pub(crate) mod format;
pub(crate) mod house_style;
pub(crate) mod publish;
pub(crate) mod store;
