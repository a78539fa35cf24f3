//! Tail probabilities and quantiles. Tails come from survival functions, so that 1e-30 is not 0.

use statrs::distribution::{ChiSquared, ContinuousCDF, FisherSnedecor, Normal};
use statrs::function::beta::beta_reg;

/// The normal quantile for a two-sided 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

pub fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z / std::f64::consts::SQRT_2)
}

pub fn normal_density(z: f64) -> f64 {
    (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt()
}

/// Panics unless 0 <= p <= 1.
pub fn normal_quantile(p: f64) -> f64 {
    Normal::standard().inverse_cdf(p)
}

/// P(X > x) for chi-square X.
pub fn chi_square_tail(x: f64, df: f64) -> Option<f64> {
    let distribution = ChiSquared::new(df).ok()?;
    x.is_finite().then(|| distribution.sf(x.max(0.0)))
}

/// P(F > f).
pub fn f_tail(f: f64, df1: f64, df2: f64) -> Option<f64> {
    (f.is_finite() && f >= 0.0 && df1 > 0.0 && df2 > 0.0)
        .then(|| beta_reg(df2 / 2.0, df1 / 2.0, df2 / (df2 + df1 * f)))
}

/// The `p` quantile of F.
pub fn f_quantile(p: f64, df1: f64, df2: f64) -> Option<f64> {
    let distribution = FisherSnedecor::new(df1, df2).ok()?;
    if df1.min(df2) < 4000.0 {
        return Some(distribution.inverse_cdf(p));
    }
    // statrs stops its continued fraction too early here, where Cornish and Fisher's expansion of
    // ln F is good to 1e-6 (Abramowitz and Stegun, 26.6.16).
    let z = normal_quantile(p);
    let (r1, r2) = (1.0 / (df1 - 1.0), 1.0 / (df2 - 1.0));
    let (h, lambda) = (2.0 / (r1 + r2), (z * z - 3.0) / 6.0);
    Some(
        (2.0 * (z * (h + lambda).sqrt() / h - (r1 - r2) * (lambda + 5.0 / 6.0 - 2.0 / (3.0 * h))))
            .exp(),
    )
}
