//! The items of a table that has no keys.

use exam::Reason;
use itertools::Itertools;
use wording::reason;

use super::{AMONG_ITEMS, BY_POINTS, Doubt, Finding, NUMBERED, Weighing};
use crate::cell::notation;
use crate::cell::vocabulary::Concept;
use crate::grid::content::{Holding, Shape};
use crate::plan::evidence::column::Column;

impl<'a> Weighing<'a> {
    /// The cells are scores, or else answers whose key is yet to come.
    pub(crate) fn without_keys(&mut self, columns: &[&'a Column<'a>]) {
        let is_stated = |column: &'a Column<'a>| {
            !column.key_rows.is_empty()
                || self.statements.states_options(column)
                || self.statements.points(column).is_some()
                    && (column.in_series || column.content.holding != Holding::Nothing)
        };
        let filled = columns
            .iter()
            .copied()
            .filter(|column| column.content.holding != Holding::Nothing)
            .collect_vec();
        let identifies = |column: &Column<'_>| {
            let is_first = filled
                .first()
                .is_some_and(|first| first.index == column.index);
            column
                .meaning
                .is_some_and(|meaning| meaning != Concept::Marked)
                || column.content.is_counter && column.content.holding != Holding::ZeroOrOne
                || is_first
                    && !column.content.holding.is_short()
                    && column.content.tells_rows_apart()
        };
        let numbered = filled
            .iter()
            .copied()
            .filter(|column| column.in_series)
            .collect_vec();
        let unnamed = filled
            .iter()
            .copied()
            .filter(|column| !column.in_series && !identifies(column))
            .collect_vec();
        let short = unnamed
            .iter()
            .copied()
            .filter(|column| column.content.holding.is_short())
            .collect_vec();
        let is_numbered = !numbered.is_empty() && numbered.len() * 2 >= short.len();
        let (mut chosen, reason) = if is_numbered {
            (numbered, NUMBERED)
        } else if short.len() > 1 {
            (numbered.into_iter().chain(short).collect(), AMONG_ITEMS)
        } else if columns.iter().any(|column| is_stated(column)) {
            (Vec::new(), AMONG_ITEMS)
        } else {
            (
                unnamed
                    .iter()
                    .copied()
                    .filter(|column| {
                        !matches!(column.content.holding, Holding::Emails | Holding::Times)
                    })
                    .collect(),
                AMONG_ITEMS,
            )
        };
        let holding = |wanted: Holding| {
            chosen
                .iter()
                .filter(|column| column.content.holding == wanted)
                .count()
        };
        let (scored, lettered) = (holding(Holding::ZeroOrOne), holding(Holding::Letters));
        // Answers with a score for each, and no key, are read by their scores.
        let is_scored = scored > 0 && scored >= lettered && scored * 2 >= chosen.len() - lettered;
        let is_lettered = !is_scored && lettered * 2 > chosen.len();
        if is_scored && (!is_numbered || scored == lettered) {
            chosen.retain(|column| column.content.holding.is_numeric());
        } else if is_lettered {
            chosen.retain(|column| {
                !column.content.holding.is_numeric()
                    || column
                        .numbered
                        .as_ref()
                        .is_some_and(|heading| heading.names_an_item() && heading.rest.is_empty())
            });
        } else if !is_numbered
            && !is_scored
            && chosen
                .iter()
                .all(|column| column.content.holding.is_numeric())
        {
            chosen.extend(
                unnamed
                    .iter()
                    .filter(|column| column.content.holding == Holding::Numbers),
            );
        }
        // Where only right answers are marked, an item that nobody got right is an empty column
        // among the others.
        if chosen.len() > 2
            && chosen.iter().all(|column| column.content.values.len() == 1)
            && chosen.iter().any(|column| !column.content.is_constant())
        {
            let is_empty = |column: &&&Column<'_>| {
                column.in_series && column.content.holding == Holding::Nothing
            };
            chosen.extend(
                columns
                    .iter()
                    .filter(is_empty)
                    .filter(|column| self.is_inside_series(column)),
            );
        }
        let stated = columns
            .iter()
            .copied()
            .filter(|column| is_stated(column))
            .collect_vec();
        let (numeric, worded): (Vec<_>, Vec<_>) = chosen
            .iter()
            .chain(&stated)
            .copied()
            .unique_by(|column| column.index)
            .sorted_by_key(|column| column.index)
            .partition(|column| column.content.holding.is_numeric() && column.key_rows.is_empty());
        worded
            .iter()
            .for_each(|column| self.findings[column.index] = Finding::Item(reason));
        self.add_unless_sums(&numeric, reason);
        for column in stated
            .iter()
            .filter(|column| matches!(self.findings[column.index], Finding::Item(_)))
            .collect_vec()
        {
            self.findings[column.index] = Finding::Item(if column.key_rows.is_empty() {
                BY_POINTS
            } else {
                Reason::stated(reason::A_KEY_TABLE_NAMES_IT)
            });
        }
        if is_scored {
            self.beside_scored_items(&filled, is_numbered);
        }
    }

    /// Among scores of 0 and 1, other numbers need points, and a column outside the numbering may
    /// be a group.
    fn beside_scored_items(&mut self, columns: &[&'a Column<'a>], is_numbered: bool) {
        let is_inferred =
            |finding: Finding| matches!(finding, Finding::Item(reason) if !reason.is_stated);
        for column in columns.iter().filter(|column| {
            matches!(
                column.content.holding,
                Holding::Numbers | Holding::SmallNumbers
            )
        }) {
            let is_fractions = column.content.values.iter().all(|(text, _)| {
                Shape::of(text)
                    .number()
                    .is_none_or(|number| number.abs() <= 1.0 || notation::is_missing_code(number))
            });
            if is_inferred(self.findings[column.index]) && !is_fractions {
                self.findings[column.index] = Finding::Doubtful(Doubt::Points);
            }
        }
        let outside = columns
            .iter()
            .filter(|column| {
                column.content.holding == Holding::ZeroOrOne
                    && self.findings[column.index] == Finding::NoItem
            })
            .collect_vec();
        if outside.is_empty() {
            return;
        }
        let (scores, items) = (self.scores(), self.items());
        let is_among = |column: &Column<'_>| {
            items
                .first()
                .zip(items.last())
                .is_some_and(|(first, last)| (*first..*last).contains(&column.index))
        };
        for column in outside {
            self.findings[column.index] = match scores.derivation(column) {
                Some(words) if !is_among(column) => Finding::Computed(words),
                _ if is_among(column) && !is_numbered => Finding::Item(AMONG_ITEMS),
                _ if column.meaning.is_some() && !is_among(column) || column.content.is_counter => {
                    Finding::NoItem
                }
                _ => Finding::Doubtful(Doubt::ZeroOrOne),
            };
        }
    }
}
