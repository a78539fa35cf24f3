//! What earlier tests showed about each question.

use analysis::review::Flag;
use exam::{Figure, Source, SourceKind};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Bank;
use crate::advice::{Advice, pooled_difficulty, review};

/// The part of a test's JSON that a history needs.
#[derive(Debug, Deserialize)]
pub struct PastTest {
    pub schema: u32,
    sources: Vec<Source>,
    items: Vec<PastItem>,
}

#[derive(Debug, Deserialize)]
struct PastItem {
    id: String,
    text: Option<String>,
    key: String,
    students: usize,
    difficulty: Figure,
    item_rest: Figure,
    flags: Vec<Flag>,
    suggested_key: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Use {
    /// The result file.
    pub test: String,
    pub students: usize,
    pub key: String,
    pub difficulty: Figure,
    pub item_rest: Figure,
    pub flags: Vec<Flag>,
    pub suggested_key: Option<String>,
    /// Which test it was, counting from the oldest.
    #[serde(skip)]
    pub(crate) order: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct QuestionHistory {
    pub id: String,
    pub topic: String,
    pub text: String,
    pub advice: Advice,
    pub reason: String,
    pub students: usize,
    pub difficulty: Figure,
    pub item_rest: Figure,
    /// The latest use's share right less the earlier ones', allowing for the strength of each class.
    pub drift: Figure,
    pub uses: Vec<Use>,
}

#[derive(Debug, Serialize)]
pub struct History {
    pub schema: u32,
    pub bank: String,
    pub tests: usize,
    pub questions: Vec<QuestionHistory>,
}

impl History {
    /// `tests` come oldest first, each with its file's name. Of two reports on the same answers,
    /// the later counts.
    pub fn new(bank: &Bank, tests: impl IntoIterator<Item = (String, PastTest)>) -> Self {
        let by_id: IndexMap<String, usize> =
            bank.questions.iter().enumerate().map(|(index, question)| (question.id.to_lowercase(), index)).collect();
        let mut sittings: IndexMap<(String, String), Vec<(usize, Use)>> = IndexMap::new();
        for (file, test) in tests {
            let answers = test
                .sources
                .iter()
                .filter(|source| source.kind == SourceKind::Answers)
                .map(|source| source.sha256.as_str())
                .collect();
            // The sheets of one workbook share its hash, and are told apart by their items.
            let entry = sittings
                .entry((answers, test.items.iter().map(|item| format!("{} {}", item.id, item.students)).join("\n")));
            let order = entry.index();
            // Every plain sheet has a Q1, so such an ID needs the text to agree as well.
            let find = |item: &PastItem| {
                by_id.get(&item.id.to_lowercase()).copied().filter(|&index| {
                    !ingest::headings::is_position(&item.id)
                        || item.text.as_deref().map(ingest::words::slug)
                            == Some(ingest::words::slug(&bank.questions[index].text))
                })
            };
            let used = |item: PastItem| {
                Some((
                    find(&item)?,
                    Use {
                        test: file.clone(),
                        students: item.students,
                        key: item.key,
                        difficulty: item.difficulty,
                        item_rest: item.item_rest,
                        flags: item.flags,
                        suggested_key: item.suggested_key,
                        order,
                    },
                ))
            };
            entry.insert_entry(test.items.into_iter().filter(|item| item.students > 0).filter_map(used).collect());
        }
        let mut uses = vec![Vec::new(); bank.questions.len()];
        let (tests, all) = (sittings.values().filter(|uses| !uses.is_empty()).count(), sittings.len());
        sittings.into_values().flatten().for_each(|(question, used)| uses[question].push(used));

        // A class's strength: how far above their usual level it put the questions that recur.
        let mut surplus = vec![Vec::new(); all];
        for uses in uses.iter().filter(|uses| uses.len() > 1) {
            let usual = pooled_difficulty(uses.iter()).0;
            uses.iter().for_each(|used| surplus[used.order].extend(used.difficulty.get().map(|share| share - usual)));
        }
        let strength = surplus
            .into_iter()
            .map(|surplus| {
                Some(surplus).filter(|surplus| surplus.len() >= 5).and_then(stats::describe::median).unwrap_or(0.0)
            })
            .collect_vec();
        let questions = bank
            .questions
            .iter()
            .zip(uses)
            .map(|(question, uses)| review(question, uses, &strength))
            .sorted_by_key(|history| history.advice)
            .collect();
        Self { schema: analysis::SCHEMA, bank: bank.name.clone(), tests, questions }
    }
}
