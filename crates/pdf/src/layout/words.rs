//! Text that is safe to typeset: one line, with somewhere to break.

use report::text::{RichText, Span};
use serde::Serialize;
use wording::text::printable;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Words(String);

/// The text as it is typeset, before any breaks are added.
pub(super) fn plain(text: &RichText) -> String {
    let as_words = |span: &Span| match span {
        Span::Words(words) => words.clone(),
    };
    text.0.iter().map(as_words).collect()
}

impl Words {
    pub fn new(text: &str) -> Self {
        const LONGEST_WORD: usize = 28;
        const ZERO_WIDTH_SPACE: char = '\u{200b}';
        let (mut words, mut run) = (String::new(), 0);
        for c in printable(text).chars() {
            run = if c == ' ' { 0 } else { run + 1 };
            if run > LONGEST_WORD {
                words.push(ZERO_WIDTH_SPACE);
                run = LONGEST_WORD - 8;
            }
            words.push(c);
        }
        Self(words)
    }
}

impl From<&RichText> for Words {
    fn from(text: &RichText) -> Self {
        Self::new(&plain(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_word_can_break_and_a_control_character_is_gone() {
        let Words(text) = Words::new(&format!("a\nb {}", "x".repeat(30)));
        assert_eq!(text, format!("a b {}\u{200b}xx", "x".repeat(28)));
    }
}
