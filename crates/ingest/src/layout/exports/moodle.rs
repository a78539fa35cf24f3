//! Moodle's Responses and Grades reports, in any language that keeps their shape.

use exam::{Aside, Diagnostic, Hold, Kind, Purpose, Status, Text, Visibility};
use itertools::Itertools;
use wording::problem::ExportProblem;

use super::export::Export;
use crate::cell::notation;
use crate::cell::time::time_order;
use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, out_of, slug, tidy};
use crate::draft::item::{DraftItem, Entry};
use crate::draft::{Draft, Vocabulary};
use crate::grid::content::Shape;
use crate::layout::sheet::Sheet;

const SEPARATOR: &str = "; ";

/// The words and the question's label in a heading such as `Response 3a` or `1.1 válasz`. Teachers
/// choose the labels.
fn labelled(heading: &str) -> Option<(String, &str)> {
    let start = heading.find(|c: char| c.is_ascii_digit())?;
    let (before, rest) = heading.split_at(start);
    let (label, after) = rest.split_at(
        rest.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '.' | '-'))
            .unwrap_or(rest.len()),
    );
    Some((slug(&[before, after].concat()), label.trim_end_matches('.')))
}

/// The label and column of each heading whose words mean `concept`.
fn labelled_columns<'a>(
    sheet: &Sheet<'a>,
    concept: Concept,
) -> impl Iterator<Item = (&'a str, usize)> {
    sheet.columns().filter_map(move |column| {
        labelled(sheet.heading(column))
            .filter(|(words, _)| concept.has(words))
            .map(|(_, label)| (label, column))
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
    sheet
        .columns()
        .skip(4)
        .find_map(|column| Some((column, maximum(sheet.heading(column))?)))
}

/// A column with a heading such as `Q. 1 /1.00`.
struct MarkColumn<'a> {
    column: usize,
    label: &'a str,
    points: f64,
}

/// Subtotals such as `LO1/3.00`
/// come before the questions, so the last heading shows how a question's is worded.
fn mark_columns<'a>(sheet: &Sheet<'a>) -> Vec<MarkColumn<'a>> {
    let mark = |column: usize| {
        let (name, points) = sheet.heading(column).rsplit_once('/')?;
        let (words, label) =
            labelled(name.trim()).filter(|(words, _)| (1..4).contains(&words.chars().count()))?;
        Some((
            words,
            MarkColumn {
                column,
                label,
                points: words::number(points.trim())?,
            },
        ))
    };
    let marks = sheet.columns().filter_map(mark).collect_vec();
    let wording = marks.last().map(|(words, _)| words.clone());
    marks
        .into_iter()
        .filter(|(words, _)| Some(words) == wording.as_ref())
        .map(|(_, mark)| mark)
        .collect()
}

/// State, start, end and duration stand in that order before the grade. A sheet that lacks them is
/// read as a plain one.
fn state_column(sheet: &Sheet<'_>) -> Option<usize> {
    let has_times = |state: &usize| {
        sheet.rows().take(20).any(|row| {
            let started = sheet.table.text(row, state + 1);
            Shape::of(started) == Shape::Time || time_order(started).is_some()
        })
    };
    let is_before_times = |state: &usize| {
        has_times(state) || grade_column(sheet).is_some_and(|(grade, _)| grade == state + 4)
    };
    let by_place = || {
        grade_column(sheet)
            .map(|(grade, _)| grade - 4)
            .filter(|state| has_times(state) && has_times(&(state + 1)))
    };
    sheet
        .column_for(Concept::State)
        .filter(is_before_times)
        .or_else(by_place)
}

pub(crate) fn is_responses(sheet: &Sheet<'_>) -> bool {
    labelled_columns(sheet, Concept::Answer).next().is_some()
        && (state_column(sheet).is_some()
            || grade_column(sheet).is_some()
                && labelled_columns(sheet, Concept::Key).next().is_some())
}

pub(crate) fn is_grades(sheet: &Sheet<'_>) -> bool {
    grade_column(sheet).is_some()
        && !mark_columns(sheet).is_empty()
        && state_column(sheet).is_some()
}

