//! Key tables without the usual headings, known by what they hold: a list down a column, or along a
//! row.

use exam::{Diagnostic, Place, Text};
use itertools::Itertools;
use wording::problem::KeyProblem;

use crate::cell::series::{self, Numbered};
use crate::cell::vocabulary::{self, Concept};
use crate::cell::words::{self, slug, version_label};
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::grid::content::{Content, Holding, Shape};
use crate::grid::table::Table;
use crate::headings;

/// The rows, and what the columns are if rows can be added in the usual way.
pub(crate) fn rows(
    table: &Table,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Vec<KeyRow>, Vec<&'static str>), Diagnostic> {
    let used = (0..table.width())
        .filter(|&column| table.is_used(column))
        .collect_vec();
    if let Some(rows) = string_per_version(table, &used) {
        return Ok((rows, Vec::new()));
    }
    if let Some(header) = header_across(table).filter(|&header| !has_items_down(table, header)) {
        return Ok((column_per_item(table, header)?, Vec::new()));
    }
    if let Some(found) = row_per_item(table, &used, notes)? {
        return Ok(found);
    }
    if let (&[item, key], 2..) = (used.as_slice(), table.height()) {
        let named = |row: usize| KeyRow {
            place: table.place_of(row, item),
            may_be_heading: row == 0,
            item: Some(table.text(row, item).into()),
            key: Stated::at(table, row, key),
            ..KeyRow::default()
        };
        return Ok(((0..table.height()).map(named).collect(), Vec::new()));
    }
    let in_order = in_order(table, &used).ok_or_else(|| table.place.has(KeyProblem::Unheaded))?;
    Ok((in_order, Vec::new()))
}

/// Whether a table has a heading that only a list of students would have.
pub(crate) fn names_people(table: &Table) -> bool {
    let is_person = |heading: &str| vocabulary::is_person_heading(&slug(heading));
    table
        .top_rows()
        .take(3)
        .any(|row| table.row(row).any(is_person))
}

/// Whether a table is nothing but a key, whatever its sheet is called.
pub(crate) fn is_only_a_key(table: &Table) -> bool {
    let is_option = |key: &Stated| Shape::of(&key.text) == Shape::Letter || key.text.len() == 1;
    let is_numbered = |item: &str| Numbered::of(item).is_some_and(|item| item.number < 300);
    let is_key = |row: &KeyRow| {
        row.may_be_heading
            || row.key.as_ref().is_none_or(is_option)
            || row.item.as_deref().is_some_and(is_numbered)
    };
    let mut notes = Vec::new();

    table.height().min(table.width()) <= 4
        && !names_people(table)
        && rows(table, &mut notes).is_ok_and(|(rows, _)| {
            rows.iter().filter(|row| row.key.is_some()).count() > 2 && rows.iter().all(is_key)
        })
}

/// The row that names the items, where each has a column.
fn header_across(table: &Table) -> Option<usize> {
    let numbers_items = |&row: &usize| {
        let numbered = table.row(row).filter_map(Numbered::of).collect_vec();
        let worded = numbered
            .iter()
            .filter(|heading| !heading.stem.is_empty() || !heading.rest.is_empty())
            .count();
        let is_counted = series::counting(table.row(row)) * 2 > table.filled(row)
            || table.height() < 3 && table.row(row).eq(["1", "2"]);
        row + 1 < table.height()
            && (is_counted
                || worded > 1
                    && worded * 2 > table.filled(row)
                    && table.height() - row < 30
                    && Numbered::of(table.text(row + 1, 0))
                        .is_none_or(|below| below.stem.is_empty()))
    };
    let has_named_items =
        table.height() == 2 && table.filled(0) > 2 && table.filled(0) + 1 >= table.filled(1);
    table
        .top_rows()
        .find(numbers_items)
        .or(has_named_items.then_some(0))
}

