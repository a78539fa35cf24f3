//! What a sheet's own rows and the key tables state of each column, and which column gives the
//! version.

use exam::{Key, Text};
use itertools::Itertools;

use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, version_label};
use crate::draft::key_row::Property;
use crate::plan::evidence::Evidence;
use crate::plan::evidence::column::Column;
use crate::plan::frame::labels::Label;
use crate::plan::rows::sorted::Rows;
use crate::{headings, notation};

#[derive(Clone, Copy)]
pub(crate) struct Statements<'a> {
    pub evidence: &'a Evidence<'a>,
    pub rows: &'a Rows,
    pub version: Option<usize>,
}

impl<'a> Statements<'a> {
    fn in_rows(
        self,
        property: Property,
        column: &'a Column<'a>,
        version: Option<&str>,
    ) -> Option<&'a str> {
        let rows = self.rows.stating(property).filter(|row| {
            version.is_none() || row.version.is_none() || row.version.as_deref() == version
        });
        let is_label = |text: &str| {
            !column.in_series
                && text.len() > 1
                && column.content.count(text) == 0
                && Label::of(text).is_some()
        };
        let rows = rows.sorted_by_key(|row| row.version.is_none());
        rows.map(|statement| self.evidence.table.text(statement.row, column.index))
            .find(|text| !text.is_empty() && !is_label(text))
    }

    /// The key in the sheet's own key row.
    pub fn key(self, column: &'a Column<'a>) -> Option<&'a str> {
        self.in_rows(Property::Key, column, None).filter(|_| {
            self.maximum_in_key_row(column).is_none() && !self.is_called_written(column)
        })
    }

    /// Over points for written work, the key row may only say that there is no key.
    pub fn is_called_written(self, column: &'a Column<'a>) -> bool {
        column.content.holding.is_numeric()
            && self.states_points(column)
            && self
                .in_rows(Property::Key, column, None)
                .is_some_and(notation::says_no_key)
    }

    fn states_points(self, column: &'a Column<'a>) -> bool {
        self.in_rows(Property::Points, column, None).is_some()
            || headings::points_in_heading(column.heading).is_some()
            || self.evidence.stated.marked.contains(&column.index)
    }

    /// Over written work, the number in the key row is the most that can be earned.
    pub fn maximum_in_key_row(self, column: &'a Column<'a>) -> Option<f64> {
        let most = words::number(self.in_rows(Property::Key, column, None)?)?;
        let in_row = self
            .in_rows(Property::Points, column, None)
            .and_then(words::number);
        let is_stated = in_row
            .or(headings::points_in_heading(column.heading).map(|(_, points)| points))
            == Some(most);
        let is_written = column.meaning == Some(Concept::Marked)
            || is_stated && !column.in_series && !column.is_result();
        let is_exceeded = || {
            column
                .content
                .share(|text| words::number(text) > Some(most))
                > 0.0
        };
        (is_written && most > 1.0 && column.content.holding.is_numeric() && !is_exceeded())
            .then_some(most)
    }

    /// The key by which the file's own totals would have been worked out.
    pub fn key_for(self, column: &'a Column<'a>, version: Option<&str>) -> Option<&'a str> {
        self.in_rows(Property::Key, column, version)
            .or_else(|| column.key_in_table(version))
    }

    /// Whether a key names an answer, as ALL and DROP do not.
    pub fn has_key(self, column: &'a Column<'a>) -> bool {
        let in_tables = column
            .key_rows
            .iter()
            .filter_map(|row| Some(row.key.as_ref()?.text.as_str()));
        self.key(column)
            .into_iter()
            .chain(in_tables)
            .any(|key| Key::special(key).is_none())
    }

    pub fn states_options(self, column: &'a Column<'a>) -> bool {
        let is_options =
            |text: &str| words::number(text).is_some() || crate::items::stated_kind(text).is_some();
        self.in_rows(Property::Options, column, None)
            .is_some_and(is_options)
    }

    pub fn points(self, column: &'a Column<'a>) -> Option<f64> {
        let in_tables = || {
            column
                .key_rows
                .iter()
                .find_map(|row| words::number(&row.points.as_ref()?.text))
        };
        let in_row = self
            .in_rows(Property::Points, column, None)
            .and_then(words::number);
        in_row
            .or_else(|| Some(headings::points_in_heading(column.heading)?.1))
            .or_else(in_tables)
            .or(column.points_of_part)
            .or_else(|| self.maximum_in_key_row(column))
            .or(column.scored_as.filter(|_| self.has_key(column)))
    }

    pub fn version_of(self, row: usize) -> Option<Text> {
        Some(self.evidence.table.optional(row, self.version))
            .filter(|label| !label.is_empty())
            .map(version_label)
    }
}

/// The column that is headed as the version, or else the one that holds the versions that have
/// keys.
pub(crate) fn version_column(evidence: &Evidence<'_>, rows: &Rows) -> Option<usize> {
    let statements = Statements {
        evidence,
        rows,
        version: None,
    };
    let is_item = |column: &Column<'_>| {
        column.in_series
            || evidence.stated.items.contains(&column.index)
            || !column.key_rows.is_empty()
    };
    let candidates = || {
        evidence
            .free()
            .filter(|column| !is_item(column) && !statements.states_options(column))
    };
    let headed = candidates().find(|column| Concept::Version.has(&words::slug(column.heading)));
    let key_rows = rows.stating(Property::Key).collect_vec();
    let named = key_rows
        .iter()
        .map(|row| &row.version)
        .chain(evidence.context.key_rows.iter().map(|row| &row.version));
    let named = named.flatten().cloned().unique().collect_vec();
    let holds_versions = |column: &&Column<'_>| {
        let in_key_rows = || {
            key_rows
                .iter()
                .map(|key| version_label(evidence.table.text(key.row, column.index)))
                .collect_vec()
        };
        let versions = if named.is_empty() {
            in_key_rows()
        } else {
            named.clone()
        };
        versions.len() > 1
            && versions.iter().all_unique()
            && column.content.filled * 2 > column.content.rows
            && column
                .content
                .share(|text| versions.contains(&version_label(text)))
                > 0.8
    };
    let by_content = || candidates().filter(holds_versions).exactly_one().ok();
    evidence
        .stated
        .version
        .or_else(|| Some(headed.or_else(by_content)?.index))
}
