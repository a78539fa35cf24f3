//! The versions of a test, each with its own order of questions and options, and their key table.

use exam::safe_csv::{self, BYTE_ORDER_MARK};
use itertools::Itertools;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use wording::text::{column_letters, letter};

use crate::Question;

/// A question as one version prints it.
#[derive(Clone, Debug)]
pub struct Printed<'a> {
    pub question: &'a Question,
    /// The bank's option at each printed place.
    pub order: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Version<'a> {
    pub label: String,
    pub questions: Vec<Printed<'a>>,
}

/// A single version keeps the order of the draw and of the bank.
pub(crate) fn scramble<'a>(
    questions: &[&'a Question],
    versions: usize,
    random: &mut ChaCha8Rng,
) -> Vec<Version<'a>> {
    let scrambles = versions > 1;
    let version = |index: usize| {
        let print = |&question| Printed {
            question,
            order: option_order(question, scrambles.then_some(&mut *random)),
        };
        let mut questions = questions.iter().map(print).collect_vec();
        if scrambles {
            questions.shuffle(random);
        }
        Version {
            label: column_letters(index as u32),
            questions,
        }
    };
    (0..versions).map(version).collect()
}

/// True and False keep their order, "none of the above" its place, and options that name other
/// options by letter are not moved at all.
fn option_order(question: &Question, random: Option<&mut ChaCha8Rng>) -> Vec<usize> {
    let options = &question.options;
    let mut order = (0..options.len()).collect_vec();
    let names_letters = |option: &String| {
        option
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| (0..options.len()).any(|at| *word == letter(at).to_string()))
            .count()
            > 1
    };
    let is_pinned = |option: usize| {
        ["above", "of these", "of those"]
            .iter()
            .any(|words| options[option].to_lowercase().ends_with(words))
    };
    if let Some(random) =
        random.filter(|_| options != &["True", "False"] && !options.iter().any(names_letters))
    {
        let places = (0..options.len())
            .filter(|&option| !is_pinned(option))
            .collect_vec();
        let mut moved = places.clone();
        moved.shuffle(random);
        places
            .into_iter()
            .zip(moved)
            .for_each(|(place, option)| order[place] = option);
    }
    order
}

/// The key table that `itemwise run` reads, with columns for later corrections.
pub fn key_table(versions: &[Version<'_>]) -> String {
    let headings = "version position item key shuffle options points topic text reason decision";
    let mut rows = vec![headings.split(' ').map(String::from).collect_vec()];
    for version in versions {
        for (position, Printed { question, order }) in (1..).zip(&version.questions) {
            rows.push(vec![
                version.label.clone(),
                position.to_string(),
                question.id.clone(),
                question.key_text(order),
                order.iter().map(|&option| letter(option)).collect(),
                if order.is_empty() {
                    "text".into()
                } else {
                    order.len().to_string()
                },
                question.points.to_string(),
                question.topic.clone(),
                question.text.clone(),
                String::new(),
                String::new(),
            ]);
        }
    }
    BYTE_ORDER_MARK.to_owned() + &safe_csv::to_string(b',', rows)
}
