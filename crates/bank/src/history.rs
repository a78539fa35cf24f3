//! What earlier tests showed about each question.

use exam::{Quote, SourceKind};
use indexmap::IndexMap;
use itertools::Itertools;
use results::items::ItemResult;
use results::{Results, Schema};
use serde::Serialize;

use crate::Bank;
use crate::advice::{QuestionHistory, pooled_difficulty, review};
use crate::uses::Use;

#[derive(Debug, Serialize)]
pub struct History {
    pub schema: Schema,
    pub bank: String,
    pub tests: usize,
    pub questions: Vec<QuestionHistory>,
}

#[expect(
    clippy::disallowed_methods,
    reason = "Keys go only into the history's workbook and JSON, which are for staff."
)]
fn in_full(key: &Quote) -> String {
    match key {
        Quote::Open(text) => text.clone(),
        Quote::Private(text) => text.reveal().into(),
    }
}

impl History {
    /// `tests` come oldest first, each with its file's name. Of two reports on the same answers,
    /// the later counts.
    pub fn new(bank: &Bank, tests: impl IntoIterator<Item = (String, Results)>) -> Self {
        let by_id: IndexMap<String, usize> = bank
            .questions
            .iter()
            .enumerate()
            .map(|(index, question)| (question.id.to_lowercase(), index))
            .collect();
        let mut sittings: IndexMap<(String, String), Vec<(usize, Use)>> = IndexMap::new();
        for (file, test) in tests {
            let answers = test
                .sources
                .iter()
                .filter(|source| source.kind == SourceKind::Answers)
                .map(|source| source.sha256.as_str())
                .collect();
            // The sheets of one workbook share its hash, and are told apart by their items.
            let entry = sittings.entry((
                answers,
                test.items
                    .iter()
                    .map(|item| format!("{} {}", item.id, item.students))
                    .join("\n"),
            ));
            let order = entry.index();
            // Every plain sheet has a Q1, so such an ID needs the text to agree as well.
            let find = |item: &ItemResult| {
                by_id
                    .get(&item.id.to_lowercase())
                    .copied()
                    .filter(|&index| {
                        !ingest::headings::is_position(&item.id)
                            || item.text.as_deref().map(ingest::words::slug)
                                == Some(ingest::words::slug(&bank.questions[index].text))
                    })
            };
            let used = |item: ItemResult| {
                Some((
                    find(&item)?,
                    Use {
                        test: file.clone(),
                        students: item.students,
                        key: in_full(&item.key),
                        difficulty: item.difficulty,
                        item_rest: item.item_rest,
                        flags: item.flags,
                        suggested_key: item.suggested_key.as_ref().map(in_full),
                        order,
                    },
                ))
            };
            entry.insert_entry(
                test.items
                    .into_iter()
                    .filter(|item| item.students > 0)
                    .filter_map(used)
                    .collect(),
            );
        }
        let mut uses = vec![Vec::new(); bank.questions.len()];
        let (tests, all) = (
            sittings.values().filter(|uses| !uses.is_empty()).count(),
            sittings.len(),
        );
        sittings
            .into_values()
            .flatten()
            .for_each(|(question, used)| uses[question].push(used));

        // A class's strength: how far above their usual level it put the questions that recur.
        let mut surplus = vec![Vec::new(); all];
        for uses in uses.iter().filter(|uses| uses.len() > 1) {
            let usual = pooled_difficulty(uses.iter()).0;
            uses.iter().for_each(|used| {
                surplus[used.order].extend(used.difficulty.get().map(|share| share - usual))
            });
        }
        let strength = surplus
            .into_iter()
            .map(|surplus| {
                Some(surplus)
                    .filter(|surplus| surplus.len() >= 5)
                    .and_then(stats::describe::median)
                    .unwrap_or(0.0)
            })
            .collect_vec();
        let questions = bank
            .questions
            .iter()
            .zip(uses)
            .map(|(question, uses)| review(question, uses, &strength))
            .sorted_by_key(|history| history.advice)
            .collect();
        Self {
            schema: Schema,
            bank: bank.name.clone(),
            tests,
            questions,
        }
    }
}
