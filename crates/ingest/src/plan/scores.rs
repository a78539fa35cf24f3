//! A rough scoring of some students, against which the table's other numbers are tested.

use exam::Key;
use itertools::Itertools;
use scoring::totals::{Formula, ROUNDING, Totalled};

use super::content::{Holding, Shape, sample};
use super::evidence::Column;
use super::statements::Statements;
use crate::items::notation::{is_blank, is_missing_code, matches_key};

pub(super) const FOLLOWS_TOTAL: &str = "it follows from the total";

/// Every run of items is tried as a subtotal, which is too slow for more items than this.
const MOST_ITEMS_IN_RUNS: usize = 300;

/// One item's outcome for each of the students.
#[derive(Clone)]
struct Scored {
    column: usize,
    points: f64,
    /// Under a key, 1 or 0. Otherwise the number in the cell.
    values: Vec<f64>,
    /// Whether `values` are shares of the points, and not points.
    is_share: bool,
    is_answered: Vec<bool>,
}

impl Scored {
    fn earned(&self, student: usize) -> f64 {
        self.values[student] * if self.is_share { self.points } else { 1.0 }
    }
}

#[derive(Clone)]
pub(super) struct Scores<'a> {
    statements: Statements<'a>,
    students: Vec<usize>,
    items: Vec<Scored>,
}

