//! A table is defined once, and both printed and written as a sheet. Cells are made on demand, so
//! a table of a million rows takes no room.

use std::borrow::Cow;
use std::sync::Arc;

use exam::{Figure, Private, Quote, Text};
use unicode_width::UnicodeWidthStr;

use crate::format::{Format, NOT_AVAILABLE, range};

/// What a PDF has in place of words that may be a student's own.
pub const UNPRINTED: &str = "(in the workbook)";

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Nothing applies here.
    Blank,
    Text(Cow<'a, str>),
    /// For the workbook and the terminal. A PDF prints [`UNPRINTED`].
    Private(Cow<'a, Private>),
    /// In its column's format; "n/a" if not available.
    Number(Figure),
    /// In a format of its own.
    Formatted(Figure, Format),
    /// To a report, by its path without the ending.
    Link(&'a str),
}

impl Value<'_> {
    pub fn show(&self, format: Format) -> Cow<'_, str> {
        match self {
            Self::Blank => "".into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Private(_) => UNPRINTED.into(),
            Self::Link(text) => (*text).into(),
            Self::Number(figure) if !figure.is_some() => NOT_AVAILABLE.into(),
            Self::Number(figure) => format.show(*figure).into(),
            Self::Formatted(figure, format) => format.show(*figure).into(),
        }
    }

    #[expect(clippy::disallowed_methods, reason = "Only workbooks and the terminal call this.")]
    pub(crate) fn show_to_staff(&self, format: Format) -> Cow<'_, str> {
        match self {
            Self::Private(text) => text.reveal().into(),
            other => other.show(format),
        }
    }
}

macro_rules! values_from {
    ($($source:ty => |$value:ident| $convert:expr;)*) => {
        $(impl<'a> From<$source> for Value<'a> {
            fn from($value: $source) -> Self {
                $convert
            }
        })*
    };
}

values_from! {
    &'a str => |text| Self::Text(text.into());
    &'a String => |text| Self::Text(text.into());
    &'a Text => |text| Self::Text(text.as_str().into());
    String => |text| Self::Text(text.into());
    &'a Private => |text| Self::Private(Cow::Borrowed(text));
    Private => |text| Self::Private(Cow::Owned(text));
    &'a Quote => |quote| quote.clone().into();
    Quote => |quote| match quote {
        Quote::Open(text) => text.into(),
        Quote::Private(text) => text.into(),
    };
    Figure => |figure| Self::Number(figure);
    f64 => |number| Self::Number(number.into());
    usize => |count| Self::Number((count as f64).into());
    u16 => |count| Self::Number(f64::from(count).into());
    bool => |yes| Self::Text(if yes { "yes" } else { "no" }.into());
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

type ByRow<'a, T> = Box<dyn Fn(usize) -> T + 'a>;

/// Where a column appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Both,
    /// Detail that only the workbook has room for.
    Workbook,
    /// Several numbers in one cell, which a workbook keeps apart.
    Print,
}

pub struct Column<'a> {
    pub heading: String,
    pub format: Format,
    pub medium: Medium,
    pub cell: ByRow<'a, Value<'a>>,
}

pub struct Table<'a> {
    pub rows: usize,
    pub columns: Vec<Column<'a>>,
    /// Rows to print in bold.
    pub is_strong: ByRow<'a, bool>,
}

impl<'a> Table<'a> {
    /// Starts a table with a row for each of `rows`.
    pub fn of<T: Copy + 'a>(rows: impl IntoIterator<Item = T>) -> Builder<'a, T> {
        let rows: Arc<Vec<T>> = Arc::new(rows.into_iter().collect());
        Builder {
            table: Table { rows: rows.len(), columns: Vec::new(), is_strong: Box::new(|_| false) },
            rows,
            medium: Medium::Both,
        }
    }

    /// A table of sentences.
    pub fn of_words<V: Into<Value<'a>>, const N: usize>(headings: [&str; N], rows: Vec<[V; N]>) -> Self {
        let rows: Arc<Vec<[Value<'a>; N]>> = Arc::new(rows.into_iter().map(|row| row.map(Into::into)).collect());
        let add = |table: Builder<'a, usize>, (at, heading): (usize, &str)| {
            let rows = rows.clone();
            table.text(heading, move |row| rows[row][at].clone())
        };
        Table::of(0..rows.len()).for_each(headings.into_iter().enumerate(), add).finish()
    }

    /// As aligned lines for a terminal.
    pub fn as_text(&self) -> Vec<String> {
        let mut lines = vec![String::new(); self.rows + 1];
        for column in self.columns.iter().filter(|column| column.medium != Medium::Workbook) {
            let cells = (0..self.rows)
                .map(|row| exam::text::printable(&(column.cell)(row).show_to_staff(column.format)).into_owned());
            let cells: Vec<String> = [column.heading.clone()].into_iter().chain(cells).collect();
            let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells) {
                let padding = " ".repeat(width - cell.width());
                line.extend(if column.format == Format::Text {
                    ["  ", &cell, &padding]
                } else {
                    ["  ", &padding, &cell]
                });
            }
        }
        lines.into_iter().map(|line| line.trim_end().into()).collect()
    }

    pub fn position(&self, heading: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.heading == heading)
    }
}

