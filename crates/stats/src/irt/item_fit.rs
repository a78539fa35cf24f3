//! Orlando and Thissen's S-X2: observed against expected shares right at each number-right score.
//!
//! Where people saw different items, each person's expectation comes from their own set of items.
//! With one set, that is the usual statistic.

use std::collections::BTreeMap;

use multiversion::multiversion;

use super::curve::Curve;
use super::lanes::{self, Lanes, dot, each};
use super::{Fit, Responses, Score};
use crate::distribution::chi_square_tail;

/// The cost of each distinct set of items grows with the square of its length.
const MAX_SETS_TIMES_LENGTH_SQUARED: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ItemFit {
    pub chi_square: f64,
    pub df: usize,
    pub p: f64,
}

/// The observed side of S-X2, which is the same for every model.
pub struct ScoreGroups {
    /// For each set of items seen, how many people had each score.
    sets: BTreeMap<Vec<usize>, Vec<f64>>,
    /// For each score, how many had each item right. Zero and perfect scores are left out.
    right: Vec<Vec<u32>>,
}

impl ScoreGroups {
    /// `None` if people saw so many different sets of items that the statistic would take minutes.
    pub fn new(responses: &Responses) -> Option<Self> {
        let items = responses.items();
        let mut groups = Self {
            sets: BTreeMap::new(),
            right: vec![vec![0; items]; items + 1],
        };
        let (mut seen, mut cost): (Vec<usize>, usize) = ((0..items).collect(), 0);
        let mut by_set = rustc_hash::FxHashMap::default();
        let mut complete = vec![0.0; items + 1];
        for person in 0..responses.people() {
            let (row, score) = (responses.row(person), responses.number_right(person));
            if responses.has_missing() {
                seen.clear();
                seen.extend((0..items).filter(|&item| row[item] != Score::Missing));
            }
            if score == 0 || score == seen.len() {
                continue;
            }
            groups.right[score]
                .iter_mut()
                .zip(row)
                .for_each(|(count, &answer)| *count += u32::from(answer == Score::Right));
            if seen.len() == items {
                complete[score] += 1.0;
                continue;
            }
            by_set.entry(seen.clone()).or_insert_with(|| {
                cost += seen.len().pow(2);
                vec![0.0; seen.len() + 1]
            })[score] += 1.0;
            if cost > MAX_SETS_TIMES_LENGTH_SQUARED {
                return None;
            }
        }
        groups.sets.extend(by_set);
        if complete.iter().any(|&count| count > 0.0) {
            groups.sets.insert((0..items).collect(), complete);
        }
        Some(groups)
    }
}

/// People in a range of scores: how many, how many were right, and how many should have been.
#[derive(Clone, Copy, Default)]
struct Group {
    people: f64,
    observed: f64,
    expected: f64,
}

impl Group {
    fn is_large_enough(&self) -> bool {
        self.expected >= 1.0 && self.people - self.expected >= 1.0
    }

    fn absorb(&mut self, other: Self) {
        *self = Self {
            people: self.people + other.people,
            observed: self.observed + other.observed,
            expected: self.expected + other.expected,
        };
    }
}

/// S-X2 for each item; `None` where merging leaves no more groups than parameters.
pub fn item_fit(groups: &ScoreGroups, fit: &Fit) -> Vec<Option<ItemFit>> {
    let curves = fit.curves();
    let mut tables: Vec<Vec<Group>> = (0..curves.len())
        .map(|item| {
            groups
                .right
                .iter()
                .map(|right| Group {
                    observed: f64::from(right[item]),
                    ..Group::default()
                })
                .collect()
        })
        .collect();
    for (set, people) in &groups.sets {
        leave_each_out(&curves, set, vec![lanes::weights()], &mut |item, others| {
            for (score, &count) in people.iter().enumerate().filter(|(_, count)| **count > 0.0) {
                let (right, wrong) = (
                    dot(&others[score - 1], &curves[item].right),
                    dot(&others[score], &curves[item].wrong),
                );
                tables[item][score].absorb(Group {
                    people: count,
                    observed: 0.0,
                    expected: count * right / (right + wrong),
                });
            }
        });
    }
    let statistic = |table: Vec<Group>| {
        let groups = merged(table);
        let df = groups
            .len()
            .checked_sub(fit.model.parameters_per_item())
            .filter(|&df| df > 0)?;
        let chi_square = groups
            .iter()
            .map(|group| {
                (group.observed - group.expected).powi(2) * group.people
                    / (group.expected * (group.people - group.expected))
            })
            .sum();
        Some(ItemFit {
            chi_square,
            df,
            p: chi_square_tail(chi_square, df as f64)?,
        })
    };
    tables.into_iter().map(statistic).collect()
}

