//! A key table with a row for each item, under headings that say what its columns are.

use exam::Diagnostic;
use itertools::Itertools;
use wording::problem::{KeyProblem, PlanProblem};

use super::scope::Scope;
use super::unheaded::{self, unused_column};
use crate::cell::phrases::{names_a_penalty, says};
use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, is_one_of, slug, version_label};
use crate::draft::key_row::{KeyRow, Stated};
use crate::file::headed_table::{HeadedTable, Heading};
use crate::grid::content::{Content, Holding, Shape};
use crate::grid::table::Table;
use crate::notation;

fn headings() -> [Heading; 16] {
    [
        ("item", Concept::Item.spellings()),
        ("item", "id no nr number nomor numero"),
        ("key", Concept::Key.spellings()),
        ("key", Concept::Answer.spellings()),
        ("options", Concept::Options.spellings()),
        ("points", Concept::Points.spellings()),
        ("topic", Concept::Topic.spellings()),
        ("section", Concept::Section.spellings()),
        ("use", Concept::Use.spellings()),
        ("reason", Concept::Reason.spellings()),
        ("decision", "decision reviewed"),
        ("version", Concept::Version.spellings()),
        ("position", "position pos"),
        ("shuffle", "shuffle optionorder order"),
        ("text", "text questiontext itemtext stem title question"),
        ("sheet", "sheet test"),
    ]
}

/// Whether a table starts with a row of headings that are all a key table's.
pub(crate) fn has_key_headings(table: &Table) -> bool {
    let is = |slug: &String, name: &str| {
        headings().iter().any(|(found, spellings)| {
            (name.is_empty() || *found == name) && is_one_of(slug, spellings)
        })
    };
    let is_header = |row: usize| {
        let slugs = table.row(row).map(slug).collect_vec();
        // "id" and "answers" head a string of each student's answers.
        let is_string = |below: usize| {
            table
                .row(below)
                .any(|cell| cell.len() > 7 && !cell.contains(char::is_lowercase))
                && slugs.iter().any(|slug| slug == "id")
        };
        slugs
            .iter()
            .all(|slug| slug.is_empty() || slug == "answersseen" || is(slug, ""))
            && slugs.iter().any(|slug| is(slug, "key"))
            && slugs
                .iter()
                .any(|slug| is(slug, "item") || is(slug, "position"))
            && !(is_string(row + 1)
                || slugs.iter().any(|slug| slug == "id")
                    && slugs
                        .iter()
                        .any(|slug| slug.ends_with('s') && Concept::Answer.has(slug)))
    };
    table.width() <= 16 && table.top_rows().take(5).any(is_header)
}

pub(crate) fn rows(
    table: Table,
    scope: &Scope<'_>,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Vec<KeyRow>, Vec<&'static str>), Diagnostic> {
    if let Some(rows) = super::brightspace::question_details(&table) {
        return Ok((rows, Vec::new()));
    }
    let names_items = |columns: &[&str]| {
        (columns.contains(&"item")
            || columns.contains(&"position")
            || columns.contains(&"text") && columns.contains(&"key"))
            && columns.iter().filter(|name| !name.is_empty()).count() > 1
    };
    match HeadedTable::find(table, &headings(), names_items) {
        // With no column headed as the key, several columns of letters are the versions' keys.
        Ok(headed) if headed.column("key").is_none() && lettered_columns(&headed) > 1 => {
            unheaded::rows(&headed.table, notes)
        }
        Ok(headed) => {
            notes.extend(unread_columns(&headed, scope)?);
            Ok((row_per_item(&headed, scope, notes)?, headed.columns))
        }
        Err(table) => unheaded::rows(&table, notes),
    }
}

fn lettered_columns(headed: &HeadedTable) -> usize {
    let rows = headed.rows().collect_vec();
    // "Form A" has the letters of a word for the version, but heads one version's keys.
    let names_a_version =
        |column: usize| unheaded::version_in(headed.table.text(headed.header, column)).is_some();
    let unread = (0..headed.columns.len())
        .filter(|&column| headed.columns[column].is_empty() || names_a_version(column));
    unread
        .filter(|&column| Content::of(&headed.table, column, &rows).holding == Holding::Letters)
        .count()
}

