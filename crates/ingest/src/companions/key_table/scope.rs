//! The test for which key tables are read.

/// The test for which key tables are read.
pub(crate) struct Scope<'a> {
    pub test: &'a str,
    /// The sheet of its answers, and all of that workbook's answer sheets.
    pub sheet: Option<&'a str>,
    pub neighbours: &'a [String],
    /// Whether the settings say how answers are scored.
    pub has_scoring: bool,
}
