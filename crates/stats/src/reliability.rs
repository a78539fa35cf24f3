//! Cronbach's alpha, and what follows from it at a cut score.

use crate::distribution::{f_quantile, normal_density};
use crate::interval::Interval;

/// k/(k - 1) (1 - sum of item variances / variance of their total).
/// Undefined for one item, or a total that does not vary.
pub fn alpha(items: usize, item_variances: f64, total_variance: f64) -> Option<f64> {
    let k = items as f64;
    (items > 1 && total_variance > 1e-12 * item_variances)
        .then(|| k / (k - 1.0) * (1.0 - item_variances / total_variance))
}

/// Feldt's 95% limits: 1 - (1 - alpha) F(0.975 or 0.025; N - 1, (N - 1)(k - 1)).
pub fn feldt(alpha: f64, people: usize, items: usize) -> Option<Interval> {
    let df = people as f64 - 1.0;
    let limit = |p| Some(1.0 - (1.0 - alpha) * f_quantile(p, df, df * (items as f64 - 1.0))?);
    Some(Interval {
        low: limit(0.975)?,
        high: limit(0.025)?,
    })
}

/// Spearman and Brown's reliability of a test made `times` as long.
pub fn lengthened(alpha: f64, times: f64) -> f64 {
    times * alpha / (1.0 + (times - 1.0) * alpha)
}

/// The standard error of measurement at a `cut`, as a proportion: Lord's binomial error with
/// Keats's adjustment, which comes to sem sqrt(cut (1 - cut) / (mean (1 - mean) - variance)).
pub fn error_at_cut(cut: f64, mean: f64, variance: f64, alpha: f64) -> Option<f64> {
    let average_binomial = mean * (1.0 - mean) - variance;
    (average_binomial > 0.0 && (0.0..=1.0).contains(&cut))
        .then(|| (variance * (1.0 - alpha) * cut * (1.0 - cut) / average_binomial).sqrt())
}

/// The share who would fall on the same side of a cut, `z` standard deviations from the mean, on
/// two parallel tests, taking scores as bivariate normal (Peng and Subkoviak, 1980).
pub fn decision_consistency(z: f64, alpha: f64) -> Option<f64> {
    // The chance of crossing is 4 T(z, a), with Owen's T integrated by the midpoint rule.
    const STEPS: usize = 400;
    let width = ((1.0 - alpha) / (1.0 + alpha)).sqrt() / STEPS as f64;
    let height = |step: usize| {
        let stretch = 1.0 + ((step as f64 + 0.5) * width).powi(2);
        normal_density(z * stretch.sqrt()) * normal_density(0.0) / stretch
    };
    (z.is_finite() && (0.0..=1.0).contains(&alpha))
        .then(|| 1.0 - 4.0 * width * (0..STEPS).map(height).sum::<f64>())
}
