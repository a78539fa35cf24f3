//! Each student's mark of record.

use exam::{Diagnostic, Hold, SittingId};
use scoring::JudgedItem;
use stats::describe::median;

use crate::cut::{Basis, Cut};
use crate::policy::AttemptRule;
use crate::reckoning::{Reckoning, as_exported, originals};
use crate::scale::{Scale, Threshold};
use crate::sections::{self, SectionMark};
use crate::tally::Tally;
use crate::{Class, Scripts, Working, doubts, holds};
use wording::problem::MarkProblem;

/// A student's mark, which is provisional if there is a `hold`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The attempt that gave it.
    pub sitting: SittingId,
    pub value: f64,
    pub out_of: f64,
    /// `None` if there is no pass mark, or the cut cannot be worked out.
    pub passes: Option<bool>,
    pub hold: Option<Hold>,
}

impl Mark {
    pub fn share(&self) -> f64 {
        self.value / self.out_of
    }

    /// The value, unless it is withheld.
    pub fn of_record(&self) -> Option<f64> {
        Some(self.value).filter(|_| self.hold.is_none())
    }

    /// The decision, unless the mark is withheld.
    pub fn passed(&self) -> Option<bool> {
        self.passes.filter(|_| self.hold.is_none())
    }

    pub fn grade<'a>(&self, scale: &'a Scale) -> Option<&'a str> {
        scale.grade(self.of_record()?, self.out_of)
    }
}

/// The attempts of one student that may give the mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempts {
    pub count: usize,
    pub first: Mark,
    pub last: Mark,
    pub best: Mark,
}

/// Marks a test. A student is known to it by their first finished attempt.
pub struct Marker<'a> {
    pub(crate) reckoning: Reckoning<'a>,
    /// For each sitting.
    holds: Vec<Option<Hold>>,
    /// What was noticed of groups that seem to have had another key.
    pub(crate) doubts: Vec<Diagnostic>,
    /// Or what it lacks. `None` if the settings ask for no cut.
    pub(crate) cut: Option<Result<Cut, MarkProblem>>,
}

impl<'a> Marker<'a> {
    pub fn new(scripts: &'a Scripts) -> Self {
        let reckoning = Reckoning::new(scripts);
        let doubts = doubts::find(&reckoning.class);
        let holds = holds::of_sittings(&reckoning, &doubts.holds);
        let mut marker = Self {
            reckoning,
            holds,
            doubts: doubts.diagnostics,
            cut: None,
        };
        if let Some(rule) = &scripts.policy.cut {
            let cut = marker.basis().cut(rule);
            let originals = originals(marker.class());
            let items = as_exported(marker.class(), &originals);
            let before = marker
                .reckoning
                .uncorrected
                .as_ref()
                .and_then(|tally| marker.cut_of(tally, &items));
            marker.reckoning.tally.cut = cut.as_ref().ok().map(|cut| cut.share());
            marker
                .reckoning
                .uncorrected
                .iter_mut()
                .for_each(|tally| tally.cut = before);
            marker.cut = Some(cut);
        }
        marker
    }

