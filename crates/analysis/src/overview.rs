//! Every test of a run, those most in need of attention first.

use std::cmp::Reverse;

use exam::{Diagnostic, Severity};
use itertools::Itertools;
use results::Schema;
use results::overview::{Overview, TestRow, Verdict};
use scoring::Method;

use crate::summary::Summary;

/// `id` is the path of the test's reports.
pub fn row(id: String, summary: Summary) -> TestRow {
    let flags = summary
        .items
        .iter()
        .flat_map(|item| item.flags.iter().copied())
        .sorted()
        .dedup_with_count()
        .map(|(count, flag)| (flag, count))
        .collect_vec();
    let warnings = summary
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity() < Severity::Note)
        .count();
    let verdict = match flags.first() {
        _ if warnings > 0 => Verdict::Act,
        Some((flag, _)) if flag.is_fault() => Verdict::Act,
        Some(_) => Verdict::Look,
        None if summary.alpha_is_low => Verdict::Look,
        None => Verdict::Sound,
    };
    TestRow {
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

pub fn of_run(
    name: String,
    mut tests: Vec<TestRow>,
    problems: Vec<Diagnostic>,
    out_of_date: Vec<String>,
) -> Overview {
    tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.id, &b.id));
    tests.sort_by_key(|test| {
        (
            test.verdict,
            Reverse(test.withheld),
            Reverse(test.warnings),
            test.flags
                .first()
                .map_or((1, None, Reverse(0)), |&(flag, count)| {
                    (0, Some(flag), Reverse(count))
                }),
        )
    });
    Overview {
        schema: Schema,
        name,
        problems,
        out_of_date,
        tests,
    }
}
