//! Do students of equal standing fare alike, whichever group they are in?

use exam::{Attribute, Diagnostic, FEWEST_SHOWN, Figure, Quote, SittingId};
use itertools::Itertools;
use marking::Class;
use results::fairness::{Comparison, EtsClass, FEWEST_FOR_ITEMS, Group, ItemDifference};
use scoring::{JudgedItem, Method, Outcome};
use stats::describe::Sums;
use stats::mantel_haenszel::{Stratum, Tally, mantel_haenszel};
use stats::parallel::map_all;
use wording::problem::MarkProblem;

use crate::scores::Scores;

const MOST_GROUPS: usize = 30;

fn attribute<'a>(class: &Class<'a>, column: &str) -> Option<&'a Attribute> {
    let is_it = |attribute: &&Attribute| {
        attribute.name.to_lowercase() == column.trim().to_lowercase()
            && attribute.values.len() <= MOST_GROUPS + 1
    };
    class.test.responses().attributes.iter().find(is_it)
}

pub(crate) fn compare(class: &Class<'_>, scores: &Scores, columns: &[String]) -> Vec<Comparison> {
    let attributes = columns.iter().filter_map(|column| attribute(class, column));
    attributes
        .flat_map(|attribute| by_attribute(class, scores, attribute))
        .collect()
}

pub(crate) fn missing_columns(class: &Class<'_>, columns: &[String]) -> Vec<Diagnostic> {
    let note = |column: &String| {
        class.test.provenance.place.has(MarkProblem::NoGroupColumn {
            column: column.clone(),
            most_groups: MOST_GROUPS,
        })
    };
    columns
        .iter()
        .filter(|column| attribute(class, column).is_none())
        .map(note)
        .collect()
}

fn by_attribute(class: &Class<'_>, scores: &Scores, attribute: &Attribute) -> Vec<Comparison> {
    let members = class
        .members()
        .filter(|&sitting| attribute.codes[sitting] != 0)
        .map(|sitting| {
            (
                attribute.values[usize::from(attribute.codes[sitting])].as_str(),
                sitting,
            )
        })
        .into_group_map();
    let groups = members
        .into_iter()
        .sorted_by(|a, b| b.1.len().cmp(&a.1.len()).then(a.0.cmp(b.0)))
        .collect_vec();
    let Some(((reference, largest), others)) = groups.split_first() else {
        return Vec::new();
    };
    let comparison = |(name, focal): &(&str, Vec<SittingId>)| {
        let items = class
            .dichotomous()
            .filter(|_| focal.len() >= FEWEST_FOR_ITEMS && !class.test.paper().by_position_only)
            .collect_vec();
        Comparison {
            id: Quote::new(*name, focal.len() >= FEWEST_SHOWN),
            column: attribute.name.clone(),
            reference: Quote::new(*reference, largest.len() >= FEWEST_SHOWN),
            focal_group: group(class, scores, focal),
            reference_group: group(class, scores, largest),
            items: map_all(class.size * items.len(), &items, |item| {
                difference(class, item, largest, focal)
            }),
        }
    };
    others.iter().map(comparison).collect()
}

fn group(class: &Class<'_>, scores: &Scores, members: &[SittingId]) -> Option<Group> {
    let mean = |value: &dyn Fn(SittingId) -> Option<f64>| {
        Figure::from(
            members
                .iter()
                .filter_map(|&sitting| value(sitting))
                .collect::<Sums>()
                .mean(),
        )
    };
    let omitted = |sitting: SittingId| {
        Some(class.raw.outcomes[sitting])
            .filter(|counts| counts.shown() > 0)
            .map(|counts| f64::from(counts.omitted) / f64::from(counts.shown()))
    };
    (members.len() >= FEWEST_SHOWN).then(|| Group {
        students: members.len(),
        omitted: mean(&omitted),
        means: Method::ALL
            .into_iter()
            .map(|method| (method, mean(&|sitting| scores.score(method, sitting))))
            .collect(),
    })
}

fn difference(
    class: &Class<'_>,
    item: &JudgedItem<'_>,
    reference: &[SittingId],
    focal: &[SittingId],
) -> ItemDifference {
    let mut strata = vec![Stratum::default(); class.items.len() + 1];
    let count =
        |members: &[SittingId], strata: &mut [Stratum], side: fn(&mut Stratum) -> &mut Tally| {
            let mut seen = 0;
            for &sitting in members {
                let tally = side(&mut strata[usize::from(class.raw.outcomes[sitting].correct)]);
                match item.of(sitting).outcome {
                    Outcome::NotShown => continue,
                    Outcome::Correct => tally.right += 1.0,
                    Outcome::Incorrect | Outcome::Omitted => tally.wrong += 1.0,
                }
                seen += 1;
            }
            seen
        };
    let reference_seen = count(reference, &mut strata, |stratum| &mut stratum.reference);
    let focal_seen = count(focal, &mut strata, |stratum| &mut stratum.focal);
    let found = mantel_haenszel(if reference_seen.min(focal_seen) >= FEWEST_FOR_ITEMS {
        &strata
    } else {
        &[]
    });
    let delta = found.odds_ratio.map(|ratio| -2.35 * ratio.ln());
    let class = found
        .p
        .map(|p| match delta.map(f64::abs).zip(found.standard_error) {
            _ if p >= 0.05 => EtsClass::A,
            Some((size, _)) if size < 1.0 => EtsClass::A,
            // Significantly above 1, one-sided.
            Some((size, error)) if size >= 1.5 && size - 1.0 > 1.645 * 2.35 * error => EtsClass::C,
            _ => EtsClass::B,
        });
    ItemDifference {
        id: item.item.id.clone(),
        odds_ratio: found.odds_ratio.into(),
        delta: delta.into(),
        chi_square: found.chi_square.into(),
        p: found.p.into(),
        class,
    }
}
