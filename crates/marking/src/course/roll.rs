//! Matching students across tests, without ever joining strangers.

use std::cmp::Ordering;

use exam::names::{is_same_name, names_disagree};
use exam::{Diagnostic, Hold, Place, StudentKey, Text};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use wording::problem::MarkProblem;

use super::Part;
use crate::lines::Entry;

/// The students of a course.
pub struct Roll {
    /// For each test, whether it is joined with the others.
    pub combined: Vec<bool>,
    /// In the order of their IDs.
    pub students: Vec<Enrolled>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub struct Enrolled {
    pub id: Text,
    pub name: Text,
    pub platform_id: Text,
    /// For each test, the place of the student's entry in it; `None` where the student did not sit.
    pub tests: Vec<Option<usize>>,
    /// The tests from which the student is excused.
    pub excused: Vec<usize>,
    /// Whether some of the student's results may stand under another ID.
    pub(super) is_doubtful: bool,
    /// Whether the tests give this ID names that may be different people's.
    has_several_names: bool,
}

impl Roll {
    /// The place of whoever is certainly the student who has this ID in this test.
    pub fn find(&self, test: usize, id: &StudentKey) -> Option<usize> {
        let found = self
            .students
            .binary_search_by(|student| order(&StudentKey::of(&student.id), id))
            .ok()?;
        let student = &self.students[found];
        (student.tests[test].is_some() && !student.has_several_names).then_some(found)
    }
}

fn order(a: &StudentKey, b: &StudentKey) -> Ordering {
    alphanumeric_sort::compare_str(a.as_str(), b.as_str()).then(a.cmp(b))
}

type People<'a> = FxHashMap<StudentKey, &'a Entry>;

enum Objection {
    RowNumbers,
    FewInCommon,
    Names(Vec<Text>),
}

fn people<'a>(part: &Part<'a>) -> People<'a> {
    part.entries
        .iter()
        .filter(|entry| !entry.id.is_empty() && entry.withheld != Some(Hold::DuplicateId))
        .map(|entry| (StudentKey::of(&entry.id), *entry))
        .collect()
}

fn is_row_numbered(people: &People<'_>) -> bool {
    let number = |id: &Text| {
        id.parse::<usize>()
            .ok()
            .filter(|number| number.to_string() == *id)
    };
    people.values().all(|person| {
        person.name.is_empty() && number(&person.id).is_some_and(|number| number <= people.len())
    })
}

fn objection(course: &People<'_>, test: &People<'_>) -> Option<Objection> {
    let shared = test
        .iter()
        .filter_map(|(key, person)| Some((person, course.get(key)?)))
        .collect_vec();
    let clashes = shared
        .iter()
        .filter(|(a, b)| names_disagree(&a.name, &b.name))
        .map(|(person, _)| person.id.clone())
        .sorted()
        .collect_vec();
    if is_row_numbered(test) || is_row_numbered(course) {
        Some(Objection::RowNumbers)
    } else if shared.len() * 2 < test.len().min(course.len()).max(1) {
        Some(Objection::FewInCommon)
    } else {
        (!clashes.is_empty()).then_some(Objection::Names(clashes))
    }
}