/// Where the rows and the columns are both numbered, the versions are fewer than the items, or have
/// codes such as 101.
fn has_items_down(table: &Table, header: usize) -> bool {
    let number = |text: &str| Numbered::of(text).map(|label| label.number);
    let down = (header + 1..table.height())
        .filter_map(|row| number(table.text(row, 0)))
        .collect_vec();
    let across = table.row(header).skip(1).filter_map(number).collect_vec();
    let rows_are_versions = Concept::Version.has(&slug(table.text(header, 0)));
    down.starts_with(&[1, 2, 3])
        && (across.first() != Some(&1) || down.len() > across.len() && !rows_are_versions)
}

/// Headings `Q1`, `Q2`, ... over a row of keys for each version, as open-mcr writes.
fn column_per_item(table: &Table, header: usize) -> Result<Vec<KeyRow>, Diagnostic> {
    let version = table
        .row(header)
        .position(|heading| Concept::Version.has(&slug(heading)));
    let mut items = (0..table.width())
        .filter(|&column| Numbered::of(table.text(header, column)).is_some())
        .collect_vec();
    if items.len() * 2 <= table.filled(header) {
        let is_item = |heading: &str| {
            !heading.is_empty()
                && !vocabulary::is_person_heading(&slug(heading))
                && !Concept::Item.has(&slug(heading))
        };
        items = table
            .row(header)
            .positions(is_item)
            .filter(|&column| Some(column) != version)
            .collect();
    }
    let (mut rows, mut keyed) = (Vec::new(), Vec::new());
    let is_alone = header + 2 == table.height();
    for row in header + 1..table.height() {
        let first = Some(table.text(row, 0))
            .filter(|_| items.first() != Some(&0))
            .unwrap_or_default();
        let property = Property::of(&slug(first))
            .or(Concept::Answer.has(&slug(first)).then_some(Property::Key));
        let last_word = first
            .rsplit(' ')
            .next()
            .filter(|word| word.len() == 1)
            .unwrap_or(first);
        let label = version.map_or(
            if property.is_none() && !is_alone {
                last_word
            } else {
                ""
            },
            |column| table.text(row, column),
        );
        let (is_labelled, has_version_column) = (property.is_some(), version.is_some());
        let (version, property) = (
            Some(label)
                .filter(|label| !label.is_empty())
                .map(version_label),
            property.unwrap_or(Property::Key),
        );
        let is_numbers = |row: usize| {
            items.iter().all(|&column| {
                matches!(
                    Shape::of(table.text(row, column)),
                    Shape::Number(_) | Shape::Blank
                )
            })
        };
        // Under a key in letters, a row of numbers is no other version's key. Nor is a row with a
        // word for its label.
        let is_unclear = !is_alone
            && !is_labelled
            && (is_numbers(row) && !(header + 1..table.height()).all(is_numbers)
                || !has_version_column
                    && label.chars().count() > 2
                    && !label.contains(|c: char| c.is_ascii_digit())
                    && keyed.contains(&None));
        if property == Property::Key && keyed.contains(&version) || is_unclear {
            return Err(table
                .place_of(row, items.first().copied().unwrap_or(0))
                .has(KeyProblem::UnknownRow));
        }
        keyed.extend((property == Property::Key).then(|| version.clone()));
        for (column, stated) in items
            .iter()
            .filter_map(|&column| Some((column, Stated::at(table, row, column)?)))
        {
            let mut key_row = KeyRow {
                place: stated.place.clone(),
                version: version.clone(),
                item: Some(table.text(header, column).into()),
                ..KeyRow::default()
            };
            key_row.state(property, stated);
            rows.push(key_row);
        }
    }
    Ok(rows)
}

