//! What is known of each column, gathered once before anything is decided.

pub(crate) mod column;
pub(crate) mod option_groups;
mod parts;

use std::collections::HashSet;

use exam::{Choice, Diagnostic};
use itertools::Itertools;
use wording::problem::PlanProblem;

use super::context::Context;
use super::frame::header;
use super::frame::labels::Label;
use crate::cell::series::{self, Numbered};
use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, slug};
use crate::draft::item_names::ItemNames;
use crate::grid::commonest::commonest;
use crate::grid::content::{Content, Holding, sample};
use crate::grid::table::Table;
use crate::settings::stated_plan::{Line, Lines, Names, StatedPlan};
use crate::{headings, people};
use column::Column;

/// What a heading may say that a column is, other than an item. Where it has words of several, the
/// first wins.
const MEANINGS: [Concept; 16] = [
    Concept::StudentNumber,
    Concept::Username,
    Concept::Email,
    Concept::Name,
    Concept::FirstName,
    Concept::LastName,
    Concept::Image,
    Concept::Version,
    Concept::Attempt,
    Concept::Timestamp,
    Concept::Total,
    Concept::Result,
    Concept::Group,
    Concept::Person,
    Concept::Answer,
    Concept::Marked,
];

/// The columns that the settings name.
#[derive(Default)]
pub(crate) struct StatedColumns {
    pub id: Vec<usize>,
    pub name: Vec<usize>,
    pub version: Option<usize>,
    pub items: Vec<usize>,
    pub marked: Vec<usize>,
    pub total: Option<usize>,
    pub ignored: Vec<usize>,
}

impl StatedColumns {
    pub fn find(table: &Table, headings: &[&str], stated: &StatedPlan) -> Result<Self, Diagnostic> {
        let names = Names::of_columns(table, headings);
        let one = |setting: &'static str, lines: &Lines| {
            names
                .find(setting, lines)?
                .into_iter()
                .at_most_one()
                .map_err(|_| table.place.has(PlanProblem::SeveralLinesNamed { setting }))
        };
        let ignored = names.find("ignore_columns", &stated.ignore_columns)?;
        let kept = |columns: Vec<usize>| {
            columns
                .into_iter()
                .filter(|column| table.is_used(*column) && !ignored.contains(column))
                .collect()
        };
        let (id, name) = stated.people(table, headings)?;
        Ok(Self {
            id,
            name,
            version: one("version_column", &stated.version_column)?,
            items: kept(names.find("item_columns", &stated.item_columns)?),
            marked: kept(names.find("marked_columns", &stated.marked_columns)?),
            total: one("total_column", &stated.total_column)?,
            ignored,
        })
    }
}

pub(crate) struct Evidence<'a> {
    pub table: &'a Table,
    pub context: &'a Context<'a>,
    pub header: Option<usize>,
    pub headings: Vec<&'a str>,
    pub columns: Vec<Column<'a>>,
    pub stated: StatedColumns,
    /// Items that have a column for each option.
    pub option_groups: Vec<option_groups::Group<'a>>,
}

impl<'a> Evidence<'a> {
    pub fn gather(table: &'a Table, context: &'a Context<'a>) -> Result<Self, Diagnostic> {
        let header = match context.stated.header_row.as_slice() {
            [] => header::find(table),
            [Line::Number(0)] => None,
            _ => Names::of_rows(table)
                .find("header_row", &context.stated.header_row)?
                .pop(),
        };
        let headings = header::headings(table, header);
        let stated = StatedColumns::find(table, &headings, context.stated)?;
        let is_labelled = |&row: &usize| {
            table.row(row).take(4).any(|cell| {
                cell.chars().nth(1).is_some()
                    && matches!(Label::of(cell), Some(Label::Statement(..) | Label::Summary))
            })
        };
        let mut rows = sample(header.map_or(0, |header| header + 1)..table.height());
        if !rows.iter().all(is_labelled) {
            rows.retain(|row| !is_labelled(row));
        }

        let numbered = headings
            .iter()
            .map(|heading| Numbered::of(heading))
            .collect_vec();
        let in_series = series::members(&numbered);
        let column = |(index, numbered): (usize, Option<Numbered>)| {
            let title = headings::points_in_heading(headings[index])
                .map_or(headings[index], |(title, _)| title);
            // "Part 1 total" and "Score 2" are numbered, but are no series of items.
            let is_result = numbered.as_ref().is_some_and(|heading| {
                !heading.names_an_item() && Concept::Total.has(&heading.rest)
            });
            let in_series = in_series[index] && !is_result;
            Column {
                index,
                heading: headings[index],
                numbered,
                in_series,
                meaning: Concept::among(&MEANINGS, title).filter(|_| !in_series),
                content: Content::of(table, index, &rows),
                key_rows: Vec::new(),
                is_taken: false,
                scored_as: None,
                points_of_part: None,
            }
        };
        let mut columns = numbered.into_iter().enumerate().map(column).collect_vec();
        let mut option_groups = option_groups::find(&columns);
        option_groups.retain(|group| {
            stated.marked.is_empty()
                && !group
                    .columns
                    .iter()
                    .any(|column| stated.ignored.contains(column))
        });
        let digits = if stated.id.is_empty() && stated.items.is_empty() {
            people::id_digits(&headings, 0..headings.len())
        } else {
            Vec::new()
        };
        let taken = [&stated.id, &stated.name, &stated.ignored, &digits]
            .into_iter()
            .flatten()
            .chain(&stated.version)
            .chain(&stated.total);
        for &index in taken.chain(option_groups.iter().flat_map(|group| &group.columns)) {
            columns[index].is_taken = true;
        }
        let mut evidence = Self {
            table,
            context,
            header,
            headings,
            columns,
            stated,
            option_groups,
        };
        evidence.match_key_tables();
        evidence.find_points_above();
        Ok(evidence)
    }

