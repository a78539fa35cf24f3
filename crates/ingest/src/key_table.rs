//! Key tables in their several shapes, all read into [`KeyRow`]s.

use exam::{Diagnostic, KeyTableForm, Place, Text};
use itertools::Itertools;

use crate::companion::{Form, Heading};
use crate::draft::{Question, version_label};
use crate::table::Table;
use crate::words::{self, is_one_of, slug};
use crate::{Companions, layout};

/// A cell's text, with its place for messages.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stated {
    pub text: Text,
    pub place: Place,
}

impl Stated {
    /// `None` for a blank.
    pub fn at(table: &Table, row: usize, column: usize) -> Option<Self> {
        let text = exam::safe_csv::unguarded(table.text(row, column));
        (!text.is_empty()).then(|| Self { text: text.into(), place: table.place_of(row, column) })
    }
}

/// What one row of a key table, or the key rows of an answer sheet, say about one item.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyRow {
    pub place: Place,
    /// Whether it comes from the answer sheet itself.
    pub in_answers: bool,
    /// Whether it comes from a table that serves every sheet of a workbook.
    pub is_shared: bool,
    pub version: Option<Text>,
    pub position: Option<usize>,
    pub item: Option<Text>,
    pub key: Option<Stated>,
    pub options: Option<Stated>,
    pub points: Option<Stated>,
    /// The master's option at each printed place.
    pub shuffle: Vec<usize>,
    pub topic: Option<String>,
    pub text: Option<String>,
    pub reason: Option<String>,
    pub decision: Option<String>,
}

const HEADINGS: [Heading; 14] = [
    ("item", words::ITEM),
    ("item", "id no nr number"),
    ("key", words::KEY),
    ("key", words::ANSWER),
    ("options", words::OPTIONS),
    ("points", words::POINTS),
    ("topic", words::TOPIC),
    ("reason", words::REASON),
    ("decision", "decision reviewed"),
    ("version", words::VERSION),
    ("position", "position pos"),
    ("shuffle", "shuffle optionorder order"),
    ("text", "text questiontext itemtext stem title question"),
    ("sheet", "sheet test"),
];

/// For a sheet named `Key`, "", and for `Week 1 key`, the slug of `Week 1`.
pub(crate) fn owner(sheet_name: &str) -> Option<String> {
    const NAMES: &str = "key keys answerkey answerkeys keytable sleutel schlussel losung losungen clave corrige";
    let parts: Vec<String> = sheet_name.split([' ', '_', '-', '.']).map(slug).filter(|part| !part.is_empty()).collect();
    match parts.as_slice() {
        all if is_one_of(&all.concat(), NAMES) => Some(String::new()),
        [first, rest @ ..] if first == "key" => Some(rest.concat()),
        [rest @ .., last] if last == "key" => Some(rest.concat()),
        _ => None,
    }
}

pub(crate) fn sheet_owner(table: &Table) -> Option<String> {
    owner(table.place.sheet.as_deref()?).filter(|_| table.height() > 0)
}

/// Whether a row of headings is all a key table's.
pub(crate) fn is_key_header(slugs: &[String]) -> bool {
    let is = |slug: &String, name: &str| {
        HEADINGS.iter().any(|(found, spellings)| (name.is_empty() || *found == name) && is_one_of(slug, spellings))
    };
    slugs.iter().any(|slug| is(slug, "key"))
        && slugs.iter().any(|slug| is(slug, "item"))
        && slugs.iter().all(|slug| slug.is_empty() || slug == "answersseen" || is(slug, ""))
}

/// The rows of a workbook's key sheet, then those of a key file, which therefore win.
pub(crate) struct KeyTables {
    pub rows: Vec<KeyRow>,
    pub form: KeyTableForm,
    pub notes: Vec<Diagnostic>,
}

impl KeyTables {
    /// `sheet` is the answer sheet's name, where its workbook has several.
    pub fn read(
        key_sheet: Option<Table>,
        companions: &Companions<'_>,
        sheet: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let is_taken = companions
            .keys
            .iter()
            .any(|key| key.name.to_lowercase().starts_with(&format!("{}.key.", companions.test_path.to_lowercase())));
        let suggested =
            Place::file(format!("{}.{}.csv", companions.test_path, if is_taken { "corrections" } else { "key" }));
        let form = KeyTableForm {
            place: suggested,
            columns: Vec::new(),
            delimiter: b',',
            sheet: sheet.unwrap_or_default().into(),
        };
        let mut tables = Self { rows: Vec::new(), form, notes: Vec::new() };
        let files: Vec<Table> = companions.keys.iter().copied().map(Form::first_table).try_collect()?;
        let is_own_sheet = key_sheet.as_ref().and_then(sheet_owner).is_some_and(|owner| !owner.is_empty());
        let with_owners =
            key_sheet.map(|table| (is_own_sheet, table)).into_iter().chain(files.into_iter().map(|table| {
                (table.place.file.to_lowercase().starts_with(&companions.test_path.to_lowercase()), table)
            }));
        for (is_own, table) in with_owners {
            crate::limits::check(&table.place, "cells in a key table", table.height() * table.width(), 2_000_000)?;
            let (place, delimiter) =
                (table.place.clone(), if table.place.sheet.is_some() { b',' } else { table.delimiter });
            let (rows, columns) = rows(table, sheet, &mut tables.notes)?;
            let is_shared = sheet.is_some() && !is_own && !columns.contains(&"sheet");
            tables.rows.extend(rows.into_iter().map(|row| KeyRow { is_shared, ..row }));
            if !columns.is_empty() && !is_shared {
                tables.form = KeyTableForm { place, columns, delimiter, ..tables.form };
            }
        }
        Ok(tables)
    }
}

