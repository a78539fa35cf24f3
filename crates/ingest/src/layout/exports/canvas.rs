//! Canvas's Student Analysis, of classic quizzes and of New Quizzes.

use exam::{Diagnostic, Kind, Purpose};

use super::export::{self, Export};
use crate::cell::html::strip_html;
use crate::cell::time::attempt_order;
use crate::cell::vocabulary::Concept;
use crate::cell::words::number;
use crate::draft::item::{DraftItem, Entry, Points};
use crate::draft::{Draft, Vocabulary};
use crate::layout::sheet::Sheet;

fn attempts<'a>(
    sheet: &'a Sheet<'a>,
    first_item: usize,
    total: Option<usize>,
) -> Result<Export<'a>, Diagnostic> {
    // Headings are translated, but the time is always written year first, and any attempt's number
    // follows it.
    let submitted = (0..first_item)
        .find(|&column| {
            sheet
                .rows()
                .take(5)
                .any(|row| sheet.table.text(row, column).ends_with("UTC"))
        })
        .or(sheet.column("submitted"));
    let attempt = sheet.column_for(Concept::Attempt).or(submitted
        .map(|column| column + 1)
        .filter(|&column| column + 1 == first_item));
    let mut export = Export::new(
        sheet,
        0..first_item,
        Vocabulary::OptionTexts { separator: "," },
        |row, sitting| {
            sitting.sequence = attempt_order(
                sheet.table.optional(row, attempt),
                sheet.table.optional(row, submitted),
            );
            sitting.stated_total = number(sheet.table.optional(row, total)).into();
            Ok(())
        },
    )?;
    export.account(Purpose::Time, submitted);
    export.account(Purpose::Attempt, attempt);
    export.account(Purpose::Total, total);
    Ok(export)
}

/// The column, ID, text and points of each pair headed `501: Largest planet?` and `1.0`.
fn pairs<'a>(sheet: &Sheet<'a>) -> impl Iterator<Item = (usize, &'a str, &'a str, f64)> {
    sheet.columns().filter_map(|column| {
        let (id, text) = sheet
            .heading(column)
            .split_once(':')
            .filter(|(id, _)| id.parse::<u64>().is_ok())?;
        Some((column, id, text, number(sheet.heading(column + 1))?))
    })
}

pub(crate) fn is_classic(sheet: &Sheet<'_>) -> bool {
    pairs(sheet).next().is_some()
}

pub(crate) fn classic(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let last = pairs(sheet).last().map_or(0, |(column, ..)| column + 1);
    let total = sheet.column("score").or(Some(last + 3));
    let mut export = attempts(
        sheet,
        pairs(sheet).next().map_or(0, |(column, ..)| column),
        total,
    )?;
    for (column, id, text, points) in pairs(sheet) {
        let item = DraftItem {
            maximum: Some(points),
            ..DraftItem::new(id, sheet.place(column)).with_text(&strip_html(text))
        };
        export.add(item, |row| {
            match (
                sheet.table.text(row, column),
                sheet.table.text(row, column + 1),
            ) {
                ("", "") => Ok(None),
                (answer, _) => export::entry(sheet, row, answer, column, column + 1).map(Some),
            }
        })?;
        export.account(Purpose::Earned, [column + 1]);
    }
    export
        .draft
        .items
        .iter_mut()
        .filter(|item| crate::items::is_essay(item) && item.maximum != Some(0.0))
        .for_each(await_grading);
    export.draft.paper.in_order = false;
    Ok(export.finish())
}

/// An essay that nobody has graded yet is exported with 0 points, just like one that earned none.
fn await_grading(essay: &mut DraftItem) {
    let is_unsure = |entry: &Entry| !entry.text.is_empty() && entry.points.get() == Some(0.0);
    essay.change_entries(|entry| {
        if is_unsure(&entry) {
            Entry {
                points: Points::Pending,
                ..entry
            }
        } else {
            entry
        }
    });
}

/// The first column of each `ItemID, ItemType, <text>, EarnedPoints, Status`.
fn groups(sheet: &Sheet<'_>) -> impl Iterator<Item = usize> {
    sheet.columns().filter(|&column| {
        sheet.slugs[column].starts_with("itemid")
            && sheet
                .slugs
                .get(column + 1)
                .is_some_and(|next| next.starts_with("itemtype"))
    })
}

pub(crate) fn is_new_quizzes(sheet: &Sheet<'_>) -> bool {
    groups(sheet).next().is_some()
}

pub(crate) fn new_quizzes(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let mut export = attempts(
        sheet,
        groups(sheet).next().unwrap_or(0),
        sheet.column("overallscore"),
    )?;
    export.account(
        Purpose::Question,
        groups(sheet).flat_map(|column| [column, column + 1]),
    );
    export.account(Purpose::Earned, groups(sheet).map(|column| column + 3));
    export.account(Purpose::Status, groups(sheet).map(|column| column + 4));
    export.account(Purpose::Points, sheet.column("pointspossible"));
    let Export { draft, rows, .. } = &mut export;
    for column in groups(sheet) {
        for (sitting, &row) in rows
            .iter()
            .enumerate()
            .filter(|&(_, &row)| !table.text(row, column).is_empty())
        {
            let id = table.text(row, column);
            let kind = match table.text(row, column + 1) {
                "essay" | "file-upload" => Some(Kind::Marked),
                "numeric" | "formula" | "rich-fill-blank" => Some(Kind::Text),
                _ => None,
            };
            let index = draft.item(id, || DraftItem {
                kind,
                ..DraftItem::new(id, sheet.place(column + 2))
                    .with_text(&strip_html(sheet.heading(column + 2)))
            })?;
            let mut entry = export::entry(
                sheet,
                row,
                strip_html(table.text(row, column + 2)),
                column + 2,
                column + 3,
            )?;
            if kind == Some(Kind::Marked)
                && !entry.text.is_empty()
                && entry.points.get() == Some(0.0)
                && !table.text(row, column + 4).eq_ignore_ascii_case("graded")
            {
                entry.points = Points::Pending;
            }
            draft.items[index].set(sitting, entry)?;
        }
    }
    draft.paper.stated_maximum = rows
        .first()
        .and_then(|&row| number(table.optional(row, sheet.column("pointspossible"))))
        .into();
    draft.paper.in_order = false;
    Ok(export.finish())
}
