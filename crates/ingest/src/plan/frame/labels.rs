//! What a row's label says that it is.

use exam::Text;

use crate::cell::vocabulary::Concept;
use crate::cell::words::{slug, version_label};
use crate::draft::key_row::Property;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Label {
    /// With the version in a label such as `Key B`.
    Statement(Property, Option<Text>),
    Summary,
    /// An example, or some other row of answers that is nobody's.
    NoName,
    /// A word such as "Min", which may also be somebody's name.
    PerhapsSummary,
    /// The points above the students, and the highest mark below them.
    Maximum,
}

impl Label {
    pub fn of(text: &str) -> Option<Self> {
        // Most IDs end in several digits, and there may be a million of them.
        if text.len() > 60 || text.bytes().rev().take(2).all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let word = slug(text);
        match Property::of(&word) {
            _ if Concept::NoName.has(&word) => Some(Self::NoName),
            _ if text.contains('%') || Concept::Summary.has(&word) => Some(Self::Summary),
            Some(property) => Some(Self::Statement(property, None)),
            None if Concept::Answer.has(&word) => Some(Self::Statement(Property::Key, None)),
            None if Concept::Maximum.has(&word) => Some(Self::Maximum),
            None if Concept::PerhapsSummary.has(&word) => Some(Self::PerhapsSummary),
            None => Self::key_of_version(text).or_else(|| {
                Concept::among(&[Concept::Summary], text).map(|_| Self::PerhapsSummary)
            }),
        }
    }

    /// `Key B`, `Gabarito tipo 2` or `A kitapçığı anahtarı`: a word for the key, and one character
    /// or a colour for the version.
    fn key_of_version(text: &str) -> Option<Self> {
        let words = || {
            text.split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
        };
        let is_named = |word: &&str| Concept::VersionName.has(&slug(word));
        let version = words()
            .rfind(|word| word.len() == 1)
            .or_else(|| words().find(is_named).filter(|_| words().count() < 5))?;
        (Concept::among(&[Concept::Key], text).is_some())
            .then(|| Self::Statement(Property::Key, Some(version_label(version))))
    }
}
