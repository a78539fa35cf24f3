//! Whether a row is the header of a plain table.

use itertools::Itertools;

use super::option_columns;
use crate::items::notation::{self, EliminationMarks};
use crate::key_table::{self, Property};
use crate::layout::Sheet;
use crate::words::{self, is_one_of, numbered};
use crate::{headings, people};

pub(super) const TIMESTAMP: &str = "timestamp horodateur zeitstempel marcatemporal";

pub(super) const DESCRIPTIVE: &str =
    "gender sex section group class cohort year campus programme program major attempt room seat";

pub(super) const ANSWER_STRING: &str = "answers responses answerstring responsestring antworten respuestas reponses";

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    let first_cell = sheet.slugs.iter().find(|slug| !slug.is_empty());
    if !is_full_row(sheet)
        || key_table::is_key_header(&sheet.slugs) && !(sheet.has(ANSWER_STRING) && sheet.has("id"))
        || first_cell.is_some_and(|slug| Property::of(slug).is_some())
    {
        return false;
    }
    let names_people = sheet.slugs.iter().any(|slug| people::is_person_heading(slug) || people::asks_for_id(slug))
        || sheet.has(TIMESTAMP);
    let family = numbered_family(sheet, sheet.columns());
    let is_titled = family
        .first()
        .and_then(|&column| numbered(sheet.heading(column)))
        .is_some_and(|(stem, number)| is_one_of(&stem, headings::QUESTION_STEMS) || number == 1 && family.len() > 4);
    let has_key_row = || {
        (0..sheet.table.height()).any(|row| {
            row != sheet.header
                && (0..3).any(|column| {
                    sheet.table.text(row, column).len() < 20
                        && Property::of(&words::slug(sheet.table.text(row, column))) == Some(Property::Key)
                })
        })
    };
    let others = || {
        sheet.columns().filter(|&column| {
            !people::is_person_heading(&sheet.slugs[column])
                && !headings::is_result(&sheet.slugs[column])
                && !is_one_of(&sheet.slugs[column], DESCRIPTIVE)
        })
    };
    let has_answers = || others().filter(|&column| holds_answers(sheet, column)).take(3).count() > 2;
    let is_headings = || {
        sheet.slugs.iter().filter(|slug| !slug.is_empty()).all_unique()
            && sheet.slugs.iter().filter(|slug| slug.len() > 1).count() > 2
    };
    if !names_people {
        return is_titled || sheet.header + 1 < sheet.table.height() && is_headings() && has_answers() && has_key_row();
    }
    is_titled
        || sheet.has(ANSWER_STRING)
        || sheet.has(TIMESTAMP)
        || has_answers()
        || has_key_row()
        || others().count() > 4
        || !option_columns::groups(sheet).is_empty()
}

/// Whether the row is about as wide as the table, as a header is and a title is not.
pub(crate) fn is_full_row(sheet: &Sheet<'_>) -> bool {
    let widths = sheet.rows().take(20).map(|row| sheet.table.filled(row)).sorted().collect_vec();
    sheet.table.filled(sheet.header) * 10 >= widths.get(widths.len() / 2).map_or(0, |typical| typical * 7)
}

/// Whether a column's first cells are mostly letters, digits or elimination marks.
pub(crate) fn holds_answers(sheet: &Sheet<'_>, column: usize) -> bool {
    let cells = sheet
        .rows()
        .take(200)
        .map(|row| sheet.table.text(row, column))
        .filter(|text| !notation::is_blank(text))
        .collect_vec();
    let is_answer = |text: &str| {
        text == "0"
            || notation::options_in(text).is_some_and(|set| set.len() == 1 && set.span() <= 10)
            || EliminationMarks::of(text).is_some()
            || notation::truth(text).is_some()
    };
    !cells.is_empty() && cells.iter().filter(|text| is_answer(text)).count() * 10 >= cells.len() * 6
}

/// The largest set of headings that differ only in their number.
pub(super) fn numbered_family(sheet: &Sheet<'_>, columns: impl Iterator<Item = usize>) -> Vec<usize> {
    let families = columns
        .filter_map(|column| Some((numbered(sheet.heading(column))?, column)))
        .map(|((stem, number), column)| (stem, (number, column)))
        .into_group_map();
    let is_family = |(stem, members): &(String, Vec<(usize, usize)>)| {
        (members.len() > 1 || is_one_of(stem, headings::QUESTION_STEMS))
            && members.iter().map(|(number, _)| number).unique().count() * 10 > members.len() * 8
    };
    let largest = families
        .into_iter()
        .filter(is_family)
        .max_by_key(|(_, members)| (members.len(), std::cmp::Reverse(members[0].1)));
    largest.map(|(_, members)| members.into_iter().map(|(_, column)| column).collect()).unwrap_or_default()
}