/// Calls `visit` with each of `items` and the joint distribution of score and node without it.
/// Halving shares the work: k^2 log k steps, where a recursion for each item would take k^3.
fn leave_each_out(
    curves: &[Curve],
    items: &[usize],
    others: Vec<Lanes>,
    visit: &mut impl FnMut(usize, &[Lanes]),
) {
    if let &[item] = items {
        return visit(item, &others);
    }
    let (first, second) = items.split_at(items.len() / 2);
    leave_each_out(
        curves,
        first,
        with_items(others.clone(), curves, second),
        visit,
    );
    leave_each_out(curves, second, with_items(others, curves, first), visit);
}

/// Lord and Wingersky's recursion.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn with_items(mut scores: Vec<Lanes>, curves: &[Curve], items: &[usize]) -> Vec<Lanes> {
    scores.reserve_exact(items.len());
    for curve in items.iter().map(|&item| &curves[item]) {
        scores.push([0.0; lanes::LANES]);
        let mut below = [0.0; lanes::LANES];
        for score in &mut scores {
            let old = *score;
            // The tiny term keeps long tests clear of subnormal numbers, which are slow.
            *score = each(|node| {
                old[node] * curve.wrong[node] + below[node] * curve.right[node] + 1e-100
            });
            below = old;
        }
    }
    scores
}

/// Merges from both ends inward until each group expects at least one right and one wrong.
fn merged(table: Vec<Group>) -> Vec<Group> {
    let table: Vec<Group> = table
        .into_iter()
        .filter(|group| group.people > 0.0)
        .collect();
    let sweep = |groups: &mut dyn Iterator<Item = &Group>| {
        let (mut done, mut open) = (Vec::new(), Group::default());
        for &group in groups {
            open.absorb(group);
            if open.is_large_enough() {
                done.push(std::mem::take(&mut open));
            }
        }
        (done, open)
    };
    // The sweeps meet at the group that stands best alone.
    let strength = |at: &usize| {
        table[*at]
            .expected
            .min(table[*at].people - table[*at].expected)
    };
    let Some(middle) = (0..table.len()).max_by(|a, b| strength(a).total_cmp(&strength(b))) else {
        return table;
    };
    let ((mut groups, low_rest), (high, high_rest)) = (
        sweep(&mut table[..middle].iter()),
        sweep(&mut table[middle + 1..].iter().rev()),
    );
    let mut centre = table[middle];
    centre.absorb(low_rest);
    centre.absorb(high_rest);
    let at = groups.len();
    groups.extend(high.into_iter().rev());
    match groups.get_mut(at.saturating_sub(1)) {
        _ if centre.is_large_enough() => groups.insert(at, centre),
        Some(neighbour) => neighbour.absorb(centre),
        None => {}
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_merge_inward_until_each_expects_a_right_and_a_wrong() {
        // Each group is its people and how many are expected right. One of each is observed right.
        let merge = |groups: &[(f64, f64)]| {
            let table = groups.iter().map(|&(people, expected)| Group {
                people,
                observed: people.min(1.0),
                expected,
            });
            merged(table.collect())
                .iter()
                .map(|group| [group.people, group.observed, group.expected])
                .collect::<Vec<_>>()
        };
        assert_eq!(
            merge(&[
                (0.0, 0.0),
                (4.0, 0.5),
                (3.0, 0.5),
                (2.0, 0.75),
                (20.0, 9.0),
                (3.0, 2.5),
                (6.0, 5.25),
                (4.0, 3.5)
            ]),
            [[7.0, 2.0, 1.0], [25.0, 3.0, 12.25], [10.0, 2.0, 8.75]]
        );
        assert_eq!(
            merge(&[(9.0, 0.5), (6.0, 3.0), (5.0, 4.0), (40.0, 39.5)]),
            [[15.0, 2.0, 3.5], [45.0, 2.0, 43.5]]
        );
        // The sweeps meet at the best balanced group, not at the one that expects most right.
        assert_eq!(
            merge(&[(6.0, 3.0), (2.0, 1.5), (9.0, 7.5)]),
            [[8.0, 2.0, 4.5], [9.0, 1.0, 7.5]]
        );
        // The middle is too small even with what is left over, and joins its neighbour.
        assert_eq!(
            merge(&[(3.0, 0.5), (3.0, 0.5), (4.0, 0.75)]),
            [[10.0, 3.0, 1.75]]
        );
        assert!(merge(&[(2.0, 0.25), (2.0, 0.5)]).is_empty());
    }
}
