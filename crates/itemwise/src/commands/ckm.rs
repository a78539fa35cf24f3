//! `itemwise ckm`: Strashny's model as a calculator.

use exam::Place;
use exam::problem::CommandProblem;
use exam::text::decimal;
use report::format::{Format, percent_1, range};
use report::table::Table;
use scoring::ckm::{self, Counts, Knowledge, Posterior};

use crate::{Exit, Stop, args, console};

const ASSUMPTIONS: [(Knowledge, &str); 2] =
    [(Knowledge::Partial, "With partial knowledge"), (Knowledge::AllOrNothing, "Without partial knowledge")];

fn options_name(n: f64) -> String {
    if n.is_finite() { decimal(n, 3) } else { "text".into() }
}

pub fn ckm(args: &args::Ckm) -> Result<Exit, Stop> {
    let Some(correct) = args.correct else {
        let usual: Vec<f64> = (2..=10).map(f64::from).chain([f64::INFINITY]).collect();
        tables(if args.options.is_empty() { &usual } else { &args.options }, &args.omit_rate);
        return Ok(Exit::Done);
    };
    let counts = Counts { correct: correct.into(), incorrect: args.incorrect.into(), omitted: args.omitted.into() };
    match args.options.as_slice() {
        _ if counts.correct + counts.incorrect == 0.0 => {
            Err(Place::file("--correct").has(CommandProblem::NothingAnswered).into())
        }
        &[n] => {
            student(counts, n);
            Ok(Exit::Done)
        }
        _ => Err(Place::file("--options").has(CommandProblem::SeveralOptionCounts).into()),
    }
}

fn student(counts: Counts, n: f64) {
    let all = |correct: f64| Counts { correct, incorrect: 1.0 - correct, omitted: 0.0 };
    let as_wrong = Counts { incorrect: counts.incorrect + counts.omitted, omitted: 0.0, ..counts };
    let omits =
        if counts.omitted > 0.0 { vec![(counts, ""), (as_wrong, ", omits as incorrect")] } else { vec![(counts, "")] };
    let table = Table::of(
        omits
            .into_iter()
            .flat_map(|(counts, note)| ASSUMPTIONS.map(|(knowledge, name)| (counts, knowledge, name, note))),
    )
    .text("Assumption", |(.., name, note)| format!("{name}{note}"))
    .score("CKM score", |(counts, knowledge, ..)| counts.estimate(knowledge, n).score)
    .score("Interval", |(counts, knowledge, ..)| {
        range(Format::Percent(1), counts.estimate(knowledge, n).low, counts.estimate(knowledge, n).high)
    })
    .score("All wrong", |(_, knowledge, ..)| all(0.0).estimate(knowledge, n).score)
    .score("All right", |(_, knowledge, ..)| all(1.0).estimate(knowledge, n).score);
    console::lines(table.finish().as_text());
    console::lines([
        "",
        "A CKM score is not a percentage mark: read it against all wrong and all right, and never against a pass mark.",
    ]);
    if !counts.estimate(Knowledge::AllOrNothing, n).low.is_some() {
        console::line(
            "Without partial knowledge there is no interval from one third omitted, where the variance collapses to 0.",
        );
    }
    if counts.omitted > 0.0 {
        let change = Format::Decimal(1).show(100.0 * counts.effect_of_guessing(Knowledge::Partial, n));
        console::line(format!(
            "Guessing blindly in place of omitting would change the first score by {change} percentage points on \
             average."
        ));
    }
    console::line(format!(
        "Test quality, the rise in score for each point of share correct, is {}.",
        percent_1(ckm::quality(Knowledge::Partial, n))
    ));
}

fn tables(options: &[f64], omit_rates: &[f64]) {
    let by_options = || Table::of(options.iter().copied()).exact("Options", options_name);
    let show = |title: String, table: Table<'_>| {
        console::lines([title].into_iter().chain(table.as_text()).chain([String::new()]))
    };
    for (knowledge, name) in ASSUMPTIONS.into_iter().rev() {
        for &rate in omit_rates {
            let k = move |n: f64| Posterior::new(knowledge, n, rate);
            let table = by_options()
                .column("E[K|correct]", Format::Decimal(3), move |n| k(n).correct.mean)
                .column("E[K|incorrect]", Format::Decimal(3), move |n| k(n).incorrect.mean)
                .column("Var[K|correct]", Format::Decimal(3), move |n| k(n).correct.variance)
                .column("Var[K|incorrect]", Format::Decimal(3), move |n| k(n).incorrect.variance);
            show(format!("{name}, {}% omitted", decimal(100.0 * rate, 3)), table.finish());
        }
    }
    show(
        "Test quality".into(),
        by_options()
            .for_each(ASSUMPTIONS.into_iter().rev(), |table, (knowledge, name)| {
                table.score(name, move |n| ckm::quality(knowledge, n))
            })
            .finish(),
    );
    for &omitted in omit_rates.iter().filter(|&&rate| rate > 0.0) {
        let shares = [0.0, 0.2, 0.4, 0.6, 0.8].into_iter().filter(|correct| correct + omitted <= 1.0 + 1e-9);
        let effect = move |correct: f64, n: f64| {
            100.0
                * Counts { correct, incorrect: 1.0 - correct - omitted, omitted }
                    .effect_of_guessing(Knowledge::Partial, n)
        };
        let table = by_options().for_each(shares, |table, correct| {
            table.number(format!("{}% correct", decimal(100.0 * correct, 0)), move |n| effect(correct, n))
        });
        show(
            format!(
                "The cost of guessing: change in percentage points from guessing in place of omitting {}% (Strashny \
                 marks this as provisional)",
                decimal(100.0 * omitted, 3)
            ),
            table.finish(),
        );
    }
}
