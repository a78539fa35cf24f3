//! A PDF's content, as the data that the templates lay out.

use exam::text::{printable, shortened};
use exam::{Diagnostic, Severity};
use serde::Serialize;

use crate::chart::Chart;
use crate::printed_table::PrintedTable;

/// The width of the text, in points.
pub const WIDTH: f64 = 492.0;
/// Of each of two blocks side by side.
pub const HALF_WIDTH: f64 = 236.0;

/// Text that is safe to typeset: one line, with somewhere to break.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Words(String);

impl<T: AsRef<str>> From<T> for Words {
    fn from(text: T) -> Self {
        const LONGEST_WORD: usize = 28;
        let (mut words, mut run) = (String::new(), 0);
        for c in printable(text.as_ref()).chars() {
            run = if c == ' ' { 0 } else { run + 1 };
            if run > LONGEST_WORD {
                words.push('\u{200b}');
                run = LONGEST_WORD - 8;
            }
            words.push(c);
        }
        Self(words)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Document {
    /// Above the title.
    pub kicker: Words,
    pub title: Words,
    pub subtitle: Words,
    pub footer: Words,
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn new(kicker: &str, title: &str, subtitle: impl AsRef<str>, blocks: Vec<Block>) -> Self {
        let footer = [kicker, title]
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| shortened(part, 50))
            .collect::<Vec<_>>()
            .join("  ·  ");
        Self { kicker: kicker.into(), title: title.into(), subtitle: subtitle.into(), footer: footer.into(), blocks }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Heading {
        text: Words,
    },
    Subheading {
        text: Words,
    },
    /// One that `leads` stays on a page with what follows.
    Paragraph {
        text: Words,
        leads: bool,
    },
    Note {
        text: Words,
    },
    Figures {
        figures: Vec<KeyFigure>,
    },
    Facts {
        rows: Vec<[Words; 2]>,
    },
    Callout(Callout),
    Table(PrintedTable),
    Chart(Chart),
    Beside {
        columns: Vec<Vec<Block>>,
    },
    Cards {
        across: usize,
        cards: Vec<Card>,
    },
    Panels {
        across: usize,
        charts: Vec<Chart>,
    },
    /// On an exam paper. A short answer has no options.
    Question {
        number: Words,
        text: Words,
        options: Vec<(Words, Words)>,
        points: Words,
    },
}

impl Block {
    /// Labels, each with a sentence.
    pub fn facts(rows: Vec<[String; 2]>) -> Self {
        Self::Facts { rows: rows.into_iter().map(|row| row.map(|words| shortened(&words, 1500).into())).collect() }
    }
}

pub fn heading(text: impl AsRef<str>) -> Block {
    Block::Heading { text: text.into() }
}

pub fn subheading(text: impl AsRef<str>) -> Block {
    Block::Subheading { text: text.into() }
}

pub fn paragraph(text: impl AsRef<str>) -> Block {
    Block::Paragraph { text: text.into(), leads: false }
}

/// A paragraph that introduces the next block.
pub fn lead(text: impl AsRef<str>) -> Block {
    Block::Paragraph { text: text.into(), leads: true }
}

pub fn note(text: impl AsRef<str>) -> Block {
    Block::Note { text: text.into() }
}

pub fn beside(left: Vec<Block>, right: Vec<Block>) -> Block {
    Block::Beside { columns: vec![left, right] }
}

#[derive(Clone, Debug, Serialize)]
pub struct KeyFigure {
    pub label: Words,
    pub value: Words,
    pub detail: Words,
}

impl KeyFigure {
    pub fn new(label: &str, value: impl AsRef<str>, detail: impl AsRef<str>) -> Self {
        Self { label: label.into(), value: value.into(), detail: detail.into() }
    }
}

/// Something to act on or to know, with its evidence and its remedy.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Callout {
    pub urgent: bool,
    pub label: Words,
    pub title: Words,
    pub body: Words,
    pub table: Option<PrintedTable>,
    pub remedy: Words,
}

impl Callout {
    pub fn urgent(label: &str, title: impl AsRef<str>, body: impl AsRef<str>) -> Self {
        Self { urgent: true, label: label.into(), title: title.into(), body: body.into(), ..Self::default() }
    }
}

impl From<&Diagnostic> for Callout {
    fn from(diagnostic: &Diagnostic) -> Self {
        let label = if diagnostic.severity() == Severity::Error { "Not read" } else { "Data" };
        let body = format!("In {}. {}", diagnostic.place(), diagnostic.remedy());
        Self {
            urgent: diagnostic.severity() < Severity::Note,
            label: label.into(),
            title: diagnostic.cause().into(),
            body: body.into(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Card {
    pub title: Words,
    pub facts: Words,
    pub flag: Words,
    pub text: Words,
    pub table: PrintedTable,
    pub chart: Option<Chart>,
}
