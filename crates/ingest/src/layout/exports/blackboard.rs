//! Blackboard's Download Results: wide, with six columns for each slot, or long, with a row.
//! A slot holds different questions for different students, so questions are known by their text.

use exam::{Diagnostic, Purpose, Status, Text};
use wording::problem::ExportProblem;

use super::export;
use crate::cell::html::strip_html;
use crate::cell::words::number;
use crate::draft::account::BY_LAYOUT;
use crate::draft::item::DraftItem;
use crate::draft::{Draft, Vocabulary};
use crate::grid::table::Converted;
use crate::layout::attempts::Attempts;
use crate::layout::not_students::not_a_student;
use crate::layout::sheet::Sheet;

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    ["questionid", "autoscore"]
        .iter()
        .all(|start| sheet.slugs.iter().any(|slug| slug.starts_with(start)))
}

/// The columns of one place on a student's paper.
struct Slot<'a> {
    id: usize,
    text: usize,
    texts: Converted<'a, Text>,
    answer: usize,
    answers: Converted<'a, Text>,
    possible: usize,
    auto_score: usize,
    manual_score: Option<usize>,
}

impl<'a> Slot<'a> {
    /// In the wide form, its headings all end in the same `suffix`.
    fn find(sheet: &Sheet<'a>, id: usize, suffix: &str) -> Result<Self, Diagnostic> {
        let column = |name: &str| sheet.column(&format!("{name}{suffix}"));
        let required = |name: &str| {
            column(name).ok_or_else(|| {
                sheet.place(id).has(ExportProblem::BlackboardLacksColumn {
                    name: name.to_string(),
                })
            })
        };
        let (text, answer) = (required("question")?, required("answer")?);
        let answer_text = |text: &str| {
            if text == "<Unanswered>" {
                Text::default()
            } else {
                strip_html(text)
            }
        };
        Ok(Self {
            id,
            text,
            texts: sheet.table.columns[text].converted(strip_html),
            answer,
            answers: sheet.table.columns[answer].converted(answer_text),
            possible: required("possiblepoints")?,
            auto_score: required("autoscore")?,
            manual_score: column("manualscore"),
        })
    }
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let slot = |(column, slug): (usize, &String)| {
        Some(Slot::find(sheet, column, slug.strip_prefix("questionid")?))
    };
    let slots: Vec<Slot<'_>> = sheet
        .slugs
        .iter()
        .enumerate()
        .filter_map(slot)
        .collect::<Result<_, _>>()?;

    let people = sheet.people(0..slots[0].id)?;
    let mut draft = sheet
        .draft(&people, Vocabulary::OptionTexts { separator: "," })
        .exported();
    for slot in &slots {
        draft
            .account
            .columns([slot.id, slot.text], Purpose::Question, BY_LAYOUT);
        draft
            .account
            .columns([slot.possible], Purpose::Points, BY_LAYOUT);
        draft.account.columns(
            [slot.auto_score].into_iter().chain(slot.manual_score),
            Purpose::Earned,
            BY_LAYOUT,
        );
    }
    let mut attempts = Attempts::new(&people, Status::Submitted);
    for row in sheet.rows() {
        if let Some(reason) = not_a_student(sheet, row) {
            draft.set_aside(table, row, reason);
            continue;
        }
        for slot in slots
            .iter()
            .filter(|slot| !table.text(row, slot.id).is_empty())
        {
            let sitting = attempts.sitting(&mut draft, table, row, "", table.text(row, slot.id))?;
            let make = || DraftItem {
                maximum: number(table.text(row, slot.possible)),
                ..DraftItem::new("", table.place_of(row, slot.id)).with_text(slot.texts.at(row))
            };
            let mut identity =
                format!("{}\n{}", slot.texts.at(row), table.text(row, slot.possible));
            let mut index = draft.item(&identity, make)?;
            // One student's two questions may share a stem, such as "Which is true?".
            while draft.items[index].has(sitting) {
                identity.push('+');
                index = draft.item(&identity, make)?;
            }
            let points = slot
                .manual_score
                .filter(|&manual| !table.text(row, manual).is_empty())
                .unwrap_or(slot.auto_score);
            draft.items[index].set_at(
                sitting,
                table.row_number(row),
                export::entry(
                    sheet,
                    row,
                    slot.answers.at(row).clone(),
                    slot.answer,
                    points,
                )?,
            )?;
        }
    }
    draft.name_by_identity();
    Ok(draft)
}
