//! Why a sitting's mark must wait, if it must.

use exam::{Answer, Award, Hold, Kind, PointsFrom, Role, SittingId, Visibility};
use rustc_hash::FxHashMap;
use scoring::{JudgedItem, Method, Outcome};

use crate::class::Class;
use crate::proof::{Differing, Verdict};
use crate::reckoning::Reckoning;
use crate::sections;
use crate::unseen::unseen_credit;
use crate::worth::partial_credit;
use itertools::Itertools;

/// The first cause found stands.
pub(crate) fn of_sittings(
    reckoning: &Reckoning<'_>,
    doubts: &FxHashMap<SittingId, Hold>,
) -> Vec<Option<Hold>> {
    let class = &reckoning.class;
    let sittings = class.test.sitting_ids().zip(class.test.sittings());
    let mut holds: Vec<Option<Hold>> = sittings
        .map(|(index, sitting)| sitting.hold.or(doubts.get(&index).copied()))
        .collect();
    let methods = class
        .counted()
        .map(|item| class.policy.method_of(item.item))
        .filter(|method| method.is_elimination());
    let lacks_marks = |method: Method| !class.items.iter().any(|item| item.enters(method));
    if methods.dedup().any(lacks_marks) {
        holds
            .iter_mut()
            .for_each(|hold| *hold = hold.or(Some(Hold::NoScore)));
    }
    if !sections::faults(class).is_empty() {
        holds
            .iter_mut()
            .for_each(|hold| *hold = hold.or(Some(Hold::UnclearSections)));
    }
    for_inferred_options(class, &mut holds);
    for_unclear_codes(class, &mut holds);
    for_totals(reckoning, &mut holds);
    for_hidden_answers(reckoning, &mut holds);
    if rests_on_unknown_maximum(reckoning) {
        holds
            .iter_mut()
            .for_each(|hold| *hold = hold.or(Some(Hold::UnknownMaximum)));
    }
    holds
}

fn for_inferred_options(class: &Class<'_>, holds: &mut [Option<Hold>]) {
    for item in class
        .analysed()
        .filter(|item| item.item.options.is_inferred() || item.effective_options.is_none())
    {
        let method = class.policy.method_of(item.item);
        let rests_on_count = |code: usize| {
            let is_marked = matches!(item.responses()[code].answer, Answer::Marked { .. });
            let is_penalised = method == Method::Formula
                && item.judgements[code].outcome == Outcome::Incorrect
                && !item.is_partial;
            method.is_ckm()
                || is_penalised
                || is_marked && method.is_elimination()
                || partial_credit(class.policy, item, &item.judgements[code]).is_some()
        };
        by_response(holds, item, Hold::InferredOptions, rests_on_count);
    }
}

/// A platform's stated maximum makes up for items whose own is unknown, or is a bonus, but only
/// while its totals are used.
fn rests_on_unknown_maximum(reckoning: &Reckoning<'_>) -> bool {
    let (class, test) = (&reckoning.class, reckoning.class.test);
    let is_guessed = test.paper().points_from == PointsFrom::HighestEarned;
    let is_contradicted = test.provenance.totals_stand
        && (test.paper().stated_maximum.or_nan() - reckoning.usual_possible).abs()
            > reckoning.proof.tolerance;
    let is_made_up_for = reckoning.uses_totals() && test.paper().stated_maximum.is_some();
    let is_guess_given_out = class.items.iter().any(|item| {
        item.item.kind == Kind::Marked
            && (item.role == Role::Everyone || item.role == Role::Dropped && is_made_up_for)
    });
    is_guessed && is_guess_given_out
        || (is_guessed || is_contradicted) && class.policy.needs_maximum() && !is_made_up_for
}

/// Withholds the marks of all who gave `item` a response to which `applies`, by its code.
fn by_response(
    holds: &mut [Option<Hold>],
    item: &JudgedItem<'_>,
    cause: Hold,
    applies: impl Fn(usize) -> bool,
) {
    let applying: Vec<bool> = (0..item.judgements.len())
        .map(|code| code > 0 && applies(code))
        .collect();
    if applying.contains(&true) {
        let concerned = holds
            .iter_mut()
            .zip(item.codes())
            .filter(|(_, code)| applying[usize::from(**code)]);
        concerned.for_each(|(hold, _)| *hold = hold.or(Some(cause)));
    }
}

