//! A row for each answer: `student,item,answer`.

use exam::text::counted;
use exam::{Aside, Diagnostic, Status};
use itertools::Itertools;

use super::Sheet;
use super::attempts::Attempts;
use super::not_students::not_a_student;
use crate::draft::{Draft, DraftItem, Entry, Vocabulary};
use crate::headings;
use crate::key_table::{KeyRow, Property, Stated};
use crate::people::{self, People};
use crate::words::{self, slug};

pub(super) fn recognises(sheet: &Sheet<'_>) -> bool {
    sheet.has(headings::ITEM)
        && sheet.has(headings::ANSWER)
        && sheet.slugs.iter().any(|slug| people::is_person_heading(slug))
}

pub(super) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let table = sheet.table;
    let [item_column, answer_column] = [headings::ITEM, headings::ANSWER].map(|slugs| sheet.column(slugs).unwrap_or(0));
    let (attempt, version) = (sheet.column("attempt"), sheet.column(headings::VERSION));
    // "correct" and "points" beside an answer are more likely its result than its key and worth.
    let properties = [
        (Property::Key, sheet.column("key correctanswer answerkey rightanswer solution")),
        (Property::Topic, sheet.column(headings::TOPIC)),
        (Property::Options, sheet.column(headings::OPTIONS)),
    ];
    let people = People::find(table, sheet.header, sheet.columns());
    let mut draft = Draft::new(table, sheet.header, &people, Vocabulary::Typed);
    draft.test.has_retakes = attempt.is_some();
    let mut attempts = Attempts::new(&people, Status::Unstated);
    let label_of =
        people.columns().next().map(|column| table.columns[column].converted(|text| Property::of(&slug(text))));
    for row in sheet.rows() {
        let id = table.text(row, item_column);
        if let Some(reason) = not_a_student(sheet, row)
            .or((id.is_empty() && table.text(row, answer_column).is_empty()).then_some(Aside::NoItem))
        {
            draft.set_aside(table, row, reason);
            continue;
        }
        if id.is_empty() {
            return Err(table
                .place_of(row, item_column)
                .error("This answer names no item.", "Fill in the item, or delete the row."));
        }
        let identity = words::fold(id);
        let index = draft.item(&identity, || DraftItem::new(id, table.place_of(row, item_column)))?;
        let label = label_of.as_ref().and_then(|label| *label.at(row));
        for (property, column) in label.map(|property| (property, Some(answer_column))).into_iter().chain(properties) {
            let Some(column) = column.filter(|&column| !table.text(row, column).is_empty()) else { continue };
            let version = Some(table.optional(row, version))
                .filter(|label| !label.is_empty() && property == Property::Key)
                .map(crate::draft::version_label);
            let key_rows = &mut draft.items[index].key_rows;
            match key_rows
                .iter()
                .filter(|earlier| earlier.version == version)
                .find_map(|earlier| earlier.stated(property))
            {
                None => key_rows
                    .extend(Stated::at(table, row, column).map(|stated| KeyRow::in_answers(version, property, stated))),
                Some(earlier) if earlier.eq_ignore_ascii_case(table.text(row, column)) => {}
                Some(_) => {
                    return Err(table.place_of(row, column).error(
                        format!("This differs from what an earlier row says of {id}."),
                        "Make them agree, or add a version column.",
                    ));
                }
            }
        }
        if label.is_none() {
            let sitting = attempts.sitting(&mut draft, table, row, table.optional(row, attempt), &identity)?;
            draft.test.sittings[sitting].version = draft.version(table.optional(row, version))?;
            draft.items[index].set_at(
                sitting,
                table.row_number(row),
                Entry::new(table.text(row, answer_column), None, answer_column as u32),
            )?;
        }
    }
    draft.items.sort_by(|a, b| alphanumeric_sort::compare_str(&a.id, &b.id));
    let others = sheet.columns().filter(|&column| {
        column != item_column && column != answer_column && properties.iter().all(|(_, taken)| *taken != Some(column))
    });
    draft.add_attributes(table, sheet.header, &people, others, &attempts.rows);
    fill_gaps(&mut draft, answer_column)?;
    Ok(draft)
}

/// Where everyone has the same number of rows, the rest were not shown. Otherwise a missing row is
/// an omit, which must not shrink what the student is marked out of.
fn fill_gaps(draft: &mut Draft, column: usize) -> Result<(), Diagnostic> {
    let sittings = draft.test.sittings.len();
    let answered = (0..sittings).map(|sitting| draft.items.iter().filter(|item| item.has(sitting)).count());
    if sittings > 4 && answered.clone().all_equal() {
        return Ok(());
    }
    let gaps = sittings * draft.items.len() - answered.sum::<usize>();
    for item in &mut draft.items {
        for sitting in 0..sittings {
            if !item.has(sitting) {
                item.set_at(sitting, draft.test.sittings[sitting].row, Entry::new("", None, column as u32))?;
            }
        }
    }
    if gaps > 0 {
        draft.test.diagnostics.push(draft.test.place.note(
            format!("The table has no row for {}, counted as omitted.", counted(gaps, "answer")),
            "If rows were lost, export it again.",
        ));
    }
    Ok(())
}
