//! A table as the terminal shows it.

use unicode_width::UnicodeWidthStr;
use wording::text::printable;

use crate::format::Format;
use crate::table::{Medium, Table};

impl Table<'_> {
    /// As aligned lines for a terminal.
    pub fn as_text(&self) -> Vec<String> {
        let mut lines = vec![String::new(); self.rows + 1];
        for column in self
            .columns
            .iter()
            .filter(|column| column.medium != Medium::Workbook)
        {
            let cells = (0..self.rows).map(|row| {
                printable(&(column.cell)(row).show_to_staff(column.format)).into_owned()
            });
            let cells: Vec<String> = [column.heading.text.clone()]
                .into_iter()
                .chain(cells)
                .collect();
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
        lines
            .into_iter()
            .map(|line| line.trim_end().into())
            .collect()
    }
}
