//! The raw data sheet of a Kahoot report, with a row for each question and player.
//! Kahoot's own points reward speed, so an answer counts only as right or wrong.

use exam::{Aside, Diagnostic, Purpose, Status, Text};
use itertools::Itertools;

use super::export;
use crate::cell::html::strip_html;
use crate::cell::series::Numbered;
use crate::draft::account::BY_LAYOUT;
use crate::draft::item::{DraftItem, Entry};
use crate::draft::{Draft, Vocabulary};
use crate::layout::attempts::Attempts;
use crate::layout::sheet::Sheet;

pub(crate) const NAME: &str = "Kahoot";

const HEADINGS: [&str; 6] = [
    "questionnumber",
    "question",
    "correctanswers",
    "player",
    "answer",
    "correct",
];

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    HEADINGS.iter().all(|slug| sheet.has(slug))
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let [number, question, key, player, answer, is_right] =
        HEADINGS.map(|slug| sheet.column(slug).unwrap_or(0));
    let options = (1..=6)
        .filter_map(|option| sheet.column(&format!("answer{option}")))
        .collect_vec();
    let people = sheet.people([player])?;
    let mut draft = sheet
        .draft(&people, Vocabulary::OptionTexts { separator: ", " })
        .exported();
    draft
        .account
        .columns([number, question], Purpose::Question, BY_LAYOUT);
    draft
        .account
        .columns(options.iter().copied(), Purpose::Options, BY_LAYOUT);
    draft.account.columns([key], Purpose::Key, BY_LAYOUT);
    draft
        .account
        .columns([is_right], Purpose::Earned, BY_LAYOUT);
    let text = |row: usize, column: usize| {
        Some(strip_html(table.text(row, column))).filter(|text| !matches!(text.as_str(), "" | "-"))
    };
    let mut attempts = Attempts::new(&people, Status::Submitted);
    for row in sheet.rows() {
        // A poll or a slide has no right answer.
        let (Some(position), Some(right)) = (Numbered::of(table.text(row, number)), text(row, key))
        else {
            draft.set_aside(table, row, Aside::NoItem);
            continue;
        };
        let id = format!("Q{}", position.number);
        let sitting = attempts.sitting(&mut draft, table, row, "", &id)?;
        let index = draft.item(&id, || {
            let listed: Vec<Text> = options
                .iter()
                .filter_map(|&column| text(row, column))
                .collect();
            let accepted = listed
                .iter()
                .filter(|option| **option == right)
                .cloned()
                .collect();
            let item = DraftItem::new(&id, table.place_of(row, question))
                .with_text(&strip_html(table.text(row, question)));
            DraftItem {
                maximum: Some(1.0),
                listed,
                accepted,
                ..item
            }
        })?;
        let earned = export::points(sheet, row, is_right)?.map(|count| count.clamp(0.0, 1.0));
        let entry = Entry::earning(text(row, answer).unwrap_or_default(), earned, answer as u32);
        draft.items[index].set_at(sitting, table.row_number(row), entry)?;
    }
    // Everyone plays the same questions, so a player who came late has omitted some.
    draft.fill_gaps(&Entry::new("", Some(0.0), answer as u32))?;
    Ok(draft)
}
