//! One item's response curve, tabulated at the nodes with its derivatives.

use multiversion::multiversion;
use nalgebra::{Matrix3, Vector3};

use super::lanes::{self, Lanes, THETA, dot, each};
use crate::distribution::{normal_cdf, normal_density};

/// Brings the normal curve to within 0.01 of the logistic.
const NORMAL_SCALE: f64 = 1.702;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Logistic,
    Normal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub link: Link,
    /// Whether curves have a lower asymptote c.
    pub guessing: bool,
}

/// Slope, intercept and lower asymptote, in the model's own metric.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    pub a: f64,
    pub d: f64,
    pub c: f64,
}

/// What is estimated: a and d in the logistic metric, and logit c. Both links then share their
/// priors and starting values.
pub(super) type Raw = Vector3<f64>;

impl Model {
    pub const ALL: [Self; 4] = [
        Self {
            link: Link::Logistic,
            guessing: false,
        },
        Self {
            link: Link::Normal,
            guessing: false,
        },
        Self {
            link: Link::Logistic,
            guessing: true,
        },
        Self {
            link: Link::Normal,
            guessing: true,
        },
    ];

    pub fn parameters_per_item(self) -> usize {
        2 + usize::from(self.guessing)
    }

    pub(super) fn scale(self) -> f64 {
        match self.link {
            Link::Logistic => 1.0,
            Link::Normal => NORMAL_SCALE,
        }
    }

    pub(super) fn parameters(self, raw: &Raw) -> Parameters {
        Parameters {
            a: raw[0] / self.scale(),
            d: raw[1] / self.scale(),
            c: if self.guessing { logistic(raw[2]) } else { 0.0 },
        }
    }

    /// P(correct) at `theta`, and the Fisher information that the item gives there.
    pub fn at(self, item: &Parameters, theta: f64) -> (f64, f64) {
        let z = item.a * theta + item.d;
        let (below, above, density) = match self.link {
            Link::Logistic => (logistic(z), logistic(-z), logistic(z) * logistic(-z)),
            Link::Normal => (normal_cdf(z), normal_cdf(-z), normal_density(z)),
        };
        let p = item.c + (1.0 - item.c) * below;
        (
            p,
            (1.0 - item.c) * (item.a * density).powi(2) / (p * above).max(f64::MIN_POSITIVE),
        )
    }
}

fn logistic(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

pub(super) fn logit(p: f64) -> f64 {
    (p / (1.0 - p)).ln()
}

#[derive(Clone)]
pub(super) struct Curve {
    pub right: Lanes,
    /// 1 - `right`, accurate in the tail.
    pub wrong: Lanes,
    /// An answer x adds (x - P) times these to the gradient for a, d and logit c.
    pub leverage: [Lanes; 3],
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn tabulate(model: Model, raw: &Raw) -> Curve {
    let (a, d, c) = (raw[0], raw[1], model.parameters(raw).c);
    // Past 50 a probability is 0 or 1 for every purpose, and its logarithm is still finite.
    let z = each(|node| (a * THETA[node] + d).clamp(-50.0, 50.0));
    let (tail, density);
    match model.link {
        Link::Logistic => {
            tail = each(|node| 1.0 / (1.0 + lanes::exp(z[node].abs())));
            density = each(|node| tail[node] * (1.0 - tail[node]));
        }
        Link::Normal => {
            let x = each(|node| z[node].abs() * (1.0 / NORMAL_SCALE));
            let bell = each(|node| lanes::exp(-0.5 * x[node] * x[node]));
            let peak = normal_density(0.0) / NORMAL_SCALE;
            tail = each(|node| bell[node] * lanes::scaled_normal_tail(x[node]));
            density = each(|node| bell[node] * peak);
        }
    }
    let above = each(|node| {
        if z[node] > 0.0 {
            tail[node]
        } else {
            1.0 - tail[node]
        }
    });
    let right = each(|node| {
        c + (1.0 - c)
            * if z[node] > 0.0 {
                1.0 - tail[node]
            } else {
                tail[node]
            }
    });
    let for_d = each(|node| density[node] / (right[node] * above[node]));
    Curve {
        right,
        wrong: each(|node| (1.0 - c) * above[node]),
        leverage: [
            each(|node| for_d[node] * THETA[node]),
            for_d,
            each(|node| c / right[node]),
        ],
    }
}

/// The gradient of an item's log-likelihood and its Fisher information, were `seen` people at each
/// node, of whom `correct` were right.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn derivatives(curve: &Curve, seen: &Lanes, correct: &Lanes) -> (Raw, Matrix3<f64>) {
    let residual = each(|node| correct[node] - seen[node] * curve.right[node]);
    let spread = each(|node| seen[node] * curve.right[node] * curve.wrong[node]);
    let (mut gradient, mut information) = (Raw::zeros(), Matrix3::zeros());
    for row in 0..3 {
        gradient[row] = dot(&residual, &curve.leverage[row]);
        let weighted = each(|node| spread[node] * curve.leverage[row][node]);
        for column in 0..=row {
            information[(row, column)] = dot(&weighted, &curve.leverage[column]);
            information[(column, row)] = information[(row, column)];
        }
    }
    (gradient, information)
}
