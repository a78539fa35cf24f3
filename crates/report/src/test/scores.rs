//! The methods side by side, CKM, knowledge states, and the key corrections in force.

use results::Results;
use results::findings::Correction;
use results::profile::{CKM_RANGE, CkmProfile};
use results::unavailable::Missing;
use scoring::{KnowledgeState, Method};
use wording::test_report::scores as say;
use wording::text::{decimal, grouped};
use wording::{column, count};

use super::evidence::in_quotes;
use super::what_if::effect_columns;
use crate::Subject;
use crate::chart::{Axis, Chart, Form, Placement, Style};
use crate::document::{Block, beside, heading, lead, note, paragraph, subheading};
use crate::format::{Format, percent, percent_1, two};
use crate::phrases::{ckm_caution, suitable_alpha};
use crate::sheet::Sheet;
use crate::table::Table;

fn meaning(method: Method) -> &'static str {
    match method {
        Method::Dichotomous => say::DICHOTOMOUS_GIST,
        Method::Formula => say::FORMULA_GIST,
        Method::Elimination => say::ELIMINATION_GIST,
        Method::Coombs => say::COOMBS_GIST,
        Method::Arnold => say::ARNOLD_GIST,
        Method::Ckm => say::CKM_GIST,
        Method::CkmNoPartial => say::NO_PARTIAL_GIST,
    }
}

fn methods(results: &Results) -> Table<'_> {
    Table::of(
        results
            .profile
            .scores
            .iter()
            .map(|(&method, spread)| (method, spread, &results.reliability[&method])),
    )
    .text(column::METHOD, |(method, ..)| method.title())
    .text(column::MEANING, |(method, ..)| meaning(method))
    .score(column::MEAN, |(_, spread, _)| spread.mean)
    .score(column::SD, |(_, spread, _)| spread.sd)
    .detail(|table| {
        table
            .score(column::MEDIAN, |(_, spread, _)| spread.median)
            .score(column::LOWEST, |(_, spread, _)| spread.min)
            .score(column::HIGHEST, |(_, spread, _)| spread.max)
    })
    .number(column::ALPHA, |(.., reliability)| reliability.alpha)
    .interval(column::ALPHA, Format::Decimal(2), |(.., reliability)| {
        Some([reliability.low, reliability.high])
    })
    .score(column::STANDARD_ERROR, |(.., reliability)| reliability.sem)
    .finish()
}

fn corrections(results: &Results) -> Table<'_> {
    let marking = |key: &exam::Quote, points: f64, correction: &Correction| {
        key.map(
            |key| match (key, correction.points_before == correction.points_after) {
                ("", true) => say::POINTS_ONLY.into(),
                (key, true) => in_quotes(key),
                (key, false) => say::key_with_points(in_quotes(key), decimal(points, 4)),
            },
        )
    };
    let table = Table::of(&results.corrections)
        .text(column::ITEM, |correction| &correction.item)
        .text(column::WAS, move |correction| {
            marking(&correction.key_before, correction.points_before, correction)
        })
        .text(column::IS, move |correction| {
            marking(&correction.key_after, correction.points_after, correction)
        })
        .text(column::REASON, |correction| {
            correction.reason.as_deref().unwrap_or(say::NONE_GIVEN)
        });
    effect_columns(table, results.profile.pass.is_some(), |correction| {
        correction.effect
    })
    .finish()
}

