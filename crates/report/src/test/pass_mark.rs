//! The pass mark and the grades.

use results::Results;
use wording::test_report::pass_mark as say;
use wording::text::{decimal, grouped};
use wording::{column, count};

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
            say::and_withheld(count::marks_are(results.counts.withheld))
        } else {
            String::new()
        };
        let mut words = say::outcome(
            decimal(pass.pass_mark, 4),
            decimal(results.out_of.or_nan(), 4),
            grouped(pass.passed),
            grouped(pass.failed),
            &withheld,
        );
        if pass.standard_error.is_some() {
            let borderline = count::students_are(pass.borderline_passed + pass.borderline_failed);
            words += &say::standard_error(
                Format::Decimal(1).show(pass.standard_error),
                &borderline,
                grouped(pass.borderline_failed),
            );
        }
        if pass.consistency.is_some() {
            words += &say::consistency(percent(pass.consistency));
        }
        blocks.extend([heading(say::PASS_MARK), paragraph(words)]);
    }
    if !results.profile.grades.is_empty() {
        blocks.extend([heading(say::GRADES), grades(results).block()]);
    }
    blocks
}

pub(super) fn sheet(results: &Results) -> Sheet<'_> {
    Sheet::new(say::GRADES, grades(results))
}
