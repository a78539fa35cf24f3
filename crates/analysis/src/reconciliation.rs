//! What to say where a file's own totals differ from what its answers come to.

use exam::text::{counted, decimal, grouped};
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
    let cause = format!("The file's totals take off {} of an item's points for a wrong answer.", decimal(penalty, 2));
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
    Some(class.test.place.warning(cause, "").offering(&class.test.name, choices))
}

fn differences(class: &Class<'_>, marker: &Marker<'_>) -> Option<Diagnostic> {
    let (test, proof) = (class.test, &marker.proof);
    let place = row_of(class, &test.sittings[proof.differing.first()?.0]);
    let cause = format!(
        "The total in the file differs from the sum of the items for {} of {}.",
        grouped(proof.differing.len()),
        counted(proof.tested, "row")
    );
    let diagnostic = match (&proof.verdict, test.points_from) {
        (Verdict::Misread(_), PointsFrom::StatedShares) => place.warning(
            cause,
            "Give the points that the items had on the platform in the key table, and any new ones in rows below \
             those.",
        ),
        (_, PointsFrom::EqualShares) if marker.uses_totals() => place.warning(
            cause,
            "Marks that are given use the file's total, and the statistics use the items. If \
                 items have unequal points, give them in the key table.",
        ),
        _ if marker.uses_totals() => place.warning(
            cause,
            "Marks that are given use the file's total, and the \
             statistics use the items.",
        ),
        (Verdict::Agrees, _) => place.warning(cause, "Marks that are given use the items. Check those rows."),
        (&Verdict::OtherKey(item), _) => {
            let id = &test.items[item].id;
            place.warning(
                format!("{cause} Another key for {id} would give those totals."),
                format!("The mark uses the key as stated. Check the key of {id}."),
            )
        }
        (Verdict::Misread(_), _) => {
            let ignoring = test
                .ignoring_totals
                .iter()
                .map(|setting| Choice::new(setting, "that column is not the total of these items, or is out of date"));
            place
                .warning(
                    cause,
                    "Check that every item is there, with its key and points, and that each version has \
                 a key.",
                )
                .offering(&test.name, ignoring)
        }
    };
    let name = |&(sitting, expected): &(usize, f64)| {
        let sitting = &test.sittings[sitting];
        format!("{} ({} against {})", sitting.label(), decimal(sitting.stated_total.or_nan(), 2), decimal(expected, 2))
    };
    Some(diagnostic.naming(proof.differing.iter().map(name)))
}