fn ckm_chart(ckm: &CkmProfile) -> Block {
    let along = |value: fn(&scoring::ckm::Estimate) -> exam::Figure| {
        ckm.curve
            .iter()
            .enumerate()
            .map(move |(step, estimate)| [step as f64 / 10.0, value(estimate).or_nan()])
    };
    let y = Axis::around(
        say::CKM_SCORE,
        along(|at| at.low)
            .chain(along(|at| at.high))
            .chain(ckm.students.iter().copied())
            .map(|[_, y]| y),
        Format::Percent(0),
    );
    let alt = say::ckm_chart(percent_1(ckm.all_wrong), percent_1(ckm.all_right));
    let mut chart = Chart::new(
        alt,
        Form::Band,
        Axis::stepped(say::SHARE_RIGHT, [0.0, 1.0], 0.25, Format::Percent(0)),
        y,
    );
    chart.line(
        Style::Band,
        along(|at| at.low).chain(along(|at| at.high).rev()),
    );
    chart.line(Style::Lead, along(|at| at.score));
    chart.points(Style::Speck, ckm.students.iter().copied());
    CKM_RANGE
        .into_iter()
        .for_each(|limit| chart.vertical(Style::Guide, limit));
    chart.note_above((CKM_RANGE[0] + CKM_RANGE[1]) / 2.0, say::SUPPORTED_RANGE);
    chart.note(
        [0.0, ckm.all_wrong],
        Placement::BelowRight,
        &say::all_wrong(percent_1(ckm.all_wrong)),
    );
    chart.note(
        [1.0, ckm.all_right],
        Placement::AboveLeft { lines_below: 1 },
        say::ALL_RIGHT,
    );
    chart.note(
        [1.0, ckm.all_right],
        Placement::AboveLeft { lines_below: 0 },
        &percent_1(ckm.all_right),
    );
    Block::Chart(chart)
}

fn states_chart(states: &[f64; 5]) -> Block {
    let names = KnowledgeState::ALL
        .into_iter()
        .enumerate()
        .map(|(row, state)| (4.5 - row as f64, state.title().into()));
    let alt = say::states_chart(percent(states[0]));
    let mut chart = Chart::new(
        alt,
        Form::Bars,
        Axis::stepped(
            say::SHARE_OF_ALL_ANSWERS,
            [0.0, 1.0],
            0.2,
            Format::Percent(0),
        ),
        Axis::labelled("", [0.0, 5.0], names),
    );
    for (row, &share) in states.iter().enumerate() {
        chart.rectangle(
            Style::Bar,
            [0.0, share],
            [4.15 - row as f64, 4.85 - row as f64],
        );
        chart.note(
            [share, 4.5 - row as f64],
            Placement::Right,
            &percent_1(share),
        );
    }
    Block::Chart(chart)
}

pub(super) fn section(subject: Subject<'_>) -> Vec<Block> {
    let results = subject.results;
    if results.profile.scores.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![heading(say::SCORES), methods(results).block()];
    let mut notes = vec![say::legend(
        suitable_alpha(),
        percent_1(results.profile.omitted),
    )];
    notes.extend(
        results.reliability[&Method::Dichotomous]
            .alpha_as_sat
            .get()
            .map(|alpha| say::alpha_of_pool(two(alpha))),
    );
    notes.extend(
        [
            Missing::Alpha,
            Missing::Options,
            Missing::Elimination,
            Missing::Partial,
        ]
        .into_iter()
        .flat_map(|what| results.reason(what))
        .map(String::from),
    );
    blocks.push(note(notes.join(" ")));
    if let Some(ckm) = &results.profile.ckm {
        let outside = say::ckm_range(
            CKM_RANGE.map(percent).join(say::AND),
            count::students_are(ckm.below_range),
            grouped(ckm.above_range),
        );
        let key = say::CKM_LEGEND;
        let words = vec![
            subheading(say::THE_CONDITIONAL_KNOWLEDGE_MODEL_CKM),
            paragraph(ckm_caution(ckm.all_wrong, ckm.all_right)),
            paragraph(outside),
            note(key),
        ];
        blocks.push(beside(words, vec![ckm_chart(ckm)]));
    }
    if let Some(states) = &results.profile.knowledge_states {
        blocks.extend([
            subheading(say::KNOWLEDGE_STATES),
            lead(say::STATES_LEGEND),
            states_chart(states),
        ]);
    }
    if !results.corrections.is_empty() {
        blocks.extend([
            subheading(say::KEY_CORRECTIONS_IN_FORCE),
            corrections(results).block(),
            note(say::CORRECTIONS_LEGEND),
        ]);
    }
    blocks
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    [
        Sheet::new(say::CORRECTIONS, corrections(results)),
        Sheet::new(say::METHODS, methods(results)),
    ]
}