impl<'a> Scores<'a> {
    /// An item that has neither a key nor numbers is left out.
    pub fn new(statements: Statements<'a>, items: &[usize]) -> Self {
        let table = statements.evidence.table;
        let mut students = sample(statements.rows.students.iter().copied());
        students.retain(|&row| {
            statements.rows.absent.binary_search(&row).is_err()
                && items.iter().any(|&item| !is_blank(table.text(row, item)))
        });
        let versions = students.iter().map(|&row| statements.version_of(row)).collect_vec();
        let score = |&index: &usize| {
            let column = &statements.evidence.columns[index];
            let is_marked = statements.evidence.stated.marked.contains(&index);
            let is_keyed = !is_marked && (statements.has_key(column) || statements.key(column).is_some());
            let keys: rustc_hash::FxHashMap<_, _> = versions
                .iter()
                .unique()
                .map(|version| (version, statements.key_for(column, version.as_deref())))
                .collect();
            let value = |(&row, version): (&usize, &Option<exam::Text>)| match (
                keys[version].filter(|_| is_keyed),
                table.text(row, index),
            ) {
                (Some(key), _) if Key::special(key) == Some(Key::Everyone) => 1.0,
                (Some(key), text) => f64::from(matches_key(key, text)),
                (None, _) if is_keyed => 0.0,
                (None, text) => Shape::of(text)
                    .number()
                    .filter(|&number| {
                        let is_in_range = match column.content.holding {
                            Holding::Numbers => true,
                            Holding::SmallNumbers => (0.0..=10.0).contains(&number),
                            _ => false,
                        };
                        is_marked || is_in_range || !is_missing_code(number)
                    })
                    .unwrap_or(0.0),
            };
            (is_keyed || column.content.holding.is_numeric()).then(|| {
                let values = students.iter().zip(&versions).map(value).collect_vec();
                Scored {
                    column: index,
                    points: statements.points(column).unwrap_or_else(|| values.iter().copied().fold(1.0, f64::max)),
                    is_share: is_keyed || !is_marked && values.iter().all(|&value| value == 0.0 || value == 1.0),
                    values,
                    is_answered: students.iter().map(|&row| !is_blank(table.text(row, index))).collect(),
                }
            })
        };
        Self { statements, items: items.iter().filter_map(score).collect(), students }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn possible(&self) -> f64 {
        self.items.iter().map(|item| item.points).sum()
    }

    pub fn without(&self, column: usize) -> Self {
        let mut others = self.clone();
        others.items.retain(|item| item.column != column);
        others
    }

    /// With each item's points as `points` gives them for its column.
    pub fn weighted(&self, points: impl Fn(usize) -> f64) -> Self {
        let mut weighted = self.clone();
        weighted.items.iter_mut().for_each(|item| item.points = points(item.column));
        weighted
    }

    fn numbers(&self, column: usize) -> impl Iterator<Item = (usize, f64)> {
        let number = move |row: usize| Shape::of(self.statements.evidence.table.text(row, column)).number();
        self.students.iter().enumerate().filter_map(move |(student, &row)| Some((student, number(row)?)))
    }

    /// A column's numbers, less those in the `added` columns, beside each student's score.
    pub fn totalled(&self, column: usize, added: &[usize]) -> Vec<Totalled> {
        let mut extra = vec![0.0; self.students.len()];
        added.iter().flat_map(|&column| self.numbers(column)).for_each(|(student, number)| extra[student] += number);
        let possible = self.possible();
        let totalled = |(student, stated): (usize, f64)| Totalled {
            stated: stated - extra[student],
            earned: self.items.iter().map(|item| item.earned(student)).sum(),
            wrong: self
                .items
                .iter()
                .filter(|item| item.is_answered[student] && item.values[student] == 0.0)
                .map(|item| item.points)
                .sum(),
            possible,
        };
        self.numbers(column).map(totalled).collect()
    }

    /// The formula that best gives a column as the total, with the share of the rows that it explains.
    pub fn fit(&self, column: usize) -> (Formula, f64) {
        let rows = self.totalled(column, &[]);
        let formula = Formula::fitting(&rows, ROUNDING * 4.0);
        (formula, if self.is_empty() { 0.0 } else { formula.agreement(&rows) })
    }

    fn count(&self, applies: impl Fn(&Scored) -> bool) -> f64 {
        self.items.iter().filter(|item| applies(item)).count() as f64
    }

    /// Whether a column counts the answers that are wrong, or omitted, or either.
    pub fn counts_failures(&self, column: &Column<'_>) -> bool {
        let numbers = self.numbers(column.index).collect_vec();
        let counts = |applies: fn(&Scored, usize) -> bool| {
            nearly_all_equal(&numbers, &|student| self.count(|item| applies(item, student)))
        };
        counts(|item, student| item.values[student] == 0.0)
            || counts(|item, student| item.values[student] == 0.0 && item.is_answered[student])
            || counts(|item, student| !item.is_answered[student])
    }

    /// Whether a column's letters only ever fall, or only rise, with the score on these items, as a grade's do.
    pub fn is_graded_by(&self, column: &Column<'_>) -> bool {
        let table = self.statements.evidence.table;
        let graded = |(student, &row): (usize, &usize)| {
            Some((
                self.items.iter().map(|item| item.earned(student)).sum::<f64>(),
                table.text(row, column.index).chars().next()?,
            ))
        };
        let ranked =
            self.students.iter().enumerate().filter_map(graded).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        let steps = || ranked.iter().tuple_windows();
        let has_enough = ranked.len() >= if column.content.values.len() > 2 { 6 } else { 14 };
        has_enough
            && column.content.values.len() > 1
            && steps().all(|(a, b)| a.0 < b.0 || a.1 == b.1)
            && (steps().all(|(a, b)| a.1 >= b.1) || steps().all(|(a, b)| a.1 <= b.1))
    }

    /// How a column follows from the answers, if it is not their total but plainly does.
    pub fn derivation(&self, column: &Column<'_>) -> Option<&'static str> {
        let numbers = self.numbers(column.index).collect_vec();
        if self.is_empty() || numbers.len() < 2 || column.content.values.len() < 2 {
            return None;
        }
        let equals = |value: &dyn Fn(usize) -> f64| nearly_all_equal(&numbers, value);
        let is_count = equals(&|student| self.count(|item| item.values[student] > 0.0)) || self.counts_failures(column);
        if is_count && column.content.holding != Holding::ZeroOrOne {
            return Some("it counts right, wrong or omitted answers");
        }
        if column.content.holding != Holding::ZeroOrOne && self.items.len() <= MOST_ITEMS_IN_RUNS {
            let running = (0..self.students.len())
                .map(|student| {
                    [0.0]
                        .into_iter()
                        .chain(self.items.iter().scan(0.0, |sum, item| {
                            *sum += item.earned(student);
                            Some(*sum)
                        }))
                        .collect_vec()
                })
                .collect_vec();
            let mut runs =
                (0..self.items.len()).flat_map(|start| (start + 2..=self.items.len()).map(move |end| (start, end)));
            if runs.any(|(start, end)| equals(&|student| running[student][end] - running[student][start])) {
                return Some("it adds up some of the items");
            }
        }
        self.follows_the_total(column.index).then_some(FOLLOWS_TOTAL)
    }

    /// Whether a column only ever rises with the score, or only falls, as a grade or a rank does.
    /// The score plus a constant does not count, since that is what a missed item gives.
    fn follows_the_total(&self, column: usize) -> bool {
        const FEWEST_TIES: usize = 4;
        let rows = self.totalled(column, &[]).into_iter().sorted_by(|a, b| a.earned.total_cmp(&b.earned)).collect_vec();
        let steps = || rows.iter().tuple_windows().map(|(a, b)| (b.earned - a.earned, b.stated - a.stated));
        let ties = || steps().filter(|(score, _)| score.abs() < 1e-9);
        ties().count() >= FEWEST_TIES
            && ties().all(|(_, step)| step == 0.0)
            && (steps().all(|(_, step)| step >= 0.0) || steps().all(|(_, step)| step <= 0.0))
            && !steps().all(|(score, step)| (score - step).abs() < 1e-9)
    }

    /// Whether a column is above 0 for just the students who have some one item right.
    pub fn repeats_an_item(&self, column: usize) -> bool {
        let numbers = self.numbers(column).collect_vec();
        self.items
            .iter()
            .any(|item| numbers.iter().all(|&(student, number)| (number > 0.0) == (item.values[student] > 0.0)))
    }

    /// Pearson's correlation of a column with the score; 0 for too few students to tell.
    pub fn correlation(&self, column: usize) -> f64 {
        let rows = self.totalled(column, &[]);
        let mean = |value: &dyn Fn(&Totalled) -> f64| rows.iter().map(value).sum::<f64>() / rows.len() as f64;
        let (stated, earned) = (mean(&|row| row.stated), mean(&|row| row.earned));
        let spread = (mean(&|row| (row.stated - stated).powi(2)) * mean(&|row| (row.earned - earned).powi(2))).sqrt();
        if rows.len() < 6 || spread == 0.0 {
            0.0
        } else {
            mean(&|row| (row.stated - stated) * (row.earned - earned)) / spread
        }
    }
}

/// Whether nine in ten of the students' numbers are what `value` gives for them.
fn nearly_all_equal(numbers: &[(usize, f64)], value: &dyn Fn(usize) -> f64) -> bool {
    let mut misses = numbers.iter().filter(|&&(student, number)| (number - value(student)).abs() > 0.05);
    misses.nth(numbers.len() / 10).is_none()
}