    fn match_key_tables(&mut self) {
        // A block of scores may repeat the headings of the answers.
        let is_scored = |column: &Column<'_>| column.content.holding == Holding::ZeroOrOne;
        let answered: HashSet<&str> = self
            .free()
            .filter(|column| !is_scored(column))
            .map(|column| column.heading)
            .collect();
        let is_named = |column: &&Column<'_>| {
            !(column.heading.is_empty() || is_scored(column) && answered.contains(column.heading))
        };
        let free = self
            .free()
            .filter(is_named)
            .map(|column| column.index)
            .collect_vec();
        let names = ItemNames::new(
            free.iter().map(|&column| (self.headings[column], None)),
            true,
        );
        for row in self
            .context
            .key_rows
            .iter()
            .filter(|row| !row.is_in_order && row.states_marking())
        {
            let name = row
                .position
                .map(|position| position.to_string().into())
                .or(row.item.clone());
            if let Some(found) = name.and_then(|name| names.find(&name)) {
                self.columns[free[found]].key_rows.push(row);
            }
        }
    }

    /// The columns that hold something, and have no purpose yet.
    pub fn free(&self) -> impl Iterator<Item = &Column<'a>> + Clone {
        self.columns
            .iter()
            .filter(|column| !column.is_taken && self.table.is_used(column.index))
    }

    /// Looks at the columns again, now that it is known which rows are students.
    pub fn narrow_to(&mut self, students: &[usize]) {
        let rows = sample(students.iter().copied());
        self.columns
            .iter_mut()
            .for_each(|column| column.content = Content::of(self.table, column.index, &rows));
        let scores = self
            .columns
            .iter()
            .tuple_windows()
            .map(|(answers, scores)| self.points_given(answers, scores, &rows))
            .collect_vec();
        // One such pair may be chance. A sheet that scores its answers scores them all.
        let answers = self
            .columns
            .iter()
            .filter(|column| column.content.holding == Holding::Letters)
            .count();
        if scores.iter().flatten().count() * 2 > answers.max(2) {
            self.columns
                .iter_mut()
                .zip(scores)
                .for_each(|(column, points)| column.scored_as = points);
        }
    }

    /// The one number above 0 in `scores`, if each answer in `answers` always has the same score
    /// beside it.
    fn points_given(
        &self,
        answers: &Column<'_>,
        scores: &Column<'_>,
        rows: &[usize],
    ) -> Option<f64> {
        if answers.content.holding != Holding::Letters || !scores.content.holding.is_numeric() {
            return None;
        }
        let score = |row: usize| {
            words::number(self.table.text(row, scores.index))
                .unwrap_or(0.0)
                .max(0.0)
        };
        let pairs = rows
            .iter()
            .map(|&row| (self.table.text(row, answers.index), score(row).to_bits()))
            .unique()
            .collect_vec();
        let positive = pairs
            .iter()
            .map(|&(_, bits)| f64::from_bits(bits))
            .filter(|&points| points > 0.0);
        positive
            .dedup()
            .exactly_one()
            .ok()
            .filter(|_| pairs.iter().map(|(answer, _)| answer).all_unique())
    }

    /// The column in which each student's answers stand as one string, if there are no others.
    pub fn answer_string(&self) -> Option<usize> {
        let is_string = |column: &&Column<'_>| {
            let content = &column.content;
            let lengths = content
                .values
                .iter()
                .map(|&(text, count)| (text.chars().count(), count));
            let usual = commonest(lengths).unwrap_or(0);
            let is_dense = |text: &str| text.chars().all(|c| "ABCDEabcde -_.*?TFX".contains(c));
            column.meaning == Some(Concept::Answer)
                && Concept::Answer.has(&slug(column.heading))
                && content.holding != Holding::Nothing
                || usual >= 8 && content.share(is_dense) > 0.8
                || self.stated.items == [column.index]
                    && usual > 4
                    && content.share(|text| text.chars().count() == usual) > 0.5
        };
        let has_columns = self
            .free()
            .filter(|column| column.in_series && column.content.holding != Holding::Nothing)
            .count()
            > 1;
        let named = self
            .free()
            .filter(|column| self.stated.items.is_empty() || self.stated.items == [column.index]);
        named
            .filter(is_string)
            .exactly_one()
            .ok()
            .map(|column| column.index)
            .filter(|_| !has_columns || !self.stated.items.is_empty())
    }

    /// The columns that probably hold answers, by which the rows are judged.
    pub fn likely_answers(&self) -> Vec<usize> {
        if let Some(column) = self.answer_string() {
            return vec![column];
        }
        let filled = || {
            self.free()
                .filter(|column| column.content.holding != Holding::Nothing)
        };
        let those = |applies: &dyn Fn(&Column<'_>) -> bool| {
            filled()
                .filter(|column| applies(column))
                .map(|column| column.index)
                .collect_vec()
        };
        let is_first = |column: &Column<'_>| {
            filled()
                .next()
                .is_some_and(|first| first.index == column.index)
        };
        let may_identify = |column: &Column<'_>| {
            column.meaning.is_some()
                || column.content.is_counter
                || is_first(column)
                    && column.content.tells_rows_apart()
                    && column.content.holding != Holding::Letters
        };
        let short = those(&|column| column.content.holding.is_short() && !may_identify(column));
        let is_scored =
            |column: &usize| self.columns[*column].content.holding == Holding::ZeroOrOne;
        let only_scores = |series: &[usize]| {
            series.iter().all(is_scored)
                && short.iter().filter(|column| !is_scored(column)).count() >= series.len().max(3)
        };
        let in_order_of_trust = [
            self.stated.items.clone(),
            self.option_groups
                .iter()
                .flat_map(|group| group.columns.clone())
                .collect(),
            Some(those(&|column| {
                column.in_series || !column.key_rows.is_empty()
            }))
            .filter(|series| series.len() * 3 > short.len() && !only_scores(series))
            .unwrap_or_default(),
            Some(short)
                .filter(|short| short.len() > 1)
                .unwrap_or_default(),
            Some(those(&|column| column.content.holding == Holding::Letters))
                .filter(|lettered| lettered.len() > 2)
                .unwrap_or_default(),
            those(&|column| {
                !may_identify(column)
                    && (column.content.holding.is_numeric() || !column.content.tells_rows_apart())
            }),
            those(&|column| !may_identify(column)),
            those(&|column| !is_first(column) && !column.names_people()),
        ];
        let mut likely = in_order_of_trust
            .into_iter()
            .find(|columns| !columns.is_empty())
            .unwrap_or_default();
        // Numbers beside as many letters or words are their scores, and so are 0 and 1 beside
        // numbered options.
        for may_be_scores in [Holding::is_numeric, |holding| holding == Holding::ZeroOrOne] {
            let is_score = |column: &usize| may_be_scores(self.columns[*column].content.holding);
            if likely.iter().filter(|column| !is_score(column)).count() * 5 > likely.len() * 2 {
                likely.retain(|column| !is_score(column));
            }
        }
        likely
    }

    pub fn column_names(&self) -> Names<'_> {
        Names::of_columns(self.table, &self.headings)
    }

    pub fn place_of_column(&self, column: usize) -> exam::Place {
        self.table.place_of(self.header.unwrap_or(0), column)
    }

    /// The choice that has these columns passed over.
    pub fn ignoring(&self, columns: &[usize], condition: &str) -> Choice {
        Choice::new(
            self.column_names().setting(
                "ignore_columns",
                &self.context.stated.ignore_columns,
                columns,
            ),
            condition,
        )
    }

    /// The choice that says that these columns hold points.
    pub fn marking(&self, columns: &[usize], condition: &str) -> Choice {
        Choice::new(
            self.column_names().setting(
                "marked_columns",
                &self.context.stated.marked_columns,
                columns,
            ),
            condition,
        )
    }
}
