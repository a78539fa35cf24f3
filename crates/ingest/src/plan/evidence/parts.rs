//! The points that a heading over a part of the paper gives its items.

use super::Evidence;
use super::column::Column;
use crate::cell::phrases::{all_points_mentioned, points_each, points_mentioned, products};
use itertools::Itertools;

impl Evidence<'_> {
    /// In a row of headings such as "Section B (2 marks each)", which starts over the first item,
    /// each holds up to the next. The points of a whole part, as in "Section B (20 marks)", are
    /// shared by its items.
    pub(super) fn find_points_above(&mut self) {
        let table = self.table;
        let Some(first) = self
            .columns
            .iter()
            .position(|column| column.in_series)
            .filter(|&first| first > 0)
        else {
            return;
        };
        let gives_points =
            |text: &str| points_each(text).is_some() || products(text).next().is_some();
        let gives_totals = |row: usize| {
            let over_items = self.columns.iter().filter(|column| column.in_series);
            let parts = over_items
                .filter(|column| points_mentioned(table.text(row, column.index)).is_some());
            parts.count() > 1 && points_mentioned(table.text(row, first)).is_some()
        };
        let heads_parts = |&row: &usize| gives_points(table.text(row, first)) || gives_totals(row);
        let Some(row) = (0..self.header.unwrap_or(0)).rfind(heads_parts) else {
            return;
        };
        let starts_part = |next: &Column<'_>| !table.text(row, next.index).is_empty();
        let items_in = |part: &[Column<'_>]| part.iter().filter(|column| column.in_series).count();
        let has_answers = |part: &[Column<'_>]| {
            part.iter()
                .all(|column| !column.in_series || !column.content.holding.is_numeric())
        };
        let share = |part: &[Column<'_>]| {
            let points = all_points_mentioned(table.text(row, part[0].index))
                .into_iter()
                .exactly_one()
                .ok()?;
            Some(points / items_in(part) as f64)
                .filter(|share| has_answers(part) && (share * 4.0).fract() == 0.0)
        };
        // If one part's points do not divide evenly, the items of none are known to be worth the
        // same.
        let parts = self.columns[first..].chunk_by(|_, next| !starts_part(next));
        let do_all_divide = parts
            .filter(|part| items_in(part) > 0 && has_answers(part))
            .all(|part| share(part).is_some());
        for part in self.columns[first..].chunk_by_mut(|_, next| !starts_part(next)) {
            let heading = table.text(row, part[0].index);
            let points = points_each(heading)
                .or_else(|| {
                    products(heading)
                        .exactly_one()
                        .ok()?
                        .points_for(items_in(part))
                })
                .or_else(|| share(part).filter(|_| do_all_divide));
            for column in part.iter_mut().filter(|column| column.in_series) {
                column.points_of_part = points;
            }
        }
    }
}
