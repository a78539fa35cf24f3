//! The methods side by side, CKM, knowledge states, and the key corrections in force.

use results::Results;
use results::findings::Correction;
use results::profile::{CKM_RANGE, CkmProfile};
use results::unavailable::Missing;
use scoring::{KnowledgeState, Method};
use wording::column;
use wording::text::{agreeing, decimal, grouped};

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
        Method::Dichotomous => "right or wrong",
        Method::Formula => "wrong answers cost what guessing gains",
        Method::Elimination => "Adair and Jaeger's marks",
        Method::Coombs => "a mark for each distractor ruled out",
        Method::Arnold => "ruling out, fair to guessers",
        Method::Ckm => "estimated knowledge",
        Method::CkmNoPartial => "knowledge taken as all or nothing",
    }
}

fn methods(results: &Results) -> Table<'_> {
    Table::of(results.profile.scores.iter().map(|(&method, spread)| (method, spread, &results.reliability[&method])))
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
        .interval(column::ALPHA, Format::Decimal(2), |(.., reliability)| Some([reliability.low, reliability.high]))
        .score(column::STANDARD_ERROR, |(.., reliability)| reliability.sem)
        .finish()
}

fn corrections(results: &Results) -> Table<'_> {
    let marking = |key: &exam::Quote, points: f64, correction: &Correction| {
        key.map(|key| match (key, correction.points_before == correction.points_after) {
            ("", true) => "points only".into(),
            (key, true) => in_quotes(key),
            (key, false) => format!("{} ({} pt)", in_quotes(key), decimal(points, 4)),
        })
    };
    let table = Table::of(&results.corrections)
        .text(column::ITEM, |correction| &correction.item)
        .text(column::WAS, move |correction| marking(&correction.key_before, correction.points_before, correction))
        .text(column::IS, move |correction| marking(&correction.key_after, correction.points_after, correction))
        .text(column::REASON, |correction| correction.reason.as_deref().unwrap_or("none given"));
    effect_columns(table, results.profile.pass.is_some(), |correction| correction.effect).finish()
}

fn ckm_chart(ckm: &CkmProfile) -> Block {
    let along = |value: fn(&scoring::ckm::Estimate) -> exam::Figure| {
        ckm.curve.iter().enumerate().map(move |(step, estimate)| [step as f64 / 10.0, value(estimate).or_nan()])
    };
    let y = Axis::around(
        "CKM score",
        along(|at| at.low).chain(along(|at| at.high)).chain(ckm.students.iter().copied()).map(|[_, y]| y),
        Format::Percent(0),
    );
    let alt = format!(
        "CKM score against the share right, rising from {} to {}.",
        percent_1(ckm.all_wrong),
        percent_1(ckm.all_right)
    );
    let mut chart = Chart::new(alt, Form::Band, Axis::stepped("Share right", [0.0, 1.0], 0.25, Format::Percent(0)), y);
    chart.line(Style::Band, along(|at| at.low).chain(along(|at| at.high).rev()));
    chart.line(Style::Lead, along(|at| at.score));
    chart.points(Style::Speck, ckm.students.iter().copied());
    CKM_RANGE.into_iter().for_each(|limit| chart.vertical(Style::Guide, limit));
    chart.note_above((CKM_RANGE[0] + CKM_RANGE[1]) / 2.0, "supported range");
    chart.note([0.0, ckm.all_wrong], Placement::BelowRight, &format!("all wrong {}", percent_1(ckm.all_wrong)));
    chart.note([1.0, ckm.all_right], Placement::AboveLeft { lines_below: 1 }, "all right");
    chart.note([1.0, ckm.all_right], Placement::AboveLeft { lines_below: 0 }, &percent_1(ckm.all_right));
    Block::Chart(chart)
}

fn states_chart(states: &[f64; 5]) -> Block {
    let names =
        KnowledgeState::ALL.into_iter().enumerate().map(|(row, state)| (4.5 - row as f64, state.title().into()));
    let alt = format!("Shares of answers in the five knowledge states; {} show full knowledge.", percent(states[0]));
    let mut chart = Chart::new(
        alt,
        Form::Bars,
        Axis::stepped("Share of all answers", [0.0, 1.0], 0.2, Format::Percent(0)),
        Axis::labelled("", [0.0, 5.0], names),
    );
    for (row, &share) in states.iter().enumerate() {
        chart.rectangle(Style::Bar, [0.0, share], [4.15 - row as f64, 4.85 - row as f64]);
        chart.note([share, 4.5 - row as f64], Placement::Right, &percent_1(share));
    }
    Block::Chart(chart)
}

pub(super) fn section(subject: Subject<'_>) -> Vec<Block> {
    let results = subject.results;
    if results.profile.scores.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![heading("Scores"), methods(results).block()];
    let mut notes = vec![format!(
        "Alpha from {} suits a classroom test. The standard error is how far a student's score typically strays from \
         their true one. {} of answers were omitted.",
        suitable_alpha(),
        percent_1(results.profile.omitted)
    )];
    notes.extend(results.reliability[&Method::Dichotomous].alpha_as_sat.get().map(|alpha| {
        format!("Alpha is for the whole pool; for as many items as one student saw it is {}.", two(alpha))
    }));
    notes.extend(
        [Missing::Alpha, Missing::Options, Missing::Elimination, Missing::Partial]
            .into_iter()
            .flat_map(|what| results.reason(what))
            .map(String::from),
    );
    blocks.push(note(notes.join(" ")));
    if let Some(ckm) = &results.profile.ckm {
        let outside = format!(
            "Adair and Jaeger support it only between {} right. Here {} below that range and {} above it.",
            CKM_RANGE.map(percent).join(" and "),
            agreeing(ckm.below_range, "student is", "students are"),
            grouped(ckm.above_range)
        );
        let key = "The line is the score with no omits, and the band its interval. Each dot is where one or more \
                   students stand; omits lift them above the line.";
        let words = vec![
            subheading("The Conditional Knowledge Model (CKM)"),
            paragraph(ckm_caution(ckm.all_wrong, ckm.all_right)),
            paragraph(outside),
            note(key),
        ];
        blocks.push(beside(words, vec![ckm_chart(ckm)]));
    }
    if let Some(states) = &results.profile.knowledge_states {
        blocks.extend([
            subheading("Knowledge states"),
            lead(
                "Knowledge is ruling out all or some distractors. A misconception is ruling out the key, alone (full) \
                 or with distractors (partial).",
            ),
            states_chart(states),
        ]);
    }
    if !results.corrections.is_empty() {
        blocks.extend([
            subheading("Key corrections in force"),
            corrections(results).block(),
            note(
                "Each effect is that of the one correction, with the others in force. The workbook has every \
                 student's mark before and after.",
            ),
        ]);
    }
    blocks
}

pub(super) fn sheets(results: &Results) -> [Sheet<'_>; 2] {
    [Sheet::new("Corrections", corrections(results)), Sheet::new("Methods", methods(results))]
}
