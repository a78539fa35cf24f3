//! Whether the totals that a file states follow from its answers, on some scale and by some rule.

/// Totals and points are often rounded to two decimals.
pub const ROUNDING: f64 = 0.0051;

/// What examiners take off for a wrong answer, as a share of the item's points.
const USUAL_PENALTIES: [f64; 9] = [0.0, 0.25, 1.0 / 3.0, 0.5, 1.0, 0.2, 0.1, 0.33, 0.3];

/// Only on these scales is a total taken to be rounded further. On any other, rounding could hide a
/// missed item.
const USUAL_SCALES: [f64; 6] = [100.0, 10.0, 20.0, 1.0, 4.0, 5.0];

/// One student's stated total, beside what their answers come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totalled {
    pub stated: f64,
    pub earned: f64,
    /// The points of the items that were answered wrongly.
    pub wrong: f64,
    pub possible: f64,
}

/// A way to get from answers to totals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    pub scale: f64,
    pub penalty: f64,
    /// A smaller difference is rounding.
    pub tolerance: f64,
}

impl Formula {
    /// The sum of the points.
    pub fn plain(tolerance: f64) -> Self {
        Self {
            scale: 1.0,
            penalty: 0.0,
            tolerance,
        }
    }

    /// The stated total less this formula's.
    pub fn gap(&self, row: &Totalled) -> f64 {
        let total = self.scale * (row.earned - self.penalty * row.wrong);
        // Many examiners raise a negative total to 0.
        if row.stated == 0.0 && total < 0.0 {
            0.0
        } else {
            row.stated - total
        }
    }

    pub fn explains(&self, row: &Totalled) -> bool {
        self.gap(row).abs() <= self.tolerance
    }

    /// The share of the rows that it explains.
    pub fn agreement(&self, rows: &[Totalled]) -> f64 {
        rows.iter().filter(|row| self.explains(row)).count() as f64 / rows.len().max(1) as f64
    }

    /// The formula that explains the most rows. The plain sum stands unless another explains more
    /// than half of them, and more than it does.
    pub fn fitting(rows: &[Totalled], tolerance: f64) -> Self {
        let plain = Self::plain(tolerance);
        let (mut best, mut most) = (plain, plain.agreement(rows).max(0.5));
        for penalty in USUAL_PENALTIES {
            if most > 0.9 {
                break;
            }
            // A penalty and a scale together fit a handful of rows by chance.
            let is_credible =
                |formula: &Formula| penalty == 0.0 || formula.scale == 1.0 || rows.len() >= 8;
            for formula in candidates(rows, penalty, tolerance)
                .into_iter()
                .filter(is_credible)
            {
                let agreement = formula.agreement(rows);
                if agreement > most {
                    (best, most) = (formula, agreement);
                }
            }
        }
        // Over a short test, a third and 0.33 differ by less than the tolerance.
        let is_exact = |formula: &Self| {
            Self {
                tolerance: ROUNDING,
                ..*formula
            }
            .agreement(rows)
                >= most
        };
        let alike = USUAL_PENALTIES.map(|penalty| Self { penalty, ..best });
        if best.penalty == 0.0 || is_exact(&best) {
            best
        } else {
            alike.into_iter().find(is_exact).unwrap_or(best)
        }
    }
}

fn candidates(rows: &[Totalled], penalty: f64, tolerance: f64) -> Vec<Formula> {
    let ratio = |row: &Totalled| row.stated / (row.earned - penalty * row.wrong);
    let mut ratios: Vec<f64> = rows
        .iter()
        .map(ratio)
        .filter(|ratio| ratio.is_finite() && *ratio > 0.0)
        .collect();
    ratios.sort_by(f64::total_cmp);
    let possible = rows.iter().map(|row| row.possible).fold(0.0, f64::max);
    let mut formulas = vec![Formula {
        scale: 1.0,
        penalty,
        tolerance,
    }];
    // Some scale fits any one or two rows, so it would show nothing.
    if let Some(&median) = ratios.get(ratios.len() / 2).filter(|_| ratios.len() > 2) {
        let scales = [(median * possible).round() / possible, median];
        formulas.extend(scales.map(|scale| Formula {
            scale,
            penalty,
            tolerance: ROUNDING,
        }));
    }
    let is_multiple = |step: f64| {
        rows.iter()
            .all(|row| ((row.stated / step).round() * step - row.stated).abs() < 1e-9)
    };
    let step = [1.0, 0.5, 0.1]
        .into_iter()
        .find(|&step| is_multiple(step))
        .unwrap_or(0.01);
    let rounded = USUAL_SCALES.map(|out_of| Formula {
        scale: out_of / possible,
        penalty,
        tolerance: step / 2.0 + 1e-9,
    });
    formulas.extend(rounded.into_iter().filter(|formula| {
        step * 10.0 <= formula.scale * possible + 1e-9
            && (step < 0.5 || (formula.scale - 1.0).abs() > 0.15)
    }));
    formulas.retain(|formula| formula.scale > 0.0 && formula.scale.is_finite());
    formulas
}
