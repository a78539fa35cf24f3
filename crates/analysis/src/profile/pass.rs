//! Who passed, how sure that is, and the grades.

use exam::Figure;
use itertools::Itertools;
use scoring::Method;
use serde::Serialize;
use stats::reliability;

use crate::Results;
use crate::class::Class;
use crate::policy::Scoring;
use crate::scale::{Threshold, pass_rate};
use crate::spread::Spread;

#[derive(Clone, Debug, Serialize)]
pub struct Pass {
    pub pass_mark: f64,
    pub passed: usize,
    pub failed: usize,
    pub rate: Figure,
    /// At the pass mark, in marks.
    pub standard_error: Figure,
    pub borderline_passed: usize,
    pub borderline_failed: usize,
    /// The share who would get the same decision on a parallel test.
    pub consistency: Figure,
}

impl Pass {
    /// Whether a mark is within one standard error of the pass mark.
    pub(super) fn is_borderline(&self, mark: Figure) -> bool {
        (mark.or_nan() - self.pass_mark).abs() <= self.standard_error.or_nan()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    pub id: String,
    pub from: f64,
    pub students: usize,
    /// Of those who have a mark.
    pub share: Figure,
}

pub(super) fn pass(class: &Class<'_>, results: &Results, marks: &Spread) -> Option<Pass> {
    let out_of = results.out_of.get()?;
    let pass_mark = class.policy.scale.pass_mark?.on(out_of);
    let count = |passed| results.students.iter().filter(|student| student.passed == Some(passed)).count();
    let method = match class.policy.scoring {
        Some(Scoring::Method(method)) => method,
        Some(Scoring::Rule(rule)) if rule.wrong < 0.0 && results.reliability[&Method::Formula].alpha.is_some() => {
            Method::Formula
        }
        _ => Method::Dichotomous,
    };
    let found = results.reliability[&method];
    let moments = found.alpha_as_sat.get().or(found.alpha.get()).zip(marks.mean.get().zip(marks.sd.get()));
    let error = moments.map(|(alpha, (mean, sd))| {
        // The binomial shape holds only for scores that run from 0 to 1.
        let at_cut = reliability::error_at_cut(pass_mark / out_of, mean, sd * sd, alpha)
            .filter(|_| method == Method::Dichotomous);
        out_of * at_cut.unwrap_or(sd * (1.0 - alpha).sqrt())
    });
    let mut pass = Pass {
        pass_mark,
        passed: count(true),
        failed: count(false),
        rate: pass_rate(results.students.iter().map(|student| student.passed)),
        standard_error: error.into(),
        borderline_passed: 0,
        borderline_failed: 0,
        consistency: moments
            .and_then(|(alpha, (mean, sd))| reliability::decision_consistency((pass_mark / out_of - mean) / sd, alpha))
            .into(),
    };
    let borderline = |passed| {
        results
            .students
            .iter()
            .filter(|student| student.passed == Some(passed) && pass.is_borderline(student.mark))
            .count()
    };
    (pass.borderline_passed, pass.borderline_failed) = (borderline(true), borderline(false));
    Some(pass)
}

pub(super) fn grades(class: &Class<'_>, results: &Results) -> Vec<Grade> {
    let marked = results.students.iter().filter(|student| student.mark.is_some()).count();
    let grade = |(name, lowest): (&String, &Threshold)| {
        let students = results.students.iter().filter(|student| student.grade.as_deref() == Some(name)).count();
        Grade {
            id: name.clone(),
            from: lowest.on(results.out_of.or_nan()),
            students,
            share: (students as f64 / marked as f64).into(),
        }
    };
    class.policy.scale.grades.iter().map(grade).sorted_by(|a, b| b.from.total_cmp(&a.from)).collect()
}
