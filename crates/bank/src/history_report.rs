//! A bank's history as a PDF, a workbook and lines for the terminal.

use exam::text::{counted, grouped};
use itertools::Itertools;
use report::document::{Block, Document, KeyFigure, heading, note};
use report::table::Table;
use report::workbook::Sheet;

use crate::advice::Advice;
use crate::history::History;

const MOST_PRINTED: usize = 300;

fn title(advice: Advice) -> &'static str {
    ["Retire", "Revise", "Keep", "Unused", "Retired"][advice as usize]
}

fn count(history: &History, advice: Advice) -> usize {
    history.questions.iter().filter(|question| question.advice == advice).count()
}

/// The questions whose advice is `up_to` or more pressing.
pub fn questions(history: &History, up_to: Advice, most: usize) -> Table<'_> {
    Table::of(history.questions.iter().filter(|question| question.advice <= up_to).take(most))
        .text("Question", |question| &question.id)
        .text("Advice", |question| title(question.advice))
        .count("Uses", |question| question.uses.len())
        .count("Students", |question| question.students)
        .percent("Right", |question| question.difficulty)
        .number("Item-rest r", |question| question.item_rest)
        .percent("Drift", |question| question.drift)
        .text("Why", |question| &question.reason)
        .detail(|table| {
            let flags = |question: &crate::history::QuestionHistory| {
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
                .text("Findings", flags)
                .text("Topic", |question| &question.topic)
                .text("Text", |question| &question.text)
        })
        .finish()
}

pub fn tally(history: &History) -> String {
    let [retire, revise, keep, unused] =
        [Advice::Retire, Advice::Revise, Advice::Keep, Advice::Unused].map(|advice| grouped(count(history, advice)));
    format!(
        "{} over {}: keep {keep}, revise {revise}, retire {retire}; {unused} not used yet.",
        counted(history.questions.len(), "question"),
        counted(history.tests, "test")
    )
}

pub fn document(history: &History) -> Document {
    let figures = [Advice::Retire, Advice::Revise, Advice::Keep, Advice::Unused]
        .map(|advice| KeyFigure::new(title(advice), grouped(count(history, advice)), ""))
        .into();
    let key = "Right and r are pooled over all uses. Drift is the change in the share right at the latest use, \
               allowing for the strength of each class; it is n/a for a single use. The workbook has every question \
               and every use.";
    let blocks = vec![
        Block::Figures { figures },
        heading("Questions, most in need of work first"),
        questions(history, Advice::Keep, MOST_PRINTED).printed(),
        note(key),
    ];
    Document::new("Question bank", &history.bank, tally(history), blocks)
}

pub fn sheets(history: &History) -> Vec<Sheet<'_>> {
    let uses =
        Table::of(history.questions.iter().flat_map(|question| question.uses.iter().map(move |used| (question, used))))
            .text("Question", |(question, _)| &question.id)
            .text("Test", |(_, used)| &used.test)
            .count("Students", |(_, used)| used.students)
            .text("Key", |(_, used)| &used.key)
            .percent("Right", |(_, used)| used.difficulty)
            .number("Item-rest r", |(_, used)| used.item_rest)
            .text("Findings", |(_, used)| used.flags.iter().map(|flag| flag.title()).join(", "));
    vec![Sheet::new("Questions", questions(history, Advice::Retired, usize::MAX)), Sheet::new("Uses", uses.finish())]
}
