//! How the class did as a whole: distributions, the pass mark, grades and topics.

mod ckm;
mod pass;
mod topics;

use ckm::ckm;
pub use ckm::{CKM_RANGE, CkmProfile};
use exam::Figure;
use indexmap::IndexMap;
use itertools::Itertools;
pub use pass::{Grade, Pass};
use pass::{grades, pass};
use scoring::{Method, Outcome};
use serde::Serialize;
pub use topics::Topic;
pub(crate) use topics::subscores;

use crate::Results;
use crate::class::Class;
use crate::marks::Mark;
use crate::spread::Spread;

/// Adair and Jaeger's range of alpha for a classroom test.
pub const SUITABLE_ALPHA: [f64; 2] = [0.60, 0.85];
#[derive(Clone, Debug, Default, Serialize)]
pub struct Profile {
    /// Of the marks as shares, withheld ones at their provisional value.
    pub marks: Spread,
    pub histogram: Vec<Bar>,
    /// Only the methods that are available.
    pub scores: IndexMap<Method, Spread>,
    pub omitted: Figure,
    pub alpha_is_low: bool,
    pub knowledge_states: Option<[f64; 5]>,
    pub ckm: Option<CkmProfile>,
    pub pass: Option<Pass>,
    pub grades: Vec<Grade>,
    pub topics: Vec<Topic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bar {
    pub from: f64,
    pub to: f64,
    pub students: usize,
}

/// Fills in the profile, of which the results have only the topics so far, and who is borderline.
pub(crate) fn complete(class: &Class<'_>, results: &mut Results, marks: &[Mark]) {
    results.profile = Profile::new(class, results, marks);
    if let Some(pass) = &results.profile.pass {
        results.students.iter_mut().for_each(|student| student.borderline = pass.is_borderline(student.mark));
    }
}

impl Profile {
    fn new(class: &Class<'_>, results: &Results, marks: &[Mark]) -> Self {
        let counted = || results.students.iter().zip(marks).filter(|(student, _)| student.sitting < class.size);
        let shares = counted()
            .map(|(student, mark)| {
                Some(mark.share()).filter(|share| share.is_finite()).unwrap_or(student.dichotomous.or_nan())
            })
            .collect_vec();
        let spread = |method| {
            Some((method, Spread::of(class.scores.by_method[method].as_ref()?.score[..class.size].iter().copied())))
        };
        let (omitted, shown) = class
            .dichotomous()
            .fold((0, 0), |(omitted, shown), item| (omitted + item.count(Outcome::Omitted), shown + item.seen()));
        let states =
            results.items.iter().filter_map(|item| Some((item.knowledge_states?, item.students as f64))).collect_vec();
        let answers: f64 = states.iter().map(|(_, students)| students).sum();
        let spread_of_marks = Spread::of(shares.iter().copied());
        Self {
            histogram: histogram(class, &shares),
            scores: Method::ALL.into_iter().filter_map(spread).collect(),
            omitted: (omitted as f64 / shown as f64).into(),
            alpha_is_low: results.reliability[&Method::Dichotomous].high.or_nan() < SUITABLE_ALPHA[0],
            knowledge_states: (answers > 0.0).then(|| {
                std::array::from_fn(|state| {
                    states.iter().map(|(shares, students)| shares[state] * students).sum::<f64>() / answers
                })
            }),
            ckm: ckm(class),
            pass: pass(class, results, &spread_of_marks),
            grades: grades(class, results),
            topics: results.profile.topics.clone(),
            marks: spread_of_marks,
        }
    }
}

/// Bars that each cover the same number of possible marks, so that none is tall by accident.
fn histogram(class: &Class<'_>, shares: &[f64]) -> Vec<Bar> {
    let is_whole = class.policy.scoring.is_none()
        && class
            .counted()
            .all(|item| item.points() == class.items[0].points() && item.counts[0] == 0 && !item.is_partial);
    let steps = if is_whole { class.counted().count().max(1) } else { 20 } as f64;
    let per_bar = ((steps + 1.0) / 34.0).ceil();
    let counts = shares
        .iter()
        .filter(|share| share.is_finite())
        .map(|share| ((share.clamp(-1.0, 1.5) * steps + 0.5) / per_bar).floor() as i32)
        .counts();
    let edge = |bar: i32| (f64::from(bar) * per_bar - 0.5) / steps;
    counts.into_iter().sorted().map(|(bar, students)| Bar { from: edge(bar), to: edge(bar + 1), students }).collect()
}