/// A code such as 9 or G earns nothing either way, so it matters only where a wrong answer costs
/// more than an omit.
fn for_unclear_codes(class: &Class<'_>, holds: &mut [Option<Hold>]) {
    for item in class
        .analysed()
        .filter(|item| class.policy.tells_wrong_from_omitted(item.item))
    {
        by_response(holds, item, Hold::UnclearCode, |code| {
            let response = &item.responses()[code];
            // A form has five bubbles, so a stray E was filled in.
            let is_bubble = matches!(response.text.as_bytes(), [b'A'..=b'E' | b'a'..=b'e']);
            response.answer == Answer::NoOption && response.award.is_none() && !is_bubble
        });
    }
}

/// What an export does not show can come only from its own totals, which any other scoring sets
/// aside.
fn for_hidden_answers(reckoning: &Reckoning<'_>, holds: &mut [Option<Hold>]) {
    let (class, test) = (&reckoning.class, reckoning.class.test);
    for item in class.items.iter().filter(|item| item.role == Role::Hidden) {
        by_response(holds, item, Hold::HiddenAnswer, |code| {
            match item.responses()[code].award {
                Some(Award::Adjusted { .. }) => false,
                Some(Award::Exported(share)) => {
                    share <= 0.0 && class.policy.tells_wrong_from_omitted(item.item)
                        || item.item.is_corrected()
                }
                None => {
                    !reckoning.uses_totals() && item.judgements[code].outcome != Outcome::Correct
                }
            }
        });
    }
    if !test.provenance.totals_stand
        || test
            .items()
            .iter()
            .all(|item| item.visibility == Visibility::Whole)
    {
        return;
    }
    for sitting in test
        .sitting_ids()
        .filter(|&sitting| reckoning.proof.has_gap(sitting))
    {
        let is_unknown = if reckoning.uses_totals() {
            reckoning.proof.lasting_gap(class, sitting).is_none()
        } else {
            class
                .items
                .iter()
                .any(|item| unseen_credit(item, item.code(sitting)) > 0.0)
        };
        if is_unknown {
            holds[sitting] = holds[sitting].or(Some(Hold::HiddenAnswer));
        }
    }
}

/// Where the totals contradict the reading, a platform's own stands if nothing is rescored. Other
/// marks wait.
fn for_totals(reckoning: &Reckoning<'_>, holds: &mut [Option<Hold>]) {
    let (test, proof) = (reckoning.class.test, &reckoning.proof);
    let keeps_its_total =
        |sitting: SittingId| reckoning.uses_totals() && !reckoning.is_rescored(sitting);
    let mut withhold =
        |sitting: SittingId, cause: Hold| holds[sitting] = holds[sitting].or(Some(cause));
    for &Differing { sitting, .. } in proof
        .differing
        .iter()
        .filter(|_| test.provenance.totals_stand)
    {
        // The total itself may be what lost its end.
        if Some(test.sittings()[sitting].row) == test.provenance.unterminated_row {
            withhold(sitting, Hold::CutShort);
        }
        // Other scoring would lose a part mark or a point given by hand, unless an adjustment has
        // seen to it.
        if proof.verdict == Verdict::Agrees
            && !reckoning.uses_totals()
            && !reckoning.is_adjusted(sitting)
        {
            withhold(sitting, Hold::TotalDiffers);
        }
    }
    let is_shared = matches!(
        test.paper().points_from,
        PointsFrom::EqualShares | PointsFrom::StatedShares
    );
    if let Verdict::Misread(sittings) = &proof.verdict {
        // Points that the totals contradict may be a mistake or a new weighting, so no total can
        // stand for them.
        for &sitting in sittings.iter().filter(|&&sitting| {
            !keeps_its_total(sitting) || test.paper().points_from == PointsFrom::StatedShares
        }) {
            withhold(
                sitting,
                if is_shared {
                    Hold::UnknownPoints
                } else {
                    Hold::TotalDiffers
                },
            );
        }
    }
    let mut all = test.sitting_ids();
    if is_shared
        && !matches!(proof.verdict, Verdict::OtherKey(_))
        && all.any(|sitting| proof.has_gap(sitting))
    {
        let is_unsure = |&sitting: &SittingId| match test.provenance.totals_stand {
            true if proof.formula.penalty > 0.0 => false,
            true => {
                test.paper().points_from == PointsFrom::EqualShares && !keeps_its_total(sitting)
            }
            false => proof.has_gap(sitting) && proof.formula.penalty == 0.0,
        };
        test.sitting_ids()
            .filter(is_unsure)
            .for_each(|sitting| withhold(sitting, Hold::UnknownPoints));
    }
    if proof.formula.penalty > 0.0 && !reckoning.class.policy.has_scoring() {
        test.sitting_ids()
            .filter(|&sitting| !keeps_its_total(sitting))
            .for_each(|sitting| withhold(sitting, Hold::UnstatedRule));
    }
}
