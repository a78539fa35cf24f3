//! The tables that belong with a test: keys, adjustments and the roster.

pub(crate) mod adjustments;
pub(crate) mod change_sheets;
pub(crate) mod key_table;
pub(crate) mod roster;
pub(crate) mod standard;

use crate::file::input_file::InputFile;

/// The files that belong with a test.
#[derive(Clone, Debug, Default)]
pub struct Companions<'a> {
    /// Later ones override earlier ones, item by item.
    pub keys: Vec<&'a InputFile>,
    pub adjustments: Option<&'a InputFile>,
    pub roster: Option<&'a InputFile>,
    /// The ratings of a standard-setting panel.
    pub standard: Option<&'a InputFile>,
    /// More answers or marks of the same exam.
    pub parts: Vec<&'a InputFile>,
    /// The test's folder and name, after which a new key table would be called.
    pub test_path: String,
}
