//! Brightspace's Attempt Details, with a row for each student, attempt, question and option, and
//! its Question Details, which hold the key.

use exam::{Aside, Diagnostic, Kind, Purpose, Status, Text};
use itertools::Itertools;

use super::export;
use crate::cell::html::strip_html;
use crate::cell::words::number;
use crate::companions::key_table::brightspace::{is_checked, is_choice};
use crate::draft::account::BY_LAYOUT;
use crate::draft::item::DraftItem;
use crate::draft::{Draft, Vocabulary};
use crate::layout::attempts::Attempts;
use crate::layout::not_students::not_a_student;
use crate::layout::sheet::Sheet;

/// No option's text holds this.
const SEPARATOR: &str = " ‖ ";

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    ["answermatch", "answer", "attempt", "q", "score", "qtext"]
        .iter()
        .all(|slug| sheet.has(slug))
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let [matched, answer, attempt, position, score, text] =
        ["answermatch", "answer", "attempt", "q", "score", "qtext"]
            .map(|slug| sheet.column(slug).unwrap_or(0));
    let [kind, out_of, end, section] =
        ["qtype", "outof", "attemptend", "section"].map(|slug| sheet.column(slug));
    let (texts, options) = (
        table.columns[text].converted(strip_html),
        table.columns[answer].converted(strip_html),
    );
    let people = sheet.people(0..attempt)?;
    let mut draft = sheet
        .draft(
            &people,
            Vocabulary::OptionTexts {
                separator: SEPARATOR,
            },
        )
        .exported();
    draft
        .account
        .columns([attempt], Purpose::Attempt, BY_LAYOUT);
    draft.account.columns(end, Purpose::Time, BY_LAYOUT);
    draft.account.columns(
        [position, text].into_iter().chain(kind).chain(section),
        Purpose::Question,
        BY_LAYOUT,
    );
    draft.account.columns([matched], Purpose::Item, BY_LAYOUT);
    draft.account.columns([score], Purpose::Earned, BY_LAYOUT);
    draft.account.columns(out_of, Purpose::Points, BY_LAYOUT);

    let mut attempts = Attempts::new(&people, Status::Submitted);
    let mut answers: indexmap::IndexMap<
        (usize, &str, &str),
        Vec<usize>,
        rustc_hash::FxBuildHasher,
    > = Default::default();
    for row in sheet.rows() {
        if let Some(reason) = not_a_student(sheet, row).or(table
            .text(row, position)
            .is_empty()
            .then_some(Aside::SectionHeading))
        {
            draft.set_aside(table, row, reason);
            continue;
        }
        let sitting = attempts.sitting(&mut draft, table, row, table.text(row, attempt), "")?;
        if end.is_some() && table.optional(row, end).is_empty() {
            draft.responses.sittings[sitting].status = Status::Unfinished;
        }
        answers
            .entry((
                sitting,
                table.optional(row, section),
                table.text(row, position),
            ))
            .or_default()
            .push(row);
    }
    let (bonus, mut is_bonus) = (sheet.column("bonus"), Vec::new());
    for ((sitting, ..), rows) in answers {
        let (first, is_choice) = (rows[0], is_choice(table.optional(rows[0], kind)));
        let listed: Vec<Text> = rows
            .iter()
            .filter(|_| is_choice)
            .map(|&row| options.at(row).clone())
            .sorted()
            .collect();
        let identity = format!("{}\n{}", texts.at(first), listed.join("\n"));
        let make = || DraftItem {
            maximum: number(table.optional(first, out_of)),
            listed,
            kind: match table.optional(first, kind) {
                "M-S" => Some(Kind::SeveralChoices),
                "WR" | "LA" => Some(Kind::Marked),
                _ => (!is_choice).then_some(Kind::Text),
            },
            ..DraftItem::new("", table.place_of(first, text)).with_text(texts.at(first))
        };
        let index = draft.item(&identity, make)?;
        is_bonus.resize(
            draft.items.len(),
            table.optional(first, bonus).eq_ignore_ascii_case("true"),
        );
        let checked: Vec<usize> = rows
            .iter()
            .copied()
            .filter(|&row| is_checked(table.text(row, matched)))
            .collect();
        let given = if is_choice {
            checked
                .iter()
                .map(|&row| options.at(row))
                .sorted()
                .join(SEPARATOR)
        } else {
            rows.iter()
                .flat_map(|&row| [options.at(row).as_str(), table.text(row, matched)])
                .filter(|text| !text.is_empty())
                .join(" ")
        };
        let row = checked.first().copied().unwrap_or(first);
        draft.items[index].set_at(
            sitting,
            table.row_number(row),
            export::entry(sheet, row, given, answer, score)?,
        )?;
    }
    // A bonus adds to a student's points, and not to what the quiz is out of.
    if is_bonus.contains(&true) {
        let first_paper = draft
            .items
            .iter()
            .zip(is_bonus)
            .filter(|(item, is_bonus)| item.has(0) && !is_bonus);
        draft.paper.stated_maximum = first_paper
            .filter_map(|(item, _)| item.maximum)
            .sum::<f64>()
            .into();
    }
    draft.name_by_identity();
    Ok(draft)
}
