//! How this was computed: the inputs, the settings, every row's fate, and what is left out.

use exam::{Severity, SourceKind};
use itertools::Itertools;
use results::unavailable::Missing;
use wording::test_report::method as say;
use wording::text::{grouped, nonzero};
use wording::{column, count};

use super::irt;
use crate::document::{Block, heading};
use crate::phrases::{ckm_caution, mark_rule};
use crate::sheet::Sheet;
use crate::table::Table;
use crate::value::UNPRINTED;
use crate::{Subject, guessing};

/// A table of adjustments may be named after the student whom it concerns, so only the workbook
/// names it.
fn facts(subject: Subject<'_>, names_adjustments: bool) -> Vec<[String; 2]> {
    let settings = subject
        .results
        .run
        .settings
        .iter()
        .filter(|line| names_adjustments || !line.starts_with("adjustments "))
        .join("; ");
    let (results, counts) = (subject.results, subject.results.counts);
    let others = nonzero([
        (counts.blank, say::HANDED_IN_BLANK),
        (counts.absent, say::ABSENT),
        (counts.unscored, say::WITHOUT_KEY),
    ]);
    let rows = [say::scored(grouped(counts.students))]
        .into_iter()
        .chain(others);
    let set_aside = results
        .set_aside
        .iter()
        .map(|row| &row.reason)
        .sorted()
        .dedup_with_count()
        .map(|(count, reason)| say::set_aside(count::rows(count), reason));
    let mut facts: Vec<[String; 2]> = results
        .sources
        .iter()
        .map(|source| {
            let file = if names_adjustments || source.kind != SourceKind::Adjustments {
                &source.file
            } else {
                UNPRINTED
            };
            [
                say::source(source.kind.name()),
                say::file_hash(file, &source.sha256),
            ]
        })
        .collect();
    facts.extend([
        [
            say::READ_AS.into(),
            subject
                .scripts
                .test
                .provenance
                .place
                .sheet
                .iter()
                .fold(results.layout.clone(), |layout, sheet| {
                    say::layout_and_sheet(&layout, sheet)
                }),
        ],
        [
            say::STUDENTS_AND_ROWS.into(),
            rows.chain(set_aside).join("; ") + ".",
        ],
        [say::MARK_OF_RECORD.into(), mark_rule(subject.scripts)],
        [
            say::SETTINGS.into(),
            if settings.is_empty() {
                say::NONE.into()
            } else {
                settings
            },
        ],
    ]);
    if !subject.scripts.test.responses().adjustments.is_empty() {
        facts.push([
            say::ADJUSTMENTS.into(),
            say::adjustments_listed(count::individual_adjustments(
                subject.scripts.test.responses().adjustments.len(),
            )),
        ]);
    }
    let methods = say::SOURCES_OF_METHODS;
    facts.push([
        say::METHODS.into(),
        format!(
            "{methods}{}.",
            if subject.irt_priors {
                say::WITH_WEAK_PRIORS
            } else {
                ""
            }
        ),
    ]);
    facts.push([say::PROGRAM.into(), subject.results.run.program.clone()]);
    facts
}

/// A line for each section that has nothing to show, saying what would bring it.
fn left_out(subject: Subject<'_>) -> Vec<[String; 2]> {
    let results = subject.results;
    let mut lines = Vec::new();
    let mut add = |section: &str, how: String| lines.push([say::left_out(section), how]);
    results
        .reason(Missing::Guessing)
        .for_each(|reason| add(say::GUESSING_IN_TEXT, reason.into()));
    results
        .reason(Missing::Irt)
        .filter(|_| results.irt_summary.is_none())
        .for_each(|reason| add(say::IRT, reason.into()));
    let optional = [
        (
            results.profile.pass.is_none(),
            say::PASS_MARK,
            say::SET_PASS_MARK,
        ),
        (
            results.profile.topics.is_empty(),
            say::TOPICS,
            say::ADD_TOPICS,
        ),
        (results.dif.is_empty(), say::FAIRNESS, say::NAME_GROUPS),
    ];
    optional
        .into_iter()
        .filter(|&(is_absent, ..)| is_absent)
        .for_each(|(_, section, how)| add(section, how.into()));
    lines
}

pub(super) fn section(subject: Subject<'_>) -> Vec<Block> {
    let notes = subject
        .results
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity() == Severity::Note)
        .take(10)
        .map(|note| {
            [
                say::NOTE.into(),
                format!("{} {}", note.cause(), note.remedy()),
            ]
        });
    let rows = facts(subject, false)
        .into_iter()
        .chain(notes)
        .chain(left_out(subject))
        .collect();
    vec![heading(say::HOW_THIS_WAS_COMPUTED), Block::facts(rows)]
}

pub(super) fn sheet<'a>(subject: Subject<'_>) -> Sheet<'a> {
    let results = subject.results;
    let mut rows = facts(subject, true);
    let mut add = |subject: &str, words: Option<String>| {
        rows.extend(words.map(|words| [subject.into(), words]))
    };
    add(
        say::CKM,
        results
            .profile
            .ckm
            .as_ref()
            .map(|ckm| ckm_caution(ckm.all_wrong, ckm.all_right) + say::INTERVAL_NOT_AVAILABLE),
    );
    add(
        say::GUESSING,
        results.guessing.as_ref().map(guessing::verdict),
    );
    add(say::IRT, results.irt_summary.as_ref().map(irt::verdict));
    add(
        say::DIMENSIONS,
        results.irt_summary.as_ref().and_then(irt::dimensions),
    );
    add("n/a", Some(say::NOT_AVAILABLE_LEGEND.into()));
    let fits = results.students.len() * results.counts.items <= super::students::MOST_ANSWERS;
    add(
        say::ANSWERS,
        Some(
            if fits {
                say::ANSWERS_LEGEND
            } else {
                say::ANSWERS_LEFT_OUT
            }
            .into(),
        ),
    );
    let is_unlisted = |what_if: &results::findings::WhatIf| {
        what_if.students.is_empty() && what_if.effect.marks_up + what_if.effect.marks_down > 0
    };
    add(
        say::AFFECTED,
        results
            .findings
            .iter()
            .flat_map(|finding| &finding.what_if)
            .any(is_unlisted)
            .then(|| say::affected_stops(grouped(results::findings::MOST_LISTED))),
    );
    rows.extend(
        results
            .unavailable
            .iter()
            .map(|gap| [say::NOT_AVAILABLE.into(), gap.reason.clone()]),
    );
    Sheet::new(
        say::NOTES,
        Table::of_words([column::SUBJECT, column::NOTE], rows),
    )
}
