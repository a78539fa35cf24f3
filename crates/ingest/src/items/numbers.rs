//! Items whose answer is a number.

use exam::{Answer, Diagnostic, Key, Options, Unstated};
use itertools::Itertools;
use wording::problem::ItemProblem;

use super::tallied::Tallied;
use super::understood::Understood;
use crate::cell::{notation, numeric, words};
use crate::draft::item::Entry;
use crate::draft::key_row::Stated;

pub(super) fn understand(item: &Tallied<'_>) -> Result<Understood, Diagnostic> {
    let keys: Vec<Key> = item
        .keys()
        .map(|(stated, _)| key(item, stated))
        .try_collect()?;
    let answer = |entry: &Entry| {
        if notation::is_blank(&entry.text) || item.is_omit_code(&entry.text) {
            return Answer::Omitted;
        }
        // Each number has one spelling, so that 0.50 and .5 count as the same answer.
        let number = numeric::readings(&entry.text)
            .first()
            .and_then(|text| text.parse::<f64>().ok());
        Answer::Written(number.map_or_else(
            || words::fold(&entry.text),
            |number| number.to_string().into(),
        ))
    };
    let is_ambiguous = |entry: &Entry| {
        let readings = numeric::readings(&entry.text);
        // A word that may have been meant to excuse the student is not simply a wrong number.
        let word = words::slug(&entry.text);
        let may_excuse = word == "ex"
            || ["exc", "exus", "exem"]
                .iter()
                .any(|start| word.starts_with(start));
        may_excuse && !notation::is_blank(&entry.text)
            || keys.last().is_some_and(|key| {
                !readings
                    .iter()
                    .map(|number| key.has_number(number))
                    .all_equal()
            })
    };
    Ok(Understood {
        options: Options::ShortAnswer,
        answers: item.draft.entries.iter().map(answer).collect(),
        unreadable: item.draft.entries.iter().positions(is_ambiguous).collect(),
        strays: Vec::new(),
        unstated: Unstated::default(),
        keys,
    })
}

fn key(item: &Tallied<'_>, stated: &Stated) -> Result<Key, Diagnostic> {
    let as_number = || {
        let ranges = stated
            .text
            .split('|')
            .map(numeric::range)
            .collect::<Option<_>>()?;
        Some(Key::Number {
            ranges,
            text: stated.text.clone(),
        })
    };
    Key::special(&stated.text)
        .or_else(as_number)
        .ok_or_else(|| {
            let problem = ItemProblem::KeyIsNoNumber {
                item: item.draft.id.clone(),
            };
            stated.place.has(problem).found(&stated.text)
        })
}
