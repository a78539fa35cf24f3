//! What each row of a plain table is: a student, a statement about the items, or something to set aside.

use exam::{Aside, Diagnostic, Reason, Text};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::anchors::{Anchors, Identity};
use super::content::{Content, Holding, Shape};
use super::evidence::Evidence;
use super::labels::Label;
use super::stated::{Lines, Names};
use super::{BY_SETTINGS, key_row, series, statistics};
use crate::items::notation::{is_blank, is_missing_code, mark, matches_key, options_in, truth};
use crate::key_table::Property;
use crate::table::Converted;
use crate::vocabulary::Concept;
use crate::words::slug;

/// A row is judged by at most this many of its answers.
const MOST_ANSWERS: usize = 40;

const BY_LABEL: Reason = Reason::stated("its label says so");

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

enum Verdict {
    Student,
    Absent,
    Statement(Property, Option<Text>, Reason),
    Aside(Aside),
}

/// How a row's cells compare with the rest of their columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    pub filled: usize,
    /// Those that are like the column's other cells.
    pub usual: usize,
    pub numbers: usize,
}

impl Fit {
    /// `is_string` says that the cell holds all of a student's answers.
    fn of_cell(text: &str, content: &Content<'_>, is_string: bool) -> Self {
        let shape = Shape::of(text);
        let is_whole_up_to = |most: f64| {
            shape.number().is_some_and(|number| number.fract() == 0.0 && (0.0..=most).contains(&number))
                && !text.contains('%')
        };
        let is_usual = match content.holding {
            Holding::Letters => shape == Shape::Letter,
            Holding::ZeroOrOne => is_whole_up_to(1.0),
            Holding::SmallNumbers => is_whole_up_to(10.0),
            Holding::Numbers => shape.number().is_some(),
            _ if is_string => shape.number().is_none() || text.len() > 4,
            _ => content.count(text) > 1,
        };
        // A code for no answer, such as 99, is as usual as any answer if others have it too.
        let is_code = shape.number().is_some_and(is_missing_code) && content.count(text) > 1;
        Self {
            filled: usize::from(shape != Shape::Blank),
            usual: usize::from(is_usual || is_code),
            numbers: usize::from(matches!(shape, Shape::Number(_) | Shape::Error)),
        }
    }

    pub fn holds_answers(self) -> bool {
        self.usual * 2 > self.filled
    }