/// A column that is not read is noted; one that looks like a second key is refused.
fn unread_columns(headed: &HeadedTable, scope: &Scope<'_>) -> Result<Vec<Diagnostic>, Diagnostic> {
    let unread = headed
        .columns
        .iter()
        .positions(|name| name.is_empty())
        .filter(|&column| {
            headed
                .rows()
                .any(|row| !headed.table.text(row, column).is_empty())
        });
    let judge = |column: usize| {
        let (heading, place) = (
            slug(headed.table.text(headed.header, column)),
            headed.table.place_of(headed.header, column),
        );
        let has_key = headed.column("key").is_some();
        let is_superseded = ["old", "original", "previous"]
            .iter()
            .any(|word| heading.starts_with(word));
        let is_repeated = |name: &str| {
            headed
                .column(name)
                .is_some_and(|earlier| slug(headed.table.text(headed.header, earlier)) == heading)
        };
        let is_second_key =
            has_key && heading.contains("key") && !is_superseded || Concept::Key.has(&heading);
        if is_second_key || is_repeated("key") || has_key && is_repeated("item") {
            return Err(place.has(KeyProblem::TwoKeyColumns));
        }
        let content = Content::of(&headed.table, column, &headed.rows().collect_vec());
        let is_weight = |text: &str| {
            words::number(text).is_some_and(|points| {
                points > 0.0 && points <= 100.0 && (points * 4.0).fract() == 0.0
            })
        };
        let is_like_points = content.share(is_weight) == 1.0
            && (2..=6).contains(&content.values.len())
            && !content.is_counter;
        let title = headed.table.text(headed.header, column);
        let takes_points = |text: &str| {
            let is_named_so =
                names_a_penalty(title) || says(title, Concept::Wrong) && content.values.len() <= 2;
            words::number(text).is_some_and(|points| {
                points < 0.0 && content.values.len() <= 3 || is_named_so && points > 0.0
            })
        };
        if content.share(takes_points) > 0.5 && !scope.has_scoring {
            return Err(place.has(PlanProblem::PenaltyInWords).found(title));
        }
        let is_switch = content.share(|text| notation::truth(text).is_some()) == 1.0
            && content.values.len() > 1
            && [Concept::Counts, Concept::Annulled, Concept::Included]
                .into_iter()
                .any(|concept| says(title, concept));
        if is_switch {
            return Err(place.has(KeyProblem::SwitchColumn));
        }
        let meaning = Concept::among(
            &[
                Concept::Points,
                Concept::Detail,
                Concept::Reason,
                Concept::Topic,
            ],
            headed.table.text(headed.header, column),
        );
        let may_be_points = headed.column("points").is_none()
            && !names_a_penalty(title)
            && meaning.map_or(is_like_points, |meaning| meaning == Concept::Points);
        let is_option =
            |text: &str| notation::letters(text).is_some_and(|options| options.span() <= 5);
        let may_be_keys = match has_key {
            // A column headed A holds that option's text.
            true => {
                content.filled > 0
                    && content.share(is_option) == 1.0
                    && heading.chars().count() != 1
            }
            false => {
                content.holding == Holding::Letters
                    && headed
                        .column("decision")
                        .or(headed.column("topic"))
                        .is_none()
            }
        };
        if !is_superseded && (heading.contains("key") || meaning.is_none() && may_be_keys)
            || may_be_points
        {
            return Err(place.has(KeyProblem::UnknownKeyHeading));
        }
        Ok((heading != "answersseen").then(|| unused_column(&place)))
    };
    unread.map(judge).flatten_ok().collect()
}

/// The rows that are for this test. Those that are remarks, or for no sheet of its workbook, are
/// reported.
fn own_rows(
    headed: &HeadedTable,
    scope: &Scope<'_>,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<usize>, Diagnostic> {
    let table = &headed.table;
    let is_remark = |&row: &usize| table.filled(row) == 1 && headed.text(row, "key").is_empty();
    let (remarks, rows): (Vec<usize>, Vec<usize>) = headed
        .rows()
        .filter(|&row| !is_footer(table, row, headed.column("key")))
        .partition(is_remark);
    for (row, (column, text)) in remarks
        .into_iter()
        .flat_map(|row| table.row(row).enumerate().map(move |cell| (row, cell)))
    {
        let is_pasted_row = [',', ';', '\t'].into_iter().any(|delimiter| {
            text.split(delimiter).count() > 1
                && text
                    .split(delimiter)
                    .skip(1)
                    .take(2)
                    .any(|cell| !cell.starts_with(' '))
        });
        if is_pasted_row {
            return Err(table
                .place_of(row, column)
                .has(KeyProblem::RowInOneCell)
                .found(text));
        }
        notes.extend(
            (!text.is_empty() && text.contains(' '))
                .then(|| table.place_of(row, column).has(KeyProblem::RemarkRow)),
        );
    }
    let named = |&row: &usize| slug(headed.text(row, "sheet"));
    let is_own = |name: &str| {
        name.is_empty()
            || name == slug(scope.test)
            || scope.sheet.is_some_and(|sheet| slug(sheet) == name)
    };
    // A table that names one test throughout is this test's, whatever it calls it.
    let is_for_one = scope.neighbours.len() < 2 && rows.iter().map(named).all_equal();
    let (own, others): (Vec<usize>, Vec<usize>) = rows
        .into_iter()
        .partition(|row| is_for_one || is_own(&named(row)));
    let strays = others
        .into_iter()
        .filter(|row| {
            !scope
                .neighbours
                .iter()
                .any(|sheet| slug(sheet) == named(row))
        })
        .collect_vec();
    if let Some(&first) = strays.first() {
        let names = strays.iter().map(|&row| headed.text(row, "sheet")).unique();
        // Next week's keys fill several rows. A single row is more likely a correction with a
        // misspelt sheet.
        if strays
            .iter()
            .map(named)
            .counts()
            .values()
            .any(|&rows| rows == 1)
            && !scope.neighbours.is_empty()
        {
            return Err(headed
                .place(first, "sheet")
                .has(KeyProblem::MisspeltSheet { rows: strays.len() })
                .naming(names));
        }
        notes.push(
            headed
                .place(first, "sheet")
                .has(KeyProblem::RowsForOtherSheets { rows: strays.len() })
                .naming(names),
        );
    }
    Ok(own)
}

