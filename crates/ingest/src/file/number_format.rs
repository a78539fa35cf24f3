//! Number formats that change what a cell says, as `0000` and `0%` do.

use ssfmt::{FormatOptions, NumberFormat};

/// A format under which a number reads as something else: `0017`, `50%`, `1/2` or `S-17`.
///
/// One that only rounds or groups digits is not among them, because points must keep their value.
pub(super) struct TellingFormat(NumberFormat);

impl TellingFormat {
    pub fn parse(code: &str) -> Option<Self> {
        let positive = code.split(';').next().unwrap_or_default();
        let whole_part = positive.split('.').next().unwrap_or_default();
        let pads_with_zeros =
            whole_part.matches('0').count() > 1 && !positive.contains(['[', 'E', 'e', ',']);
        let is_fraction = positive.contains("?/");
        let format = NumberFormat::parse(code)
            .ok()
            .filter(|format| !format.is_date_format())?;
        (pads_with_zeros || is_fraction || format.is_percentage()).then_some(Self(format))
    }

    pub fn show(&self, value: f64) -> String {
        self.0
            .format(value, &FormatOptions::default())
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formats_that_change_the_meaning_are_applied() {
        let shown = |code, value| TellingFormat::parse(code).map(|format| format.show(value));
        assert_eq!(shown("0000", 17.0).as_deref(), Some("0017"));
        assert_eq!(shown("\"S\"000", 17.0).as_deref(), Some("S017"));
        assert_eq!(shown("0.0%", 0.125).as_deref(), Some("12.5%"));
        assert_eq!(shown("# ?/?", 0.5).as_deref(), Some("1/2"));
        for code in [
            "General",
            "0",
            "0.00",
            "#,##0.00",
            "0.00E+00",
            "@",
            "dd/mm/yyyy",
            "[$€-407] 0",
        ] {
            assert_eq!(shown(code, 0.5), None, "{code}");
        }
    }
}
