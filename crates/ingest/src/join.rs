//! One exam that came as several files, such as a scan and a sheet of essay marks.

use std::collections::HashSet;

use exam::{
    Adjustment, Answer, Answers, Diagnostic, Hold, Item, ItemId, Paper, PointsFrom, Provenance,
    Replaced, Responses, Sitting, SittingId, SourceKind, Status, StudentKey, Test,
};
use itertools::Itertools;
use wording::problem::CompanionProblem;

use crate::resolve::excusals::excusal;

/// Adds the items of `part` to a test, matching the students by their IDs.
pub(crate) fn join(
    paper: &mut Paper,
    responses: &mut Responses,
    provenance: &mut Provenance,
    part: Test,
) -> Result<(), Diagnostic> {
    let place = part.provenance.place.clone();
    if let Some(item) = part
        .items()
        .iter()
        .find(|item| paper.items.iter().any(|own| own.id == item.id))
    {
        return Err(place.has(CompanionProblem::PartRepeatsItem {
            item: item.id.clone(),
        }));
    }
    if responses.is_anonymous || part.responses().is_anonymous {
        return Err(place.has(CompanionProblem::PartWithoutIds));
    }
    let (matches, excused_from_first) = match_students(responses, &part);
    for sitting in excused_from_first {
        let row = provenance.place_of_row(&responses.sittings[sitting]);
        for (id, item) in ItemId::first(paper.items.len()).zip(&paper.items) {
            responses.answers[id].codes[sitting] = 0;
            responses
                .adjustments
                .push(excusal(sitting, id, &item.id, row.clone()));
        }
    }
    for (sitting, &found) in SittingId::first(matches.len()).zip(&matches) {
        let Some(found) = found.filter(|&found| part.sittings()[found].status == Status::Excused)
        else {
            continue;
        };
        for (index, item) in (paper.items.len()..).zip(part.items()) {
            let place = part.provenance.place_of_row(&part.sittings()[found]);
            responses
                .adjustments
                .push(excusal(sitting, ItemId::new(index), &item.id, place));
        }
    }
    let is_excused = |row: &SittingId| part.sittings()[*row].status == Status::Excused;
    let matches = matches
        .into_iter()
        .map(|found| found.filter(|row| !is_excused(row)))
        .collect_vec();
    let (_, part_paper, part_responses, part_provenance) = part.into_parts();
    let first_item = paper.items.len();
    for (item, answers) in part_paper.items.into_iter().zip(&part_responses.answers) {
        let row = |found: SittingId| {
            answers
                .rows
                .get(found.index())
                .copied()
                .unwrap_or(part_responses.sittings[found].row)
        };
        responses.answers.push(Answers {
            distinct: answers.distinct.clone(),
            codes: matches
                .iter()
                .map(|found| found.map_or(0, |found| answers.codes[found]))
                .collect(),
            rows: matches.iter().map(|found| found.map_or(0, row)).collect(),
        });
        // The sections of both files go by the first's spelling.
        let spelt = |section: String| {
            let mut known = paper.items.iter().filter_map(|own| own.section.clone());
            known
                .find(|own| own.to_lowercase() == section.to_lowercase())
                .unwrap_or(section)
        };
        let section = item.section.clone().map(spelt);
        paper.items.push(Item {
            joined_from: Some(place.clone()),
            section,
            ..item
        });
    }
    for change in part_responses.adjustments {
        let replaced = change.replaced.map(|old| Replaced {
            item: ItemId::new(first_item + old.item.index()),
            ..old
        });
        let sittings = matches
            .iter()
            .positions(|&found| found == Some(change.sitting));
        responses
            .adjustments
            .extend(sittings.map(|sitting| Adjustment {
                sitting: SittingId::new(sitting),
                replaced,
                ..change.clone()
            }));
    }
    if part_paper.points_from == PointsFrom::HighestEarned {
        paper.points_from = PointsFrom::HighestEarned;
    }
    paper.in_order = false;
    provenance.diagnostics.extend(part_provenance.diagnostics);
    let own_file = part_provenance
        .sources
        .into_iter()
        .filter(|source| source.kind == SourceKind::Answers);
    provenance
        .sources
        .extend(own_file.map(|source| exam::Source {
            kind: SourceKind::Part,
            ..source
        }));
    Ok(())
}

