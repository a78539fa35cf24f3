//! An item's answers, key or points.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::agreeing;

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "item.")]
pub enum ItemProblem {
    RunOfLetters { item: String },
    NoAnswerMatches,
    OnlyDeductions { item: String },
    NumberedFromZero,
    OptionsDifferByCase { id: String },
    UnreadableAnswer { item: String },
    InvalidPoints { item: String },
    KeyWithoutAnswers { item: String },
    InvalidOptions { item: String },
    MisspeltKey { item: String },
    UnmatchedKey { item: String },
    StrayCodes { answers: usize },
    KeyIsNoOption { item: String, options: String },
    KeyIsNoNumber { item: String },
    InvalidPartCredit { item: String },
    InvalidUse { item: String },
    RunOfNotApplicable { students: usize },
}

impl Problem for ItemProblem {
    fn wording(self) -> Wording {
        match self {
            Self::RunOfLetters { item } => Wording::error(
                format!(
                    "Each cell of {} has a run of letters, which may be one answer or several.",
                    item
                ),
                "If they are several, head each column with its items, as in Q1-Q5 and Q6-Q10. If \
                 they are one, right only as a whole, set its options to text in the key table.",
            ),
            Self::OnlyDeductions { item } => Wording::error(
                format!(
                    "{item} only takes points off, and as an item it would raise what the test is \
                     out of."
                ),
                "In the adjustments table, lower those students' points for one item instead. \
                 Then name this column, and any total that includes it, under ignore_columns and \
                 not under marked_columns.",
            ),
            Self::NoAnswerMatches => Wording::error(
                "Not one answer to any item matches the key.",
                "If only wrong answers were typed, type the right ones too. If the cells are the \
                 options that were crossed out, set cells = \"eliminated\". Otherwise check the \
                 key.",
            ),
            Self::NumberedFromZero => Wording::error(
                "The key is in letters, but the answers are numbers that start at 0.",
                "If they are scores, remove the key. If 0 is the first option, write the key in \
                 the same numbers. If 0 is no answer, set omit_codes = [\"0\"].",
            ),
            Self::OptionsDifferByCase { id } => Wording::warning(
                format!(
                    "Some answers to {id} differ only in their capitals, and are taken as \
                     different options."
                ),
                "If capitals do not matter, set its options to text.",
            ),
            Self::UnreadableAnswer { item } => Wording::warning(
                format!(
                    "An answer to {} cannot be read. It is counted as wrong, and the mark is \
                     withheld.",
                    item
                ),
                "Correct the cell, or give the answer in the adjustments table.",
            ),
            Self::InvalidPoints { item } => Wording::error(
                format!("The points of {} are not a number from 0 up.", item),
                "Give a number, such as 1 or 0.5.",
            ),
            Self::KeyWithoutAnswers { item } => Wording::error(
                format!(
                    "The file holds only the points for {}, not the answers, so it cannot take \
                     another key.",
                    item
                ),
                "Use ALL or DROP, or export the responses.",
            ),
            Self::InvalidOptions { item } => Wording::error(
                format!("The options of {} are not understood.", item),
                "Give a number from 2 to 26; text for a short answer; or marked where the cells \
                 are points.",
            ),
            Self::MisspeltKey { item } => Wording::error(
                format!("Nobody's answer to {item} matches its key, or a part of it."),
                "Write the key as the answers are written. If nobody was right, add the key's \
                 text again after a bar, as in Paris|Paris.",
            ),
            Self::UnmatchedKey { item } => Wording::warning(
                format!("Nobody's answer to {item} matches its key, or a part of it."),
                "Check its spelling against the answers. A|C accepts either option; AC and A+C \
                 need both.",
            ),
            Self::StrayCodes { answers } => Wording::warning(
                format!(
                    "{} none of the options, and counted as wrong.",
                    agreeing(answers, "answer is", "answers are")
                ),
                "If that is an option, state the number of options.",
            ),
            Self::KeyIsNoOption { item, options } => Wording::error(
                format!("The key of {item} is not one of its options."),
                format!(
                    "Give one of {options}; A|C for either, B+D for both, ALL or DROP. For a \
                     short answer, set its options to text. To credit any other answer, use the \
                     adjustments table."
                ),
            ),
            Self::KeyIsNoNumber { item } => Wording::error(
                format!("The key of {item} is not a number that can be read in only one way."),
                "Write it as 9.81, 9.81 +- 0.05, 200 +- 1% or 0.1..0.3, with no separator of \
                 thousands.",
            ),
            Self::InvalidPartCredit { item } => Wording::error(
                format!("The key of {item} gives part credit that cannot be read."),
                "Name one of its options and a share between 0 and 1, as in A|B=0.5.",
            ),
            Self::InvalidUse { item } => Wording::error(
                format!("The use of {item} is not known."),
                "Write pretest or bonus, or leave it blank. To leave an item out altogether, \
                 write DROP as its key.",
            ),
            Self::RunOfNotApplicable { students } => Wording::warning(
                format!(
                    "{} a run of N/A, which counts as no answer.",
                    crate::text::agreeing(students, "student has", "students have")
                ),
                "If they were let off those items, write excused instead. If not, set omit_codes \
                 = [\"N/A\"].",
            ),
        }
    }
}
