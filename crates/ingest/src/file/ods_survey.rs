//! A first pass over an ods file. calamine loads a sheet whole with its repeats expanded, so its
//! extent is measured here; and it gives only a number's value, so what the cell shows is noted
//! here.

use std::io::{BufReader, Read};
use std::ops::Range;

use exam::{Diagnostic, Place};
use quick_xml::events::{BytesStart, Event};
use wording::limit;

use super::damaged::damaged;
use crate::grid::limits;

/// Neighbouring cells that show a number as something else, such as `0017` or `50%`.
pub(super) struct Shown {
    pub sheet: String,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub text: String,
}

pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(html_escape::decode_html_entities(&element.try_get_attribute(name).ok()??.value).into())
}

fn repeats(element: &BytesStart<'_>, name: &str) -> usize {
    attribute(element, name)
        .and_then(|count| count.parse::<u32>().ok())
        .map_or(1, |count| count as usize)
}

/// Rounding and grouping of digits are not kept, because points must keep their value.
fn is_telling(shown: &str) -> bool {
    let is_padded =
        shown.starts_with('0') && shown.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    is_padded || shown.contains(['%', '/']) || shown.starts_with(char::is_alphabetic)
}

pub(super) fn survey(
    place: &Place,
    content: impl Read,
    file_size: usize,
) -> Result<Vec<Shown>, Diagnostic> {
    const CELLS: &str = limit::CELLS_IN_ODS;
    let (mut reader, mut buffer) = (
        quick_xml::Reader::from_reader(BufReader::new(content)),
        Vec::new(),
    );
    let (mut sheet, mut rows, mut columns) = (String::new(), 0..0, 0..0);
    let (mut earlier_sheets, mut width, mut extent) = (0usize, 0, 0);
    let (mut copies, mut text_bytes) = (1usize, 0usize);
    let (mut is_number, mut shown) = (false, Vec::new());
    loop {
        buffer.clear();
        match reader
            .read_event_into(&mut buffer)
            .map_err(|error| damaged(place, error))?
        {
            Event::Start(element) | Event::Empty(element) => match element.local_name().as_ref() {
                "table" => {
                    sheet = attribute(&element, "table:name").unwrap_or_default();
                    (earlier_sheets, rows, width, extent) = (earlier_sheets + extent, 0..0, 0, 0);
                }
                "table-row" => {
                    rows = rows.end..rows.end + repeats(&element, "table:number-rows-repeated");
                    columns = 0..0;
                }
                "table-cell" | "covered-table-cell" => {
                    columns = columns.end
                        ..columns.end + repeats(&element, "table:number-columns-repeated");
                    let attributes = element.attributes_raw();
                    is_number = attributes.contains("type=\"float\"")
                        || attributes.contains("type=\"percentage\"");
                    if attributes.contains("value") || attributes.contains("formula") {
                        (width, copies) = (
                            width.max(columns.end),
                            columns.len().saturating_mul(rows.len()),
                        );
                        extent = rows.end.saturating_mul(width);
                        text_bytes = text_bytes.saturating_add(
                            attributes.len().saturating_sub(150).saturating_mul(copies),
                        );
                        limits::check(
                            place,
                            CELLS,
                            earlier_sheets.saturating_add(extent),
                            limits::dense_cells(file_size),
                        )?;
                    }
                }
                // What follows is a comment on the cell, and not its content.
                "annotation" => is_number = false,
                "s" => {
                    text_bytes = text_bytes
                        .saturating_add(repeats(&element, "text:c").saturating_mul(copies))
                }
                _ => {}
            },
            Event::Text(text) => {
                text_bytes = text_bytes.saturating_add(text.len().saturating_mul(copies));
                if is_number && is_telling(text.trim()) {
                    let text = text.trim().to_owned();
                    shown.push(Shown {
                        sheet: sheet.clone(),
                        rows: rows.clone(),
                        columns: columns.clone(),
                        text,
                    });
                }
            }
            Event::End(element) if element.local_name().as_ref() == "table-cell" => {
                (copies, is_number) = (1, false)
            }
            Event::Eof => return Ok(shown),
            _ => {}
        }
        limits::check(
            place,
            limit::TEXT_IN_FILE,
            text_bytes,
            limits::expansion(file_size),
        )?;
    }
}
