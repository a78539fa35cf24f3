//! The times in exports, which order a student's attempts.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use exam::Sequence;
use itertools::Itertools;
use regex::Regex;

use super::words::{is_one_of, regex, slug};

const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar mrz maa",
    "apr avr abr",
    "may mai mei mag",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago agu",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez dic des",
];

const MORNING: &str = "am 上午 午前 ص oo sa πμ";
const AFTERNOON: &str = "pm 下午 午後 م os ch μμ";

/// Where a time stands among others. `5/6/2025` could be either of two days, and a month's name may
/// not be known, so there are two readings; attempts are in order only if both say so.
pub(crate) fn time_order(text: &str) -> Option<Sequence> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?|[ ,]([0-9]{1,2})\.([0-9]{2})$")
    });
    static NAMED_MONTH: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(?:[^0-9]*[0-9]+([^0-9]*\p{L}[^0-9]*)|([^0-9]+))[0-9]"));
    let clock = CLOCK.captures(text);
    let part = |groups: &[usize]| {
        groups
            .iter()
            .find_map(|&group| clock.as_ref()?.get(group)?.as_str().parse::<i64>().ok())
            .unwrap_or(0)
    };
    let words = text
        .replace('.', "")
        .split(|c: char| !c.is_alphabetic())
        .map(slug)
        .collect_vec();
    let says = |half: &str, korean: &str| {
        text.contains(korean) || words.iter().any(|word| is_one_of(word, half))
    };
    let hour = match part(&[1, 4]) {
        hour @ ..12 if says(AFTERNOON, "오후") => hour + 12,
        12 if says(MORNING, "오전") => 0,
        hour => hour,
    };
    let seconds = (hour * 60 + part(&[2, 5])) * 60 + part(&[3]);

    let date = clock
        .as_ref()
        .and_then(|clock| clock.get(0))
        .map_or(text, |clock| {
            if clock.start() < 3 {
                &text[clock.end()..]
            } else {
                &text[..clock.start()]
            }
        });
    let numbers: Vec<i64> = date
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse::<u16>().ok())
        .map(i64::from)
        .collect();
    let readings = match *numbers.as_slice() {
        [year @ (1000..), month, day] => [[year, month, day]; 2],
        [first, second, year] if date.contains('/') && first <= 12 && second <= 12 => {
            [[year, second, first], [year, first, second]]
        }
        [month, day @ (13..), year] | [day, month, year] => [[year, month, day]; 2],
        [year @ (1000..), day] | [day, year] => {
            let between = NAMED_MONTH
                .captures(date)?
                .iter()
                .skip(1)
                .flatten()
                .next()?
                .as_str();
            let names = between
                .split(|c: char| !c.is_alphabetic())
                .map(slug)
                .collect_vec();
            let known = names.iter().rev().find_map(|name| {
                MONTHS
                    .iter()
                    .position(|starts| starts.split(' ').any(|start| name.starts_with(start)))
            });
            // Two months that are not known come in one order by one reading, and in the other by
            // the other.
            let unknown = (rustc_hash::FxBuildHasher.hash_one(&names) % 4000) as i64 + 13;
            known.map_or([[year, unknown, day], [year, -unknown, day]], |month| {
                [[year, month as i64 + 1, day]; 2]
            })
        }
        _ => return None,
    };
    Some(Sequence(readings.map(|[year, month, day]| {
        ((year * 10_000 + month) * 100 + day) * 100_000 + seconds
    })))
}

/// An attempt's number if it has one, and otherwise its time.
pub(crate) fn attempt_order(number: &str, time: &str) -> Option<Sequence> {
    number
        .parse()
        .ok()
        .map(Sequence::certain)
        .or_else(|| time_order(time))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the first is the earlier, if that is certain.
    fn is_before(a: &str, b: &str) -> Option<bool> {
        let (Sequence(a), Sequence(b)) = (time_order(a).unwrap(), time_order(b).unwrap());
        Some(a[0] < b[0]).filter(|&is_before| is_before == (a[1] < b[1]))
    }

    #[test]
    fn times_are_ordered_in_each_language() {
        for (earlier, later) in [
            ("6 February 2024  9:48 AM", "6 February 2024  1:48 PM"),
            ("1 March 2021  12:05 AM", "1 March 2021  1:00 AM"),
            ("1 March 2021  11:59 AM", "1 March 2021  12:00 PM"),
            ("19. März 2023  14:28", "2. April 2023  08:00"),
            (
                "martes, 30 de diciembre de 2025, 09:00",
                "jueves, 1 de enero de 2026, 08:00",
            ),
            ("28 juin 2025 08:15", "3 juillet 2025 08:15"),
            ("May 30, 2025 9:00", "June 2, 2025 8:00"),
            ("2025/05/06 9:05:07 AM GMT+1", "2025/05/06 9:05:08 AM GMT+1"),
            ("2025-06-02 04:11:36 UTC", "2025-07-01 04:10:36 UTC"),
            ("вторник, 6 мая 2025, 23:00", "среда, 7 мая 2025, 09:00"),
            (
                "2025. május 6., kedd, 09:00",
                "2025. május 12., hétfő, 08:00",
            ),
            ("2025년 5월 6일 오전 11:00", "2025년 5월 6일 오후 1:00"),
            (
                "tiistai 6. toukokuuta 2025, 09.59",
                "tiistai 6. toukokuuta 2025, 10.00",
            ),
            ("5/6/2025 9:05:00", "5/7/2025 9:00:00"),
            ("5/30/2025 9:05:00", "6/13/2025 9:00:00"),
            ("07.05.2025 09:00", "06.06.2025 09:00"),
        ] {
            assert_eq!(
                [is_before(earlier, later), is_before(later, earlier)],
                [Some(true), Some(false)],
                "{earlier}"
            );
        }
        assert_eq!(is_before("5/6/2025 9:05:00", "6/5/2025 9:05:00"), None);
        assert_eq!(is_before("30 мая 2025, 09:00", "2 июня 2025, 09:00"), None);
    }
}
