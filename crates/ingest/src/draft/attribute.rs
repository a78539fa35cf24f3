//! Columns that put students into groups, such as their campus.

use exam::{Attribute, Text};

use crate::cell::{vocabulary, words};
use crate::grid::table::Table;
use crate::people::is_nobody;

/// A column as groups of students; `None` if it has too many values to be that.
pub(crate) fn read(table: &Table, name: &str, column: usize, rows: &[usize]) -> Option<Attribute> {
    const MAX_GROUPS: usize = 1000;
    let source = &table.columns[column];
    if name.is_empty() || source.values().len() > MAX_GROUPS {
        return None;
    }
    // "f" and "F" are one group, under whichever spelling sorts first.
    let mut groups = indexmap::IndexMap::from([(Text::default(), Text::default())]);
    let group = source.converted(|text| {
        let text = if is_nobody(text) { "" } else { text };
        let entry = groups.entry(words::fold(text));
        let index = entry.index();
        let spelling = entry.or_insert_with(|| text.into());
        if text < spelling.as_str() {
            *spelling = text.into();
        }
        index as u16
    });
    let codes = rows.iter().map(|&row| *group.at(row)).collect();
    Some(Attribute {
        name: name.into(),
        values: groups.into_values().collect(),
        codes,
        is_result: vocabulary::is_result(name)
            || [
                "point", "pts", "score", "percent", "correct", "grade", "mark",
            ]
            .iter()
            .any(|word| words::slug(name).contains(word)),
    })
}
