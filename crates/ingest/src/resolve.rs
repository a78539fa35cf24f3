//! From a draft to a test: the steps that every layout shares.

use exam::text::{counted, shortened, some_of};
use exam::{Diagnostic, SourceKind, Test};
use itertools::Itertools;

use crate::adjustments::{self, Adjustments};
use crate::draft::{Draft, Question};
use crate::key_table::{KeyRow, KeyTables, Names};
use crate::roster::Roster;
use crate::{Companions, Reading, Refusal, items, limits, versions, words};

pub(crate) fn resolve(
    mut draft: Draft,
    keys: KeyTables,
    reading: &Reading,
    companions: &Companions<'_>,
) -> Result<Test, Refusal> {
    let sittings = draft.test.sittings.len();
    if sittings == 0 {
        return Err(draft
            .test
            .place
            .error(
                "There are no students under the header.",
                "Add a row for each student, or export the results again after the test.",
            )
            .into());
    }
    let answers = draft.questions.iter().map(|question| question.codes.iter().filter(|&&code| code != 0).count()).sum();
    limits::check(
        &draft.test.place,
        "students times items for this many answers",
        sittings * draft.questions.len(),
        limits::sparse_cells(answers),
    )?;
    draft.questions.iter_mut().for_each(|question| question.codes.resize(sittings, 0));
    draft.test.sources.extend(companions.keys.iter().map(|file| file.source(SourceKind::Key)));
    for (kind, file) in [(SourceKind::Adjustments, companions.adjustments), (SourceKind::Roster, companions.roster)] {
        draft.test.sources.extend(file.map(|file| file.source(kind)));
    }
    draft.test.key_table = keys.form;
    draft.test.diagnostics.extend(keys.notes);

    if let Some(roster) = companions.roster {
        Roster::read(roster)?.apply(&mut draft.test);
    }
    let adjustments = companions.adjustments.map(Adjustments::read).transpose()?;
    if let Some(adjustments) = &adjustments {
        adjustments.apply_versions(&mut draft)?;
    }
    let by_item =
        if versions::are_versioned(&draft, &keys.rows)? { versions::pool(&mut draft, keys.rows)? } else { keys.rows };
    attach(&mut draft, by_item)?;
    for question in draft.questions.iter_mut().filter(|question| !question.rows.is_empty()) {
        question.rows.resize(sittings, 0);
    }
    items::read_as_points(&mut draft)?;
    require_keys(&mut draft)?;
    if let Some(adjustments) = &adjustments {
        adjustments.apply_answers(&mut draft)?;
    }
    let test = items::interpret(draft, reading)?;
    adjustments::check(&test)?;
    Ok(test)
}

/// Gives each row of the key table to the item that it names.
fn attach(draft: &mut Draft, rows: Vec<KeyRow>) -> Result<(), Refusal> {
    let names = Names::of_questions(&draft.questions, !draft.is_pooled);
    let mut problems = Vec::new();
    for row in rows {
        let name = row.item.clone().unwrap_or_else(|| row.position.unwrap_or(0).to_string().into());
        match names.find(&name).filter(|_| row.item.is_some() || !draft.is_pooled) {
            Some(index)
                if row.is_shared
                    && row.key.is_some()
                    && draft.questions[index].key_rows.iter().any(|own| own.in_answers && own.key.is_some()) =>
            {
                problems.push(row.place.error(
                    "The workbook has several tests with their own keys, and this row does not say which it corrects.",
                    "Add a column headed sheet to the key table.",
                ));
            }
            Some(index) => draft.questions[index].key_rows.push(row),
            // Brightspace's own key lists questions that nobody drew.
            None if row.in_answers => {}
            None if draft.is_pooled && words::is_position(&name) => {
                let cause =
                    format!("\"{name}\" is only a position, which held different questions for different students.");
                problems.push(row.place.error(
                    cause,
                    "Name the item by the ID that `itemwise check` lists, or by its text; or give the version as well.",
                ));
            }
            None => {
                let known = some_of(draft.questions.iter().map(|question| &question.id), 4);
                problems.push(row.place.error(
                    format!("The answers have no single item called \"{}\".", shortened(&name, 60)),
                    format!("Correct the name. The items are {known}."),
                ));
            }
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Refusal { problems, blank_key_table: None }) }
}

