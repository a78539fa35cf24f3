//! A table is defined once, and both printed and written as a sheet. Cells are made on demand, so
//! a table of a million rows takes no room.

use std::sync::Arc;

use exam::Figure;
use results::irt::ModelName;
use scoring::Method;
use wording::column::{self, ColumnLabel};
use wording::label;

use crate::format::{Format, range};
use crate::value::Value;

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

/// What a column is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// It is the same whatever the wording, so charts find their columns by it.
    pub id: String,
    pub text: String,
}

impl Heading {
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
        }
    }

    /// For a column of 95% limits.
    pub fn lower_limit(&self) -> Self {
        Self::new(format!("{}.low", self.id), label::low_limit(&self.text))
    }

    pub fn upper_limit(&self) -> Self {
        Self::new(format!("{}.high", self.id), label::high_limit(&self.text))
    }
}

impl From<ColumnLabel> for Heading {
    fn from(label: ColumnLabel) -> Self {
        Self::new(label.id, label.text)
    }
}

impl From<ModelName> for Heading {
    fn from(model: ModelName) -> Self {
        Self::new(format!("{model:?}"), model.title())
    }
}

impl From<Method> for Heading {
    fn from(method: Method) -> Self {
        Self::new(method.name(), method.title())
    }
}

pub struct Column<'a> {
    pub heading: Heading,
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
            table: Table {
                rows: rows.len(),
                columns: Vec::new(),
                is_strong: Box::new(|_| false),
            },
            rows,
            medium: Medium::Both,
        }
    }

    /// A table of sentences.
    pub fn of_words<V: Into<Value<'a>>, const N: usize>(
        headings: [ColumnLabel; N],
        rows: Vec<[V; N]>,
    ) -> Self {
        let rows: Arc<Vec<[Value<'a>; N]>> =
            Arc::new(rows.into_iter().map(|row| row.map(Into::into)).collect());
        let add = |table: Builder<'a, usize>, (at, heading): (usize, ColumnLabel)| {
            let rows = rows.clone();
            table.text(heading, move |row| rows[row][at].clone())
        };
        Table::of(0..rows.len())
            .for_each(headings.into_iter().enumerate(), add)
            .finish()
    }

    pub fn position(&self, heading: &Heading) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.heading.id == heading.id)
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
        heading: impl Into<Heading>,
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

    pub fn text<V: Into<Value<'a>>>(
        self,
        heading: impl Into<Heading>,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        self.column(heading, Format::Text, cell)
    }

    pub fn count<V: Into<Value<'a>>>(
        self,
        heading: impl Into<Heading>,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        self.column(heading, Format::Count, cell)
    }

    pub fn percent<V: Into<Value<'a>>>(
        self,
        heading: impl Into<Heading>,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        self.column(heading, Format::Percent(0), cell)
    }

    /// A percentage to one decimal.
    pub fn score<V: Into<Value<'a>>>(
        self,
        heading: impl Into<Heading>,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        self.column(heading, Format::Percent(1), cell)
    }

    /// A number to two decimals.
    pub fn number<V: Into<Value<'a>>>(
        self,
        heading: impl Into<Heading>,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        self.column(heading, Format::Decimal(2), cell)
    }

    pub fn exact<V: Into<Value<'a>>>(
        self,
        heading: impl Into<Heading>,
        cell: impl Fn(T) -> V + 'a,
    ) -> Self {
        self.column(heading, Format::Exact, cell)
    }

    /// The 95% interval of the column called `of`: one cell in print, and two numbers in a
    /// workbook. A row that has `None` is left blank.
    pub fn interval(
        self,
        of: impl Into<Heading>,
        format: Format,
        limits: impl Fn(T) -> Option<[Figure; 2]> + Copy + 'a,
    ) -> Self {
        let printed = move |row| limits(row).map(|[low, high]| range(format, low, high));
        self.print_only(|table| table.column(column::INTERVAL_95, format, printed))
            .limits(of, format, limits)
    }

    /// Only the workbook's part of [`Self::interval`].
    pub fn limits(
        self,
        of: impl Into<Heading>,
        format: Format,
        limits: impl Fn(T) -> Option<[Figure; 2]> + Copy + 'a,
    ) -> Self {
        let of = of.into();
        self.detail(|table| {
            table
                .column(of.lower_limit(), format, move |row| {
                    limits(row).map(|[low, _]| low)
                })
                .column(of.upper_limit(), format, move |row| {
                    limits(row).map(|[_, high]| high)
                })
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
        self.table
            .columns
            .pop_if(|column| (0..self.table.rows).all(|row| is_empty((column.cell)(row))));
        self
    }

    /// Adds columns for each of `values`.
    pub fn for_each<U>(
        self,
        values: impl IntoIterator<Item = U>,
        add: impl FnMut(Self, U) -> Self,
    ) -> Self {
        values.into_iter().fold(self, add)
    }

    /// The columns that `add` adds are left out of the PDF.
    pub fn detail(self, add: impl FnOnce(Self) -> Self) -> Self {
        self.only_in(Medium::Workbook, add)
    }

    pub fn detail_unless(self, is_printed: bool, add: impl FnOnce(Self) -> Self) -> Self {
        self.only_in(
            if is_printed {
                Medium::Both
            } else {
                Medium::Workbook
            },
            add,
        )
    }

    /// The columns that `add` adds are left out of the workbook.
    pub fn print_only(self, add: impl FnOnce(Self) -> Self) -> Self {
        self.only_in(Medium::Print, add)
    }

    fn only_in(self, medium: Medium, add: impl FnOnce(Self) -> Self) -> Self {
        Self {
            medium: Medium::Both,
            ..add(Self { medium, ..self })
        }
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
