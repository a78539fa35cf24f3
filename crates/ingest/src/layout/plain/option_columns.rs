//! Plain tables in which a column is not an item: a column for each option, or one for all answers.

use exam::{Diagnostic, Hold, Text};
use indexmap::IndexMap;
use itertools::Itertools;

use super::rows::Rows;
use crate::commonest::commonest;
use crate::damage;
use crate::draft::{Draft, DraftItem, Entry};
use crate::items::notation;
use crate::key_table::{Property, Stated};
use crate::layout::Sheet;

/// The item and option in `Q1A`, `Q1_A` or `Q1 [A]`.
fn split_heading(heading: &str) -> Option<(&str, &str)> {
    if let Some((name, option)) = heading.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        return Some((name.trim(), option.trim()));
    }
    let (name, option) = heading.split_at_checked(heading.len().checked_sub(1)?)?;
    let bare = name.trim_end_matches(['_', ' ', '.', '-']);
    (option.as_bytes()[0].is_ascii_alphabetic()
        && (bare.len() < name.len() || bare.ends_with(|c: char| c.is_ascii_digit())))
    .then_some((bare, option))
}

/// Each item's columns in the order of its options, where they hold elimination marks.
/// `Q1a` and `Q1b` with letters in them are two items.
pub(super) fn groups<'a>(sheet: &Sheet<'a>) -> IndexMap<&'a str, Vec<usize>> {
    let mut groups: IndexMap<&str, Vec<(&str, usize)>> = IndexMap::new();
    for (column, (name, option)) in
        sheet.columns().filter_map(|column| Some((column, split_heading(sheet.heading(column))?)))
    {
        groups.entry(name).or_default().push((option, column));
    }
    let cells = |columns: &[(&str, usize)]| {
        columns
            .iter()
            .flat_map(|&(_, column)| sheet.rows().take(50).map(move |row| sheet.table.text(row, column)))
            .filter(|text| !text.is_empty())
            .collect_vec()
    };
    groups.retain(|_, columns| {
        (2..=exam::OptionSet::CAPACITY).contains(&columns.len())
            && cells(columns).iter().filter(|text| notation::mark(text).is_some()).count() * 10
                >= cells(columns).len() * 7
    });
    if !groups.values().flat_map(|columns| cells(columns)).any(|text| notation::mark(text) == Some('W')) {
        groups.clear();
    }
    let in_order = |mut columns: Vec<(&str, usize)>| {
        if columns.iter().all(|(option, _)| option.len() == 1) {
            columns.sort_by_key(|(option, _)| option.to_uppercase());
        }
        columns.into_iter().map(|(_, column)| column).collect()
    };
    groups.into_iter().map(|(name, columns)| (name, in_order(columns))).collect()
}

/// Adds an item for each group of option columns, and returns the columns used.
pub(super) fn join_marks(draft: &mut Draft, sheet: &Sheet<'_>, rows: &Rows) -> Result<Vec<usize>, Diagnostic> {
    let (table, groups) = (sheet.table, groups(sheet));
    for (&name, columns) in &groups {
        let marks = columns.iter().map(|&column| table.columns[column].converted(notation::mark)).collect_vec();
        // A cell that is no mark is passed on as it is, to be reported at its own place.
        let entry = |row: usize| match marks.iter().position(|marks| marks.at(row).is_none()) {
            Some(odd) => Entry::new(table.text(row, columns[odd]), None, table.column_number(columns[odd])),
            None if columns.iter().all(|&column| table.text(row, column).is_empty()) => {
                Entry::new("", None, table.column_number(columns[0]))
            }
            None => Entry::new(
                marks.iter().filter_map(|marks| *marks.at(row)).collect::<Text>(),
                None,
                table.column_number(columns[0]),
            ),
        };
        let stated = |row: usize| {
            let cells = columns.iter().filter_map(|&column| Stated::at(table, row, column)).collect_vec();
            let first = cells.first()?.clone();
            // A lone C in a key row is the letter; a word, or several different marks, mark options.
            let is_marks =
                !cells.iter().map(|cell| &cell.text).all_equal() || first.text.eq_ignore_ascii_case("correct");
            Some(if is_marks { Stated { text: entry(row).text, ..first } } else { first })
        };
        let mut item =
            DraftItem { key_rows: rows.key_rows(sheet, stated)?, ..DraftItem::new(name, sheet.place(columns[0])) };
        for (sitting, row) in rows.answered() {
            item.set(sitting, entry(row))?;
        }
        draft.add_item(item)?;
    }
    Ok(groups.into_values().flatten().collect())
}

/// Adds an item for each character of a string of answers, in which a space is an omit.
pub(super) fn split_string(
    draft: &mut Draft,
    sheet: &Sheet<'_>,
    rows: &Rows,
    column: usize,
) -> Result<Vec<usize>, Diagnostic> {
    let table = sheet.table;
    let lengths = rows.students.iter().map(|&row| (table.raw(row, column).chars().count(), 1));
    let usual = commonest(lengths.filter(|&(length, _)| length > 0));
    let count =
        rows.stating(Property::Key).next().map(|row| table.text(row, column).chars().count()).or(usual).unwrap_or(0);
    for index in 0..count {
        let stated = |row: usize| {
            Stated::at(table, row, column)
                .and_then(|stated| Some(Stated { text: stated.text.chars().nth(index)?.to_string().into(), ..stated }))
        };
        draft.add_item(DraftItem {
            key_rows: rows.key_rows(sheet, stated)?,
            ..DraftItem::new(format!("Q{}", index + 1), sheet.place(column))
        })?;
    }
    let uses_spaces = rows.answered().any(|(_, row)| table.text(row, column).contains(' '));
    for (sitting, row) in rows.answered() {
        let (raw, trimmed) = (table.raw(row, column), table.text(row, column));
        let place = || table.place_of(row, column);
        damage::check_code(table, row, column).map_err(|problem| Diagnostic {
            cause: "The spreadsheet has taken these answers for a number or a formula, and they are lost.".into(),
            ..problem
        })?;
        let answers = if trimmed.chars().count() == count { trimmed } else { raw.trim_end() };
        let length = answers.chars().count();
        if length > count {
            return Err(place().error(
                format!("There are {length} answers here for {count} items."),
                "Give one character for each item, with - for no answer.",
            ));
        }
        if length > 0 && raw.chars().count() < count && !uses_spaces {
            draft.test.sittings[sitting].hold = Some(Hold::Unreadable);
            let cause = format!(
                "There are only {length} answers here for {count} items, and nothing says which are missing. The mark \
                 is withheld."
            );
            draft.test.diagnostics.push(place().warning(cause, "Put - for each item with no answer."));
        }
        for (item, answer) in draft.items.iter_mut().zip(answers.chars().chain(std::iter::repeat(' '))) {
            item.set(sitting, Entry::new(answer.encode_utf8(&mut [0; 4]).trim(), None, table.column_number(column)))?;
        }
    }
    Ok(vec![column])
}
