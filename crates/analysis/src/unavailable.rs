//! Why a score or a statistic is missing, or leaves items out.

use marking::Class;
use results::unavailable::{Missing, Unavailable};
use scoring::Method;
use wording::text::some_of;
use wording::unavailable as say;

use crate::scores::Scores;

pub(crate) fn of_scores(
    class: &Class<'_>,
    scores: &Scores,
    has_guessing: bool,
) -> Vec<Unavailable> {
    let mut gaps = Vec::new();
    let mut add = |what: Missing, reason: &str| gaps.push(Unavailable::new(what, reason));
    let has_marks = scores.by(Method::Elimination).is_some();
    if scores.by(Method::Formula).is_none() && class.analysed().next().is_some() {
        add(Missing::Options, say::NEEDS_NUMBER_OF_OPTIONS);
    }
    if !has_marks {
        add(Missing::Elimination, say::NO_ELIMINATION_MARKS);
    }
    let unmarked: Vec<&str> = class
        .dichotomous()
        .filter(|item| has_marks && !item.has_elimination_marks)
        .map(|item| item.item.id.as_str())
        .collect();
    if !unmarked.is_empty() {
        add(
            Missing::Elimination,
            &say::elimination_leaves_out(some_of(unmarked, 6)),
        );
    }
    let partial: Vec<&str> = class
        .analysed()
        .filter(|item| item.is_partial)
        .map(|item| item.item.id.as_str())
        .collect();
    if !partial.is_empty() {
        add(
            Missing::Partial,
            &say::partial_marks_left_out(some_of(partial, 6)),
        );
    }
    if class.test.paper().by_position_only {
        add(Missing::Items, say::PAPERS_NOT_MAPPED);
    } else if !scores.reliability(Method::Dichotomous).alpha.is_some() {
        add(Missing::Alpha, say::NO_ALPHA);
    }
    if !has_guessing {
        add(Missing::Guessing, say::NO_GUESSING_CHECK);
    }
    gaps
}
