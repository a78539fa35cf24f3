//! The guessing check over a whole course.

use itertools::Itertools;
use marking::course::{Enrolled, Roll};
use results::guessing::{Guessing, HARDEST};
use scoring::{Method, Outcome};

use super::member::Member;
use crate::guessing::{self, HardItem, Respondent};

/// One of a test's hardest items.
struct Candidate<'a> {
    test: usize,
    /// Among that test's hardest.
    place: usize,
    item: &'a HardItem,
}

/// The four hardest items of all the `tests`, with students ranked by their mean score.
pub(super) fn guessing(members: &[Member], roll: &Roll, tests: &[usize]) -> Option<Guessing> {
    let of_test = |&test: &usize| {
        members[test]
            .summary
            .hardest
            .iter()
            .enumerate()
            .map(move |(place, item)| Candidate { test, place, item })
    };
    let hardest = guessing::hardest(tests.iter().flat_map(of_test), |hard| hard.item.difficulty);
    if hardest.len() < HARDEST {
        return None;
    }
    let named = |hard: &Candidate<'_>| HardItem {
        id: format!("{}: {}", members[hard.test].summary.name, hard.item.id),
        ..hard.item.clone()
    };
    let class = roll
        .students
        .iter()
        .filter_map(|student| respondent(members, &hardest, student))
        .collect_vec();
    guessing::check(&hardest.iter().map(named).collect_vec(), &class)
}

fn respondent(
    members: &[Member],
    hardest: &[Candidate<'_>],
    student: &Enrolled,
) -> Option<Respondent> {
    let scored = |test: usize| {
        let standing = &members[test].standings[student.tests[test]?];
        Some((standing, standing.own_scores()?[Method::Dichotomous].get()?))
    };
    let outcome = |hard: &Candidate<'_>| {
        scored(hard.test)
            .and_then(|(standing, _)| standing.hardest.get(hard.place).copied())
            .unwrap_or(Outcome::NotShown)
    };
    let (mut rank, mut rest_rank, mut tests) = (0.0, 0.0, 0.0);
    for test in 0..members.len() {
        let Some((standing, score)) = scored(test) else {
            continue;
        };
        let own = hardest
            .iter()
            .filter(|hard| hard.test == test)
            .map(|hard| (hard.item, outcome(hard)));
        let (total, possible) =
            guessing::without(score * standing.possible, standing.possible, own);
        rank += score;
        rest_rank += total / possible.max(1e-3);
        tests += 1.0;
    }
    (tests > 0.0).then(|| Respondent {
        rank: rank / tests,
        rest_rank: rest_rank / tests,
        outcomes: std::array::from_fn(|place| outcome(&hardest[place])),
    })
}
