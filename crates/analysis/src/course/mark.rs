//! A course mark from its tests' marks of record.

use exam::problem::MarkProblem;
use exam::{Figure, Hold, Place};
use itertools::Itertools;
use serde::Serialize;

use super::matching::Matched;
use super::{CourseStudent, Member};

use crate::scale::{Scale, Threshold, pass_rate};
use crate::spread::Spread;

/// A test's part in the course mark.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weighting {
    /// 1 if not set.
    pub weight: Option<f64>,
    /// The test that this one is a second chance at.
    pub resit_of: Option<String>,
    pub resit_cap: Option<Threshold>,
    /// Whether another file of the folder has the same name but for its ending.
    pub has_twin: bool,
}

impl Weighting {
    pub(super) fn weight(&self) -> f64 {
        self.weight.unwrap_or(1.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CourseRule {
    /// How many of each student's tests count; all if not set.
    pub best: Option<usize>,
    /// Out of 100 if not set.
    pub scale: Scale,
}

#[derive(Clone, Debug, Serialize)]
pub struct CourseMarks {
    pub out_of: f64,
    pub best: Option<usize>,
    pub weights: Vec<(String, f64)>,
    /// As shares.
    pub spread: Spread,
    pub pass_rate: Figure,
    pub withheld: usize,
}

/// Which of a course's tests count, and how.
struct Counted<'a> {
    members: &'a [Member],
    /// Each test that counts, with its resits after it.
    groups: Vec<Vec<usize>>,
}

impl<'a> Counted<'a> {
    fn new(members: &'a [Member]) -> Self {
        let is_resit_of = |resit: usize, test: usize| {
            members[resit]
                .weighting
                .resit_of
                .as_ref()
                .is_some_and(|name| name.to_lowercase() == members[test].summary.name.to_lowercase())
        };
        let with_resits = |test: usize| {
            [test].into_iter().chain((0..members.len()).filter(|&resit| is_resit_of(resit, test))).collect()
        };
        let counts = |member: &Member| member.weighting.resit_of.is_none() && member.weighting.weight() > 0.0;
        Self { members, groups: members.iter().positions(counts).map(with_resits).collect() }
    }

    fn tests(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flatten().copied()
    }

    /// What is wrong with a test's part in the course mark.
    fn fault(&self, test: usize) -> Option<MarkProblem> {
        let Member { weighting, standings, summary } = &self.members[test];
        let out_of = standings.iter().find_map(|standing| standing.out_of.get()).unwrap_or(f64::INFINITY);
        match &weighting.resit_of {
            Some(_) if !self.tests().contains(&test) => {
                Some(MarkProblem::ResitOfNothing { test: summary.name.clone() })
            }
            Some(_) if weighting.resit_cap.is_some_and(|cap| cap.on(out_of) > out_of) => {
                Some(MarkProblem::ResitCapAboveFullMarks { test: summary.name.clone() })
            }
            None if weighting.has_twin && weighting.weight() > 0.0 => {
                Some(MarkProblem::TwinTests { test: summary.name.clone() })
            }
            _ => None,
        }
    }

    /// A student's share of each test's marks, with its weight. A resit can only help, and a test that was missed
    /// counts as 0.
    fn shares(&self, student: &CourseStudent) -> Vec<(f64, f64)> {
        let share = |&test: &usize| {
            let (result, weighting) = (student.tests[test].as_ref()?, &self.members[test].weighting);
            let (mark, out_of) = (result.mark.get()?, result.out_of.get()?);
            let cap = weighting.resit_cap.filter(|_| weighting.resit_of.is_some());
            Some(cap.map_or(mark, |cap| mark.min(cap.on(out_of))) / out_of)
        };
        let best = |tests: &Vec<usize>| {
            (tests.iter().filter_map(share).reduce(f64::max).unwrap_or(0.0), self.members[tests[0]].weighting.weight())
        };
        self.groups.iter().map(best).collect()
    }
}

/// `is_whole` says that no test that counts has failed to be read.
pub(super) fn award(
    place: &Place,
    rule: &CourseRule,
    members: &[Member],
    matched: &mut Matched,
    is_whole: bool,
) -> CourseMarks {
    let Matched { combined, students, diagnostics } = matched;
    let (counted, out_of) = (Counted::new(members), rule.scale.out_of.unwrap_or(100.0));

    let faults = (0..members.len()).filter_map(|test| counted.fault(test)).map(|fault| place.has(fault)).collect_vec();
    let for_everyone = (!is_whole)
        .then_some(Hold::TestMark)
        .or((!faults.is_empty()).then_some(Hold::UnclearPart))
        .or(counted.tests().any(|test| !combined[test]).then_some(Hold::NotCombined));
    diagnostics.extend(faults);

    for student in students.iter_mut() {
        let results = counted.tests().filter_map(|test| student.tests[test].as_ref()).collect_vec();
        if for_everyone.is_none() && results.is_empty() {
            continue;
        }
        // A student who seems to have missed a test may have returned a workbook that could not be read.
        let may_be_unread = |test: usize| student.tests[test].is_none() && members[test].summary.has_unread_files();
        let is_waiting = results.iter().any(|result| result.withheld.is_some()) || counted.tests().any(may_be_unread);
        student.withheld =
            for_everyone.or(student.is_doubtful.then_some(Hold::OtherId)).or(is_waiting.then_some(Hold::TestMark));
        if student.withheld.is_none() {
            let mark =
                rule.scale.round(out_of * best_mean(&counted.shares(student), rule.best.unwrap_or(usize::MAX)), out_of);
            student.mark = mark.into();
            student.passed = rule.scale.passes(mark, out_of);
            student.grade = rule.scale.grade(mark, out_of).map(String::from);
        }
    }

    let withheld = students.iter().filter_map(|student| Some((student.withheld?, &student.id))).into_group_map();
    for (hold, ids) in withheld.iter().sorted() {
        diagnostics.push(place.has(MarkProblem::CourseMarksWithheld { marks: ids.len(), hold: *hold }).naming(ids));
    }
    let weight = |member: &Member| (member.summary.name.clone(), member.weighting.weight());
    CourseMarks {
        out_of,
        best: rule.best,
        weights: counted.groups.iter().map(|tests| weight(&members[tests[0]])).collect(),
        spread: Spread::of(students.iter().map(|student| student.mark.or_nan() / out_of)),
        pass_rate: pass_rate(students.iter().map(|student| student.passed)),
        withheld: withheld.values().map(Vec::len).sum(),
    }
}

/// The highest weighted mean of any `count` of these (share, weight) pairs. With unequal weights
/// that need not be the highest shares, so this raises the mean until no choice beats it.
fn best_mean(tests: &[(f64, f64)], count: usize) -> f64 {
    let best_against = |mean: f64| {
        let gain = |&&(share, weight): &&(f64, f64)| weight * (share - mean);
        let (sum, weights) = tests
            .iter()
            .sorted_by(|a, b| gain(b).total_cmp(&gain(a)))
            .take(count)
            .fold((0.0, 0.0), |(sum, weights), (share, weight)| (sum + share * weight, weights + weight));
        sum / weights
    };
    std::iter::successors(Some(best_against(0.0)), |&mean| Some(best_against(mean)).filter(|&next| next > mean))
        .last()
        .unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_tests_are_those_that_give_the_highest_mean() {
        let tests = [(1.0, 1.0), (0.5, 10.0), (0.45, 1.0), (0.2, 3.0), (0.7, 2.0)];
        for count in 1..=tests.len() {
            let mean = |chosen: Vec<&(f64, f64)>| {
                chosen.iter().map(|(share, weight)| share * weight).sum::<f64>()
                    / chosen.iter().map(|(_, weight)| weight).sum::<f64>()
            };
            let by_trying_all = tests.iter().combinations(count).map(mean).fold(0.0, f64::max);
            assert!((best_mean(&tests, count) - by_trying_all).abs() < 1e-12, "best {count}");
        }
    }
}
