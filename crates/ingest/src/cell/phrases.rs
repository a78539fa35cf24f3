//! What a few words may say about the marks.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::series::Numbered;
use super::vocabulary::Concept;
use super::words::{self, slug};
use crate::headings;

pub(crate) fn gives_a_penalty(text: &str) -> bool {
    let is_negative = |word: &str| {
        word.strip_prefix(['-', '−', '–'])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_named_so = || {
        names_a_penalty(text)
            && only_number(text).is_some_and(|number| number > 0.0 && number <= 2.0)
    };
    static SIGNED_PAIR: LazyLock<Regex> =
        LazyLock::new(|| words::regex(r"\+ ?\d[\d.,]* ?[/,;&] ?[-−–] ?\d"));
    says(text, Concept::Wrong)
        && (text.split([' ', '(', ':', '=']).any(is_negative) || is_named_so())
        || SIGNED_PAIR.is_match(text)
}

pub(crate) fn names_a_penalty(text: &str) -> bool {
    words_of(text).any(|word| {
        words::is_one_of(
            &slug(word),
            "negative penalty deduct deducted deduction minus",
        )
    })
}

/// The numbers in "Q4 not counted" and "Soal no 4 dianulir". "Questions 1-10" may only head a part
/// of the paper, and "Questions: 20" counts them.
pub(crate) fn items_named(text: &str, first_heading: Option<&Numbered>) -> Vec<u64> {
    let is_stem = |stem: &str| {
        headings::is_item_stem(stem)
            || !stem.is_empty() && first_heading.is_some_and(|heading| heading.stem == stem)
    };
    let words = text
        .split_whitespace()
        .filter(|word| !words::is_one_of(&slug(word), "no nr n"))
        .collect_vec();
    let named = |(at, word): (usize, &&str)| {
        let numbered = Numbered::of(word)?;
        let before = at
            .checked_sub(1)
            .map(|at| words[at])
            .filter(|before| !before.ends_with(':'));
        let has_stem = is_stem(&numbered.stem)
            || numbered.stem.is_empty() && before.is_some_and(|word| is_stem(&slug(word)));
        let is_range = !numbered.rest.is_empty()
            || words
                .get(at + 2)
                .is_some_and(|next| Numbered::of(next).is_some());
        let says_more = at + 1 < words.len()
            || words.len() > 1 && text.contains(':') && !numbered.stem.is_empty();
        (has_stem && (says_more && !is_range || says(text, Concept::Reweighted)))
            .then_some(numbered.number)
    };
    words.iter().enumerate().filter_map(named).collect()
}

pub(crate) fn says(text: &str, concept: Concept) -> bool {
    // Chinese and Japanese put no spaces between words, most of which have two characters.
    let has_pair = |word: &str| {
        let ideographs = word.chars().filter(|&c| is_ideograph(c));
        ideographs
            .tuple_windows()
            .any(|(first, second)| concept.has(&String::from_iter([first, second])))
    };
    words_of(text).any(|word| concept.has(&slug(word)) || has_pair(word))
}

fn is_unit(word: &str) -> bool {
    Concept::Points.has(&slug(word)) || matches!(slug(word).as_str(), "mark" | "分" | "点")
}

fn only_number(text: &str) -> Option<f64> {
    words_of(text)
        .filter_map(|word| words::number(word.trim_end_matches(['.', ','])))
        .exactly_one()
        .ok()
}

fn is_ideograph(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| words::regex(r"\p{Han}+|[[\p{L}\p{M}\p{N}.,/]&&[^\p{Han}]]+"));
    WORD.find_iter(text).map(|word| word.as_str())
}

/// Each number in a text that is given as points, as in "30 marks" or "Max. marks: 30".
pub(crate) fn all_points_mentioned(text: &str) -> Vec<f64> {
    let words = words_of(text)
        .map(|word| word.trim_end_matches(['.', ',']))
        .collect_vec();
    let is_full = |word: &str| {
        Concept::Maximum.has(&slug(word)) || words::is_one_of(&slug(word), "total full")
    };
    let is_points = |at: usize| {
        words.get(at + 1).is_some_and(|unit| is_unit(unit))
            || at >= 1 && words::is_one_of(&slug(words[at - 1]), "coef coeff coefficient faktor")
            || at >= 2 && is_unit(words[at - 1]) && is_full(words[at - 2])
    };
    (0..words.len())
        .filter(|&at| is_points(at))
        .filter_map(|at| words::number(words[at]))
        .collect()
}

/// The highest of them.
pub(crate) fn points_mentioned(text: &str) -> Option<f64> {
    all_points_mentioned(text).into_iter().reduce(f64::max)
}

/// A number of items times their points, in either order.
#[derive(Clone, Copy)]
pub(crate) struct Product([f64; 2]);

