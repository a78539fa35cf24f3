//! What the layouts with a row for each answer have in common.

use exam::{Diagnostic, Sitting, Status, Text};
use rustc_hash::FxHashMap;

use crate::draft::Draft;
use crate::grid::limits;
use crate::grid::table::Table;
use crate::people::People;

/// Gathers rows into sittings. A student's second row for one slot begins another sitting.
pub(super) struct Attempts<'a> {
    people: &'a People,
    status: Status,
    by_student: FxHashMap<(Text, Text), Vec<usize>>,
    /// How often a student, known by their first sitting, has filled a slot.
    filled: FxHashMap<(usize, Text), usize>,
    /// The first row of each sitting.
    pub rows: Vec<usize>,
}

impl<'a> Attempts<'a> {
    pub fn new(people: &'a People, status: Status) -> Self {
        Self {
            people,
            status,
            by_student: FxHashMap::default(),
            filled: FxHashMap::default(),
            rows: Vec::new(),
        }
    }

    /// `slot` is empty where the `attempt` number alone tells sittings apart.
    pub fn sitting(
        &mut self,
        draft: &mut Draft,
        table: &Table,
        row: usize,
        attempt: &str,
        slot: &str,
    ) -> Result<usize, Diagnostic> {
        let person = self.people.sitting(table, row)?;
        let who = if person.id.is_empty() {
            format!("\n{}", person.name).into()
        } else {
            person.id.clone()
        };
        let sittings = self.by_student.entry((who, attempt.into())).or_default();
        let first = sittings
            .first()
            .copied()
            .unwrap_or(draft.responses.sittings.len());
        let turn = if slot.is_empty() {
            0
        } else {
            *self
                .filled
                .entry((first, slot.into()))
                .and_modify(|count| *count += 1)
                .or_insert(0)
        };
        if turn == sittings.len() {
            sittings.push(draft.add_sitting(Sitting {
                status: self.status,
                sequence: attempt.parse().ok().map(exam::Sequence::certain),
                ..person
            }));
            self.rows.push(row);
            let cells = draft.responses.sittings.len() * draft.items.len();
            limits::check_sparse(&table.place, cells, table.height() * table.width() / 6)?;
        }
        Ok(sittings[turn])
    }
}
