use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{OptionSet, Place, Text};

/// An index into an item's distinct responses.
pub type Code = u16;

/// What a student did with an item, whatever the file's notation.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    NotShown,
    Omitted,
    /// One option, or several.
    Chosen(OptionSet),
    /// Elimination marks. The options in neither set are "not sure".
    Marked {
        correct: OptionSet,
        wrong: OptionSet,
    },
    /// A short answer, folded for comparison.
    Written(Text),
    /// Several marks, with no record of which.
    Several,
    /// A code that is none of the options.
    NoOption,
    /// Answered, but the file holds only the points.
    Unrecorded,
}

/// Points that somebody other than itemwise gave an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    /// By the exporting system, as a fraction of the item's points there.
    Exported(f64),
    /// In the adjustments table. No key overrides it.
    Adjusted { points: f64 },
}

/// One distinct response to an item.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub answer: Answer,
    pub award: Option<Award>,
    /// The cell's text, and the column that it stood in.
    pub text: Text,
    pub column: u32,
}

impl Response {
    /// Every item's first response.
    pub const NOT_SHOWN: Self = Self {
        answer: Answer::NotShown,
        award: None,
        text: Text::const_new(""),
        column: 0,
    };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Key {
    /// Any one of these options; usually there is one.
    AnyOf(OptionSet),
    /// These options and no other.
    Exactly(OptionSet),
    /// Any of these short answers, folded.
    Written(Vec<Text>),
    /// A number in any of these ranges, whose ends are inside. `text` is the key as it was written.
    Number {
        ranges: Vec<RangeInclusive<f64>>,
        text: Text,
    },
    /// Not known: the exported points decide.
    #[default]
    Unknown,
    /// Everyone who sat gets the points.
    Everyone,
    Dropped,
}

impl Key {
    /// Whether a numeric key takes a written answer, which the reader has put in Rust's notation.
    pub fn has_number(&self, answer: &str) -> bool {
        let (Self::Number { ranges, .. }, Ok(number)) = (self, answer.parse()) else {
            return false;
        };
        ranges.iter().any(|range| range.contains::<f64>(&number))
    }

    /// The key that `ALL` or `DROP` stands for, in any case.
    pub fn special(text: &str) -> Option<Self> {
        match text.to_uppercase().as_str() {
            "ALL" => Some(Self::Everyone),
            "DROP" => Some(Self::Dropped),
            _ => None,
        }
    }
}

/// A key and what it is worth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marking {
    pub key: Key,
    pub points: f64,
    pub part_credit: Vec<PartCredit>,
    pub usage: Usage,
}

/// An option that is not the key, but earns a share of the points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartCredit {
    pub option: usize,
    pub share: f64,
}

/// Whether an item counts towards the mark, and towards what the mark is out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    #[default]
    Counted,
    /// It is only being tried out, and counts towards neither.
    Pretest,
    /// It adds to the mark, and not to the total.
    Bonus,
}

/// The part that an item plays in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Analysed,
    /// It counts towards the mark, but the export shows too little of it for statistics.
    Hidden,
    /// It has statistics of its own, but enters no score.
    Pretest,
    Everyone,
    Dropped,
}

/// What a student does with an item. It is settled when the test is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Picks one option, or gives an answer that the file records only as right or wrong.
    #[default]
    Choice,
    SeveralChoices,
    /// Writes a short answer, which is compared with the key.
    Text,
    /// Writes a number, which may be within a tolerance of the key.
    Number,
    /// Writes something to which a person gives points.
    Marked,
}

/// How much of an item an export shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Whole,
    /// The platform may have credited answers other than the key, and only the totals would show
    /// it.
    Doubtful,
    /// The answers or their credit cannot be seen, as with pictures or a tolerance.
    Hidden,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Options {
    /// `labels` are the options that are known, of `count` in all.
    Choice {
        labels: Vec<String>,
        count: usize,
        inferred: bool,
    },
    ShortAnswer,
    /// Right/wrong data, with no number of options stated.
    #[default]
    Unknown,
}

impl Options {
    pub fn labels(&self) -> &[String] {
        match self {
            Self::Choice { labels, .. } => labels,
            _ => &[],
        }
    }

    pub fn count(&self) -> Option<usize> {
        match self {
            Self::Choice { count, .. } => Some(*count),
            _ => None,
        }
    }

    pub fn is_inferred(&self) -> bool {
        matches!(self, Self::Choice { inferred: true, .. })
    }

    /// The labels of `set`, joined.
    pub fn name(&self, set: OptionSet, separator: &str) -> String {
        let labels: Vec<&str> = set
            .iter()
            .filter_map(|option| self.labels().get(option))
            .map(String::as_str)
            .collect();
        labels.join(separator)
    }
}

/// Where an item stood on one version of the paper.
#[derive(Clone, Debug, PartialEq)]
pub struct Printing {
    pub version: String,
    /// From 1.
    pub position: usize,
    /// The master's option at each printed place; empty if they are in the master's order.
    pub shuffle: Vec<usize>,
}

/// The parts of an item that neither a key nor a list of options spells out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unstated {
    pub options: OptionSet,
    /// Short answers that are taken to be right because they earned the points.
    pub answers: Vec<Text>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    pub id: String,
    pub text: Option<String>,
    pub topic: Option<String>,
    pub section: Option<String>,
    /// The file that its answers came from, if that is not the test's own.
    pub joined_from: Option<Place>,
    pub kind: Kind,
    pub visibility: Visibility,
    pub options: Options,
    /// What is known only from students' own cells, and so may be their own words.
    pub unstated: Unstated,
    /// What is in force.
    pub marking: Marking,
    /// What the item had before any correction.
    pub original: Marking,
    /// The fraction of the points that the exporting system takes off for a wrong answer.
    pub exported_penalty: f64,
    /// Why the key was corrected.
    pub reason: Option<String>,
    /// What a reviewer decided about the item's findings.
    pub decision: Option<String>,
    pub printings: Vec<Printing>,
}

impl Item {
    pub fn role(&self, marking: &Marking) -> Role {
        match marking.key {
            _ if marking.points == 0.0 => Role::Dropped,
            Key::Dropped => Role::Dropped,
            Key::Everyone if marking.usage == Usage::Pretest => Role::Dropped,
            _ if marking.usage == Usage::Pretest => Role::Pretest,
            Key::Everyone => Role::Everyone,
            _ if self.visibility == Visibility::Hidden => Role::Hidden,
            Key::AnyOf(accepted) if Some(accepted.len()) == self.options.count() => Role::Everyone,
            _ => Role::Analysed,
        }
    }

    pub fn is_corrected(&self) -> bool {
        self.marking != self.original
    }

    /// A key with its part credit, as in `A|B=0.5`.
    pub fn marking_text(&self, marking: &Marking) -> String {
        let mut text = self.key_text(&marking.key);
        for PartCredit { option, share } in &marking.part_credit {
            text += &format!(
                "|{}={share}",
                self.options.name(OptionSet::one(*option), "")
            );
        }
        text
    }

    /// A key as it is written in a key table; empty if it is not known.
    pub fn key_text(&self, key: &Key) -> String {
        match key {
            Key::AnyOf(set) => self.options.name(*set, "|"),
            Key::Exactly(set) => self.options.name(*set, "+"),
            Key::Written(answers) => answers.join("|"),
            Key::Number { text, .. } => text.to_string(),
            Key::Unknown => String::new(),
            Key::Everyone => "ALL".into(),
            Key::Dropped => "DROP".into(),
        }
    }
}
