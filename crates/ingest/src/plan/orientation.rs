//! Whether a student is a row of the file, or a column.

use itertools::Itertools;

use super::content::{Content, Holding, Shape};
use super::header;
use super::series::{self, Numbered};
use super::stated::StudentsIn;
use crate::limits;
use crate::table::Table;
use crate::vocabulary::{self, Concept};
use crate::words::{self, slug};

/// So many rows and columns show which way a table runs.
const GLANCE: usize = 80;

/// `None` if the table could be read either way.
pub(super) fn infer(table: &Table) -> Option<StudentsIn> {
    if table.height() > limits::ITEMS + GLANCE {
        return Some(StudentsIn::Rows);
    }
    let (rows, columns) = (
        0..table.height().min(GLANCE),
        (0..table.width()).filter(|&column| table.is_used(column)).take(GLANCE).collect_vec(),
    );
    let across = |row: usize| columns.iter().map(move |&column| table.text(row, column));
    let down = |column: usize| rows.clone().map(move |row| table.text(row, column));
    let named = |cells: &mut dyn Iterator<Item = &str>| {
        cells.filter_map(Numbered::of).filter(Numbered::names_an_item).unique().count()
    };
    let items_across = table.top_rows().map(|row| named(&mut across(row))).max().unwrap_or(0);
    let items_down = columns.iter().take(3).map(|&column| named(&mut down(column))).max().unwrap_or(0);
    if items_across > 1 {
        return Some(StudentsIn::Rows);
    }
    let header = header::find(table);
    let body = (header.map_or(0, |header| header + 1)..rows.end).collect_vec();
    let contents = columns.iter().map(|&column| Content::of(table, column, &body)).collect_vec();
    let top = header.map(|header| across(header).collect_vec()).unwrap_or_default();
    let is_counted = series::counting(top.iter().copied()) * 2 > top.len()
        && top.iter().any(|cell| Numbered::of(cell).is_some_and(|cell| cell.number == 1));
    // A list of the items may also stand below a table whose header only numbers them.
    if items_down > 1 && (!is_counted || items_down * 2 > body.len()) {
        return Some(StudentsIn::Columns);
    }
    let answers = columns.iter().zip(&contents).filter(|(_, content)| {
        matches!(content.holding, Holding::Letters | Holding::SmallNumbers) && !content.is_counter
    });
    if let Some(found) = by_agreement(table, &body, &answers.map(|(&column, _)| column).collect_vec()) {
        return Some(found);
    }

    let headed_answers = top
        .iter()
        .zip(&contents)
        .filter(|(_, content)| content.holding.is_short())
        .map(|(heading, _)| *heading)
        .collect_vec();
    let mostly = |applies: &dyn Fn(&str) -> bool| {
        headed_answers.len() > 2
            && headed_answers.iter().filter(|heading| applies(heading)).count() * 3 > headed_answers.len() * 2
    };
    let is_person = |heading: &str| {
        Shape::of(heading) == Shape::Email
            || Numbered::of(heading).is_some_and(|heading| Concept::Person.has(&heading.stem))
    };
    let has_key_row = body.iter().any(|&row| across(row).take(3).any(|cell| Concept::Key.has(&slug(cell))));
    let has_key_column = table.top_rows().take(5).any(|row| {
        across(row).take(8).any(|cell| Concept::Key.has(&slug(cell)))
            && header.is_none_or(|header| row <= header)
            && across(row).filter(|cell| Shape::of(cell) == Shape::Letter).count() < 2
    });
    let corner = top.first().copied().unwrap_or_default();
    let names_people = top.iter().take(4).any(|heading| vocabulary::is_person_heading(&slug(heading)));
    if mostly(&is_person) {
        return Some(StudentsIn::Columns);
    }
    if has_key_row || is_counted || names_people {
        return Some(StudentsIn::Rows);
    }
    if has_key_column || Concept::Item.has(&slug(corner)) {
        return Some(StudentsIn::Columns);
    }
    // Names or long numbers over the answers, beside nothing but a count, may be students or items.
    let could_be_person = |heading: &str| {
        heading.len() > 4 && words::is_digits(heading)
            || heading.starts_with(char::is_uppercase)
                && heading.contains(char::is_lowercase)
                && !heading.contains(|c: char| c.is_ascii_digit() || c == '?')
    };
    let side_is_numbered = columns
        .first()
        .is_some_and(|&first| series::counting(body.iter().map(|&row| table.text(row, first))) * 2 > body.len());
    let starts_at_one = body
        .first()
        .zip(columns.first())
        .is_some_and(|(&row, &column)| Numbered::of(table.text(row, column)).is_some_and(|cell| cell.number == 1));
    (!(mostly(&could_be_person) && side_is_numbered && starts_at_one)).then_some(StudentsIn::Rows)
}

/// Students' answers to one item agree far more often than one student's answers to different items.
fn by_agreement(table: &Table, rows: &[usize], columns: &[usize]) -> Option<StudentsIn> {
    const CLEAR_DIFFERENCE: f64 = 0.08;
    if rows.len() < 5 || columns.len() < 5 {
        return None;
    }
    let agreement = |lines: &mut dyn Iterator<Item = Vec<&str>>| {
        let (mut same, mut pairs) = (0, 0);
        for line in lines {
            let counts = line.into_iter().filter(|cell| !cell.is_empty()).map(str::to_lowercase).counts();
            let all: usize = counts.values().sum();
            same += counts.values().map(|count| count * (count - 1)).sum::<usize>();
            pairs += all * all.saturating_sub(1);
        }
        same as f64 / pairs.max(1) as f64
    };
    // Points, unlike options, are alike within a good student's row too.
    let cells = || rows.iter().flat_map(|&row| columns.iter().map(move |&column| table.text(row, column)));
    if cells().filter(|cell| *cell == "0").count() * 10 > cells().count() {
        return None;
    }
    let within_rows =
        agreement(&mut rows.iter().map(|&row| columns.iter().map(|&column| table.text(row, column)).collect()));
    let within_columns =
        agreement(&mut columns.iter().map(|&column| rows.iter().map(|&row| table.text(row, column)).collect()));
    match within_columns - within_rows {
        lead if lead > CLEAR_DIFFERENCE => Some(StudentsIn::Rows),
        lead if lead < -CLEAR_DIFFERENCE => Some(StudentsIn::Columns),
        _ => None,
    }
}
