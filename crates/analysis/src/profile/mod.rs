//! How the class did as a whole: distributions, the pass mark, grades and topics.

mod ckm;
mod pass;
mod topics;

use exam::{Figure, SittingId, Usage};
use itertools::Itertools;
use marking::{Class, Mark, Marker};
use results::items::{ItemResult, StateShares};
use results::profile::{Bar, Profile, SUITABLE_ALPHA};
use scoring::{JudgedItem, Method, Outcome};

use crate::scores::Scores;
use crate::spread;
use ckm::ckm;
use pass::{grades, pass};
pub(crate) use topics::{Subscore, subscores};

/// All of the profile but its topics.
pub(crate) fn of_class(
    marker: &Marker<'_>,
    scores: &Scores,
    marks: &[Mark],
    items: &[ItemResult],
) -> Profile {
    let class = marker.class();
    let share = |(&student, mark): (&SittingId, &Mark)| {
        Figure::from(mark.share())
            .get()
            .or(scores.score(Method::Dichotomous, student))
            .unwrap_or(f64::NAN)
    };
    let counted = class
        .cohort
        .students
        .iter()
        .zip(marks)
        .filter(|(student, _)| class.cohort.is_in_class(**student));
    let shares = counted.map(share).collect_vec();
    let of_marks = spread::of(shares.iter().copied());
    let of_method = |method| {
        Some((
            method,
            spread::of(
                scores.by(method)?.scores.score[..class.size]
                    .iter()
                    .copied(),
            ),
        ))
    };
    let omitted: usize = class
        .dichotomous()
        .map(|item| item.count(Outcome::Omitted))
        .sum();
    let shown: usize = class.dichotomous().map(JudgedItem::seen).sum();
    Profile {
        marks: of_marks,
        histogram: histogram(class, &shares),
        scores: Method::ALL.into_iter().filter_map(of_method).collect(),
        omitted: (omitted as f64 / shown as f64).into(),
        alpha_is_low: scores.reliability(Method::Dichotomous).high.or_nan() < SUITABLE_ALPHA[0],
        knowledge_states: knowledge_states(items),
        ckm: ckm(class, scores),
        pass: marker
            .pass_mark()
            .and_then(|pass_mark| pass(class, scores, marks, &of_marks, pass_mark)),
        grades: grades(class, marks),
        topics: Vec::new(),
    }
}

/// Over all the answers to items that have elimination marks.
fn knowledge_states(items: &[ItemResult]) -> Option<StateShares> {
    let marked = items
        .iter()
        .filter_map(|item| Some((item.knowledge_states?, item.students as f64)))
        .collect_vec();
    let answers: f64 = marked.iter().map(|(_, students)| students).sum();
    let share = |state: usize| {
        marked
            .iter()
            .map(|(shares, students)| shares[state] * students)
            .sum::<f64>()
            / answers
    };
    (answers > 0.0).then(|| std::array::from_fn(share))
}

/// Bars that each cover the same number of possible marks, so that none is tall by accident.
fn histogram(class: &Class<'_>, shares: &[f64]) -> Vec<Bar> {
    let is_whole = !class.policy.has_scoring()
        && class.policy.scaling.is_none()
        && !class.policy.weighs_sections()
        && class.counted().all(|item| {
            item.points() == class.items[0].points()
                && item.counts[0] == 0
                && !item.is_partial
                && item.marking.usage == Usage::Counted
                && item.marking.part_credit.is_empty()
        });
    let steps = if is_whole {
        class.counted().count().max(1)
    } else {
        20
    } as f64;
    let per_bar = ((steps + 1.0) / 34.0).ceil();
    let counts = shares
        .iter()
        .filter(|share| share.is_finite())
        .map(|share| ((share.clamp(-1.0, 1.5) * steps + 0.5) / per_bar).floor() as i32)
        .counts();
    let edge = |bar: i32| (f64::from(bar) * per_bar - 0.5) / steps;
    counts
        .into_iter()
        .sorted()
        .map(|(bar, students)| Bar {
            from: edge(bar),
            to: edge(bar + 1),
            students,
        })
        .collect()
}
