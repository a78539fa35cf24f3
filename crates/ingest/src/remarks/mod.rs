//! Words that ask for an item to be marked otherwise than its key says: in its heading, beside its
//! key, or on a sheet of notes. They cannot be applied with certainty, so the user is asked to
//! state the same in a form that can.

pub(crate) mod merged_points;

use exam::{Choice, Diagnostic, Key, Kind};
use itertools::Itertools;
use wording::problem::PlanProblem;
use wording::reason;

use crate::cell::phrases::{self, Product, says};
use crate::cell::series::Numbered;
use crate::cell::vocabulary::{Concept, is_person_heading};
use crate::cell::words;
use crate::draft::Draft;
use crate::draft::item::DraftItem;
use crate::draft::key_row::{KeyRow, Stated};
use crate::file::Comment;
use crate::grid::table::Table;
use crate::settings::Reading;

/// The setting that has all such words passed over, and when to choose it.
pub(crate) fn ignoring(condition: &str) -> Choice {
    Choice::new("ignore_notes = true", condition)
}

/// The sentences of a sheet, from its rows that have no more than `most_cells`.
pub(crate) fn on_sheet(table: &Table, most_cells: usize) -> Vec<Stated> {
    const MOST_ROWS: usize = 300;
    let rows = (0..table.height().min(MOST_ROWS)).filter(|&row| table.filled(row) <= most_cells);
    let sentence = |row: usize| Stated {
        text: table
            .row(row)
            .filter(|cell| !cell.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
            .into(),
        place: table
            .place_of(
                row,
                table
                    .row(row)
                    .position(|cell| !cell.is_empty())
                    .unwrap_or(0),
            )
            .with_private_sheet(),
    };
    rows.map(sentence).collect()
}

/// The heading over the points in a list of the items, or of the parts of the paper.
pub(crate) fn list_of_points(table: &Table) -> Option<Stated> {
    let lists_items = |heading: &str| {
        let slug = words::slug(heading);
        Concept::Item.has(&slug)
            || words::is_one_of(&slug, "questions section sections part parts from")
    };
    let is_range = |text: &str| {
        text.split_once(['-', '–'])
            .is_some_and(|(first, last)| first.trim() == "1" && words::is_digits(last.trim()))
    };
    let is_about_items = |&row: &usize| {
        table.filled(row) > 1
            && (table.row(row).any(lists_items)
                || row + 1 < table.height() && table.row(row + 1).any(is_range))
            && !table
                .row(row)
                .any(|heading| is_person_heading(&words::slug(heading)))
    };
    let row = table.top_rows().take(5).find(is_about_items)?;
    let gives_points = |heading: &str| {
        Concept::Points.has(&words::slug(heading))
            || says(heading, Concept::Points) && says(heading, Concept::Each)
    };
    let column = table.row(row).position(gives_points)?;
    let is_weighted = (row + 1..table.height())
        .filter(|&row| {
            !table
                .row(row)
                .any(|label| Concept::Total.has(&words::slug(label)))
        })
        .any(|row| words::number(table.text(row, column)).is_some_and(|points| points != 1.0));
    Stated::at(table, row, column)
        .filter(|_| is_weighted)
        .map(|heading| Stated {
            place: heading.place.with_private_sheet(),
            ..heading
        })
}

/// An item's only key, if nothing has yet been done about the item.
fn plain_key(item: &DraftItem) -> Option<&str> {
    let mut keys = item
        .key_rows
        .iter()
        .filter_map(|row| row.key.as_ref())
        .map(|key| key.text.as_str());
    let key = keys.next().unwrap_or_default();
    let is_worthless = item.key_rows.iter().any(|row| {
        row.points
            .as_ref()
            .is_some_and(|points| words::number(&points.text) == Some(0.0))
    });
    let is_decided = item.key_rows.iter().any(|row| row.decision.is_some());
    let is_plain =
        keys.all(|later| later == key) && Key::special(key).is_none() && !key.contains(['|', '/']);
    (is_plain && !is_worthless && !is_decided).then_some(key)
}

pub(crate) fn check(draft: &Draft, reading: &Reading) -> Result<(), Diagnostic> {
    check_rules(draft, reading)?;
    check_items(draft)
}

/// Points or a penalty for the whole test.
fn check_rules(draft: &Draft, reading: &Reading) -> Result<(), Diagnostic> {
    let has_points = |item: &DraftItem| {
        item.has_exported_points() || item.key_rows.iter().any(|row| row.points.is_some())
    };
    // An essay's points say nothing of what the keyed items are worth.
    let is_all_marked = draft
        .items
        .iter()
        .all(|item| item.kind == Some(Kind::Marked));
    let mut answered = draft
        .items
        .iter()
        .filter(|item| is_all_marked || item.kind != Some(Kind::Marked));
    let lacks_points = !answered.any(has_points) && !reading.is_scaled;
    if let Some(heading) = draft.remarks.points.as_ref().filter(|_| lacks_points) {
        let problem = heading
            .place
            .has(PlanProblem::PointsInWords)
            .found(&heading.text);
        return Err(problem.offering(&draft.name, [ignoring(reason::EACH_ITEM_IS_WORTH_1)]));
    }
    if let Some(part) = points_of_parts(draft).filter(|_| lacks_points) {
        let problem = part.place.has(PlanProblem::PointsInWords).found(&part.text);
        return Err(problem.offering(&draft.name, [ignoring(reason::EACH_ITEM_IS_WORTH_1)]));
    }
    for remark in draft
        .remarks
        .on_other_sheets
        .iter()
        .filter(|_| !draft.is_export)
    {
        let (problem, condition) = match phrases::points_each(&remark.text)
            .or_else(|| phrases::points_of_some(&remark.text))
        {
            Some(points) if points != 1.0 && lacks_points => {
                (PlanProblem::PointsInWords, reason::EACH_ITEM_IS_WORTH_1)
            }
            _ if lacks_points && phrases::products(&remark.text).any(Product::weights_items) => {
                (PlanProblem::PointsInWords, reason::EACH_ITEM_IS_WORTH_1)
            }
            _ if phrases::bears_on_items(&remark.text)
                && lacks_points
                && draft.items.iter().all(|item| plain_key(item).is_some()) =>
            {
                (
                    PlanProblem::NoteOnAnItem,
                    reason::THE_KEY_ALREADY_SAYS_ALL_THAT_COUNTS,
                )
            }
            _ if phrases::gives_a_penalty(&remark.text) && !reading.has_scoring => {
                (PlanProblem::PenaltyInWords, reason::THEY_DO_NOT)
            }
            _ => continue,
        };
        return Err(remark
            .place
            .has(problem)
            .found(&remark.text)
            .offering(&draft.name, [ignoring(condition)]));
    }
    Ok(())
}

/// The first of the names of parts that give points, as "Part A (10 marks)" does, unless they only
/// count the items.
fn points_of_parts(draft: &Draft) -> Option<Stated> {
    let name_of_part = |row: &KeyRow| {
        Some(Stated {
            text: row.section.as_ref().or(row.topic.as_ref())?.into(),
            place: row.place.clone(),
        })
    };
    let in_rows = draft
        .items
        .iter()
        .flat_map(|item| &item.key_rows)
        .flat_map(|row| name_of_part(row).into_iter().chain(row.remarks.clone()));
    let beside = draft
        .remarks
        .on_other_sheets
        .iter()
        .filter(|_| !draft.is_export)
        .cloned();
    let parts = in_rows
        .chain(beside)
        .filter(|part| phrases::points_mentioned(&part.text).is_some());
    let parts = parts.unique_by(|part| part.text.clone()).collect_vec();
    let (of_each, of_whole): (Vec<&Stated>, Vec<&Stated>) = parts
        .iter()
        .partition(|part| phrases::points_each(&part.text).is_some());
    let points = of_whole
        .iter()
        .filter_map(|part| phrases::points_mentioned(&part.text))
        .collect_vec();
    let weighted = of_each
        .into_iter()
        .find(|part| phrases::points_each(&part.text) != Some(1.0));
    let (sum, items) = (points.iter().sum::<f64>(), draft.items.len() as f64);
    // The whole may be named beside its parts.
    let counts_items = sum == items || sum == 2.0 * items && points.contains(&items);
    weighted
        .or(of_whole
            .first()
            .copied()
            .filter(|_| points.len() > 1 && !counts_items))
        .cloned()
}

fn check_items(draft: &Draft) -> Result<(), Diagnostic> {
    for item in &draft.items {
        let Some(key) = plain_key(item) else { continue };
        // A heading of many words is the question itself.
        let is_label = Numbered::of(&item.id).is_some()
            && item.id.split_whitespace().count() <= 5
            && !item.id.contains('?')
            && !draft.is_export;
        let heading = is_label.then(|| Stated {
            text: item.id.as_str().into(),
            place: item.place.clone(),
        });
        let numbered = Numbered::of(&item.id);
        let names_it = |remark: &&Stated| {
            numbered.as_ref().is_some_and(|own| {
                phrases::items_named(&remark.text, Some(own)).contains(&own.number)
            })
        };
        let beside_key = item.key_rows.iter().flat_map(|row| &row.remarks);
        let own_cells = || {
            item.key_rows
                .iter()
                .filter_map(|row| row.key.as_ref())
                .map(|key| &key.place)
                .chain([&item.place])
        };
        let over_own_cell = |comment: &Comment| {
            let place = own_cells().find(|place| place.cell.as_ref() == Some(&comment.cell))?;
            Some(Stated {
                text: comment.text.as_str().into(),
                place: place.clone(),
            })
        };
        let comments: Vec<Stated> = draft
            .remarks
            .comments
            .iter()
            .filter_map(over_own_cell)
            .collect();
        let mut remarks = heading
            .iter()
            .chain(beside_key)
            .chain(&comments)
            .chain(draft.remarks.on_other_sheets.iter().filter(names_it));
        if let Some(remark) = remarks.find(|remark| {
            phrases::changes_marking(&remark.text, |option| key.to_uppercase().contains(option))
        }) {
            let problem = remark
                .place
                .has(PlanProblem::NoteOnAnItem)
                .found(&remark.text);
            return Err(problem.offering(
                &draft.name,
                [ignoring(reason::THE_KEY_ALREADY_SAYS_ALL_THAT_COUNTS)],
            ));
        }
    }
    Ok(())
}
