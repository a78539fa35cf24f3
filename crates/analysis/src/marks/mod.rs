//! The mark of record. [`worth`] and [`Marker::working`] are the only arithmetic behind
//! it: the marks file, what-ifs, marks before a correction and `explain` all call them.

mod holds;
mod proof;
mod tally;
mod worth;

use exam::{Figure, Hold};
use proof::Proof;
pub(crate) use proof::{Verdict, items_with_unseen_credit};
use rustc_hash::FxHashMap;
use serde::Serialize;
use stats::describe::billionths;
use tally::Tally;
pub use worth::Worth;
pub(crate) use worth::worth;

use crate::class::Class;
use crate::cohort::Cohort;
use crate::judged::Judged;
use crate::policy::{AttemptRule, Scoring};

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

/// A student's mark, which is provisional if there is a `hold`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    /// The attempt that gave it.
    pub sitting: usize,
    pub value: f64,
    pub out_of: f64,
    pub hold: Option<Hold>,
}

impl Mark {
    pub fn share(&self) -> f64 {
        self.value / self.out_of
    }

    pub fn of_record(&self) -> Option<f64> {
        Some(self.value).filter(|_| self.hold.is_none())
    }
}

/// The marks of a student who has several finished attempts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AttemptMarks {
    pub count: usize,
    pub first: Figure,
    pub last: Figure,
    pub best: Figure,
}

pub(crate) struct Marker<'a> {
    class: &'a Class<'a>,
    cohort: &'a Cohort,
    pub tally: Tally,
    /// Before any correction; `None` if there is none.
    pub uncorrected: Option<Tally>,
    pub proof: Proof,
    /// What most students' papers were out of, before any correction.
    usual_possible: f64,
    holds: Vec<Option<Hold>>,
}

