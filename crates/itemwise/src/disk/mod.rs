//! Files, their names, their hashes and who may read them.

pub(crate) mod files;
pub(crate) mod hash;
pub(crate) mod names;
pub(crate) mod readers;
