//! A row for each student and a column for each item: what people type, and most scanners write.
//! The cells are read as the table's plan says, with no further guessing.

mod alignment;
mod heading_keys;
mod option_columns;
mod strings;

use exam::{Diagnostic, Kind, Purpose, Sitting};
use itertools::Itertools;
use wording::detail;
use wording::problem::PlanProblem;

use crate::cell::notation::tick_or_cross;
use crate::cell::time::attempt_order;
use crate::cell::{series, vocabulary, words};
use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::{KeyRow, Property, Stated};
use crate::draft::{Draft, Vocabulary};
use crate::grid::limits;
use crate::grid::table::Table;
use crate::plan::context::Context;
use crate::plan::rows::sorted::Rows;
use crate::plan::{self, TablePlan};
use crate::{headings, notation};

pub(super) const NAME: &str = detail::PLAIN_TABLE;
pub(super) const TRANSPOSED_NAME: &str = detail::TRANSPOSED_TABLE;

pub(super) fn read(table: Table, context: &Context<'_>) -> Result<Draft, Diagnostic> {
    let table = &plan::orient(table, context)?;
    let mut plan = plan::make(table, context)?;
    let columns = &plan.columns;
    if columns.items.is_empty()
        && columns.option_groups.is_empty()
        && columns.answer_string.is_none()
        && !plan.rows.students.is_empty()
    {
        return Err(super::not_understood::not_understood(table));
    }
    limits::check(&table.place, "items", columns.items.len(), limits::ITEMS)?;
    let mut draft = Draft::new(table, &columns.people, Vocabulary::Typed);
    draft.account = std::mem::take(&mut plan.columns.account);
    draft.without_keys = std::mem::take(&mut plan.columns.without_keys);
    draft
        .provenance
        .diagnostics
        .append(&mut plan.columns.warnings);
    draft.naming_items = Some(plan.columns.naming_items.clone());
    let (rows, columns) = (&plan.rows, &plan.columns);
    draft.provenance.layout = if table.transposed {
        TRANSPOSED_NAME
    } else {
        NAME
    };

    // The corner cell of a transposed table usually heads the items, and not the students.
    if table.transposed
        && !vocabulary::is_person_heading(&words::slug(&draft.provenance.id_heading))
    {
        draft.provenance.id_heading = "student".into();
    }
    account_for_rows(&mut draft, table, &plan);
    add_sittings(&mut draft, table, &plan)?;
    alignment::check_one_row_each(&draft, table, &plan)?;
    // A form's own score is the only thing that shows what its items are worth.
    draft.provenance.ignoring_totals = columns
        .ignoring_total
        .clone()
        .filter(|_| !draft.paper.stated_maximum.is_some());

    if let Some(column) = columns.answer_string {
        strings::split(&mut draft, table, &plan, column, 1)?;
    }
    for group in &columns.option_groups {
        option_columns::join(&mut draft, table, &plan, group)?;
    }
    add_items(&mut draft, table, &plan)?;
    if context.key_rows.is_empty() {
        heading_keys::take(&mut draft.items);
        read_ticks_and_crosses(&mut draft.items);
    }
    // A row that says "absent" is a blank row, which an adjustment may still fill in.
    let absent = rows
        .absent
        .iter()
        .filter_map(|row| rows.students.binary_search(row).ok())
        .collect_vec();
    for item in &mut draft.items {
        let blank = Entry::new(
            "",
            None,
            item.entries.last().map_or(0, |entry| entry.column),
        );
        absent
            .iter()
            .try_for_each(|&sitting| item.set(sitting, blank.clone()))?;
    }
    alignment::check(&mut draft, table, &plan)?;
    super::cut_short::check(&mut draft, table);
    let describing = (0..table.width())
        .filter(|&column| draft.account.may_group(column))
        .collect_vec();
    draft.add_attributes(table, &plan.headings, describing, &rows.students);
    draft.provenance.plan = draft.account.plan(table, &plan.headings);
    Ok(draft)
}

