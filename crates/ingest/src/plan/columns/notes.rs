//! Titles and notes that state, in words, something that bears on the marks. Words cannot be
//! applied with certainty, so the user is asked to state the same in a form that can.

use exam::{Aside, Choice, Diagnostic, Key};
use itertools::Itertools;
use scoring::totals::Formula;
use wording::problem::PlanProblem;
use wording::reason;

use super::scores::Scores;
use super::statements::Statements;
use super::total::Candidates;
use crate::cell::phrases::{
    Product, all_points_mentioned, bears_on_items, gives_a_penalty, items_named, names_a_penalty,
    points_each, points_mentioned, products, says,
};
use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::draft::key_row::Property;
use crate::plan::evidence::Evidence;
use crate::plan::evidence::column::Column;
use crate::plan::rows::sorted::Rows;
use crate::settings::stated_plan::Names;

/// No more rows than this are searched.
const MOST_ROWS: usize = 40;
const FOOTNOTE_SIGNS: [char; 3] = ['*', '†', '‡'];

/// A cell of a row that is set aside, or all of a row that has a label and a value.
struct Note {
    row: usize,
    column: usize,
    text: String,
}

/// A table's notes, with what else is known of its marking.
struct Notes<'a> {
    statements: Statements<'a>,
    notes: Vec<Note>,
    items: Vec<&'a Column<'a>>,
    /// How the columns that bear the reading out follow from the answers.
    proofs: Vec<Formula>,
}

pub(crate) fn check(
    statements: Statements<'_>,
    items: &[usize],
    scores: &Scores<'_>,
    candidates: &Candidates<'_>,
) -> Result<(), Diagnostic> {
    let evidence = statements.evidence;

    if evidence.context.ignore_notes || statements.rows.others.is_empty() {
        return Ok(());
    }
    let fits = candidates
        .columns()
        .iter()
        .map(|column| scores.fit(column.index));
    let notes = Notes {
        statements,
        notes: gather(statements),
        items: items.iter().map(|&item| &evidence.columns[item]).collect(),
        proofs: fits
            .filter(|(_, agreement)| *agreement >= 0.95)
            .map(|(formula, _)| formula)
            .collect(),
    };
    notes.check_points()?;
    notes.check_full_marks()?;
    notes.check_penalties()?;
    notes.check_items()?;
    notes.check_awards()
}

pub(super) fn rows_set_aside(rows: &Rows) -> impl Iterator<Item = usize> {
    rows.others
        .iter()
        .filter(|(_, why)| *why != Aside::Ignored)
        .map(|&(row, _)| row)
        .take(MOST_ROWS)
}

fn gather(statements: Statements<'_>) -> Vec<Note> {
    let evidence = statements.evidence;
    let in_row = |row: usize| {
        let cells = evidence
            .table
            .row(row)
            .enumerate()
            .filter(|(_, text)| !text.is_empty());
        let cells = cells
            .map(|(column, text)| Note {
                row,
                column,
                text: text.into(),
            })
            .collect_vec();
        match cells.as_slice() {
            [label, value] if !value.text.contains(' ') => {
                vec![Note {
                    text: format!("{} {}", label.text, value.text),
                    ..*label
                }]
            }
            _ => cells,
        }
    };
    let is_in_words = |note: &Note| {
        note.text.contains(' ') || !note.text.is_ascii() || products(&note.text).next().is_some()
    };
    // Points over a part of the paper have been applied.
    let is_applied = |note: &Note| {
        evidence.columns[note.column].points_of_part.is_some()
            && (points_mentioned(&note.text).is_some()
                || points_each(&note.text).is_some()
                || products(&note.text).next().is_some())
    };
    rows_set_aside(statements.rows)
        .flat_map(in_row)
        .filter(|note| is_in_words(note) && !is_applied(note))
        .collect()
}