    fn is_numeric(self) -> bool {
        self.numbers * 2 > self.filled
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
    is_worded: bool,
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
                    in_footer |= reason == Aside::Summary;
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

    /// Whether a row is plainly a student's.
    fn is_ordinary(&self, row: usize) -> bool {
        let identity = self.anchors.identity(row);
        let fit = self.fit(row);
        self.anchors.label(row).is_none() && !identity.is_odd && !identity.lacks_number && fit.holds_answers()
    }

    fn judge(
        &self,
        row: usize,
        class: &std::ops::Range<usize>,
        in_footer: bool,
        so_far: &Rows,
    ) -> Result<Verdict, Diagnostic> {
        let (identity, label) = (self.anchors.identity(row), self.anchors.label(row));
        let is_above_header = self.evidence.header.is_some_and(|header| row < header);
        let fit = self.fit(row);
        if identity.has_code
            && label.is_none()
            && !is_above_header
            && fit.holds_answers()
            && fit.filled > 1
            && !self.is_worded
            && !self.cells(row).map(|(_, text)| text).all_equal()
        {
            return Ok(Verdict::Student);
        }
        if let Some(verdict) = label
            .filter(|label| !self.is_namesake(row, label, fit, class))
            .and_then(|label| self.by_label(label, identity, fit, row < class.start, in_footer))
        {
            return Ok(verdict);
        }
        if is_above_header {
            return Ok(Verdict::Aside(Aside::AboveHeader));
        }
        if !fit.holds_answers() && self.is_another_header(row)? {
            return Ok(Verdict::Aside(Aside::RepeatedHeader));
        }
        let is_numbered = identity.has_code || identity.has_count;
        let may_be_student = is_numbered || !identity.is_odd && !identity.lacks_number;
        Ok(match () {
            _ if self.says_absent(row, fit) && (may_be_student || class.contains(&row)) => Verdict::Absent,
            _ if !is_numbered && self.is_note(row, identity, fit, class, in_footer) => Verdict::Aside(Aside::Note),
            _ if is_numbered || fit.filled == 0 => Verdict::Student,
            _ if fit.is_numeric() && row < class.start && !fit.holds_answers() && self.is_scored() => {
                Verdict::Aside(Aside::Description)
            }
            _ if fit.is_numeric() && statistics::is_summary(self, row, identity, fit, in_footer, &so_far.students) => {
                Verdict::Aside(if row < class.start { Aside::Description } else { Aside::Summary })
            }
            _ if fit.holds_answers() || class.contains(&row) => Verdict::Student,
            // Where the answers are words, a student may well be alone in all of them.
            _ if may_be_student && (self.is_worded && !fit.is_numeric() || row >= class.end || fit.usual > 0) => {
                Verdict::Student
            }
            _ => Verdict::Aside(Aside::Description),
        })
    }

    /// A pupil may be called Max, or even Key, and then stands among the others with answers like theirs.
    fn is_namesake(&self, row: usize, label: &Label, fit: Fit, class: &std::ops::Range<usize>) -> bool {
        let identity = self.anchors.identity(row);
        let differs_from_key_table = || {
            let keys = self
                .cells(row)
                .map(|(column, text)| Some(matches_key(self.evidence.columns[column].key_in_table(None)?, text)));
            keys.collect::<Option<Vec<bool>>>().is_some_and(|matches| matches.contains(&false))
        };
        (class.contains(&row) || identity.has_count && row >= class.start)
            && !identity.lacks_number
            && fit.holds_answers()
            && match label {
                Label::Statement(Property::Key, _) => differs_from_key_table(),
                Label::Statement(..) | Label::Summary => !self.is_numeric(),
                Label::Maximum | Label::PerhapsSummary => true,
            }
    }

    /// `None` if the cells belie the label, as when a student is called Tema or Max.
    fn by_label(
        &self,
        label: &Label,
        identity: Identity,
        fit: Fit,
        is_above_class: bool,
        in_footer: bool,
    ) -> Option<Verdict> {
        let could_be_name = identity.has_name && !identity.lacks_number;
        let is_lettered = !self.is_numeric() && fit.holds_answers();
        let statement =
            |property, version: &Option<Text>| Some(Verdict::Statement(property, version.clone(), BY_LABEL));
        match label {
            Label::Statement(..) if fit.filled == 0 && !could_be_name => Some(Verdict::Aside(Aside::EmptyLabels)),
            Label::Statement(..) if fit.filled == 0 => None,
            Label::Statement(Property::Key, _) if fit.is_numeric() && !fit.holds_answers() && !is_above_class => {
                Some(Verdict::Aside(Aside::Summary))
            }
            Label::Statement(Property::Key, version) => statement(Property::Key, version),
            Label::Statement(Property::Topic, _) if could_be_name && fit.holds_answers() => None,
            Label::Statement(..) if could_be_name && is_lettered && fit.numbers == 0 => None,
            Label::Statement(property, version) => statement(*property, version),
            Label::Maximum if is_above_class && fit.is_numeric() && !(could_be_name && fit.holds_answers()) => {
                statement(Property::Points, &None)
            }
            Label::Summary if !(could_be_name && is_lettered) || in_footer => Some(Verdict::Aside(Aside::Summary)),
            Label::Maximum | Label::PerhapsSummary if in_footer || !could_be_name => {
                Some(Verdict::Aside(Aside::Summary))
            }
            Label::Summary | Label::Maximum | Label::PerhapsSummary => None,
        }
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

    /// One word, in the first answer's place or in all, that is no answer of anybody's.
    fn says_absent(&self, row: usize, fit: Fit) -> bool {
        let Ok(word) = self.cells(row).map(|(_, text)| text).all_equal_value() else { return false };
        let is_alone = fit.filled == 1 && self.cells(row).all(|(column, _)| column == self.answers[0]);
        let is_everywhere = self.cells(row).count() == self.answers.len();
        let is_no_answer = if self.is_worded { is_everywhere } else { fit.usual == 0 && (is_alone || is_everywhere) };
        let is_popular = |&column: &usize| {
            self.evidence.columns[column].content.values.iter().take(1).any(|(usual, _)| *usual == word)
        };
        let is_sign = || {
            is_everywhere
                && Shape::of(word) == Shape::Letter
                && options_in(word).is_none_or(|set| set.span() > 10)
                && truth(word).is_none()
                && word != "*"
                && !self.answers.iter().any(is_popular)
        };
        let is_absent = |text: &str| text.len() > 1 && Concept::Absent.has(&slug(text));
        // Formulas give an absentee zeros, and another column may say why.
        is_absent(word)
            || word == "0" && self.evidence.table.row(row).any(is_absent)
            || self.answers.len() > 2
                && (Shape::of(word) == Shape::Text && mark(word).is_none() && is_no_answer || is_sign())
    }

    fn is_note(
        &self,
        row: usize,
        identity: Identity,
        fit: Fit,
        class: &std::ops::Range<usize>,
        in_footer: bool,
    ) -> bool {
        let table = self.evidence.table;
        if fit.usual > 0 || fit.filled > 2 {
            return false;
        }
        let is_prose = |text: &str| text.contains([':', '*', '：']) || text.split(' ').count() > 4;
        let stands_apart = || {
            let after_class = class.end.saturating_sub(1);
            row >= class.end && (table.row_number(row) - table.row_number(after_class)) as usize > row - after_class
        };
        let is_outside = !class.contains(&row) && (identity.is_odd || fit.filled > 0);
        in_footer
            || stands_apart()
            || is_outside
            || identity.is_odd && identity.lacks_number && table.filled(row) == 1
            || table.row(row).any(is_prose) && table.filled(row) <= 2
    }

    /// A header printed again is passed over. One with other items starts another table, which one plan cannot read.
    fn is_another_header(&self, row: usize) -> Result<bool, Diagnostic> {
        let (table, Some(header)) = (self.evidence.table, self.evidence.header) else { return Ok(false) };
        if self.cells(row).next().is_some()
            && self.answers.iter().all(|&column| table.text(row, column) == table.text(header, column))
        {
            return Ok(true);
        }
        let numbers_items = series::counting(self.cells(row).map(|(_, text)| text)) * 2 > self.answers.len().max(4);
        if !numbers_items
            || row < header + 3
            || !(row + 1..table.height()).take(4).any(|below| self.is_ordinary(below) && !self.is_numeric())
        {
            return Ok(false);
        }
        Err(table
            .place_of(row, self.answers[0])
            .error("Another table, with other headings, seems to start here.", "Give each table a sheet of its own.")
            .offering(
                self.evidence.context.test,
                [exam::Choice::new(
                    self.row_setting(
                        "ignore_rows",
                        &self.evidence.context.stated.ignore_rows,
                        &(row..table.height()).collect_vec(),
                    ),
                    "only the table above counts",
                )],
            ))
    }

    pub fn row_setting(&self, setting: &str, earlier: &Lines, rows: &[usize]) -> String {
        Names::of_rows(self.evidence.table).setting(setting, earlier, rows)
    }

    pub fn has_versions(&self) -> bool {
        self.evidence.stated.version.is_some()
            || self.evidence.columns.iter().any(|column| column.meaning == Some(Concept::Version))
    }
}
