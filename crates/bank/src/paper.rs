//! One version's paper, with instructions and a scoring guide after Adair and Jaeger's Table 2.

use exam::Key;
use itertools::Itertools;
use report::document::{Block, Document, QuestionOption, beside, paragraph, subheading};
use scoring::Method;
use wording::text::{counted, decimal, letter};

use crate::versions::Version;

/// How a paper is answered and scored.
#[derive(Clone, Copy, Debug)]
pub struct Conduct {
    pub method: Method,
    pub in_workbooks: bool,
}

impl Conduct {
    pub(crate) fn instructions(self) -> Vec<&'static str> {
        match (self.method.is_elimination(), self.in_workbooks) {
            (true, true) => vec![
                "In your answer workbook, choose Correct if you are sure that an option is right, Wrong if you are \
                 sure that it is not, and otherwise Not sure.",
                "Not sure, or nothing, for every option omits the question. Omit rather than guess.",
            ],
            (true, false) => vec![
                "Beside each option write C if you are sure that it is right, W if you are sure that it is wrong, and \
                 otherwise a question mark.",
                "A question mark for every option omits the question. Omit rather than guess.",
            ],
            (false, true) => vec![
                "In your answer workbook, choose Correct beside your answer. You may mark other options Wrong or Not \
                 sure.",
                "Leave every option blank to omit a question.",
            ],
            (false, false) => {
                vec!["Give the letter of your answer to each question.", "Leave it blank to omit the question."]
            }
        }
    }

    /// For questions with these numbers of options.
    fn guide(self, options: &[usize]) -> Vec<String> {
        let each = |describe: &dyn Fn(usize) -> String| {
            options.iter().map(|&m| format!("{} with {m} options", describe(m))).join("; ")
        };
        let penalties = each(&|m| if m == 2 { "all".into() } else { format!("1/{}", m - 1) });
        let ruling_out = "One mark for each wrong option that you mark Wrong.";
        match self.method {
            Method::Dichotomous => vec![
                "A right answer earns the question's points. A wrong answer costs nothing, so answer every question."
                    .into(),
            ],
            Method::Formula => vec![
                format!(
                    "A right answer earns the question's points, and an omit nothing. A wrong answer loses a share of \
                     them: {}.",
                    penalties
                ),
                "Blind guessing gains nothing on average.".into(),
            ],
            Method::Elimination => vec![
                format!(
                    "{ruling_out} One more if the right option is the only one that you mark Correct. Not sure earns \
                     nothing."
                ),
                format!(
                    "Marking the right option Wrong loses a mark for every wrong option. So a question's marks run \
                     from {}, and are scaled to its points.",
                    each(&|m| format!("−{} to {m}", m - 1))
                ),
            ],
            Method::Coombs => vec![
                format!("{ruling_out} Marking the right option Wrong loses a mark for every wrong option."),
                format!(
                    "A question's marks run from {}, and are scaled to its points.",
                    each(&|m| format!("−{0} to {0}", m - 1))
                ),
            ],
            Method::Arnold => vec![
                "Marking wrong options Wrong earns what a guess among the rest would be worth above chance, and all \
                 of the points when only the right one is left."
                    .into(),
                format!("Marking the right option Wrong loses a share of the points: {}.", penalties),
            ],
            Method::Ckm | Method::CkmNoPartial => vec![
                "Your score estimates what you know, from how many questions you get right, get wrong and omit. It is \
                 not a percentage mark."
                    .into(),
                "An omit counts for more than a wrong answer, so omit rather than guess.".into(),
            ],
        }
    }
}

/// What a question asks for beyond one option.
pub(crate) fn hint(key: &Key) -> &'static str {
    if matches!(key, Key::Exactly(_)) { " (Choose all that apply.)" } else { "" }
}

pub fn document(name: &str, version: &Version<'_>, is_only_version: bool, conduct: Conduct) -> Document {
    let questions = &version.questions;
    let has_one_key = |key: &Key| matches!(key, Key::AnyOf(_));
    let options = questions
        .iter()
        .filter(|printed| has_one_key(&printed.question.key))
        .map(|printed| printed.order.len())
        .sorted()
        .dedup()
        .collect_vec();
    let mut guide = conduct.guide(&options);
    if conduct.method != Method::Dichotomous && !questions.iter().all(|printed| has_one_key(&printed.question.key)) {
        guide.push("A written answer, or one that needs several options, is simply right or wrong.".into());
    }
    let titled = |title: &str, lines: Vec<String>| {
        [subheading(title)].into_iter().chain(lines.into_iter().map(paragraph)).collect()
    };
    let mut blocks = vec![beside(
        titled("Instructions", conduct.instructions().into_iter().map(String::from).collect()),
        titled("Scoring guide", guide),
    )];
    if !conduct.in_workbooks {
        blocks.insert(0, paragraph(format!("Name {0}      Student number {0}", "_".repeat(26))));
    }
    blocks.extend((1..).zip(questions).map(|(number, printed)| {
        Block::Question {
            number: format!("{number}.").into(),
            text: format!("{}{}", printed.question.text, hint(&printed.question.key)).into(),
            options: printed
                .order
                .iter()
                .enumerate()
                .map(|(place, &option)| QuestionOption {
                    letter: letter(place),
                    text: (&printed.question.options[option]).into(),
                })
                .collect(),
            points: format!(
                "{} {}",
                decimal(printed.question.points, 4),
                if printed.question.points == 1.0 { "point" } else { "points" }
            )
            .into(),
        }
    }));
    let points: f64 = questions.iter().map(|printed| printed.question.points).sum();
    let kicker = if is_only_version { String::new() } else { format!("Version {}", version.label) };
    Document::new(
        &kicker,
        name,
        format!("{}  ·  {} points", counted(questions.len(), "question"), decimal(points, 4)),
        blocks,
    )
}
