//! Files that are named after a student, as a late sitting or a returned workbook often is.

use exam::names::words;
use exam::{Diagnostic, Hold, SittingId, Test};
use itertools::Itertools;
use wording::problem::InputProblem;

/// The words of a file's name.
pub struct FileName(Vec<String>);

impl FileName {
    pub fn new(name: &str) -> Self {
        Self(words(name))
    }

    /// A short ID, such as 12, may as well be a test's number, and 2027 its year.
    pub fn has_id(&self, id: &str) -> bool {
        let bare = words(id.trim_start_matches('0')).concat();
        let is_year = |word: &str| {
            word.len() == 4
                && word
                    .parse()
                    .is_ok_and(|year: u32| (1990..2100).contains(&year))
        };
        let is_it =
            |word: &str| word.len() > 3 && !is_year(word) && word.trim_start_matches('0') == bare;
        let numbers = self
            .0
            .iter()
            .flat_map(|word| word.split(|c: char| !c.is_ascii_digit()));
        bare.len() > 4 && self.0.concat().contains(&bare)
            || self.0.iter().map(String::as_str).chain(numbers).any(is_it)
    }

    /// Whether it has at least this many words of a person's name.
    pub fn has_name(&self, name: &str, fewest_words: usize) -> bool {
        // People run words together, as in AdaOkoro, but a short one may be part of any word.
        let run_together = self.0.concat();
        let is_there = |word: &&String| match word.chars().count() {
            ..3 => false,
            3 | 4 => self
                .0
                .iter()
                .any(|own| own == *word || fewest_words > 1 && own.contains(*word)),
            _ => run_together.contains(*word),
        };
        words(name).iter().filter(is_there).count() >= fewest_words
    }
}

/// A test's name is printed, so a sitting of a few students must not be named after one of them.
pub fn check_name(test: &Test, name: &str) -> Result<(), Diagnostic> {
    let is_address = name.contains('@');
    let (name, students) = (FileName::new(name), test.sittings().len());
    let is_named_after = |sitting: &exam::Sitting| {
        name.has_id(&sitting.id)
            || name.has_name(&sitting.name, 2)
            || students == 1 && name.has_name(&sitting.name, 1)
    };
    if is_small(test) && (is_address || test.sittings().iter().any(is_named_after)) {
        return Err(named_after_student(test));
    }
    Ok(())
}

/// Whether a test has so few students that it may be named after one.
pub fn is_small(test: &Test) -> bool {
    test.sittings().len() < exam::FEWEST_SHOWN
}

pub fn named_after_student(test: &Test) -> Diagnostic {
    test.provenance
        .place
        .clone()
        .with_private_name()
        .has(InputProblem::NamedAfterStudent)
}

/// Withholds the mark of a student who has returned another file too, which could not be read.
pub fn hold_for_unread<'a>(test: &mut Test, returned: impl Iterator<Item = &'a str>) {
    let read: std::collections::HashSet<&str> = test
        .sittings()
        .iter()
        .filter_map(|sitting| Some(sitting.contact.as_ref()?.file.as_str()))
        .collect();
    let unread = returned
        .filter(|file| !read.contains(file))
        .map(FileName::new)
        .collect_vec();
    let may_be_unread = |&id: &SittingId| {
        let sitting = &test.sittings()[id];
        sitting.hold.is_none()
            && unread
                .iter()
                .any(|file| file.has_id(&sitting.id) || file.has_name(&sitting.name, 2))
    };
    for sitting in test.sitting_ids().filter(may_be_unread).collect_vec() {
        test.withhold(sitting, Hold::Unreadable);
    }
}
