//! Reads the text of answers and keys as [`Item`]s.

mod credited;
mod extras;
mod implausible;
mod kinds;
mod labels;
mod lettered;
mod lettering;
mod misspelt;
mod numbers;
mod odd_entries;
mod points;
mod prescored;
mod spelling;
mod tallied;
pub(crate) mod understood;
mod worded;

use std::collections::HashMap;

use exam::{
    Answer, Answers, Award, Diagnostic, Item, Kind, Marking, Paper, PointsFrom, Provenance,
    Response, Responses, Test, Usage,
};
use itertools::Itertools;
use wording::problem::{InputProblem, ItemProblem};

use crate::draft::item::{DraftItem, Entry};
use crate::draft::key_row::KeyRow;
use crate::draft::{Draft, Vocabulary};
use crate::refusal::Refusal;
use crate::settings::Reading;
pub(crate) use extras::split_off_part_credit;
pub(crate) use kinds::is_essay;
use odd_entries::{check_cells, report_odd_entries};
use points::{ItemPoints, Sharing};
use prescored::points_only;
pub(crate) use prescored::read_as_points;
pub(crate) use tallied::stated_kind;
use tallied::{StatedOptions, Tallied, stated_options};
use understood::Understood;

pub(crate) fn interpret(mut draft: Draft, reading: &Reading) -> Result<Test, Refusal> {
    let mut problems = Vec::new();
    let keys = draft
        .items
        .iter()
        .flat_map(|item| &item.key_rows)
        .filter_map(|row| Some(row.key.as_ref()?.text.as_str()));
    let test_keys = keys.unique().collect_vec();
    let mut tallied = Vec::new();
    for item in &draft.items {
        problems.extend(check_cells(&draft, item).err());
        let stated = stated_options(item).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        tallied.push(Tallied {
            draft: item,
            counts: item.counts(),
            stated,
            reading,
            test_keys: &test_keys,
        });
    }
    let lettering = lettering::Lettering::of(if draft.vocabulary == Vocabulary::Typed {
        &tallied
    } else {
        &[]
    });
    problems.extend(lettering.check_numbers(&tallied).err());
    let understand = |(index, item): (usize, &Tallied<'_>)| match draft.vocabulary {
        _ if item.draft.holds_points
            || item.draft.kind == Some(Kind::Marked) && item.real_keys().next().is_none() =>
        {
            points_only(item)
        }
        Vocabulary::Points => points_only(item),
        _ if item.is_number() && item.real_keys().next().is_some() => numbers::understand(item),
        Vocabulary::OptionTexts { separator } => worded::understand(item, separator),
        Vocabulary::Typed => match lettering.notations[index] {
            // V, F, K and O pass for lettered options until a key in words shows otherwise.
            Some(notation) => lettered::understand(item, notation, &lettering).or_else(|problem| {
                if is_keyed_in_words(item) {
                    worded::understand(item, worded::TYPED)
                } else {
                    Err(problem)
                }
            }),
            None => worded::understand(item, worded::TYPED),
        },
    };
    let (mut understood, refused): (Vec<Understood>, Vec<Diagnostic>) = tallied
        .iter()
        .enumerate()
        .map(understand)
        .partition_result();
    if problems.is_empty() {
        problems = refused;
    }
    if !problems.is_empty() {
        return Err(Refusal {
            problems,
            blank_key_table: None,
        });
    }
    worded::share_option_counts(&mut understood, |index| {
        draft.vocabulary != Vocabulary::Typed || lettering.notations[index].is_none()
    });
    problems.extend(implausible::check(&tallied, &understood).err());
    let doubts = tallied
        .iter()
        .zip(&understood)
        .filter_map(|(item, understood)| misspelt::doubts(item, understood));
    let (mistakes, warnings): (Vec<Diagnostic>, Vec<Diagnostic>) =
        doubts.partition(|doubt| doubt.severity() == exam::Severity::Error);
    problems.extend(mistakes);
    if !problems.is_empty() {
        return Err(Refusal {
            problems,
            blank_key_table: None,
        });
    }
    draft.provenance.diagnostics.extend(warnings);
    report_odd_entries(
        &draft.name,
        &mut draft.responses.sittings,
        &mut draft.provenance,
        &tallied,
        &understood,
    );

    let sharing = Sharing::settle(&mut draft);
    let states_points = |item: &DraftItem| {
        item.maximum.is_some() || item.key_rows.iter().any(|row| row.points.is_some())
    };
    let is_out_of_unknown = |(item, understood): (&DraftItem, &Understood)| {
        !states_points(item)
            && item.highest_award() > 0.0
            && kinds::kind(item, understood, item.highest_award()) == Kind::Marked
    };
    let only_deducts = |item: &&DraftItem| {
        item.holds_points
            && !states_points(item)
            && item.highest_award() == 0.0
            && item.awards().any(|points| points < 0.0)
            && item.kind == Some(Kind::Marked)
    };
    if let Some(item) = draft.items.iter().find(only_deducts) {
        return Err(item
            .place
            .has(ItemProblem::OnlyDeductions {
                item: item.id.clone(),
            })
            .into());
    }
    if draft.items.iter().zip(&understood).any(is_out_of_unknown) {
        draft.paper.points_from = PointsFrom::HighestEarned;
    }
    for (item, understood) in draft.items.into_iter().zip(understood) {
        let (item, answers) = finish(item, understood, sharing)?;
        draft.paper.items.push(item);
        draft.responses.answers.push(answers);
    }
    // "Core" and "core" are one section.
    let mut spellings: HashMap<String, String> = HashMap::new();
    for section in draft
        .paper
        .items
        .iter_mut()
        .filter_map(|item| item.section.as_mut())
    {
        *section = spellings
            .entry(section.to_lowercase())
            .or_insert(section.clone())
            .clone();
    }
    assemble(draft.name, draft.paper, draft.responses, draft.provenance)
}