/// Alone, an x may pick an option and a dash is an omit. Among ticks or plus signs, each is a
/// cross.
fn read_ticks_and_crosses(items: &mut [DraftItem]) {
    let is_tick = |text: &str| text == "+" || tick_or_cross(text) == Some(1.0);
    let has_tick = |item: &DraftItem| item.entries.iter().any(|entry| is_tick(&entry.text));
    let has_key = |item: &DraftItem| item.key_rows.iter().any(|row| row.key.is_some());
    if items.iter().filter(|item| has_tick(item)).count() * 2 <= items.len()
        || items.iter().any(has_key)
    {
        return;
    }
    let has_signs = items
        .iter()
        .flat_map(|item| &item.entries)
        .any(|entry| entry.text == "+");
    let as_symbol = |entry: Entry| match entry.text.as_str() {
        "+" => Entry {
            text: "✓".into(),
            ..entry
        },
        "x" | "X" => Entry {
            text: "✗".into(),
            ..entry
        },
        "-" | "−" | "–" if has_signs => Entry {
            text: "✗".into(),
            ..entry
        },
        _ => entry,
    };
    items
        .iter_mut()
        .for_each(|item| item.change_entries(as_symbol));
}

fn account_for_rows(draft: &mut Draft, table: &Table, plan: &TablePlan<'_>) {
    if let Some((row, reason)) = plan.header {
        draft.account.row(row, Purpose::Header, reason);
    }
    for statement in &plan.rows.statements {
        draft.account.row(
            statement.row,
            statement.property.purpose(),
            statement.reason,
        );
    }
    plan.rows
        .others
        .iter()
        .for_each(|&(row, reason)| draft.set_aside(table, row, reason));
}

fn add_sittings(draft: &mut Draft, table: &Table, plan: &TablePlan<'_>) -> Result<(), Diagnostic> {
    let columns = &plan.columns;
    // A form's linked sheet has a row for each submission.
    draft.responses.has_retakes = columns.attempt.or(columns.time).is_some();
    draft
        .responses
        .sittings
        .reserve_exact(plan.rows.students.len());
    for &row in &plan.rows.students {
        let mut sitting = Sitting {
            version: draft.version(table.optional(row, columns.version))?,
            ..columns.people.sitting(table, row)?
        };
        if draft.responses.has_retakes {
            sitting.sequence = attempt_order(
                table.optional(row, columns.attempt),
                table.optional(row, columns.time),
            );
        }
        if let Some(total) = columns.total {
            let (stated, maximum) = words::out_of(table.text(row, total));
            sitting.stated_total = stated.into();
            // Such a sheet gives the form's own score, as in "55 / 140".
            if columns.time.is_some() && maximum.is_some() {
                draft.paper.stated_maximum = maximum.into();
            }
        }
        draft.add_sitting(sitting);
    }
    Ok(())
}

fn add_items(draft: &mut Draft, table: &Table, plan: &TablePlan<'_>) -> Result<(), Diagnostic> {
    let ids = item_ids(table, plan, draft.items.len())?;
    for (&column, id) in plan.columns.items.iter().zip(ids) {
        if let Some(first) = strings::first_of_range(table, plan, column) {
            strings::split(draft, table, plan, column, first)?;
            continue;
        }
        let (heading, place) = (plan.headings[column], place_of_column(table, plan, column));
        let mut item = DraftItem::new(id, place.clone());
        let shown = plan
            .columns
            .shown_points
            .iter()
            .find(|(item, _)| *item == column)
            .map(|&(_, points)| points);
        let points = headings::points_in_heading(heading)
            .map(|(_, points)| points)
            .or(shown)
            .map(|points| Stated {
                text: points.to_string().into(),
                place,
            });
        item.key_rows
            .extend(points.map(|points| KeyRow::in_answers(None, Property::Points, points)));
        item.key_rows
            .extend(key_rows(&plan.rows, |row| Stated::at(table, row, column))?);
        // A tick earns all of an item's points, so a column of them holds no points.
        let has_ticks = table.columns[column]
            .values()
            .any(|text| tick_or_cross(text.trim()) == Some(1.0));
        if plan.columns.marked.contains(&column) && !has_ticks {
            item.kind = Some(Kind::Marked);
            // What stands in the key row over points is the most that can be earned.
            for row in &mut item.key_rows {
                row.points = row
                    .points
                    .take()
                    .or(row.key.take_if(|key| words::number(&key.text).is_some()));
                row.key.take_if(|key| notation::says_no_key(&key.text));
            }
        }
        item.fill(
            table,
            column,
            plan.rows.students.len(),
            plan.rows.answered(),
        )?;
        draft.add_item(item)?;
    }
    Ok(())
}

