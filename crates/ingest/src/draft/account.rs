//! Records what each row and column of a table turned out to be, so that none goes unmentioned.

use exam::{Aside, Part, Plan, Purpose, Reason};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use wording::reason;
use wording::text::shortened;

use crate::grid::table::Table;

/// The reason for whatever a platform's layout settles.
pub(crate) const BY_LAYOUT: Reason = Reason::inferred(reason::THE_EXPORT_HAS_IT_THERE);

#[derive(Default)]
pub(crate) struct Account {
    columns: Vec<Option<(Purpose, Reason)>>,
    /// The rows that are not students'.
    rows: FxHashMap<usize, (Purpose, Reason)>,
}

impl Account {
    pub fn new(table: &Table) -> Self {
        Self {
            columns: vec![None; table.width()],
            rows: FxHashMap::default(),
        }
    }

    /// A column keeps the first purpose that it is given.
    pub fn columns(
        &mut self,
        columns: impl IntoIterator<Item = usize>,
        purpose: Purpose,
        reason: Reason,
    ) {
        for column in columns {
            if let Some(entry) = self.columns.get_mut(column) {
                entry.get_or_insert((purpose, reason));
            }
        }
    }

    pub fn has(&self, column: usize) -> bool {
        self.columns[column].is_some()
    }

    /// Whether a column is left over, and so may put the students into groups.
    pub fn may_group(&self, column: usize) -> bool {
        self.columns[column].is_none_or(|(purpose, _)| {
            matches!(
                purpose,
                Purpose::Version | Purpose::Attempt | Purpose::Status | Purpose::Unused
            )
        })
    }

    pub fn row(&mut self, row: usize, purpose: Purpose, reason: Reason) {
        self.rows.insert(row, (purpose, reason));
    }

    pub fn set_aside(&mut self, row: usize, why: Aside) {
        self.row(
            row,
            Purpose::Aside(why),
            Reason {
                words: why.words(),
                is_stated: why == Aside::Ignored,
            },
        );
    }

    pub fn plan(&self, table: &Table, headings: &[&str]) -> Plan {
        let students = (
            Purpose::Students,
            Reason::inferred(reason::EACH_HAS_AN_ID_A_NAME_OR_ANSWERS),
        );
        let unused = (
            Purpose::Unused,
            Reason::inferred(reason::NOTHING_SAYS_THAT_IT_COUNTS),
        );
        let by_purpose =
            (0..table.height()).chunk_by(|row| self.rows.get(row).copied().unwrap_or(students));
        let rows = by_purpose
            .into_iter()
            .filter_map(|((purpose, reason), rows)| {
                let (first, last) = rows
                    .map(|row| table.row_number(row))
                    .minmax()
                    .into_option()?;
                Some(Part {
                    range: table.row_axis().range(first, last),
                    heading: String::new(),
                    purpose,
                    reason,
                })
            });
        let used = (0..table.width()).filter(|&column| table.is_used(column));
        // Only items and their scores run together. Each other column is worth its own line.
        let by_purpose = used.chunk_by(|&column| {
            let entry = self.columns[column].unwrap_or(unused);
            (
                entry,
                (!matches!(entry.0, Purpose::Item | Purpose::Computed)).then_some(column),
            )
        });
        let columns = by_purpose
            .into_iter()
            .filter_map(|(((purpose, reason), _), columns)| {
                let (first, last) = columns.minmax().into_option()?;
                let named = [first, last]
                    .into_iter()
                    .dedup()
                    .map(|column| headings[column])
                    .filter(|heading| !heading.is_empty());
                Some(Part {
                    range: table
                        .column_axis()
                        .range(table.column_number(first), table.column_number(last)),
                    heading: named.map(|heading| shortened(heading, 60)).join(" to "),
                    purpose,
                    reason,
                })
            });
        Plan {
            rows: rows.collect(),
            columns: columns.collect(),
        }
    }
}