pub struct Builder<'a, T> {
    rows: Arc<Vec<T>>,
    table: Table<'a>,
    medium: Medium,
}

impl<'a, T: Copy + 'a> Builder<'a, T> {
    pub fn column<V: Into<Value<'a>>>(
        mut self,
        heading: impl Into<String>,
        format: Format,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        let rows = self.rows.clone();
        self.table.columns.push(Column {
            heading: heading.into(),
            format,
            medium: self.medium,
            cell: Box::new(move |row| cell(rows[row]).into()),
        });
        self
    }

    pub fn text<V: Into<Value<'a>>>(self, heading: impl Into<String>, cell: impl Fn(T) -> V + 'a) -> Self {
        self.column(heading, Format::Text, cell)
    }

    pub fn count<V: Into<Value<'a>>>(self, heading: impl Into<String>, cell: impl Fn(T) -> V + 'a) -> Self {
        self.column(heading, Format::Count, cell)
    }

    pub fn percent<V: Into<Value<'a>>>(self, heading: impl Into<String>, cell: impl Fn(T) -> V + 'a) -> Self {
        self.column(heading, Format::Percent(0), cell)
    }

    /// A percentage to one decimal.
    pub fn score<V: Into<Value<'a>>>(self, heading: impl Into<String>, cell: impl Fn(T) -> V + 'a) -> Self {
        self.column(heading, Format::Percent(1), cell)
    }

    /// A number to two decimals.
    pub fn number<V: Into<Value<'a>>>(self, heading: impl Into<String>, cell: impl Fn(T) -> V + 'a) -> Self {
        self.column(heading, Format::Decimal(2), cell)
    }

    pub fn exact<V: Into<Value<'a>>>(self, heading: impl Into<String>, cell: impl Fn(T) -> V + 'a) -> Self {
        self.column(heading, Format::Exact, cell)
    }

    /// The 95% interval of the column called `of`: one cell in print, and two numbers in a workbook. A row that has
    /// `None` is left blank.
    pub fn interval(self, of: &str, format: Format, limits: impl Fn(T) -> Option<[Figure; 2]> + Copy + 'a) -> Self {
        let printed = move |row| limits(row).map(|[low, high]| range(format, low, high));
        self.print_only(|table| table.column("95% interval", format, printed)).limits(of, format, limits)
    }

    /// Only the workbook's part of [`Self::interval`].
    pub fn limits(self, of: &str, format: Format, limits: impl Fn(T) -> Option<[Figure; 2]> + Copy + 'a) -> Self {
        self.detail(|table| {
            table.column(format!("{of}, low"), format, move |row| limits(row).map(|[low, _]| low)).column(
                format!("{of}, high"),
                format,
                move |row| limits(row).map(|[_, high]| high),
            )
        })
    }

    /// Takes the last column out again if it has nothing to show.
    pub fn unless_empty(mut self) -> Self {
        let is_empty = |value: Value<'_>| match value {
            Value::Blank => true,
            Value::Text(text) => text.is_empty(),
            Value::Private(text) => text.is_empty(),
            Value::Number(figure) | Value::Formatted(figure, _) => !figure.is_some(),
            Value::Link(_) => false,
        };
        self.table.columns.pop_if(|column| (0..self.table.rows).all(|row| is_empty((column.cell)(row))));
        self
    }

    /// Adds columns for each of `values`.
    pub fn for_each<U>(self, values: impl IntoIterator<Item = U>, add: impl FnMut(Self, U) -> Self) -> Self {
        values.into_iter().fold(self, add)
    }

    /// The columns that `add` adds are left out of the PDF.
    pub fn detail(self, add: impl FnOnce(Self) -> Self) -> Self {
        self.only_in(Medium::Workbook, add)
    }

    pub fn detail_unless(self, is_printed: bool, add: impl FnOnce(Self) -> Self) -> Self {
        self.only_in(if is_printed { Medium::Both } else { Medium::Workbook }, add)
    }

    /// The columns that `add` adds are left out of the workbook.
    pub fn print_only(self, add: impl FnOnce(Self) -> Self) -> Self {
        self.only_in(Medium::Print, add)
    }

    fn only_in(self, medium: Medium, add: impl FnOnce(Self) -> Self) -> Self {
        Self { medium: Medium::Both, ..add(Self { medium, ..self }) }
    }

    pub fn strong(mut self, is_strong: impl Fn(T) -> bool + 'a) -> Self {
        let rows = self.rows.clone();
        self.table.is_strong = Box::new(move |row| is_strong(rows[row]));
        self
    }

    pub fn finish(self) -> Table<'a> {
        self.table
    }
}
