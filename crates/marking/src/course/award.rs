//! The weighted mean of each student's tests, with resits and caps.

use exam::{Diagnostic, Figure, Hold, Place};
use itertools::Itertools;
use wording::problem::MarkProblem;

use super::roll::Roll;
use super::{Enrolled, Part};
use crate::scale::Scale;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CourseRule {
    /// How many of each student's tests count; all if not set.
    pub best: Option<usize>,
    /// Out of 100 if not set.
    pub scale: Scale,
}

/// The marks of a course.
pub struct Awards {
    pub out_of: f64,
    /// The tests that count, without their resits.
    pub counted: Vec<usize>,
    /// For each student of the roll.
    pub marks: Vec<CourseMark>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A student who sat nothing has neither a mark nor a hold.
#[derive(Clone, Debug, Default)]
pub struct CourseMark {
    pub mark: Figure,
    pub passed: Option<bool>,
    pub grade: Option<String>,
    pub withheld: Option<Hold>,
}

/// A student's share of one test's marks.
#[derive(Clone, Copy, Debug)]
pub struct WeightedShare {
    /// The test that counts, and the one that gave the share: itself or a resit. That is `None` if
    /// the student sat neither.
    pub test: usize,
    pub from: Option<usize>,
    pub share: f64,
    pub weight: f64,
}

/// Which of a course's tests count, and how.
struct Counted<'a> {
    parts: &'a [Part<'a>],
    /// Each test that counts, with its resits after it.
    groups: Vec<Vec<usize>>,
    /// For each test, whether students may be missing from it as a file was unreadable or cut
    /// short.
    may_lack_students: Vec<bool>,
}

