//! Did the tests differ in difficulty?

use itertools::Itertools;
use results::anova::Anova;
use results::course::Course;
use scoring::Method;
use wording::text::{grouped, some_of};
use wording::{column, count, course_report as say};

use super::mean;
use crate::document::{Block, heading, lead, note, paragraph, subheading};
use crate::format::{Format, p, percent, two};
use crate::sheet::Sheet;
use crate::table::Table;

const MOST_PAIRS: usize = 30;

fn anovas(course: &Course) -> Table<'_> {
    Table::of(&course.anova)
        .text(column::METHOD, |(method, _)| method.title())
        .count(column::STUDENTS, |(_, anova)| anova.students)
        .number(column::F, |(_, anova)| anova.f)
        .print_only(|table| {
            table.count(column::DF, |(_, anova)| {
                format!("{}, {}", anova.df1, anova.df2)
            })
        })
        .detail(|table| {
            table
                .count(column::DF1, |(_, anova)| anova.df1)
                .count(column::DF2, |(_, anova)| anova.df2)
                .column(column::P_UNCORRECTED, Format::P, |(_, anova)| anova.p)
        })
        .number(column::GG_EPSILON, |(_, anova)| anova.gg_epsilon)
        .column(column::P_GG, Format::P, |(_, anova)| anova.p_gg)
        .detail(|table| {
            table
                .number(column::HF_EPSILON, |(_, anova)| anova.hf_epsilon)
                .column(column::P_HF, Format::P, |(_, anova)| anova.p_hf)
                .number(column::MAUCHLY_W, |(_, anova)| anova.mauchly_w)
        })
        .column(column::MAUCHLY_P, Format::P, |(_, anova)| anova.mauchly_p)
        .column(
            column::PARTIAL_ETA_SQUARED,
            Format::Decimal(3),
            |(_, anova)| anova.partial_eta_squared,
        )
        .column(
            column::GENERALIZED_ETA_SQUARED,
            Format::Decimal(3),
            |(_, anova)| anova.generalized_eta_squared,
        )
        .number(column::F_ALL_SCORES, |(_, anova)| anova.all_scores.f)
        .detail(|table| {
            table
                .count(column::DF1_ALL_SCORES, |(_, anova)| anova.all_scores.df1)
                .count(column::DF2_ALL_SCORES, |(_, anova)| anova.all_scores.df2)
        })
        .column(column::P_ALL_SCORES, Format::P, |(_, anova)| {
            anova.all_scores.p
        })
        .finish()
}

pub(super) fn conclusion(course: &Course, anova: &Anova) -> String {
    let all = anova.all_scores;
    let test = if anova.all_scores_lead {
        say::f_on_all_scores(all.df1, all.df2, two(all.f), p(all.p))
    } else {
        say::f_corrected(anova.df1, anova.df2, two(anova.f), p(anova.p_gg))
    };
    let ranked = course
        .tests
        .iter()
        .filter(|test| test.in_anova)
        .sorted_by(|a, b| {
            mean(a, Method::Dichotomous)
                .or_nan()
                .total_cmp(&mean(b, Method::Dichotomous).or_nan())
        })
        .collect_vec();
    let [hardest, easiest] = [ranked[0], ranked[ranked.len() - 1]]
        .map(|test| format!("{} ({})", test.id, percent(mean(test, Method::Dichotomous))));
    match anova.tests_differ {
        Some(true) => say::tests_differed(&test, &hardest, &easiest),
        Some(false) => say::no_clear_difference(&test, &hardest, &easiest),
        None => say::CANNOT_BE_JUDGED.into(),
    }
}

pub(super) fn section(course: &Course) -> Vec<Block> {
    if course.tests.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![heading(say::ANOVA_HEADING)];
    let Some((_, anova)) = course.anova.first() else {
        blocks.extend(course.unavailable.iter().map(|gap| paragraph(&gap.reason)));
        return blocks;
    };
    let mut notes = say::ANOVA_LEGEND.to_owned();
    if anova.left_out > 0 {
        notes += &say::left_out(count::students_are(anova.left_out));
    }
    let apart = course
        .tests
        .iter()
        .filter(|test| !test.in_anova)
        .map(|test| &test.id)
        .collect_vec();
    if !apart.is_empty() {
        notes += &say::not_compared(some_of(apart, 6));
    }
    blocks.extend([
        lead(conclusion(course, anova)),
        anovas(course).block(),
        note(notes),
    ]);
    let differing = anova
        .pairs
        .iter()
        .filter(|pair| pair.differs)
        .sorted_by(|a, b| b.difference.abs().total_cmp(&a.difference.abs()))
        .collect_vec();
    if !differing.is_empty() {
        let table = Table::of(differing.iter().copied().take(MOST_PAIRS))
            .text(column::EASIER, |pair| {
                if pair.difference > 0.0 {
                    &pair.first
                } else {
                    &pair.second
                }
            })
            .text(column::HARDER, |pair| {
                if pair.difference > 0.0 {
                    &pair.second
                } else {
                    &pair.first
                }
            })
            .score(column::DIFFERENCE_IN_MEAN, |pair| pair.difference.abs())
            .column(column::P_HOLM, Format::P, |pair| pair.p_holm);
        blocks.extend([
            subheading(say::differing_pairs(
                grouped(differing.len()),
                grouped(anova.pairs.len()),
            )),
            table.finish().block(),
        ]);
        blocks.extend((differing.len() > MOST_PAIRS).then(|| note(say::THE_WORKBOOK_HAS_THE_REST)));
    }
    blocks
}

pub(super) fn sheets(course: &Course) -> [Sheet<'_>; 2] {
    let pairs = Table::of(
        course
            .anova
            .iter()
            .flat_map(|(method, anova)| anova.pairs.iter().map(move |pair| (method, pair))),
    )
    .text(column::METHOD, |(method, _)| method.title())
    .text(column::FIRST, |(_, pair)| &pair.first)
    .text(column::SECOND, |(_, pair)| &pair.second)
    .score(column::FIRST_LESS_SECOND, |(_, pair)| pair.difference)
    .column(column::P_HOLM, Format::P, |(_, pair)| pair.p_holm);
    [
        Sheet::new(say::ANOVA, anovas(course)),
        Sheet::new(say::PAIRS, pairs.finish()),
    ]
}
