//! The pass mark and the grades.

use results::Results;
use wording::column;
use wording::text::{agreeing, decimal, grouped};

use crate::document::{Block, heading, paragraph};
use crate::format::{Format, percent};
use crate::sheet::Sheet;
use crate::table::Table;

fn grades(results: &Results) -> Table<'_> {
    Table::of(&results.profile.grades)
        .text(column::GRADE, |grade| &grade.id)
        .number(column::FROM_MARK, |grade| grade.from)
        .count(column::STUDENTS, |grade| grade.students)
        .percent(column::SHARE, |grade| grade.share)
        .finish()
}

pub(super) fn section(results: &Results) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(pass) = &results.profile.pass {
        let withheld = if results.counts.withheld > 0 {
            format!(", and {} withheld", agreeing(results.counts.withheld, "mark is", "marks are"))
        } else {
            String::new()
        };
        let mut words = format!(
            "With a pass mark of {} out of {}, {} passed and {} failed{withheld}.",
            decimal(pass.pass_mark, 4),
            decimal(results.out_of.or_nan(), 4),
            grouped(pass.passed),
            grouped(pass.failed)
        );
        if pass.standard_error.is_some() {
            let borderline = agreeing(pass.borderline_passed + pass.borderline_failed, "student is", "students are");
            words += &format!(
                " The standard error at the pass mark is {} marks. {borderline} within that of it, of whom {} failed; \
                 the workbook marks them as borderline.",
                Format::Decimal(1).show(pass.standard_error),
                grouped(pass.borderline_failed)
            );
        }
        if pass.consistency.is_some() {
            words += &format!(
                " On a second test like this one, about {} of students would get the same decision.",
                percent(pass.consistency)
            );
        }
        blocks.extend([heading("Pass mark"), paragraph(words)]);
    }
    if !results.profile.grades.is_empty() {
        blocks.extend([heading("Grades"), grades(results).block()]);
    }
    blocks
}

pub(super) fn sheet(results: &Results) -> Sheet<'_> {
    Sheet::new("Grades", grades(results))
}
