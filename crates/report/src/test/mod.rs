//! One test's PDF and workbook. Each section gives blocks for the one and sheets for the other.

mod cards;
mod evidence;
mod fairness;
mod findings;
mod front;
mod irt;
mod items;
mod method;
mod pass_mark;
mod reading;
mod scores;
mod standard;
mod students;
mod topics;
mod what_if;

use wording::count;
use wording::test_report::front as say;

use crate::document::Document;
use crate::sheet::Sheet;
use crate::{Subject, guessing};
pub use reading::plan_table;

/// It names no student.
pub fn document(subject: Subject<'_>) -> Document {
    let results = subject.results;
    let sections = [
        front::section(subject),
        findings::section(subject),
        scores::section(subject),
        items::section(results),
        results
            .guessing
            .as_ref()
            .map(guessing::section)
            .unwrap_or_default(),
        irt::section(results),
        pass_mark::section(results),
        standard::section(results),
        topics::section(results),
        fairness::section(results),
        method::section(subject),
    ];
    let subtitle = say::subtitle(
        count::students(results.counts.students),
        count::items(results.counts.items),
    );
    Document::new(
        &subject.results.run.course,
        &results.test,
        subtitle,
        sections.concat(),
    )
}

pub fn sheets<'a>(subject: Subject<'a>) -> Vec<Sheet<'a>> {
    let results = subject.results;
    let mut sheets = vec![
        front::summary_sheet(subject),
        findings::sheet(subject),
        students::sheet(subject),
    ];
    sheets.extend(items::sheets(results));
    sheets.extend(what_if::sheets(results));
    sheets.extend(scores::sheets(results));
    sheets.extend(guessing::sheets(results.guessing.as_ref()));
    sheets.extend(irt::sheets(results));
    sheets.extend([topics::sheet(results), pass_mark::sheet(results)]);
    sheets.extend(standard::sheets(results));
    sheets.extend(fairness::sheets(results));
    sheets.extend([
        front::distribution_sheet(results),
        students::adjustments_sheet(results),
        students::other_rows_sheet(results),
        reading::sheet(&results.plan),
        method::sheet(subject),
    ]);
    sheets.extend(students::answers_sheet(subject));
    sheets
}
