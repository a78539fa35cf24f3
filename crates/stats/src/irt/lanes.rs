//! The quadrature nodes, and elementary functions that the compiler can vectorise across them.
//!
//! The standard library's `exp` and `ln` are calls, one value at a time, and took most of a small
//! fit. These have no branches, so `multiversion` compiles their callers once for each instruction
//! set and picks at run time. They use no fused multiply-add, so every set gives the same bits.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

pub const NODES: usize = 61;
/// The nodes, padded with weightless ones to a multiple of every vector width.
pub const LANES: usize = 64;
/// A value at each node.
pub type Lanes = [f64; LANES];

pub const THETA: Lanes = {
    let mut theta = [0.0; LANES];
    let mut node = 0;
    while node < NODES {
        theta[node] = -6.0 + 0.2 * node as f64;
        node += 1;
    }
    theta
};

/// Normal weights that sum to 1.
pub fn weights() -> Lanes {
    let density: Lanes = std::array::from_fn(|node| {
        if node < NODES {
            (-0.5 * THETA[node] * THETA[node]).exp()
        } else {
            0.0
        }
    });
    let total = sum(&density);
    density.map(|weight| weight / total)
}

/// Combines the lanes in a fixed order that vectorises.
#[inline(always)]
pub fn reduce(values: &Lanes, combine: impl Fn(f64, f64) -> f64) -> f64 {
    let (chunks, _) = values.as_chunks::<8>();
    let mut partial = chunks[0];
    for chunk in &chunks[1..] {
        for lane in 0..8 {
            partial[lane] = combine(partial[lane], chunk[lane]);
        }
    }
    let half = [0, 1, 2, 3].map(|lane| combine(partial[lane], partial[lane + 4]));
    combine(combine(half[0], half[2]), combine(half[1], half[3]))
}

#[inline(always)]
pub fn sum(values: &Lanes) -> f64 {
    reduce(values, |a, b| a + b)
}

#[inline(always)]
pub fn each(value: impl Fn(usize) -> f64) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (node, lane) in lanes.iter_mut().enumerate() {
        *lane = value(node);
    }
    lanes
}

#[inline(always)]
pub fn dot(a: &Lanes, b: &Lanes) -> f64 {
    sum(&each(|node| a[node] * b[node]))
}

/// Highest power first.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: &[f64; N]) -> f64 {
    let mut value = coefficients[0];
    for coefficient in &coefficients[1..] {
        value = value * x + coefficient;
    }
    value
}

/// 1.5 x 2^52: adding it leaves a number's nearest integer in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// e^x for |x| < 700, to a relative 1e-13.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    const TAYLOR: [f64; 12] = [
        1.0 / 39_916_800.0,
        1.0 / 3_628_800.0,
        1.0 / 362_880.0,
        1.0 / 40_320.0,
        1.0 / 5040.0,
        1.0 / 720.0,
        1.0 / 120.0,
        1.0 / 24.0,
        1.0 / 6.0,
        0.5,
        1.0,
        1.0,
    ];
    let shifted = x * LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * LN_2;
    polynomial(rest, &TAYLOR) * f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52)
}

/// The natural logarithm of a positive, normal x.
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    const ARTANH: [f64; 9] = [
        2.0 / 17.0,
        2.0 / 15.0,
        2.0 / 13.0,
        2.0 / 11.0,
        2.0 / 9.0,
        2.0 / 7.0,
        2.0 / 5.0,
        2.0 / 3.0,
        2.0,
    ];
    // Splits x into 2^k m with m between 1/sqrt(2) and sqrt(2).
    let offset = x
        .to_bits()
        .wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let k = f64::from_bits(ROUNDER.to_bits() | offset >> 52) - (ROUNDER + 1023.0);
    let m = f64::from_bits((offset & ((1 << 52) - 1)).wrapping_add(FRAC_1_SQRT_2.to_bits()));
    let s = (m - 1.0) / (m + 1.0);
    k * LN_2 + s * polynomial(s * s, &ARTANH)
}

/// Phi(-x) e^(x^2/2) for 0 <= x <= 31: a Chebyshev interpolant in t = 4/(4 + x).
#[inline(always)]
pub fn scaled_normal_tail(x: f64) -> f64 {
    const FIT: [f64; 19] = [
        -1.039589976189011e-8,
        2.717726887811059e-8,
        5.592963098442231e-8,
        -2.398495099034683e-7,
        -1.49673699368745e-7,
        1.46862227274993e-6,
        1.759419786272519e-7,
        -8.78112235338113e-6,
        -4.76143888381289e-7,
        5.777236503041951e-5,
        3.333589362553045e-5,
        -4.07704393349541e-4,
        -8.699230673296798e-4,
        1.88504722210292e-3,
        1.509914372089903e-2,
        4.663046449071101e-2,
        9.678435018560957e-2,
        1.519741604929634e-1,
        1.888212826039376e-1,
    ];
    let t = 4.0 / (4.0 + x);
    t * polynomial(2.0 * t - 1.0, &FIT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::distribution::normal_cdf;

    #[test]
    fn functions_agree_with_the_standard_ones() {
        for step in -6900..6900 {
            let x = f64::from(step) * 0.1003;
            assert!((exp(x) / x.exp() - 1.0).abs() < 2e-13, "exp({x})");
            assert!((ln(x.exp()) - x).abs() < 2e-13, "ln(e^{x})");
            let z = x.abs() / 23.0;
            assert!(
                (scaled_normal_tail(z) * (-z * z / 2.0).exp() / normal_cdf(-z) - 1.0).abs() < 1e-12,
                "tail({z})"
            );
        }
    }
}