fn attempts<'a>(
    sheet: &'a Sheet<'a>,
    first_item: usize,
    vocabulary: Vocabulary,
) -> Result<Export<'a>, Diagnostic> {
    let (table, grade, state) = (sheet.table, grade_column(sheet), state_column(sheet));
    let (total, times) = (
        grade.map(|(column, _)| column),
        state.map(|state| [state + 1, state + 2]),
    );
    let is_empty =
        |row: usize, column: Option<usize>| matches!(table.optional(row, column), "" | "NA");
    if let Some(row) = sheet.rows().find(|&row| {
        times.is_some_and(|[started, _]| {
            is_empty(row, state) && is_empty(row, total) && !is_empty(row, Some(started))
        })
    }) {
        return Err(table
            .place_of(row, state.unwrap_or(0))
            .has(ExportProblem::MoodleTries));
    }
    let mut export = Export::new(
        sheet,
        0..state.or(total).unwrap_or(first_item),
        vocabulary,
        |row, sitting| {
            let [started, completed] = times.map_or(["?"; 2], |times| {
                times.map(|column| table.text(row, column))
            });
            let stated = table.optional(row, total);
            sitting.status = match (started, completed) {
                ("" | "NA", "" | "NA") if is_empty(row, state) => return Err(Aside::Summary),
                ("-", _) => Status::Absent,
                (_, "-") => Status::Unfinished,
                _ => Status::Submitted,
            };
            // The report can be sorted by any column, so the order of its rows says nothing.
            sitting.sequence = time_order(started).or(Some(exam::Sequence::unknown(sitting.row)));
            sitting.stated_total = out_of(stated).0.into();
            // In the Grades report it is the question's own cell that awaits grading, unless
            // nothing has been graded.
            if !stated.is_empty()
                && !sitting.stated_total.is_some()
                && (vocabulary != Vocabulary::Points || stated == "-")
            {
                sitting.hold = Some(Hold::Ungraded);
            }
            Ok(())
        },
    )?;
    export.draft.paper.stated_maximum = grade.map(|(_, maximum)| maximum).into();
    export.account(Purpose::Status, state);
    export.account(Purpose::Time, times.into_iter().flatten());
    export.account(Purpose::Total, total);
    Ok(export)
}

pub(crate) fn grades(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let mut export = attempts(sheet, 0, Vocabulary::Points)?;
    for MarkColumn {
        column,
        label,
        points,
    } in mark_columns(sheet)
    {
        export.add_points(
            DraftItem {
                maximum: Some(points),
                ..DraftItem::new(format!("Q{label}"), sheet.place(column))
            },
            column,
        )?;
    }
    Ok(export.finish())
}

/// An answer without the apostrophe that guards a sign, or the certainty that follows it.
fn answer(text: &str) -> Text {
    let text = exam::safe_csv::unguarded(text);
    let certainty = ["[C=", "[C ="]
        .into_iter()
        .find_map(|start| text.rfind(start))
        .filter(|_| text.ends_with(']'));
    let text = tidy(&text[..certainty.unwrap_or(text.len())]).replace(" ; ", SEPARATOR);
    match text.as_str() {
        "-" => Text::default(),
        // The pairs of a matching question come in the order that the student saw.
        pairs if pairs.contains(" -> ") => pairs
            .split(SEPARATOR)
            .map(str::trim)
            .sorted()
            .join(SEPARATOR)
            .into(),
        _ => text.into(),
    }
}

/// The same for every order of the options, whatever separators they hold themselves.
fn unordered(text: &str) -> String {
    // A matching question reads "stem {a; b} -> {x; y}".
    let text = if text.contains("} -> {") {
        answer(
            &text
                .replace("} -> {", SEPARATOR)
                .replacen('{', ": ", 1)
                .replace('}', ""),
        )
    } else {
        answer(text)
    };
    let pieces = text
        .split(SEPARATOR)
        .flat_map(|piece| piece.split(": "))
        .map(str::trim);
    format!(
        "{}\n{}",
        text.split_once(": ").map_or("", |(stem, _)| stem),
        pieces.sorted().join("\n")
    )
}

