//! Headings that are numbered alike, in whatever language: `Q1`, `Soal 1`, `第1題`, `1. Capital?`.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::words::slug;
use crate::grid::limits;
use crate::headings;

/// Past this many characters, the words before a number are a question and not a stem.
const LONGEST_STEM: usize = 30;

/// A heading, split at its first number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numbered {
    pub stem: String,
    pub number: u64,
    pub rest: String,
}

impl Numbered {
    pub fn of(heading: &str) -> Option<Self> {
        let title = headings::points_in_heading(heading).map_or(heading, |(title, _)| title);
        let (stem, tail) = title.split_at(title.find(|c: char| c.is_ascii_digit())?);
        let rest = tail.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = tail[..tail.len() - rest.len()].parse().ok()?;
        (stem.chars().count() <= LONGEST_STEM).then(|| Self {
            stem: slug(stem),
            number,
            rest: slug(rest),
        })
    }

    /// Whether its words say that it is an item, as `Q3` and `3. soru` do.
    pub fn names_an_item(&self) -> bool {
        headings::is_item_stem(&self.stem) || headings::is_item_stem(&self.rest)
    }

    fn is_bare(&self) -> bool {
        self.stem.is_empty() && self.rest.is_empty()
    }
}

/// For each heading, whether it names an item by its number or shares its stem with another number.
pub(crate) fn members(headings: &[Option<Numbered>]) -> Vec<bool> {
    let stems = headings
        .iter()
        .flatten()
        .unique()
        .counts_by(|heading| heading.stem.as_str());
    let is_member =
        |heading: &Numbered| heading.names_an_item() || stems[heading.stem.as_str()] > 1;
    headings
        .iter()
        .map(|heading| heading.as_ref().is_some_and(is_member))
        .collect()
}

/// How many of a line's cells count upwards, one by one. Bare numbers must make up most of the
/// line's numbers, since a student's answers may happen to run 1, 2, 3.
pub(crate) fn counting<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    let (bare, worded): (Vec<Numbered>, Vec<Numbered>) =
        cells.filter_map(Numbered::of).partition(Numbered::is_bare);
    let run = |line: &[Numbered]| {
        let steps = line
            .iter()
            .tuple_windows()
            .filter(|(a, b)| a.number.checked_add(1) == Some(b.number))
            .count();
        steps + usize::from(steps > 0)
    };
    let counted = run(&bare);
    run(&worded)
        + if counted > 2 && counted * 10 >= bare.len() * 8 {
            counted
        } else {
            0
        }
}

/// The items that a heading such as `6-10` or `Q6–Q10` spans.
pub(crate) fn range(heading: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = heading.split_once(['-', '–', '~', '～'])?;
    let number = |text: &str| {
        text.trim_matches(|c: char| !c.is_ascii_digit())
            .parse::<usize>()
            .ok()
    };
    Some(number(first)?..=number(last)?)
        .filter(|range| range.start() < range.end() && *range.end() <= limits::ITEMS)
}
