//! Every test of a run, those most in need of attention first.

use std::cmp::Reverse;

use exam::{Diagnostic, Figure, Severity};
use itertools::Itertools;
use scoring::Method;
use serde::Serialize;

use crate::SCHEMA;
use crate::review::Flag;
use crate::summary::{ItemRow, Summary};

/// The folder to which outputs that are out of date are moved.
pub const SUPERSEDED: &str = "_superseded";

#[derive(Debug, Serialize)]
pub struct Overview {
    pub schema: u32,
    pub name: String,
    /// Inputs that could not be analysed, and problems with whole folders.
    pub problems: Vec<Diagnostic>,
    /// The outputs that this run moved aside, as their input has failed, gone or changed.
    pub out_of_date: Vec<String>,
    pub tests: Vec<TestRow>,
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Marks are withheld or may be wrong.
    Act,
    /// The marks stand, but the test could be better.
    Look,
    Sound,
}

#[derive(Debug, Serialize)]
pub struct TestRow {
    /// Its reports' path in the output folder, without the ending.
    pub id: String,
    pub verdict: Verdict,
    pub students: usize,
    pub withheld: usize,
    pub warnings: usize,
    pub mean: Figure,
    pub pass_rate: Figure,
    pub alpha: Figure,
    pub alpha_is_low: bool,
    /// Whether any item was seen by enough students to be judged.
    pub items_judged: bool,
    /// How many items have each flag, worst first.
    pub flags: Vec<(Flag, usize)>,
    pub items: Vec<ItemRow>,
}

impl TestRow {
    pub fn new(id: String, summary: Summary) -> Self {
        let flags = summary
            .items
            .iter()
            .flat_map(|item| item.flags.iter().copied())
            .sorted()
            .dedup_with_count()
            .map(|(count, flag)| (flag, count))
            .collect_vec();
        let warnings = summary.diagnostics.iter().filter(|diagnostic| diagnostic.severity() < Severity::Note).count();
        let verdict = match flags.first() {
            _ if warnings > 0 => Verdict::Act,
            Some((flag, _)) if flag.is_fault() => Verdict::Act,
            Some(_) => Verdict::Look,
            None if summary.alpha_is_low => Verdict::Look,
            None => Verdict::Sound,
        };
        Self {
            id,
            verdict,
            students: summary.counts.students,
            withheld: summary.counts.withheld,
            warnings,
            mean: summary.marks.mean,
            pass_rate: summary.pass_rate,
            alpha: summary.statistics.reliability[&Method::Dichotomous].alpha,
            alpha_is_low: summary.alpha_is_low,
            items_judged: summary.items_judged,
            flags,
            items: summary.items,
        }
    }
}

impl Overview {
    pub fn new(name: String, mut tests: Vec<TestRow>, problems: Vec<Diagnostic>, out_of_date: Vec<String>) -> Self {
        tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.id, &b.id));
        tests.sort_by_key(|test| {
            (
                test.verdict,
                Reverse(test.withheld),
                Reverse(test.warnings),
                test.flags.first().map_or((1, None, Reverse(0)), |&(flag, count)| (0, Some(flag), Reverse(count))),
            )
        });
        Self { schema: SCHEMA, name, problems, out_of_date, tests }
    }
}
