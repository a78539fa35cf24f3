//! How options are written in a cell: as letters, as numbers, or as elimination marks.

use exam::{OptionSet, Text};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use wording::text::letter;

use super::vocabulary::Concept;
use super::words::{self, is_one_of, slug};

/// The word for an item or a test that a student was let off.
pub(crate) const EXCUSED: &str = "excused";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    Letters,
    /// Numbers, from this one up.
    Numbers(usize),
}

impl Alphabet {
    pub fn label(self, option: usize) -> String {
        match self {
            Self::Letters => letter(option).into(),
            Self::Numbers(first) => (first + option).to_string(),
        }
    }

    /// The options in `B`, `(b)`, `BD`, `B, D`, `[B|D]`, `2`, `2.0` or `13`. An item of ten or more
    /// `options` reads `13` as one number.
    pub fn options(self, text: &str, options: Option<usize>) -> Option<OptionSet> {
        let text: String = text
            .strip_suffix(".0")
            .unwrap_or(text)
            .trim_end_matches('.')
            .nfkc()
            .collect();
        let text = text
            .replace(" or ", "|")
            .replace(" OR ", "|")
            .replace(" and ", "+")
            .replace(" AND ", "+");
        let mut indices = Vec::new();
        for run in text
            .split(|c: char| c.is_whitespace() || "()[]|+,;/&".contains(c))
            .filter(|run| !run.is_empty())
        {
            let start = indices.len();
            match self {
                Self::Letters
                    if run.bytes().all(|byte| byte.is_ascii_uppercase())
                        || run.bytes().all(|byte| byte.is_ascii_lowercase()) =>
                {
                    indices.extend(
                        run.bytes()
                            .map(|byte| usize::from(byte.to_ascii_uppercase() - b'A')),
                    );
                    // Past J, a run of letters is a word.
                    if run.len() > 1
                        && indices[start..]
                            .iter()
                            .any(|&option| option >= options.unwrap_or(0).max(10))
                    {
                        return None;
                    }
                }
                Self::Numbers(first) if run.bytes().all(|byte| byte.is_ascii_digit()) => {
                    if options.is_some_and(|count| count + first > 10)
                        || run.len() == 2 && run.starts_with('0') && first == 1
                    {
                        indices.push(run.parse::<usize>().ok()?.checked_sub(first)?);
                    } else if run.as_bytes().is_sorted() {
                        indices.extend(
                            run.bytes()
                                .map(|byte| usize::from(byte - b'0').wrapping_sub(first)),
                        );
                    } else {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        let set: OptionSet = indices
            .iter()
            .all(|&option| option < OptionSet::CAPACITY)
            .then(|| indices.iter().copied().collect())?;
        (!set.is_empty() && set.len() == indices.len()).then_some(set)
    }
}

/// The options that a key or an answer names, in letters or in numbers from 1.
pub(crate) fn options_in(text: &str) -> Option<OptionSet> {
    Alphabet::Letters
        .options(text, None)
        .or_else(|| Alphabet::Numbers(1).options(text, None))
}

/// What a cell picks, also if it holds elimination marks.
pub(crate) fn choice_in(text: &str) -> Option<OptionSet> {
    EliminationMarks::of(text)
        .map(|marks| marks.correct)
        .or_else(|| options_in(text))
}

/// Printed options as the master's. One that the shuffle does not reach stays as it is.
pub(crate) fn unshuffle(printed: OptionSet, shuffle: &[usize]) -> OptionSet {
    printed
        .iter()
        .map(|option| shuffle.get(option).copied().unwrap_or(option))
        .collect()
}

/// Whether a cell among letters or numbers says that there is no answer. "Na" is sodium.
pub(crate) fn is_blank(text: &str) -> bool {
    text.len() <= 7
        && text != "Na"
        && (text
            .chars()
            .all(|c| matches!(c, '-' | '–' | '—' | '.' | '_'))
            || is_one_of(
                &text.to_lowercase(),
                "blank omit omitted na n/a nan null excused",
            ))
}

/// Whether a scanner says that several options were marked, without saying which.
pub(crate) fn is_several(text: &str) -> bool {
    is_one_of(&text.to_lowercase(), "* mult multi multiple")
}

pub(crate) fn truth(text: &str) -> Option<bool> {
    let word = if text.len() > 20 {
        return None;
    } else {
        slug(text)
    };
    [(true, Concept::True), (false, Concept::False)]
        .into_iter()
        .find(|(_, concept)| concept.has(&word))
        .map(|(value, _)| value)
}

/// The score that a tick or a cross stands for.
pub(crate) fn tick_or_cross(text: &str) -> Option<f64> {
    match text {
        "✓" | "✔" | "√" => Some(1.0),
        "✗" | "✘" | "✕" => Some(0.0),
        _ => None,
    }
}

/// Whether an option's own cell says that it was chosen.
pub(crate) fn is_tick(text: &str) -> bool {
    matches!(text, "1" | "x" | "X") || tick_or_cross(text) == Some(1.0)
}

/// Whether a number among scores is one of statisticians' codes for no answer.
pub(crate) fn is_missing_code(number: f64) -> bool {
    [9.0, 99.0, 999.0].contains(&number.abs())
}

/// Whether an answer is right, roughly: enough to judge a table by, before its notation is known.
pub(crate) fn matches_key(key: &str, answer: &str) -> bool {
    if is_blank(answer) || key.len() == 1 && answer.len() == 1 {
        return !answer.is_empty() && key.eq_ignore_ascii_case(answer);
    }
    let is_alike = |key: &str| {
        words::fold(key) == words::fold(answer)
            || words::number(key).is_some() && words::number(key) == words::number(answer)
            || options_in(key).is_some()
                && options_in(key) == choice_in(labelled_option(answer).unwrap_or(answer))
            || truth(key).is_some() && truth(key) == truth(answer)
    };
    if key.contains(['|', '/']) {
        words::fold(key) == words::fold(answer) || key.split(['|', '/']).any(is_alike)
    } else {
        is_alike(key)
    }
}

/// The letter in an answer such as `B) Paris` or `b. Paris`.
pub(crate) fn labelled_option(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(').unwrap_or(text);
    let (label, rest) = text.split_at_checked(1)?;
    let is_labelled = rest
        .strip_prefix(['.', ')', ':'])
        .is_some_and(|rest| rest.starts_with(' ') && rest.len() > 1)
        || rest.starts_with(" - ");
    (is_labelled && matches!(label.as_bytes(), [b'A'..=b'J' | b'a'..=b'j'])).then_some(label)
}

/// The letter for what an option's own cell says: C, W or ?.
pub(crate) fn mark(text: &str) -> Option<char> {
    let word = slug(text);
    let marks = [
        ('C', "c correct right"),
        ('W', "w wrong incorrect eliminated onmogelijk"),
        ('?', "n ns notsure unsure mogelijk"),
    ];
    let blank = matches!(text, "" | "?" | "-").then_some('?');
    blank.or_else(|| {
        marks
            .into_iter()
            .find(|(_, words)| is_one_of(&word, words))
            .map(|(mark, _)| mark)
    })
}

/// A cell such as `WCW?`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EliminationMarks {
    pub options: usize,
    pub correct: OptionSet,
    pub wrong: OptionSet,
}

impl EliminationMarks {
    pub fn of(text: &str) -> Option<Self> {
        let marks: Vec<char> = text
            .chars()
            .filter(|c| !matches!(c, ' ' | ',' | ';'))
            .map(|c| c.to_ascii_uppercase())
            .collect();
        let those = |mark: char| {
            (0..marks.len())
                .filter(|&option| marks[option] == mark)
                .collect()
        };
        let valid = (2..=OptionSet::CAPACITY).contains(&marks.len())
            && marks.iter().all(|mark| "CW?N".contains(*mark));
        valid.then(|| Self {
            options: marks.len(),
            correct: those('C'),
            wrong: those('W'),
        })
    }
}

/// `01010` as `BD`. A spreadsheet drops leading zeros, so `width` restores them.
pub(crate) fn ticked(flags: &str, width: usize) -> Text {
    let flags = format!("{flags:0>width$}");
    flags
        .bytes()
        .take(exam::OptionSet::CAPACITY)
        .positions(|flag| flag == b'1')
        .map(letter)
        .collect()
}

/// The options in a key such as `B`, `A|C` or `BD`.
pub fn letters(text: &str) -> Option<exam::OptionSet> {
    Alphabet::Letters.options(text, None)
}

/// Whether a cell of the key row, such as "open" or a dash, only says that its item is marked by
/// hand.
pub(crate) fn says_no_key(text: &str) -> bool {
    is_blank(text) || super::vocabulary::Concept::Marked.has(&slug(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_people_and_scanners_write_them() {
        let read = |alphabet: Alphabet, text, options| {
            alphabet
                .options(text, options)
                .map(|set| set.iter().collect::<Vec<_>>())
        };
        for text in ["BD", "db", "B, D", "[B|D]", "(B,D)", "B+D", "Ｂ Ｄ"] {
            assert_eq!(
                read(Alphabet::Letters, text, None),
                Some(vec![1, 3]),
                "{text}"
            );
        }
        for text in ["Fe", "BB", "B?", "mean", "2", ""] {
            assert_eq!(read(Alphabet::Letters, text, None), None, "{text}");
        }
        assert_eq!(read(Alphabet::Numbers(1), "2.0", None), Some(vec![1]));
        assert_eq!(read(Alphabet::Numbers(1), "12", None), Some(vec![0, 1]));
        assert_eq!(read(Alphabet::Numbers(1), "12", Some(12)), Some(vec![11]));
        assert_eq!(read(Alphabet::Numbers(1), "99", None), None);
        assert_eq!(read(Alphabet::Numbers(1), "0", None), None);
    }
}
