//! Text and numbers as people type them, and the forms in which they are compared.

use std::sync::LazyLock;

use exam::Text;
use exam::safe_csv::unguarded;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::vocabulary::Concept;

/// Only the letters and digits, in lower case and without accents: what labels are compared by.
pub fn slug(text: &str) -> String {
    if text.is_ascii() {
        return text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    // Turkish has a dotless i and Greek a final s, which their capitals do not show.
    let plain = |c: char| match c {
        'ı' => 'i',
        'ς' => 'σ',
        other => other,
    };
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(plain).collect()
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

/// The numbers in `8.00 / 10`, or in `8.00` or `80%` alone.
pub(crate) fn out_of(text: &str) -> (Option<f64>, Option<f64>) {
    let (earned, possible) = text.split_once('/').unwrap_or((text.trim_end_matches('%'), ""));
    (number(earned.trim()), number(possible.trim()))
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

/// The title and points in a heading such as `Q3 (5 pts)` or `Q3 /5`.
pub(crate) fn points_in_heading(heading: &str) -> Option<(&str, f64)> {
    static POINTS: LazyLock<Regex> = LazyLock::new(|| {
        let bracketed = r"[(\[（]\s*([\p{L}\p{M}]*)[\s.:]*([0-9][0-9.,]*)\s*([\p{L}\p{M}]*)\.?[)\]）]";
        regex(
            &[r"^(?s)(.+?)\s*(?:", bracketed, r"|[(\[]?(?:/|\b(?i:out of) |\b[x×])\s*([0-9][0-9.,]*)[)\]]?)$"].concat(),
        )
    });
    if !heading.contains(['(', '[', '（', '/', ' ']) || !heading.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    // As in "Q1 - 3pt". After a question in words, a number of points is more likely part of it.
    static UNBRACKETED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(\S*[0-9]|\S+ [0-9]+)\s*[-–:,\s]\s*([0-9][0-9.,]*)\s*(\p{L}+)\.?$"));
    let has_unit = |found: &regex::Captures<'_>| Concept::Points.has(&slug(&found[3])) || slug(&found[3]) == "mark";
    if let Some(found) = UNBRACKETED.captures(heading).filter(has_unit) {
        return Some((found.get(1)?.as_str(), number(&found[2])?));
    }
    let found = POINTS.captures(heading)?;
    let title = found.get(1)?.as_str();
    let unit = slug(&[2, 4].map(|group| found.get(group).map_or("", |unit| unit.as_str())).concat());
    let points = number(found.get(3).or(found.get(5))?.as_str())?;
    let is_unit = Concept::Points.has(&unit) || Concept::Maximum.has(&unit) || is_one_of(&unit, "mark p 分 点 점");
    // Without such a word, a number is no points after a question, in a date, or in "Question (1)".
    let is_name = title.split_whitespace().count() <= 3
        && !title.contains(['/', '?', '='])
        && !is_item_stem(&slug(title))
        && !title.ends_with(['_', '.', '-']);
    let is_clear = match found.get(5) {
        Some(_) => !is_digits(title),
        // "Last term (20)" may be out of 20, but is no part of this test.
        None => {
            title.contains(|c: char| c.is_ascii_digit())
                || Concept::among(&[Concept::Marked, Concept::Total], title).is_some()
        }
    };
    (is_unit || is_name && is_clear && points <= 200.0).then_some((title, points))
}

/// Whether a name such as `Q3` or `3` says only where an item stood.
pub fn is_position(name: &str) -> bool {
    numbered(name).is_some_and(|(stem, _)| stem.is_empty() || stem == "i" || is_item_stem(&stem))
}

/// Whether the word before a number says that it numbers an item.
pub(crate) fn is_item_stem(stem: &str) -> bool {
    Concept::Item.has(stem) || Concept::Answer.has(stem)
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

/// Whether a cell of the key row, such as "open" or a dash, only says that its item is marked by hand.
pub(crate) fn says_no_key(text: &str) -> bool {
    crate::items::notation::is_blank(text) || crate::vocabulary::Concept::Marked.has(&slug(text))
}