fn row_per_item(
    headed: &HeadedTable,
    scope: &Scope<'_>,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<KeyRow>, Diagnostic> {
    // A list of the questions' texts with their keys is in the order of the paper.
    let is_in_order = headed
        .column("item")
        .or(headed.column("position"))
        .is_none();
    // Columns headed A, B and so on hold the options' texts.
    let is_comment = |&column: &usize| {
        headed.columns[column] == "reason"
            || headed.columns[column].is_empty()
                && !slug(headed.table.text(headed.header, column)).starts_with("answersseen")
                && headed.table.text(headed.header, column).chars().count() != 1
    };
    let comments = (0..headed.columns.len()).filter(is_comment).collect_vec();
    let read = |(index, row): (usize, usize)| {
        let stated = |name: &str| Stated::at(&headed.table, row, headed.column(name)?);
        let text = |name: &str| stated(name).map(|stated| stated.text.to_string());
        let position = |stated: Stated| {
            let position = words::numbered(&stated.text)
                .map(|(_, number)| number)
                .filter(|&number| number > 0);
            position.ok_or_else(|| {
                stated
                    .place
                    .has(KeyProblem::PositionNotANumber)
                    .found(&stated.text)
            })
        };
        let key_row = KeyRow {
            place: headed.place(row, "item"),
            in_answers: false,
            is_shared: false,
            is_in_order,
            may_be_heading: false,
            version: text("version").as_deref().map(version_label),
            position: stated("position")
                .map(position)
                .transpose()?
                .or(is_in_order.then_some(index + 1)),
            item: stated("item").map(|stated| stated.text),
            key: stated("key"),
            options: stated("options"),
            points: stated("points"),
            shuffle: stated("shuffle")
                .map(shuffle)
                .transpose()?
                .unwrap_or_default(),
            topic: text("topic"),
            section: text("section"),
            usage: stated("use"),
            part_credit: Vec::new(),
            text: text("text"),
            reason: text("reason"),
            remarks: comments
                .iter()
                .filter_map(|&column| Stated::at(&headed.table, row, column))
                .collect(),
            decision: text("decision"),
        };
        if key_row.item.is_none() && key_row.position.is_none() {
            return Err(key_row.place.has(KeyProblem::RowWithoutItem));
        }
        Ok(key_row)
    };
    own_rows(headed, scope, notes)?
        .into_iter()
        .enumerate()
        .map(read)
        .collect()
}

fn shuffle(stated: Stated) -> Result<Vec<usize>, Diagnostic> {
    let option = |c: char| {
        if c.is_ascii_digit() {
            c.to_digit(10)?.checked_sub(1)
        } else {
            c.to_digit(36)?.checked_sub(10)
        }
    };
    let order: Option<Vec<usize>> = stated
        .text
        .chars()
        .filter(|c| !matches!(c, ' ' | ','))
        .map(|c| option(c).map(|option| option as usize))
        .collect();
    order
        .filter(|order| order.iter().copied().sorted().eq(0..order.len()))
        .ok_or_else(|| {
            stated
                .place
                .has(KeyProblem::InvalidShuffle)
                .found(&stated.text)
        })
}

/// Whether a row below the items only adds them up.
pub(crate) fn is_footer(table: &Table, row: usize, key: Option<usize>) -> bool {
    let is_label =
        |text: &str| Concept::Summary.has(&slug(text)) || Concept::Total.has(&slug(text));
    let has_key = Shape::of(table.optional(row, key)) == Shape::Letter;
    row + 2 >= table.height()
        && !has_key
        && table
            .row(row)
            .find(|text| !text.is_empty())
            .is_some_and(is_label)
}
