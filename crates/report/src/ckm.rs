//! Strashny's model as a calculator, in lines for a terminal.

use scoring::ckm::{self, Counts, Knowledge, Posterior};
use wording::text::decimal;
use wording::{ckm as say, column};

use crate::format::{Format, percent_1, range};
use crate::table::{Heading, Table};

const ASSUMPTIONS: [(Knowledge, &str); 2] = [
    (Knowledge::Partial, say::WITH_PARTIAL_KNOWLEDGE),
    (Knowledge::AllOrNothing, say::WITHOUT_PARTIAL_KNOWLEDGE),
];

fn options_name(n: f64) -> String {
    if n.is_finite() {
        decimal(n, 3)
    } else {
        "text".into()
    }
}

/// One student's scores on items that have `n` options.
pub fn student(counts: Counts, n: f64) -> Vec<String> {
    let all = |correct: f64| Counts {
        correct,
        incorrect: 1.0 - correct,
        omitted: 0.0,
    };
    let as_wrong = Counts {
        incorrect: counts.incorrect + counts.omitted,
        omitted: 0.0,
        ..counts
    };
    let omits = if counts.omitted > 0.0 {
        vec![(counts, ""), (as_wrong, say::OMITS_AS_INCORRECT)]
    } else {
        vec![(counts, "")]
    };
    let table = Table::of(omits.into_iter().flat_map(|(counts, note)| {
        ASSUMPTIONS.map(|(knowledge, name)| (counts, knowledge, name, note))
    }))
    .text(column::ASSUMPTION, |(.., name, note)| {
        format!("{name}{note}")
    })
    .score(column::CKM_SCORE, |(counts, knowledge, ..)| {
        counts.estimate(knowledge, n).score
    })
    .score(column::INTERVAL, |(counts, knowledge, ..)| {
        range(
            Format::Percent(1),
            counts.estimate(knowledge, n).low,
            counts.estimate(knowledge, n).high,
        )
    })
    .score(column::ALL_WRONG, |(_, knowledge, ..)| {
        all(0.0).estimate(knowledge, n).score
    })
    .score(column::ALL_RIGHT, |(_, knowledge, ..)| {
        all(1.0).estimate(knowledge, n).score
    });
    let mut lines = table.finish().as_text();
    lines.extend(["", say::NOT_A_PERCENTAGE].map(String::from));
    if !counts.estimate(Knowledge::AllOrNothing, n).low.is_some() {
        lines.push(say::NO_INTERVAL.into());
    }
    if counts.omitted > 0.0 {
        let change =
            Format::Decimal(1).show(100.0 * counts.effect_of_guessing(Knowledge::Partial, n));
        lines.push(say::guessing_changes(&change));
    }
    lines.push(say::quality_is(percent_1(ckm::quality(
        Knowledge::Partial,
        n,
    ))));
    lines
}

/// Strashny's tables, with test quality and the cost of guessing.
pub fn tables(options: &[f64], omit_rates: &[f64]) -> Vec<String> {
    let mut lines = Vec::new();
    let by_options = || Table::of(options.iter().copied()).exact(column::OPTIONS, options_name);
    let mut show = |title: String, table: Table<'_>| {
        lines.extend(
            [title]
                .into_iter()
                .chain(table.as_text())
                .chain([String::new()]),
        )
    };
    for (knowledge, name) in ASSUMPTIONS.into_iter().rev() {
        for &rate in omit_rates {
            let k = move |n: f64| Posterior::new(knowledge, n, rate);
            let table = by_options()
                .column(column::E_K_CORRECT, Format::Decimal(3), move |n| {
                    k(n).correct.mean
                })
                .column(column::E_K_INCORRECT, Format::Decimal(3), move |n| {
                    k(n).incorrect.mean
                })
                .column(column::VAR_K_CORRECT, Format::Decimal(3), move |n| {
                    k(n).correct.variance
                })
                .column(column::VAR_K_INCORRECT, Format::Decimal(3), move |n| {
                    k(n).incorrect.variance
                });
            show(
                say::omitted_heading(name, decimal(100.0 * rate, 3)),
                table.finish(),
            );
        }
    }
    show(
        say::TEST_QUALITY.into(),
        by_options()
            .for_each(ASSUMPTIONS.into_iter().rev(), |table, (knowledge, name)| {
                table.score(Heading::new(format!("{knowledge:?}"), name), move |n| {
                    ckm::quality(knowledge, n)
                })
            })
            .finish(),
    );
    for &omitted in omit_rates.iter().filter(|&&rate| rate > 0.0) {
        let shares = [0.0, 0.2, 0.4, 0.6, 0.8]
            .into_iter()
            .filter(|correct| correct + omitted <= 1.0 + 1e-9);
        let effect = move |correct: f64, n: f64| {
            100.0
                * Counts {
                    correct,
                    incorrect: 1.0 - correct - omitted,
                    omitted,
                }
                .effect_of_guessing(Knowledge::Partial, n)
        };
        let table = by_options().for_each(shares, |table, correct| {
            table.number(
                Heading::new(
                    format!("correct.{correct}"),
                    say::share_correct(decimal(100.0 * correct, 0)),
                ),
                move |n| effect(correct, n),
            )
        });
        show(
            say::cost_of_guessing(decimal(100.0 * omitted, 3)),
            table.finish(),
        );
    }
    lines
}