impl<'a> Counted<'a> {
    fn new(parts: &'a [Part<'a>]) -> Self {
        let is_resit_of = |resit: usize, test: usize| {
            parts[resit]
                .weighting
                .resit_of
                .as_ref()
                .is_some_and(|name| name.to_lowercase() == parts[test].name.to_lowercase())
        };
        let with_resits = |test: usize| {
            [test]
                .into_iter()
                .chain((0..parts.len()).filter(|&resit| is_resit_of(resit, test)))
                .collect()
        };
        let counts =
            |part: &Part<'_>| part.weighting.resit_of.is_none() && part.weighting.weight() > 0.0;
        let may_lack_students = |part: &Part<'_>| {
            part.has_unread_files
                || part
                    .entries
                    .iter()
                    .any(|entry| entry.withheld == Some(Hold::CutShort))
        };
        Self {
            parts,
            groups: parts.iter().positions(counts).map(with_resits).collect(),
            may_lack_students: parts.iter().map(may_lack_students).collect(),
        }
    }

    fn tests(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flatten().copied()
    }

    /// What is wrong with a test's part in the course mark.
    fn fault(&self, test: usize, rule: &CourseRule, roll: &Roll) -> Option<MarkProblem> {
        let Part {
            weighting,
            entries,
            name,
            ..
        } = &self.parts[test];
        let out_of = entries
            .iter()
            .find_map(|entry| entry.out_of.get())
            .unwrap_or(f64::INFINITY);
        match &weighting.resit_of {
            Some(_) if !self.tests().contains(&test) => Some(MarkProblem::ResitOfNothing {
                test: name.to_string(),
            }),
            Some(_)
                if weighting
                    .resit_cap
                    .is_some_and(|cap| cap.on(out_of) > out_of) =>
            {
                Some(MarkProblem::ResitCapAboveFullMarks {
                    test: name.to_string(),
                })
            }
            None if weighting.has_twin && weighting.weight() > 0.0 => {
                Some(MarkProblem::TwinTests {
                    test: name.to_string(),
                })
            }
            None if weighting.weight.is_none() && rule.best.is_none() => {
                let is_known = roll.combined[test] && !self.may_lack_students[test];
                (is_known && self.may_be_second_sitting(test, roll)).then(|| {
                    MarkProblem::SatByFew {
                        test: name.to_string(),
                    }
                })
            }
            _ => None,
        }
    }

    /// Whether a test has far fewer students than another, or none of the same, so that most would
    /// get 0 for it.
    fn may_be_second_sitting(&self, test: usize, roll: &Roll) -> bool {
        let sat = |student: &Enrolled, tests: &[usize]| {
            tests
                .iter()
                .any(|&test| student.tests[test].is_some() || student.excused.contains(&test))
        };
        let count = |tests: &[usize]| {
            roll.students
                .iter()
                .filter(|student| sat(student, tests))
                .count()
        };
        let Some(own) = self.groups.iter().find(|tests| tests[0] == test) else {
            return false;
        };
        let students = count(own);
        self.groups
            .iter()
            .filter(|other| other[0] != test)
            .any(|other| {
                let is_apart = || {
                    !roll
                        .students
                        .iter()
                        .any(|student| sat(student, own) && sat(student, other))
                };
                let others = count(other);
                students * 2 < others || students <= others && is_apart()
            })
    }

    /// Why one student's mark must wait, if it must.
    fn hold(&self, student: &Enrolled) -> Option<Hold> {
        let is_waiting = |test: usize| match student.tests[test] {
            Some(entry) => self.parts[test].entries[entry].withheld.is_some(),
            None => self.may_lack_students[test] && !student.excused.contains(&test),
        };
        student
            .is_doubtful
            .then_some(Hold::OtherId)
            .or(self.tests().any(is_waiting).then_some(Hold::TestMark))
    }

    /// A student's share of each test's marks, with its weight. A resit can only help, and a test
    /// that was missed counts as 0, unless the student is excused from it.
    fn shares(&self, student: &Enrolled) -> Vec<WeightedShare> {
        let share = |&test: &usize| {
            let (result, weighting) = (
                self.parts[test].entries[student.tests[test]?],
                self.parts[test].weighting,
            );
            let (mark, out_of) = (result.mark.get()?, result.out_of.get()?);
            let cap = weighting.resit_cap.filter(|_| weighting.resit_of.is_some());
            Some(cap.map_or(mark, |cap| mark.min(cap.on(out_of))) / out_of)
        };
        let best = |tests: &Vec<usize>| {
            let sat = tests
                .iter()
                .rev()
                .filter_map(|test| Some((*test, share(test)?)));
            let best = sat.max_by(|a, b| a.1.total_cmp(&b.1));
            let is_excused = best.is_none() && student.excused.contains(&tests[0]);
            (!is_excused).then(|| WeightedShare {
                test: tests[0],
                from: best.map(|(test, _)| test),
                share: best.map_or(0.0, |(_, share)| share),
                weight: self.parts[tests[0]].weighting.weight(),
            })
        };
        self.groups.iter().filter_map(best).collect()
    }
}

/// Tests' marks are held to nine decimals, so thirds that make exactly 50 come to 49.999999998.
/// `magnification` is the most by which the course's scale enlarges such an error.
fn without_dust(mark: f64, magnification: f64) -> f64 {
    let round = (mark * 1e4).round() / 1e4;
    if (mark - round).abs() <= 1e-9 * magnification {
        round
    } else {
        mark
    }
}

