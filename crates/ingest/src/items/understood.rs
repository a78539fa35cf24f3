//! An item with its answers and keys read.

use exam::{Answer, Key, Options, Unstated};

/// An item with its answers read, and its keys in the order stated.
pub(crate) struct Understood {
    pub options: Options,
    /// One for each entry.
    pub answers: Vec<Answer>,
    pub keys: Vec<Key>,
    /// Entries that might have been meant as an answer, and entries that are plainly some code.
    pub unreadable: Vec<usize>,
    pub strays: Vec<usize>,
    pub unstated: Unstated,
}
