//! One sheet of a workbook: a table, with charts of its own or other sheets' columns.

use crate::table::{Heading, Medium, Table};

pub struct Sheet<'a> {
    pub name: &'static str,
    pub table: Table<'a>,
    pub charts: Vec<SheetChart>,
}

/// A native chart of columns of some sheet, which are named by their IDs.
pub struct SheetChart {
    pub kind: ChartKind,
    pub title: &'static str,
    pub sheet: &'static str,
    pub x: Heading,
    pub ys: Vec<Heading>,
    pub y_title: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChartKind {
    Columns,
    Points,
    Lines,
}

impl<'a> Sheet<'a> {
    pub fn new(name: &'static str, mut table: Table<'a>) -> Self {
        table
            .columns
            .retain(|column| column.medium != Medium::Print);
        Self {
            name,
            table,
            charts: Vec::new(),
        }
    }

    pub fn with_chart(mut self, chart: SheetChart) -> Self {
        self.charts.push(chart);
        self
    }
}
