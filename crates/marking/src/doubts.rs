//! Signs that students were scored by the key of another paper than the one that they sat.

use exam::{Attribute, Diagnostic, Hold, OptionSet, SittingId};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use stats::describe::Sums;
use wording::problem::MarkProblem;
use wording::{count, detail};

use crate::class::Class;

/// Sittings whose answers cast doubt on the key that scored them.
#[derive(Default)]
pub(crate) struct Doubts {
    pub holds: FxHashMap<SittingId, Hold>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn find(class: &Class<'_>) -> Doubts {
    let mut doubts = Doubts::default();
    for fit in &class.test.responses().version_fits {
        // A guesser's two counts differ with variance near 3/8 of the items; this is 3 SD.
        let items = f64::from(class.raw.outcomes[fit.sitting].shown());
        if (fit.other - fit.own) as f64 >= 1.9 * items.sqrt() && fit.other as f64 >= 0.5 * items {
            doubts.holds.insert(fit.sitting, Hold::OtherVersion);
        }
    }
    // Scores of 0 and 1 were not made by any key here, so a weak group casts no doubt on one.
    if !class.policy.same_paper
        && class
            .analysed()
            .any(|item| item.item.original.key != exam::Key::Unknown)
    {
        for attribute in class
            .test
            .responses()
            .attributes
            .iter()
            .filter(|attribute| !attribute.is_result && (2..=13).contains(&attribute.values.len()))
        {
            look_for_unkeyed_group(class, attribute, &mut doubts);
        }
        doubt_shared_key(class, &mut doubts);
    }
    doubts
}

fn chance(class: &Class<'_>) -> f64 {
    class
        .dichotomous()
        .filter_map(|item| item.effective_options)
        .map(f64::recip)
        .collect::<Sums>()
        .mean()
        .unwrap_or(0.25)
}

/// Where a file names several versions but has one key, a version's marks stand only if its
/// students did clearly better than chance by that key.
fn doubt_shared_key(class: &Class<'_>, doubts: &mut Doubts) {
    let test = class.test;
    if test.paper().versions.len() < 2
        || test
            .items()
            .iter()
            .any(|item| !item.printings.is_empty() || item.original.key == exam::Key::Unknown)
    {
        return;
    }
    for members in class
        .members()
        .into_group_map_by(|&sitting| test.sittings()[sitting].version)
        .into_values()
    {
        let (right, answers) = members
            .iter()
            .map(|&member| class.raw.outcomes[member])
            .fold((0.0, 0.0), |(right, all), counts| {
                (
                    right + f64::from(counts.correct),
                    all + f64::from(counts.answered()),
                )
            });
        if stats::interval::wilson(right / answers, answers)
            .is_none_or(|share| share.low < chance(class) + 0.1)
        {
            doubts.holds.extend(
                members
                    .into_iter()
                    .map(|member| (member, Hold::UnkeyedGroup)),
            );
        }
    }
}

/// A group near chance beside one that is not has probably been scored by the wrong key. If its
/// members also agree with each other, as guessers do not, their marks are withheld.
fn look_for_unkeyed_group(class: &Class<'_>, attribute: &Attribute, doubts: &mut Doubts) {
    let chance = chance(class);
    let mut groups = vec![Sums::default(); attribute.values.len()];
    class.members().for_each(|sitting| {
        groups[usize::from(attribute.codes[sitting])].add(class.raw.proportion(sitting))
    });
    let mean = |group: &Sums| group.mean().unwrap_or(0.0);
    let Some(best) = groups
        .iter()
        .filter(|group| group.count >= 3.0)
        .max_by(|a, b| mean(a).total_cmp(&mean(b)))
    else {
        return;
    };
    for (value, group) in groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.count >= 3.0)
    {
        let error = [group, best]
            .map(|sums| {
                best.variance()
                    .unwrap_or(0.0)
                    .max(sums.variance().unwrap_or(0.0))
                    / sums.count
            })
            .iter()
            .sum::<f64>()
            .sqrt();
        let gap = mean(best) - mean(group);
        if mean(group) > chance + 0.15 || gap < 0.2 || gap < 4.0 * error {
            continue;
        }
        let members: Vec<SittingId> = class
            .members()
            .filter(|&sitting| usize::from(attribute.codes[sitting]) == value)
            .collect();
        if members
            .iter()
            .all(|member| doubts.holds.contains_key(member))
        {
            continue;
        }
        let detail = detail::group_average(
            count::students(members.len()),
            &attribute.name,
            &attribute.values[value],
            100.0 * mean(group),
            100.0 * mean(best),
        );
        doubts.diagnostics.push(
            class
                .test
                .provenance
                .place
                .has(MarkProblem::GroupNearChance)
                .with_detail(detail),
        );
        if agreement(class, &members).is_some_and(|agreement| agreement > chance + 0.08) {
            doubts.holds.extend(
                members
                    .into_iter()
                    .map(|member| (member, Hold::UnkeyedGroup)),
            );
        }
    }
}

/// How often two of these students who both chose something chose the same.
fn agreement(class: &Class<'_>, members: &[SittingId]) -> Option<f64> {
    let (mut same, mut pairs) = (0, 0);
    for item in class.dichotomous() {
        let counts = members
            .iter()
            .map(|&member| item.of(member).chosen)
            .filter(|&chosen| chosen != OptionSet::EMPTY)
            .counts();
        let all: usize = counts.values().sum();
        same += counts
            .values()
            .map(|count| count * (count - 1))
            .sum::<usize>();
        pairs += all * all.saturating_sub(1);
    }
    (pairs > 0).then(|| same as f64 / pairs as f64)
}
