//! Finding the tests in a folder, with their settings and companions, and reading them.

pub(crate) mod discover;
pub(crate) mod load;
pub(crate) mod settings;
pub(crate) mod students_files;
