//! xlsx, xls and ods, through calamine. Every value becomes the text that the cell shows.

use std::cell::LazyCell;
use std::fmt::Write;
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use exam::{Diagnostic, Place};
use itertools::Itertools;
use wording::limit;

use super::damaged::damaged;
use super::merged;
use super::number_format::TellingFormat;
use super::ods_survey::Shown;
use super::xls_formats::XlsFormats;
use crate::cell::headings;
use crate::grid::damage::UNCALCULATED;
use crate::grid::limits;
use crate::grid::table::{Table, TableBuilder};

/// A spreadsheet keeps 15 digits of a number.
const MOST_EXACT: f64 = 1e15;

/// `read` on each worksheet that the user can see.
fn each_sheet<'a, W: Reader<Cursor<&'a [u8]>>>(
    place: &Place,
    size: usize,
    mut workbook: W,
    read: impl Fn(&mut W, &str, &mut TableBuilder) -> Result<(), Diagnostic>,
) -> Result<Vec<Table>, Diagnostic> {
    // A key sheet is often hidden on purpose, and must still count.
    let wanted = |sheet: &&calamine::Sheet| {
        sheet.typ == SheetType::WorkSheet
            && (sheet.visible == SheetVisible::Visible
                || headings::key_sheet_owner(&sheet.name).is_some())
    };
    let names: Vec<String> = workbook
        .sheets_metadata()
        .iter()
        .filter(wanted)
        .map(|sheet| sheet.name.clone())
        .collect();
    limits::check(place, "sheets", names.len(), limits::SHEETS)?;
    let mut cells = 0usize;
    let table = |name: String| {
        let mut builder = TableBuilder::new(place.in_sheet(&name), size);
        read(&mut workbook, &name, &mut builder)?;
        cells += builder.table.width() * (builder.table.height() + 256);
        limits::check(place, limit::CELLS_IN_FILE, cells, limits::expansion(size))?;
        builder.finish()
    };
    names.into_iter().map(table).collect()
}

pub(super) fn xlsx(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(place, error))?;
    let has_merged_cells = LazyCell::new(|| merged::may_be_in_xlsx(bytes));
    each_sheet(place, bytes.len(), workbook, |workbook, name, builder| {
        let (formats, formatted) =
            telling_cells(workbook, name).map_err(|error| damaged(place, error))?;
        let mut formatted = formatted.into_iter().peekable();
        let mut cells = workbook
            .worksheet_cells_reader(name)
            .map_err(|error| damaged(place, error))?;
        let mut buffer = String::new();
        while let Some(cell) = cells
            .next_cell_with_formula_metadata()
            .map_err(|error| damaged(place, error))?
        {
            let (row, column) = (cell.pos.0, cell.pos.1 as usize);
            let format = formatted
                .next_if(|(at, _)| *at == cell.pos)
                .and_then(|(_, style)| formats[style].as_ref());
            match (cell.value, format) {
                (DataRef::SharedString(text), _) => builder.set(row, column, text)?,
                (DataRef::Empty, _) if cell.formula.is_some() => {
                    builder.set(row, column, UNCALCULATED)?
                }
                (DataRef::Float(value), Some(format)) if value.abs() < MOST_EXACT => {
                    builder.set(row, column, &format.show(value))?
                }
                (value, _) => builder.set(row, column, text(&value.into(), &mut buffer))?,
            }
        }
        drop(cells);
        if merged::may_matter(&builder.table) && *has_merged_cells {
            builder.table.merged =
                merged::ranges(workbook.merge_cells_by_sheet_name(name).unwrap_or_default());
        }
        Ok(())
    })
}

/// A cell's row and column, with the index of its style.
type Styled = ((u32, u32), usize);

/// Each style's format if it is telling, and the cells that have such a style. calamine gives a
/// cell's style or its formula but not both, so a sheet is read twice if the workbook has any.
fn telling_cells(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<(Vec<Option<TellingFormat>>, Vec<Styled>), calamine::XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let formats = cells
        .styles()
        .iter()
        .map(|style| TellingFormat::parse(&style.number_format.as_ref()?.format_code))
        .collect_vec();
    let mut styled = Vec::new();
    if formats.iter().any(Option::is_some) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            styled.extend(formats[style].is_some().then_some(((row, column), style)));
        }
    }
    Ok((formats, styled))
}

