//! A class that sits a test.

use rand::RngExt;

use crate::{OPTIONS, Random, Rows, abilities, id, letter, normal, random, row};

/// A test of four-option items. A student knows an answer with a logistic probability, and
/// otherwise omits it or guesses blindly.
#[derive(Clone, Debug)]
pub struct Class {
    pub keys: Vec<u8>,
    /// By student and item.
    pub answers: Vec<Vec<Option<u8>>>,
    /// Each item's slope and difficulty.
    curves: Vec<(f64, f64)>,
    abilities: Vec<f64>,
}

impl Class {
    pub fn seeded(seed: u64, students: usize, items: usize) -> Self {
        let random = &mut random(seed);
        let abilities = abilities(random, students);
        Self::new(random, &abilities, items, 0.0)
    }

    /// `hardness` shifts every item's difficulty.
    pub fn new(random: &mut Random, abilities: &[f64], items: usize, hardness: f64) -> Self {
        let keys: Vec<u8> = (0..items)
            .map(|_| random.random_range(0..OPTIONS as u8))
            .collect();
        let curves = (0..items)
            .map(|_| {
                (
                    1.3 * (0.3 * normal(random)).exp(),
                    hardness - 0.2 + 0.9 * normal(random),
                )
            })
            .collect();
        let mut class = Self {
            keys,
            answers: Vec::new(),
            curves,
            abilities: abilities.into(),
        };
        for student in 0..abilities.len() {
            let answer = |item: usize| {
                if random.random_bool(class.knows(student, item)) {
                    return Some(class.keys[item]);
                }
                (!random.random_bool(0.08)).then(|| random.random_range(0..OPTIONS as u8))
            };
            let answers = (0..items).map(answer).collect();
            class.answers.push(answers);
        }
        class
    }

    fn knows(&self, student: usize, item: usize) -> f64 {
        let (slope, difficulty) = self.curves[item];
        1.0 / (1.0 + (-slope * (self.abilities[student] - difficulty)).exp())
    }

    pub fn items(&self) -> std::ops::Range<usize> {
        0..self.keys.len()
    }

    pub fn students(&self) -> std::ops::Range<usize> {
        0..self.answers.len()
    }

    pub fn is_right(&self, student: usize, item: usize) -> bool {
        self.answers[student][item] == Some(self.keys[item])
    }

    pub fn total(&self, student: usize) -> usize {
        self.items()
            .filter(|&item| self.is_right(student, item))
            .count()
    }

    pub fn letter(&self, student: usize, item: usize) -> String {
        self.answers[student][item].map(letter).unwrap_or_default()
    }

    /// The plain layout with any cells.
    pub fn table(&self, mut cell: impl FnMut(usize, usize) -> String) -> Rows {
        let mut rows = vec![
            row!["student"; self.items().map(|item| format!("Q{}", item + 1))],
            row!["KEY"; self.keys.iter().copied().map(letter)],
        ];
        rows.extend(
            self.students()
                .map(|student| row![id(student); self.items().map(|item| cell(student, item))]),
        );
        rows
    }

    pub fn plain(&self) -> Rows {
        self.table(|student, item| self.letter(student, item))
    }

    /// With elimination marks: a student who does not know rules out some options, at times the
    /// key.
    pub fn with_marks(&self, random: &mut Random) -> Rows {
        self.table(|student, item| {
            let (knows, key) = (self.knows(student, item), self.keys[item]);
            let (is_sure, is_misled) = (
                random.random_bool(knows),
                random.random_bool(0.45 * (1.0 - knows)),
            );
            let belief = if is_misled && !is_sure {
                (key + random.random_range(1..OPTIONS as u8)) % OPTIONS as u8
            } else {
                key
            };
            let commits = is_sure || is_misled || random.random_bool(0.4);
            let mark = |option: u8| {
                let (mark, is_given) = if option == belief {
                    ('C', commits)
                } else {
                    ('W', is_sure || random.random_bool(0.35 + 0.4 * knows))
                };
                if is_given { mark } else { '?' }
            };
            (0..OPTIONS as u8).map(mark).collect()
        })
    }
}