/// An item goes by its heading. Where each section of a paper is numbered from 1, its column is
/// added.
fn item_ids(
    table: &Table,
    plan: &TablePlan<'_>,
    earlier_items: usize,
) -> Result<Vec<String>, Diagnostic> {
    let items = &plan.columns.items;
    let id = |(position, &column): (usize, &usize)| match plan.headings[column] {
        "" => format!("Q{}", earlier_items + position + 1),
        heading => words::tidy(heading).into(),
    };
    let ids = items.iter().enumerate().map(id).collect_vec();
    let uses = ids.iter().counts_by(|id| id.to_lowercase());
    let is_repeated = |id: &String| uses[&id.to_lowercase()] > 1;
    // Two lists of students side by side repeat their headings too, those of the students among
    // them.
    let is_one_list = plan.columns.people.columns().all(|person| {
        plan.headings[person].is_empty()
            || plan
                .headings
                .iter()
                .filter(|&&heading| heading == plan.headings[person])
                .count()
                == 1
    });
    let has_sections = is_one_list
        && uses.values().filter(|&&count| count > 1).count() > 1
        && ids
            .iter()
            .all(|id| !is_repeated(id) || series::Numbered::of(id).is_some());
    if let Some(again) = ids.iter().rposition(is_repeated).filter(|_| !has_sections) {
        let problem = PlanProblem::RepeatedHeading {
            line: table.column_axis().noun(),
        };
        return Err(place_of_column(table, plan, items[again])
            .has(problem)
            .found(&ids[again]));
    }
    let place = |column: usize| {
        format!(
            "{} {}",
            table.column_axis().noun(),
            table.column_axis().label(table.column_number(column))
        )
    };
    Ok(ids
        .iter()
        .zip(items)
        .map(|(id, &column)| {
            if is_repeated(id) {
                detail::id_in(id, place(column))
            } else {
                id.clone()
            }
        })
        .collect())
}

fn place_of_column(table: &Table, plan: &TablePlan<'_>, column: usize) -> exam::Place {
    table.place_of(plan.header.map_or(0, |(row, _)| row), column)
}

/// What the statement rows say of one item, whose cell in each row `stated` gives.
fn key_rows(
    rows: &Rows,
    stated: impl Fn(usize) -> Option<Stated>,
) -> Result<Vec<KeyRow>, Diagnostic> {
    let mut key_rows: Vec<KeyRow> = Vec::new();
    for statement in &rows.statements {
        let Some(stated) = stated(statement.row) else {
            continue;
        };
        let same_version = key_rows
            .iter()
            .filter(|earlier| earlier.version == statement.version);
        let earlier = same_version
            .filter_map(|earlier| earlier.stated(statement.property))
            .next_back();
        if earlier.is_some_and(|earlier| !earlier.eq_ignore_ascii_case(&stated.text))
            && matches!(statement.property, Property::Key | Property::Points)
            && !(statement.property == Property::Points && words::number(&stated.text) == Some(0.0))
        {
            let starts_a_list = rows
                .students
                .first()
                .is_some_and(|&first| first < statement.row)
                && rows
                    .students
                    .last()
                    .is_some_and(|&last| last > statement.row);
            let purpose = statement.property.purpose().words();
            let problem = if starts_a_list {
                PlanProblem::SecondListWithOwnKey { purpose }
            } else {
                PlanProblem::RowsDisagree { purpose }
            };
            return Err(stated.place.has(problem));
        }
        key_rows.push(KeyRow::in_answers(
            statement.version.clone(),
            statement.property,
            stated,
        ));
    }
    Ok(key_rows)
}