/// A column that is not read is noted; one that looks like a second key is refused.
fn unread_columns(form: &Form) -> Result<Vec<Diagnostic>, Diagnostic> {
    let unread = form
        .columns
        .iter()
        .positions(|name| name.is_empty())
        .filter(|&column| form.rows().any(|row| !form.table.text(row, column).is_empty()));
    let judge = |column: usize| {
        let (heading, place) = (slug(form.table.text(form.header, column)), form.table.place_of(form.header, column));
        match heading.contains("key") || is_one_of(&heading, words::KEY) {
            true => Err(place.error(
                "The key table has two columns of keys.",
                "Keep one. To correct an item, change its key or add a row below.",
            )),
            false => Ok((heading != "answersseen").then(|| {
                place.note(
                    "This column of the key table is not used.",
                    "The headings that count are item, key, options, points, topic, text, reason and decision.",
                )
            })),
        }
    };
    unread.map(judge).flatten_ok().collect()
}

fn rows(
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
    match Form::find(table, &HEADINGS, names_items) {
        Ok(form) => {
            notes.extend(unread_columns(&form)?);
            Ok((row_per_item(&form, sheet)?, form.columns))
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

fn row_per_item(form: &Form, sheet: Option<&str>) -> Result<Vec<KeyRow>, Diagnostic> {
    let is_for_this_sheet = |&row: &usize| {
        sheet.is_none_or(|sheet| form.text(row, "sheet").is_empty() || slug(form.text(row, "sheet")) == slug(sheet))
    };
    let read = |row: usize| {
        let stated = |name: &str| Stated::at(&form.table, row, form.column(name)?);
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
            place: form.place(row, "item"),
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
    let is_remark = |row: usize| form.table.filled(row) == 1 && form.text(row, "key").is_empty();
    form.rows().filter(|&row| !is_remark(row)).filter(is_for_this_sheet).map(read).collect()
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
    let Some(header) = (0..table.height().saturating_sub(1).min(30)).find(|&row| items(row).len() > 1) else {
        return Err(table.place.error(
            "The key table has no columns headed item and key.",
            "Give it a row for each item, under the headings item and key.",
        ));
    };
    let version = table.row(header).position(|heading| is_one_of(&slug(heading), words::VERSION));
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

/// What a labelled row across the items gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Key,
    Options,
    Points,
    Topic,
}

impl Property {
    pub fn of(slug: &str) -> Option<Self> {
        let labels = [
            (Self::Key, words::KEY),
            (Self::Options, words::OPTIONS),
            (Self::Points, words::POINTS),
            (Self::Topic, words::TOPIC),
        ];
        labels.into_iter().find(|(_, spellings)| is_one_of(slug, spellings)).map(|(property, _)| property)
    }
}

impl KeyRow {
    pub fn state(&mut self, property: Property, stated: Stated) {
        match property {
            Property::Key => self.key = Some(stated),
            Property::Options => self.options = Some(stated),
            Property::Points => self.points = Some(stated),
            Property::Topic => self.topic = Some(stated.text.into()),
        }
    }

    /// A row of the answer sheet that gives one property of one item.
    pub fn in_answers(version: Option<Text>, property: Property, stated: Stated) -> Self {
        let mut row = Self { place: stated.place.clone(), in_answers: true, version, ..Self::default() };
        row.state(property, stated);
        row
    }
}

/// Finds items by the names that people give them in other tables.
pub(crate) struct Names {
    by_spelling: rustc_hash::FxHashMap<String, Option<usize>>,
    by_number: bool,
}

impl Names {
    /// From each item's ID and text. `by_number` lets `3` and `Question 3` stand for `Q3`.
    pub fn new<'a>(items: impl Iterator<Item = (&'a str, Option<&'a str>)>, by_number: bool) -> Self {
        let mut by_spelling = rustc_hash::FxHashMap::default();
        for (index, (id, text)) in items.enumerate() {
            let spellings = Self::spellings(id, false)
                .into_iter()
                .chain(words::numbered(id).map(|(_, number)| format!("#{number}")))
                .chain(text.map(|text| format!("={}", words::fold(text))));
            for spelling in spellings.unique() {
                // A spelling that two items share names neither.
                by_spelling.entry(spelling).and_modify(|found| *found = None).or_insert(Some(index));
            }
        }
        Self { by_spelling, by_number }
    }

    pub fn of_questions(questions: &[Question], by_number: bool) -> Self {
        Self::new(questions.iter().map(|question| (question.id.as_str(), question.text.as_deref())), by_number)
    }

    fn spellings(name: &str, by_number: bool) -> Vec<String> {
        let mut spellings = vec![format!("={}", words::fold(name)), format!("~{}", slug(name))];
        spellings.extend(
            words::numbered(name)
                .filter(|_| by_number && words::is_position(name))
                .map(|(_, number)| format!("#{number}")),
        );
        spellings
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        Self::spellings(name, self.by_number).iter().find_map(|spelling| self.by_spelling.get(spelling).copied()?)
    }
}
