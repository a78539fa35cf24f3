//! Why a score or a statistic is missing, or leaves items out.

use marking::Class;
use results::unavailable::{Missing, Unavailable};
use scoring::Method;
use wording::text::some_of;

use crate::scores::Scores;

pub(crate) fn of_scores(class: &Class<'_>, scores: &Scores, has_guessing: bool) -> Vec<Unavailable> {
    let mut gaps = Vec::new();
    let mut add = |what: Missing, reason: &str| gaps.push(Unavailable::new(what, reason));
    let has_marks = scores.by(Method::Elimination).is_some();
    if scores.by(Method::Formula).is_none() && class.analysed().next().is_some() {
        add(
            Missing::Options,
            "CKM, the formula score and the chance level need the number of options, which right/wrong data does not \
             show. Set it in itemwise.toml, as in options = 4.",
        );
    }
    if !has_marks {
        add(
            Missing::Elimination,
            "The answers hold no elimination marks, so the three elimination scores are not available. The formula \
             score stands in their place: it is what Coombs scoring gives a student who eliminates everything but one \
             choice.",
        );
    }
    let unmarked: Vec<&str> = class
        .dichotomous()
        .filter(|item| has_marks && !item.has_elimination_marks)
        .map(|item| item.item.id.as_str())
        .collect();
    if !unmarked.is_empty() {
        add(
            Missing::Elimination,
            &format!(
                "The elimination scores leave out {}, as a set key or a short answer has none. A mark of record \
                 counts such items as right or wrong.",
                some_of(unmarked, 6)
            ),
        );
    }
    let partial: Vec<&str> =
        class.analysed().filter(|item| item.is_partial).map(|item| item.item.id.as_str()).collect();
    if !partial.is_empty() {
        add(
            Missing::Partial,
            &format!(
                "The counts of correct, incorrect and omitted, CKM, elimination and IRT leave out items with partial \
                 marks: {}.",
                some_of(partial, 6)
            ),
        );
    }
    if class.test.paper().by_position_only {
        add(
            Missing::Items,
            "Students sat many different papers and nothing maps their questions to each other, so there are no item \
             statistics and no alpha.",
        );
    } else if !scores.reliability(Method::Dichotomous).alpha.is_some() {
        add(
            Missing::Alpha,
            "Alpha is not available: it needs two items, and at least two students whose totals differ.",
        );
    }
    if !has_guessing {
        add(
            Missing::Guessing,
            "The guessing check needs five items that are marked right or wrong, and four students.",
        );
    }
    gaps
}
