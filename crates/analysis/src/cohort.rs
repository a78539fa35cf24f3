//! Who counts. Every sitting ends up as a student's, an absence, unscored, or set aside.

use exam::{Answer, Aside, Award, Hold, SetAside, Status, StudentKey, Test, Text};
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub(crate) struct Cohort {
    /// The test's first this many sittings enter the statistics: first finished attempts that are not blank.
    pub size: usize,
    /// Each student's first finished attempt, in the file's order.
    pub students: Vec<usize>,
    /// All finished attempts in order, by the first, for those who have several.
    retakes: FxHashMap<usize, Vec<usize>>,
    pub absent: Vec<usize>,
    /// Sat a version with no key.
    pub unscored: Vec<usize>,
    pub copies: Vec<Text>,
    /// The students whose attempts may not be in their true order.
    pub unordered: Vec<usize>,
}

impl Cohort {
    /// Sorts the test's sittings, and puts those that enter the statistics first.
    pub fn gather(test: &mut Test) -> Self {
        let is_blank = blank_sheets(test);
        let mut cohort = Self {
            size: 0,
            students: Vec::new(),
            retakes: FxHashMap::default(),
            absent: Vec::new(),
            unscored: Vec::new(),
            copies: Vec::new(),
            unordered: Vec::new(),
        };
        let mut first_with_id: FxHashMap<StudentKey, usize> =
            FxHashMap::with_capacity_and_hasher(test.sittings.len(), Default::default());
        let mut repeats: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        let mut leaders = Vec::with_capacity(test.sittings.len());
        for (index, sitting) in test.sittings.iter().enumerate() {
            match if sitting.id.is_empty() {
                index
            } else {
                *first_with_id.entry(StudentKey::of(&sitting.id)).or_insert(index)
            } {
                first if first == index => leaders.push(index),
                first => repeats.entry(first).or_default().push(index),
            }
        }
        drop(first_with_id);
        let mut rows = Vec::new();
        for leader in leaders {
            rows.clear();
            rows.push(leader);
            rows.extend(repeats.get(&leader).into_iter().flatten());
            cohort.add_person(test, &mut rows, &is_blank);
        }
        cohort.students.sort_unstable();
        test.set_aside.sort_by_key(|row| row.row);

        let mut counts = vec![false; test.sittings.len()];
        cohort.students.iter().for_each(|&sitting| counts[sitting] = !is_blank[sitting]);
        cohort.size = counts.iter().filter(|&&counts| counts).count();
        if counts[cohort.size..].contains(&true) {
            let mut order: Vec<usize> = (0..counts.len()).collect();
            order.sort_by_key(|&sitting| !counts[sitting]);
            let moved = test.reorder(&order);
            let all = [&mut cohort.students, &mut cohort.absent, &mut cohort.unscored, &mut cohort.unordered]
                .into_iter()
                .chain(cohort.retakes.values_mut());
            all.flatten().for_each(|sitting| *sitting = moved[*sitting]);
            cohort.retakes = cohort.retakes.into_values().map(|attempts| (attempts[0], attempts)).collect();
        }
        cohort
    }

