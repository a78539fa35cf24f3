//! What a heading or a label means, by the lists in `words.txt`.
//!
//! A word is only ever evidence. What the cells hold, and what is stated of them, count for more.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::words::slug;

/// A section of `words.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Concept {
    StudentNumber,
    Person,
    Username,
    Email,
    FirstName,
    LastName,
    Name,
    Image,
    Version,
    Attempt,
    Timestamp,
    Group,
    Total,
    Result,
    Item,
    Answer,
    Key,
    Options,
    Points,
    Topic,
    Reason,
    Summary,
    PerhapsSummary,
    Maximum,
    Absent,
    True,
    False,
    State,
    Marked,
    Each,
    Detail,
    /// A row's label that may stand among names, but is nobody's.
    NoName,
    Corrected,
    /// What a note says of several items that do not count as the others do.
    Reweighted,
    /// What a note says of an item that counts for nobody, or for everybody.
    Annulled,
    /// What a note says of another answer that is right.
    Accepted,
    /// Heads a column that says who was there.
    Attendance,
    /// Heads points that may be for something other than this test, or one marker's view of it.
    OtherWork,
    /// What a remark says of a student whose mark is forfeit, or set by hand.
    Override,
    /// What a note says of whether something counts.
    Counts,
    /// What heads a column of yes and no that says which items count.
    Included,
    /// The labels of the rows that give each item's section and its use.
    Section,
    Use,
    /// A name for a version, such as the colour of its paper.
    VersionName,
    Wrong,
}

const SECTIONS: [(&str, Concept); 45] = [
    ("student number", Concept::StudentNumber),
    ("person", Concept::Person),
    ("username", Concept::Username),
    ("email", Concept::Email),
    ("first name", Concept::FirstName),
    ("last name", Concept::LastName),
    ("name", Concept::Name),
    ("image", Concept::Image),
    ("version", Concept::Version),
    ("attempt", Concept::Attempt),
    ("timestamp", Concept::Timestamp),
    ("group", Concept::Group),
    ("total", Concept::Total),
    ("result", Concept::Result),
    ("item", Concept::Item),
    ("answer", Concept::Answer),
    ("key", Concept::Key),
    ("options", Concept::Options),
    ("points", Concept::Points),
    ("topic", Concept::Topic),
    ("reason", Concept::Reason),
    ("summary", Concept::Summary),
    ("perhaps summary", Concept::PerhapsSummary),
    ("maximum", Concept::Maximum),
    ("absent", Concept::Absent),
    ("true", Concept::True),
    ("false", Concept::False),
    ("state", Concept::State),
    ("marked", Concept::Marked),
    ("each", Concept::Each),
    ("detail", Concept::Detail),
    ("no name", Concept::NoName),
    ("corrected", Concept::Corrected),
    ("reweighted", Concept::Reweighted),
    ("annulled", Concept::Annulled),
    ("accepted", Concept::Accepted),
    ("attendance", Concept::Attendance),
    ("other work", Concept::OtherWork),
    ("override", Concept::Override),
    ("counts", Concept::Counts),
    ("included", Concept::Included),
    ("section", Concept::Section),
    ("use", Concept::Use),
    ("version name", Concept::VersionName),
    ("wrong", Concept::Wrong),
];

/// A longer heading is a question, in which a word such as "name" or "total" means nothing.
const MOST_WORDS: usize = 4;

#[derive(Default)]
struct Lists {
    /// The concepts of each slug, with its place in their lists.
    by_slug: FxHashMap<String, Vec<(Concept, usize)>>,
    /// Each concept's slugs, separated by spaces.
    spellings: FxHashMap<Concept, String>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let (mut lists, mut concept, mut rank) = (Lists::default(), Concept::StudentNumber, 0);
    for line in include_str!("words.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if let Some(title) = line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
        {
            concept = SECTIONS
                .iter()
                .find(|(name, _)| *name == title)
                .expect("each section is a concept")
                .1;
            continue;
        }
        for word in line.split(',').map(slug) {
            let spellings = lists.spellings.entry(concept).or_default();
            spellings.extend([if spellings.is_empty() { "" } else { " " }, &word]);
            lists.by_slug.entry(word).or_default().push((concept, rank));
            rank += 1;
        }
    }
    lists
});

