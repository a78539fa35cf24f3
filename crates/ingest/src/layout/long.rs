//! A row for each answer: `student,item,answer`.

use exam::{Aside, Diagnostic, Purpose, Status};
use itertools::Itertools;
use wording::problem::ExportProblem;
use wording::reason;

use super::attempts::Attempts;
use super::not_students::not_a_student;
use super::sheet::Sheet;
use crate::cell::notation;
use crate::cell::series::{self, Numbered};
use crate::cell::vocabulary::{self, Concept};
use crate::cell::words::{self, slug};
use crate::draft::account::BY_LAYOUT;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::draft::{Draft, Vocabulary};
use crate::grid::content::sample;
use crate::people::People;

pub(super) fn recognises(sheet: &Sheet<'_>) -> bool {
    let repeats = |column: usize| {
        sheet.table.columns[column].values().len() <= sheet.table.height() || sheet.rows().len() < 3
    };
    // A key may stand beside a table that has a column for each item.
    let numbered = sheet
        .columns()
        .map(|column| Numbered::of(sheet.heading(column)))
        .collect::<Vec<_>>();
    let item_columns = series::members(&numbered)
        .into_iter()
        .filter(|&is_member| is_member)
        .count();
    let has_gap = || {
        sheet
            .columns()
            .any(|column| sheet.heading(column).is_empty())
    };
    let is_wide = item_columns > 5 || item_columns > 2 && has_gap();
    !is_wide
        && sheet.column_for(Concept::Item).is_some_and(repeats)
        && answer_column(sheet).is_some()
        && sheet
            .slugs
            .iter()
            .any(|slug| vocabulary::is_person_heading(slug))
}

/// Where there are no answers, each row's score stands for its answer.
fn answer_column(sheet: &Sheet<'_>) -> Option<usize> {
    let holds_scores = |&column: &usize| sheet.table.width() <= 6 && !holds_keys(sheet, column);
    sheet
        .column_for(Concept::Answer)
        .or_else(|| sheet.column_for(Concept::Total).filter(holds_scores))
}

/// Whether a column headed "correct" gives each item's key, and not whether each answer was right.
fn holds_keys(sheet: &Sheet<'_>, column: usize) -> bool {
    let Some(item) = sheet.column_for(Concept::Item) else {
        return false;
    };
    let cells = sample(sheet.rows())
        .into_iter()
        .map(|row| (sheet.table.text(row, item), sheet.table.text(row, column)));
    let pairs = cells
        .filter(|(_, key)| !key.is_empty())
        .unique()
        .collect_vec();
    let is_result = |text: &str| words::number(text).is_some() || notation::truth(text).is_some();
    pairs.iter().map(|(item, _)| item).all_unique()
        && pairs
            .iter()
            .map(|(_, key)| key)
            .filter(|key| !is_result(key))
            .unique()
            .count()
            > 2
}

