//! Whether a row has an ID or a name of the shape that students' rows have.

use itertools::Itertools;

use crate::grid::content::Holding;
use crate::grid::table::Converted;
use crate::people::is_nobody;
use crate::plan::evidence::Evidence;
use crate::plan::evidence::column::Column;
use crate::plan::frame::labels::Label;

/// What a row's leading cells say about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Identity {
    /// It has an ID or an email address like the others.
    pub has_code: bool,
    /// It has a row number.
    pub has_count: bool,
    /// It has a name in the style of the others.
    pub has_name: bool,
    /// It has a word where the others have an ID or a row number.
    pub has_word_for_code: bool,
    /// It has neither ID nor row number, though the others do.
    pub lacks_number: bool,
    /// Nothing in it is like the others' IDs and names.
    pub is_odd: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Counter,
    Code {
        has_spaces: bool,
    },
    Name {
        has_several_words: bool,
        has_lower_case: bool,
    },
}

impl Style {
    fn of(column: &Column<'_>) -> Self {
        let share = |applies: fn(&str) -> bool| column.content.share(applies);
        if column.content.is_counter {
            Self::Counter
        } else if share(|text| text.contains(|c: char| c.is_ascii_digit() || c == '@')) > 0.5 {
            Self::Code {
                has_spaces: share(|text| text.contains(' ')) > 0.3,
            }
        } else {
            Self::Name {
                has_several_words: share(|text| text.contains(' ')) >= 0.8,
                has_lower_case: share(|text| text.contains(char::is_lowercase)) >= 0.7,
            }
        }
    }

    fn fits(self, text: &str) -> bool {
        match self {
            _ if is_nobody(text) => false,
            Self::Counter => text
                .trim_end_matches('.')
                .parse::<u32>()
                .is_ok_and(|number| number > 0),
            // A key is scanned as a student with an ID of all zeros or all nines.
            Self::Code { .. }
                if text.bytes().all(|digit| digit == b'0')
                    || text.len() > 3 && text.bytes().all(|digit| digit == b'9') =>
            {
                false
            }
            Self::Code { has_spaces } => {
                text.contains(|c: char| c.is_ascii_digit() || c == '@')
                    && (has_spaces || !text.contains([' ', '%']))
            }
            Self::Name {
                has_several_words,
                has_lower_case,
            } => {
                (!has_several_words || text.contains(' '))
                    && (!has_lower_case || text.contains(char::is_lowercase))
            }
        }
    }
}

/// The columns that tell the students apart, and those in which a row's label may stand.
pub(crate) struct Anchors<'a> {
    evidence: &'a Evidence<'a>,
    styles: Vec<(usize, Style)>,
    labels: Vec<(usize, Converted<'a, Option<Label>>)>,
}

impl<'a> Anchors<'a> {
    pub fn new(evidence: &'a Evidence<'a>, answers: &[usize]) -> Self {
        const MOST_COLUMNS: usize = 12;
        let (table, first_answer) = (evidence.table, answers.first().copied().unwrap_or(0));
        let identifies = |column: &Column<'_>| {
            column.names_people()
                || evidence.stated.id.contains(&column.index)
                || evidence.stated.name.contains(&column.index)
        };
        let beside = evidence.columns.iter().filter(|column| {
            table.is_used(column.index)
                && answers.binary_search(&column.index).is_err()
                && (column.index < first_answer
                    || identifies(column)
                    || column.content.holding == Holding::Text && !column.in_series)
        });
        let beside = beside.take(MOST_COLUMNS).collect_vec();
        let is_anchor = |column: &Column<'_>| {
            let is_plausible = column.index < first_answer
                && !column.is_result()
                && !column.in_series
                && !matches!(column.content.holding, Holding::Times | Holding::Letters);
            column.content.filled * 2 >= column.content.rows.max(1) && identifies(column)
                || is_plausible && (column.content.tells_rows_apart() || column.content.is_counter)
        };
        Self {
            evidence,
            styles: beside
                .iter()
                .filter(|column| is_anchor(column))
                .map(|column| (column.index, Style::of(column)))
                .collect(),
            labels: beside
                .iter()
                .filter(|column| !column.in_series)
                .map(|column| {
                    (
                        column.index,
                        table.columns[column.index].converted(Label::of),
                    )
                })
                .collect(),
        }
    }

    pub fn identity(&self, row: usize) -> Identity {
        let mut identity = Identity::default();
        let (mut has_numbers, mut has_names) = (false, false);
        for &(column, style) in &self.styles {
            let text = self.evidence.table.text(row, column);
            let fits = style.fits(text);
            match style {
                Style::Counter => identity.has_count |= fits,
                Style::Code { .. } => identity.has_code |= fits,
                Style::Name { .. } => identity.has_name |= fits,
            }
            let is_name = matches!(style, Style::Name { .. });
            identity.has_word_for_code |= !is_name && !fits && !is_nobody(text);
            (has_numbers, has_names) = (has_numbers || !is_name, has_names || is_name);
        }
        identity.lacks_number = has_numbers && !identity.has_code && !identity.has_count;
        let is_somebody =
            identity.has_code || identity.has_name || identity.has_count && !has_names;
        identity.is_odd = !self.styles.is_empty() && !is_somebody;
        identity
    }

    /// A surname may be Key, but then the row has an ID or a first name too.
    pub fn label(&self, row: usize) -> Option<&Label> {
        let table = self.evidence.table;
        // One letter, as in a column of groups, is no label.
        let is_word = |column: usize| {
            table.text(row, column).len() > 1
                || self.styles.iter().any(|(anchor, _)| *anchor == column)
        };
        let (column, label) = self.labels.iter().find_map(|(column, labels)| {
            Some((
                *column,
                labels.at(row).as_ref().filter(|_| is_word(*column))?,
            ))
        })?;
        let stands_for_id = self
            .styles
            .iter()
            .any(|&(anchor, style)| anchor == column && matches!(style, Style::Code { .. }));
        let is_somebody = |&(anchor, style): &(usize, Style)| {
            let text = table.text(row, anchor);
            style != Style::Counter && style.fits(text) && Label::of(text).is_none()
        };
        (stands_for_id || !self.styles.iter().any(is_somebody)).then_some(label)
    }
}
