//! What a PDF says, with nothing of where it goes on the page.

use exam::{Diagnostic, Severity};
use wording::detail;
use wording::text::shortened;

use crate::chart::Chart;
use crate::excerpt::Excerpt;
use crate::table::Table;
use crate::text::RichText;

#[derive(Clone, Debug)]
pub struct Document {
    /// Above the title.
    pub kicker: RichText,
    pub title: RichText,
    pub subtitle: RichText,

    pub blocks: Vec<Block>,
}

impl Document {
    pub fn new(kicker: &str, title: &str, subtitle: impl AsRef<str>, blocks: Vec<Block>) -> Self {
        Self {
            kicker: kicker.into(),
            title: title.into(),
            subtitle: subtitle.into(),
            blocks,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading {
        text: RichText,
    },
    Subheading {
        text: RichText,
    },
    /// One that `leads` stays on a page with what follows.
    Paragraph {
        text: RichText,
        leads: bool,
    },
    Note {
        text: RichText,
    },
    Figures {
        figures: Vec<KeyFigure>,
    },
    Facts {
        facts: Vec<Fact>,
    },
    Callout(Callout),
    Table(Excerpt),
    Chart(Chart),
    Beside {
        columns: Vec<Vec<Block>>,
    },
    /// If they are `wordy`, each needs the whole width.
    Cards {
        wordy: bool,
        cards: Vec<Card>,
    },
    Panels {
        charts: Vec<Chart>,
    },
    /// On an exam paper. A short answer has no options.
    Question {
        number: RichText,
        text: RichText,
        options: Vec<QuestionOption>,
        points: RichText,
    },
}

impl Block {
    /// Labels, each with a sentence.
    pub fn facts(rows: Vec<[String; 2]>) -> Self {
        Self::Facts {
            facts: rows
                .into_iter()
                .map(|[label, text]| Fact {
                    label: label.into(),
                    text: shortened(&text, 1500).into(),
                })
                .collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub label: RichText,
    pub text: RichText,
}

#[derive(Clone, Debug)]
pub struct QuestionOption {
    pub letter: char,
    pub text: RichText,
}

impl Table<'_> {
    pub fn block(&self) -> Block {
        Block::Table(self.excerpt())
    }
}

pub fn heading(text: impl AsRef<str>) -> Block {
    Block::Heading { text: text.into() }
}

pub fn subheading(text: impl AsRef<str>) -> Block {
    Block::Subheading { text: text.into() }
}

pub fn paragraph(text: impl AsRef<str>) -> Block {
    Block::Paragraph {
        text: text.into(),
        leads: false,
    }
}

/// A paragraph that introduces the next block.
pub fn lead(text: impl AsRef<str>) -> Block {
    Block::Paragraph {
        text: text.into(),
        leads: true,
    }
}

pub fn note(text: impl AsRef<str>) -> Block {
    Block::Note { text: text.into() }
}

pub fn beside(left: Vec<Block>, right: Vec<Block>) -> Block {
    Block::Beside {
        columns: vec![left, right],
    }
}

#[derive(Clone, Debug)]
pub struct KeyFigure {
    pub label: RichText,
    pub value: RichText,
    pub detail: RichText,
}

impl KeyFigure {
    pub fn new(label: &str, value: impl AsRef<str>, detail: impl AsRef<str>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            detail: detail.into(),
        }
    }
}

/// Something to act on or to know, with its evidence and its remedy.
#[derive(Clone, Debug, Default)]
pub struct Callout {
    pub urgent: bool,
    pub label: RichText,
    pub title: RichText,
    pub body: RichText,
    pub table: Option<Excerpt>,
    pub remedy: RichText,
}

impl Callout {
    pub fn urgent(label: &str, title: impl AsRef<str>, body: impl AsRef<str>) -> Self {
        Self {
            urgent: true,
            label: label.into(),
            title: title.into(),
            body: body.into(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Card {
    pub title: RichText,
    pub facts: RichText,
    pub flag: RichText,
    pub text: RichText,
    pub table: Excerpt,
    pub chart: Option<Chart>,
}

impl From<&Diagnostic> for Callout {
    fn from(diagnostic: &Diagnostic) -> Self {
        let is_error = diagnostic.severity() == Severity::Error;
        let label = if is_error && diagnostic.kind().starts_with("output.") {
            detail::NOT_WRITTEN
        } else if is_error {
            detail::NOT_READ
        } else {
            detail::DATA
        };
        let body = detail::remedy_in(diagnostic.place(), diagnostic.remedy());
        Self {
            urgent: diagnostic.severity() < Severity::Note,
            label: label.into(),
            title: diagnostic.cause().into(),
            body: body.into(),
            ..Self::default()
        }
    }
}
