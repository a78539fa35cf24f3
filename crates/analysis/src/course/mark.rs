//! A course mark from its tests' marks of record.

use exam::{Diagnostic, Figure, Hold, Place};
use itertools::Itertools;
use serde::Serialize;

use super::{CourseStudent, Member};
use crate::diagnostics::withheld_marks;
use crate::scale::{Scale, Threshold};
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

pub(super) fn award(
    place: &Place,
    rule: &CourseRule,
    members: &[Member],
    combined: &[bool],
    is_whole: bool,
    students: &mut [CourseStudent],
    diagnostics: &mut Vec<Diagnostic>,
) -> CourseMarks {
    let out_of = rule.scale.out_of.unwrap_or(100.0);
    let weight = |test: usize| members[test].weighting.weight.unwrap_or(1.0);
    let resits_of = |test: usize| {
        (0..members.len()).filter(move |&resit| {
            members[resit]
                .weighting
                .resit_of
                .as_ref()
                .is_some_and(|name| name.eq_ignore_ascii_case(&members[test].summary.name))
        })
    };
    let counted = (0..members.len())
        .filter(|&test| members[test].weighting.resit_of.is_none() && weight(test) > 0.0)
        .collect_vec();
    let mut faults = Vec::new();
    for (test, Member { summary, weighting, standings }) in members.iter().enumerate() {
        let out_of = standings.iter().find_map(|standing| standing.out_of.get()).unwrap_or(f64::INFINITY);
        let (cause, remedy) = match &weighting.resit_of {
            Some(_) if !counted.iter().any(|&first| resits_of(first).contains(&test)) => (
                "is a resit of no test that counts",
                "Give resit_of the name of the first sitting's file, without its ending.",
            ),
            Some(_) if weighting.resit_cap.is_some_and(|cap| cap.on(out_of) > out_of) => {
                ("has a resit_cap above its full marks", "For a percentage, write it as in resit_cap = \"40%\".")
            }
            None if weighting.has_twin && weight(test) > 0.0 => (
                "shares its name with another file, and may be the same test twice",
                "Delete or ignore one, or rename it.",
            ),
            _ => continue,
        };
        faults.push(place.warning(format!("{} {cause}.", summary.name), remedy));
    }
    let is_sound = is_whole
        && faults.is_empty()
        && counted.iter().all(|&test| combined[test] && resits_of(test).all(|resit| combined[resit]));
    diagnostics.extend(faults);

    for student in students.iter_mut() {
        let results = || {
            counted
                .iter()
                .flat_map(|&test| resits_of(test).chain([test]))
                .filter_map(|test| student.tests[test].as_ref())
        };
        if is_sound && results().next().is_none() {
            continue;
        }
        if !is_sound || student.is_doubtful || results().any(|result| result.withheld.is_some()) {
            student.withheld = Some(if is_sound && student.is_doubtful { Hold::OtherId } else { Hold::TestMark });
            continue;
        }
        // A resit can only help, and a test that was missed counts as 0.
        let share = |test: usize| {
            let result = student.tests[test].as_ref()?;
            let (mark, out_of) = (result.mark.get()?, result.out_of.get()?);
            Some(
                members[test]
                    .weighting
                    .resit_cap
                    .filter(|_| members[test].weighting.resit_of.is_some())
                    .map_or(mark, |cap| mark.min(cap.on(out_of)))
                    / out_of,
            )
        };
        let shares = counted
            .iter()
            .map(|&test| {
                (resits_of(test).chain([test]).filter_map(share).reduce(f64::max).unwrap_or(0.0), weight(test))
            })
            .collect_vec();
        let mark = rule.scale.round(out_of * best_mean(&shares, rule.best.unwrap_or(usize::MAX)), out_of);
        (student.mark, student.passed, student.grade) =
            (mark.into(), rule.scale.passes(mark, out_of), rule.scale.grade(mark, out_of).map(String::from));
    }

    let withheld = students.iter().filter_map(|student| Some((student.withheld?, &student.id))).into_group_map();
    for (hold, ids) in withheld.iter().sorted() {
        diagnostics.push(withheld_marks(place, "course mark", ids.len(), *hold).naming(ids));
    }
    let decided = students.iter().filter_map(|student| student.passed).collect_vec();
    CourseMarks {
        out_of,
        best: rule.best,
        weights: counted.iter().map(|&test| (members[test].summary.name.clone(), weight(test))).collect(),
        spread: Spread::of(students.iter().map(|student| student.mark.or_nan() / out_of)),
        pass_rate: (decided.iter().filter(|&&passed| passed).count() as f64 / decided.len() as f64).into(),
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
