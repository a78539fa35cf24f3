//! Who counts. Every sitting ends up as a student's, an absence, unscored, or set aside.

use exam::{
    Answer, Answers, Aside, Award, Hold, Private, Sequence, SetAside, Sitting, SittingId, Status,
    StudentKey, Test, Text,
};
use itertools::Itertools;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Cohort {
    /// The test's first this many sittings enter the statistics: first finished attempts that are
    /// not blank.
    pub size: usize,
    /// Each student's first finished attempt, in the file's order.
    pub students: Vec<SittingId>,
    /// All finished attempts in order, by the first, for those who have several.
    retakes: FxHashMap<SittingId, Vec<SittingId>>,
    pub absent: Vec<SittingId>,
    /// Those who sat a version with no key.
    pub unscored: Vec<SittingId>,
    /// The IDs of the rows that only repeat another.
    pub(crate) copies: Vec<Text>,
    /// The students whose attempts may not be in their true order.
    pub(crate) unordered: Vec<SittingId>,
}

impl Cohort {
    /// Sorts the test's sittings, and puts those that enter the statistics first.
    pub(crate) fn gather(test: &mut Test) -> Self {
        let is_blank = blank_sheets(test);
        let mut cohort = Self::default();
        let SameIds { firsts, repeats } = SameIds::find(test);
        let mut rows = Vec::new();
        for first in firsts {
            rows.clear();
            rows.push(first);
            rows.extend(repeats.get(&first).into_iter().flatten());
            cohort.add_person(test, &mut rows, &is_blank);
        }
        cohort.students.sort_unstable();
        test.provenance.set_aside.sort_by_key(|row| row.row);
        cohort.put_class_first(test, &is_blank);
        cohort
    }

    fn put_class_first(&mut self, test: &mut Test, is_blank: &[bool]) {
        let mut is_in_class = vec![false; test.sittings().len()];
        for &sitting in &self.students {
            is_in_class[sitting] = !is_blank[sitting];
        }
        self.size = is_in_class.iter().filter(|&&is_in| is_in).count();
        if !is_in_class[self.size..].contains(&true) {
            return;
        }
        let order = test
            .sitting_ids()
            .sorted_by_key(|&sitting| !is_in_class[sitting])
            .collect_vec();
        let moved_to = test.reorder(&order);
        let lists = [
            &mut self.students,
            &mut self.absent,
            &mut self.unscored,
            &mut self.unordered,
        ];
        for sitting in lists.into_iter().chain(self.retakes.values_mut()).flatten() {
            *sitting = moved_to[*sitting];
        }
        self.retakes = self
            .retakes
            .drain()
            .map(|(_, attempts)| (attempts[0], attempts))
            .collect();
    }

    /// Takes the rows that share one ID.
    fn add_person(&mut self, test: &mut Test, rows: &mut Vec<SittingId>, is_blank: &[bool]) {
        self.remove_unsat(test, rows, is_blank);
        if rows.len() > 1 && test.responses().has_retakes && are_attempts(test, rows) {
            self.keep_first_attempt(test, rows);
        } else if rows.len() > 1 {
            self.remove_copies(test, rows);
        }
        for &row in rows.iter() {
            let sitting = &test.sittings()[row];
            if sitting.status == Status::NoKey {
                self.unscored.push(row);
            } else {
                self.students.push(row);
            }
            if rows.len() > 1 {
                test.withhold(row, Hold::DuplicateId);
            } else if sitting.id.is_empty()
                && !test.responses().is_anonymous
                && sitting.hold != Some(Hold::DisputedId)
            {
                test.withhold(row, Hold::NoId);
            }
        }
    }

    /// A person none of whose rows was sat is absent.
    fn remove_unsat(&mut self, test: &mut Test, rows: &mut Vec<SittingId>, is_blank: &[bool]) {
        let was_sat = |test: &Test, row: SittingId| match test.sittings()[row].status {
            Status::Unstated => !is_blank[row],
            Status::Submitted | Status::NoKey => true,
            Status::Unfinished | Status::Absent | Status::Excused => false,
        };
        let is_nobody = |sitting: &Sitting| sitting.id.is_empty() && sitting.name.is_empty();
        let excusal = rows
            .iter()
            .copied()
            .find(|&row| test.sittings()[row].status == Status::Excused);
        let absence = excusal
            .or(Some(rows[0]))
            .filter(|_| !rows.iter().any(|&row| was_sat(test, row)));
        self.absent
            .extend(absence.filter(|&row| !is_nobody(&test.sittings()[row])));
        rows.retain(|&row| {
            if was_sat(test, row) {
                return true;
            }
            let sitting = &test.sittings()[row];
            if sitting.status == Status::Unfinished {
                set_aside(test, row, Aside::Unfinished);
            } else if is_nobody(sitting) {
                set_aside(test, row, Aside::Nobody);
            } else if absence != Some(row) {
                set_aside(test, row, Aside::BlankBesideAnother);
            }
            false
        });
    }

