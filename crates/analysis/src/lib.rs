//! From a [`Test`] to its [`Results`], which are the JSON. Every threshold and finding is here, so
//! that the PDF, the workbook and the JSON cannot disagree.

mod class;
mod cohort;
pub mod course;
mod diagnostics;
mod doubts;
pub mod explain;
pub mod fairness;
pub mod guessing;
pub mod irt;
pub mod items;
mod judged;
pub mod marks;
pub mod overview;
pub mod policy;
pub mod profile;
mod quoting;
mod reconciliation;
mod results;
pub mod review;
pub mod scale;
mod scores;
pub mod spread;
pub mod summary;
pub mod unavailable;
pub mod what_if;

use exam::{Figure, Test, Visibility};
pub use quoting::FEWEST_SHOWN;
pub use results::{AdjustedAnswer, Counts, Reliability, Results, SCHEMA, Student, Unscored};
use scoring::Judgement;
use stats::interval::Interval;
use tracing::debug_span;

use crate::class::Class;
use crate::cohort::Cohort;
use crate::judged::Judged;
use crate::marks::Marker;
use crate::policy::Policy;
use crate::scores::Scores;

/// A test with its results.
pub struct Analysis {
    pub test: Test,
    pub policy: Policy,
    pub results: Results,
    /// For each item, the judgement of each of its responses.
    judgements: Vec<Vec<Judgement>>,
    cohort: Cohort,
    hardest: Vec<guessing::HardItem>,
}

impl Analysis {
    /// How a student's answer to an item was judged, on the attempt that the statistics use.
    pub fn judgement(&self, student: &Student, item: usize) -> &Judgement {
        &self.judgements[item][usize::from(self.test.items[item].codes[student.sitting])]
    }
}

/// How much to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Scores, marks and the checks on the data.
    Marks,
    Full,
}

pub fn analyse(mut test: Test, policy: &Policy, depth: Depth) -> Analysis {
    let cohort = debug_span!("cohort").in_scope(|| Cohort::gather(&mut test));
    marks::items_with_unseen_credit(&test)
        .into_iter()
        .for_each(|item| test.items[item].visibility = Visibility::Hidden);
    let items = Judged::all(&test, cohort.size);
    let scores = debug_span!("scores").in_scope(|| Scores::new(&test, &items, cohort.size));
    let class = Class { test: &test, policy, size: cohort.size, items: &items, scores: &scores };

    let span = debug_span!("marks").entered();
    let doubts = doubts::find(&class);
    let marker = Marker::new(&class, &cohort, &doubts.holds);
    let marks = marker.marks();
    let mut results = Results::new(&class, &cohort, &marker, &marks);
    results.diagnostics = diagnostics::all(&class, &cohort, &marker, &results, doubts.diagnostics);
    drop(span);

    let mut hardest = Vec::new();
    if depth == Depth::Full && cohort.size > 0 {
        let span = debug_span!("items").entered();
        let givers;
        (results.items, givers) = items::statistics(&class);
        results.dif = fairness::compare(&class);
        results.findings = review::review(&class, &givers, &mut results.items, &results.dif);
        results.corrections = what_if::consider(&class, &marker, &marks, &results.students, &mut results.findings);
        hardest = guessing::hardest_of_test(&class, &results.items);
        results.guessing = guessing::of_test(&class, &hardest);
        profile::complete(&class, &mut results, &marks);
        drop(span);
        debug_span!("irt").in_scope(|| irt::fit_all(&class, &mut results));
    }
    results.diagnostics.sort_by_key(|diagnostic| diagnostic.severity());
    results.unavailable.extend(unavailable::of_scores(&class, &results));
    drop(marker);
    let judgements = items.into_iter().map(|item| item.judgements).collect();
    Analysis { test, policy: policy.clone(), results, judgements, cohort, hardest }
}

/// An interval's ends, as results give them.
fn limits(interval: Option<Interval>) -> (Figure, Figure) {
    interval.map_or_else(Default::default, |interval| (interval.low.into(), interval.high.into()))
}
