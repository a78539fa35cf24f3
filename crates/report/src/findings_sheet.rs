//! The Findings sheet, which a test, a course and the overview all have.

use exam::{Diagnostic, Severity};
use wording::column;
use wording::test_report::findings as say;

use crate::sheet::Sheet;
use crate::table::Table;
use crate::value::Value;

/// Problems with the data, then the `others`, then notes. Each row is a kind, a finding, its
/// evidence and its remedy.
pub(crate) fn findings_sheet<'a>(
    diagnostics: &[Diagnostic],
    others: Vec<[Value<'a>; 4]>,
) -> Sheet<'a> {
    let about_data = |diagnostic: &Diagnostic| {
        [
            diagnostic.severity().name().into(),
            diagnostic.cause().to_owned().into(),
            diagnostic.evidence().into(),
            diagnostic.advice().into(),
        ]
    };
    let (problems, notes): (Vec<&Diagnostic>, Vec<&Diagnostic>) = diagnostics
        .iter()
        .partition(|diagnostic| diagnostic.severity() < Severity::Note);
    let rows = problems
        .into_iter()
        .map(about_data)
        .chain(others)
        .chain(notes.into_iter().map(about_data))
        .collect();
    Sheet::new(
        say::FINDINGS,
        Table::of_words(
            [
                column::KIND,
                column::FINDING,
                column::EVIDENCE,
                column::WHAT_TO_DO,
            ],
            rows,
        ),
    )
}
