//! Moodle's Responses and Grades reports, in any language that keeps their shape.

use exam::{Aside, Diagnostic, Status, Text};
use itertools::Itertools;

use super::Sheet;
use super::export::{Export, out_of};
use crate::draft::{Draft, DraftItem, Entry, Vocabulary};
use crate::time::time_order;
use crate::words::{self, is_one_of, numbered, tidy};

const QUESTION: &str = "question frage pregunta vraag";
const RESPONSE: &str = "response antwort respuesta reponse antwoord";
const RIGHT_ANSWER: &str = "rightanswer richtigeantwort respuestacorrecta reponsecorrecte bonnereponse juisteantwoord";
const STATE: &str = "status state estado etat statut";
const SEPARATOR: &str = "; ";

fn numbered_column(sheet: &Sheet<'_>, stems: &str) -> impl Iterator<Item = (usize, usize)> {
    sheet.slugs.iter().enumerate().filter_map(move |(column, slug)| {
        numbered(slug).filter(|(stem, _)| is_one_of(stem, stems)).map(|(_, number)| (number, column))
    })
}

/// The column headed `Grade/10.00`, with that maximum.
fn grade_column(sheet: &Sheet<'_>) -> Option<(usize, f64)> {
    let maximum = |heading: &str| {
        heading
            .rsplit_once('/')
            .filter(|(word, _)| !word.contains(|c: char| c.is_ascii_digit()))
            .and_then(|(_, maximum)| words::number(maximum.trim()))
    };
    sheet.columns().skip(4).find_map(|column| Some((column, maximum(sheet.heading(column))?)))
}

/// The number and points in `Q. 1 /1.00`.
fn mark_heading(heading: &str) -> Option<(usize, f64)> {
    let (name, points) = heading.rsplit_once('/')?;
    Some((numbered(name.trim()).filter(|(stem, _)| (1..4).contains(&stem.len()))?.1, words::number(points.trim())?))
}

pub(super) fn is_responses(sheet: &Sheet<'_>) -> bool {
    numbered_column(sheet, RESPONSE).next().is_some() && (grade_column(sheet).is_some() || sheet.has(STATE))
}

pub(super) fn is_grades(sheet: &Sheet<'_>) -> bool {
    grade_column(sheet).is_some() && sheet.columns().any(|column| mark_heading(sheet.heading(column)).is_some())
}

/// State, start, end and duration stand in that order before the grade.
fn attempts<'a>(sheet: &'a Sheet<'a>, first_item: usize, vocabulary: Vocabulary) -> Result<Export<'a>, Diagnostic> {
    let grade = grade_column(sheet);
    let state = sheet.column(STATE).unwrap_or(grade.map_or(first_item, |(column, _)| column).saturating_sub(4));
    let mut export = Export::new(sheet, 0..state, vocabulary, |row, sitting| {
        let [started, completed] = [1, 2].map(|offset| sheet.table.text(row, state + offset));
        let total = sheet.table.optional(row, grade.map(|(column, _)| column));
        sitting.status = match (started, completed, total) {
            ("" | "NA", "" | "NA", _) if matches!(sheet.table.text(row, state), "" | "NA") => {
                return Err(Aside::Summary);
            }
            ("-", ..) => Status::Absent,
            (_, "-", _) => Status::Unfinished,
            _ => Status::Submitted,
        };
        sitting.sequence = time_order(started);
        sitting.stated_total = out_of(total).0.into();
        if grade.is_some() && vocabulary != Vocabulary::Points && !total.is_empty() && !sitting.stated_total.is_some() {
            sitting.hold = Some(exam::Hold::Ungraded);
        }
        Ok(())
    })?;
    export.draft.test.stated_maximum = grade.map(|(_, maximum)| maximum).into();
    Ok(export)
}

pub(super) fn grades(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let marks = || sheet.columns().filter_map(|column| Some((column, mark_heading(sheet.heading(column))?)));
    let mut export = attempts(sheet, 0, Vocabulary::Points)?;
    for (column, (number, points)) in marks() {
        export.add_points(
            DraftItem { maximum: Some(points), ..DraftItem::new(format!("Q{number}"), sheet.place(column)) },
            column,
        )?;
    }
    Ok(export.draft)
}

/// An answer without the apostrophe that guards a sign, or the certainty that follows it.
fn answer(text: &str) -> Text {
    let text = exam::safe_csv::unguarded(text);
    let certainty = ["[C=", "[C ="].into_iter().find_map(|start| text.rfind(start)).filter(|_| text.ends_with(']'));
    let text = tidy(&text[..certainty.unwrap_or(text.len())]).replace(" ; ", SEPARATOR);
    if text == "-" { Text::default() } else { text.into() }
}

/// The same for every order of the options, whatever separators they hold themselves.
fn unordered(text: &str) -> String {
    let text = answer(text);
    let pieces = text.split(SEPARATOR).flat_map(|piece| piece.split(": ")).map(str::trim);
    format!("{}\n{}", text.split_once(": ").map_or("", |(stem, _)| stem), pieces.sorted().join("\n"))
}

