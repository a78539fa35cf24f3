//! xlsx, xls and ods, through calamine. Every value becomes the text that a person would type.

use std::fmt::{Display, Write};
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use exam::{Diagnostic, Place};

use crate::damage::UNCALCULATED;
use crate::limits;
use crate::table::{Table, TableBuilder};

pub(super) fn damaged(place: &Place, error: impl Display) -> Diagnostic {
    let remedy = "If it is still being saved or copied, run again. Otherwise remove any password, and save it again \
                  from a spreadsheet program.";
    place
        .error("The workbook cannot be opened: it is damaged, incomplete or protected by a password.", remedy)
        .with_private(format!("The reader says: {error}."))
}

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
            && (sheet.visible == SheetVisible::Visible || crate::key_table::owner(&sheet.name).is_some())
    };
    let names: Vec<String> = workbook.sheets_metadata().iter().filter(wanted).map(|sheet| sheet.name.clone()).collect();
    limits::check(place, "sheets", names.len(), limits::SHEETS)?;
    let mut cells = 0usize;
    let table = |name: String| {
        let mut builder = TableBuilder::new(Place { sheet: Some(name.clone()), ..place.clone() }, size);
        read(&mut workbook, &name, &mut builder)?;
        cells += builder.table.width() * (builder.table.height() + 256);
        limits::check(place, "cells, empty ones included, for a file of this size", cells, limits::expansion(size))?;
        builder.finish()
    };
    names.into_iter().map(table).collect()
}

pub(super) fn xlsx(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(place, error))?;
    each_sheet(place, bytes.len(), workbook, |workbook, name, builder| {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(|error| damaged(place, error))?;
        let mut buffer = String::new();
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|error| damaged(place, error))? {
            let (row, column) = (cell.pos.0, cell.pos.1 as usize);
            match cell.value {
                DataRef::SharedString(text) => builder.set(row, column, text)?,
                DataRef::Empty if cell.formula.is_some() => builder.set(row, column, UNCALCULATED)?,
                value => builder.set(row, column, text(&value.into(), &mut buffer))?,
            }
        }
        Ok(())
    })
}

pub(super) fn xls(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::dense_cells(bytes.len());
    let cell_limit = options.max_cells;
    let workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        calamine::XlsError::CellLimitExceeded { .. } => {
            limits::past(place, "cells, empty ones included, for an xls file of this size", cell_limit)
        }
        error => damaged(place, error),
    })?;
    each_sheet(place, bytes.len(), workbook, |workbook, name, builder| {
        copy(&workbook.worksheet_range(name).map_err(|error| damaged(place, error))?, builder)
    })
}

pub(super) fn ods(place: &Place, bytes: &[u8]) -> Result<Vec<Table>, Diagnostic> {
    let workbook = Ods::new(Cursor::new(bytes)).map_err(|error| damaged(place, error))?;
    each_sheet(place, bytes.len(), workbook, |workbook, name, builder| {
        let mut values = workbook.worksheet_range(name).map_err(|error| damaged(place, error))?;
        let formulas = workbook.worksheet_formula(name).map_err(|error| damaged(place, error))?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            let at = (top + row as u32, left + column as u32);
            // A formula that gives "" is stored with no value, just like one never calculated.
            let inside = values.start().is_some_and(|start| start.0 <= at.0 && start.1 <= at.1);
            if inside && !formula.contains("\"\"") && values.get_value(at).is_none_or(|value| *value == Data::Empty) {
                values.set_value(at, Data::String(UNCALCULATED.into()));
            }
        }
        copy(&values, builder)
    })
}

fn copy(values: &Range<Data>, builder: &mut TableBuilder) -> Result<(), Diagnostic> {
    let ((top, left), mut buffer) = (values.start().unwrap_or_default(), String::new());
    values.used_cells().try_for_each(|(row, column, value)| {
        builder.set(top + row as u32, left as usize + column, text(value, &mut buffer))
    })
}

fn text<'a>(value: &'a Data, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    let written = match value {
        Data::Empty => return "",
        Data::String(text) | Data::DurationIso(text) => return text,
        Data::Bool(value) => return if *value { "TRUE" } else { "FALSE" },
        // A spreadsheet keeps 15 digits. This form tells later checks that the rest are lost.
        Data::Float(value) if value.abs() >= 1e15 => write!(buffer, "{}", format!("{value:E}").replace('E', "E+")),
        Data::Float(value) => write!(buffer, "{value}"),
        Data::Int(value) => write!(buffer, "{value}"),
        Data::Error(error) => write!(buffer, "{error}"),
        Data::DateTimeIso(text) if text.contains('T') => return text,
        Data::DateTimeIso(date) => write!(buffer, "{date} 00:00:00"),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            write!(buffer, "{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    };
    written.map_or("", |()| buffer)
}
