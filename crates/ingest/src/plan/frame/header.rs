//! Which row holds the headings: the one that is least like the cells below it.

use itertools::Itertools;

use super::labels::Label;
use crate::cell::notation;
use crate::cell::series::{self, Numbered};
use crate::cell::vocabulary::{self, Concept};
use crate::cell::words::slug;
use crate::grid::content::{Content, Holding, Shape, sample};
use crate::grid::table::Table;

/// How much a row looks like a header. The fields are in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Whether it numbers most of the table's columns.
    numbers_the_columns: bool,
    /// Its different cells that stand out from their columns, with known words counted twice.
    headings: usize,
}

/// `None` for a table that starts with its data.
pub(crate) fn find(table: &Table) -> Option<usize> {
    let rows = sample(0..table.height());
    let contents = (0..table.width())
        .map(|column| Content::of(table, column, &rows))
        .collect_vec();
    let widths = rows
        .iter()
        .take(60)
        .map(|&row| table.filled(row))
        .sorted()
        .collect_vec();
    let width = widths.get(widths.len() * 3 / 4).copied()?;
    let (mut best, mut rows_below): (Option<(Merit, usize)>, usize) = (None, 0);
    for row in table.top_rows() {
        match merit(table, row, &contents, width) {
            Some(merit) if best.is_none_or(|(best, _)| merit > best) => {
                (best, rows_below) = (Some((merit, row)), 0)
            }
            _ => rows_below += usize::from(table.filled(row) * 2 > width),
        }
        // Further down, a row of headings belongs to some other table, such as one of statistics.
        if rows_below > 2 && best.is_some_and(|(merit, _)| merit.headings * 2 > width) {
            break;
        }
    }
    best.map(|(_, row)| row).or_else(|| {
        let first = table
            .top_rows()
            .find(|&row| table.filled(row) * 2 > width)?;
        let is_word = |(text, content): (&str, &Content<'_>)| {
            text.is_empty() || Shape::of(text) == Shape::Text && content.count(text) == 1
        };
        table
            .row(first)
            .zip(&contents)
            .all(is_word)
            .then_some(first)
    })
}

fn merit(table: &Table, row: usize, contents: &[Content<'_>], width: usize) -> Option<Merit> {
    let cells = table
        .row(row)
        .zip(contents)
        .filter(|(text, _)| !text.is_empty())
        .collect_vec();
    let is_known = |text: &str| {
        let slug = slug(text);
        vocabulary::is_person_heading(&slug)
            || Concept::Timestamp.has(&slug)
            || Numbered::of(text).is_some_and(|heading| heading.names_an_item())
    };
    let stands_out = |text: &str, content: &Content<'_>| match (Shape::of(text), content.holding) {
        (Shape::Text, Holding::Text) => {
            content.count(text) == 1 && content.values.len() * 2 <= content.filled
        }
        (Shape::Text, _) => true,
        (Shape::Letter, holding) => holding.is_numeric(),
        _ => false,
    };
    let known = cells.iter().filter(|(text, _)| is_known(text)).count();
    let unlike = cells
        .iter()
        .filter(|(text, content)| stands_out(text, content) || is_known(text))
        .map(|(text, _)| text)
        .collect_vec();
    let ranges = cells
        .iter()
        .filter_map(|(text, _)| series::range(text))
        .tuple_windows();
    let joins = ranges.filter(|(a, b)| a.end() + 1 == *b.start()).count();
    let counting =
        series::counting(cells.iter().map(|(text, _)| *text)).max(joins + usize::from(joins > 0));
    let different = unlike.iter().unique().count().max(counting);
    // Answers such as "red 1", "red 2" count upwards too, but other students give them as well.
    let recurring = cells
        .iter()
        .filter(|(text, content)| {
            content.holding == Holding::Text && content.count(text) > 1 && !is_known(text)
        })
        .count();
    let is_header = different > 1
        && unlike.len().max(counting) * 2 >= cells.len()
        && (known > 0 || recurring * 2 < cells.len());
    is_header.then_some(Merit {
        numbers_the_columns: counting > 2 && counting * 5 >= width * 2,
        headings: different + known,
    })
}

/// Each column's heading. In a header of two or three tiers, most stand in one row and the rest
/// beside it.
pub(crate) fn headings(table: &Table, header: Option<usize>) -> Vec<&str> {
    let Some(header) = header else {
        return vec![""; table.width()];
    };
    let tiers = (header.saturating_sub(2)..header)
        .rev()
        .filter(|&row| table.filled(row) > 1)
        .collect_vec();
    let heading = |column: usize| {
        let above = tiers.iter().map(|&row| table.text(row, column));
        let mut borrowed = above.filter(|text| {
            matches!(Shape::of(text), Shape::Text | Shape::Letter)
                && text.chars().count() > 1
                && notation::letters(text).is_none()
                && (vocabulary::is_result(text) || Label::of(text).is_none())
        });
        Some(table.text(header, column))
            .filter(|own| !own.is_empty())
            .or_else(|| borrowed.next())
            .unwrap_or_default()
    };
    let mut headings = (0..table.width()).map(heading).collect_vec();
    if lacks_its_first_cell(table, header, &headings) {
        headings.rotate_right(1);
    }
    headings
}

/// R's `write.table` gives the column of IDs no heading, so that all the others stand one too far
/// left.
fn lacks_its_first_cell(table: &Table, header: usize, headings: &[&str]) -> bool {
    let [first, .., last_headed, ""] = headings else {
        return false;
    };
    let rows = sample(header + 1..table.height());
    let content = |column: usize| Content::of(table, column, &rows);
    let (ids, second, last) = (content(0), content(1), content(headings.len() - 1));
    let is_item = |heading: &str| Numbered::of(heading).is_some();
    table.place.sheet.is_none()
        && is_item(first)
        && is_item(last_headed)
        && ids.values.len() == rows.len()
        && (ids.holding != second.holding || ids.is_counter)
        && last.holding == second.holding
}
