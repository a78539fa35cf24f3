//! CSV and its relatives.

use csv::{ReaderBuilder, StringRecord};
use exam::{Cell, Diagnostic, Place};
use itertools::Itertools;
use wording::limit;
use wording::problem::FileProblem;

use crate::grid::limits;
use crate::grid::table::{Table, TableBuilder};

const DELIMITERS: [u8; 4] = *b"|,;\t";

fn reader(bytes: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .buffer_capacity(1 << 16)
        .from_reader(bytes)
}

/// Over the first records: the number of fields that covers most cells, and the share that have it.
fn shape(text: &str, delimiter: u8) -> (usize, f64) {
    let sample = &text.as_bytes()[..text.len().min(1 << 20)];
    let widths: Vec<usize> = reader(sample, delimiter)
        .into_byte_records()
        .take(60)
        .flatten()
        .map(|record| record.len())
        .collect();
    let commonest = widths
        .iter()
        .counts()
        .into_iter()
        .max_by_key(|&(&width, count)| (width > 1, count, width));
    commonest.map_or((1, 0.0), |(&width, count)| {
        (width, count as f64 / widths.len() as f64)
    })
}

/// The delimiter that splits the most records alike.
pub(super) fn likeliest(text: &str) -> u8 {
    let merit = |&delimiter: &u8| {
        let (width, share) = shape(text, delimiter);
        (width as f64 - 1.0).sqrt() * share * share
    };
    DELIMITERS
        .into_iter()
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .unwrap_or(b',')
}

/// The delimiter, if the text is clearly a table and not prose or fixed-width lines.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    let delimiter = likeliest(text);
    let (width, share) = shape(text, delimiter);
    let several_lines = text.trim().contains(['\n', '\r']);
    (several_lines && (width > 1 && share > 0.8 || width > 5 && share > 0.2)).then_some(delimiter)
}

pub(super) fn table(place: Place, text: &str, delimiter: u8) -> Result<Table, Diagnostic> {
    let bytes = text.as_bytes();
    // A line of nothing but delimiters would otherwise be indexed whole before it is refused.
    let longest_line = text
        .split(['\n', '\r'])
        .take(100)
        .map(str::len)
        .max()
        .unwrap_or(0);
    limits::check(
        &place,
        limit::BYTES_IN_A_LINE,
        longest_line,
        100 * limits::CELL_BYTES,
    )?;
    let mut builder = TableBuilder::new(place.clone(), bytes.len());
    let (mut reader, mut record) = (reader(bytes, delimiter), StringRecord::new());
    let (mut row, mut start, mut widest, mut pads_rows) = (0u32, 0, 0, false);
    let mut short_rows = Vec::new();
    while reader.read_record(&mut record).map_err(|error| {
        place.has(FileProblem::UnreadableText {
            error: error.to_string(),
        })
    })? {
        let end = reader.position().byte() as usize;
        row = row.saturating_add(blank_lines(bytes, start));
        let height = builder.table.height();
        for (column, field) in record.iter().enumerate() {
            builder.set(row, column, field)?;
        }
        let last = &record[record.len() - 1];
        let is_unclosed = end == bytes.len()
            && bytes[start..].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        if is_unclosed && last.trim().contains(['\n', '\r']) {
            let cell = Cell {
                row,
                column: record.len() as u32 - 1,
            };
            return Err(place.at(cell).has(FileProblem::UnclosedQuote));
        }
        if builder.table.height() > height && record.len() < widest {
            short_rows.push(height);
        }
        pads_rows |= record.len() == widest && last.is_empty();
        (row, start, widest) = (row.saturating_add(1), end, widest.max(record.len()));
    }
    // Some programs drop trailing blanks. A short row is odd only where others keep theirs, or
    // where it is the last and the only one.
    let table = &mut builder.table;
    table.is_cut_short = short_rows.len() == 1 && short_rows[0] + 1 == table.height();
    table.is_unterminated = !text.ends_with(['\n', '\r']);
    if !table.is_cut_short && short_rows.len() * 4 <= table.height() {
        (table.short_rows, table.pads_rows) = (short_rows, pads_rows);
    }
    table.delimiter = delimiter;
    builder.finish()
}

/// The blank lines that the parser skipped before the record at `start`. A spreadsheet shows them.
fn blank_lines(bytes: &[u8], start: usize) -> u32 {
    let breaks = (start..bytes.len()).take_while(|&at| matches!(bytes[at], b'\r' | b'\n'));
    breaks
        .filter(|&at| !(bytes[at] == b'\n' && at > 0 && bytes[at - 1] == b'\r'))
        .count() as u32
}