impl Notes<'_> {
    fn ask(&self, note: &Note, problem: PlanProblem, condition: &str) -> Result<(), Diagnostic> {
        let Evidence { table, context, .. } = self.statements.evidence;
        let ignoring =
            Names::of_rows(table).setting("ignore_rows", &context.stated.ignore_rows, &[note.row]);
        let problem = table
            .place_of(note.row, note.column)
            .has(problem)
            .found(&note.text);
        Err(problem.offering(context.test, [Choice::new(ignoring, condition)]))
    }

    /// An essay's points say nothing of what the keyed items are worth.
    fn are_points_stated(&self) -> bool {
        let is_keyed = |item: &&&Column<'_>| self.statements.has_key(item);
        let has_keys = self.items.iter().any(|item| is_keyed(&item));
        let mut answered = self.items.iter().filter(|item| !has_keys || is_keyed(item));
        answered.any(|item| self.statements.points(item).is_some())
    }

    fn are_points_known(&self) -> bool {
        self.are_points_stated() || self.proofs.iter().any(|formula| formula.scale == 1.0)
    }

    fn possible(&self) -> f64 {
        self.items
            .iter()
            .map(|item| self.statements.points(item).unwrap_or(1.0))
            .sum()
    }

    fn check_points(&self) -> Result<(), Diagnostic> {
        let context = self.statements.evidence.context;
        // A count of right answers proves the reading, and not what an answer is worth. A scale
        // gives all the items their worth, unless some of them have points of their own.
        let is_uniform = self
            .items
            .iter()
            .all(|item| self.statements.points(item).is_none());
        let is_settled =
            self.are_points_stated() || context.has_scoring || context.is_scaled && is_uniform;
        let of_each = || {
            self.notes
                .iter()
                .find(|note| gives_each_item_points(&note.text))
                .or_else(|| self.rule_in_rows())
        };
        let of_parts = || self.notes.iter().find(|note| self.gives_parts_points(note));
        let unapplied = (!is_settled)
            .then(of_each)
            .flatten()
            .or_else(|| (!self.are_points_known()).then(of_parts)?);
        let in_a_row =
            || rows_set_aside(self.statements.rows).find_map(|row| self.points_over_parts(row));
        if let Some(note) = (!self.are_points_known()).then(in_a_row).flatten() {
            return self.ask(
                &note,
                PlanProblem::PointsInWords,
                reason::EACH_ITEM_IS_WORTH_1,
            );
        }
        unapplied.map_or(Ok(()), |note| {
            self.ask(
                note,
                PlanProblem::PointsInWords,
                reason::EACH_ITEM_IS_WORTH_1,
            )
        })
    }

    /// "Marks per question", and then a number over the first item of each part.
    fn points_over_parts(&self, row: usize) -> Option<Note> {
        let (table, first) = (self.statements.evidence.table, self.items.first()?.index);
        let is_labelled = table
            .row(row)
            .take(first)
            .any(|label| says(label, Concept::Points) && says(label, Concept::Each));
        let is_weight = |&column: &usize| {
            words::number(table.text(row, column)).is_some_and(|points| points != 1.0)
        };
        let column = self
            .items
            .iter()
            .map(|item| item.index)
            .find(is_weight)
            .filter(|_| is_labelled)?;
        Some(Note {
            row,
            column,
            text: table.text(row, column).into(),
        })
    }

    /// Whether a row gives points to several parts of the paper, and does more than count their
    /// items.
    fn gives_parts_points(&self, note: &Note) -> bool {
        let in_row = self.notes.iter().filter(|other| other.row == note.row);
        let parts = in_row
            .flat_map(|part| all_points_mentioned(&part.text))
            .collect_vec();
        let (sum, highest) = (
            parts.iter().sum::<f64>(),
            parts.iter().copied().fold(0.0, f64::max),
        );
        // The whole may be named beside its parts, and the parts may leave out those that have
        // points of their own.
        let explains = |points: f64| points == self.possible() || points == self.items.len() as f64;
        points_mentioned(&note.text).is_some_and(|points| points != 1.0)
            && parts.len() > 1
            && !explains(sum)
            && highest != self.possible()
    }

    /// "Correct 4" over "Wrong 0" is a rule. Below the students it would be a count.
    fn rule_in_rows(&self) -> Option<&Note> {
        let is_above_header = |note: &Note| {
            self.statements
                .evidence
                .header
                .is_some_and(|header| note.row < header)
        };
        let value = |note: &Note| {
            let number = words::number(note.text.rsplit(' ').next()?);
            number.filter(|_| is_above_header(note) && note.text.split(' ').count() <= 3)
        };
        let is_rule = |(right, wrong): &(&Note, &Note)| {
            value(right) > Some(1.0)
                && value(wrong) == Some(0.0)
                && says(&wrong.text, Concept::Wrong)
        };
        self.notes
            .iter()
            .tuple_windows()
            .find(is_rule)
            .map(|(right, _)| right)
    }

    /// A title may give the test more points than its items have.
    fn check_full_marks(&self) -> Result<(), Diagnostic> {
        let Evidence { table, context, .. } = self.statements.evidence;
        if context.is_scaled || self.are_points_known() {
            return Ok(());
        }
        for note in self
            .notes
            .iter()
            .filter(|note| points_each(&note.text).is_none())
        {
            let Some(points) =
                points_mentioned(&note.text).filter(|&points| points > self.possible())
            else {
                continue;
            };
            let problem = table
                .place_of(note.row, note.column)
                .has(PlanProblem::PointsInWords)
                .found(&note.text);
            let is_uniform = self
                .items
                .iter()
                .all(|item| self.statements.points(item).is_none());
            let sharing = Choice::new(
                format!("out_of = {points}"),
                reason::THE_ITEMS_SHARE_THOSE_POINTS_EQUALLY,
            );
            let choices = is_uniform
                .then_some(sharing)
                .into_iter()
                .chain([crate::remarks::ignoring(reason::EACH_ITEM_IS_WORTH_1)]);
            return Err(problem.offering(context.test, choices));
        }
        Ok(())
    }

    /// Totals that take points off are asked about when the marks are made.
    fn check_penalties(&self) -> Result<(), Diagnostic> {
        let Evidence { table, context, .. } = self.statements.evidence;
        if context.has_scoring || !self.proofs.is_empty() {
            return Ok(());
        }
        let is_above_header = |note: &Note| {
            self.statements
                .evidence
                .header
                .is_some_and(|header| note.row < header)
        };
        let is_penalty = |note: &&Note| {
            gives_a_penalty(&note.text) || is_above_header(note) && is_negative_setting(&note.text)
        };
        if let Some(note) = self.notes.iter().find(is_penalty) {
            return self.ask(note, PlanProblem::PenaltyInWords, reason::THEY_DO_NOT);
        }
        let takes_points_off = |&row: &usize| {
            let cells = || self.items.iter().map(|item| table.text(row, item.index));
            let is_named_so = table.row(row).any(names_a_penalty);
            let is_loss = |points: f64| points < 0.0 || is_named_so && points > 0.0;
            let negative = cells().filter(|text| words::number(text).is_some_and(is_loss));
            negative.count() * 10 >= self.items.len().max(1) * 9 && cells().unique().count() <= 3
        };
        let Some(row) = rows_set_aside(self.statements.rows).find(takes_points_off) else {
            return Ok(());
        };
        let column = self.items[0].index;
        let note = Note {
            row,
            column,
            text: table.text(row, column).into(),
        };
        self.ask(&note, PlanProblem::PenaltyInWords, reason::THEY_DO_NOT)
    }

    fn check_items(&self) -> Result<(), Diagnostic> {
        // A row with a cell for each item describes them.
        let mut remarks = self
            .notes
            .iter()
            .filter(|note| self.statements.evidence.table.filled(note.row) <= 3);
        match remarks.find(|note| self.changes_an_item(note)).or_else(|| {
            self.notes
                .iter()
                .find(|note| self.heads_unscored_part(note))
        }) {
            Some(note) => self.ask(
                note,
                PlanProblem::NoteOnAnItem,
                reason::THE_KEY_ALREADY_SAYS_ALL_THAT_COUNTS,
            ),
            None => Ok(()),
        }
    }

    /// "Okoro gets 2 points on appeal".
    fn check_awards(&self) -> Result<(), Diagnostic> {
        let awards = |note: &&Note| {
            let has_number = note.text.contains(|c: char| c.is_ascii_digit());
            has_number && says(&note.text, Concept::Override) && says(&note.text, Concept::Points)
        };
        match self
            .notes
            .iter()
            .filter(|note| note.text.split(' ').count() > 4)
            .find(awards)
        {
            Some(note) => self.ask(
                note,
                PlanProblem::RemarkOnStudent,
                reason::THAT_CHANGES_NO_MARK,
            ),
            None => Ok(()),
        }
    }

    /// "Trial questions (unscored)", over the first of them.
    fn heads_unscored_part(&self, note: &Note) -> bool {
        let is_above_header = self
            .statements
            .evidence
            .header
            .is_some_and(|header| note.row < header);
        let text = note.text.to_lowercase();
        let says_so = says(&text, Concept::Annulled)
            || [
                "not scored",
                "not counted",
                "not marked",
                "pretest item",
                "trial question",
                "pilot",
            ]
            .iter()
            .any(|words| text.contains(words));
        let has_use = self.statements.rows.stating(Property::Use).next().is_some();
        let below = self
            .items
            .iter()
            .skip(1)
            .find(|item| item.index == note.column);
        is_above_header
            && says_so
            && !has_use
            && below.is_some_and(|item| self.is_as_first_keyed(item))
    }

    fn changes_an_item(&self, note: &Note) -> bool {
        let named = items_named(
            &note.text,
            self.items.first().and_then(|first| first.numbered.as_ref()),
        );
        let sign = note
            .text
            .chars()
            .next()
            .filter(|sign| FOOTNOTE_SIGNS.contains(sign));
        let is_meant = |item: &&&Column<'_>| {
            let has_sign = |sign: char| {
                item.heading.contains(sign)
                    || self
                        .statements
                        .key(item)
                        .is_some_and(|key| key.contains(sign))
            };
            item.numbered
                .as_ref()
                .is_some_and(|heading| named.contains(&heading.number))
                || sign.is_some_and(has_sign)
        };
        let changes_some_item = || named.is_empty() && bears_on_items(&note.text);
        self.items
            .iter()
            .filter(is_meant)
            .any(|item| self.is_as_first_keyed(item))
            || changes_some_item() && self.items.iter().all(|item| self.is_as_first_keyed(item))
    }

    /// Whether nothing has yet been done about an item.
    fn is_as_first_keyed(&self, item: &Column<'_>) -> bool {
        let is_plain = |key: &str| Key::special(key).is_none() && !key.contains(['|', '/']);
        let own_key = self.statements.key(item);
        own_key.is_none_or(is_plain)
            && item.key_rows.len() + usize::from(own_key.is_some()) <= 1
            && item
                .key_rows
                .iter()
                .filter_map(|row| row.key.as_ref())
                .all(|key| is_plain(&key.text))
            && self
                .statements
                .points(item)
                .is_none_or(|points| points == 1.0)
    }
}

/// "Fallos -0.33", in a box of settings in any language.
fn is_negative_setting(text: &str) -> bool {
    text.rsplit_once(' ').is_some_and(|(label, value)| {
        label.split(' ').count() <= 3
            && !says(label, Concept::Summary)
            && words::number(value).is_some_and(|points| (-2.0..0.0).contains(&points))
    })
}

/// "2 marks each" or "10 x 2 = 20".
fn gives_each_item_points(text: &str) -> bool {
    points_each(text).is_some_and(|points| points != 1.0)
        || products(text).any(Product::weights_items)
}
