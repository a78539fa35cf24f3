//! Titles and notes that state, in words, something that bears on the marks.

use exam::{Aside, Choice, Diagnostic, Key};
use itertools::Itertools;

use super::evidence::Column;
use super::scores::Scores;
use super::series::Numbered;
use super::stated::Names;
use super::statements::Statements;
use super::total::Candidates;
use crate::vocabulary::Concept;
use crate::words::{self, slug};

/// No more rows than this are searched.
const MOST_ROWS: usize = 40;

/// A cell of a row that is set aside.
#[derive(Clone, Copy)]
struct Note<'a> {
    row: usize,
    column: usize,
    text: &'a str,
}

/// Words cannot be applied with certainty, so the user is asked to state the same in a form that can.
pub(super) fn check(
    statements: Statements<'_>,
    items: &[usize],
    scores: &Scores<'_>,
    candidates: &Candidates<'_>,
) -> Result<(), Diagnostic> {
    let (evidence, table) = (statements.evidence, statements.evidence.table);
    let rows = statements.rows.others.iter().filter(|(_, why)| *why != Aside::Ignored).take(MOST_ROWS);
    let notes = rows
        .flat_map(|&(row, _)| table.row(row).enumerate().map(move |(column, text)| Note { row, column, text }))
        .filter(|note| note.text.contains(' '))
        .collect_vec();
    let ask = |note: &Note<'_>, cause: &str, remedy: &str, condition: &str| {
        let ignoring = Names::of_rows(table).setting("ignore_rows", &evidence.context.stated.ignore_rows, &[note.row]);
        let problem = table.place_of(note.row, note.column).error(cause, remedy).found(note.text);
        Err(problem.offering(evidence.context.test, [Choice::new(ignoring, condition)]))
    };
    let formulas = || {
        let fits = candidates.columns().iter().map(|column| scores.fit(column.index));
        fits.filter(|(_, agreement)| *agreement >= 0.95).map(|(formula, _)| formula)
    };
    let columns = || items.iter().map(|&item| &evidence.columns[item]);

    let has_points =
        || columns().any(|item| statements.points(item).is_some()) || formulas().any(|formula| formula.scale == 1.0);
    if let Some(note) = notes.iter().find(|note| gives_points(note, &notes, items.len())).filter(|_| !has_points()) {
        let cause = "This gives the items' points in words, which cannot be read with certainty.";
        return ask(note, cause, "Add a row headed POINTS, or give them in the key table.", "each item is worth 1");
    }
    // Totals that take points off are asked about when the marks are made.
    if let Some(note) = notes.iter().find(|note| gives_a_penalty(note.text)).filter(|_| formulas().next().is_none()) {
        let remedy = "If so, set scoring in itemwise.toml, as in scoring = { wrong = -0.25 }.";
        return ask(
            note,
            "This seems to say that wrong answers lose points.",
            remedy,
            "scoring is set, or they do not",
        );
    }
    let is_as_first_keyed = |item: &&Column<'_>| {
        let is_plain = |key: &str| Key::special(key).is_none() && !key.contains(['|', '/']);
        statements.key(item).is_none_or(is_plain)
            && item.key_rows.len() + usize::from(statements.key(item).is_some()) <= 1
            && item.key_rows.iter().filter_map(|row| row.key.as_ref()).all(|key| is_plain(&key.text))
            && statements.points(item).is_none_or(|points| points == 1.0)
    };
    // A row with a cell for each item describes them.
    let mut remarks = notes.iter().filter(|note| table.filled(note.row) <= 3);
    let changes_an_item = |note: &&Note<'_>| {
        let named = items_named(note.text, columns().next().and_then(|first| first.numbered.as_ref()));
        columns()
            .filter(|item| item.numbered.as_ref().is_some_and(|heading| named.contains(&heading.number)))
            .any(|item| is_as_first_keyed(&item))
    };
    if let Some(note) = remarks.find(changes_an_item) {
        let remedy = "If so, say it in the key: DROP leaves an item out, ALL gives everyone its points, and A|C \
             accepts either. Weights go in a row headed POINTS.";
        return ask(
            note,
            "This note may change how an item is marked.",
            remedy,
            "the key already says all that counts",
        );
    }
    Ok(())
}

/// "2 marks each", or points over each part of a paper that do more than count its items.
fn gives_points(note: &Note<'_>, notes: &[Note<'_>], items: usize) -> bool {
    let are_parts = || {
        let in_row = notes.iter().filter(|other| other.row == note.row);
        let parts = in_row.filter_map(|part| points_mentioned(part.text)).collect_vec();
        parts.len() > 1 && parts.iter().sum::<f64>() != items as f64
    };
    points_mentioned(note.text).is_some_and(|points| points != 1.0) && (says(note.text, Concept::Each) || are_parts())
}

fn gives_a_penalty(text: &str) -> bool {
    let is_negative = |word: &str| {
        word.strip_prefix(['-', '−', '–']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    says(text, Concept::Wrong) && text.split([' ', '(', ':', '=']).any(is_negative)
}

/// The numbers in "Q4 not counted" and "Soal no 4 dianulir". "Questions 1-10" may only head a part of the paper, and
/// "Questions: 20" counts them.
fn items_named(text: &str, first_heading: Option<&Numbered>) -> Vec<u64> {
    let is_stem = |stem: &str| {
        words::is_item_stem(stem) || !stem.is_empty() && first_heading.is_some_and(|heading| heading.stem == stem)
    };
    let words = text.split_whitespace().filter(|word| !words::is_one_of(&slug(word), "no nr n")).collect_vec();
    let named = |(at, word): (usize, &&str)| {
        let numbered = Numbered::of(word)?;
        let before = at.checked_sub(1).map(|at| words[at]).filter(|before| !before.ends_with(':'));
        let has_stem =
            is_stem(&numbered.stem) || numbered.stem.is_empty() && before.is_some_and(|word| is_stem(&slug(word)));
        let is_range = !numbered.rest.is_empty() || words.get(at + 2).is_some_and(|next| Numbered::of(next).is_some());
        let says_more = at + 1 < words.len() || words.len() > 1 && text.contains(':') && !numbered.stem.is_empty();
        (has_stem && (says_more && !is_range || says(text, Concept::Reweighted))).then_some(numbered.number)
    };
    words.iter().enumerate().filter_map(named).collect()
}

fn says(text: &str, concept: Concept) -> bool {
    words_of(text).any(|word| concept.has(&slug(word)))
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | ',' | '/')).filter(|word| !word.is_empty())
}

/// The highest number in a text that has a word for points after it.
fn points_mentioned(text: &str) -> Option<f64> {
    let is_unit = |word: &str| Concept::Points.has(&slug(word)) || slug(word) == "mark";
    let numbers = words_of(text).tuple_windows().filter(|(_, unit)| is_unit(unit));
    numbers.filter_map(|(number, _)| words::number(number)).reduce(f64::max)
}
