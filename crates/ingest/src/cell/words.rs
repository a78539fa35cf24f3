//! Text and numbers as people type them, and the forms in which they are compared.

use exam::Text;
use exam::safe_csv::unguarded;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// Only the letters and digits, in lower case and without accents: what labels are compared by.
pub fn slug(text: &str) -> String {
    if text.is_ascii() {
        return text
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c.to_ascii_lowercase())
            .collect();
    }
    // Turkish has a dotless i and Greek a final s, which their capitals do not show.
    let plain = |c: char| match c {
        'ı' => 'i',
        'ς' => 'σ',
        other => other,
    };
    text.nfkd()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .map(plain)
        .collect()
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
    unguarded(text)
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|value: &f64| value.abs() < 1e9)
}

/// The numbers in `8.00 / 10`, or in `8.00` or `80%` alone.
pub(crate) fn out_of(text: &str) -> (Option<f64>, Option<f64>) {
    let (earned, possible) = text
        .split_once('/')
        .unwrap_or((text.trim_end_matches('%'), ""));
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

/// The answers in a key such as `colour|color`. In `|x|` the bars are part of the answer.
pub fn alternatives(key: &str) -> Vec<&str> {
    let parts: Vec<&str> = key.split('|').map(str::trim).collect();
    if parts.contains(&"") {
        vec![key]
    } else {
        parts
    }
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("patterns are fixed in the source")
}

/// "b", "Version B" and "B" are one version, as are "01" and "1".
pub(crate) fn version_label(text: &str) -> Text {
    let upper = text.to_uppercase();
    let label = ["VERSION ", "FORM "]
        .into_iter()
        .find_map(|prefix| upper.strip_prefix(prefix))
        .unwrap_or(&upper)
        .trim();
    label
        .parse::<u64>()
        .map_or(label.into(), |number| number.to_string().into())
}

/// `0.6`, `60%` or `3/5`.
pub(crate) fn share(text: &str) -> Option<f64> {
    match (text.trim().strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => Some(number(percent.trim())? / 100.0),
        (None, Some((part, whole))) => Some(number(part.trim())? / number(whole.trim())?),
        (None, None) => number(text.trim()),
    }
}