pub(super) fn responses(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let first = [QUESTION, RESPONSE]
        .into_iter()
        .filter_map(|stems| numbered_column(sheet, stems).next())
        .map(|(_, column)| column)
        .min()
        .unwrap_or(0);
    let Export { mut draft, rows, .. } = attempts(sheet, first, Vocabulary::OptionTexts { separator: SEPARATOR })?;
    let [wording_columns, rights] = [QUESTION, RIGHT_ANSWER]
        .map(|stems| numbered_column(sheet, stems).collect::<std::collections::HashMap<_, _>>());
    let slots: Vec<(usize, usize)> = numbered_column(sheet, RESPONSE).collect();
    let mut wordings: Vec<indexmap::IndexSet<&str>> = Vec::new();
    let mut is_mixed = false;
    for &(number, column) in &slots {
        let (wording, right) = (wording_columns.get(&number).copied(), rights.get(&number).copied());
        // Without the question's text, only a right answer that varies shows a random question.
        let identity = table.columns[wording.or(right).unwrap_or(column)].converted(|text| match (wording, right) {
            (Some(_), _) => unordered(text),
            (None, Some(_)) => format!(
                "{number}\n{}",
                crate::items::notation::truth(text).map_or_else(|| unordered(text), |truth| truth.to_string())
            ),
            (None, None) => number.to_string(),
        });
        let (answers, right_answers) =
            (table.columns[column].converted(answer), right.map(|right| table.columns[right].converted(answer)));
        let mut here = Vec::new();
        for (sitting, &row) in rows.iter().enumerate() {
            if draft.test.sittings[sitting].status != Status::Submitted {
                continue;
            }
            let make = || DraftItem::new(format!("Q{number}"), sheet.place(column));
            let mut index = draft.item(identity.at(row), make)?;
            // Two questions may read alike where they differ only in a picture.
            if draft.items[index].has(sitting) {
                index = draft.item(&format!("{}\n{number}", identity.at(row)), make)?;
            }
            let item = &mut draft.items[index];
            is_mixed |= item.place != sheet.place(column) && here.is_empty()
                || here.first().is_some_and(|&first| first != index);
            if here.is_empty() {
                here.push(index);
            }
            item.set(sitting, Entry::new(answers.at(row).clone(), None, column as u32))?;
            if let Some(right) = right_answers
                .as_ref()
                .map(|right| right.at(row))
                .filter(|right| !right.is_empty() && !item.accepted.contains(right))
            {
                item.accepted.push(right.clone());
            }
            item.is_open = right.is_some() && item.accepted.is_empty();
            wordings.resize_with(draft.items.len(), Default::default);
            wordings[index].extend(wording.map(|wording| table.text(row, wording)));
        }
    }
    for (item, wordings) in draft.items.iter_mut().zip(&wordings) {
        item.accepted.sort();
        describe(item, wordings.iter().copied().sorted().collect());
    }
    if is_mixed {
        draft.name_by_identity();
        if wording_columns.is_empty() {
            let cause = "The right answer varies within a column, so students had different questions, which are told \
                         apart only by that.";
            draft
                .test
                .diagnostics
                .push(table.place.warning(cause, "Download the Responses report again with the question text."));
        }
    }
    Ok(draft)
}

/// Takes the stem and the options from `stem: a; b; c`, which came in these orders.
fn describe(item: &mut DraftItem, wordings: Vec<&str>) {
    let Some(&first) = wordings.first() else { return };
    // Flattened HTML leaves a line break before a real separator.
    let separator = if first.contains("\n; ") { "\n; " } else { SEPARATOR };
    let given: Vec<&Text> =
        item.entries.iter().map(|entry| &entry.text).chain(&item.accepted).filter(|text| !text.is_empty()).collect();
    let options_after = |stem: usize| {
        let pieces = |wording: &str| Some(wording.get(stem + 2..)?.split(separator).map(answer).collect_vec());
        let orders: Vec<Vec<Text>> = wordings
            .iter()
            .filter(|wording| wording.get(..stem) == Some(&first[..stem]))
            .filter_map(|wording| pieces(wording))
            .collect();
        let mut options: Vec<Text> = Vec::new();
        for (at, piece) in orders.first().filter(|_| orders.len() == wordings.len())?.iter().enumerate() {
            let follows = |order: &Vec<Text>| {
                at > 0 && order.windows(2).any(|pair| pair[0] == orders[0][at - 1] && pair[1] == *piece)
            };
            let joined: Text = format!("{}{SEPARATOR}{piece}", options.last().map_or("", Text::as_str)).into();
            let is_one_option = separator == SEPARATOR
                && orders.iter().all(follows)
                && (orders.len() > 5 || given.contains(&&joined) && !given.contains(&piece));
            if is_one_option {
                options.pop();
            }
            options.push(if is_one_option { joined } else { piece.clone() });
        }
        let is_made_of_options = |text: &&Text| {
            options
                .iter()
                .sorted_by_key(|option| std::cmp::Reverse(option.len()))
                .fold(text.to_string(), |rest, option| rest.replacen(option.as_str(), "", 1))
                .chars()
                .all(|c| SEPARATOR.contains(c))
        };
        ((2..=exam::OptionSet::CAPACITY).contains(&options.len())
            && options.iter().all(|option| !option.is_empty())
            && given.iter().all(is_made_of_options))
        .then_some((stem, options))
    };
    let found = first.rmatch_indices(": ").take(20).find_map(|(stem, _)| options_after(stem));
    item.text = Some(tidy(&first[..found.as_ref().map_or(first.len(), |(stem, _)| *stem)]).into());
    item.listed = found.map(|(_, options)| options).unwrap_or_default();
}
