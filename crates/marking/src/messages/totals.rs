//! What to say where a file's own totals differ from what its answers come to.

use exam::{Choice, Diagnostic, PointsFrom};
use wording::detail;
use wording::problem::MarkProblem;
use wording::text::decimal;

use crate::class::Class;
use crate::proof::{Differing, Verdict};
use crate::reckoning::Reckoning;

pub(crate) fn of_totals(reckoning: &Reckoning<'_>) -> Vec<Diagnostic> {
    let class = &reckoning.class;
    penalty(class, reckoning)
        .into_iter()
        .chain(differences(class, reckoning))
        .collect()
}

fn penalty(class: &Class<'_>, reckoning: &Reckoning<'_>) -> Option<Diagnostic> {
    let penalty = Some(reckoning.proof.formula.penalty)
        .filter(|&penalty| penalty > 0.0 && !class.policy.has_scoring())?;
    if reckoning.uses_totals()
        && reckoning.uncorrected.is_none()
        && class.test.responses().adjustments.is_empty()
    {
        return None;
    }
    let floor = if class
        .test
        .sittings()
        .iter()
        .any(|sitting| sitting.stated_total.or_nan() < 0.0)
    {
        ""
    } else {
        ", floor = 0"
    };
    // Totals by a rule such as +4 and -1 keep their scale.
    let scale = reckoning.proof.formula.scale;
    let rule = match scale.round() {
        correct @ 2.0..=5.0 if (scale - correct).abs() < 1e-6 => {
            format!(
                "correct = {correct}, wrong = -{}",
                decimal(penalty * correct, 12)
            )
        }
        _ => format!("wrong = -{}", decimal(penalty, 12)),
    };
    let choices = [
        Choice::new(
            format!("scoring = {{ {rule}{floor} }}"),
            detail::THE_MARKS_SHOULD_TOO,
        ),
        Choice::new(
            "scoring = \"dichotomous\"",
            detail::ONLY_RIGHT_ANSWERS_COUNT,
        ),
    ];
    Some(
        class
            .test
            .provenance
            .place
            .has(MarkProblem::TotalsHavePenalty { penalty })
            .offering(&class.test.name, choices),
    )
}

fn differences(class: &Class<'_>, reckoning: &Reckoning<'_>) -> Option<Diagnostic> {
    let (test, proof) = (class.test, &reckoning.proof);
    let place = test
        .provenance
        .place_of_row(&test.sittings()[proof.differing.first()?.sitting]);
    let (rows, tested) = (proof.differing.len(), proof.tested);
    let diagnostic = match (&proof.verdict, test.paper().points_from) {
        (Verdict::Misread(_), PointsFrom::StatedShares) => {
            place.has(MarkProblem::TotalsDifferFromStatedPoints { rows, tested })
        }
        (_, PointsFrom::EqualShares) if reckoning.uses_totals() => {
            place.has(MarkProblem::TotalsDifferFromEqualPoints { rows, tested })
        }
        _ if reckoning.uses_totals() => {
            place.has(MarkProblem::TotalsDifferAndStand { rows, tested })
        }
        (Verdict::Agrees, _) => place.has(MarkProblem::StrayTotals { rows, tested }),
        (&Verdict::OtherKey(item), _) => place.has(MarkProblem::TotalsFitAnotherKey {
            rows,
            tested,
            item: test.items()[item].id.clone(),
        }),
        (Verdict::Misread(_), _) => place
            .has(MarkProblem::TotalsRefuteReading { rows, tested })
            .offering(&test.name, test.provenance.ignoring_totals.clone()),
    };
    let name = |&Differing { sitting, expected }: &Differing| {
        let sitting = &test.sittings()[sitting];
        detail::total_against(
            sitting.label(),
            decimal(sitting.stated_total.or_nan(), 2),
            decimal(expected, 2),
        )
    };
    Some(diagnostic.naming(proof.differing.iter().map(name)))
}
