//! When two texts that somebody typed are the same answer.

use exam::Text;
use itertools::Itertools;

use crate::cell::notation::truth;
use crate::cell::words::{fold, is_digits, is_one_of, tidy};

/// Gives the form in which an item's answers and keys are compared.
pub(super) type Spelling = fn(&str) -> Text;

/// The spelling that suits all the `texts` of one item in a typed sheet.
pub(super) fn of_typed<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Spelling {
    if are_truths_by_initial(texts.clone()) {
        initial
    } else if is_case_telling(texts) {
        |text| tidy(&plain(text))
    } else {
        in_any_case
    }
}

pub(super) fn in_any_case(text: &str) -> Text {
    fold(&plain(text))
}

/// `0.50` is `0.5`, as it would be in a spreadsheet. Arabic's first letter is typed with or without
/// its hamza.
fn plain(text: &str) -> Text {
    // Three digits after the sign may be thousands.
    let is_decimal = |&(whole, decimals): &(&str, &str)| {
        is_digits(whole.trim_start_matches('-'))
            && is_digits(decimals)
            && (decimals.len() != 3 || whole == "0")
    };
    match text.split_once(['.', ',']).filter(is_decimal) {
        Some((whole, decimals)) => format!("{whole}.{decimals}")
            .trim_end_matches('0')
            .trim_end_matches('.')
            .into(),
        None if matches!(text, "أ" | "إ") => "ا".into(),
        None => text.into(),
    }
}

/// `Verdadero` and `V` are both `v`.
fn initial(text: &str) -> Text {
    fold(text)
        .chars()
        .take(if truth(text).is_some() { 1 } else { usize::MAX })
        .collect()
}

/// Whether the texts are true and false in some language, written by their initials and perhaps in
/// full.
pub(super) fn are_truths_by_initial<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    // Y is yes in English, but begins the Turkish for false.
    let abbreviates = |letter: &str| {
        texts.clone().any(|word| {
            !is_letter(word) && initial(word) == fold(letter) && truth(word) != truth(letter)
        })
    };
    texts
        .clone()
        .all(|text| is_letter(text) || truth(text).is_some())
        && texts.clone().map(initial).unique().count() <= 2
        && texts
            .clone()
            .any(|text| is_letter(text) && (truth(text).is_none() || abbreviates(text)))
}

/// "Co" and "CO" are different options, though "paris" is only "Paris" typed quickly, and so is "б"
/// for "Б".
fn is_case_telling<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_formula = |text: &&str| {
        let rest = || text.chars().skip(1);
        text.chars().count() <= 2
            || rest().any(char::is_uppercase) && text.contains(char::is_lowercase)
    };
    let by_letters = texts
        .clone()
        .unique()
        .filter(|text| text.chars().count() <= 4)
        .into_group_map_by(|text| fold(text));
    !texts.clone().all(|text| is_letter(text) || is_roman(text))
        && by_letters
            .values()
            .any(|variants| variants.len() > 1 && variants.iter().any(is_formula))
}

fn is_letter(text: &str) -> bool {
    text.chars().exactly_one().is_ok_and(char::is_alphabetic)
}

pub(super) fn is_roman(text: &str) -> bool {
    text.len() <= 3 && is_one_of(&text.to_ascii_lowercase(), "i ii iii iv v vi")
}
