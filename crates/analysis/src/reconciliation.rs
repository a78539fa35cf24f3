//! What to say where a file's own totals differ from what its answers come to.

use exam::problem::MarkProblem;
use exam::text::decimal;
use exam::{Choice, Diagnostic, PointsFrom};

use crate::class::Class;
use crate::diagnostics::row_of;
use crate::marks::{Marker, Verdict};

pub(crate) fn of_totals(class: &Class<'_>, marker: &Marker<'_>) -> Vec<Diagnostic> {
    penalty(class, marker).into_iter().chain(differences(class, marker)).collect()
}

fn penalty(class: &Class<'_>, marker: &Marker<'_>) -> Option<Diagnostic> {
    let penalty =
        Some(marker.proof.formula.penalty).filter(|&penalty| penalty > 0.0 && class.policy.scoring.is_none())?;
    if marker.uses_totals() && marker.uncorrected.is_none() && class.test.adjustments.is_empty() {
        return None;
    }
    let floor =
        if class.test.sittings.iter().any(|sitting| sitting.stated_total.or_nan() < 0.0) { "" } else { ", floor = 0" };
    // Totals by a rule such as +4 and -1 keep their scale.
    let scale = marker.proof.formula.scale;
    let rule = match scale.round() {
        correct @ 2.0..=5.0 if (scale - correct).abs() < 1e-6 => {
            format!("correct = {correct}, wrong = -{}", decimal(penalty * correct, 12))
        }
        _ => format!("wrong = -{}", decimal(penalty, 12)),
    };
    let choices = [
        Choice::new(format!("scoring = {{ {rule}{floor} }}"), "the marks should too"),
        Choice::new("scoring = \"dichotomous\"", "only right answers count"),
    ];
    Some(class.test.place.has(MarkProblem::TotalsHavePenalty { penalty }).offering(&class.test.name, choices))
}

fn differences(class: &Class<'_>, marker: &Marker<'_>) -> Option<Diagnostic> {
    let (test, proof) = (class.test, &marker.proof);
    let place = row_of(class, &test.sittings[proof.differing.first()?.0]);
    let (rows, tested) = (proof.differing.len(), proof.tested);
    let diagnostic = match (&proof.verdict, test.points_from) {
        (Verdict::Misread(_), PointsFrom::StatedShares) => {
            place.has(MarkProblem::TotalsDifferFromStatedPoints { rows, tested })
        }
        (_, PointsFrom::EqualShares) if marker.uses_totals() => {
            place.has(MarkProblem::TotalsDifferFromEqualPoints { rows, tested })
        }
        _ if marker.uses_totals() => place.has(MarkProblem::TotalsDifferAndStand { rows, tested }),
        (Verdict::Agrees, _) => place.has(MarkProblem::StrayTotals { rows, tested }),
        (&Verdict::OtherKey(item), _) => {
            place.has(MarkProblem::TotalsFitAnotherKey { rows, tested, item: test.items[item].id.clone() })
        }
        (Verdict::Misread(_), _) => place
            .has(MarkProblem::TotalsRefuteReading { rows, tested })
            .offering(&test.name, test.ignoring_totals.clone()),
    };
    let name = |&(sitting, expected): &(usize, f64)| {
        let sitting = &test.sittings[sitting];
        format!("{} ({} against {})", sitting.label(), decimal(sitting.stated_total.or_nan(), 2), decimal(expected, 2))
    };
    Some(diagnostic.naming(proof.differing.iter().map(name)))
}
