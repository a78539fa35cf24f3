//! Strashny's Conditional Knowledge Model (2002). Equation numbers are the paper's.
//!
//! Knowledge K of an item runs from -1 (misinformed) through 0 to 1. `n` is the item's effective
//! number of options, which may be fractional or infinite, and `a` the student's share of omits.

use exam::Figure;
use serde::{Deserialize, Serialize};

use crate::{Method, Outcome};

/// Whether a student can rule out some of the options without knowing the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    Partial,
    AllOrNothing,
}

impl Knowledge {
    pub fn of(method: Method) -> Option<Self> {
        match method {
            Method::Ckm => Some(Self::Partial),
            Method::CkmNoPartial => Some(Self::AllOrNothing),
            _ => None,
        }
    }

    /// Without partial knowledge the variance collapses to 0 from one third omitted.
    pub fn has_interval(self, a: f64) -> bool {
        self == Self::Partial || a < 1.0 / 3.0 - 1e-12
    }
}

/// The mean and variance of K.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    pub mean: f64,
    pub variance: f64,
}

/// K given each outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posterior {
    pub correct: Moments,
    pub incorrect: Moments,
    pub omitted: Moments,
}

impl Posterior {
    pub fn new(knowledge: Knowledge, n: f64, a: f64) -> Self {
        match knowledge {
            Knowledge::Partial => Self::with_partial_knowledge(n, a),
            Knowledge::AllOrNothing => Self::all_or_nothing(n, a),
        }
    }

    pub fn given(&self, outcome: Outcome) -> Moments {
        match outcome {
            Outcome::Correct => self.correct,
            Outcome::Incorrect => self.incorrect,
            Outcome::Omitted | Outcome::NotShown => self.omitted,
        }
    }

    /// Eq. 15, in terms of 1/n so that it holds for short answers too.
    fn all_or_nothing(n: f64, a: f64) -> Self {
        let guesses = (1.0 - 3.0 * a).max(0.0);
        let knows = 1.0 / (1.0 + guesses / n);
        let misinformed = 1.0 / (1.0 + guesses * (1.0 - 1.0 / n));
        Self {
            correct: Moments {
                mean: knows,
                variance: knows * (1.0 - knows),
            },
            incorrect: Moments {
                mean: -misinformed,
                variance: misinformed * (1.0 - misinformed),
            },
            omitted: Moments::default(),
        }
    }

    /// The moments under eq. 16 on a <= |K| <= 1.
    ///
    /// With u = 1 - |K| and b = n - 1, P(correct) is 1/(1 + bu) for K > 0 and u/(1 + bu) for
    /// K < 0. Every moment is then a sum of the averages j_p of u^p/(1 + bu) over 0 <= u <= 1 - a.
    /// Averages, unlike integrals, stay finite as a nears 1.
    fn with_partial_knowledge(n: f64, a: f64) -> Self {
        let omitted = Moments {
            mean: 0.0,
            variance: a * a / 3.0,
        };
        let mean_square = (1.0 + a + a * a) / 3.0;
        if n.is_infinite() {
            return Self {
                correct: Moments {
                    mean: 1.0,
                    variance: 0.0,
                },
                incorrect: Moments {
                    mean: 0.0,
                    variance: mean_square,
                },
                omitted,
            };
        }
        let width = 1.0 - a;
        let g = unit_integrals((n - 1.0) * width);
        let j: [f64; 4] = std::array::from_fn(|p| g[p] * width.powi(p as i32));
        let (mass, first, second) = (
            j[0] + j[1],
            j[0] - 2.0 * j[1] + j[2],
            j[0] - j[1] - j[2] + j[3],
        );
        let moments = |mass: f64, first: f64, second: f64| {
            let mean = first / mass;
            Moments {
                mean,
                variance: (second / mass - mean * mean).max(0.0),
            }
        };
        Self {
            correct: moments(mass, first, second),
            incorrect: moments(2.0 - mass, -first, 2.0 * mean_square - second),
            omitted,
        }
    }
}

/// The integrals of t^p/(1 + xt) over 0 <= t <= 1, for p = 0 to 3.
fn unit_integrals(x: f64) -> [f64; 4] {
    // The recurrence cancels for small x, where the series converges quickly.
    if x < 0.25 {
        return std::array::from_fn(|p| {
            (0..30)
                .rev()
                .fold(0.0, |sum, term| 1.0 / (p + term + 1) as f64 - x * sum)
        });
    }
    let mut g = [x.ln_1p() / x; 4];
    for p in 1..4 {
        g[p] = (1.0 / p as f64 - g[p - 1]) / x;
    }
    g
}

/// A score with its interval of two standard deviations (eq. 5), cut to [0, 1].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub score: Figure,
    pub low: Figure,
    pub high: Figure,
}

impl Estimate {
    pub fn new(score: f64, variance: Option<f64>) -> Self {
        let limit = |side: f64| {
            variance
                .map(|variance| (score + side * 2.0 * variance.sqrt()).clamp(0.0, 1.0))
                .into()
        };
        Self {
            score: score.into(),
            low: limit(-1.0),
            high: limit(1.0),
        }
    }
}

/// How many items of a test of like items had each outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counts {
    pub correct: f64,
    pub incorrect: f64,
    pub omitted: f64,
}

impl Counts {
    fn items(self) -> f64 {
        self.correct + self.incorrect + self.omitted
    }

    /// Eqs. 3 to 5.
    pub fn estimate(self, knowledge: Knowledge, n: f64) -> Estimate {
        let (items, a) = (self.items(), self.omitted / self.items());
        let k = Posterior::new(knowledge, n, a);
        let sum = |of: fn(Moments) -> f64| {
            self.correct * of(k.correct)
                + self.incorrect * of(k.incorrect)
                + self.omitted * of(k.omitted)
        };
        let variance = sum(|k| k.variance) / (4.0 * items * items);
        Estimate::new(
            0.5 + 0.5 * sum(|k| k.mean) / items,
            knowledge.has_interval(a).then_some(variance),
        )
    }

    /// Eq. 24: the expected change in score from guessing blindly at every omitted item.
    pub fn effect_of_guessing(self, knowledge: Knowledge, n: f64) -> f64 {
        let lucky = self.omitted / n;
        let guessed = Self {
            correct: self.correct + lucky,
            incorrect: self.incorrect + self.omitted - lucky,
            omitted: 0.0,
        };
        guessed.estimate(knowledge, n).score.or_nan() - self.estimate(knowledge, n).score.or_nan()
    }
}

/// Test quality Q (eq. 25): how much the score rises with the share correct.
pub fn quality(knowledge: Knowledge, n: f64) -> f64 {
    let k = Posterior::new(knowledge, n, 0.0);
    (k.correct.mean - k.incorrect.mean) / 2.0
}
