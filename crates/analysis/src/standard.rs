//! The cut beside what other methods would give, and how the panel's judges compare.

use exam::{Figure, Panel, Rated};
use itertools::Itertools;
use marking::Marker;
use marking::cut::Basis;
use marking::cut_rule::{Cohen, CutMethod, CutRule, Share};
use results::items::ItemResult;
use results::standard::{Judge, MethodCut, RatedItem, Standard};
use stats::describe::{Sums, grouped_correlation};

use crate::spread::pass_rate;

/// `None` for a test with neither a cut nor a panel.
pub(crate) fn of_test(marker: &Marker<'_>, items: &[ItemResult]) -> Option<Standard> {
    let class = marker.class();
    let (rule, panel) = (class.policy.cut.as_ref(), class.test.paper().panel.as_ref());
    if rule.is_none() && panel.is_none() {
        return None;
    }
    let basis = marker.basis();
    let judges = panel
        .map(|panel| judges(&basis, panel, items))
        .unwrap_or_default();
    let cuts = judges
        .iter()
        .filter_map(|judge| judge.cut.get())
        .collect_vec();
    let rated = |index: usize| {
        let (item, rating) = (items.get(index)?, panel?.items[index].mean()?);
        Some(RatedItem {
            id: item.id.clone(),
            rating,
            difficulty: item.difficulty,
        })
    };
    Some(Standard {
        total: basis.total,
        method: rule.map(|rule| rule.method.name().into()),
        cut: marker.cut().map(|cut| cut.points()).into(),
        added: marker.cut().map(|cut| cut.added).into(),
        sem: basis.error_of_measurement().ok().into(),
        panel_error: cuts
            .iter()
            .copied()
            .collect::<Sums>()
            .sd()
            .map(|sd| sd / (cuts.len() as f64).sqrt())
            .into(),
        judges,
        items: basis
            .items
            .iter()
            .filter_map(|weighted| rated(weighted.item.id.index()))
            .collect(),
        methods: methods(marker, &basis, rule),
    })
}

/// The method in force, and then each that needs no further setting, with its usual figures.
fn methods(marker: &Marker<'_>, basis: &Basis<'_>, in_force: Option<&CutRule>) -> Vec<MethodCut> {
    let usual = [
        CutMethod::Angoff {},
        CutMethod::Cohen(Cohen::default()),
        CutMethod::Chance { share: Share(0.5) },
    ];
    let others = usual.map(|method| CutRule { method, sem: 0.0 });
    let rules = in_force
        .into_iter()
        .chain(others.iter().filter(|&rule| Some(rule) != in_force));
    let tried = |rule: &CutRule| {
        let cut = basis.cut(rule).ok()?;
        Some(MethodCut {
            method: rule.method.name().into(),
            in_force: Some(rule) == in_force,
            cut: cut.points(),
            pass_rate: pass_rate(marker.passes_at(cut).into_iter()),
        })
    };
    rules.filter_map(tried).collect()
}

fn judges(basis: &Basis<'_>, panel: &Panel, items: &[ItemResult]) -> Vec<Judge> {
    let judge = |(judge, id): (usize, &String)| {
        let own = |rated: &Rated| rated.ratings[judge].get();
        let against = |other: &dyn Fn(usize) -> Option<f64>| {
            let pair = |index: usize| {
                Some((
                    own(&panel.items[index])?,
                    [other(index)?].into_iter().collect::<Sums>(),
                ))
            };
            grouped_correlation(
                basis
                    .items
                    .iter()
                    .filter_map(|weighted| pair(weighted.item.id.index())),
            )
        };
        let mean_of_others = |index: usize| {
            let mut others = panel.items[index].clone();
            others.ratings[judge] = Figure::NONE;
            others.mean()
        };
        Judge {
            id: id.clone(),
            cut: basis.sum(|item| own(&panel.items[item.id])).ok().into(),
            with_others: against(&mean_of_others).into(),
            with_results: against(&|index| items.get(index)?.difficulty.get()).into(),
        }
    };
    panel.judges.iter().enumerate().map(judge).collect()
}
