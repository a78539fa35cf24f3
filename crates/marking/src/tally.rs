//! Every sitting's points under one set of markings.

use exam::SittingId;
use itertools::Itertools;
use scoring::{JudgedItem, MethodValues, count_outcomes};
use stats::describe::billionths;

use crate::class::Class;
use crate::worth::{Worth, worth};

#[derive(Clone)]
pub(crate) struct Tally {
    pub sittings: Vec<Worth>,
    /// The most that any sitting could earn.
    pub most_possible: f64,
    /// In the order of the class's sections.
    pub sections: Vec<SectionSums>,
    /// The cut as a share of the total, if the settings ask for one and it can be worked out.
    pub cut: Option<f64>,
}

#[derive(Clone)]
pub(crate) struct SectionSums {
    pub sittings: Vec<Worth>,
    /// What most students could earn.
    pub usual_possible: f64,
}

impl Tally {
    pub fn new(class: &Class<'_>, items: &[&JudgedItem<'_>]) -> Self {
        let zeros = || vec![Worth::default(); class.test.sittings().len()];
        let section = |_| SectionSums {
            sittings: zeros(),
            usual_possible: 0.0,
        };
        let mut tally = Self {
            sittings: zeros(),
            most_possible: 0.0,
            sections: class.sections.iter().map(section).collect(),
            cut: None,
        };
        items.iter().for_each(|item| tally.add(class, item, 1.0));
        if let Some(method) = class.policy.ckm() {
            let outcomes = count_outcomes(items.iter().copied(), tally.sittings.len());
            let scores = MethodValues::new(method, items, &outcomes, 0)
                .map(|values| values.scores(values.totals()));
            for (sitting, worth) in tally.sittings.iter_mut().enumerate() {
                let is_blank = outcomes[sitting].answered() == 0 && sitting >= class.size;
                let score = scores
                    .as_ref()
                    .map_or(f64::NAN, |scores| scores.score[sitting]);
                worth.earned = if is_blank {
                    0.0
                } else {
                    score * worth.possible
                };
            }
        }
        tally.finished(class)
    }

    /// With one item marked another way. It has no cut yet.
    pub fn with(&self, class: &Class<'_>, replacement: &JudgedItem<'_>) -> Self {
        // In CKM each answer's value depends on all the others.
        if class.policy.ckm().is_some() {
            return Self::new(class, &class.items_with(replacement));
        }
        let mut tally = self.clone();
        tally.add(class, &class.items[replacement.id], -1.0);
        tally.add(class, replacement, 1.0);
        tally.finished(class)
    }

    /// With some of its items taken out.
    pub fn without(&self, class: &Class<'_>, items: &[&JudgedItem<'_>]) -> Self {
        let mut tally = self.clone();
        items.iter().for_each(|item| tally.add(class, item, -1.0));
        tally.finished(class)
    }

    /// Adds an item to the sums, or with a `sign` of -1 takes it out.
    fn add(&mut self, class: &Class<'_>, item: &JudgedItem<'_>, sign: f64) {
        let worths = (0..item.judgements.len())
            .map(|code| worth(class.policy, item, code).times(sign))
            .collect_vec();
        item.add_to(&mut self.sittings, &worths);
        if let Some(section) = class.section_of(item.item) {
            item.add_to(&mut self.sections[section].sittings, &worths);
        }
    }

    fn finished(mut self, class: &Class<'_>) -> Self {
        self.cut = None;
        self.most_possible = self
            .sittings
            .iter()
            .map(|worth| worth.possible)
            .fold(0.0, f64::max);
        for section in &mut self.sections {
            section.usual_possible =
                usual_possible(&section.sittings, class.with_whole_papers()).unwrap_or(0.0);
        }
        self
    }

    pub fn usual_possible(&self, sittings: impl Iterator<Item = SittingId>) -> f64 {
        usual_possible(&self.sittings, sittings).unwrap_or(self.most_possible)
    }
}

/// What most of these sittings could earn; the highest, where that is a tie.
fn usual_possible(sums: &[Worth], sittings: impl Iterator<Item = SittingId>) -> Option<f64> {
    let counts = sittings
        .map(|sitting| billionths(sums[sitting].possible))
        .filter(|&possible| possible > 0)
        .dedup_with_count();
    let totals = counts
        .map(|(count, possible)| (possible, count))
        .into_grouping_map()
        .sum();
    let (usual, _) = totals
        .into_iter()
        .max_by_key(|&(possible, count)| (count, possible))?;
    sums.iter()
        .map(|worth| worth.possible)
        .find(|&possible| billionths(possible) == usual)
}
