//! Misfit counts by test and model, as in Adair and Jaeger's Table 5.

use analysis::course::Course;
use analysis::irt::{ENOUGH_STUDENTS, FEWEST_ITEMS, FEWEST_STUDENTS, ModelName};
use exam::Figure;
use exam::text::{counted, grouped};

use super::by_test;
use crate::document::{Block, heading, lead, note};
use crate::format::Format;
use crate::table::Table;
use crate::workbook::Sheet;

fn misfits(course: &Course) -> Table<'_> {
    by_test(course)
        .for_each(ModelName::ALL, |table, model| {
            table.count(model.title(), move |(_, test)| {
                Figure::from(test.statistics.misfit[&model].and_then(|fit| fit.misfit).map(|count| count as f64))
            })
        })
        .column("Expected by chance", Format::Decimal(1), |(_, test)| {
            Figure::from(test.statistics.misfit[&ModelName::Logistic2].map(|fit| fit.expected_by_chance))
        })
        .text("Better by AIC", |(_, test)| {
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
            grouped(ENOUGH_STUDENTS[1])
        );
    }
    let gaps = format!(
        "A test is n/a if it has fewer than {FEWEST_STUDENTS} students or {FEWEST_ITEMS} varying items, or its fit \
         did not converge."
    );
    vec![heading("Item response theory"), lead(verdict), misfits(course).printed(), note(gaps)]
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    Sheet::new("IRT", misfits(course))
}
