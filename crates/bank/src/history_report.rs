//! A bank's history as a PDF, a workbook and lines for the terminal.

use itertools::Itertools;
use report::document::{Block, Document, KeyFigure, heading, note};
use report::sheet::Sheet;
use report::table::Table;
use wording::text::grouped;
use wording::{column, count, history as say};

use crate::advice::Advice;
use crate::history::History;

const MOST_PRINTED: usize = 300;

fn title(advice: Advice) -> &'static str {
    match advice {
        Advice::Retire => say::RETIRE,
        Advice::Revise => say::REVISE,
        Advice::Keep => say::KEEP,
        Advice::Unused => say::UNUSED,
        Advice::Retired => say::RETIRED,
    }
}

fn count(history: &History, advice: Advice) -> usize {
    history
        .questions
        .iter()
        .filter(|question| question.advice == advice)
        .count()
}

/// The questions whose advice is `up_to` or more pressing.
pub fn questions(history: &History, up_to: Advice, most: usize) -> Table<'_> {
    Table::of(
        history
            .questions
            .iter()
            .filter(|question| question.advice <= up_to)
            .take(most),
    )
    .text(column::QUESTION, |question| &question.id)
    .text(column::ADVICE, |question| title(question.advice))
    .count(column::USES, |question| question.uses.len())
    .count(column::STUDENTS, |question| question.students)
    .percent(column::RIGHT, |question| question.difficulty)
    .number(column::ITEM_REST_R, |question| question.item_rest)
    .percent(column::DRIFT, |question| question.drift)
    .text(column::WHY, |question| &question.reason)
    .detail(|table| {
        let flags = |question: &crate::advice::QuestionHistory| {
            question
                .uses
                .iter()
                .flat_map(|used| &used.flags)
                .sorted()
                .dedup_with_count()
                .map(|(count, flag)| format!("{} ({count})", flag.title()))
                .join(", ")
        };
        table
            .text(column::FINDINGS, flags)
            .text(column::TOPIC, |question| &question.topic)
            .text(column::TEXT, |question| &question.text)
    })
    .finish()
}

pub fn tally(history: &History) -> String {
    let [retire, revise, keep, unused] =
        [Advice::Retire, Advice::Revise, Advice::Keep, Advice::Unused]
            .map(|advice| grouped(count(history, advice)));
    say::headline(
        count::questions(history.questions.len()),
        count::tests(history.tests),
        &keep,
        &revise,
        &retire,
        &unused,
    )
}

pub fn document(history: &History) -> Document {
    let figures = [Advice::Retire, Advice::Revise, Advice::Keep, Advice::Unused]
        .map(|advice| KeyFigure::new(title(advice), grouped(count(history, advice)), ""))
        .into();
    let key = say::LEGEND;
    let blocks = vec![
        Block::Figures { figures },
        heading(say::QUESTIONS_HEADING),
        questions(history, Advice::Keep, MOST_PRINTED).block(),
        note(key),
    ];
    Document::new(say::QUESTION_BANK, &history.bank, tally(history), blocks)
}

pub fn sheets(history: &History) -> Vec<Sheet<'_>> {
    let uses = Table::of(
        history
            .questions
            .iter()
            .flat_map(|question| question.uses.iter().map(move |used| (question, used))),
    )
    .text(column::QUESTION, |(question, _)| &question.id)
    .text(column::TEST, |(_, used)| &used.test)
    .count(column::STUDENTS, |(_, used)| used.students)
    .text(column::KEY, |(_, used)| &used.key)
    .percent(column::RIGHT, |(_, used)| used.difficulty)
    .number(column::ITEM_REST_R, |(_, used)| used.item_rest)
    .text(column::FINDINGS, |(_, used)| {
        used.flags.iter().map(|flag| flag.title()).join(", ")
    });
    vec![
        Sheet::new(
            say::QUESTIONS,
            questions(history, Advice::Retired, usize::MAX),
        ),
        Sheet::new(say::USES, uses.finish()),
    ]
}