pub(super) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let [item_column, answer_column] =
        [sheet.column_for(Concept::Item), answer_column(sheet)].map(|column| column.unwrap_or(0));
    let (attempt, version) = (
        sheet.column_for(Concept::Attempt),
        sheet.column_for(Concept::Version),
    );
    // "correct" and "points" beside an answer are more likely its result than its key and worth.
    let properties = [
        (
            Property::Key,
            sheet.columns().find(|&column| {
                let slug = sheet.slugs[column].as_str();
                Concept::Key.has(slug)
                    && (!matches!(slug, "correct" | "correcta" | "correta")
                        || holds_keys(sheet, column))
            }),
        ),
        (Property::Topic, sheet.column_for(Concept::Topic)),
        (Property::Options, sheet.column_for(Concept::Options)),
        (
            Property::Points,
            sheet
                .column("weight maxpoints maxscore maxmarks pointspossible possiblepoints outof")
                .or_else(|| worth_column(sheet)),
        ),
    ];
    let people = sheet.with_stated(People::under(
        table,
        sheet.header,
        sheet
            .columns()
            .filter(|column| ![item_column, answer_column].contains(column)),
    ))?;
    let mut draft = sheet.draft(&people, Vocabulary::Typed);
    draft
        .account
        .columns([item_column], Purpose::Question, BY_LAYOUT);
    draft
        .account
        .columns([answer_column], Purpose::Item, BY_LAYOUT);
    draft.account.columns(attempt, Purpose::Attempt, BY_LAYOUT);
    draft.account.columns(version, Purpose::Version, BY_LAYOUT);
    properties.into_iter().for_each(|(property, column)| {
        draft.account.columns(column, property.purpose(), BY_LAYOUT)
    });
    draft.responses.has_retakes = attempt.is_some();
    let mut attempts = Attempts::new(&people, Status::Unstated);
    let label_of = people
        .columns()
        .next()
        .map(|column| table.columns[column].converted(|text| Property::of(&slug(text))));
    for row in sheet.rows() {
        let id = table.text(row, item_column);
        if let Some(reason) = not_a_student(sheet, row)
            .or((id.is_empty() && table.text(row, answer_column).is_empty())
                .then_some(Aside::NoItem))
        {
            draft.set_aside(table, row, reason);
            continue;
        }
        if id.is_empty() {
            return Err(table
                .place_of(row, item_column)
                .has(ExportProblem::AnswerWithoutItem));
        }
        let identity = words::fold(id);
        let index = draft.item(&identity, || {
            DraftItem::new(id, table.place_of(row, item_column))
        })?;
        let label = label_of.as_ref().and_then(|label| *label.at(row));
        for (property, column) in label
            .map(|property| (property, Some(answer_column)))
            .into_iter()
            .chain(properties)
        {
            let Some(column) = column.filter(|&column| !table.text(row, column).is_empty()) else {
                continue;
            };
            let version = Some(table.optional(row, version))
                .filter(|label| !label.is_empty() && property == Property::Key)
                .map(words::version_label);
            let key_rows = &mut draft.items[index].key_rows;
            match key_rows
                .iter()
                .filter(|earlier| earlier.version == version)
                .find_map(|earlier| earlier.stated(property))
            {
                None => key_rows.extend(
                    Stated::at(table, row, column)
                        .map(|stated| KeyRow::in_answers(version, property, stated)),
                ),
                Some(earlier) if earlier.eq_ignore_ascii_case(table.text(row, column)) => {}
                Some(_) => {
                    return Err(table
                        .place_of(row, column)
                        .has(ExportProblem::RowsDisagree { id: id.to_string() }));
                }
            }
        }
        if let Some(property) = label {
            draft.account.row(
                row,
                property.purpose(),
                exam::Reason::stated(reason::ITS_LABEL_SAYS_SO),
            );
        } else {
            let sitting = attempts.sitting(
                &mut draft,
                table,
                row,
                table.optional(row, attempt),
                &identity,
            )?;
            draft.responses.sittings[sitting].version =
                draft.version(table.optional(row, version))?;
            draft.items[index].set_at(
                sitting,
                table.row_number(row),
                Entry::new(table.text(row, answer_column), None, answer_column as u32),
            )?;
        }
    }
    draft
        .items
        .sort_by(|a, b| alphanumeric_sort::compare_str(&a.id, &b.id));
    draft.add_attributes(table, &sheet.headings(), sheet.columns(), &attempts.rows);
    // This must look before the gaps are filled.
    super::cut_short::check(&mut draft, table);
    fill_gaps(&mut draft, answer_column)?;
    Ok(draft)
}

/// Where everyone has the same number of rows, the rest were not shown. Otherwise a missing row is
/// an omit, which must not shrink what the student is marked out of.
fn fill_gaps(draft: &mut Draft, column: usize) -> Result<(), Diagnostic> {
    let sittings = draft.responses.sittings.len();
    let mut answered =
        (0..sittings).map(|sitting| draft.items.iter().filter(|item| item.has(sitting)).count());
    if sittings > 4 && answered.all_equal() {
        return Ok(());
    }
    let gaps = draft.fill_gaps(&Entry::new("", None, column as u32))?;
    if gaps > 0 {
        draft.provenance.diagnostics.push(
            draft
                .provenance
                .place
                .has(ExportProblem::MissingAnswerRows { gaps }),
        );
    }
    Ok(())
}

/// Points that are the same for an item whatever the answer are what it is worth, and not what was
/// earned.
fn worth_column(sheet: &Sheet<'_>) -> Option<usize> {
    let (table, item) = (sheet.table, sheet.column_for(Concept::Item)?);
    let is_the_same_for_each_item = |column: usize| {
        let mut by_item = rustc_hash::FxHashMap::default();
        sheet.rows().all(|row| {
            *by_item
                .entry(table.text(row, item))
                .or_insert(table.text(row, column))
                == table.text(row, column)
        })
    };
    let is_positive = |column: usize| {
        sheet
            .rows()
            .all(|row| words::number(table.text(row, column)) > Some(0.0))
    };
    let is_worth = |&column: &usize| {
        Concept::Points.has(&sheet.slugs[column])
            && is_positive(column)
            && is_the_same_for_each_item(column)
    };
    sheet
        .columns()
        .find(is_worth)
        .filter(|_| answer_column(sheet).is_some_and(|answer| !is_the_same_for_each_item(answer)))
}
