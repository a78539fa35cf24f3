//! Each student's mark of record.

use exam::{Diagnostic, Hold, SittingId};
use scoring::JudgedItem;
use stats::describe::median;

use crate::policy::AttemptRule;
use crate::reckoning::Reckoning;
use crate::scale::Scale;
use crate::tally::Tally;
use crate::{Class, Scripts, Working, doubts, holds};

/// A student's mark, which is provisional if there is a `hold`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The attempt that gave it.
    pub sitting: SittingId,
    pub value: f64,
    pub out_of: f64,
    /// `None` if there is no pass mark.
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
}

impl<'a> Marker<'a> {
    pub fn new(scripts: &'a Scripts) -> Self {
        let reckoning = Reckoning::new(Class::new(scripts));
        let doubts = doubts::find(&reckoning.class);
        let holds = holds::of_sittings(&reckoning, &doubts.holds);
        Self {
            reckoning,
            holds,
            doubts: doubts.diagnostics,
        }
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
        self.marks_by(&self.reckoning.tally.with(self.class(), replacement))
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
            None if count == 1 || first.value == last.value && first.value == best.value => best,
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
            let better = if next.share() > best.share() {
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
        Mark {
            sitting,
            value: mark,
            out_of,
            passes: self.class().policy.scale.passes(mark, out_of),
            hold: self.holds[sitting].or(mark.is_nan().then_some(Hold::NoScore)),
        }
    }
}

/// What most of these marks are out of.
pub fn usual_out_of(marks: &[Mark]) -> Option<f64> {
    median(marks.iter().map(|mark| mark.out_of).collect())
}