/// One student's share of each test that counts for them, and the mean that gives their mark.
pub fn working(
    rule: &CourseRule,
    parts: &[Part<'_>],
    student: &Enrolled,
) -> (Vec<WeightedShare>, f64) {
    let shares = Counted::new(parts).shares(student);
    let mean = best_mean(&shares, rule.best.unwrap_or(usize::MAX));
    (shares, mean)
}

/// `is_whole` says that no test that counts has failed to be read.
pub fn award(
    place: &Place,
    rule: &CourseRule,
    parts: &[Part<'_>],
    roll: &Roll,
    is_whole: bool,
) -> Awards {
    let (counted, out_of) = (Counted::new(parts), rule.scale.out_of.unwrap_or(100.0));
    let mut diagnostics = (0..parts.len())
        // A resit of a test that could not be read only seems to be a resit of nothing.
        .filter_map(|test| counted.fault(test, rule, roll).filter(|_| is_whole))
        .map(|fault| place.has(fault))
        .collect_vec();
    let for_everyone = if !is_whole {
        Some(Hold::TestMark)
    } else if !diagnostics.is_empty() {
        Some(Hold::UnclearPart)
    } else {
        counted
            .tests()
            .any(|test| !roll.combined[test])
            .then_some(Hold::NotCombined)
    };
    let marked = counted.tests().flat_map(|test| &parts[test].entries);
    let smallest_out_of = marked
        .filter_map(|entry| entry.out_of.get())
        .fold(out_of, f64::min);
    // A mistyped ID in an excusal excuses nobody, and would leave the real student with 0.
    let is_stranger = |student: &&Enrolled| {
        !student.excused.is_empty()
            && student.name.is_empty()
            && student.tests.iter().all(Option::is_none)
            && student.excused.len() < counted.groups.len()
    };
    let strangers = roll.students.iter().filter(is_stranger).collect_vec();
    let may_be_excused = |student: &Enrolled| {
        let mut tests = strangers.iter().flat_map(|stranger| &stranger.excused);
        tests.any(|test| student.tests[*test].is_none() && !student.excused.contains(test))
    };
    let award_to = |student: &Enrolled| {
        if for_everyone.is_none() && counted.tests().all(|test| student.tests[test].is_none()) {
            return CourseMark::default();
        }
        if let Some(hold) = for_everyone
            .or(counted.hold(student))
            .or(may_be_excused(student).then_some(Hold::OtherId))
        {
            return CourseMark {
                withheld: Some(hold),
                ..CourseMark::default()
            };
        }
        let mean = best_mean(&counted.shares(student), rule.best.unwrap_or(usize::MAX));
        let mark = rule.scale.round(
            without_dust(out_of * mean, out_of / smallest_out_of),
            out_of,
        );
        CourseMark {
            mark: mark.into(),
            passed: rule.scale.passes(mark, out_of),
            grade: rule.scale.grade(mark, out_of).map(String::from),
            withheld: None,
        }
    };
    let marks = roll.students.iter().map(award_to).collect_vec();
    if !strangers.is_empty() {
        diagnostics.push(
            place
                .has(MarkProblem::ExcusedStranger {
                    students: strangers.len(),
                })
                .naming(strangers.iter().map(|student| &student.id)),
        );
    }
    let withheld = marks
        .iter()
        .zip(&roll.students)
        .filter_map(|(mark, student)| Some((mark.withheld?, &student.id)));
    for (hold, ids) in withheld.into_group_map().into_iter().sorted() {
        diagnostics.push(
            place
                .has(MarkProblem::CourseMarksWithheld {
                    marks: ids.len(),
                    why: hold.words(),
                })
                .naming(ids),
        );
    }
    Awards {
        out_of,
        counted: counted.groups.iter().map(|tests| tests[0]).collect(),
        marks,
        diagnostics,
    }
}

/// The highest weighted mean of any `count` of these. With unequal weights
/// that need not be the highest shares, so this raises the mean until no choice beats it.
fn best_mean(tests: &[WeightedShare], count: usize) -> f64 {
    let best_against = |mean: f64| {
        let gain = |test: &WeightedShare| test.weight * (test.share - mean);
        let (sum, weights) = tests
            .iter()
            .sorted_by(|a, b| gain(b).total_cmp(&gain(a)))
            .take(count)
            .fold((0.0, 0.0), |(sum, weights), test| {
                (sum + test.share * test.weight, weights + test.weight)
            });
        sum / weights
    };
    std::iter::successors(Some(best_against(0.0)), |&mean| {
        Some(best_against(mean)).filter(|&next| next > mean)
    })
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
                chosen
                    .iter()
                    .map(|(share, weight)| share * weight)
                    .sum::<f64>()
                    / chosen.iter().map(|(_, weight)| weight).sum::<f64>()
            };
            let by_trying_all = tests
                .iter()
                .combinations(count)
                .map(mean)
                .fold(0.0, f64::max);
            assert!(
                (best_mean(
                    &tests.map(|(share, weight)| WeightedShare {
                        test: 0,
                        from: None,
                        share,
                        weight
                    }),
                    count
                ) - by_trying_all)
                    .abs()
                    < 1e-12,
                "best {count}"
            );
        }
    }
}