impl Product {
    /// What each item is worth, if there are this many.
    pub fn points_for(self, items: usize) -> Option<f64> {
        let Self([first, second]) = self;
        [(first, second), (second, first)]
            .into_iter()
            .find(|&(count, _)| count == items as f64)
            .map(|(_, points)| points)
    }

    pub fn weights_items(self) -> bool {
        !self.0.contains(&1.0)
    }
}

/// The products in "Part B (4 x 2 = 8)" and "20 questions x 1.5 marks".
pub(crate) fn products(text: &str) -> impl Iterator<Item = Product> {
    static PRODUCT: LazyLock<Regex> = LazyLock::new(|| {
        words::regex(
            r"(\d+(?:[.,]\d+)?)[\p{L} .]{0,24}?[xX×*@] ?(\d+(?:[.,]\d+)?) ?(\p{L}*)[\p{L} .]{0,8}(?:= ?(\d+(?:[.,]\d+)?))?",
        )
    });
    PRODUCT.captures_iter(text).filter_map(|found| {
        let factors = [words::number(&found[1])?, words::number(&found[2])?];
        let result = found
            .get(4)
            .and_then(|result| words::number(result.as_str()));
        let adds_up = result.is_some_and(|result| (factors[0] * factors[1] - result).abs() < 1e-6);
        (adds_up || is_unit(&found[3])).then_some(Product(factors))
    })
}

/// The points in "Section B (2 marks each)".
pub(crate) fn points_each(text: &str) -> Option<f64> {
    // The number may come last, as in "Marks per question: 2".
    let last = || {
        only_number(text).filter(|_| {
            words_of(text).any(is_unit)
                && text.trim_end().ends_with(|c: char| c.is_ascii_digit())
                && says(text, Concept::Item)
        })
    };
    // In brackets the unit may be left out, as in "True or false (0.5 each)".
    let bare = || {
        let (_, inside) = text.strip_suffix(')')?.rsplit_once('(')?;
        let (number, each) = inside.trim().split_once(' ')?;
        words::number(number).filter(|_| Concept::Each.has(&slug(each)))
    };
    points_mentioned(text)
        .or_else(last)
        .or_else(bare)
        .filter(|&points| points > 0.0 && says(text, Concept::Each) && !gives_a_penalty(text))
}

/// Whether it may ask for an item to be left out, given to all, or marked otherwise than by
/// `is_key` alone.
pub(crate) fn changes_marking(text: &str, is_key: impl Fn(&str) -> bool) -> bool {
    let is_other_option = |word: &str| matches!(word.as_bytes(), [b'A'..=b'H']) && !is_key(word);
    says(text, Concept::Annulled)
        || says(text, Concept::Accepted)
            && words_of(text)
                .map(|word| word.trim_matches(['.', ',']))
                .flat_map(|word| word.split(['/', ',']))
                .any(is_other_option)
}

/// "+1 mark on appeal", "-2 for lateness" or "accept C for Q3".
pub(crate) fn awards_points(text: &str) -> bool {
    let is_signed = |word: &str| {
        word.strip_prefix(['+', '-', '−'])
            .and_then(words::number)
            .is_some_and(|points| points <= 20.0)
    };
    let gives_time = || {
        words_of(text)
            .any(|word| words::is_one_of(&slug(word), "min mins minutes hour hours time days"))
    };
    let gives_nothing = words_of(text).tuple_windows().any(|(word, number)| {
        number == "0" && words::is_one_of(&slug(word), "mark marks score give given award awarded")
    });
    gives_nothing
        || says(text, Concept::Override)
        || text.split([' ', '(', ')', ':', ';']).any(is_signed) && !gives_time()
        || !items_named(&format!("{text} ."), None).is_empty()
            && (points_mentioned(text).is_some() || changes_marking(text, |_| false))
}

/// A sentence that says how some items count, without naming one by its heading.
pub(crate) fn bears_on_items(text: &str) -> bool {
    let is_item = |word: &str| {
        let word = slug(word);
        word.len() > 3 && Concept::Item.has(word.strip_suffix('s').unwrap_or(&word))
            || words::is_one_of(&word, "column columns number section part")
    };
    let has_verb = [Concept::Annulled, Concept::Reweighted, Concept::Counts]
        .into_iter()
        .any(|concept| says(text, concept));
    words_of(text).count() > 3 && has_verb && words_of(text).any(is_item)
}

/// The points in "Q7-10: 3 marks" or "Questions 7 to 10, 3 points".
pub(crate) fn points_of_some(text: &str) -> Option<f64> {
    let names_items = |word: &str| {
        Numbered::of(word).is_some_and(|item| item.names_an_item())
            || Concept::Item.has(slug(word).trim_end_matches('s'))
    };
    points_mentioned(text).filter(|_| words_of(text).any(names_items))
}
