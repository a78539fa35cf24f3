//! A table with its cells as text and its columns measured, ready for the templates.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use report::excerpt::{Cell, Excerpt};
use report::format::Format;
use serde::Serialize;
use wording::text::shortened;

use super::page::HALF_WIDTH;
use super::words::plain;
use crate::Words;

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
    pub fn new(table: &Excerpt, width: f64) -> Self {
        Self::sized(table, width, 8.0)
    }

    pub(crate) fn sized(table: &Excerpt, width: f64, size: f64) -> Self {
        const HEADING_SIZE: f64 = 7.0;
        /// The template's space before a column of text.
        const INDENT: f64 = 10.0;
        const LONGEST_CELL: usize = 300;
        let shown = &table.columns;
        // A heading may wrap between its words.
        let mut needs: Vec<f64> = shown
            .iter()
            .map(|column| {
                column
                    .heading
                    .text
                    .split(' ')
                    .map(|word| HEADING_SIZE * breadth(word))
                    .fold(0.0, f64::max)
            })
            .collect();
        let mut cells = Vec::new();
        for row in &table.rows {
            for (cell, need) in row.cells.iter().zip(&mut needs) {
                let text = match cell {
                    Cell::Blank => String::new(),
                    Cell::Text(text) => plain(text),
                    Cell::Number(figure, format) => format.show(*figure),
                    Cell::Link(path) => path.clone(),
                };
                *need = need.max(size * breadth(&text));
                let text = Words::new(&shortened(&text, LONGEST_CELL));
                cells.push(match cell {
                    Cell::Link(path) => PrintedCell::Special {
                        text,
                        link: Some(format!("./{}.pdf", utf8_percent_encode(path, ESCAPED))),
                    },
                    Cell::Text(_) | Cell::Number(..) if row.is_strong => {
                        PrintedCell::Special { text, link: None }
                    }
                    _ => PrintedCell::Plain(text),
                });
            }
        }
        let is_numeric = |at: usize| shown[at].format != Format::Text;
        (1..shown.len())
            .filter(|&at| !is_numeric(at))
            .for_each(|at| needs[at] += INDENT);
        let gap = ((width - needs.iter().sum::<f64>()) / shown.len() as f64)
            .max(if width > HALF_WIDTH { 8.0 } else { 3.0 });
        // The widest text takes what is left, and wraps if that is too little.
        let widest = (0..shown.len())
            .filter(|&at| !is_numeric(at))
            .map(|at| needs[at])
            .fold(0.0, f64::max);
        let column = |at: usize| PrintedColumn {
            heading: Words::new(&shown[at].heading.text),
            numeric: is_numeric(at),
            width: (is_numeric(at) || needs[at] < widest.min(70.0))
                .then(|| (needs[at] + gap).floor()),
            share: (needs[at] + gap)
                .powf(if gap > 8.0 { 1.0 } else { 0.6 })
                .round(),
        };
        let spare = width - needs.iter().sum::<f64>() - gap * (shown.len() as f64 - 1.0);
        Self {
            columns: (0..shown.len()).map(column).collect(),
            fits: spare >= 0.12 * widest,
            cells,
        }
    }
}

/// What a path cannot have as it is, in an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.');

#[cfg(test)]
mod tests {
    use report::table::{Heading, Table};

    use super::*;

    #[test]
    fn long_text_takes_the_room_that_the_numbers_leave() {
        let printed = |text: String| {
            let table = Table::of([&text])
                .text(Heading::new("text", "Text"), |text| text)
                .percent(Heading::new("share", "Share"), |_| 0.5);
            PrintedTable::new(&table.finish().excerpt(), HALF_WIDTH)
        };
        let (short, long) = (
            printed("a few words".into()),
            printed("many words ".repeat(20)),
        );
        assert!(short.fits && !long.fits);
        assert!(
            long.columns[0].width.is_none()
                && long.columns[1].width.is_some_and(|width| width < 40.0)
        );
    }
}
