//! Misfit counts by test and model, as in Adair and Jaeger's Table 5.

use exam::Figure;
use results::course::Course;
use results::irt::{ENOUGH_FOR_3PL, FEWEST_ITEMS, FEWEST_STUDENTS, ModelName};
use wording::text::grouped;
use wording::{column, count, course_report as say};

use super::by_test;
use crate::document::{Block, heading, lead, note};
use crate::format::Format;
use crate::sheet::Sheet;
use crate::table::Table;

fn misfits(course: &Course) -> Table<'_> {
    by_test(course)
        .for_each(ModelName::ALL, |table, model| {
            table.count(model, move |(_, test)| {
                Figure::from(
                    test.statistics.misfit[&model]
                        .and_then(|fit| fit.misfit)
                        .map(|count| count as f64),
                )
            })
        })
        .column(
            column::EXPECTED_BY_CHANCE,
            Format::Decimal(1),
            |(_, test)| {
                Figure::from(
                    test.statistics.misfit[&ModelName::Logistic2].map(|fit| fit.expected_by_chance),
                )
            },
        )
        .text(column::BETTER_BY_AIC, |(_, test)| {
            test.statistics
                .guessing_fits_better
                .map_or(
                    "n/a",
                    |guessing| if guessing { say::THREE_PL } else { say::TWO_PL },
                )
        })
        .finish()
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    let tests = || course.tests.iter().map(|test| &test.statistics);
    if !tests().any(|test| test.misfit.values().any(Option::is_some)) {
        return Vec::new();
    }
    let mut verdict = say::misfit_legend(
        tests()
            .filter(|test| test.guessing_fits_better == Some(true))
            .count(),
        count::tests(course.tests.len()),
    );
    if tests().any(|test| test.leans_on_priors) {
        verdict += &say::leans_on_priors(grouped(ENOUGH_FOR_3PL));
    }
    let gaps = say::irt_not_available(FEWEST_STUDENTS, FEWEST_ITEMS);
    vec![
        heading(say::ITEM_RESPONSE_THEORY),
        lead(verdict),
        misfits(course).block(),
        note(gaps),
    ]
}

pub(super) fn sheet(course: &Course) -> Sheet<'_> {
    Sheet::new(say::IRT, misfits(course))
}
