//! The students whose answers enter the statistics.

use exam::Test;
use rayon::prelude::*;

use crate::cohort::Cohort;
use crate::judged::Judged;
use crate::policy::Policy;
use crate::scores::Scores;

/// What the statistics share.
pub(crate) struct Class<'a> {
    pub test: &'a Test,
    pub policy: &'a Policy,
    /// The first this many sittings enter the statistics.
    pub size: usize,
    pub items: &'a [Judged<'a>],
    pub scores: &'a Scores,
}

impl<'a> Class<'a> {
    /// The items, with one of them marked another way.
    pub fn items_with<'b>(&self, replacement: &'b Judged<'b>) -> Vec<&'b Judged<'b>>
    where
        'a: 'b,
    {
        self.items.iter().map(|item| if item.index == replacement.index { replacement } else { item }).collect()
    }

    /// Each answer on a finished attempt whose exported points differ from what the key gives.
    pub fn regraded(&self, cohort: &Cohort) -> Vec<(&Judged<'_>, usize)> {
        let items = self.analysed().filter(|item| item.judgements.iter().any(|judgement| judgement.differs_from_key));
        let answers = items.flat_map(|item| cohort.finished().map(move |sitting| (item, sitting)));
        answers.filter(|(item, sitting)| item.of(*sitting).differs_from_key).collect()
    }

    /// Every item that is not dropped.
    pub fn counted(&self) -> impl Iterator<Item = &Judged<'_>> {
        self.items.iter().filter(|item| item.role != exam::Role::Dropped)
    }

    pub fn analysed(&self) -> impl Iterator<Item = &Judged<'_>> {
        self.items.iter().filter(|item| item.role == exam::Role::Analysed)
    }

    /// Analysed items that are right or wrong, with no partial marks.
    pub fn dichotomous(&self) -> impl Iterator<Item = &Judged<'_>> {
        self.analysed().filter(|item| !item.is_partial)
    }
}

/// Maps on every core if there are enough `cells` to be worth it. Small tests are many, and are
/// spread over the cores whole.
pub(crate) fn map_all<T: Sync, R: Send>(cells: usize, values: &[T], map: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    if cells > 50_000 { values.par_iter().map(map).collect() } else { values.iter().map(map).collect() }
}
