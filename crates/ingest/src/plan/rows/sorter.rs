//! What the rows of a table are judged by.

use exam::Diagnostic;
use itertools::Itertools;

use super::anchors::Anchors;
use super::fit::Fit;
use crate::cell::notation::is_blank;
use crate::cell::vocabulary::Concept;
use crate::grid::content::Holding;
use crate::grid::table::Converted;
use crate::plan::evidence::Evidence;
use crate::settings::stated_plan::{Lines, Names};

/// A row is judged by at most this many of its answers.
pub(crate) const MOST_ANSWERS: usize = 40;

pub(crate) struct Sorter<'a> {
    pub evidence: &'a Evidence<'a>,
    pub anchors: Anchors<'a>,
    /// The columns that probably hold answers.
    pub answers: Vec<usize>,
    /// For each of them, how each of its cells fits.
    fits: Vec<Converted<'a, Fit>>,
    /// Whether most answers are words, and not letters or numbers.
    pub is_worded: bool,
    /// The rows that the settings say are students'.
    pub stated_students: Vec<usize>,
}

impl<'a> Sorter<'a> {
    pub fn new(evidence: &'a Evidence<'a>) -> Result<Self, Diagnostic> {
        let answers = evidence.likely_answers().into_iter().sorted().collect_vec();
        let fits = |&column: &usize| {
            let content = &evidence.columns[column].content;
            evidence.table.columns[column]
                .converted(|text| Fit::of_cell(text, content, answers.len() == 1))
        };
        let is_worded = answers
            .iter()
            .filter(|&&column| evidence.columns[column].content.holding == Holding::Text)
            .count()
            * 2
            > answers.len();
        let stated = &evidence.context.stated.student_rows;
        let stated_students = if stated.as_slice().is_empty() {
            Vec::new()
        } else {
            Names::of_rows(evidence.table).find("student_rows", stated)?
        };
        Ok(Self {
            evidence,
            is_worded,
            stated_students,
            anchors: Anchors::new(evidence, &answers),
            fits: answers.iter().map(fits).collect(),
            answers,
        })
    }

    /// The row's cells that are not blank, each with its column.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = (usize, &'a str)> {
        let table = self.evidence.table;
        let cells = self
            .answers
            .iter()
            .map(move |&column| (column, table.text(row, column)));
        cells.filter(|(_, text)| !is_blank(text))
    }

    pub fn fit(&self, row: usize) -> Fit {
        let cells = self
            .fits
            .iter()
            .map(|fits| fits.at(row))
            .filter(|cell| cell.filled > 0)
            .take(MOST_ANSWERS);
        cells.fold(Fit::default(), |sum, cell| Fit {
            filled: sum.filled + 1,
            usual: sum.usual + cell.usual,
            numbers: sum.numbers + cell.numbers,
        })
    }

    fn mostly_hold(&self, applies: impl Fn(Holding) -> bool) -> bool {
        self.answers
            .iter()
            .filter(|&&column| applies(self.evidence.columns[column].content.holding))
            .count()
            * 2
            > self.answers.len()
    }

    pub fn is_numeric(&self) -> bool {
        self.mostly_hold(Holding::is_numeric)
    }

    pub fn is_scored(&self) -> bool {
        self.mostly_hold(|holding| holding == Holding::ZeroOrOne)
    }

    pub fn row_setting(&self, setting: &str, earlier: &Lines, rows: &[usize]) -> String {
        Names::of_rows(self.evidence.table).setting(setting, earlier, rows)
    }

    pub fn has_versions(&self) -> bool {
        self.evidence.stated.version.is_some()
            || self
                .evidence
                .columns
                .iter()
                .any(|column| column.meaning == Some(Concept::Version))
    }
}
