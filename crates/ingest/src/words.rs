//! Text and numbers as people type them, and the forms in which they are compared.

use exam::Text;
use exam::safe_csv::unguarded;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::headings::QUESTION_STEMS;

/// Only the letters and digits, in lower case and without accents: what labels are compared by.
pub fn slug(text: &str) -> String {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `slug` is one of the space-separated `words`.
pub(crate) fn is_one_of(slug: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == slug)
}

/// With every run of white space as one space.
pub(crate) fn tidy(text: &str) -> Text {
    let mut tidied = Text::default();
    for word in text.split_whitespace() {
        if !tidied.is_empty() {
            tidied.push(' ');
        }
        tidied.extend(word.nfc());
    }
    tidied
}

/// What short answers are compared by.
pub fn fold(text: &str) -> Text {
    tidy(&text.to_lowercase())
}

/// A number with a decimal point or comma.
pub fn number(text: &str) -> Option<f64> {
    unguarded(text).replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.abs() < 1e9)
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The stem and number of a heading such as `Q12` or `Item.3`.
pub(crate) fn numbered(heading: &str) -> Option<(String, usize)> {
    let heading = heading.trim_end_matches(['.', ')', ':']);
    let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((slug(stem), heading[stem.len()..].parse().ok()?))
}

/// The title and points in a heading such as `Q3 (5 pts)`.
pub(crate) fn points_in_heading(heading: &str) -> Option<(&str, f64)> {
    let (title, rest) = heading.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let points = rest.trim_end_matches(char::is_alphabetic);
    is_one_of(&slug(&rest[points.len()..]), "pt pts point points mark marks punkte")
        .then(|| number(points.trim()).map(|points| (title.trim(), points)))?
}

/// Whether a name such as `Q3` or `3` says only where an item stood.
pub fn is_position(name: &str) -> bool {
    numbered(name).is_some_and(|(stem, _)| stem.is_empty() || is_one_of(&stem, QUESTION_STEMS))
}

/// The answers in a key such as `colour|color`. In `|x|` the bars are part of the answer.
pub fn alternatives(key: &str) -> Vec<&str> {
    let parts: Vec<&str> = key.split('|').map(str::trim).collect();
    if parts.contains(&"") { vec![key] } else { parts }
}

/// The options in a key such as `B`, `A|C` or `BD`.
pub fn letters(text: &str) -> Option<exam::OptionSet> {
    crate::items::notation::Alphabet::Letters.options(text, None)
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("patterns are fixed in the source")
}
