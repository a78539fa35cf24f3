//! The guessing check over a whole course.

use itertools::Itertools;
use scoring::{Method, Outcome};

use super::{CourseStudent, Member};
use crate::guessing::{self, Guessing, HARDEST, HardItem, Respondent};

/// The four hardest items of all the tests, with students ranked by their mean score.
pub(super) fn guessing(members: &[Member], students: &[CourseStudent], tests: &[usize]) -> Option<Guessing> {
    let candidates = tests
        .iter()
        .flat_map(|&test| members[test].summary.hardest.iter().enumerate().map(move |(at, item)| (test, at, item)));
    let hardest = Some(guessing::hardest(candidates, |(_, _, item)| item.difficulty))
        .filter(|hardest| hardest.len() == HARDEST)?;
    let respondent = |student: &CourseStudent| {
        let outcome = |&(test, at, _): &(usize, usize, &HardItem)| {
            student.tests[test]
                .as_ref()
                .filter(|_| student.score(test, Method::Dichotomous).is_some())
                .and_then(|result| result.hardest.get(at).copied())
                .unwrap_or(Outcome::NotShown)
        };
        let (mut ranks, mut count) = ([0.0; 2], 0.0);
        for (test, result) in
            student.tests.iter().enumerate().filter_map(|(test, result)| Some((test, result.as_ref()?)))
        {
            let Some(score) = result.scores[Method::Dichotomous].get() else { continue };
            let own = hardest.iter().filter(|(owner, ..)| *owner == test).map(|hard| (hard.2, outcome(hard)));
            let (total, possible) = guessing::without(score * result.possible, result.possible, own);
            (ranks, count) = ([ranks[0] + score, ranks[1] + total / possible.max(1e-3)], count + 1.0);
        }
        (count > 0.0).then(|| Respondent {
            rank: ranks[0] / count,
            rest_rank: ranks[1] / count,
            outcomes: std::array::from_fn(|at| outcome(&hardest[at])),
        })
    };
    let items = hardest
        .iter()
        .map(|&(test, _, item)| HardItem { id: format!("{}: {}", members[test].summary.name, item.id), ..item.clone() })
        .collect_vec();
    guessing::check(&items, &students.iter().filter_map(respondent).collect_vec())
}
