//! The parts of a plan that the settings state, and how to write them.

use std::fmt;

use exam::{Axis, Diagnostic};
use itertools::Itertools;
use serde::Deserialize;
use wording::detail;
use wording::problem::PlanProblem;
use wording::text::quoted;

use crate::cell::words::fold;
use crate::grid::table::Table;

/// Which way the students run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StudentsIn {
    Rows,
    Columns,
}

/// One row or column as a setting names it, or a range of them: a heading, `C`, `C:V`, `3` or
/// `"3:5"`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Line {
    Number(u32),
    Text(String),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(&quoted(text)),
        }
    }
}

/// One [`Line`], or a list of them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a heading, a column such as \"C\", a range such as \"C:V\", a row's number, or a list of \
         these"
)]
pub enum Lines {
    One(Line),
    Several(Vec<Line>),
}

impl Default for Lines {
    fn default() -> Self {
        Self::Several(Vec::new())
    }
}

impl Lines {
    pub fn as_slice(&self) -> &[Line] {
        match self {
            Self::One(line) => std::slice::from_ref(line),
            Self::Several(lines) => lines,
        }
    }
}

/// What the settings say of a table. Whatever they leave out is inferred.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatedPlan {
    pub students_in: Option<StudentsIn>,
    /// Row 0 says that there is no header.
    pub header_row: Lines,
    pub key_row: Lines,
    pub points_row: Lines,
    pub student_rows: Lines,
    pub ignore_rows: Lines,
    pub id_column: Lines,
    pub name_column: Lines,
    pub version_column: Lines,
    pub item_columns: Lines,
    pub marked_columns: Lines,
    pub total_column: Lines,
    pub ignore_columns: Lines,
}

impl StatedPlan {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn describes_a_plain_table(&self) -> bool {
        self.names_items()
            || self.students_in == Some(StudentsIn::Columns)
            || !self.key_row.as_slice().is_empty()
    }

    pub(crate) fn names_only_people(&self) -> bool {
        Self {
            id_column: Lines::default(),
            name_column: Lines::default(),
            students_in: None,
            ..self.clone()
        }
        .is_empty()
    }

    /// The columns of the ID, and those of the name.
    pub(crate) fn people(
        &self,
        table: &Table,
        headings: &[&str],
    ) -> Result<(Vec<usize>, Vec<usize>), Diagnostic> {
        let names = Names::of_columns(table, headings);
        Ok((
            names.find("id_column", &self.id_column)?,
            names.find("name_column", &self.name_column)?,
        ))
    }

    pub(crate) fn names_items(&self) -> bool {
        !self.item_columns.as_slice().is_empty()
    }
}

/// The rows or the columns of a table, by the names that settings give them.
pub(crate) struct Names<'a> {
    table: &'a Table,
    axis: Axis,
    /// Where each stands in the file, in order.
    numbers: Vec<u32>,
    /// Empty for rows.
    headings: &'a [&'a str],
}

impl<'a> Names<'a> {
    pub fn of_rows(table: &'a Table) -> Self {
        let numbers = (0..table.height())
            .map(|row| table.row_number(row))
            .collect();
        Self {
            table,
            axis: table.row_axis(),
            numbers,
            headings: &[],
        }
    }

    pub fn of_columns(table: &'a Table, headings: &'a [&'a str]) -> Self {
        let numbers = (0..table.width())
            .map(|column| table.column_number(column))
            .collect();
        Self {
            table,
            axis: table.column_axis(),
            numbers,
            headings,
        }
    }

    /// The indices that the setting called `setting` names.
    pub fn find(&self, setting: &str, lines: &Lines) -> Result<Vec<usize>, Diagnostic> {
        let found = |line: &Line| {
            let indices = match line {
                Line::Number(number) => self.span(&number.to_string()),
                Line::Text(text) => self.span(text),
            };
            indices
                .filter(|indices| !indices.is_empty())
                .ok_or_else(|| {
                    let problem = PlanProblem::NoSuchLine {
                        setting: setting.into(),
                        line: self.axis.noun(),
                    };
                    self.table
                        .place
                        .has(problem)
                        .with_detail(detail::names_line(line))
                })
        };
        lines.as_slice().iter().map(found).flatten_ok().collect()
    }

    /// A heading wins over a column's letter, but in a range the letters win.
    fn span(&self, text: &str) -> Option<std::ops::Range<usize>> {
        let by_place = |first: &str, last: &str| {
            let (first, last) = (self.number(first)?, self.number(last)?);
            Some(
                self.numbers.partition_point(|&number| number < first)
                    ..self.numbers.partition_point(|&number| number <= last),
            )
        };
        let by_heading =
            |first: &str, last: &str| Some(self.headed(first)?..self.headed(last)? + 1);
        by_heading(text, text).or_else(|| match text.split_once(':') {
            Some((first, last)) => by_place(first, last)
                .filter(|span| !span.is_empty())
                .or_else(|| by_heading(first, last)),
            None => by_place(text, text),
        })
    }

    fn headed(&self, text: &str) -> Option<usize> {
        let wanted = fold(text);
        self.headings
            .iter()
            .positions(|heading| !heading.is_empty() && fold(heading) == wanted)
            .exactly_one()
            .ok()
    }

    /// From 0, of the row or column that a spreadsheet calls `label`.
    fn number(&self, label: &str) -> Option<u32> {
        let label = label.trim().to_ascii_uppercase();
        let from_one = match self.axis {
            Axis::Row => label.parse().ok()?,
            Axis::Column
                if label.len() <= 3 && label.bytes().all(|letter| letter.is_ascii_uppercase()) =>
            {
                label.bytes().fold(0, |number, letter| {
                    number * 26 + u32::from(letter - b'A' + 1)
                })
            }
            Axis::Column => return None,
        };
        from_one.checked_sub(1)
    }

    /// The line of settings that gives `setting` its `earlier` value and these `indices` too.
    pub fn setting(&self, setting: &str, earlier: &Lines, indices: &[usize]) -> String {
        let name = |run: &[usize]| {
            let (first, last) = (
                self.axis.label(self.numbers[run[0]]),
                self.axis.label(self.numbers[run[run.len() - 1]]),
            );
            let heading = self.headings.get(run[0]).copied().unwrap_or_default();
            let is_plain = heading.len() <= 40
                && !heading.contains(char::is_control)
                && self.headed(heading).is_some();
            match run {
                [_] if is_plain => quoted(heading),
                [_] if self.headings.is_empty() && self.axis == Axis::Row => first,
                [_] if self.headed(&first).is_none() => quoted(&first),
                _ => quoted(&format!("{first}:{last}")),
            }
        };
        let runs = indices.chunk_by(|a, b| a + 1 == *b).map(name);
        let names = earlier
            .as_slice()
            .iter()
            .map(Line::to_string)
            .chain(runs)
            .collect_vec();
        match names.as_slice() {
            [only] if !setting.ends_with('s') => format!("{setting} = {only}"),
            _ => format!("{setting} = [{}]", names.join(", ")),
        }
    }
}