type Found = (Vec<KeyRow>, Vec<&'static str>);

/// A column that numbers the items beside one of keys, as in OMRChecker's `q1,C`; or beside one for
/// each version.
fn row_per_item(
    table: &Table,
    used: &[usize],
    notes: &mut Vec<Diagnostic>,
) -> Result<Option<Found>, Diagnostic> {
    let numbered = |column: usize| {
        (0..table.height())
            .filter(move |&row| table.filled(row) > 1 || row > 2)
            .filter(move |&row| Numbered::of(table.text(row, column)).is_some())
    };
    let names_items = |&&column: &&usize| {
        numbered(column).count() * 10
            >= (0..table.height())
                .filter(|&row| table.filled(row) > 1)
                .count()
                .max(2)
                .saturating_sub(2)
                .max(1)
                * 9
            && numbered(column).count() * 2 >= table.height()
            && numbered(column)
                .map(|row| table.text(row, column))
                .all_unique()
    };
    let Some(&item) = used
        .iter()
        .take(used.len().saturating_sub(1))
        .find(names_items)
    else {
        return Ok(None);
    };
    let (first, last) = numbered(item).minmax().into_option().unwrap_or_default();
    let is_keyed =
        |&row: &usize| row <= last || table.row(row).any(|text| Shape::of(text) == Shape::Letter);
    let (body, footer): (Vec<usize>, Vec<usize>) = (first..table.height()).partition(is_keyed);
    notes.extend(
        footer
            .first()
            .map(|&row| table.place_of(row, item).has(KeyProblem::UnnumberedRows)),
    );
    let header = first.checked_sub(1);
    let heading = |column: usize| header.map_or("", |header| table.text(header, column));
    let others = used
        .iter()
        .filter(|&&column| column != item)
        .map(|&column| (column, Content::of(table, column, &body)))
        .collect_vec();
    let those = |applies: &dyn Fn(usize, &Content<'_>) -> bool| {
        others
            .iter()
            .filter(|(column, content)| applies(*column, content))
            .map(|(column, _)| *column)
            .collect_vec()
    };
    let points =
        those(&|column, _| Concept::among(&[Concept::Points], heading(column)).is_some()).pop();
    let keys = [
        those(&|_, content| content.holding == Holding::Letters),
        those(&|column, _| Some(column) != points),
    ]
    .into_iter()
    .find(|keys| !keys.is_empty())
    .unwrap_or_default();
    let version = |column: usize| version_in(heading(column)).filter(|_| keys.len() > 1);
    let unused = others
        .iter()
        .filter(|(column, _)| !keys.contains(column) && Some(*column) != points)
        .collect_vec();
    let unclear = unused
        .iter()
        .find(|(_, content)| {
            content.holding.is_numeric()
                && content
                    .values
                    .iter()
                    .any(|(text, _)| !matches!(words::number(text), Some(0.0 | 1.0)))
                && !content.is_counter
                || content.holding == Holding::ZeroOrOne && content.values.len() > 1
        })
        .map(|(column, _)| *column);
    if let Some(column) = unclear.or(keys
        .iter()
        .copied()
        .find(|&column| keys.len() > 1 && version(column).is_none()))
    {
        let problem = table
            .place_of(header.unwrap_or(0), column)
            .has(KeyProblem::UnknownColumn);
        return Err(problem.found(heading(column)));
    }
    notes.extend(
        unused
            .iter()
            .map(|(column, _)| unused_column(&table.place_of(header.unwrap_or(0), *column))),
    );
    let key_row = |(&row, &column): (&usize, &usize)| KeyRow {
        place: table.place_of(row, item),
        version: version(column),
        item: Some(table.text(row, item).into()),
        key: Stated::at(table, row, column).map(|key| {
            if header.is_none() {
                as_alternatives(key)
            } else {
                key
            }
        }),
        points: points.and_then(|points| Stated::at(table, row, points)),
        remarks: unused
            .iter()
            .filter_map(|(column, _)| Stated::at(table, row, *column))
            .collect(),
        ..KeyRow::default()
    };
    let is_plain = table.width() == 2 && keys == [1];
    Ok(Some((
        body.iter().cartesian_product(&keys).map(key_row).collect(),
        if is_plain {
            vec!["item", "key"]
        } else {
            Vec::new()
        },
    )))
}

/// The version in a heading such as "Form B" or "Code 209".
pub(crate) fn version_in(heading: &str) -> Option<Text> {
    let labels = heading
        .split([' ', '_', '-'])
        .filter(|label| label.len() == 1 || words::is_digits(label));
    labels.exactly_one().ok().map(version_label)
}

/// OMRChecker lists the answers that it accepts as `A,B` or `['A', 'B']`.
fn as_alternatives(key: Stated) -> Stated {
    let list = key
        .text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(&key.text);
    Stated {
        text: list
            .split(',')
            .map(|part| part.trim().trim_matches(['\'', '"']))
            .join("|")
            .into(),
        ..key
    }
}

/// Keys that name no items: down one column, along one row, or as one string.
fn in_order(table: &Table, used: &[usize]) -> Option<Vec<KeyRow>> {
    let cells = match (used, table.height()) {
        ([column], _) => (0..table.height())
            .map(|row| (table.row_number(row) as usize, row, *column))
            .collect_vec(),
        (_, 1) => used.iter().map(|&column| (column, 0, column)).collect(),
        _ => return None,
    };
    let is_answer = |text: &str| matches!(Shape::of(text), Shape::Letter | Shape::Number(_));
    let mut cells = cells
        .into_iter()
        .filter_map(|(place, row, column)| Some((place, Stated::at(table, row, column)?)))
        .collect_vec();
    // Each cell may carry its own number, as "1. C" does.
    let numbered = |(_, cell): &(usize, Stated)| {
        let (item, key) =
            cell.text
                .split_once(['.', ')', ':', '-', ' '])
                .filter(|(item, key)| {
                    headings::is_position(item) && Shape::of(key.trim()) == Shape::Letter
                })?;
        Some(KeyRow {
            place: cell.place.clone(),
            item: Some(item.into()),
            key: Some(Stated {
                text: key.trim().into(),
                ..cell.clone()
            }),
            ..KeyRow::default()
        })
    };
    if cells.len() > 2 && cells[1..].iter().all(|cell| numbered(cell).is_some()) {
        return Some(cells.iter().filter_map(numbered).collect());
    }
    let is_label = |text: &str| {
        Concept::among(&[Concept::Key, Concept::Answer], text).is_some()
            || !is_answer(text) && cells.len() > 2 && is_answer(&cells[1].1.text)
    };
    let start = if is_label(&cells.first()?.1.text) && cells.len() > 1 {
        cells.remove(0).0 + 1
    } else {
        cells[0].0
    };
    Some(match cells.as_slice() {
        [(_, string)] => keys_in_string(string).collect(),
        _ => cells
            .into_iter()
            .map(|(place, key)| key_at(place - start, key))
            .collect(),
    })
}

fn key_at(position: usize, key: Stated) -> KeyRow {
    KeyRow {
        place: key.place.clone(),
        position: Some(position + 1),
        is_in_order: true,
        key: Some(key),
        ..KeyRow::default()
    }
}

fn keys_in_string(string: &Stated) -> impl Iterator<Item = KeyRow> {
    let letters = string.text.chars().filter(|letter| !letter.is_whitespace());
    let keys = letters.map(|key| Stated {
        text: Text::from_iter([key]),
        place: string.place.clone(),
    });
    keys.enumerate()
        .map(|(position, key)| key_at(position, key))
}

/// A row for each version, with its label and all its keys in one string, as optical readers keep
/// them.
fn string_per_version(table: &Table, used: &[usize]) -> Option<Vec<KeyRow>> {
    let &[label, keys] = used else { return None };
    // One item's key may have several letters too, but none of them twice.
    let is_string = |&row: &usize| {
        let text = table.text(row, keys);
        text.len() > 4
            && text.chars().all(|key| ('A'..='J').contains(&key))
            && !text.chars().all_unique()
    };
    let rows = (usize::from(!is_string(&0))..table.height()).collect_vec();
    let are_versions = rows.len() > 1
        && rows.iter().all(is_string)
        && rows
            .iter()
            .map(|&row| table.text(row, keys).len())
            .all_equal();
    if !are_versions {
        return None;
    }
    let mut key_rows = Vec::new();
    for row in rows {
        let (version, string) = (
            version_in(table.text(row, label))?,
            Stated::at(table, row, keys)?,
        );
        key_rows.extend(keys_in_string(&string).map(|key| KeyRow {
            version: Some(version.clone()),
            ..key
        }));
    }
    Some(key_rows)
}

pub(crate) fn unused_column(place: &Place) -> Diagnostic {
    place.has(KeyProblem::UnusedColumn)
}