/// Parts that do not fit together are a fault of the reader's, and not of the file.
pub(crate) fn assemble(
    name: String,
    paper: Paper,
    responses: Responses,
    provenance: Provenance,
) -> Result<Test, Refusal> {
    let place = provenance.place.clone();
    Test::new(name, paper, responses, provenance).map_err(|fault| {
        place
            .has(InputProblem::Panic)
            .with_detail(fault.to_string())
            .into()
    })
}

fn is_keyed_in_words(item: &Tallied<'_>) -> bool {
    let is_usual_option =
        |text: &str| matches!(text.as_bytes(), [b'A'..=b'E' | b'a'..=b'e' | b'0'..=b'9']);
    item.known_options().is_none()
        && item
            .real_keys()
            .all(|key| key.chars().all(char::is_alphabetic))
        && item.written().next().is_some()
        && !item
            .written()
            .any(|(entry, _)| is_usual_option(&entry.text))
}

fn finish(
    item: DraftItem,
    understood: Understood,
    sharing: Sharing,
) -> Result<(Item, Answers), Diagnostic> {
    let points = ItemPoints::of(&item, understood.options.labels().is_empty(), sharing)?;
    let (kind, visibility) = (
        kinds::kind(&item, &understood, points.exported),
        kinds::visibility(&item),
    );
    let keyed_rows = || item.key_rows.iter().filter(|row| row.key.is_some());
    let in_force = Marking {
        key: understood.keys.last().cloned().unwrap_or_default(),
        points: points.in_force,
        part_credit: extras::part_credit(&item, keyed_rows().next_back(), &understood.options)?,
        usage: extras::usage(&item, &item.key_rows)?,
    };
    // What is stated after the first key is a correction, and so is all that an export did not
    // know.
    let first_key = item
        .key_rows
        .iter()
        .position(|row| row.key.is_some())
        .filter(|_| !item.has_exported_points());
    let own_rows = item
        .key_rows
        .iter()
        .take_while(|row| row.in_answers)
        .count();
    let original = Marking {
        key: understood.keys.first().cloned().unwrap_or_default(),
        points: points.original,
        part_credit: extras::part_credit(
            &item,
            keyed_rows().next().filter(|_| first_key.is_some()),
            &understood.options,
        )?,
        usage: extras::usage(
            &item,
            &item.key_rows[..own_rows.max(first_key.map_or(0, |row| row + 1))],
        )?,
    };
    // A pretest item is often given no points, which would leave it without statistics too.
    let with_statistics = |marking: Marking| match marking {
        Marking {
            usage: Usage::Pretest,
            points: 0.0,
            ..
        } => Marking {
            points: 1.0,
            ..marking
        },
        _ => marking,
    };
    let response = |(entry, answer): (&Entry, Answer)| {
        let award = |given| {
            if entry.adjusted {
                Award::Adjusted { points: given }
            } else {
                Award::Exported(given / points.exported)
            }
        };
        Response {
            answer,
            award: entry.points.get().map(award),
            text: entry.text.clone(),
            column: entry.column,
        }
    };
    let mut responses: Vec<Response> = item
        .entries
        .iter()
        .zip(understood.answers)
        .map(response)
        .collect();
    responses[0] = Response::NOT_SHOWN;

    let last = |field: fn(&KeyRow) -> &Option<String>| {
        item.key_rows
            .iter()
            .rev()
            .find_map(|row| field(row).clone())
    };
    let finished = Item {
        text: item.text.clone().or(last(|row| &row.text)),
        topic: last(|row| &row.topic),
        section: last(|row| &row.section),
        joined_from: None,
        reason: last(|row| &row.reason),
        decision: last(|row| &row.decision),
        kind,
        visibility,
        options: understood.options,
        unstated: understood.unstated,
        marking: with_statistics(in_force),
        original: with_statistics(original),
        exported_penalty: (0.0 - item.awards().fold(0.0, f64::min)) / points.exported,
        id: item.id,
        printings: item.printings,
    };
    Ok((
        finished,
        Answers {
            distinct: responses,
            codes: item.codes,
            rows: item.rows,
        },
    ))
}
