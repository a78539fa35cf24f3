//! Zip packages: what they hold, and whether it is safe to unpack.

use std::io::{self, Cursor, Read};

use exam::{Diagnostic, Place};
use wording::limit;
use wording::problem::FileProblem;
use zip::ZipArchive;

use super::damaged::damaged;
use super::{ods_survey, workbook};
use crate::file::input_file::InputFile;
use crate::grid::limits;
use crate::grid::table::Table;

pub(super) fn tables(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let mut package = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(place, error))?;
    // The zip reader stops a part that outgrows its declared size, so the sum can be trusted.
    let unpacked = package.decompressed_size().map_or_else(
        || measure(&mut package),
        |size| usize::try_from(size).unwrap_or(usize::MAX),
    );
    limits::check(
        place,
        limit::UNPACKED_BYTES,
        unpacked,
        limits::expansion(bytes.len()).min(limits::UNPACKED_BYTES),
    )?;

    if let Ok(content) = package.by_name("content.xml") {
        return workbook::ods(
            place,
            bytes,
            &ods_survey::survey(place, content, bytes.len())?,
        );
    }
    if package.by_name("xl/workbook.bin").is_ok()
        || place.file_name().to_lowercase().ends_with(".numbers")
    {
        return Err(place.has(FileProblem::UnsupportedWorkbook));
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
            let file = InputFile::new(place.file_name(), inner);
            return super::tables(&file, None);
        }
    }
    workbook::xlsx(place, bytes)
}

/// The declared size of a package that was written as a stream.
fn measure(package: &mut ZipArchive<Cursor<&[u8]>>) -> usize {
    let sizes =
        (0..package.len()).map(|index| package.by_index_raw(index).map_or(0, |part| part.size()));
    usize::try_from(sizes.fold(0, u64::saturating_add)).unwrap_or(usize::MAX)
}