/// `force` combines the tests even if their students seem to be strangers.
pub fn join(place: &Place, parts: &[Part<'_>], force: bool) -> Roll {
    let (combined, mut diagnostics) = choose_tests(place, parts, force);
    let mut students = enrol(parts, &combined);
    keep_one_kind_of_id(&mut students);
    diagnostics.extend(split_people(place, parts, &mut students));
    Roll {
        combined,
        students,
        diagnostics,
    }
}

/// Whether each test has the course's students, and why the others are left out.
fn choose_tests(place: &Place, parts: &[Part<'_>], force: bool) -> (Vec<bool>, Vec<Diagnostic>) {
    let rolls = parts.iter().map(people).collect_vec();
    let mut diagnostics = Vec::new();
    // Start from the test whose students turn up most in the others, and add those that fit.
    let appearances = rolls.iter().flat_map(People::keys).counts();
    let by_reach = (0..parts.len())
        .sorted_by_key(|&test| {
            std::cmp::Reverse(
                rolls[test]
                    .keys()
                    .map(|id| appearances[id] - 1)
                    .sum::<usize>(),
            )
        })
        .collect_vec();
    let (mut combined, mut everyone) = (vec![false; parts.len()], People::default());
    let (mut row_numbered, mut of_strangers) = (Vec::new(), Vec::new());
    for (rank, &test) in by_reach.iter().enumerate() {
        let name = parts[test].name;
        match objection(&everyone, &rolls[test]).filter(|_| rank > 0 && !force) {
            Some(Objection::RowNumbers) => row_numbered.push(name.into()),
            Some(Objection::FewInCommon) => of_strangers.push(name.into()),
            Some(Objection::Names(ids)) => {
                diagnostics.push(
                    place
                        .has(MarkProblem::NamesClash {
                            name: name.into(),
                            ids: ids.len(),
                        })
                        .naming(ids),
                );
            }
            None => {
                combined[test] = true;
                for (key, &person) in &rolls[test] {
                    everyone
                        .entry(key.clone())
                        .and_modify(|known| {
                            *known = if known.name.is_empty() { person } else { known }
                        })
                        .or_insert(person);
                }
            }
        }
    }
    if !row_numbered.is_empty() {
        diagnostics.push(place.has(MarkProblem::IdsAreRowNumbers {
            tests: row_numbered,
        }));
    }
    if !of_strangers.is_empty() {
        diagnostics.push(place.has(MarkProblem::FewStudentsInCommon {
            tests: of_strangers,
        }));
    }

    (combined, diagnostics)
}

fn enrol(parts: &[Part<'_>], combined: &[bool]) -> Vec<Enrolled> {
    let mut students: FxHashMap<StudentKey, Enrolled> = FxHashMap::default();
    for (test, part) in parts.iter().enumerate().filter(|&(test, _)| combined[test]) {
        for (place, entry) in part
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| !entry.id.is_empty())
        {
            let student = students
                .entry(StudentKey::of(&entry.id))
                .or_insert_with(|| Enrolled {
                    id: entry.id.clone(),
                    platform_id: entry.platform_id.clone(),
                    tests: vec![None; parts.len()],
                    ..Enrolled::default()
                });
            // The longer spelling of a number is the one that has kept its zeros.
            if entry.id.len() > student.id.len() && student.platform_id == student.id {
                (student.id, student.platform_id) = (entry.id.clone(), entry.platform_id.clone());
            }
            if student.name.is_empty() {
                student.name = entry.name.clone();
            }
            student.has_several_names |= !is_same_name(&student.name, &entry.name)
                || entry.withheld == Some(Hold::DuplicateId);
            student.excused.extend(entry.is_excused.then_some(test));
            student.tests[test] =
                (entry.mark.is_some() || entry.withheld.is_some()).then_some(place);
        }
    }
    students
        .into_iter()
        .sorted_by(|a, b| order(&a.0, &b.0))
        .map(|(_, student)| student)
        .collect()
}

/// Tests from different platforms may know their students by different things. The course's own IDs
/// then serve for all.
fn keep_one_kind_of_id(students: &mut [Enrolled]) {
    let is_email = |student: &Enrolled| student.platform_id.contains('@');
    if !students.iter().all(is_email)
        && !students
            .iter()
            .map(|student| student.platform_id == student.id)
            .all_equal()
    {
        students
            .iter_mut()
            .for_each(|student| student.platform_id = student.id.clone());
    }
}

/// One name under two IDs that never sat the same test is probably one student with a mistyped ID.
/// And a student who missed a test may own a row there that has no ID.
fn split_people(
    place: &Place,
    parts: &[Part<'_>],
    students: &mut [Enrolled],
) -> Option<Diagnostic> {
    for (test, part) in parts.iter().enumerate() {
        for name in part
            .entries
            .iter()
            .filter(|entry| entry.id.is_empty() && entry.withheld.is_some())
            .map(|entry| &entry.name)
            .unique()
        {
            students
                .iter_mut()
                .filter(|student| {
                    student.tests[test].is_none() && !names_disagree(&student.name, name)
                })
                .for_each(|student| student.is_doubtful = true);
        }
    }
    let incomplete = (0..students.len()).filter(|&at| {
        !students[at].name.is_empty()
            && students[at].tests.iter().any(Option::is_some)
            && students[at].tests.iter().any(Option::is_none)
    });
    let namesakes = incomplete
        .into_group_map_by(|&at| students[at].name.to_lowercase())
        .into_values()
        .filter(|same| same.len() == 2);
    let split = namesakes
        .filter(|pair| {
            students[pair[0]]
                .tests
                .iter()
                .zip(&students[pair[1]].tests)
                .all(|(a, b)| a.is_none() || b.is_none())
        })
        .sorted()
        .collect_vec();
    split
        .iter()
        .flatten()
        .for_each(|&at| students[at].is_doubtful = true);
    (!split.is_empty()).then(|| {
        place
            .has(MarkProblem::NameUnderTwoIds { names: split.len() })
            .naming(
                split
                    .iter()
                    .map(|pair| format!("{} / {}", students[pair[0]].id, students[pair[1]].id)),
            )
    })
}
