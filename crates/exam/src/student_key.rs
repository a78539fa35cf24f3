//! The one rule by which two IDs are the same student.

use unicode_normalization::UnicodeNormalization;

use crate::Text;

/// An ID in the form in which it is compared: within a test, across a course, and with rosters
/// and adjustments.
///
/// Capitals, repeated spaces and the encoding of accents make no difference. Nor do the leading
/// zeros of a number, because a spreadsheet drops them from any table that it saves.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StudentKey(Text);

impl StudentKey {
    pub fn of(id: &str) -> Self {
        if id.bytes().all(|byte| byte.is_ascii_digit()) {
            let zeros = id.len() - id.trim_start_matches('0').len();
            return Self(id[zeros.min(id.len().saturating_sub(1))..].into());
        }
        if id.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Self(Text::from_str_to_lowercase(id));
        }
        let words: Vec<&str> = id.split_whitespace().collect();
        Self(words.join(" ").to_lowercase().nfkc().collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_id_are_equal() {
        for (a, b) in [
            ("0017", "17"),
            ("000", "0"),
            ("S17", "s17"),
            ("José  Ruiz", "JOSE\u{301} RUIZ"),
        ] {
            assert_eq!(StudentKey::of(a), StudentKey::of(b));
        }
        for (a, b) in [("170", "17"), ("S017", "S17"), ("0", ""), ("José", "Jose")] {
            assert_ne!(StudentKey::of(a), StudentKey::of(b));
        }
    }
}
