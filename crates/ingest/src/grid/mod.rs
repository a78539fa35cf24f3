//! A sheet as text, and what its columns look like.

pub(crate) mod commonest;
pub(crate) mod content;
pub mod damage;
pub mod limits;
pub(crate) mod table;
