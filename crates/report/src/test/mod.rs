//! One test's PDF and workbook. Each section gives blocks for the one and sheets for the other.

mod cards;
mod fairness;
mod findings;
mod front;
mod irt;
mod items;
mod method;
mod pass_mark;
mod reading;
mod scores;
mod students;
mod topics;
mod what_if;
mod wording;

use analysis::Analysis;
use exam::text::counted;
pub use reading::plan_table;

use crate::document::Document;
use crate::workbook::Sheet;
use crate::{Provenance, guessing};

/// It names no student.
pub fn document(analysis: &Analysis, provenance: &Provenance) -> Document {
    let results = &analysis.results;
    let sections = [
        front::section(analysis),
        findings::section(analysis),
        scores::section(analysis),
        items::section(results),
        results.guessing.as_ref().map(guessing::section).unwrap_or_default(),
        irt::section(results),
        pass_mark::section(results),
        topics::section(results),
        fairness::section(results),
        method::section(analysis, provenance),
    ];
    let subtitle = format!(
        "{}  ·  {}  ·  This report shows the key. It names no student.",
        counted(results.counts.students, "student"),
        counted(results.counts.items, "item")
    );
    Document::new(&provenance.course, &results.test, subtitle, sections.concat())
}

pub fn sheets<'a>(analysis: &'a Analysis, provenance: &Provenance) -> Vec<Sheet<'a>> {
    let results = &analysis.results;
    let mut sheets = vec![front::summary_sheet(analysis), findings::sheet(analysis), students::sheet(analysis)];
    sheets.extend(items::sheets(results));
    sheets.extend(what_if::sheets(results));
    sheets.extend(scores::sheets(results));
    sheets.extend(guessing::sheets(results.guessing.as_ref()));
    sheets.extend(irt::sheets(results));
    sheets.extend([topics::sheet(results), pass_mark::sheet(results)]);
    sheets.extend(fairness::sheets(results));
    sheets.extend([
        front::distribution_sheet(results),
        students::adjustments_sheet(results),
        students::other_rows_sheet(results),
        reading::sheet(&results.plan),
        method::sheet(analysis, provenance),
    ]);
    sheets.extend(students::answers_sheet(analysis));
    sheets
}