    fn keep_first_attempt(&mut self, test: &mut Test, rows: &mut Vec<SittingId>) {
        let sequence = |row: SittingId| test.sittings()[row].sequence;
        if rows.iter().all(|&row| sequence(row).is_some()) {
            // A date may be read in two ways, which must agree on the order.
            rows.sort_by_key(|&row| sequence(row).map(|Sequence([likelier, _])| likelier));
            if !rows
                .iter()
                .map(|&row| sequence(row).map(|Sequence([_, other])| other))
                .is_sorted()
            {
                self.unordered.push(rows[0]);
            }
        }
        self.retakes.insert(rows[0], rows.clone());
        for later in rows.drain(1..) {
            set_aside(test, later, Aside::LaterAttempt);
        }
    }

    fn remove_copies(&mut self, test: &mut Test, rows: &mut Vec<SittingId>) {
        let first = rows[0];
        rows.retain(|&row| {
            if row == first || !is_copy(test, first, row) {
                return true;
            }
            self.copies.push(test.sittings()[row].id.clone());
            set_aside(test, row, Aside::Copy);
            false
        });
    }

    /// A student's finished attempts, in order.
    pub fn attempts<'a>(&'a self, first: &'a SittingId) -> &'a [SittingId] {
        self.retakes
            .get(first)
            .map_or(std::slice::from_ref(first), Vec::as_slice)
    }

    /// Every student's finished attempts.
    pub fn finished(&self) -> impl Iterator<Item = SittingId> {
        self.students
            .iter()
            .flat_map(|student| self.attempts(student))
            .copied()
    }

    pub fn has_retakes(&self) -> bool {
        !self.retakes.is_empty()
    }

    /// Whether a sitting enters the statistics.
    pub fn is_in_class(&self, sitting: SittingId) -> bool {
        sitting.index() < self.size
    }
}

/// The sittings of a test, grouped by their IDs.
struct SameIds {
    /// The first with each ID, and all that have none.
    firsts: Vec<SittingId>,
    /// The others, by the first.
    repeats: FxHashMap<SittingId, Vec<SittingId>>,
}

impl SameIds {
    fn find(test: &Test) -> Self {
        let count = test.sittings().len();
        let mut first_with_id = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let mut found = Self {
            firsts: Vec::with_capacity(count),
            repeats: FxHashMap::default(),
        };
        for (row, sitting) in test.sitting_ids().zip(test.sittings()) {
            let first = if sitting.id.is_empty() {
                row
            } else {
                *first_with_id
                    .entry(StudentKey::of(&sitting.id))
                    .or_insert(row)
            };
            if first == row {
                found.firsts.push(row);
            } else {
                found.repeats.entry(first).or_default().push(row);
            }
        }
        found
    }
}

fn set_aside(test: &mut Test, row: SittingId, reason: Aside) {
    let sitting = &test.sittings()[row];
    let entry = SetAside {
        row: sitting.row + 1,
        id: Private::new(sitting.id.clone()),
        reason,
    };
    test.provenance.set_aside.push(entry);
}

fn is_copy(test: &Test, first: SittingId, row: SittingId) -> bool {
    let (original, other) = (&test.sittings()[first], &test.sittings()[row]);
    let is_alike = |answers: &Answers| {
        answers.of(first).answer == answers.of(row).answer
            && answers.of(first).award == answers.of(row).award
    };
    original.status != Status::NoKey
        && (&original.name, original.version) == (&other.name, other.version)
        && test.responses().answers.iter().all(is_alike)
}

/// Rows with one ID are two people if their addresses differ, or if they go by a name and began at
/// the same moment.
fn are_attempts(test: &Test, rows: &[SittingId]) -> bool {
    let sittings = || rows.iter().map(|&row| &test.sittings()[row]);
    let emails = sittings()
        .filter_map(|sitting| sitting.contact.as_ref())
        .filter(|contact| !contact.email.is_empty());
    let mut starts = sittings()
        .filter(|sitting| sitting.id == sitting.name)
        .filter_map(|sitting| Some(sitting.sequence?.0));
    sittings().all(|sitting| sitting.status != Status::NoKey)
        && emails
            .map(|contact| StudentKey::of(&contact.email))
            .all_equal()
        && starts.all_unique()
}

fn blank_sheets(test: &Test) -> Vec<bool> {
    // Nearly everyone has answered one of the first few items, and drops out of the search.
    let mut blank = test.sitting_ids().collect_vec();
    for answers in &test.responses().answers {
        blank.retain(|&sitting| {
            let response = answers.of(sitting);
            let has_points = match response.award {
                Some(Award::Adjusted { points } | Award::Exported(points)) => points > 0.0,
                _ => false,
            };
            matches!(response.answer, Answer::Omitted | Answer::NotShown) && !has_points
        });
    }
    let mut is_blank = vec![false; test.sittings().len()];
    for sitting in blank {
        is_blank[sitting] = true;
    }
    is_blank
}