fn has_sat(sitting: &Sitting, answers: &[Answers], id: SittingId) -> bool {
    let is_given = |answers: &Answers| {
        let response = answers.of(id);
        !matches!(response.answer, Answer::Omitted | Answer::NotShown)
            || response.award.is_some() && !response.text.is_empty()
    };
    match sitting.status {
        Status::Unstated => answers.iter().any(is_given),
        Status::Submitted | Status::NoKey => true,
        Status::Unfinished | Status::Absent | Status::Excused => false,
    }
}

/// For each sitting of the test, the student's row in the part. Whoever sat only one of them gets
/// no mark, unless they are excused from the other. Also gives those who sat only the part for that
/// reason.
fn match_students(
    responses: &mut Responses,
    part: &Test,
) -> (Vec<Option<SittingId>>, Vec<SittingId>) {
    let sat_part = |id: SittingId| has_sat(&part.sittings()[id], &part.responses().answers, id);
    let listed = part
        .sitting_ids()
        .filter(|&id| sat_part(id) || part.sittings()[id].status == Status::Excused);
    let mut by_student = listed.into_group_map_by(|&id| StudentKey::of(&part.sittings()[id].id));
    let in_part: HashSet<StudentKey> = part
        .sittings()
        .iter()
        .map(|sitting| StudentKey::of(&sitting.id))
        .collect();
    // An excusal in the adjustments is from the whole exam, and one in a file only from that file.
    let has_adjustment = |id: SittingId| {
        responses
            .adjustments
            .iter()
            .any(|change| change.sitting == id)
    };
    let (mut matches, mut excused_from_first) = (Vec::new(), Vec::new());
    for (id, sitting) in SittingId::first(responses.sittings.len()).zip(&mut responses.sittings) {
        let rows = by_student
            .get(&StudentKey::of(&sitting.id))
            .filter(|_| !sitting.id.is_empty());
        let found = rows.and_then(|rows| rows.iter().copied().find(|&row| sat_part(row)));
        let hold = match (has_sat(sitting, &responses.answers, id), found) {
            (true, _) if rows.is_some_and(|rows| rows.len() > 1) => Some(Hold::DuplicateId),
            (true, Some(found))
                if exam::names::names_disagree(&sitting.name, &part.sittings()[found].name) =>
            {
                Some(Hold::MissingPart)
            }
            (true, Some(found)) => part.sittings()[found].hold,
            (true, None) if rows.is_some() => None,
            (true, None) if in_part.contains(&StudentKey::of(&sitting.id)) => Some(Hold::Ungraded),
            (true, None) => Some(Hold::MissingPart),
            (false, Some(found)) if sitting.status == Status::Excused && !has_adjustment(id) => {
                excused_from_first.push(id);
                sitting.status = Status::Submitted;
                part.sittings()[found].hold
            }
            (false, Some(_)) if !matches!(sitting.status, Status::Excused | Status::Unfinished) => {
                sitting.status = Status::Submitted;
                Some(Hold::MissingPart)
            }
            (false, _) => None,
        };
        sitting.hold = sitting.hold.or(hold);
        matches.push(found.or(rows.and_then(|rows| rows.first().copied())));
    }
    for sitting in responses
        .sittings
        .iter()
        .filter(|sitting| !sitting.id.is_empty())
    {
        by_student.remove(&StudentKey::of(&sitting.id));
    }
    for found in by_student
        .into_values()
        .flatten()
        .filter(|&row| sat_part(row))
        .sorted()
    {
        let Sitting { id, name, .. } = part.sittings()[found].clone();
        responses
            .missing
            .retain(|person| StudentKey::of(&person.id) != StudentKey::of(&id));
        responses.sittings.push(Sitting {
            id,
            name,
            status: Status::Submitted,
            hold: Some(Hold::MissingPart),
            ..Sitting::default()
        });
        for answers in &mut responses.answers {
            answers.codes.push(0);
            answers.rows.extend(answers.rows.first().map(|_| 0));
        }
        responses
            .attributes
            .iter_mut()
            .for_each(|attribute| attribute.codes.push(0));
        matches.push(Some(found));
    }
    (matches, excused_from_first)
}
