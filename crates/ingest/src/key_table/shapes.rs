//! A key table with a row for each item, with no headings, or with a column for each item.

use exam::Diagnostic;
use itertools::Itertools;

use super::{KeyRow, Property, Stated};
use crate::draft::version_label;
use crate::headed_table::{HeadedTable, Heading};
use crate::table::Table;
use crate::words::{self, is_one_of, slug};
use crate::{headings, layout};

const HEADINGS: [Heading; 14] = [
    ("item", headings::ITEM),
    ("item", "id no nr number"),
    ("key", headings::KEY),
    ("key", headings::ANSWER),
    ("options", headings::OPTIONS),
    ("points", headings::POINTS),
    ("topic", headings::TOPIC),
    ("reason", headings::REASON),
    ("decision", "decision reviewed"),
    ("version", headings::VERSION),
    ("position", "position pos"),
    ("shuffle", "shuffle optionorder order"),
    ("text", "text questiontext itemtext stem title question"),
    ("sheet", "sheet test"),
];

/// Whether a row of headings is all a key table's.
pub(crate) fn is_key_header(slugs: &[String]) -> bool {
    let is = |slug: &String, name: &str| {
        HEADINGS.iter().any(|(found, spellings)| (name.is_empty() || *found == name) && is_one_of(slug, spellings))
    };
    slugs.iter().any(|slug| is(slug, "key"))
        && slugs.iter().any(|slug| is(slug, "item"))
        && slugs.iter().all(|slug| slug.is_empty() || slug == "answersseen" || is(slug, ""))
}

pub(super) fn rows(
    table: Table,
    sheet: Option<&str>,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Vec<KeyRow>, Vec<&'static str>), Diagnostic> {
    if let Some(rows) = layout::brightspace::question_details(&table) {
        return Ok((rows, Vec::new()));
    }
    let names_items = |columns: &[&str]| {
        (columns.contains(&"item") || columns.contains(&"position"))
            && columns.iter().filter(|name| !name.is_empty()).count() > 1
    };
    match HeadedTable::find(table, &HEADINGS, names_items) {
        Ok(headed) => {
            notes.extend(unread_columns(&headed)?);
            Ok((row_per_item(&headed, sheet)?, headed.columns))
        }
        Err(table)
            if table.width() == 2
                && words::numbered(table.text(0, 0)).is_some()
                && words::numbered(table.text(0, 1)).is_none_or(|(stem, _)| stem.is_empty()) =>
        {
            Ok((headless(&table), vec!["item", "key"]))
        }
        Err(table) => Ok((column_per_item(&table)?, Vec::new())),
    }
}

/// A column that is not read is noted; one that looks like a second key is refused.
fn unread_columns(headed: &HeadedTable) -> Result<Vec<Diagnostic>, Diagnostic> {
    let unread = headed
        .columns
        .iter()
        .positions(|name| name.is_empty())
        .filter(|&column| headed.rows().any(|row| !headed.table.text(row, column).is_empty()));
    let judge = |column: usize| {
        let (heading, place) =
            (slug(headed.table.text(headed.header, column)), headed.table.place_of(headed.header, column));
        if heading.contains("key") || is_one_of(&heading, headings::KEY) {
            let remedy = "Keep one. To correct an item, change its key or add a row below.";
            return Err(place.error("The key table has two columns of keys.", remedy));
        }
        let remedy = "The headings that count are item, key, options, points, topic, text, reason and decision.";
        Ok((heading != "answersseen").then(|| place.note("This column of the key table is not used.", remedy)))
    };
    unread.map(judge).flatten_ok().collect()
}

