//! Do students of equal standing fare alike, whichever group they are in?

use exam::problem::MarkProblem;
use exam::{Attribute, Diagnostic, Figure, Quote};
use indexmap::IndexMap;
use itertools::Itertools;
use scoring::{Method, Outcome};
use serde::Serialize;
use stats::describe::Sums;
use stats::mantel_haenszel::{Stratum, mantel_haenszel};

use crate::FEWEST_SHOWN;
use crate::class::{Class, map_all};
use crate::judged::Judged;

/// Mantel-Haenszel needs this many in each group.
pub const FEWEST_FOR_ITEMS: usize = 50;

const MOST_GROUPS: usize = 30;

/// One group against the largest.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub id: Quote,
    pub column: String,
    pub reference: Quote,
    /// `None` for a group too small to show.
    pub focal_group: Option<Group>,
    pub reference_group: Option<Group>,
    /// Empty unless both groups are large enough.
    pub items: Vec<ItemDifference>,
}

impl Comparison {
    /// The group that finds an item harder, then the other.
    pub fn harder_first(&self, item: &ItemDifference) -> [&Quote; 2] {
        if item.delta.or_nan() < 0.0 { [&self.id, &self.reference] } else { [&self.reference, &self.id] }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub students: usize,
    pub omitted: Figure,
    pub means: IndexMap<Method, Figure>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ItemDifference {
    pub id: String,
    pub odds_ratio: Figure,
    /// Negative where the item is harder for the focal group.
    pub delta: Figure,
    pub chi_square: Figure,
    pub p: Figure,
    pub class: Option<EtsClass>,
}

/// Negligible, moderate and large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum EtsClass {
    A,
    B,
    C,
}

fn attribute<'a>(class: &Class<'a>, column: &str) -> Option<&'a Attribute> {
    let is_it = |attribute: &&Attribute| {
        attribute.name.to_lowercase() == column.trim().to_lowercase() && attribute.values.len() <= MOST_GROUPS + 1
    };
    class.test.attributes.iter().find(is_it)
}

pub(crate) fn compare(class: &Class<'_>) -> Vec<Comparison> {
    let attributes = class.policy.groups.iter().filter_map(|column| attribute(class, column));
    attributes.flat_map(|attribute| by_attribute(class, attribute)).collect()
}

pub(crate) fn missing_columns(class: &Class<'_>) -> Vec<Diagnostic> {
    let note = |column: &String| {
        class.test.place.has(MarkProblem::NoGroupColumn { column: column.clone(), most_groups: MOST_GROUPS })
    };
    class.policy.groups.iter().filter(|column| attribute(class, column).is_none()).map(note).collect()
}

fn by_attribute(class: &Class<'_>, attribute: &Attribute) -> Vec<Comparison> {
    let members = (0..class.size)
        .filter(|&sitting| attribute.codes[sitting] != 0)
        .map(|sitting| (attribute.values[usize::from(attribute.codes[sitting])].as_str(), sitting))
        .into_group_map();
    let groups = members.into_iter().sorted_by(|a, b| b.1.len().cmp(&a.1.len()).then(a.0.cmp(b.0))).collect_vec();
    let Some(((reference, largest), others)) = groups.split_first() else { return Vec::new() };
    let comparison = |(name, focal): &(&str, Vec<usize>)| {
        let items = class
            .dichotomous()
            .filter(|_| focal.len() >= FEWEST_FOR_ITEMS && !class.test.by_position_only)
            .collect_vec();
        Comparison {
            id: Quote::new(*name, focal.len() >= FEWEST_SHOWN),
            column: attribute.name.clone(),
            reference: Quote::new(*reference, largest.len() >= FEWEST_SHOWN),
            focal_group: group(class, focal),
            reference_group: group(class, largest),
            items: map_all(class.size * items.len(), &items, |item| difference(class, item, largest, focal)),
        }
    };
    others.iter().map(comparison).collect()
}

fn group(class: &Class<'_>, members: &[usize]) -> Option<Group> {
    let mean = |value: &dyn Fn(usize) -> Option<f64>| {
        Figure::from(members.iter().filter_map(|&sitting| value(sitting)).collect::<Sums>().mean())
    };
    let omitted = |sitting: usize| {
        Some(class.scores.outcomes[sitting])
            .filter(|counts| counts.shown() > 0)
            .map(|counts| f64::from(counts.omitted) / f64::from(counts.shown()))
    };
    (members.len() >= FEWEST_SHOWN).then(|| Group {
        students: members.len(),
        omitted: mean(&omitted),
        means: Method::ALL
            .into_iter()
            .map(|method| (method, mean(&|sitting| class.scores.score(method, sitting))))
            .collect(),
    })
}

fn difference(class: &Class<'_>, item: &Judged<'_>, reference: &[usize], focal: &[usize]) -> ItemDifference {
    let mut strata = vec![Stratum::default(); class.items.len() + 1];
    let mut seen = [0; 2];
    for (side, members) in [reference, focal].into_iter().enumerate() {
        for (sitting, outcome) in members
            .iter()
            .map(|&sitting| (sitting, item.of(sitting).outcome))
            .filter(|&(_, outcome)| outcome != Outcome::NotShown)
        {
            let stratum = &mut strata[usize::from(class.scores.outcomes[sitting].correct)];
            [&mut stratum.reference, &mut stratum.focal][side][usize::from(outcome != Outcome::Correct)] += 1.0;
            seen[side] += 1;
        }
    }
    let found = mantel_haenszel(if seen.iter().all(|&count| count >= FEWEST_FOR_ITEMS) { &strata } else { &[] });
    let delta = found.odds_ratio.map(|ratio| -2.35 * ratio.ln());
    let class = found.p.map(|p| match delta.map(f64::abs).zip(found.standard_error) {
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
