//! From a sitting's points to its mark. This and `worth` are the only arithmetic behind a mark: the
//! marks file, what-ifs, marks before a correction and `explain` all come through here.

use exam::SittingId;
use itertools::Itertools;
use scoring::JudgedItem;
use stats::describe::billionths;

use crate::as_filed::excusals;
use crate::policy::Scoring;
use crate::proof::Proof;
use crate::tally::Tally;
use crate::{Class, Scripts, Worth, sections};

/// Each step from a sitting's points to its mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Working {
    /// The sum over the items, or the CKM score of them.
    pub items: Worth,
    /// What the platform's own total has beyond its items, such as fudge points or rounding.
    pub platform_extra: Worth,
    /// The points after the sections' floors and weights, if they have rules.
    pub by_sections: Option<f64>,
    /// The total, if the rule's floor raised it.
    pub floored: Option<f64>,
    /// All of that together.
    pub total: Worth,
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
    uses_totals: bool,
}

/// For each item that has been corrected, how it was marked before.
pub(crate) fn originals<'a>(class: &Class<'a>) -> Vec<Option<JudgedItem<'a>>> {
    let original = |item: &JudgedItem<'_>| {
        item.item
            .is_corrected()
            .then(|| JudgedItem::original(class.test, item.id, class.size))
    };
    class.items.iter().map(original).collect()
}

/// Every item as it was marked before any correction.
pub(crate) fn as_exported<'a>(
    class: &'a Class<'a>,
    originals: &'a [Option<JudgedItem<'a>>],
) -> Vec<&'a JudgedItem<'a>> {
    originals
        .iter()
        .zip(&class.items)
        .map(|(original, current)| original.as_ref().unwrap_or(current))
        .collect()
}

impl<'a> Reckoning<'a> {
    pub fn new(scripts: &'a Scripts) -> Self {
        let (class, uses_totals) = (Class::new(scripts), scripts.uses_totals());
        let originals = originals(&class);
        let as_exported = as_exported(&class, &originals);

        let tally = Tally::new(&class, &class.items.iter().collect_vec());
        let uncorrected = originals
            .iter()
            .any(Option::is_some)
            .then(|| Tally::new(&class, &as_exported));
        let original = uncorrected.as_ref().unwrap_or(&tally);
        let usual_possible = original.usual_possible(class.with_whole_papers());
        let proof = Proof::new(&class, &as_exported);
        Self {
            uses_totals,
            class,
            tally,
            uncorrected,
            proof,
            usual_possible,
        }
    }

    /// Whether marks start from the platform's own totals.
    pub fn uses_totals(&self) -> bool {
        self.uses_totals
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

    pub fn original(&self) -> &Tally {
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

    /// A sitting's points, after its sections' rules and the floor.
    pub fn total(&self, tally: &Tally, sitting: SittingId) -> Worth {
        self.working(tally, sitting).total
    }

    pub fn working(&self, tally: &Tally, sitting: SittingId) -> Working {
        let (policy, items) = (self.class.policy, tally.sittings[sitting]);
        let platform_extra = self.platform_extra(tally, sitting);
        let by_sections = sections::combined(&self.class, tally, sitting);
        let earned = by_sections.unwrap_or(items.earned) + platform_extra.earned;
        let floor = policy.scoring.and_then(Scoring::floor);
        let floored = floor.filter(|&floor| earned < floor);
        let total = Worth {
            earned: floored.unwrap_or(earned),
            possible: items.possible + platform_extra.possible,
        };

        let full_marks = policy.scale.out_of.unwrap_or_else(|| self.own_scale(tally));
        let out_of = self.out_of(tally);
        let unrounded = match (policy.scaling, tally.cut) {
            _ if billionths(total.possible) <= 0 => f64::NAN,
            (Some(scaling), Some(cut)) => scaling.mark(total.share(), cut, out_of),
            (Some(_), None) => f64::NAN,
            (None, _) => total.earned * (full_marks / total.possible),
        };
        let mark = if unrounded.is_finite() {
            policy.scale.round(unrounded, out_of)
        } else {
            f64::NAN
        };
        Working {
            items,
            platform_extra,
            by_sections,
            floored,
            total,
            out_of,
            unrounded,
            mark,
        }
    }

    fn out_of(&self, tally: &Tally) -> f64 {
        let own = || billionths(self.own_scale(tally)) as f64 / 1e9;
        self.class.policy.scale.out_of.unwrap_or_else(own)
    }

    /// The lowest mark that passes. `None` if there is none, or the cut cannot be worked out.
    pub fn pass_mark(&self, tally: &Tally) -> Option<f64> {
        let (policy, out_of) = (self.class.policy, self.out_of(tally));
        match (policy.scaling, &policy.cut) {
            (Some(scaling), _) => tally.cut.map(|_| scaling.pass_becomes.on(out_of)),
            (None, Some(_)) => tally.cut.map(|cut| policy.scale.pass_mark_at(cut, out_of)),
            (None, None) => policy.scale.pass_mark.map(|pass_mark| pass_mark.on(out_of)),
        }
    }

    /// Everyone is marked out of the same: those who had a shorter paper, or a dropped item, are
    /// scaled up to the rest.
    pub fn own_scale(&self, tally: &Tally) -> f64 {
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

    /// What the platform counted in its maximum, and the student has since been excused from.
    fn excused_points(&self, sitting: SittingId) -> f64 {
        let own = excusals(self.class.test).filter(|&(excused, _)| excused == sitting);
        own.map(|(_, item)| self.class.test.items()[item].original.points)
            .sum()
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
            possible: self.stated_maximum().map_or(0.0, |maximum| {
                maximum - before.possible - self.excused_points(sitting)
            }),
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
