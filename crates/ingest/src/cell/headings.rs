//! What a heading says of its item.

use std::sync::LazyLock;

use regex::Regex;

use super::vocabulary::Concept;
use super::words::slug;
use crate::words::{is_digits, is_one_of, number, numbered, regex};

/// The title and points in a heading such as `Q3 (5 pts)` or `Q3 /5`.
pub(crate) fn points_in_heading(heading: &str) -> Option<(&str, f64)> {
    static POINTS: LazyLock<Regex> = LazyLock::new(|| {
        let bracketed =
            r"[(\[（]\s*([\p{L}\p{M}]*)[\s.:]*([0-9][0-9.,]*)\s*([\p{L}\p{M}]*)\.?[)\]）]";
        regex(
            &[
                r"^(?s)(.+?)\s*(?:",
                bracketed,
                r"|[(\[]?(?:/|\b(?i:out of) |\b[x×])\s*([0-9][0-9.,]*)[)\]]?)$",
            ]
            .concat(),
        )
    });
    if !heading.contains(['(', '[', '（', '/', ' '])
        || !heading.contains(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    // As in "Q1 - 3pt". After a question in words, a number of points is more likely part of it.
    static UNBRACKETED: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(\S*[0-9]|\S+ [0-9]+)\s*[-–:,\s]\s*([0-9][0-9.,]*)\s*(\p{L}+)\.?$")
    });
    let has_unit = |found: &regex::Captures<'_>| {
        Concept::Points.has(&slug(&found[3])) || slug(&found[3]) == "mark"
    };
    if let Some(found) = UNBRACKETED.captures(heading).filter(has_unit) {
        return Some((found.get(1)?.as_str(), number(&found[2])?));
    }
    let found = POINTS.captures(heading)?;
    let title = found.get(1)?.as_str();
    let unit = slug(
        &[2, 4]
            .map(|group| found.get(group).map_or("", |unit| unit.as_str()))
            .concat(),
    );
    let points = number(found.get(3).or(found.get(5))?.as_str())?;
    let is_unit = Concept::Points.has(&unit)
        || Concept::Maximum.has(&unit)
        || is_one_of(&unit, "mark p 分 点 점");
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

/// For a sheet named `Key`, "", and for `Week 1 key`, the slug of `Week 1`.
pub(crate) fn key_sheet_owner(sheet_name: &str) -> Option<String> {
    let is_key = |word: &str| Concept::Key.has(word) && word != "correct" || word == "keytable";
    let parts: Vec<String> = sheet_name
        .split([' ', '_', '-', '.'])
        .map(slug)
        .filter(|part| !part.is_empty())
        .collect();
    match parts.as_slice() {
        all if is_key(&all.concat()) => Some(String::new()),
        [first, rest @ ..] if is_key(first) => Some(rest.concat()),
        [rest @ .., last] if is_key(last) => Some(rest.concat()),
        _ => None,
    }
}
