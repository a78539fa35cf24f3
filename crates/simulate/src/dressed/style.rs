//! The choices that a teacher makes in typing up a class.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::languages::LANGUAGES;
use crate::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    Letters,
    LowerCase,
    Numbers,
    OptionTexts,
    ZeroOrOne,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyPlace {
    BelowHeader,
    AboveHeader,
    UnlabelledAboveHeader,
    Last,
    OwnFile,
    OwnSheet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Headings {
    OneFamily,
    /// Every third item has another stem, as items common to two papers do.
    TwoFamilies,
    /// The second half starts again from 1 under another stem.
    TwoSections,
    Topics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    None,
    Sum,
    SumAndPercent,
    RoundedPercent,
    SumAndWrong,
    Subtotals,
    /// Before the items, and not after them.
    Leading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footer {
    None,
    Shares,
    Counts,
    SharesAndSignature,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub language: usize,
    pub cells: Cells,
    pub key: KeyPlace,
    pub headings: Headings,
    pub total: Total,
    pub footer: Footer,
    pub has_counter: bool,
    pub has_id: bool,
    pub has_name: bool,
    pub has_group: bool,
    /// A column of 0 and 1 that describes the students.
    pub has_flag: bool,
    pub has_weights: bool,
    pub has_essay: bool,
    /// A block of columns that score each answer.
    pub has_scores: bool,
    pub has_absentee: bool,
    pub title_rows: usize,
    /// Empty columns on the left.
    pub indent: usize,
    pub is_transposed: bool,
    pub is_workbook: bool,
    /// Whether the file stops in the middle of its last row.
    pub is_cut: bool,
}

impl Style {
    pub(super) fn draw(random: &mut Random) -> Self {
        fn any<T: Copy>(random: &mut Random, choices: &[T]) -> T {
            *choices.choose(random).expect("there are choices")
        }
        use {Cells::*, Headings::*, KeyPlace::*};
        let mut style = Self {
            language: random.random_range(0..LANGUAGES.len()),
            cells: any(
                random,
                &[
                    Letters,
                    Letters,
                    Letters,
                    LowerCase,
                    Numbers,
                    OptionTexts,
                    ZeroOrOne,
                    ZeroOrOne,
                ],
            ),
            key: any(
                random,
                &[
                    BelowHeader,
                    BelowHeader,
                    AboveHeader,
                    UnlabelledAboveHeader,
                    Last,
                    OwnFile,
                    OwnSheet,
                ],
            ),
            headings: any(
                random,
                &[
                    OneFamily,
                    OneFamily,
                    OneFamily,
                    TwoFamilies,
                    TwoSections,
                    Topics,
                ],
            ),
            total: any(
                random,
                &[
                    Total::None,
                    Total::None,
                    Total::Sum,
                    Total::SumAndPercent,
                    Total::RoundedPercent,
                    Total::SumAndWrong,
                    Total::Subtotals,
                    Total::Leading,
                ],
            ),
            footer: any(
                random,
                &[
                    Footer::None,
                    Footer::None,
                    Footer::Shares,
                    Footer::Counts,
                    Footer::SharesAndSignature,
                ],
            ),
            has_counter: random.random_bool(0.4),
            has_id: random.random_bool(0.7),
            has_name: random.random_bool(0.7),
            has_group: random.random_bool(0.3),
            has_flag: random.random_bool(0.05),
            has_weights: random.random_bool(0.15),
            has_essay: random.random_bool(0.1),
            has_scores: random.random_bool(0.1),
            has_absentee: random.random_bool(0.3),
            title_rows: any(random, &[0, 0, 1, 3]),
            indent: any(random, &[0, 0, 0, 1]),
            is_transposed: random.random_bool(0.15),
            is_workbook: random.random_bool(0.1),
            is_cut: random.random_bool(0.05),
        };
        style.has_name |= !style.has_id;
        // Among scores that go by name, nobody could tell such a column from an item.
        style.has_flag &= style.cells != ZeroOrOne || style.headings != Topics;
        style.has_scores &= style.cells != ZeroOrOne;
        style.is_workbook |= style.key == OwnSheet && style.cells != ZeroOrOne;
        style.is_cut &= !style.is_workbook
            && !style.is_transposed
            && style.key != Last
            && style.footer == Footer::None;
        style
    }

    /// Whether somebody who knew the language could tell each mark from the sheet alone.
    pub fn is_clear(&self) -> bool {
        !self.is_cut
    }

    pub fn language_name(&self) -> &'static str {
        LANGUAGES[self.language].name
    }
}
