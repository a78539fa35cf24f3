//! A sheet as text. Each column stores its distinct values once, so a million rows of letters take
//! a byte a cell, and work on a value is done once however often it occurs.

use exam::{Axis, Cell, Diagnostic, Place, Text};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wording::limit;
use wording::problem::FileProblem;

use super::limits;

#[derive(Clone, Debug)]
enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The first is the blank.
    values: IndexSet<Text, FxBuildHasher>,
    /// Stops at the last cell that is not blank.
    codes: Codes,
    /// The codes of one-character values, which skip the hashing.
    by_character: [u8; 128],
    /// Where the column stands in the file.
    pub number: u32,
}

impl Column {
    fn new(number: usize) -> Self {
        Self {
            values: [Text::default()].into_iter().collect(),
            codes: Codes::Narrow(Vec::new()),
            by_character: [0; 128],
            number: number as u32,
        }
    }

    #[inline]
    fn set(&mut self, row: usize, text: &str) {
        let code = match text.as_bytes() {
            &[character] if self.by_character[usize::from(character & 127)] != 0 => {
                usize::from(self.by_character[usize::from(character & 127)])
            }
            _ => self.intern(text),
        };
        fn put<T: Copy + Default>(codes: &mut Vec<T>, row: usize, code: T) {
            if codes.len() != row {
                codes.resize(row, T::default());
            }
            codes.push(code);
        }
        match &mut self.codes {
            Codes::Narrow(codes) => put(codes, row, code as u8),
            Codes::Wide(codes) => put(codes, row, code as u32),
        }
    }

    fn intern(&mut self, text: &str) -> usize {
        let code = self
            .values
            .get_index_of(text)
            .unwrap_or_else(|| self.values.insert_full(text.into()).0);
        match (u8::try_from(code), &self.codes, text.as_bytes()) {
            (Ok(narrow), _, &[character]) => self.by_character[usize::from(character)] = narrow,
            (Err(_), Codes::Narrow(codes), _) => {
                self.codes = Codes::Wide(codes.iter().map(|&code| code.into()).collect())
            }
            _ => {}
        }
        code
    }

    #[inline]
    pub fn code(&self, row: usize) -> usize {
        match &self.codes {
            Codes::Narrow(codes) => codes.get(row).map_or(0, |&code| code.into()),
            Codes::Wide(codes) => codes.get(row).map_or(0, |&code| code as usize),
        }
    }

    /// The distinct values by code, untrimmed.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &str> {
        self.values.iter().map(Text::as_str)
    }

    pub fn value(&self, code: usize) -> &str {
        &self.values[code]
    }

    /// Applies `convert` once to each distinct value, trimmed, and looks the results up by row.
    pub fn converted<T>(&self, convert: impl FnMut(&str) -> T) -> Converted<'_, T> {
        Converted {
            column: self,
            results: self.values().map(trim).map(convert).collect(),
        }
    }
}

pub(crate) struct Converted<'a, T> {
    column: &'a Column,
    results: Vec<T>,
}

impl<T> Converted<'_, T> {
    pub fn at(&self, row: usize) -> &T {
        &self.results[self.column.code(row)]
    }
}

/// Without the spaces, visible or not, that people leave around a value.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}

/// The rows of a sheet that hold something.
#[derive(Clone, Debug)]
pub struct Table {
    pub place: Place,
    pub(crate) delimiter: u8,
    /// Whether rows here are columns in the file.
    pub(crate) transposed: bool,
    /// In a text file, rows with fewer fields than their neighbours, which may have lost one.
    pub(crate) short_rows: Vec<usize>,
    /// Whether trailing blanks are written out, so that a short row has certainly lost a field.
    pub(crate) pads_rows: bool,
    /// Whether a text file's last row is the only one with fewer fields than the others.
    pub(crate) is_cut_short: bool,
    /// The merged cells of a sheet, by its own numbers of rows and columns.
    pub(crate) merged: Vec<Merged>,
    /// Whether a text file has no final line break.
    pub(crate) is_unterminated: bool,
    pub(crate) columns: Vec<Column>,
    row_numbers: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Merged {
    pub first: Cell,
    pub last: Cell,
}

impl Table {
    pub fn height(&self) -> usize {
        self.row_numbers.len()
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The rows among which a header is looked for, as titles may stand above it.
    pub(crate) fn top_rows(&self) -> std::ops::Range<usize> {
        0..self.height().min(30)
    }

    /// Trimmed; blank outside the table.
    pub fn text(&self, row: usize, column: usize) -> &str {
        trim(self.raw(row, column))
    }

    pub(crate) fn raw(&self, row: usize, column: usize) -> &str {
        self.columns
            .get(column)
            .map_or("", |column| column.value(column.code(row)))
    }

    /// The text in a column that may not exist.
    pub(crate) fn optional(&self, row: usize, column: Option<usize>) -> &str {
        column.map_or("", |column| self.text(row, column))
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.width()).map(move |column| self.text(row, column))
    }

