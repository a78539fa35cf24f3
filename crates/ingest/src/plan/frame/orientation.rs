//! Whether a student is a row of the file, or a column. The same signs are looked for both ways
//! round.

use itertools::Itertools;

use crate::cell::series::{self, Numbered};
use crate::cell::vocabulary::{self, Concept};
use crate::cell::words::{self, slug};
use crate::grid::content::Shape;
use crate::grid::limits;
use crate::grid::table::Table;
use crate::settings::stated_plan::StudentsIn;

/// So many rows and columns show which way a table runs.
const GLANCE: usize = 60;

/// Headings, IDs and labels stand within this many lines of the table's edge.
const MARGIN: usize = 8;

// What each sign counts for.
const HINT: usize = 1;
const SIGN: usize = 2;
const CLEAR_SIGN: usize = 3;
const STRONG_SIGN: usize = 5;

type Lines<'a> = [Vec<&'a str>];

/// `None` if the table could be read either way. Most tables have their students in rows, so that
/// needs no sign.
pub(crate) fn infer(table: &Table) -> Option<StudentsIn> {
    if table.height() > limits::ITEMS + GLANCE {
        return Some(StudentsIn::Rows);
    }
    let used = (0..table.width())
        .filter(|&column| table.is_used(column))
        .take(GLANCE)
        .collect_vec();
    let height = table.height().min(GLANCE);
    let rows = (0..height)
        .map(|row| {
            used.iter()
                .map(|&column| table.text(row, column))
                .collect_vec()
        })
        .collect_vec();
    let columns = used
        .iter()
        .map(|&column| (0..height).map(|row| table.text(row, column)).collect_vec())
        .collect_vec();
    if names_items(&rows) && !names_items(&columns) {
        return Some(StudentsIn::Rows);
    }
    match signs(&columns, &rows).saturating_sub(signs(&rows, &columns)) {
        ..SIGN => Some(StudentsIn::Rows),
        SIGN => None,
        _ => Some(StudentsIn::Columns),
    }
}

/// How much says that each of `students` is a student, and each of `items` an item or a detail of
/// the students.
fn signs(students: &Lines<'_>, items: &Lines<'_>) -> usize {
    let is_id = |cell: &str| {
        let is_numbered_person =
            |cell: Numbered| cell.stem == "s" || Concept::Person.has(&cell.stem);
        cell.bytes().filter(u8::is_ascii_digit).count() > 4 && !cell.contains([' ', '_'])
            || Shape::of(cell) == Shape::Email
            || Numbered::of(cell).is_some_and(is_numbered_person)
    };
    let is_name = |cell: &str| {
        let words = cell.split_whitespace().collect_vec();
        (2..=5).contains(&words.len())
            && words
                .iter()
                .all(|word| word.starts_with(char::is_uppercase))
            && !cell.contains(|c: char| c.is_ascii_digit() || c == '?')
    };
    let has_stem = |cell: &str| {
        Numbered::of(cell).is_some_and(|cell| !cell.stem.is_empty() && cell.number < 300)
            && !is_id(cell)
    };
    let describes = |cell: &&&str| {
        vocabulary::is_person_heading(&slug(cell)) || Concept::Group.has(&slug(cell))
    };
    let starts_with = |line: &[&str], concept: Concept| {
        line.iter()
            .take(MARGIN)
            .any(|cell| cell.len() > 1 && concept.has(&slug(cell)))
    };
    let is_key = |line: &Vec<&str>| {
        let answers = line.iter().filter(|cell| !cell.is_empty()).collect_vec();
        starts_with(line, Concept::Key)
            && answers.len() > 2
            && (answers
                .iter()
                .filter(|cell| cell.chars().count() == 1)
                .count()
                + 2)
                * 4
                > answers.len() * 3
            && series::counting(line.iter().copied()) * 2 < answers.len()
    };
    let numbers_items = |line: &Vec<&str>| {
        starts_with(line, Concept::Item)
            && series::counting(line.iter().copied().filter(|cell| !is_id(cell))) * 2 > line.len()
    };
    let signs = [
        (STRONG_SIGN, names_items(students)),
        (
            STRONG_SIGN,
            agreement(items)
                .zip(agreement(students))
                .is_some_and(|(items, students)| items > students + 0.07),
        ),
        (
            CLEAR_SIGN,
            students
                .iter()
                .take(MARGIN)
                .any(|line| line.iter().take(MARGIN).filter(describes).unique().count() > 1),
        ),
        (CLEAR_SIGN, students.iter().any(is_key)),
        (CLEAR_SIGN, students.iter().take(MARGIN).any(numbers_items)),
        (SIGN, margin_lists(items, is_id)),
        (SIGN, margin_lists(items, is_name)),
        (HINT, margin_lists(students, has_stem)),
    ];
    signs
        .into_iter()
        .filter(|(_, is_seen)| *is_seen)
        .map(|(weight, _)| weight)
        .sum()
}

/// Whether one of the first lines is mostly different cells of this kind.
fn margin_lists(lines: &Lines<'_>, is_of_kind: impl Fn(&str) -> bool) -> bool {
    let lists = |line: &Vec<&str>| {
        let listed = line.iter().filter(|cell| is_of_kind(cell)).unique().count();
        listed > 2 && listed * 2 >= line.iter().filter(|cell| !cell.is_empty()).count()
    };
    lines.iter().take(MARGIN).any(lists)
}

/// Whether one of the first lines has headings such as Q1 and Q2, and is not mostly something else.
fn names_items(lines: &Lines<'_>) -> bool {
    let names = |line: &Vec<&str>| {
        let named = line
            .iter()
            .filter_map(|cell| Numbered::of(cell))
            .filter(Numbered::names_an_item)
            .unique()
            .count();
        named > 1 && named * 5 > line.iter().filter(|cell| !cell.is_empty()).count()
    };
    lines.iter().take(MARGIN).any(names)
}

/// How often two cells of a typical line agree. Answers to one item agree far more often than one
/// student's answers do.
fn agreement(lines: &Lines<'_>) -> Option<f64> {
    // Points, unlike options, are alike within a good student's line too, so lines that have a 0
    // say nothing.
    let agreement = |line: &Vec<&str>| {
        let counts = line
            .iter()
            .filter(|cell| !cell.is_empty())
            .map(|cell| words::fold(cell))
            .counts();

        let all = counts.values().sum::<usize>();
        let same: usize = counts.values().map(|count| count * (count - 1)).sum();
        (all > 4 && !counts.contains_key("0")).then(|| same as f64 / (all * (all - 1)) as f64)
    };
    let shares = lines
        .iter()
        .filter_map(agreement)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    (shares.len() > 4 && shares.len() * 5 > lines.len() * 2).then(|| shares[shares.len() / 2])
}
