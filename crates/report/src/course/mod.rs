//! A course's PDF and workbook. The PDF shows neither students nor keys.

mod anova;
mod front;
mod irt;
mod marks;
mod means;
mod reliability;

use exam::Figure;
use results::course::{Course, CourseTest};
use scoring::Method;
use wording::{column, count, course_report as say};

use crate::document::Document;
use crate::findings_sheet::findings_sheet;
use crate::guessing;
use crate::sheet::Sheet;
use crate::table::{Builder, Table};

fn mean(test: &CourseTest, method: Method) -> Figure {
    test.statistics
        .scores
        .get(&method)
        .map_or(Figure::NONE, |spread| spread.mean)
}

fn by_test(course: &Course) -> Builder<'_, (usize, &CourseTest)> {
    Table::of(course.tests.iter().enumerate())
        .print_only(|table| table.text(column::UNHEADED, |(index, _)| (index + 1).to_string()))
        .text(column::TEST, |(_, test)| &test.id)
}

pub fn document(course: &Course, program: &str) -> Document {
    let sections = [
        front::section(course),
        means::section(course),
        anova::section(course),
        reliability::section(course),
        course
            .guessing
            .as_ref()
            .map(guessing::section)
            .unwrap_or_default(),
        irt::section(course),
        marks::section(course),
    ];
    let subtitle = say::subtitle(count::tests(course.tests.len()), program);
    Document::new(
        say::COURSE_REPORT,
        &course.course,
        subtitle,
        sections.concat(),
    )
}

pub fn sheets<'a>(course: &'a Course, program: &str) -> Vec<Sheet<'a>> {
    let mut sheets = vec![
        marks::sheet(course),
        findings_sheet(&course.diagnostics, Vec::new()),
        means::sheet(course),
        reliability::sheet(course),
    ];
    sheets.extend(anova::sheets(course));
    sheets.extend(guessing::sheets(course.guessing.as_ref()));
    sheets.extend([irt::sheet(course), notes_sheet(course, program)]);
    sheets
}

fn notes_sheet<'a>(course: &Course, program: &str) -> Sheet<'a> {
    let conclusion = course
        .anova
        .first()
        .map(|(_, anova)| anova::conclusion(course, anova));
    let notes = [
        (
            say::MISSING_TESTS,
            Some(course.missing_tests.join(", ")).filter(|tests| !tests.is_empty()),
        ),
        (
            say::ANOVA,
            conclusion.or(course.unavailable.first().map(|gap| gap.reason.clone())),
        ),
        (
            say::GUESSING,
            course.guessing.as_ref().map(guessing::verdict),
        ),
        (say::CKM, means::caution(course)),
        (say::COURSE_MARK, marks::rule(course)),
        (say::PROGRAM, Some(program.into())),
    ];
    let rows = notes
        .into_iter()
        .filter_map(|(subject, words)| Some([subject.into(), words?]))
        .collect();
    Sheet::new(
        say::NOTES,
        Table::of_words([column::SUBJECT, column::NOTE], rows),
    )
}