impl<'a> Marker<'a> {
    pub fn new(class: &'a Class<'a>, cohort: &'a Cohort, doubts: &FxHashMap<usize, Hold>) -> Self {
        let uncorrect = |item: &Judged<'_>| {
            item.item
                .is_corrected()
                .then(|| Judged::new(class.test, item.index, item.item.original.clone(), class.size))
        };
        let originals: Vec<Option<Judged<'_>>> = class.items.iter().map(uncorrect).collect();
        let as_exported: Vec<&Judged<'_>> =
            originals.iter().zip(class.items).map(|(original, current)| original.as_ref().unwrap_or(current)).collect();
        let tally = Tally::new(class, &class.items.iter().collect::<Vec<_>>());
        let uncorrected = originals.iter().any(Option::is_some).then(|| Tally::new(class, &as_exported));
        let usual_possible = uncorrected.as_ref().unwrap_or(&tally).usual_possible(cohort.finished());
        let proof = Proof::new(class, cohort, &as_exported);
        let mut marker = Self { class, cohort, tally, uncorrected, proof, usual_possible, holds: Vec::new() };
        marker.holds = holds::of_sittings(&marker, doubts);
        marker
    }

    /// Whether marks start from the platform's own totals.
    pub fn uses_totals(&self) -> bool {
        self.class.test.totals_stand && self.class.policy.scoring.is_none()
    }

    /// Whether a correction or an adjustment bears on a sitting.
    fn is_rescored(&self, sitting: usize) -> bool {
        self.uncorrected.as_ref().is_some_and(|before| before.sittings[sitting] != self.tally.sittings[sitting])
            || self.is_adjusted(sitting)
    }

    fn is_adjusted(&self, sitting: usize) -> bool {
        self.class.test.adjustments.iter().any(|adjustment| adjustment.sitting == sitting)
    }

    pub fn working(&self, tally: &Tally, sitting: usize) -> Working {
        let (test, policy, items) = (self.class.test, self.class.policy, tally.sittings[sitting]);
        let original = self.uncorrected.as_ref().unwrap_or(&self.tally);
        let original_possible = original.sittings[sitting].possible;
        let mut platform_extra = Worth::default();
        let stated_maximum = test.stated_maximum.get().filter(|&maximum| maximum > 0.0 && self.uses_totals());
        if self.uses_totals() {
            let is_original = self.uncorrected.as_ref().is_some_and(|before| std::ptr::eq(before, tally));
            let lasting = self.proof.lasting_gap(self.class, sitting).filter(|_| !is_original);
            platform_extra = Worth {
                earned: lasting.unwrap_or(self.proof.gap(sitting)),
                possible: stated_maximum.map_or(0.0, |maximum| maximum - original_possible),
            };
        }
        // Everyone is marked out of the same: those who had a shorter paper, or a dropped item, are scaled up to the
        // rest.
        let mut own_scale = tally.most_possible * self.usual_possible / original.most_possible;
        if let Some(beyond_items) = stated_maximum.map(|maximum| maximum - self.usual_possible) {
            let is_rounding = beyond_items.abs() <= self.proof.tolerance;
            own_scale += if is_rounding { beyond_items * own_scale / self.usual_possible } else { beyond_items };
        }
        // Where the platform's total only mends its own rounding, it must not outlive the items that it rounded.
        let before = original.sittings[sitting];
        let is_rescored = billionths(before.earned) != billionths(items.earned)
            || billionths(before.possible) != billionths(items.possible);
        if is_rescored
            && platform_extra.earned.abs().max(platform_extra.possible.abs()) <= self.proof.tolerance
            && original_possible > 0.0
        {
            let stretch = platform_extra.possible / original_possible;
            platform_extra = Worth { earned: items.earned * stretch, possible: items.possible * stretch };
        }
        let (earned, possible) = (items.earned + platform_extra.earned, items.possible + platform_extra.possible);
        let floored =
            policy.scoring.and_then(Scoring::rule).and_then(|rule| rule.floor).filter(|&floor| earned < floor);

        let out_of = policy.scale.out_of.unwrap_or(billionths(own_scale) as f64 / 1e9);
        let scale =
            if billionths(possible) > 0 { policy.scale.out_of.unwrap_or(own_scale) / possible } else { f64::NAN };
        let unrounded = floored.unwrap_or(earned) * scale;
        Working {
            items,
            platform_extra,
            floored,
            out_of,
            unrounded,
            mark: if unrounded.is_finite() { policy.scale.round(unrounded, out_of) } else { f64::NAN },
        }
    }

    /// The first, last and best of a student's attempts.
    fn candidates(&self, tally: &Tally, first: usize) -> [Mark; 3] {
        let mark = |&sitting: &usize| {
            let working = self.working(tally, sitting);
            Mark {
                sitting,
                value: working.mark,
                out_of: working.out_of,
                hold: self.holds[sitting].or(working.mark.is_nan().then_some(Hold::NoScore)),
            }
        };
        let (attempts, earliest) = (self.cohort.attempts(&first), mark(&first));
        attempts[1..].iter().map(mark).fold([earliest; 3], |[first, _, best], next| {
            // An attempt in doubt might turn out to be the best.
            let better = if next.share() > best.share() { next } else { best };
            [first, next, Mark { hold: best.hold.or(next.hold), ..better }]
        })
    }

    pub fn mark(&self, tally: &Tally, student: usize) -> Mark {
        let [first, last, best] = self.candidates(tally, student);
        match self.class.policy.attempt {
            Some(AttemptRule::First | AttemptRule::Last) if self.cohort.unordered.contains(&student) => {
                Mark { hold: best.hold.or(Some(Hold::UnknownOrder)), ..first }
            }
            Some(AttemptRule::First) => first,
            Some(AttemptRule::Last) => last,
            Some(AttemptRule::Best) => best,
            None if first.value == last.value && first.value == best.value || first.sitting == last.sitting => best,
            None => Mark { hold: best.hold.or(Some(Hold::Attempts)), ..first },
        }
    }

    pub fn attempts(&self, student: usize) -> Option<AttemptMarks> {
        let count = Some(self.cohort.attempts(&student).len()).filter(|&count| count > 1)?;
        let [first, last, best] = self.candidates(&self.tally, student).map(|mark| mark.value.into());
        Some(AttemptMarks { count, first, last, best })
    }

    /// Each student's mark, in the order of the results.
    pub fn marks(&self) -> Vec<Mark> {
        self.marks_by(&self.tally)
    }

    pub fn marks_by(&self, tally: &Tally) -> Vec<Mark> {
        self.cohort.students.iter().map(|&student| self.mark(tally, student)).collect()
    }
}
