//! From a sitting's points to its mark. This and `worth` are the only arithmetic behind a mark: the
//! marks file, what-ifs, marks before a correction and `explain` all come through here.

use exam::SittingId;
use itertools::Itertools;
use scoring::JudgedItem;
use stats::describe::billionths;

use crate::policy::Scoring;
use crate::proof::Proof;
use crate::tally::Tally;
use crate::{Class, Worth};

/// Each step from a sitting's points to its mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Working {
    /// The sum over the items, or the CKM score of them.
    pub items: Worth,
    /// What the platform's own total has beyond its items, such as fudge points or rounding.
    pub platform_extra: Worth,
    /// The total, if the rule's floor raised it.
    pub floored: Option<f64>,
    pub out_of: f64,
    pub unrounded: f64,
    pub mark: f64,
}

/// A class's sums, with what the file's own totals say of them.
pub(crate) struct Reckoning<'a> {
    pub class: Class<'a>,
    pub tally: Tally,
    /// Before any correction; `None` if there is none.
    pub uncorrected: Option<Tally>,
    pub proof: Proof,
    /// What most students' papers were out of, before any correction.
    pub usual_possible: f64,
}

impl<'a> Reckoning<'a> {
    pub fn new(class: Class<'a>) -> Self {
        let original = |item: &JudgedItem<'_>| {
            item.item
                .is_corrected()
                .then(|| JudgedItem::original(class.test, item.id, class.size))
        };
        let originals = class.items.iter().map(original).collect_vec();
        let as_exported = originals
            .iter()
            .zip(&class.items)
            .map(|(original, current)| original.as_ref().unwrap_or(current))
            .collect_vec();
        let tally = Tally::new(&class, &class.items.iter().collect_vec());
        let uncorrected = originals
            .iter()
            .any(Option::is_some)
            .then(|| Tally::new(&class, &as_exported));
        let usual_possible = uncorrected
            .as_ref()
            .unwrap_or(&tally)
            .usual_possible(class.cohort.finished());
        let proof = Proof::new(&class, &as_exported);
        Self {
            class,
            tally,
            uncorrected,
            proof,
            usual_possible,
        }
    }

    /// Whether marks start from the platform's own totals.
    pub fn uses_totals(&self) -> bool {
        self.class.test.provenance.totals_stand && self.class.policy.scoring.is_none()
    }

    /// Whether a correction or an adjustment bears on a sitting.
    pub fn is_rescored(&self, sitting: SittingId) -> bool {
        self.original().sittings[sitting].differs_from(self.tally.sittings[sitting])
            || self.is_adjusted(sitting)
    }

    pub fn is_adjusted(&self, sitting: SittingId) -> bool {
        self.class
            .test
            .responses()
            .adjustments
            .iter()
            .any(|adjustment| adjustment.sitting == sitting)
    }

    fn original(&self) -> &Tally {
        self.uncorrected.as_ref().unwrap_or(&self.tally)
    }

    /// What the platform says that the test is out of, if its totals are used.
    fn stated_maximum(&self) -> Option<f64> {
        self.class
            .test
            .paper()
            .stated_maximum
            .get()
            .filter(|&maximum| maximum > 0.0 && self.uses_totals())
    }

    pub fn working(&self, tally: &Tally, sitting: SittingId) -> Working {
        let (policy, items) = (self.class.policy, tally.sittings[sitting]);
        let platform_extra = self.platform_extra(tally, sitting);
        let (earned, possible) = (
            items.earned + platform_extra.earned,
            items.possible + platform_extra.possible,
        );
        let floor = policy
            .scoring
            .and_then(Scoring::rule)
            .and_then(|rule| rule.floor);
        let floored = floor.filter(|&floor| earned < floor);
        let full_marks = policy.scale.out_of.unwrap_or_else(|| self.own_scale(tally));
        let out_of = policy
            .scale
            .out_of
            .unwrap_or(billionths(full_marks) as f64 / 1e9);
        let scale = if billionths(possible) > 0 {
            full_marks / possible
        } else {
            f64::NAN
        };
        let unrounded = floored.unwrap_or(earned) * scale;
        let mark = if unrounded.is_finite() {
            policy.scale.round(unrounded, out_of)
        } else {
            f64::NAN
        };
        Working {
            items,
            platform_extra,
            floored,
            out_of,
            unrounded,
            mark,
        }
    }

    /// Everyone is marked out of the same: those who had a shorter paper, or a dropped item, are
    /// scaled up to the rest.
    fn own_scale(&self, tally: &Tally) -> f64 {
        let of_items = tally.most_possible * self.usual_possible / self.original().most_possible;
        let Some(maximum) = self.stated_maximum() else {
            return of_items;
        };
        let beyond_items = maximum - self.usual_possible;
        let is_rounding = beyond_items.abs() <= self.proof.tolerance;
        of_items
            + if is_rounding {
                beyond_items * of_items / self.usual_possible
            } else {
                beyond_items
            }
    }

    fn platform_extra(&self, tally: &Tally, sitting: SittingId) -> Worth {
        if !self.uses_totals() {
            return Worth::default();
        }
        let (before, now) = (self.original().sittings[sitting], tally.sittings[sitting]);
        let is_original = self
            .uncorrected
            .as_ref()
            .is_some_and(|uncorrected| std::ptr::eq(uncorrected, tally));
        let lasting = self
            .proof
            .lasting_gap(&self.class, sitting)
            .filter(|_| !is_original);
        let extra = Worth {
            earned: lasting.unwrap_or(self.proof.gap(sitting)),
            possible: self
                .stated_maximum()
                .map_or(0.0, |maximum| maximum - before.possible),
        };
        // Where the platform's total only mends its own rounding, it must not outlive the items
        // that it rounded.
        let is_rounding = extra.earned.abs().max(extra.possible.abs()) <= self.proof.tolerance;
        if is_rounding && before.differs_from(now) && before.possible > 0.0 {
            return now.times(extra.possible / before.possible);
        }
        extra
    }
}
