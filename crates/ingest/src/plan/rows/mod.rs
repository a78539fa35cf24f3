//! What each row of a plain table is: a student, a statement about the items, or something to set
//! aside.

pub(crate) mod anchors;
pub(crate) mod consensus;
pub(crate) mod fit;
pub(crate) mod key_row;
pub(crate) mod sorted;
pub(crate) mod sorter;
pub(crate) mod statistics;
pub(crate) mod strangers;
pub(crate) mod verdict;

use exam::{Aside, Diagnostic};
use rustc_hash::FxHashMap;
use wording::limit;

use super::Sorter;
use super::context::BY_SETTINGS;
use super::frame::labels::Label;
use crate::draft::key_row::Property;
use crate::grid::limits;
use crate::settings::stated_plan::Names;
use sorted::{Rows, Statement};
use verdict::Verdict;

impl Sorter<'_> {
    pub fn sort(&self) -> Result<Rows, Diagnostic> {
        let (table, header) = (self.evidence.table, self.evidence.header);
        let mut stated = self.stated_rows()?;
        let body = header.map_or(0, |header| header + 1)..table.height();
        let is_ordinary = |row: &usize| !stated.contains_key(row) && self.is_ordinary(*row);
        let (first, last) = (
            body.clone().find(is_ordinary),
            body.clone().rfind(is_ordinary),
        );
        let class = first.unwrap_or(body.start)..last.map_or(body.end, |last| last + 1);
        let (mut rows, mut in_footer) = (Rows::default(), false);
        for row in (0..table.height()).filter(|&row| Some(row) != header) {
            let verdict = match stated.remove(&row) {
                Some(verdict) => verdict,
                None => self.judge(row, &class, in_footer, &rows)?,
            };
            match verdict {
                Verdict::Statement(property, version, reason) => rows.statements.push(Statement {
                    row,
                    property,
                    version,
                    reason,
                }),
                Verdict::Aside(reason) => {
                    in_footer |=
                        reason == Aside::Summary || reason == Aside::Ignored && row >= class.end;
                    rows.others.push((row, reason));
                }
                Verdict::Student | Verdict::Absent => {
                    in_footer = false;
                    rows.absent
                        .extend(matches!(verdict, Verdict::Absent).then_some(row));
                    rows.students.push(row);
                }
            }
        }
        limits::check(&table.place, limit::KEY_ROWS, rows.statements.len(), 1000)?;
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
        verdicts.extend(
            self.stated_students
                .iter()
                .map(|&row| (row, Verdict::Student)),
        );
        verdicts.extend(
            names
                .find("ignore_rows", &stated.ignore_rows)?
                .into_iter()
                .map(|row| (row, Verdict::Aside(Aside::Ignored))),
        );
        for (setting, lines, property) in [
            ("key_row", &stated.key_row, Property::Key),
            ("points_row", &stated.points_row, Property::Points),
        ] {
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
}
