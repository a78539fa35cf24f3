//! What each row of a plain table is: a student, a statement about the items, or something to set aside.

use exam::{Aside, Diagnostic, Reason, Text};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::anchors::Anchors;
use super::content::Holding;
use super::evidence::Evidence;
use super::fit::Fit;
use super::labels::Label;
use super::stated::{Lines, Names};
use super::verdict::Verdict;
use super::{BY_SETTINGS, key_row, statistics};
use crate::items::notation::is_blank;
use crate::key_table::Property;
use crate::table::Converted;
use crate::vocabulary::Concept;

/// A row is judged by at most this many of its answers.
const MOST_ANSWERS: usize = 40;

/// A KEY, OPTIONS, POINTS or TOPIC row.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub row: usize,
    pub property: Property,
    /// The version that it is for.
    pub version: Option<Text>,
    pub reason: Reason,
}

#[derive(Clone, Default)]
pub(crate) struct Rows {
    pub students: Vec<usize>,
    /// The students' rows that only say, in words, that they were absent.
    pub absent: Vec<usize>,
    pub statements: Vec<Statement>,
    pub others: Vec<(usize, Aside)>,
    /// Rows that may be the key, though too little says so.
    pub possible_keys: Vec<usize>,
    /// Rows of numbers with no known label, which may be the items' points.
    pub possible_points: Vec<usize>,
}

impl Rows {
    /// Each sitting with its row, but for those whose cells only say that they were absent.
    pub fn answered(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.students.iter().copied().enumerate().filter(|(_, row)| self.absent.binary_search(row).is_err())
    }

    pub fn stating(&self, property: Property) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.property == property)
    }

    /// Makes a statement of a row that was taken for something else.
    pub fn promote(&mut self, row: usize, property: Property, reason: Reason) {
        self.students.retain(|&student| student != row);
        self.others.retain(|&(other, _)| other != row);
        self.statements.push(Statement { row, property, version: None, reason });
    }
}

pub(super) struct Sorter<'a> {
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
            evidence.table.columns[column].converted(|text| Fit::of_cell(text, content, answers.len() == 1))
        };
        let is_worded =
            answers.iter().filter(|&&column| evidence.columns[column].content.holding == Holding::Text).count() * 2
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

    pub fn sort(&self) -> Result<Rows, Diagnostic> {
        let (table, header) = (self.evidence.table, self.evidence.header);
        let mut stated = self.stated_rows()?;
        let body = header.map_or(0, |header| header + 1)..table.height();
        let is_ordinary = |row: &usize| !stated.contains_key(row) && self.is_ordinary(*row);
        let (first, last) = (body.clone().find(is_ordinary), body.clone().rfind(is_ordinary));
        let class = first.unwrap_or(body.start)..last.map_or(body.end, |last| last + 1);
        let (mut rows, mut in_footer) = (Rows::default(), false);
        for row in (0..table.height()).filter(|&row| Some(row) != header) {
            let verdict = match stated.remove(&row) {
                Some(verdict) => verdict,
                None => self.judge(row, &class, in_footer, &rows)?,
            };
            match verdict {
                Verdict::Statement(property, version, reason) => {
                    rows.statements.push(Statement { row, property, version, reason })
                }
                Verdict::Aside(reason) => {
                    in_footer |= reason == Aside::Summary || reason == Aside::Ignored && row >= class.end;
                    rows.others.push((row, reason));
                }
                Verdict::Student | Verdict::Absent => {
                    in_footer = false;
                    rows.absent.extend(matches!(verdict, Verdict::Absent).then_some(row));
                    rows.students.push(row);
                }
            }
        }
        crate::limits::check(&table.place, "key rows", rows.statements.len(), 1000)?;
        key_row::settle(self, &mut rows)?;
        statistics::sort_rows_of_numbers(self, &mut rows);
        Ok(rows)
    }

    fn stated_rows(&self) -> Result<FxHashMap<usize, Verdict>, Diagnostic> {
        let (stated, mut verdicts) = (self.evidence.context.stated, FxHashMap::default());
        if stated.is_empty() {
            return Ok(verdicts);
        }
        let names = Names::of_rows(self.evidence.table);
        verdicts.extend(self.stated_students.iter().map(|&row| (row, Verdict::Student)));
        verdicts.extend(
            names
                .find("ignore_rows", &stated.ignore_rows)?
                .into_iter()
                .map(|row| (row, Verdict::Aside(Aside::Ignored))),
        );
        for (setting, lines, property) in
            [("key_row", &stated.key_row, Property::Key), ("points_row", &stated.points_row, Property::Points)]
        {
            for row in names.find(setting, lines)? {
                let version = if let Some(Label::Statement(_, version)) = self.anchors.label(row) {
                    version.clone()
                } else {
                    None
                };
                verdicts.insert(row, Verdict::Statement(property, version, BY_SETTINGS));
            }
        }
        Ok(verdicts)
    }

    /// The row's cells that are not blank, each with its column.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = (usize, &'a str)> {
        let table = self.evidence.table;
        let cells = self.answers.iter().map(move |&column| (column, table.text(row, column)));
        cells.filter(|(_, text)| !is_blank(text))
    }

    pub fn fit(&self, row: usize) -> Fit {
        let cells = self.fits.iter().map(|fits| fits.at(row)).filter(|cell| cell.filled > 0).take(MOST_ANSWERS);
        cells.fold(Fit::default(), |sum, cell| Fit {
            filled: sum.filled + 1,
            usual: sum.usual + cell.usual,
            numbers: sum.numbers + cell.numbers,
        })
    }

    fn mostly_hold(&self, applies: impl Fn(Holding) -> bool) -> bool {
        self.answers.iter().filter(|&&column| applies(self.evidence.columns[column].content.holding)).count() * 2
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
            || self.evidence.columns.iter().any(|column| column.meaning == Some(Concept::Version))
    }
}
