//! From a draft to a test: the steps that every layout shares.

pub(crate) mod excusals;
pub(crate) mod missing_keys;
pub(crate) mod versions;

use exam::{Kind, SourceKind, Test};
use wording::problem::PlanProblem;

use crate::companions::Companions;
use crate::companions::adjustments::{self, Adjustments};
use crate::companions::key_table::{KeyTables, attach};
use crate::companions::roster::Roster;
use crate::draft::Draft;
use crate::file::headed_table::HeadedTable;
use crate::grid::limits;
use crate::grid::table::Table;
use crate::items;
use crate::refusal::Refusal;
use crate::settings::Reading;
use missing_keys::{remove_blank_keys, require_keys};

pub(crate) fn resolve(
    mut draft: Draft,
    keys: KeyTables,
    adjustments_sheet: Option<Table>,
    reading: &Reading,
    companions: &Companions<'_>,
) -> Result<Test, Refusal> {
    let sittings = draft.responses.sittings.len();
    if sittings == 0 {
        return Err(draft.provenance.place.has(PlanProblem::NoStudents).into());
    }
    let answers = draft
        .items
        .iter()
        .map(|item| item.codes.iter().filter(|&&code| code != 0).count())
        .sum();
    limits::check_sparse(
        &draft.provenance.place,
        sittings * draft.items.len(),
        answers,
    )?;
    draft
        .items
        .iter_mut()
        .for_each(|item| item.codes.resize(sittings, 0));
    draft.provenance.sources.extend(
        companions
            .keys
            .iter()
            .map(|file| file.source(SourceKind::Key)),
    );
    for (kind, file) in [
        (SourceKind::Adjustments, companions.adjustments),
        (SourceKind::Roster, companions.roster),
    ] {
        draft
            .provenance
            .sources
            .extend(file.map(|file| file.source(kind)));
    }
    draft.provenance.key_table = keys.shape;
    draft.provenance.diagnostics.extend(keys.notes);
    draft.remarks.on_other_sheets.extend(keys.remarks);

    if let Some(roster) = companions.roster {
        Roster::read(roster)?.apply(&mut draft.responses, &mut draft.provenance);
    }
    let in_file = companions
        .adjustments
        .map(|file| HeadedTable::first_table(file, &mut draft.provenance.diagnostics));
    let tables = adjustments_sheet.into_iter().chain(in_file.transpose()?);
    let adjustments = tables
        .map(Adjustments::read)
        .collect::<Result<Vec<_>, _>>()?;
    for adjustments in &adjustments {
        adjustments.apply_versions(&mut draft)?;
    }
    let by_item = if versions::are_versioned(&draft, &keys.rows)? {
        versions::pool(&mut draft, keys.rows)?
    } else {
        keys.rows
    };
    attach(&mut draft, by_item, reading.plan.names_items())?;
    for item in draft.items.iter_mut().filter(|item| !item.rows.is_empty()) {
        item.rows.resize(sittings, 0);
    }
    draft
        .items
        .iter_mut()
        .for_each(items::split_off_part_credit);
    excusals::apply(&mut draft);
    if !reading.is_omit_code("n/a") {
        draft
            .provenance
            .diagnostics
            .extend(excusals::runs_of_not_applicable(&draft));
    }
    remove_blank_keys(&mut draft, reading);
    items::read_as_points(&mut draft, reading)?;
    require_keys(&mut draft)?;
    if !reading.ignore_notes {
        crate::remarks::check(&draft, reading)?;
    }
    for adjustments in &adjustments {
        adjustments.apply_answers(&mut draft)?;
    }
    let test = items::interpret(draft, reading)?;
    adjustments::check(&test)?;
    let keyed = || test.items().iter().filter(|item| item.kind != Kind::Marked);
    if reading.correct.is_some_and(|correct| {
        correct > 1.0 && keyed().count() > 0 && keyed().all(|item| item.marking.points == correct)
    }) {
        return Err(test.provenance.place.has(PlanProblem::PointsTwice).into());
    }
    Ok(test)
}
