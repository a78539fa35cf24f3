//! The overview of a run, for quality assurance. The PDF shows neither students nor keys.

use exam::Severity;
use itertools::Itertools;
use results::overview::{Overview, SUPERSEDED, TestRow, Verdict};
use wording::column;
use wording::text::{agreeing, counted, grouped, some_of};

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
        (0, warnings) => Some(counted(warnings, "data problem")),
        (withheld, _) => Some(format!("{} withheld", counted(withheld, "mark"))),
    };
    let flags = test
        .flags
        .iter()
        .map(|&(flag, count)| if count > 1 { format!("{} ({count})", flag.title()) } else { flag.title().into() });
    data.into_iter()
        .chain(flags)
        .chain(test.alpha_is_low.then(|| "Low alpha".into()))
        .chain((!test.items_judged).then(|| "Too few students to judge items".into()))
        .join("; ")
}

fn tests(overview: &Overview, most: usize) -> Table<'_> {
    Table::of(overview.tests.iter().take(most))
        .text(column::TEST, |test| Value::Link(&test.id))
        .text(column::VERDICT, |test| match test.verdict {
            Verdict::Act => "Act",
            Verdict::Look => "Look",
            Verdict::Sound => "Sound",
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
    let with = |verdict: Verdict| grouped(overview.tests.iter().filter(|test| test.verdict == verdict).count());
    let failed = overview
        .problems
        .iter()
        .filter(|problem| problem.severity() == Severity::Error)
        .map(|problem| problem.place().path())
        .unique()
        .count();
    let figures = vec![
        KeyFigure::new("Not read", grouped(failed), "inputs with an error"),
        KeyFigure::new("Act", with(Verdict::Act), "marks withheld or in doubt"),
        KeyFigure::new("Look", with(Verdict::Look), "items to improve"),
        KeyFigure::new("Sound", with(Verdict::Sound), "nothing found"),
    ];
    let mut blocks = vec![Block::Figures { figures }];
    blocks.extend(overview.problems.iter().take(MOST_PROBLEMS).map(|problem| Block::Callout(problem.into())));
    blocks.extend(
        (overview.problems.len() > MOST_PROBLEMS)
            .then(|| note(format!("The workbook lists all {} problems.", grouped(overview.problems.len())))),
    );
    if !overview.out_of_date.is_empty() {
        let title = format!("{} out of date.", agreeing(overview.out_of_date.len(), "output was", "outputs were"));
        let body = format!(
            "Their input has failed, gone or changed, so they are now under {SUPERSEDED}: {}.",
            some_of(&overview.out_of_date, 20)
        );
        blocks.push(Block::Callout(Callout::urgent("Out of date", title, body)));
    }
    if !overview.tests.is_empty() {
        blocks.extend([heading("Tests, most in need of attention first"), tests(overview, MOST_TESTS).block()]);
    }
    let rest = if overview.tests.len() > MOST_TESTS {
        format!("This list stops at {MOST_TESTS}; the workbook has every test. ")
    } else {
        String::new()
    };
    blocks.push(note(format!(
        "{rest}Each test's name links to its report. Alpha is n/a where totals do not vary. Made by {program}."
    )));
    Document::new(
        "Overview",
        &overview.name,
        format!("{}  ·  This report shows neither students nor keys.", counted(overview.tests.len(), "test")),
        blocks,
    )
}

pub fn sheets(overview: &Overview) -> Vec<Sheet<'_>> {
    let items = Table::of(overview.tests.iter().flat_map(|test| test.items.iter().map(move |item| (test, item))))
        .text(column::TEST, |(test, _)| &test.id)
        .text(column::ITEM, |(_, item)| &item.id)
        .text(column::TOPIC, |(_, item)| item.topic.as_ref())
        .unless_empty()
        .count(column::STUDENTS, |(_, item)| item.students)
        .percent(column::RIGHT, |(_, item)| item.difficulty)
        .percent(column::OMITTED, |(_, item)| item.omitted)
        .number(column::ITEM_REST_R, |(_, item)| item.item_rest)
        .text(column::FINDING, |(_, item)| item.flags.iter().map(|flag| flag.title()).join(", "));
    let out_of_date = Table::of(&overview.out_of_date).text(column::REPORT_THAT_IS_OUT_OF_DATE, |path| path);
    vec![
        findings_sheet(&overview.problems, Vec::new()),
        Sheet::new("Out of date", out_of_date.finish()),
        Sheet::new("Tests", tests(overview, usize::MAX)),
        Sheet::new("Items", items.finish()),
    ]
}
