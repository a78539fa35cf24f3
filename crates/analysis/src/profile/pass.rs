//! Who passed, how sure that is, and the grades.

use itertools::Itertools;
use marking::policy::Scoring;
use marking::scale::Threshold;
use marking::{Class, Mark, usual_out_of};
use results::profile::{Grade, Pass};
use results::spread::Spread;
use scoring::Method;
use stats::reliability;

use crate::scores::Scores;
use crate::spread::pass_rate;

pub(super) fn pass(
    class: &Class<'_>,
    scores: &Scores,
    marks: &[Mark],
    shares: &Spread,
    pass_mark: f64,
) -> Option<Pass> {
    let out_of = usual_out_of(marks)?;

    let with_decision = |passed| {
        marks
            .iter()
            .filter(move |mark| mark.passed() == Some(passed))
    };
    let method = match class.policy.scoring {
        Some(Scoring::Method(method)) => method,
        Some(Scoring::Rule(rule))
            if rule.wrong < 0.0 && scores.reliability(Method::Formula).alpha.is_some() =>
        {
            Method::Formula
        }
        _ => Method::Dichotomous,
    };
    let found = scores.reliability(method);
    let moments = found
        .alpha_as_sat
        .get()
        .or(found.alpha.get())
        .zip(shares.mean.get().zip(shares.sd.get()));
    let error = moments.map(|(alpha, (mean, sd))| {
        // The binomial shape holds only for scores that run from 0 to 1.
        let at_cut = reliability::error_at_cut(pass_mark / out_of, mean, sd * sd, alpha)
            .filter(|_| method == Method::Dichotomous && class.policy.scaling.is_none());
        out_of * at_cut.unwrap_or(sd * (1.0 - alpha).sqrt())
    });
    let pass = Pass {
        pass_mark,
        passed: with_decision(true).count(),
        failed: with_decision(false).count(),
        rate: pass_rate(marks.iter().map(Mark::passed)),
        standard_error: error.into(),
        borderline_passed: 0,
        borderline_failed: 0,
        consistency: moments
            .and_then(|(alpha, (mean, sd))| {
                reliability::decision_consistency((pass_mark / out_of - mean) / sd, alpha)
            })
            .into(),
    };
    let borderline = |passed| {
        with_decision(passed)
            .filter(|mark| pass.is_borderline(mark.value.into()))
            .count()
    };
    Some(Pass {
        borderline_passed: borderline(true),
        borderline_failed: borderline(false),
        ..pass
    })
}

pub(super) fn grades(class: &Class<'_>, marks: &[Mark]) -> Vec<Grade> {
    let marked = marks.iter().filter_map(Mark::of_record).count();
    let out_of = usual_out_of(marks).unwrap_or(f64::NAN);
    let grade = |(name, lowest): (&String, &Threshold)| {
        let students = marks
            .iter()
            .filter(|mark| mark.grade(&class.policy.scale) == Some(name))
            .count();
        Grade {
            id: name.clone(),
            from: lowest.on(out_of),
            students,
            share: (students as f64 / marked as f64).into(),
        }
    };
    class
        .policy
        .scale
        .grades
        .iter()
        .map(grade)
        .sorted_by(|a, b| b.from.total_cmp(&a.from))
        .collect()
}
