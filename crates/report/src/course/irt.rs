//! Misfit counts by test and model, as in Adair and Jaeger's Table 5.

use exam::Figure;
use results::course::Course;
use results::irt::{ENOUGH_FOR_3PL, FEWEST_ITEMS, FEWEST_STUDENTS, ModelName};
use wording::column;
use wording::text::{counted, grouped};

use super::by_test;
use crate::document::{Block, heading, lead, note};
use crate::format::Format;
use crate::sheet::Sheet;
use crate::table::Table;

fn misfits(course: &Course) -> Table<'_> {
    by_test(course)
        .for_each(ModelName::ALL, |table, model| {
            table.count(model, move |(_, test)| {
                Figure::from(test.statistics.misfit[&model].and_then(|fit| fit.misfit).map(|count| count as f64))
            })
        })
        .column(column::EXPECTED_BY_CHANCE, Format::Decimal(1), |(_, test)| {
            Figure::from(test.statistics.misfit[&ModelName::Logistic2].map(|fit| fit.expected_by_chance))
        })
        .text(column::BETTER_BY_AIC, |(_, test)| {
            test.statistics.guessing_fits_better.map_or("n/a", |guessing| if guessing { "3PL" } else { "2PL" })
        })
        .finish()
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    let tests = || course.tests.iter().map(|test| &test.statistics);
    if !tests().any(|test| test.misfit.values().any(Option::is_some)) {
        return Vec::new();
    }
    let mut verdict = format!(
        "Items that misfit each model. Allowing for guessing (3PL) fits better in {} of {}.",
        tests().filter(|test| test.guessing_fits_better == Some(true)).count(),
        counted(course.tests.len(), "test")
    );
    if tests().any(|test| test.leans_on_priors) {
        verdict += &format!(
            " With under {} students the 3PL estimates lean on the priors, so similar counts are weak evidence about \
             guessing.",
            grouped(ENOUGH_FOR_3PL)
        );
    }
    let gaps = format!(
        "A test is n/a if it has fewer than {FEWEST_STUDENTS} students or {FEWEST_ITEMS} varying items, or its fit \
         did not converge."
    );
    vec![heading("Item response theory"), lead(verdict), misfits(course).block(), note(gaps)]
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    Sheet::new("IRT", misfits(course))
}
