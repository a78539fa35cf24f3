//! What CKM scores can be on this test, and where the class stands among them.

use std::collections::BTreeMap;

use itertools::Itertools;
use marking::Class;
use results::profile::{CKM_RANGE, CkmProfile};
use scoring::Method;
use scoring::ckm::{Estimate, Knowledge, Posterior};
use stats::describe::billionths;

use crate::scores::Scores;

pub(super) fn ckm(class: &Class<'_>, scores: &Scores) -> Option<CkmProfile> {
    let scores = &scores.by(Method::Ckm)?.scores.score;
    // An item counts as often as it was seen, so a pool's landmarks are a typical paper's.
    let weighted = class
        .dichotomous()
        .filter_map(|item| {
            Some((
                Posterior::new(Knowledge::Partial, item.effective_options?, 0.0),
                item.points(),
                item.seen() as f64 / class.size as f64,
            ))
        })
        .collect_vec();
    let points: f64 = weighted.iter().map(|(_, points, seen)| points * seen).sum();
    let at = |correct: f64| {
        let mix = |of: fn(&scoring::ckm::Moments) -> f64, power: i32| {
            weighted
                .iter()
                .map(|(k, weight, seen)| {
                    seen * (weight / points).powi(power)
                        * (correct * of(&k.correct) + (1.0 - correct) * of(&k.incorrect))
                })
                .sum::<f64>()
        };
        Estimate::new(
            0.5 + mix(|k| k.mean, 1) / 2.0,
            Some(mix(|k| k.variance, 2) / 4.0),
        )
    };
    let (mut spots, mut below_range, mut above_range) = (BTreeMap::new(), 0, 0);
    for (counts, &score) in class.raw.outcomes[..class.size]
        .iter()
        .zip(scores)
        .filter(|(_, score)| score.is_finite())
    {
        let correct = f64::from(counts.correct) / f64::from(counts.shown());
        below_range += usize::from(billionths(correct) < billionths(CKM_RANGE[0]));
        above_range += usize::from(billionths(correct) > billionths(CKM_RANGE[1]));
        let spot: &mut [f64; 2] = spots
            .entry((
                (correct * 60.0).round() as i32,
                (score * 120.0).round() as i32,
            ))
            .or_insert([correct, score]);
        if [correct, score] < *spot {
            *spot = [correct, score];
        }
    }
    let curve = (0..=10)
        .map(|step| at(f64::from(step) / 10.0))
        .collect_vec();
    Some(CkmProfile {
        all_wrong: curve[0].score.get()?,
        all_right: curve[10].score.get()?,
        curve,
        students: spots.into_values().collect(),
        below_range,
        above_range,
    })
}
