//! What earlier tests showed about each question, and what to do with it.

use analysis::review::Flag;
use exam::text::some_of;
use exam::{Figure, Source, SourceKind};
use indexmap::IndexMap;
use itertools::Itertools;
use report::format::{percent, two};
use serde::{Deserialize, Serialize};
use stats::interval;

use crate::{Bank, Question};

/// A change in the share right that is worth a look, if it is also beyond chance.
const DRIFT: f64 = 0.15;
/// The top of the pooled correlation's interval must be below this.
const WEAK: f64 = 0.15;
/// The pooled share right must be wholly outside this.
const USEFUL_DIFFICULTY: [f64; 2] = [0.25, 0.95];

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
    #[serde(skip)]
    order: usize,
}

/// Most in need of work first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    Retire,
    Revise,
    Keep,
    Unused,
    Retired,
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

fn pooled_difficulty<'a>(uses: impl Iterator<Item = &'a Use>) -> (f64, f64) {
    let (right, students) = uses
        .filter_map(|used| Some((used.difficulty.get()?, used.students as f64)))
        .fold((0.0, 0.0), |(right, all), (share, students)| (right + share * students, all + students));
    (right / students, students)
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
                    !ingest::words::is_position(&item.id)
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

fn review(question: &Question, uses: Vec<Use>, strength: &[f64]) -> QuestionHistory {
    let (difficulty, students) = pooled_difficulty(uses.iter());
    // Fisher's z, weighted by n - 3. A use with the wrong key says nothing of the question itself.
    let sound = || uses.iter().filter(|used| used.students > 3 && !used.flags.contains(&Flag::Miskey));
    let (sum, weight) = sound()
        .filter_map(|used| Some((used.item_rest.get()?.clamp(-0.999, 0.999).atanh(), used.students as f64 - 3.0)))
        .fold((0.0, 0.0), |(sum, all), (z, weight)| (sum + z * weight, all + weight));
    let item_rest = (sum / weight).tanh();
    let top = interval::correlation(item_rest, weight + 3.0).map_or(f64::NAN, |limits| limits.high);
    let drift = uses.split_last().and_then(|(latest, earlier)| {
        let adjusted = earlier
            .iter()
            .map(|used| Use {
                difficulty: (used.difficulty.or_nan() - strength[used.order] + strength[latest.order])
                    .clamp(0.0, 1.0)
                    .into(),
                ..used.clone()
            })
            .collect_vec();
        let (now, before) = (pooled_difficulty([latest].into_iter()), pooled_difficulty(adjusted.iter()));
        interval::difference(now, before).map(|limits| (now.0 - before.0, limits.low > 0.0 || limits.high < 0.0))
    });
    let limits = interval::wilson(difficulty, students);
    let is_weak = top < WEAK && (0.05..0.95).contains(&difficulty);
    let (advice, reason) = match uses.last() {
        _ if question.is_retired => (Advice::Retired, "Marked as retired in the bank.".into()),
        None => (Advice::Unused, "Not used yet.".into()),
        Some(latest) if latest.suggested_key.is_some() => {
            (Advice::Revise, "Its key looked wrong when it was last used; see that test's report.".into())
        }
        Some(latest) if latest.key == latest.key.to_uppercase() && exam::Key::special(&latest.key).is_some() => {
            (Advice::Revise, "It was dropped, or given to all, when it was last used.".into())
        }
        Some(latest)
            if latest.key.len() < 20
                && !question.options.is_empty()
                && ingest::words::letters(&latest.key).is_some()
                && latest.key != question.master_key() =>
        {
            (Advice::Revise, "It was last scored with another key than the bank's. Bring the bank up to date.".into())
        }
        _ if is_weak && (sound().count() > 1 || top < 0.0) => {
            (Advice::Retire, format!("It does not tell strong students from weak: pooled r is {}.", two(item_rest)))
        }
        _ if is_weak => {
            (Advice::Revise, format!("It did not tell strong students from weak: r is {}.", two(item_rest)))
        }
        Some(latest) if !latest.flags.is_empty() => (
            Advice::Revise,
            format!(
                "Flagged when last used: {}.",
                some_of(latest.flags.iter().map(|flag| flag.title().trim_end_matches('?').to_lowercase()), 3)
            ),
        ),
        _ if limits.is_some_and(|limits| limits.high < USEFUL_DIFFICULTY[0] || limits.low > USEFUL_DIFFICULTY[1]) => {
            (Advice::Revise, format!("With {} right, it is too hard or too easy to say much.", percent(difficulty)))
        }
        _ if drift.is_some_and(|(change, is_clear)| is_clear && change > DRIFT) => {
            (Advice::Revise, "It has become much easier, so it may have got out.".into())
        }
        _ if drift.is_some_and(|(change, is_clear)| is_clear && change < -DRIFT) => {
            (Advice::Revise, "It has become much harder, so it may no longer match the teaching.".into())
        }
        _ => (Advice::Keep, "Nothing against it.".into()),
    };
    QuestionHistory {
        id: question.id.clone(),
        topic: question.topic.clone(),
        text: question.text.clone(),
        advice,
        reason,
        students: students as usize,
        difficulty: difficulty.into(),
        item_rest: item_rest.into(),
        drift: drift.map(|(change, _)| change).into(),
        uses,
    }
}
