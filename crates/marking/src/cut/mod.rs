//! The cut: the points that just pass. It is worked out afresh for every set of markings, so it
//! follows each drop, and each what-if.

mod basis;
mod chance;

use exam::{Panel, Rated};
use itertools::Itertools;
use stats::describe::billionths;
use wording::problem::MarkProblem;
use wording::text::decimal;

use crate::cut_rule::{Cohen, CutMethod, CutRule, Share};
pub use basis::{Basis, Weighted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    /// What the method gives, and what is added for the error of measurement. Both are in points.
    pub by_method: f64,
    pub added: f64,
    /// The test's total.
    pub total: f64,
}

impl Cut {
    pub fn points(self) -> f64 {
        self.by_method + self.added
    }

    pub fn share(self) -> f64 {
        self.points() / self.total
    }
}

impl Basis<'_> {
    /// # Errors
    ///
    /// What is missing, if the cut cannot be worked out.
    pub fn cut(&self, rule: &CutRule) -> Result<Cut, MarkProblem> {
        let by_method = match &rule.method {
            CutMethod::Fixed { cut } => cut.on(self.total),
            CutMethod::Angoff {} => {
                self.by_panel(|rated| rated.mean().filter(|_| !rated.lacks_a_rating))?
            }
            CutMethod::Ebel { grid } => self.by_panel(|rated| {
                let category = spelling(rated.category.as_ref()?);
                grid.iter()
                    .find(|(name, _)| spelling(name) == category)
                    .map(|(_, share)| share.0)
            })?,
            CutMethod::Cohen(Cohen {
                share,
                percentile,
                chance,
            }) => {
                let chance = if *chance { self.chance()? } else { 0.0 };
                chance + share.0 * (at_percentile(self.scores()?, *percentile) - chance)
            }
            CutMethod::Chance { share } => {
                let chance = self.chance()?;
                chance + share.0 * (self.total - chance)
            }
            CutMethod::Hofstee {
                cut: [one, other],
                fail,
            } => {
                let (one, other) = (one.on(self.total), other.on(self.total));
                hofstee(self.scores()?, [one.min(other), one.max(other)], *fail)
            }
        };
        let added = if rule.sem == 0.0 {
            0.0
        } else {
            rule.sem * self.error_of_measurement()?
        };
        let cut = Cut {
            by_method,
            added,
            total: self.total,
        };
        // A cut of 0.6 points was meant as 60%.
        let is_a_fraction = by_method < 1.0 && self.total > 4.0;
        if is_a_fraction
            || billionths(cut.points()) <= 0
            || billionths(cut.points()) >= billionths(self.total)
        {
            return Err(MarkProblem::CutOutOfRange {
                cut: decimal(cut.points(), 2),
                total: decimal(self.total, 2),
            });
        }
        Ok(cut)
    }

    pub fn panel(&self) -> Option<&Panel> {
        self.class.test.paper().panel.as_ref()
    }

    /// The items' points, each times the share that the panel gave it.
    fn by_panel(&self, share: impl Fn(&Rated) -> Option<f64>) -> Result<f64, MarkProblem> {
        let panel = self.panel().ok_or(MarkProblem::NoPanel)?;
        self.sum(|item| share(&panel.items[item.id]))
            .map_err(|items| MarkProblem::UnratedItems { items })
    }

    /// What guessing every item blindly would earn on average.
    fn chance(&self) -> Result<f64, MarkProblem> {
        self.sum(|item| chance::share(self.class.policy, item))
            .map_err(|items| MarkProblem::ChanceUnknown { items })
    }
}

/// "Easy, essential" is the category "easy essential".
fn spelling(category: &str) -> String {
    category
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .join(" ")
        .to_lowercase()
}

/// `scores` rise, and are not empty.
fn at_percentile(scores: &[f64], percentile: f64) -> f64 {
    let rank = billionths(scores.len() as f64 * (100.0 - percentile) / 100.0 + 0.5) / 1_000_000_000;
    scores[scores.len() - (rank as usize).clamp(1, scores.len())]
}

/// The highest cut at which no more fail than Hofstee's line allows. `scores` rise.
fn hofstee(
    scores: &[f64],
    [lowest, highest]: [f64; 2],
    [Share(fewest), Share(most)]: [Share; 2],
) -> f64 {
    // At most this many fail up to the next one's score, and the line allows that up to some cut.
    let highest_with = |failing: usize| {
        let spare = most - failing as f64 / scores.len() as f64;
        let along_line = if most > fewest {
            (spare / (most - fewest)).min(1.0)
        } else {
            1.0
        };
        let next_score = scores.get(failing).copied().unwrap_or(highest);
        (billionths(spare) >= 0).then(|| next_score.min(lowest + along_line * (highest - lowest)))
    };
    (0..=scores.len())
        .map_while(highest_with)
        .fold(lowest, f64::max)
}
