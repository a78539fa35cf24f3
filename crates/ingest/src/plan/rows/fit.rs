//! How well a row's cells fit their columns.

use crate::cell::notation::is_missing_code;
use crate::grid::content::{Content, Holding, Shape};

/// How a row's cells compare with the rest of their columns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fit {
    pub filled: usize,
    /// Those that are like the column's other cells.
    pub usual: usize,
    pub numbers: usize,
}

impl Fit {
    /// `is_string` says that the cell holds all of a student's answers.
    pub fn of_cell(text: &str, content: &Content<'_>, is_string: bool) -> Self {
        let shape = Shape::of(text);
        let is_whole_up_to = |most: f64| {
            shape
                .number()
                .is_some_and(|number| number.fract() == 0.0 && (0.0..=most).contains(&number))
                && !text.contains('%')
        };
        let is_usual = match content.holding {
            Holding::Letters => shape == Shape::Letter,
            Holding::ZeroOrOne => is_whole_up_to(1.0),
            Holding::SmallNumbers => is_whole_up_to(10.0),
            Holding::Numbers => shape.number().is_some(),
            _ if is_string => shape.number().is_none() || text.len() > 4,
            _ => content.count(text) > 1,
        };
        // A code for no answer, such as 99, is as usual as any answer if others have it too.
        let is_code = shape.number().is_some_and(is_missing_code) && content.count(text) > 1;
        Self {
            filled: usize::from(shape != Shape::Blank),
            usual: usize::from(is_usual || is_code),
            numbers: usize::from(matches!(shape, Shape::Number(_) | Shape::Error)),
        }
    }

    pub fn holds_answers(self) -> bool {
        self.usual * 2 > self.filled
    }

    pub fn is_numeric(self) -> bool {
        self.numbers * 2 > self.filled
    }
}