    /// Takes the rows that share one ID.
    fn add_person(&mut self, test: &mut Test, rows: &mut Vec<usize>, is_blank: &[bool]) {
        let mut aside = Vec::new();
        let sat = |row: usize| match test.sittings[row].status {
            Status::Unstated => !is_blank[row],
            Status::Submitted | Status::NoKey => true,
            Status::Unfinished | Status::Absent => false,
        };
        let absence = Some(rows[0]).filter(|_| !rows.iter().any(|&row| sat(row)));
        for &row in rows.iter().filter(|&&row| !sat(row)) {
            match test.sittings[row].status {
                Status::Unfinished => aside.push((row, Aside::Unfinished)),
                _ if test.sittings[row].id.is_empty() && test.sittings[row].name.is_empty() => {
                    aside.push((row, Aside::Nobody))
                }
                _ if absence == Some(row) => {}
                _ => aside.push((row, Aside::BlankBesideAnother)),
            }
        }
        self.absent
            .extend(absence.filter(|&row| !test.sittings[row].id.is_empty() || !test.sittings[row].name.is_empty()));
        rows.retain(|&row| sat(row));

        if test.has_retakes && rows.len() > 1 && are_attempts(test, rows) {
            if rows.iter().all(|&row| test.sittings[row].sequence.is_some()) {
                let sittings = &test.sittings;
                let by_reading =
                    |reading: usize| move |&row: &usize| sittings[row].sequence.map(|sequence| sequence.0[reading]);
                rows.sort_by_key(by_reading(0));
                if !rows.iter().map(by_reading(1)).is_sorted() {
                    self.unordered.push(rows[0]);
                }
            }
            aside.extend(rows[1..].iter().map(|&row| (row, Aside::LaterAttempt)));
            self.retakes.insert(rows[0], rows.clone());
            rows.truncate(1);
        } else if rows.len() > 1 {
            let first = rows[0];
            let is_copy = |row: usize| {
                let (a, b) = (&test.sittings[first], &test.sittings[row]);
                row != first
                    && a.status != Status::NoKey
                    && (&a.name, a.version) == (&b.name, b.version)
                    && test.items.iter().all(|item| {
                        item.response(first).answer == item.response(row).answer
                            && item.response(first).award == item.response(row).award
                    })
            };
            for &row in rows.iter().filter(|&&row| is_copy(row)) {
                aside.push((row, Aside::Copy));
                self.copies.push(test.sittings[row].id.clone());
            }
            rows.retain(|&row| !is_copy(row));
        }
        for &row in rows.iter() {
            let sitting = &mut test.sittings[row];
            if rows.len() > 1 {
                sitting.hold = Some(Hold::DuplicateId);
            } else if sitting.id.is_empty() && !test.is_anonymous {
                sitting.hold = sitting.hold.filter(|&hold| hold == Hold::DisputedId).or(Some(Hold::NoId));
            }
            if sitting.status == Status::NoKey { &mut self.unscored } else { &mut self.students }.push(row);
        }
        test.set_aside.extend(aside.into_iter().map(|(row, reason)| SetAside {
            row: test.sittings[row].row + 1,
            id: exam::Private::new(test.sittings[row].id.clone()),
            reason,
        }));
    }

    /// A student's finished attempts, in order.
    pub fn attempts<'a>(&'a self, first: &'a usize) -> &'a [usize] {
        self.retakes.get(first).map_or(std::slice::from_ref(first), Vec::as_slice)
    }

    /// Every student's finished attempts.
    pub fn finished(&self) -> impl Iterator<Item = usize> {
        self.students.iter().flat_map(|student| self.attempts(student)).copied()
    }

    pub fn has_retakes(&self) -> bool {
        !self.retakes.is_empty()
    }
}

/// Rows with one ID are two people if their addresses differ, or if they go by a name and began at the same moment.
fn are_attempts(test: &Test, rows: &[usize]) -> bool {
    let sittings = || rows.iter().map(|&row| &test.sittings[row]);
    let emails = sittings().filter_map(|sitting| sitting.contact.as_ref()).filter(|contact| !contact.email.is_empty());
    let mut starts =
        sittings().filter(|sitting| sitting.id == sitting.name).filter_map(|sitting| Some(sitting.sequence?.0));
    sittings().all(|sitting| sitting.status != Status::NoKey)
        && emails.map(|contact| StudentKey::of(&contact.email)).all_equal()
        && starts.all_unique()
}

fn blank_sheets(test: &Test) -> Vec<bool> {
    // Nearly everyone has answered one of the first few items, and drops out of the search.
    let mut blank: Vec<usize> = (0..test.sittings.len()).collect();
    for item in &test.items {
        blank.retain(|&sitting| {
            let response = item.response(sitting);
            matches!(response.answer, Answer::Omitted | Answer::NotShown)
                && !matches!(response.award, Some(Award::Adjusted { points } | Award::Exported(points)) if points > 0.0)
        });
    }
    let mut is_blank = vec![false; test.sittings.len()];
    blank.into_iter().for_each(|sitting| is_blank[sitting] = true);
    is_blank
}