    pub(crate) fn filled(&self, row: usize) -> usize {
        self.row(row).filter(|text| !text.is_empty()).count()
    }

    /// Where a row stands in the file, from 0.
    pub(crate) fn row_number(&self, row: usize) -> u32 {
        self.row_numbers[row]
    }

    pub(crate) fn column_number(&self, column: usize) -> u32 {
        self.columns
            .get(column)
            .map_or(column as u32, |column| column.number)
    }

    pub fn place_of(&self, row: usize, column: usize) -> Place {
        let (row, column) = (self.row_number(row), self.column_number(column));
        self.place.at(if self.transposed {
            Cell {
                row: column,
                column: row,
            }
        } else {
            Cell { row, column }
        })
    }

    /// Whether this is a table at all, and not a page of notes.
    pub(crate) fn is_tabular(&self) -> bool {
        (0..self.height().min(50))
            .filter(|&row| self.filled(row) >= 2)
            .count()
            >= 3
    }

    /// Renumbers the rows after a first one that is not in the file.
    pub(crate) fn drop_added_heading(&mut self) {
        self.row_numbers
            .iter_mut()
            .for_each(|number| *number = number.saturating_sub(1));
    }

    /// The way that this table's rows run in the file.
    pub(crate) fn row_axis(&self) -> Axis {
        if self.transposed {
            Axis::Column
        } else {
            Axis::Row
        }
    }

    pub(crate) fn column_axis(&self) -> Axis {
        if self.transposed {
            Axis::Row
        } else {
            Axis::Column
        }
    }

    /// Whether a column holds anything, its heading included.
    pub(crate) fn is_used(&self, column: usize) -> bool {
        self.columns[column].values().len() > 1
    }

    /// With its rows turned into columns.
    pub(crate) fn transpose(&self) -> Result<Self, Diagnostic> {
        let mut builder = TableBuilder::new(self.place.clone(), usize::MAX);
        for column in 0..self.width() {
            for row in 0..self.height() {
                builder.set(self.column_number(column), row, self.text(row, column))?;
            }
        }
        let mut table = builder.finish()?;
        table
            .columns
            .iter_mut()
            .zip(&self.row_numbers)
            .for_each(|(column, &number)| column.number = number);
        Ok(Self {
            transposed: true,
            ..table
        })
    }
}

/// Takes cells in reading order, and holds them to the limits.
pub(crate) struct TableBuilder {
    pub table: Table,
    filled: usize,
    text_bytes: usize,
    text_limit: usize,
}

impl TableBuilder {
    pub fn new(place: Place, file_size: usize) -> Self {
        let table = Table {
            place,
            delimiter: b',',
            transposed: false,
            short_rows: Vec::new(),
            pads_rows: false,
            is_cut_short: false,
            merged: Vec::new(),
            is_unterminated: false,
            columns: Vec::new(),
            row_numbers: Vec::new(),
        };
        Self {
            table,
            filled: 0,
            text_bytes: 0,
            text_limit: limits::expansion(file_size),
        }
    }

    #[inline]
    pub fn set(&mut self, row: u32, column: usize, text: &str) -> Result<(), Diagnostic> {
        if !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && trim(text).is_empty() {
            return Ok(());
        }
        self.filled += 1;
        self.text_bytes += text.len();
        if self.table.row_numbers.last() != Some(&row)
            || column >= self.table.width()
            || text.len() > 1000
        {
            self.grow(row, column, text)?;
        }
        let index = self.table.height() - 1;
        self.table.columns[column].set(index, text);
        Ok(())
    }

    fn grow(&mut self, row: u32, column: usize, text: &str) -> Result<(), Diagnostic> {
        let table = &mut self.table;
        if table.row_numbers.last() != Some(&row) {
            table.row_numbers.push(row);
        }
        let checks = [
            ("columns", column + 1, limits::COLUMNS),
            ("rows", table.height(), limits::ROWS),
            (limit::BYTES_IN_A_CELL, text.len(), limits::CELL_BYTES),
            (limit::TEXT_IN_FILE, self.text_bytes, self.text_limit),
            (
                limit::CELLS_IN_TABLE,
                table.height().saturating_mul(table.width().max(column + 1)),
                limits::sparse_cells(self.filled),
            ),
        ];
        if let Some((what, count, limit)) =
            checks.into_iter().find(|(_, count, limit)| count > limit)
        {
            return limits::check(
                &table.place.at(Cell {
                    row,
                    column: column as u32,
                }),
                what,
                count,
                limit,
            );
        }
        table
            .columns
            .extend((table.width()..=column).map(Column::new));
        Ok(())
    }

    pub fn finish(self) -> Result<Table, Diagnostic> {
        if self.table.row_numbers.is_sorted() {
            return Ok(self.table);
        }
        Err(self.table.place.has(FileProblem::CellsOutOfOrder))
    }
}
