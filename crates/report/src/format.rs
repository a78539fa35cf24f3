//! How numbers are shown to people.

use exam::Figure;
use wording::label;
use wording::text::{decimal, grouped};

pub const NOT_AVAILABLE: &str = "n/a";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Text,
    Count,
    /// To this many decimals.
    Decimal(usize),
    Percent(usize),
    /// A p value.
    P,
    /// In full, as a mark must be.
    Exact,
}

impl Format {
    pub fn show(self, value: impl Into<Figure>) -> String {
        let Some(value) = value.into().get() else {
            return NOT_AVAILABLE.into();
        };
        let fixed = |value: f64, places: usize| {
            // Halves round up, as in the workbook.
            let scale = 10f64.powi(places as i32);
            let rounded = (value * scale + 1e-9f64.copysign(value)).round() / scale;
            format!(
                "{}{:.places$}",
                if rounded < 0.0 { "−" } else { "" },
                rounded.abs()
            )
        };
        match self {
            Self::Count => grouped(value as usize),
            Self::Decimal(places) => fixed(value, places),
            Self::Percent(places) => fixed(100.0 * value, places) + "%",
            Self::P if value < 0.001 => "<0.001".into(),
            Self::P => fixed(value, 3),
            Self::Text | Self::Exact => decimal(value, 9),
        }
    }
}

pub fn percent(value: impl Into<Figure>) -> String {
    Format::Percent(0).show(value)
}

pub fn percent_1(value: impl Into<Figure>) -> String {
    Format::Percent(1).show(value)
}

/// To two decimals, as a correlation is.
pub fn two(value: impl Into<Figure>) -> String {
    Format::Decimal(2).show(value)
}

/// "p = 0.150" or "p < 0.001".
pub fn p(value: Figure) -> String {
    let shown = Format::P.show(value);
    shown
        .strip_prefix('<')
        .map_or_else(|| format!("p = {shown}"), |limit| format!("p < {limit}"))
}

/// "0.62 to 0.81".
pub fn range(format: Format, low: Figure, high: Figure) -> String {
    if low.is_some() && high.is_some() {
        label::range(format.show(low), format.show(high))
    } else {
        NOT_AVAILABLE.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_as_a_spreadsheet_shows_them() {
        assert_eq!(
            [
                percent(0.125),
                percent(0.285),
                two(-0.004),
                two(-0.126),
                two(f64::NAN)
            ],
            ["13%", "29%", "0.00", "−0.13", "n/a"]
        );
        assert_eq!(
            [p(0.15.into()), p(1e-30.into())],
            ["p = 0.150", "p < 0.001"]
        );
    }
}