pub(super) fn xls(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::dense_cells(bytes.len());
    let cell_limit = options.max_cells;
    let workbook =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            calamine::XlsError::CellLimitExceeded { .. } => {
                limits::past(place, limit::CELLS_IN_XLS, cell_limit)
            }
            error => damaged(place, error),
        })?;
    let formats = XlsFormats::read(bytes).unwrap_or_default();
    each_sheet(place, bytes.len(), workbook, |workbook, name, builder| {
        let mut values = workbook
            .worksheet_range(name)
            .map_err(|error| damaged(place, error))?;
        builder.table.merged =
            merged::ranges(workbook.merge_cells_by_sheet_name(name).unwrap_or_default());
        for (at, format) in formats.of_sheet(name) {
            show_number(&mut values, at, |value| format.show(value));
        }
        copy(&values, builder)
    })
}

pub(super) fn ods(place: &Place, bytes: &[u8], shown: &[Shown]) -> Result<Vec<Table>, Diagnostic> {
    let workbook = Ods::new(Cursor::new(bytes)).map_err(|error| damaged(place, error))?;
    each_sheet(place, bytes.len(), workbook, |workbook, name, builder| {
        let mut values = workbook
            .worksheet_range(name)
            .map_err(|error| damaged(place, error))?;
        for cells in shown.iter().filter(|cells| cells.sheet == name) {
            for (row, column) in cells.rows.clone().cartesian_product(cells.columns.clone()) {
                show_number(&mut values, (row as u32, column as u32), |_| {
                    cells.text.clone()
                });
            }
        }
        let formulas = workbook
            .worksheet_formula(name)
            .map_err(|error| damaged(place, error))?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            let at = (top + row as u32, left + column as u32);
            // A formula that gives "" is stored with no value, just like one never calculated.
            let inside = values
                .start()
                .is_some_and(|start| start.0 <= at.0 && start.1 <= at.1);
            if inside
                && !formula.contains("\"\"")
                && values
                    .get_value(at)
                    .is_none_or(|value| *value == Data::Empty)
            {
                values.set_value(at, Data::String(UNCALCULATED.into()));
            }
        }
        copy(&values, builder)
    })
}

/// Replaces a cell's number by what it shows.
fn show_number(values: &mut Range<Data>, at: (u32, u32), show: impl FnOnce(f64) -> String) {
    let value = match values.get_value(at) {
        Some(&Data::Float(value)) if value.abs() < MOST_EXACT => value,
        Some(&Data::Int(value)) => value as f64,
        _ => return,
    };
    values.set_value(at, Data::String(show(value)));
}

fn copy(values: &Range<Data>, builder: &mut TableBuilder) -> Result<(), Diagnostic> {
    let ((top, left), mut buffer) = (values.start().unwrap_or_default(), String::new());
    values.used_cells().try_for_each(|(row, column, value)| {
        builder.set(
            top + row as u32,
            left as usize + column,
            text(value, &mut buffer),
        )
    })
}

fn text<'a>(value: &'a Data, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    let written = match value {
        Data::Empty => return "",
        Data::String(text) | Data::DurationIso(text) => return text,
        Data::Bool(value) => return if *value { "TRUE" } else { "FALSE" },
        // This form tells later checks that digits are lost.
        Data::Float(value) if value.abs() >= MOST_EXACT => {
            write!(buffer, "{}", format!("{value:E}").replace('E', "E+"))
        }
        Data::Float(value) => write!(buffer, "{value}"),
        Data::Int(value) => write!(buffer, "{value}"),
        Data::Error(error) => write!(buffer, "{error}"),
        Data::DateTimeIso(text) if text.contains('T') => return text,
        Data::DateTimeIso(date) => write!(buffer, "{date} 00:00:00"),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            write!(
                buffer,
                "{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"
            )
        }
    };
    written.map_or("", |()| buffer)
}
