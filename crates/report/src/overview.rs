//! The overview of a run, for quality assurance. The PDF shows neither students nor keys.

use exam::Severity;
use itertools::Itertools;
use results::overview::{Overview, SUPERSEDED, TestRow, Verdict};
use wording::text::{grouped, some_of};
use wording::{column, count, overview as say};

use crate::document::{Block, Callout, Document, KeyFigure, heading, note};
use crate::findings_sheet::findings_sheet;
use crate::sheet::Sheet;
use crate::table::Table;
use crate::value::Value;

const MOST_TESTS: usize = 300;
const MOST_PROBLEMS: usize = 40;

/// What a test needs, in a few words.
pub fn needs(test: &TestRow) -> String {
    let data = match (test.withheld, test.warnings) {
        (0, 0) => None,
        (0, warnings) => Some(count::data_problems(warnings)),
        (withheld, _) => Some(say::marks_withheld(count::marks(withheld))),
    };
    let flags = test.flags.iter().map(|&(flag, count)| {
        if count > 1 {
            format!("{} ({count})", flag.title())
        } else {
            flag.title().into()
        }
    });
    data.into_iter()
        .chain(flags)
        .chain(test.alpha_is_low.then(|| say::LOW_ALPHA.into()))
        .chain((!test.items_judged).then(|| say::TOO_FEW_STUDENTS.into()))
        .join("; ")
}

fn tests(overview: &Overview, most: usize) -> Table<'_> {
    Table::of(overview.tests.iter().take(most))
        .text(column::TEST, |test| Value::Link(&test.id))
        .text(column::VERDICT, |test| match test.verdict {
            Verdict::Act => say::ACT,
            Verdict::Look => say::LOOK,
            Verdict::Sound => say::SOUND,
        })
        .count(column::STUDENTS, |test| test.students)
        .count(column::ITEMS, |test| test.items.len())
        .percent(column::MEAN, |test| test.mean)
        .percent(column::PASS_RATE, |test| test.pass_rate.get())
        .unless_empty()
        .number(column::ALPHA, |test| test.alpha)
        .text(column::WHY, needs)
        .finish()
}

pub fn document(overview: &Overview, program: &str) -> Document {
    let with = |verdict: Verdict| {
        grouped(
            overview
                .tests
                .iter()
                .filter(|test| test.verdict == verdict)
                .count(),
        )
    };
    let failed = overview
        .problems
        .iter()
        .filter(|problem| problem.severity() == Severity::Error)
        .map(|problem| problem.place().path())
        .unique()
        .count();
    let figures = vec![
        KeyFigure::new(say::ERRORS, grouped(failed), say::NOT_READ_OR_WRITTEN),
        KeyFigure::new(
            say::ACT,
            with(Verdict::Act),
            say::MARKS_WITHHELD_OR_IN_DOUBT,
        ),
        KeyFigure::new(say::LOOK, with(Verdict::Look), say::ITEMS_TO_IMPROVE),
        KeyFigure::new(say::SOUND, with(Verdict::Sound), say::NOTHING_FOUND),
    ];
    let mut blocks = vec![Block::Figures { figures }];
    blocks.extend(
        overview
            .problems
            .iter()
            .take(MOST_PROBLEMS)
            .map(|problem| Block::Callout(problem.into())),
    );
    blocks.extend(
        (overview.problems.len() > MOST_PROBLEMS)
            .then(|| note(say::workbook_lists_all(grouped(overview.problems.len())))),
    );
    if !overview.out_of_date.is_empty() {
        let title = say::are_out_of_date(count::outputs_were(overview.out_of_date.len()));
        let body = say::moved_aside(SUPERSEDED, some_of(&overview.out_of_date, 20));
        blocks.push(Block::Callout(Callout::urgent(
            say::OUT_OF_DATE,
            title,
            body,
        )));
    }
    if !overview.tests.is_empty() {
        blocks.extend([
            heading(say::TESTS_HEADING),
            tests(overview, MOST_TESTS).block(),
        ]);
    }
    let rest = if overview.tests.len() > MOST_TESTS {
        say::list_stops(MOST_TESTS)
    } else {
        String::new()
    };
    blocks.push(note(say::legend(&rest, program)));
    Document::new(
        say::OVERVIEW,
        &overview.name,
        say::subtitle(count::tests(overview.tests.len())),
        blocks,
    )
}

pub fn sheets(overview: &Overview) -> Vec<Sheet<'_>> {
    let items = Table::of(
        overview
            .tests
            .iter()
            .flat_map(|test| test.items.iter().map(move |item| (test, item))),
    )
    .text(column::TEST, |(test, _)| &test.id)
    .text(column::ITEM, |(_, item)| &item.id)
    .text(column::TOPIC, |(_, item)| item.topic.as_ref())
    .unless_empty()
    .count(column::STUDENTS, |(_, item)| item.students)
    .percent(column::RIGHT, |(_, item)| item.difficulty)
    .percent(column::OMITTED, |(_, item)| item.omitted)
    .number(column::ITEM_REST_R, |(_, item)| item.item_rest)
    .text(column::FINDING, |(_, item)| {
        item.flags.iter().map(|flag| flag.title()).join(", ")
    });
    let out_of_date =
        Table::of(&overview.out_of_date).text(column::REPORT_THAT_IS_OUT_OF_DATE, |path| path);
    vec![
        findings_sheet(&overview.problems, Vec::new()),
        Sheet::new(say::OUT_OF_DATE, out_of_date.finish()),
        Sheet::new(say::TESTS, tests(overview, usize::MAX)),
        Sheet::new(say::ITEMS, items.finish()),
    ]
}