    /// What any method would make a cut from.
    pub fn basis(&self) -> Basis<'_> {
        let items: Vec<_> = self.class().items.iter().collect();
        Basis::new(&self.reckoning, &self.reckoning.tally, &items, &self.holds)
    }

    fn cut_of(&self, tally: &Tally, items: &[&JudgedItem<'_>]) -> Option<f64> {
        let rule = self.class().policy.cut.as_ref()?;
        Basis::new(&self.reckoning, tally, items, &self.holds)
            .cut(rule)
            .ok()
            .map(Cut::share)
    }

    pub fn cut(&self) -> Option<Cut> {
        self.cut.as_ref()?.as_ref().ok().copied()
    }

    /// Whether each student's mark would pass with another cut, sections apart.
    pub fn passes_at(&self, cut: Cut) -> Vec<Option<bool>> {
        let tally = Tally {
            cut: Some(cut.share()),
            ..self.reckoning.tally.clone()
        };
        let passes = |mark: &Mark| {
            let pass_mark = self.class().policy.scaling.map_or(
                self.class()
                    .policy
                    .scale
                    .pass_mark_at(cut.share(), mark.out_of),
                |scaling| scaling.pass_becomes.on(mark.out_of),
            );
            Some(Threshold::Marks(pass_mark).is_met(mark.of_record()?, mark.out_of))
        };
        self.marks_by(&tally).iter().map(passes).collect()
    }

    /// The lowest mark that passes.
    pub fn pass_mark(&self) -> Option<f64> {
        self.reckoning.pass_mark(&self.reckoning.tally)
    }

    /// An attempt's result in each of the class's sections.
    pub fn sections(&self, sitting: SittingId) -> impl Iterator<Item = SectionMark> {
        sections::marks(self.class(), &self.reckoning.tally, sitting)
    }

    /// What most students could earn in each section.
    pub fn points_of_sections(&self) -> impl Iterator<Item = f64> {
        self.reckoning
            .tally
            .sections
            .iter()
            .map(|sums| sums.usual_possible)
    }

    pub fn class(&self) -> &Class<'a> {
        &self.reckoning.class
    }

    /// Each student's mark, in the order of the cohort.
    pub fn marks(&self) -> Vec<Mark> {
        self.marks_by(&self.reckoning.tally)
    }

    /// What those would be with one item marked another way.
    pub fn marks_with(&self, replacement: &JudgedItem<'_>) -> Vec<Mark> {
        let mut tally = self.reckoning.tally.with(self.class(), replacement);
        if self.cut.is_some() {
            tally.cut = self.cut_of(&tally, &self.class().items_with(replacement));
        }
        self.marks_by(&tally)
    }

    pub fn mark(&self, student: SittingId) -> Mark {
        self.mark_by(&self.reckoning.tally, student)
    }

    /// `None` if nothing has been corrected.
    pub fn mark_before_corrections(&self, student: SittingId) -> Option<Mark> {
        Some(self.mark_by(self.reckoning.uncorrected.as_ref()?, student))
    }

    /// `None` for a student who has only one.
    pub fn attempts(&self, student: SittingId) -> Option<Attempts> {
        (self.class().cohort.attempts(&student).len() > 1)
            .then(|| self.attempts_by(&self.reckoning.tally, student))
    }

    fn marks_by(&self, tally: &Tally) -> Vec<Mark> {
        self.class()
            .cohort
            .students
            .iter()
            .map(|&student| self.mark_by(tally, student))
            .collect()
    }

    fn mark_by(&self, tally: &Tally, student: SittingId) -> Mark {
        let Attempts {
            count,
            first,
            last,
            best,
        } = self.attempts_by(tally, student);
        let undecided = |hold: Hold| Mark {
            hold: best.hold.or(Some(hold)),
            ..first
        };
        match self.class().policy.attempt {
            Some(AttemptRule::First | AttemptRule::Last)
                if self.class().cohort.unordered.contains(&student) =>
            {
                undecided(Hold::UnknownOrder)
            }
            Some(AttemptRule::First) => first,
            Some(AttemptRule::Last) => last,
            Some(AttemptRule::Best) => best,
            None if count == 1
                || [last, best]
                    .iter()
                    .all(|other| (other.value, other.passes) == (first.value, first.passes)) =>
            {
                best
            }
            None => undecided(Hold::Attempts),
        }
    }

    fn attempts_by(&self, tally: &Tally, student: SittingId) -> Attempts {
        let sittings = self.class().cohort.attempts(&student);
        let first = self.mark_of_sitting(tally, student);
        let mut attempts = Attempts {
            count: sittings.len(),
            first,
            last: first,
            best: first,
        };
        for &sitting in &sittings[1..] {
            let (next, best) = (self.mark_of_sitting(tally, sitting), attempts.best);
            // A pass is better than a higher mark with a section failed.
            let better = if (next.passes, next.share()) > (best.passes, best.share()) {
                next
            } else {
                best
            };
            // An attempt in doubt might turn out to be the best.
            attempts.best = Mark {
                hold: best.hold.or(next.hold),
                ..better
            };
            attempts.last = next;
        }
        attempts
    }

    fn mark_of_sitting(&self, tally: &Tally, sitting: SittingId) -> Mark {
        let Working { mark, out_of, .. } = self.reckoning.working(tally, sitting);
        let (class, policy) = (self.class(), self.class().policy);
        let overall = self
            .reckoning
            .pass_mark(tally)
            .map(|pass_mark| Threshold::Marks(pass_mark).is_met(mark, out_of));
        let lacks_cut = policy.cut.is_some() && tally.cut.is_none();
        let of_sections =
            sections::marks(class, tally, sitting).filter_map(|section| section.passes);
        let no_mark = if lacks_cut && policy.scaling.is_some() {
            Hold::NoCut
        } else {
            Hold::NoScore
        };
        Mark {
            sitting,
            value: mark,
            out_of,
            passes: of_sections
                .chain(overall)
                .reduce(|all, next| all && next)
                .filter(|_| !lacks_cut),
            hold: self.holds[sitting].or(mark.is_nan().then_some(no_mark)),
        }
    }
}

/// What most of these marks are out of.
pub fn usual_out_of(marks: &[Mark]) -> Option<f64> {
    median(marks.iter().map(|mark| mark.out_of).collect())
}