pub(crate) fn responses(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let slots = labelled_columns(sheet, Concept::Answer).collect_vec();
    let [wording_columns, mut rights] = [Concept::Item, Concept::Key].map(|concept| {
        labelled_columns(sheet, concept).collect::<std::collections::HashMap<_, _>>()
    });
    // In Italian the right answer's heading has no number.
    rights.extend(
        slots
            .iter()
            .map(|&(label, column)| (label, column + 1))
            .filter(|&(_, next)| {
                sheet
                    .slugs
                    .get(next)
                    .is_some_and(|slug| Concept::Key.has(slug))
            }),
    );
    let first = wording_columns
        .values()
        .copied()
        .chain(slots.iter().map(|&(_, column)| column))
        .min()
        .unwrap_or(0);
    let mut export = attempts(
        sheet,
        first,
        Vocabulary::OptionTexts {
            separator: SEPARATOR,
        },
    )?;
    export.account(Purpose::Question, wording_columns.values().copied());
    export.account(Purpose::Key, rights.values().copied());
    let rows = export.rows.clone();
    let mut draft = export.finish();
    let mut wordings: Vec<indexmap::IndexSet<&str>> = Vec::new();
    let mut is_mixed = false;
    for &(number, column) in &slots {
        let (wording, right) = (
            wording_columns.get(&number).copied(),
            rights.get(&number).copied(),
        );
        // Without the question's text, only a right answer that varies shows a random question.
        let identity =
            table.columns[wording.or(right).unwrap_or(column)].converted(|text| {
                match (wording, right) {
                    (Some(_), _) => unordered(text),
                    (None, Some(_)) => format!(
                        "{number}\n{}",
                        notation::truth(text)
                            .map_or_else(|| unordered(text), |truth| truth.to_string())
                    ),
                    (None, None) => number.to_string(),
                }
            });
        let (answers, right_answers) = (
            table.columns[column].converted(answer),
            right.map(|right| table.columns[right].converted(answer)),
        );
        let mut here = Vec::new();
        for (sitting, &row) in rows.iter().enumerate() {
            if draft.responses.sittings[sitting].status != Status::Submitted {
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
            item.set(
                sitting,
                Entry::new(answers.at(row).clone(), None, column as u32),
            )?;
            if let Some(right) = right_answers
                .as_ref()
                .map(|right| right.at(row))
                .filter(|right| !right.is_empty() && !item.accepted.contains(right))
            {
                item.accepted.push(right.clone());
            }

            wordings.resize_with(draft.items.len(), Default::default);
            wordings[index].extend(wording.map(|wording| table.text(row, wording)));
        }
    }
    for (item, wordings) in draft.items.iter_mut().zip(&wordings) {
        item.accepted.sort();
        describe(item, wordings.iter().copied().sorted().collect());
        declare(item, wordings.first().copied(), !rights.is_empty());
    }
    if is_mixed {
        draft.name_by_identity();
        if wording_columns.is_empty() {
            draft
                .provenance
                .diagnostics
                .push(table.place.has(ExportProblem::MoodleWithoutQuestionText));
        }
    }
    Ok(draft)
}

/// The report gives no points for each question, so an answer is seen only as like the right one or
/// not.
fn declare(item: &mut DraftItem, wording: Option<&str>, has_right_answers: bool) {
    let is_truth = item
        .accepted
        .iter()
        .all(|right| notation::truth(right).is_some());
    let is_typed = wording
        .is_some_and(|wording| !wording.contains(SEPARATOR) || wording.contains("} -> {"))
        && !is_truth;
    let is_one_option = item
        .accepted
        .iter()
        .all(|right| item.listed.contains(right));
    (item.kind, item.visibility) = if !has_right_answers {
        (None, Visibility::Whole)
    } else if item.accepted.is_empty() {
        // An essay has no right answer, and nor has a question whose right option is a picture.
        (Some(Kind::Marked), Visibility::Hidden)
    } else if !item.listed.iter().all_unique() {
        // The download cuts a text at anything like a tag, so that "p<0.05" and "p<0.01" are both
        // "p".
        (None, Visibility::Hidden)
    } else if is_typed {
        (Some(Kind::Text), Visibility::Doubtful)
    } else if is_truth || is_one_option {
        (None, Visibility::Whole)
    } else {
        (None, Visibility::Doubtful)
    };
}

/// Takes the stem and the options from `stem: a; b; c`, which came in these orders.
fn describe(item: &mut DraftItem, wordings: Vec<&str>) {
    let Some(&first) = wordings.first() else {
        return;
    };
    // Flattened HTML leaves a line break before a real separator.
    let separator = if first.contains("\n; ") {
        "\n; "
    } else {
        SEPARATOR
    };
    let given: Vec<&Text> = item
        .entries
        .iter()
        .map(|entry| &entry.text)
        .chain(&item.accepted)
        .filter(|text| !text.is_empty())
        .collect();
    let options_after = |stem: usize| {
        let pieces = |wording: &str| {
            Some(
                wording
                    .get(stem + 2..)?
                    .split(separator)
                    .map(answer)
                    .collect_vec(),
            )
        };
        let orders: Vec<Vec<Text>> = wordings
            .iter()
            .filter(|wording| wording.get(..stem) == Some(&first[..stem]))
            .filter_map(|wording| pieces(wording))
            .collect();
        let mut options: Vec<Text> = Vec::new();
        for (at, piece) in orders
            .first()
            .filter(|_| orders.len() == wordings.len())?
            .iter()
            .enumerate()
        {
            let follows = |order: &Vec<Text>| {
                at > 0
                    && order
                        .windows(2)
                        .any(|pair| pair[0] == orders[0][at - 1] && pair[1] == *piece)
            };
            let joined: Text = format!(
                "{}{SEPARATOR}{piece}",
                options.last().map_or("", Text::as_str)
            )
            .into();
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
                .fold(text.to_string(), |rest, option| {
                    rest.replacen(option.as_str(), "", 1)
                })
                .chars()
                .all(|c| SEPARATOR.contains(c))
        };
        ((2..=exam::OptionSet::CAPACITY).contains(&options.len())
            && options.iter().all(|option| !option.is_empty())
            && given.iter().all(is_made_of_options))
        .then_some((stem, options))
    };
    let found = first
        .rmatch_indices(": ")
        .take(20)
        .find_map(|(stem, _)| options_after(stem));
    item.text = Some(tidy(&first[..found.as_ref().map_or(first.len(), |(stem, _)| *stem)]).into());
    item.listed = found.map(|(_, options)| options).unwrap_or_default();
}
