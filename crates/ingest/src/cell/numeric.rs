//! Numbers as students type them, and keys with a tolerance.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use bigdecimal::BigDecimal;
use regex::Regex;

use super::words;

const TOLERANCE_SIGNS: [&str; 3] = ["+-", "+/-", "±"];

/// The numbers that a text may mean, in Rust's notation. `1,000` has two, and a word has none.
pub(crate) fn readings(text: &str) -> Vec<String> {
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| {
        words::regex(r"^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,3})?$")
    });
    static GROUPED: LazyLock<Regex> =
        LazyLock::new(|| words::regex(r"^[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?$"));
    let text = text.trim().replace(['−', '–'], "-");
    let as_decimal = PLAIN.is_match(&text).then(|| text.replace(',', "."));
    let as_grouped = GROUPED.is_match(&text).then(|| text.replace(',', ""));
    as_decimal.into_iter().chain(as_grouped).collect()
}

fn exactly(text: &str) -> Option<BigDecimal> {
    match readings(text).as_slice() {
        [number] => number.parse().ok(),
        _ => None,
    }
}

/// The answers that `9.81`, `9.81 +- 0.05`, `200 +- 1%` or `0.1..0.3` takes. The ends are worked
/// out in decimal, so that an answer which is exactly on one is inside.
pub(crate) fn range(key: &str) -> Option<RangeInclusive<f64>> {
    let with_tolerance = TOLERANCE_SIGNS.iter().find_map(|sign| key.split_once(sign));
    let (low, high) = if let Some((middle, tolerance)) = with_tolerance {
        let middle = exactly(middle)?;
        let tolerance = match tolerance.trim().strip_suffix('%') {
            Some(percent) => middle.abs() * exactly(percent)? / 100,
            None => exactly(tolerance)?,
        };
        (&middle - &tolerance, middle + tolerance)
    } else {
        let (low, high) = key
            .split_once("..")
            .or(key.split_once('…'))
            .unwrap_or((key, key));
        (exactly(low)?, exactly(high)?)
    };
    let nearest = |end: &BigDecimal| end.to_string().parse().ok();
    Some(nearest(&low)?..=nearest(&high)?).filter(|range| !range.is_empty())
}

pub(crate) fn has_tolerance(key: &str) -> bool {
    let has_sign = TOLERANCE_SIGNS
        .iter()
        .chain(&["..", "…"])
        .any(|sign| key.contains(sign));
    has_sign && key.split('|').all(|part| range(part).is_some())
}
