//! A PDF's content, as the data that the templates lay out.

use exam::text::{printable, shortened};
use exam::{Diagnostic, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::chart::Chart;
use crate::format::Format;
use crate::table::{Medium, Table, Value};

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
        leads: bool,
    },
    Figures {
        figures: Vec<KeyFigure>,
    },
    Facts {
        rows: Vec<[Words; 2]>,
    },
    Finding(Finding),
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
    Block::Note { text: text.into(), leads: false }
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
pub struct Finding {
    pub urgent: bool,
    pub label: Words,
    pub title: Words,
    pub body: Words,
    pub table: Option<PrintedTable>,
    pub remedy: Words,
}

impl From<&Diagnostic> for Finding {
    /// Without the part that names students.
    fn from(diagnostic: &Diagnostic) -> Self {
        let label = if diagnostic.severity == Severity::Error { "Not read" } else { "Data" };
        let body = format!("In {}. {}", diagnostic.place, diagnostic.remedy);
        Self {
            urgent: diagnostic.severity < Severity::Note,
            label: label.into(),
            title: (&diagnostic.cause).into(),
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

#[derive(Clone, Debug, Serialize)]
pub struct PrintedTable {
    columns: Vec<PrintedColumn>,
    /// Whether no cell will wrap, so that the rows can have a fixed height too.
    fits: bool,
    /// Row by row.
    cells: Vec<PrintedCell>,
}

#[derive(Clone, Debug, Serialize)]
struct PrintedColumn {
    heading: Words,
    numeric: bool,
    /// In points. Fixed widths spare typst from measuring every cell.
    width: Option<f64>,
    /// Of the room that is left, where there is no width.
    share: f64,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum PrintedCell {
    Plain(Words),
    Special { text: Words, link: Option<String> },
}

/// About how wide text is at a size of 1, with the figures of the embedded font.
fn breadth(text: &str) -> f64 {
    let advance = |c: char| match c {
        '%' | 'M' | 'W' | 'm' | 'w' => 0.93,
        ' ' | '.' | ',' | ':' | 'i' | 'l' | '|' => 0.29,
        't' | 'r' | 'f' | '/' | '(' | ')' => 0.39,
        'a'..='z' => 0.59,
        '\u{2e80}'.. => 1.0,
        _ => 0.67,
    };
    text.chars().map(advance).sum()
}

impl PrintedTable {
    /// Lays a table out in `width` points, at the usual size.
    pub fn new(table: &Table<'_>, width: f64) -> Self {
        Self::sized(table, width, 8.0)
    }

    pub(crate) fn sized(table: &Table<'_>, width: f64, size: f64) -> Self {
        const HEADING_SIZE: f64 = 7.0;
        /// The template's space before a column of text.
        const INDENT: f64 = 10.0;
        const LONGEST_CELL: usize = 300;
        let shown: Vec<_> = table.columns.iter().filter(|column| column.medium != Medium::Workbook).collect();
        // A heading may wrap between its words.
        let mut needs: Vec<f64> = shown
            .iter()
            .map(|column| column.heading.split(' ').map(|word| HEADING_SIZE * breadth(word)).fold(0.0, f64::max))
            .collect();
        let mut cells = Vec::new();
        for row in 0..table.rows {
            for (column, need) in shown.iter().zip(&mut needs) {
                let value = (column.cell)(row);
                let text = value.show(column.format);
                *need = need.max(size * breadth(&text));
                let text = shortened(&text, LONGEST_CELL).into();
                cells.push(match value {
                    Value::Link(path) => PrintedCell::Special {
                        text,
                        link: Some(format!("./{}.pdf", utf8_percent_encode(path, ESCAPED))),
                    },
                    Value::Blank => PrintedCell::Plain(text),
                    _ if (table.is_strong)(row) => PrintedCell::Special { text, link: None },
                    _ => PrintedCell::Plain(text),
                });
            }
        }
        let is_numeric = |at: usize| shown[at].format != Format::Text;
        (1..shown.len()).filter(|&at| !is_numeric(at)).for_each(|at| needs[at] += INDENT);
        let gap =
            ((width - needs.iter().sum::<f64>()) / shown.len() as f64).max(if width > HALF_WIDTH { 8.0 } else { 3.0 });
        // The widest text takes what is left, and wraps if that is too little.
        let widest = (0..shown.len()).filter(|&at| !is_numeric(at)).map(|at| needs[at]).fold(0.0, f64::max);
        let column = |at: usize| PrintedColumn {
            heading: (&shown[at].heading).into(),
            numeric: is_numeric(at),
            width: (is_numeric(at) || needs[at] < widest.min(70.0)).then(|| (needs[at] + gap).floor()),
            share: (needs[at] + gap).powf(if gap > 8.0 { 1.0 } else { 0.6 }).round(),
        };
        let spare = width - needs.iter().sum::<f64>() - gap * (shown.len() as f64 - 1.0);
        Self { columns: (0..shown.len()).map(column).collect(), fits: spare >= 0.12 * widest, cells }
    }
}

/// What a path cannot have as it is, in an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

impl Table<'_> {
    /// Across the page.
    pub fn printed(&self) -> Block {
        Block::Table(PrintedTable::new(self, WIDTH))
    }

    /// To stand beside something.
    pub fn printed_half(&self) -> Block {
        Block::Table(PrintedTable::new(self, HALF_WIDTH))
    }
}
