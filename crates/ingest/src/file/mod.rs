//! Bytes to tables. A file's content decides its format: an `.xls` may well be text.

mod comments;
pub(crate) mod damaged;
mod delimited;
mod fixed_width;
pub(crate) mod headed_table;
pub(crate) mod input_file;
mod merged;
mod number_format;
mod ods_survey;
mod package;
mod workbook;
mod xls_formats;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use exam::{Diagnostic, Place};
use wording::limit;
use wording::problem::FileProblem;

use crate::file::input_file::InputFile;
use crate::grid::limits;
use crate::grid::table::Table;
pub(crate) use comments::{Comment, comments};
pub use fixed_width::FixedWidth;

/// Whether a file of this name may hold a table.
pub fn is_table_extension(name: &str) -> bool {
    const EXTENSIONS: [&str; 14] = [
        ".csv", ".tsv", ".tab", ".txt", ".del", ".dat", ".sdf", ".xlsx", ".xlsm", ".xlsb", ".xls",
        ".ods", ".numbers", ".csv.zip",
    ];
    let name = name.to_lowercase();
    EXTENSIONS.iter().any(|extension| name.ends_with(extension))
}

/// The file's sheets; none if it is only a page of notes.
pub fn tables(
    file: &InputFile,
    fixed_width: Option<&FixedWidth>,
) -> Result<Vec<Table>, Diagnostic> {
    tables_or_notes(
        file,
        fixed_width,
        file.name.to_lowercase().ends_with(".txt"),
    )
}

pub(crate) fn tables_or_notes(
    file: &InputFile,
    fixed_width: Option<&FixedWidth>,
    may_be_notes: bool,
) -> Result<Vec<Table>, Diagnostic> {
    let (place, bytes) = (file.place(), file.bytes.as_slice());
    let is_old_workbook = bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]);
    if is_old_workbook || bytes.starts_with(b"PK\x03\x04") {
        limits::check(
            &place,
            limit::BYTES_IN_A_WORKBOOK,
            bytes.len(),
            limits::WORKBOOK_BYTES,
        )?;
        let sheets = if is_old_workbook {
            workbook::xls(&place, bytes)
        } else {
            package::tables(&place, bytes)
        }?;
        return if sheets.iter().all(|sheet| sheet.height() == 0) {
            Err(empty(&place))
        } else {
            Ok(sheets)
        };
    }
    limits::check(
        &place,
        limit::BYTES_IN_A_TEXT_FILE,
        bytes.len(),
        limits::TEXT_FILE_BYTES,
    )?;
    let name = file.name.to_lowercase();

    let text = text(file)?;
    if text.trim().is_empty() {
        return if may_be_notes {
            Ok(Vec::new())
        } else {
            Err(empty(&place))
        };
    }
    let delimiter = delimited::delimiter(&text);
    let table = match fixed_width {
        Some(columns) if !name.ends_with(".csv") && delimiter.is_none() => {
            columns.table(place, &text)?
        }
        _ if let Some(control) = fixed_width::ControlLine::of(&text) => {
            fixed_width::iteman(place, &text, control)?
        }
        _ if delimiter.is_none() && fixed_width::looks_fixed(&text) => {
            return Err(place.has(FileProblem::FixedWidth));
        }
        _ if delimiter.is_none() && may_be_notes => return Ok(Vec::new()),
        _ => delimited::table(
            place,
            &text,
            delimiter.unwrap_or_else(|| delimited::likeliest(&text)),
        )?,
    };
    Ok(vec![table])
}

fn empty(place: &Place) -> Diagnostic {
    place.has(FileProblem::Empty)
}

/// A text file's content, in whatever encoding it has.
pub fn text(file: &InputFile) -> Result<Cow<'_, str>, Diagnostic> {
    let (place, bytes) = (file.place(), file.bytes.as_slice());
    // The detector is slow, and a megabyte from the first accent on is ample.
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(
        &sample[..sample.len().min(1 << 20)],
        sample.len() <= 1 << 20,
    );
    match detector.guess(None, Utf8Detection::Allow).decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(place.has(FileProblem::NotText)),
    }
}
