//! R/exams' nops_eval.csv, in which answers and solutions are flags such as `01010`.

use exam::{Diagnostic, Purpose, Text};
use itertools::Itertools;
use wording::problem::ExportProblem;

use super::export::{self, Export};
use super::keyed_rows::{self, Printed, Slot, first_column, slots};
use crate::cell::notation::ticked;
use crate::cell::words::number;
use crate::draft::item::DraftItem;
use crate::draft::{Draft, Vocabulary};
use crate::layout::sheet::Sheet;

const HEADINGS: [&str; 3] = ["answer#", "solution#", "points#"];

pub(crate) fn recognises(sheet: &Sheet<'_>) -> bool {
    !slots(sheet, HEADINGS).is_empty() && sheet.has("check1")
}

pub(crate) fn read(sheet: &Sheet<'_>) -> Result<Draft, Diagnostic> {
    let (table, slots, total) = (sheet.table, slots(sheet, HEADINGS), sheet.column("points"));
    // The register's third column is an account, whatever it is called.
    let about = (0..sheet.column("exam").unwrap_or(first_column(&slots)))
        .filter(|&column| column == 0 || sheet.slugs[column] != "id");
    let mut export = Export::new(sheet, about, Vocabulary::Typed, |row, sitting| {
        sitting.stated_total = number(table.optional(row, total)).into();
        Ok(())
    })?;
    export.draft.responses.has_retakes = false;
    let checks = (1..=slots.len())
        .map(|slot| sheet.column(&format!("check{slot}")))
        .collect_vec();
    export.account(Purpose::Total, total);
    export.account(Purpose::Earned, checks.iter().flatten().copied());
    // The check is the share earned, rounded, so the largest shows best what an item is worth.
    let worth = |(slot, check): (&Slot, &Option<usize>)| {
        let shares = export.rows.iter().filter_map(|&row| {
            Some((
                number(table.optional(row, *check))?,
                number(table.text(row, slot.points))?,
            ))
        });
        shares
            .filter(|&(share, _)| share > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(share, points)| (points / share * 100.0).round() / 100.0)
    };
    let worths = slots.iter().zip(&checks).map(worth).collect_vec();
    let cells = || export.rows.iter().copied().cartesian_product(&slots);
    let has_leading_zero = |flags: &str| flags.starts_with('0') && flags.len() > 1;
    let shortened = cells().find(|(row, slot)| table.text(*row, slot.answer).len() < 5);
    if let Some((row, slot)) = shortened
        .filter(|_| !cells().any(|(row, slot)| has_leading_zero(table.text(row, slot.key))))
    {
        let note = table
            .place_of(row, slot.answer)
            .has(ExportProblem::SolutionsLost);
        export.draft.provenance.diagnostics.push(note);
        return points_only(export, &slots, &worths);
    }
    let printed = |row: usize, slot: usize| {
        let solution = table.text(row, slots[slot].key);
        let key = ticked(solution, 0);
        Printed {
            options: if key.is_empty() {
                "marked".into()
            } else {
                solution.len().max(2).to_string().into()
            },
            key,
            worth: worths[slot]
                .map(|worth| worth.to_string().into())
                .unwrap_or_default(),
        }
    };
    // Every sheet has its own exam number, so only the solutions tell papers apart.
    keyed_rows::read(
        export,
        &slots,
        |_| Text::default(),
        |flags| ticked(flags, 5),
        printed,
    )
}

/// Once its zeros are gone, a solution no longer shows which option it means.
fn points_only(
    mut export: Export<'_>,
    slots: &[Slot],
    worths: &[Option<f64>],
) -> Result<Draft, Diagnostic> {
    let (sheet, table) = (export.sheet, export.sheet.table);
    export.account(Purpose::Earned, slots.iter().map(|slot| slot.points));
    for (slot, &maximum) in slots.iter().zip(worths) {
        export.add(
            DraftItem {
                maximum,
                ..DraftItem::new(export.next_id(), sheet.place(slot.answer))
            },
            |row| {
                export::entry(
                    sheet,
                    row,
                    ticked(table.text(row, slot.answer), 5),
                    slot.answer,
                    slot.points,
                )
                .map(Some)
            },
        )?;
    }
    let solutions = |&row: &usize| {
        slots
            .iter()
            .map(|slot| table.text(row, slot.key))
            .collect_vec()
    };
    let papers_differ = !export.rows.iter().map(solutions).all_equal();
    let mut draft = export.finish();
    (
        draft.vocabulary,
        draft.is_pooled,
        draft.paper.by_position_only,
    ) = (Vocabulary::Points, papers_differ, papers_differ);
    Ok(draft)
}
