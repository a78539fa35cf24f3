//! From points to a mark, and from a mark to a pass or a grade.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};
use stats::describe::billionths;
use wording::detail;
use wording::text::decimal;

/// How points become a mark, and the mark a decision.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scale {
    pub out_of: Option<f64>,
    pub round_to: Option<f64>,
    pub pass_mark: Option<Threshold>,
    /// Each grade's lowest mark.
    pub grades: IndexMap<String, Threshold>,
}

impl Scale {
    /// The one rounding. It works in whole billionths, which absorb the errors of binary
    /// arithmetic, so a true half always rounds up and 0.1 + 0.2 is 0.3. It never takes a mark past
    /// `out_of`.
    pub fn round(&self, unrounded: f64, out_of: f64) -> f64 {
        let exact = i128::from(billionths(unrounded));
        let step = i128::from(self.round_to.map_or(1, billionths).max(1));
        let (rounded, full) = (
            (2 * exact + step).div_euclid(2 * step) * step,
            billionths(out_of).into(),
        );
        let mark = if exact <= full {
            rounded.min(full)
        } else {
            rounded.max(full)
        };
        mark as f64 / 1e9
    }

    /// The pass mark for a cut, which is a share of the total. Rounding must not fail a student who
    /// reached the cut.
    pub(crate) fn pass_mark_at(&self, cut: f64, out_of: f64) -> f64 {
        self.round(cut * out_of, out_of).min(cut * out_of)
    }

    pub fn passes(&self, mark: f64, out_of: f64) -> Option<bool> {
        self.pass_mark
            .map(|pass_mark| pass_mark.is_met(mark, out_of))
    }

    /// The highest grade that the mark reaches.
    pub fn grade(&self, mark: f64, out_of: f64) -> Option<&str> {
        let reached = self
            .grades
            .iter()
            .filter(|(_, lowest)| lowest.is_met(mark, out_of));
        reached
            .max_by(|a, b| a.1.on(out_of).total_cmp(&b.1.on(out_of)))
            .map(|(grade, _)| grade.as_str())
    }
}

/// Two straight lines, which put the cut at a fixed mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaling {
    pub pass_becomes: Threshold,
    /// The mark for no points, or fewer.
    pub lowest: f64,
}

impl Scaling {
    /// `earned` and `cut` are shares of the total. Bonus points go on past full marks.
    pub(crate) fn mark(self, earned: f64, cut: f64, out_of: f64) -> f64 {
        let pass = self.pass_becomes.on(out_of);
        if earned < cut {
            self.lowest + (pass - self.lowest) * earned.max(0.0) / cut
        } else {
            pass + (out_of - pass) * (earned - cut) / (1.0 - cut)
        }
    }
}

/// A level on the scale of the marks: `"50%"` or `10`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threshold {
    Percent(f64),
    Marks(f64),
}

impl Threshold {
    pub fn on(self, out_of: f64) -> f64 {
        match self {
            Self::Percent(percent) => percent * out_of / 100.0,
            Self::Marks(marks) => marks,
        }
    }

    pub(crate) fn is_met(self, mark: f64, out_of: f64) -> bool {
        billionths(mark) >= billionths(self.on(out_of))
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Percent(percent) => write!(f, "{}%", decimal(percent, 9)),
            Self::Marks(marks) => f.write_str(&decimal(marks, 9)),
        }
    }
}

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Percent(_) => serializer.collect_str(self),
            Self::Marks(marks) => serializer.serialize_f64(marks),
        }
    }
}

impl<'de> Deserialize<'de> for Threshold {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "expected a percentage such as \"50%\", or a number of marks"
        )]
        enum Written {
            Number(f64),
            Text(String),
        }
        let threshold = match Written::deserialize(deserializer)? {
            Written::Number(marks) => Some(Self::Marks(marks)).filter(|_| marks.abs() <= 1e6),
            Written::Text(text) => text
                .trim()
                .strip_suffix('%')
                .and_then(|number| number.trim().replace(',', ".").parse().ok())
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(Self::Percent),
        };
        threshold.ok_or_else(|| de::Error::custom(detail::EXPECTED_THRESHOLD))
    }
}
