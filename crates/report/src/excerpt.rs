//! A table as it stands in a document: only its printed columns, and nothing private.

use exam::Figure;

use crate::format::Format;
use crate::table::{Column, Heading, Medium, Table};
use crate::text::RichText;
use crate::value::{UNPRINTED, Value};

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub columns: Vec<ExcerptColumn>,
    pub rows: Vec<ExcerptRow>,
}

#[derive(Clone, Debug)]
pub struct ExcerptColumn {
    pub heading: Heading,
    pub format: Format,
}

#[derive(Clone, Debug)]
pub struct ExcerptRow {
    pub cells: Vec<Cell>,
    pub is_strong: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Blank,
    Text(RichText),
    Number(Figure, Format),
    /// To a report, by its path without the ending.
    Link(String),
}

impl Table<'_> {
    pub fn excerpt(&self) -> Excerpt {
        let printed = || {
            self.columns
                .iter()
                .filter(|column| column.medium != Medium::Workbook)
        };
        let cell = |column: &Column<'_>, row: usize| match (column.cell)(row) {
            Value::Blank => Cell::Blank,
            Value::Text(text) => Cell::Text(text.into()),
            Value::Private(_) => Cell::Text(UNPRINTED.into()),
            Value::Number(figure) => Cell::Number(figure, column.format),
            Value::Formatted(figure, format) => Cell::Number(figure, format),
            Value::Link(path) => Cell::Link(path.into()),
        };
        let row = |row: usize| ExcerptRow {
            cells: printed().map(|column| cell(column, row)).collect(),
            is_strong: (self.is_strong)(row),
        };
        Excerpt {
            columns: printed()
                .map(|column| ExcerptColumn {
                    heading: column.heading.clone(),
                    format: column.format,
                })
                .collect(),
            rows: (0..self.rows).map(row).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_has_neither_private_text_nor_the_workbooks_detail() {
        let names = [exam::Private::new("Okoro")];
        let table = Table::of(&names)
            .text(Heading::new("name", "Name"), |name| name)
            .detail(|table| table.count(Heading::new("age", "Age"), |_| 20usize));
        assert_eq!(
            table.finish().excerpt().rows[0].cells,
            [Cell::Text(UNPRINTED.into())]
        );
    }
}
