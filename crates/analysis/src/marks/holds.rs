//! Why a sitting's mark must wait, if it must.

use exam::{Answer, Hold};
use rustc_hash::FxHashMap;
use scoring::{Method, Outcome};

use super::Marker;
use super::worth::partial_credit;
use crate::class::Class;
use crate::policy::Scoring;

/// The first cause found stands.
pub(super) fn of_sittings(marker: &Marker<'_>, doubts: &FxHashMap<usize, Hold>) -> Vec<Option<Hold>> {
    let class = marker.class;
    let sittings = class.test.sittings.iter().enumerate();
    let mut holds: Vec<Option<Hold>> =
        sittings.map(|(index, sitting)| sitting.hold.or(doubts.get(&index).copied())).collect();
    let method = class.policy.scoring.and_then(Scoring::method).unwrap_or(Method::Dichotomous);
    if method.is_elimination() && class.scores.by_method[method].is_none() {
        holds.iter_mut().for_each(|hold| *hold = hold.or(Some(Hold::NoScore)));
    }
    for_inferred_options(class, method, &mut holds);
    for_assumed_points(marker, &mut holds);
    holds
}

fn for_inferred_options(class: &Class<'_>, method: Method, holds: &mut [Option<Hold>]) {
    for item in class.analysed().filter(|item| item.item.options.is_inferred() || item.n.is_none()) {
        let rests_on_count = |code: usize| {
            let is_marked = matches!(item.item.responses[code].answer, Answer::Marked { .. });
            let is_penalised =
                method == Method::Formula && item.judgements[code].outcome == Outcome::Incorrect && !item.is_partial;
            code > 0
                && (method.is_ckm()
                    || is_penalised
                    || is_marked && method.is_elimination()
                    || partial_credit(class.policy, item, code).is_some())
        };
        let rests: Vec<bool> = (0..item.judgements.len()).map(rests_on_count).collect();
        if rests.contains(&true) {
            let resting = holds.iter_mut().zip(item.codes()).filter(|(_, code)| rests[usize::from(**code)]);
            resting.for_each(|(hold, _)| *hold = hold.or(Some(Hold::InferredOptions)));
        }
    }
}

/// Equal points were assumed, and the export's totals say otherwise. Only those totals can then stand.
fn for_assumed_points(marker: &Marker<'_>, holds: &mut [Option<Hold>]) {
    let (test, discrepancies) = (marker.class.test, &marker.discrepancies);
    if !test.points_assumed || !(0..holds.len()).any(|sitting| discrepancies.is_large(sitting)) {
        return;
    }
    for (sitting, hold) in holds.iter_mut().enumerate() {
        let is_adjusted = || test.adjustments.iter().any(|adjustment| adjustment.sitting == sitting);
        let is_rescored = marker
            .uncorrected
            .as_ref()
            .is_some_and(|before| before.sittings[sitting] != marker.tally.sittings[sitting]);
        if marker.class.policy.scoring.is_some()
            || is_rescored
            || is_adjusted()
            || !test.totals_stand && discrepancies.is_large(sitting)
        {
            *hold = hold.or(Some(Hold::UnknownPoints));
        }
    }
}
