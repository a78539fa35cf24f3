//! Which way a table runs, where its headings are, and what its labels say.

pub(crate) mod header;
pub(crate) mod labels;
pub(crate) mod orientation;
