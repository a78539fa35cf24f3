//! What a cut is made from: the items that count, and the class's scores on them.

use exam::{Hold, Role, Usage};
use itertools::{Either, Itertools};
use scoring::JudgedItem;
use stats::describe::Sums;
use stats::reliability;
use wording::problem::MarkProblem;

use crate::Class;
use crate::reckoning::Reckoning;
use crate::tally::Tally;
use crate::worth::{full_points, worth};

pub struct Basis<'a> {
    pub(super) class: &'a Class<'a>,
    /// Bonus and pretest items are in no cut.
    pub items: Vec<Weighted<'a>>,
    pub total: f64,
    /// Of the students in the statistics, rising, on everyone's scale. `None` while any is in
    /// doubt.
    scores: Option<Vec<f64>>,
    /// How many of the items a student was given, as a share of all.
    share_given: f64,
}

#[derive(Clone, Copy)]
pub struct Weighted<'a> {
    pub item: &'a JudgedItem<'a>,
    /// Its part of the total, after the weight of its section.
    pub points: f64,
}

impl<'a> Basis<'a> {
    /// `tally` is of `items`, and `holds` are each sitting's.
    pub(crate) fn new(
        reckoning: &'a Reckoning<'a>,
        tally: &Tally,
        items: &[&'a JudgedItem<'a>],
        holds: &[Option<Hold>],
    ) -> Self {
        let class = &reckoning.class;
        let counts = |item: &&JudgedItem<'_>| {
            item.marking.usage == Usage::Counted && item.role != Role::Dropped
        };
        let counted = items.iter().copied().filter(counts).collect_vec();
        let bonuses = items
            .iter()
            .filter(|item| item.marking.usage == Usage::Bonus);
        let bonuses = bonuses.copied().collect_vec();
        let without_bonus = (!bonuses.is_empty()).then(|| tally.without(class, &bonuses));
        let total = reckoning.own_scale(tally);

        let score = |sitting| {
            // A doubt of who the student is leaves the score as it is.
            let is_known = matches!(
                holds[sitting],
                None | Some(Hold::NoId | Hold::DisputedId | Hold::DuplicateId)
            );
            let share = reckoning
                .total(without_bonus.as_ref().unwrap_or(tally), sitting)
                .share();
            (is_known && share.is_finite()).then_some(share * total)
        };
        let mut scores: Option<Vec<f64>> = class.members().map(score).collect();
        scores
            .iter_mut()
            .for_each(|scores| scores.sort_by(f64::total_cmp));

        let points = |item: &JudgedItem<'_>| full_points(class.policy, item);
        let by_section = counted
            .iter()
            .map(|item| (&item.item.section, points(item)))
            .into_grouping_map()
            .sum();
        let weight = |item: &JudgedItem<'_>| {
            let of_section = item
                .item
                .section
                .as_ref()
                .and_then(|name| class.policy.section(name).weight);
            points(item) * of_section.map_or(1.0, |weight| weight / by_section[&item.item.section])
        };
        let weights: f64 = counted.iter().map(|item| weight(item)).sum();
        Self {
            class,
            total,
            scores: scores.filter(|scores| !scores.is_empty()),
            share_given: (total / by_section.values().sum::<f64>()).min(1.0),
            items: counted
                .iter()
                .map(|&item| Weighted {
                    item,
                    points: total * weight(item) / weights,
                })
                .collect(),
        }
    }

    /// # Errors
    ///
    /// If some of the class's scores are not yet known.
    pub fn scores(&self) -> Result<&[f64], MarkProblem> {
        self.scores.as_deref().ok_or(MarkProblem::CutWaitsForMarks)
    }

    /// The items' points, each times its `share`.
    ///
    /// # Errors
    ///
    /// The IDs of the items that have no share.
    pub fn sum(&self, share: impl Fn(&JudgedItem<'_>) -> Option<f64>) -> Result<f64, Vec<String>> {
        let weighed = self.items.iter().filter(|weighted| weighted.points > 0.0);
        let (known, unknown): (Vec<f64>, Vec<String>) =
            weighed.partition_map(|&Weighted { item, points }| {
                share(item).map_or_else(
                    || Either::Right(item.item.id.clone()),
                    |share| Either::Left(points * share),
                )
            });
        if unknown.is_empty() {
            Ok(known.into_iter().sum())
        } else {
            Err(unknown)
        }
    }

    /// SD √(1 − α) in points, of the scores as they are marked.
    ///
    /// # Errors
    ///
    /// If the scores are not known, or have no alpha.
    pub fn error_of_measurement(&self) -> Result<f64, MarkProblem> {
        let variance = self.scores()?.iter().copied().collect::<Sums>().variance();
        let item_variance = |&Weighted { item, points }: &Weighted<'_>| {
            let mut sums = Sums::default();
            for (code, &count) in item
                .counts
                .iter()
                .enumerate()
                .skip(1)
                .filter(|&(_, &count)| count > 0)
            {
                sums.add_times(
                    points * worth(self.class.policy, item, code).share(),
                    count as f64,
                );
            }
            sums.variance().unwrap_or(0.0)
        };
        let varying = || {
            self.items
                .iter()
                .filter(|weighted| weighted.item.role != Role::Everyone && weighted.points > 0.0)
        };
        // In a pool each student has only some of the items, and each weighs the more for it.
        let item_variances = varying().map(item_variance).sum::<f64>() / self.share_given;
        let items = (varying().count() as f64 * self.share_given).round() as usize;
        let error = |variance: f64| {
            Some((variance * (1.0 - reliability::alpha(items, item_variances, variance)?)).sqrt())
        };
        variance
            .and_then(error)
            .filter(|error| error.is_finite())
            .ok_or(MarkProblem::NoErrorOfMeasurement)
    }
}
