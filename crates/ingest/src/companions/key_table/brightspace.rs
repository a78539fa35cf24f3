//! Brightspace's Question Details export, which is the key to its Attempt Details.

use itertools::Itertools;

use super::slug;
use crate::cell::html::strip_html;
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::grid::table::Table;

pub(crate) fn is_checked(text: &str) -> bool {
    text.eq_ignore_ascii_case("checked")
}

pub(crate) fn is_choice(kind: &str) -> bool {
    matches!(kind, "MC" | "T/F" | "M-S" | "")
}

/// The keys in a Question Details export, where "Checked" means correct; `None` for any other
/// table.
pub(crate) fn question_details(table: &Table) -> Option<Vec<KeyRow>> {
    let column = |name: &str| table.row(0).position(|heading| slug(heading) == name);
    let (matched, answer) = (
        (table.height() > 0).then(|| column("answermatch"))??,
        column("answer")?,
    );
    let (text, position, kind) = (column("qtext")?, column("q")?, column("qtype"));
    let is_right =
        |&row: &usize| is_checked(table.text(row, matched)) && is_choice(table.optional(row, kind));
    let right = (1..table.height()).filter(is_right);
    let by_question = right.chunk_by(|&row| (table.text(row, position), table.text(row, text)));
    let key_row = |(_, rows): (_, itertools::Group<'_, _, _, _>)| {
        let rows: Vec<usize> = rows.collect();
        let joint = if table.optional(rows[0], kind) == "M-S" {
            "+"
        } else {
            "|"
        };
        let key = Stated {
            text: rows
                .iter()
                .map(|&row| strip_html(table.text(row, answer)))
                .join(joint)
                .into(),
            place: table.place_of(rows[0], answer),
        };
        KeyRow {
            item: Some(strip_html(table.text(rows[0], text))),
            ..KeyRow::in_answers(None, Property::Key, key)
        }
    };
    Some(by_question.into_iter().map(key_row).collect())
}
