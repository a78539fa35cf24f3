//! Zip packages: what they hold, and whether it is safe to unpack.

use std::io::{self, BufReader, Cursor, Read};

use exam::{Diagnostic, Place};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::workbook::{self, damaged};
use crate::table::Table;
use crate::{InputFile, limits};

pub(super) fn tables(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let mut package = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(place, error))?;
    // The zip reader stops a part that outgrows its declared size, so the sum can be trusted.
    let unpacked = package
        .decompressed_size()
        .map_or_else(|| measure(&mut package), |size| usize::try_from(size).unwrap_or(usize::MAX));
    limits::check(
        place,
        "unpacked bytes for a file of this size",
        unpacked,
        limits::expansion(bytes.len()).min(limits::UNPACKED_BYTES),
    )?;

    if let Ok(content) = package.by_name("content.xml") {
        check_ods_extent(place, content, bytes.len())?;
        return workbook::ods(place, bytes);
    }
    if package.by_name("xl/workbook.bin").is_ok() || place.file.to_lowercase().ends_with(".numbers") {
        return Err(place.error("This kind of workbook cannot be read.", "Save it as xlsx or CSV."));
    }
    if package.len() == 1 {
        // Google Forms delivers its CSV zipped.
        let mut inner = Vec::new();
        package
            .by_index(0)
            .map_err(io::Error::from)
            .and_then(|mut part| part.read_to_end(&mut inner))
            .map_err(|error| damaged(place, error))?;
        if !inner.starts_with(b"PK") {
            return super::tables(&InputFile { name: place.file.clone(), bytes: inner, sha256: String::new() }, None);
        }
    }
    workbook::xlsx(place, bytes)
}

/// The declared size of a package that was written as a stream.
fn measure(package: &mut ZipArchive<Cursor<&[u8]>>) -> usize {
    let sizes = (0..package.len()).map(|index| package.by_index_raw(index).map_or(0, |part| part.size()));
    usize::try_from(sizes.fold(0, u64::saturating_add)).unwrap_or(usize::MAX)
}

/// An ods sheet is loaded whole with its repeats expanded, so its extent is measured first.
fn check_ods_extent(place: &Place, content: impl Read, file_size: usize) -> Result<(), Diagnostic> {
    let repeats = |element: &BytesStart<'_>, name: &str| {
        let attribute = element.try_get_attribute(name).ok().flatten();
        attribute.and_then(|attribute| attribute.value.parse::<u32>().ok()).map_or(1, |count| count as usize)
    };
    let is_filled =
        |cell: &BytesStart<'_>| cell.attributes_raw().contains("value") || cell.attributes_raw().contains("formula");
    let cell_limit = limits::dense_cells(file_size);
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut earlier_sheets, mut rows, mut row_repeats, mut column, mut width, mut extent) =
        (0usize, 0usize, 1, 0usize, 0, 0);
    let (mut copies, mut text_bytes) = (1usize, 0usize);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(|error| damaged(place, error))? {
            Event::Start(element) | Event::Empty(element) => match element.local_name().as_ref() {
                "table" => (earlier_sheets, rows, width, extent) = (earlier_sheets + extent, 0, 0, 0),
                "table-row" => {
                    row_repeats = repeats(&element, "table:number-rows-repeated");
                    (rows, column) = (rows + row_repeats, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    let columns = repeats(&element, "table:number-columns-repeated");
                    column += columns;
                    if is_filled(&element) {
                        (width, copies) = (width.max(column), columns.saturating_mul(row_repeats));
                        extent = rows.saturating_mul(width);
                        text_bytes = text_bytes
                            .saturating_add(element.attributes_raw().len().saturating_sub(150).saturating_mul(copies));
                        limits::check(
                            place,
                            "cells, empty ones included, for an ods file of this size",
                            earlier_sheets.saturating_add(extent),
                            cell_limit,
                        )?;
                    }
                }
                "s" => text_bytes = text_bytes.saturating_add(repeats(&element, "text:c").saturating_mul(copies)),
                _ => {}
            },
            Event::Text(text) => text_bytes = text_bytes.saturating_add(text.len().saturating_mul(copies)),
            Event::End(element) if element.local_name().as_ref() == "table-cell" => copies = 1,
            Event::Eof => return Ok(()),
            _ => {}
        }
        limits::check(place, "bytes of text for a file of this size", text_bytes, limits::expansion(file_size))?;
    }
}