impl Concept {
    /// The concepts that say who a student is, the most particular first.
    pub const PEOPLE: [Self; 8] = [
        Self::StudentNumber,
        Self::Username,
        Self::Email,
        Self::Name,
        Self::FirstName,
        Self::LastName,
        Self::Person,
        Self::Image,
    ];

    /// Lower for a better word; `None` if the slug is not one of this concept's.
    pub fn rank(self, slug: &str) -> Option<usize> {
        LISTS
            .by_slug
            .get(slug)?
            .iter()
            .find(|(concept, _)| *concept == self)
            .map(|&(_, rank)| rank)
    }

    pub fn has(self, slug: &str) -> bool {
        self.rank(slug).is_some()
    }

    /// Whether a text has one of its longer phrases in it, however the words are divided.
    pub fn is_part_of(self, text: &str) -> bool {
        let text = slug(text);
        self.spellings()
            .split(' ')
            .any(|phrase| phrase.len() > 8 && text.contains(phrase))
    }

    /// Its slugs, best first, separated by spaces.
    pub fn spellings(self) -> &'static str {
        &LISTS.spellings[&self]
    }

    /// The first of `concepts` that a text names as a whole or, failing that, by a part of it,
    /// as in `Total_Benar` or `性別代碼`.
    pub fn among(concepts: &[Self], text: &str) -> Option<Self> {
        let named_by = |slugs: &[String]| {
            concepts
                .iter()
                .copied()
                .find(|concept| slugs.iter().any(|slug| concept.has(slug)))
        };
        named_by(&[slug(text)]).or_else(|| named_by(&parts(text)))
    }
}

/// The words of a short text, and each pair of neighbours. Chinese and Japanese have no spaces, so
/// there every two characters may be a word.
fn parts(text: &str) -> Vec<String> {
    let words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(slug)
        .collect_vec();
    if words.len() > MOST_WORDS || text.contains(['?', '？']) {
        return Vec::new();
    }
    let is_ideograph = |c: &char| ('\u{3400}'..='\u{9fff}').contains(c);
    let ideographs = text
        .chars()
        .take(8)
        .tuple_windows()
        .filter(|(a, b)| is_ideograph(a) && is_ideograph(b));
    let pairs = words
        .iter()
        .tuple_windows()
        .map(|(a, b)| format!("{a}{b}"))
        .collect_vec();
    let whole_words = words
        .into_iter()
        .filter(|word| word.len() > 2 || word == "id");
    pairs
        .into_iter()
        .chain(whole_words)
        .chain(ideographs.map(|(a, b)| format!("{a}{b}")))
        .collect()
}

pub(crate) fn is_person_heading(slug: &str) -> bool {
    Concept::PEOPLE.iter().any(|concept| concept.has(slug))
}

/// A form may ask in a sentence: "What is your student number?".
pub(crate) fn asks_for_id(slug: &str) -> bool {
    const PHRASES: [&str; 8] = [
        "studentid",
        "studentnumber",
        "studentno",
        "idnumber",
        "candidatenumber",
        "matricul",
        "rollnumber",
        "yourid",
    ];
    slug.len() < 50
        && (slug.contains("matrikel") || PHRASES.iter().any(|phrase| slug.contains(phrase)))
}

/// Whether a heading names something that comes of the test, such as a total or a grade.
pub(crate) fn is_result(heading: &str) -> bool {
    heading.contains('%') || Concept::among(&[Concept::Total, Concept::Result], heading).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_concept_has_words_and_none_is_empty() {
        assert!(
            SECTIONS
                .iter()
                .all(|(_, concept)| !concept.spellings().is_empty())
        );
        assert!(!LISTS.by_slug.contains_key(""));
    }

    #[test]
    fn a_short_heading_is_known_by_its_parts_and_a_question_is_not() {
        let meaning = |text| Concept::among(&[Concept::Name, Concept::Group, Concept::Total], text);
        assert_eq!(
            ["ADI SOYADI", "Total_Benar", "性別代碼"].map(meaning),
            [Concept::Name, Concept::Total, Concept::Group].map(Some)
        );
        assert_eq!(
            ["Total?  Or not", "Name the largest of the planets"].map(meaning),
            [None, None]
        );
    }
}
