//! One version's paper, with instructions and a scoring guide after Adair and Jaeger's Table 2.

use exam::Key;
use itertools::Itertools;
use report::document::{Block, Document, QuestionOption, beside, paragraph, subheading};
use scoring::Method;
use wording::text::{decimal, letter};
use wording::{count, paper as say};

use crate::versions::Version;

/// How a paper is answered and scored.
#[derive(Clone, Copy, Debug)]
pub struct Administration {
    pub method: Method,
    pub in_workbooks: bool,
}

impl Administration {
    pub(crate) fn instructions(self) -> Vec<&'static str> {
        match (self.method.is_elimination(), self.in_workbooks) {
            (true, true) => vec![say::ELIMINATION_IN_WORKBOOK, say::OMITTING_IN_WORKBOOK],
            (true, false) => vec![say::ELIMINATION_ON_PAPER, say::OMITTING_ON_PAPER],
            (false, true) => vec![say::CHOICE_IN_WORKBOOK, say::OMITTING_CHOICE_IN_WORKBOOK],
            (false, false) => {
                vec![say::CHOICE_ON_PAPER, say::OMITTING_CHOICE_ON_PAPER]
            }
        }
    }

    /// For questions with these numbers of options.
    fn guide(self, options: &[usize]) -> Vec<String> {
        let each = |describe: &dyn Fn(usize) -> String| {
            options
                .iter()
                .map(|&m| say::with_options(describe(m), m))
                .join("; ")
        };
        let penalties = each(&|m| {
            if m == 2 {
                say::ALL.into()
            } else {
                format!("1/{}", m - 1)
            }
        });
        let ruling_out = say::RULING_OUT;
        match self.method {
            Method::Dichotomous => vec![say::DICHOTOMOUS_RULE.into()],
            Method::Formula => vec![
                say::formula_rule(&penalties),
                say::GUESSING_GAINS_NOTHING.into(),
            ],
            Method::Elimination => vec![
                say::elimination_rule(ruling_out),
                say::elimination_penalty(each(&|m| say::elimination_range(m - 1, m))),
            ],
            Method::Coombs => {
                vec![
                    say::coombs_rule(ruling_out),
                    say::coombs_ranges(each(&|m| say::coombs_range(m - 1))),
                ]
            }
            Method::Arnold => vec![say::ARNOLD_RULE.into(), say::arnold_penalty(&penalties)],
            Method::Ckm | Method::CkmNoPartial => {
                vec![say::CKM_RULE.into(), say::OMIT_RATHER_THAN_GUESS.into()]
            }
        }
    }
}

/// What a question asks for beyond one option.
pub(crate) fn hint(key: &Key) -> &'static str {
    if matches!(key, Key::Exactly(_)) {
        say::CHOOSE_ALL_THAT_APPLY
    } else {
        ""
    }
}

pub fn document(
    name: &str,
    version: &Version<'_>,
    is_only_version: bool,
    administration: Administration,
) -> Document {
    let questions = &version.questions;
    let has_one_key = |key: &Key| matches!(key, Key::AnyOf(_));
    let options = questions
        .iter()
        .filter(|printed| has_one_key(&printed.question.key))
        .map(|printed| printed.order.len())
        .sorted()
        .dedup()
        .collect_vec();
    let mut guide = administration.guide(&options);
    if administration.method != Method::Dichotomous
        && !questions
            .iter()
            .all(|printed| has_one_key(&printed.question.key))
    {
        guide.push(say::OTHER_QUESTIONS.into());
    }
    let titled = |title: &str, lines: Vec<String>| {
        [subheading(title)]
            .into_iter()
            .chain(lines.into_iter().map(paragraph))
            .collect()
    };
    let mut blocks = vec![beside(
        titled(
            say::INSTRUCTIONS,
            administration
                .instructions()
                .into_iter()
                .map(String::from)
                .collect(),
        ),
        titled(say::SCORING_GUIDE, guide),
    )];
    if !administration.in_workbooks {
        blocks.insert(0, paragraph(say::name_and_number("_".repeat(26))));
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
                if printed.question.points == 1.0 {
                    say::POINT
                } else {
                    say::POINTS
                }
            )
            .into(),
        }
    }));
    let points: f64 = questions
        .iter()
        .map(|printed| printed.question.points)
        .sum();
    let kicker = if is_only_version {
        String::new()
    } else {
        say::version(&version.label)
    };
    Document::new(
        &kicker,
        name,
        say::subtitle(count::questions(questions.len()), decimal(points, 4)),
        blocks,
    )
}