fn row_per_item(headed: &HeadedTable, sheet: Option<&str>) -> Result<Vec<KeyRow>, Diagnostic> {
    let is_for_this_sheet = |&row: &usize| {
        sheet.is_none_or(|sheet| headed.text(row, "sheet").is_empty() || slug(headed.text(row, "sheet")) == slug(sheet))
    };
    let read = |row: usize| {
        let stated = |name: &str| Stated::at(&headed.table, row, headed.column(name)?);
        let text = |name: &str| stated(name).map(|stated| stated.text.to_string());
        let position = |stated: Stated| {
            let position = words::numbered(&stated.text).map(|(_, number)| number).filter(|&number| number > 0);
            position.ok_or_else(|| {
                stated
                    .place
                    .error("The position is not a number from 1.", "Give the item's place on that version's paper.")
                    .found(&stated.text)
            })
        };
        let key_row = KeyRow {
            place: headed.place(row, "item"),
            in_answers: false,
            is_shared: false,
            version: text("version").as_deref().map(version_label),
            position: stated("position").map(position).transpose()?,
            item: stated("item").map(|stated| stated.text),
            key: stated("key"),
            options: stated("options"),
            points: stated("points"),
            shuffle: stated("shuffle").map(shuffle).transpose()?.unwrap_or_default(),
            topic: text("topic"),
            text: text("text"),
            reason: text("reason"),
            decision: text("decision"),
        };
        if key_row.item.is_none() && key_row.position.is_none() {
            return Err(key_row
                .place
                .error("This row of the key table names no item.", "Fill in its item, or delete the row."));
        }
        Ok(key_row)
    };
    // A line with one cell in it is a remark.
    let is_remark = |row: usize| headed.table.filled(row) == 1 && headed.text(row, "key").is_empty();
    headed.rows().filter(|&row| !is_remark(row)).filter(is_for_this_sheet).map(read).collect()
}

fn shuffle(stated: Stated) -> Result<Vec<usize>, Diagnostic> {
    let option =
        |c: char| if c.is_ascii_digit() { c.to_digit(10)?.checked_sub(1) } else { c.to_digit(36)?.checked_sub(10) };
    let order: Option<Vec<usize>> = stated
        .text
        .chars()
        .filter(|c| !matches!(c, ' ' | ','))
        .map(|c| option(c).map(|option| option as usize))
        .collect();
    let remedy = "List each of the master's letters once, in the order printed, as in CADB.";
    order
        .filter(|order| order.iter().copied().sorted().eq(0..order.len()))
        .ok_or_else(|| stated.place.error("The shuffle is not an order of the options.", remedy).found(&stated.text))
}

/// OMRChecker's `q1,C`, in which `A,AB` lists alternatives.
fn headless(table: &Table) -> Vec<KeyRow> {
    let key_row = |row: usize| KeyRow {
        place: table.place_of(row, 0),
        item: Some(table.text(row, 0).into()),
        key: Stated::at(table, row, 1).map(|key| Stated { text: key.text.replace(',', "|").into(), ..key }),
        ..KeyRow::default()
    };
    (0..table.height()).map(key_row).collect()
}

/// Headings `Q1`, `Q2`, ... over a row of keys for each version, as open-mcr writes.
fn column_per_item(table: &Table) -> Result<Vec<KeyRow>, Diagnostic> {
    let items = |row: usize| {
        (0..table.width()).filter(|&column| words::numbered(table.text(row, column)).is_some()).collect::<Vec<_>>()
    };
    let Some(header) = table.top_rows().find(|&row| row + 1 < table.height() && items(row).len() > 1) else {
        return Err(table.place.error(
            "The key table has no columns headed item and key.",
            "Give it a row for each item, under the headings item and key.",
        ));
    };
    let version = table.row(header).position(|heading| is_one_of(&slug(heading), headings::VERSION));
    let (items, mut rows) = (items(header), Vec::new());
    for row in header + 1..table.height() {
        let label = slug(table.text(row, 0));
        let in_first_column = Some(0).filter(|_| items[0] > 0 && Property::of(&label).is_none());
        let version =
            Some(table.optional(row, version.or(in_first_column))).filter(|label| !label.is_empty()).map(version_label);
        if Property::of(&label).unwrap_or(Property::Key) == Property::Key
            && rows.iter().any(|earlier: &KeyRow| earlier.key.is_some() && earlier.version == version)
        {
            return Err(table.place_of(row, items[0]).error(
                "This is a second row of keys, and nothing says what for.",
                "Label each row in the first column: KEY, POINTS, OPTIONS, TOPIC, or its version.",
            ));
        }
        for &column in &items {
            let Some(stated) = Stated::at(table, row, column) else { continue };
            let mut key_row = KeyRow {
                place: stated.place.clone(),
                version: version.clone(),
                item: Some(table.text(header, column).into()),
                ..KeyRow::default()
            };
            key_row.state(Property::of(&label).unwrap_or(Property::Key), stated);
            rows.push(key_row);
        }
    }
    Ok(rows)
}
