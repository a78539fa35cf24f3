//! Reads the text of answers and keys as [`Item`]s.

mod credited;
mod labels;
mod lettered;
mod lettering;
pub(crate) mod notation;
mod odd_entries;
mod points;
mod prescored;
mod tallied;
mod worded;

use exam::{Answer, Award, Diagnostic, Item, Key, Marking, Options, Response, Test};
use itertools::Itertools;
use odd_entries::{check_cells, report_odd_entries};
use points::{ItemPoints, default_points};
use prescored::points_only;
pub(crate) use prescored::read_as_points;
use tallied::{StatedOptions, Tallied, stated_options};

use crate::draft::{Draft, DraftItem, Entry, Vocabulary};
use crate::key_table::KeyRow;
use crate::{Reading, Refusal};

/// An item with its answers read, and its keys in the order stated.
struct Understood {
    options: Options,
    /// One for each entry.
    answers: Vec<Answer>,
    keys: Vec<Key>,
    /// Entries that might have been meant as an answer, and entries that are plainly some code.
    unreadable: Vec<usize>,
    strays: Vec<usize>,
}

pub(crate) fn interpret(mut draft: Draft, reading: &Reading) -> Result<Test, Refusal> {
    let mut problems = Vec::new();
    let mut tallied = Vec::new();
    for item in &draft.items {
        problems.extend(check_cells(&draft.test, item).err());
        let stated = stated_options(item).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        tallied.push(Tallied { draft: item, counts: item.counts(), stated, reading });
    }
    let lettering = lettering::Lettering::of(if draft.vocabulary == Vocabulary::Typed { &tallied } else { &[] });
    problems.extend(lettering.check_numbers(&tallied).err());
    let understand = |(index, item): (usize, &Tallied<'_>)| match draft.vocabulary {
        Vocabulary::Points => points_only(item),
        Vocabulary::OptionTexts { separator } => worded::understand(item, separator),
        Vocabulary::Typed => match lettering.notations[index] {
            Some(notation) => lettered::understand(item, notation, &lettering),
            None => worded::understand(item, worded::TYPED),
        },
    };
    let (mut understood, refused): (Vec<Understood>, Vec<Diagnostic>) =
        tallied.iter().enumerate().map(understand).partition_result();
    if problems.is_empty() {
        problems = refused;
    }
    if !problems.is_empty() {
        return Err(Refusal { problems, blank_key_table: None });
    }
    worded::share_option_counts(&mut understood, |index| {
        draft.vocabulary != Vocabulary::Typed || lettering.notations[index].is_none()
    });
    for (item, understood) in tallied.iter().zip(&understood) {
        draft.test.diagnostics.extend(worded::doubts(item, understood));
    }
    report_odd_entries(&mut draft.test, &tallied, &understood);

    let default_points = default_points(&mut draft);
    let items = std::mem::take(&mut draft.items);
    draft.test.items = items
        .into_iter()
        .zip(understood)
        .map(|(item, understood)| finish(item, understood, default_points))
        .collect::<Result<_, _>>()?;
    Ok(draft.test)
}

fn finish(item: DraftItem, understood: Understood, default_points: f64) -> Result<Item, Diagnostic> {
    let points = ItemPoints::of(&item, understood.options.labels().is_empty(), default_points)?;
    let marking = |key: Option<&Key>, points| Marking { key: key.cloned().unwrap_or(Key::Unknown), points };
    let response = |(entry, answer): (&Entry, Answer)| {
        let award = |given| {
            if entry.adjusted { Award::Adjusted { points: given } } else { Award::Exported(given / points.exported) }
        };
        Response { answer, award: entry.points.get().map(award), text: entry.text.clone(), column: entry.column }
    };
    let mut responses: Vec<Response> = item.entries.iter().zip(understood.answers).map(response).collect();
    responses[0] = Response::NOT_SHOWN;

    let last = |field: fn(&KeyRow) -> &Option<String>| item.key_rows.iter().rev().find_map(|row| field(row).clone());
    Ok(Item {
        text: item.text.clone().or(last(|row| &row.text)),
        topic: last(|row| &row.topic),
        reason: last(|row| &row.reason),
        decision: last(|row| &row.decision),
        options: understood.options,
        marking: marking(understood.keys.last(), points.in_force),
        original: marking(understood.keys.first(), points.original),
        exported_penalty: (0.0 - item.awards().fold(0.0, f64::min)) / points.exported,
        responses,
        id: item.id,
        printings: item.printings,
        codes: item.codes,
        rows: item.rows,
    })
}
