//! The Mantel-Haenszel common odds ratio of 2 x 2 tables.

use crate::distribution::chi_square_tail;

/// How many of one group were right, and how many wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub right: f64,
    pub wrong: f64,
}

/// The people of one level of ability.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stratum {
    pub reference: Tally,
    pub focal: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MantelHaenszel {
    /// Reference over focal; undefined if it would be 0 or infinite.
    pub odds_ratio: Option<f64>,
    /// Of the log odds ratio, by Robins, Breslow and Greenland.
    pub standard_error: Option<f64>,
    /// With the continuity correction, as in R's `mantelhaen.test`.
    pub chi_square: Option<f64>,
    pub p: Option<f64>,
}

/// Strata of fewer than two people are left out.
pub fn mantel_haenszel(strata: &[Stratum]) -> MantelHaenszel {
    let (mut excess, mut variance, mut concordant, mut discordant) = (0.0, 0.0, 0.0, 0.0);
    let mut rbg = [0.0; 3];
    for Stratum { reference, focal } in strata {
        let (a, b, c, d) = (reference.right, reference.wrong, focal.right, focal.wrong);
        let n = a + b + c + d;
        if n < 2.0 {
            continue;
        }
        excess += a - (a + b) * (a + c) / n;
        variance += (a + b) * (c + d) * (a + c) * (b + d) / (n * n * (n - 1.0));
        let (r, s, p, q) = (a * d / n, b * c / n, (a + d) / n, (b + c) / n);
        concordant += r;
        discordant += s;
        rbg = [rbg[0] + p * r, rbg[1] + p * s + q * r, rbg[2] + q * s];
    }
    let correction = if excess.abs() >= 0.5 { 0.5 } else { 0.0 };
    let chi_square = (variance > 0.0).then(|| (excess.abs() - correction).powi(2) / variance);
    let odds_ratio = (concordant > 0.0 && discordant > 0.0).then(|| concordant / discordant);
    let log_variance = (rbg[0] / concordant.powi(2)
        + rbg[1] / (concordant * discordant)
        + rbg[2] / discordant.powi(2))
        / 2.0;
    MantelHaenszel {
        odds_ratio,
        standard_error: odds_ratio.map(|_| log_variance.sqrt()),
        chi_square,
        p: chi_square.and_then(|x| chi_square_tail(x, 1.0)),
    }
}
