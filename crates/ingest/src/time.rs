//! The times in exports, which order a student's attempts.

use crate::words::slug;

/// A number that orders the times in an export: year first, or day, month name and year.
/// `5/6/2025` could be either of two days, and gives `None`.
pub(crate) fn time_order(text: &str) -> Option<i64> {
    const MONTHS: [&str; 12] = [
        "jan ene",
        "feb fev",
        "mar mrz maa",
        "apr avr abr",
        "may mai mei",
        "jun juin",
        "jul juil",
        "aug aou ago",
        "sep set",
        "oct okt",
        "nov",
        "dec dez dic",
    ];
    let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let words: Vec<String> = text.split(|c: char| !c.is_alphabetic()).map(slug).collect();
    let value = |at: usize| numbers.get(at).and_then(|digits| digits.parse::<u16>().ok()).map(i64::from);
    // The last match, since a weekday such as "martes" may come first.
    let month = words
        .iter()
        .rev()
        .find_map(|word| MONTHS.iter().position(|starts| starts.split(' ').any(|start| word.starts_with(start))));
    let (date, time) = match month {
        _ if numbers.first()?.len() == 4 => ([value(0)?, value(1)?, value(2)?], 3),
        Some(month) => ([value(1)?, month as i64 + 1, value(0)?], 2),
        None => return None,
    };
    let says = |half: &str| words.iter().any(|word| word == half);
    let hour = value(time).unwrap_or(0);
    let hour = if says("am") || says("pm") { hour % 12 + 12 * i64::from(says("pm")) } else { hour };
    let parts = [date[1], date[2], hour, value(time + 1).unwrap_or(0), value(time + 2).unwrap_or(0)];
    Some(parts.into_iter().fold(date[0], |order, part| order * 100 + part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_ordered_in_each_language() {
        for (text, order) in [
            ("6 February 2024  9:48 PM", 20240206214800),
            ("1 March 2021  12:05 AM", 20210301000500),
            ("19. März 2023  14:28", 20230319142800),
            ("martes, 6 de mayo de 2025, 09:00", 20250506090000),
            ("3 juillet 2025 08:15", 20250703081500),
            ("2025/05/06 9:05:07 AM GMT+1", 20250506090507),
            ("2025-06-02 04:11:36 UTC", 20250602041136),
        ] {
            assert_eq!(time_order(text), Some(order), "{text}");
        }
        assert_eq!(time_order("5/6/2025 9:05:00"), None);
    }
}