fn has_key(question: &Question) -> bool {
    let is_dropped = |row: &KeyRow| row.points.as_ref().is_some_and(|points| words::number(&points.text) == Some(0.0));
    question.has_exported_points()
        || !question.accepted.is_empty()
        || question.key_rows.iter().any(|row| row.key.is_some() || is_dropped(row))
}

/// Drops unused columns, and refuses answers that nothing can score.
fn require_keys(draft: &mut Draft) -> Result<(), Refusal> {
    let written = |question: &Question| {
        question
            .counts()
            .into_iter()
            .zip(&question.entries)
            .filter(|(_, entry)| !items::notation::is_blank(&entry.text))
            .map(|(count, _)| count)
            .sum::<usize>()
    };
    let earns_something = |question: &Question| {
        question.maximum.is_some_and(|points| points > 0.0)
            || question.entries.iter().any(|entry| entry.points.get().is_some_and(|points| points > 0.0))
    };
    let is_scored = |question: &Question| {
        has_key(question)
            && (!question.has_exported_points()
                || earns_something(question)
                || question.key_rows.iter().any(|row| row.key.is_some()))
    };
    if !draft.questions.iter().any(is_scored) {
        let cause = if draft.questions.iter().any(has_key) {
            "The export gives no points for any answer, so no key can be inferred."
        } else {
            "There is no key."
        };
        let remedy = if draft.is_export {
            "Export it with the right answers, or save a key table as"
        } else {
            "Add a row headed KEY, or save a key table as"
        };
        let problem = draft.test.place.error(
            cause,
            format!("{remedy} {}. `itemwise check` prints one to fill in.", draft.test.key_table.place.file),
        );
        return Err(Refusal {
            problems: vec![problem],
            blank_key_table: Some(blank_key_table(draft.questions.iter().filter(|question| written(question) > 0))),
        });
    }
    let last_keyed = draft.questions.iter().rposition(has_key).unwrap_or(0);
    let (mut unkeyed, mut kept) = (Vec::new(), Vec::new());
    for (index, question) in std::mem::take(&mut draft.questions).into_iter().enumerate() {
        if has_key(&question) {
            kept.push(question);
            continue;
        }
        match written(&question) {
            0 => {}
            _ if question.is_open => draft.test.diagnostics.push(question.place.note(
                format!("{} has no right answer, and is left out of the statistics.", question.id),
                "If it has one, give it in the key table.",
            )),
            // A scanner reads smudges in the unused part of a form.
            marks
                if index > last_keyed
                    && (marks * 20 <= draft.test.sittings.len() || marks == 1 && draft.test.sittings.len() >= 5) =>
            {
                draft.test.diagnostics.push(question.place.note(
                    format!(
                        "{} has no key and only {}, so it is taken as unused.",
                        question.id,
                        counted(marks, "mark")
                    ),
                    "If it is an item, give its key.",
                ));
            }
            _ => unkeyed.push(question),
        }
    }
    draft.questions = kept;
    let problem = |question: &Question| -> Diagnostic {
        question.place.error(
            format!("{} has answers but no key.", question.id),
            "Give its key, or DROP to leave it out of the test.",
        )
    };
    if unkeyed.is_empty() {
        Ok(())
    } else {
        Err(Refusal {
            problems: unkeyed.iter().map(problem).collect(),
            blank_key_table: Some(blank_key_table(unkeyed.iter())),
        })
    }
}

/// A key table with the keys left to fill in, and the commonest answers as a reminder.
fn blank_key_table<'a>(questions: impl Iterator<Item = &'a Question>) -> String {
    let mut rows = vec![["item", "key", "points", "text", "answers seen"].map(String::from)];
    for question in questions {
        let counts = question
            .entries
            .iter()
            .zip(question.counts())
            .filter(|(entry, _)| !entry.text.is_empty())
            .map(|(entry, count)| (words::tidy(&entry.text), count));
        let commonest = counts
            .into_grouping_map()
            .sum()
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        let seen = commonest.take(8).map(|(text, count)| format!("{} ({count})", shortened(&text, 60))).join("; ");
        rows.push([
            question.id.clone(),
            String::new(),
            String::new(),
            shortened(question.text.as_deref().unwrap_or_default(), 100).into(),
            seen,
        ]);
    }
    exam::safe_csv::to_string(b',', rows)
}
