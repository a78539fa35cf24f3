//! How this was computed: the inputs, the settings, every row's fate, and what is left out.

use exam::{Severity, SourceKind};
use itertools::Itertools;
use results::unavailable::Missing;
use wording::column;
use wording::text::{counted, grouped, nonzero};

use super::irt;
use crate::document::{Block, heading};
use crate::phrases::{ckm_caution, mark_rule};
use crate::sheet::Sheet;
use crate::table::Table;
use crate::value::UNPRINTED;
use crate::{Subject, guessing};

/// A table of adjustments may be named after the student whom it concerns, so only the workbook names it.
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
        (counts.blank, "handed in blank"),
        (counts.absent, "absent"),
        (counts.unscored, "with no key for their version"),
    ]);
    let rows = [format!("{} scored", grouped(counts.students))].into_iter().chain(others);
    let set_aside = results
        .set_aside
        .iter()
        .map(|row| &row.reason)
        .sorted()
        .dedup_with_count()
        .map(|(count, reason)| format!("{} set aside as {reason}", counted(count, "row")));
    let mut facts: Vec<[String; 2]> = results
        .sources
        .iter()
        .map(|source| {
            let file =
                if names_adjustments || source.kind != SourceKind::Adjustments { &source.file } else { UNPRINTED };
            [format!("Source: {}", source.kind.name()), format!("{file}, SHA-256 {}", source.sha256)]
        })
        .collect();
    facts.extend([
        [
            "Read as".into(),
            subject
                .scripts
                .test
                .provenance
                .place
                .sheet
                .iter()
                .fold(results.layout.clone(), |layout, sheet| format!("{layout}, sheet \"{sheet}\"")),
        ],
        ["Students and rows".into(), rows.chain(set_aside).join("; ") + "."],
        ["Mark of record".into(), mark_rule(subject.scripts)],
        ["Settings".into(), if settings.is_empty() { "None.".into() } else { settings }],
    ]);
    if !subject.scripts.test.responses().adjustments.is_empty() {
        facts.push([
            "Adjustments".into(),
            format!(
                "{}, listed in the workbook.",
                counted(subject.scripts.test.responses().adjustments.len(), "individual adjustment")
            ),
        ]);
    }
    let methods = "CKM follows Strashny (2002); elimination scores and the guessing checks follow Adair and Jaeger. \
                   Alpha has Feldt's limits, and shares have Wilson's. IRT is by marginal estimation";
    facts.push(["Methods".into(), format!("{methods}{}.", if subject.irt_priors { " with weak priors" } else { "" })]);
    facts.push(["Program".into(), subject.results.run.program.clone()]);
    facts
}

/// A line for each section that has nothing to show, saying what would bring it.
fn left_out(subject: Subject<'_>) -> Vec<[String; 2]> {
    let results = subject.results;
    let mut lines = Vec::new();
    let mut add = |section: &str, how: String| lines.push([format!("Left out: {section}"), how]);
    results.reason(Missing::Guessing).for_each(|reason| add("guessing", reason.into()));
    results.reason(Missing::Irt).filter(|_| results.irt_summary.is_none()).for_each(|reason| add("IRT", reason.into()));
    let optional = [
        (results.profile.pass.is_none(), "pass mark", "Set pass_mark in itemwise.toml."),
        (results.profile.topics.is_empty(), "topics", "Add a TOPIC row, or a topic column to the key table."),
        (results.dif.is_empty(), "fairness", "Name a column with two or more groups under groups in itemwise.toml."),
    ];
    optional.into_iter().filter(|&(is_absent, ..)| is_absent).for_each(|(_, section, how)| add(section, how.into()));
    lines
}

pub(super) fn section(subject: Subject<'_>) -> Vec<Block> {
    let notes = subject
        .results
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity() == Severity::Note)
        .take(10)
        .map(|note| ["Note".into(), format!("{} {}", note.cause(), note.remedy())]);
    let rows = facts(subject, false).into_iter().chain(notes).chain(left_out(subject)).collect();
    vec![heading("How this was computed"), Block::facts(rows)]
}

pub(super) fn sheet<'a>(subject: Subject<'_>) -> Sheet<'a> {
    let results = subject.results;
    let mut rows = facts(subject, true);
    let mut add = |subject: &str, words: Option<String>| rows.extend(words.map(|words| [subject.into(), words]));
    add(
        "CKM",
        results.profile.ckm.as_ref().map(|ckm| {
            ckm_caution(ckm.all_wrong, ckm.all_right)
                + " Without partial knowledge, its interval is n/a from one third omitted."
        }),
    );
    add("Guessing", results.guessing.as_ref().map(guessing::verdict));
    add("IRT", results.irt_summary.as_ref().map(irt::verdict));
    add("Dimensions", results.irt_summary.as_ref().and_then(irt::dimensions));
    add(
        "n/a",
        Some(
            "A correlation is not available where nothing varies, a group's share where the top and bottom groups \
             overlap, and S-X2 where too few score groups remain."
                .into(),
        ),
    );
    let fits = results.students.len() * results.counts.items <= super::students::MOST_ANSWERS;
    add(
        "Answers",
        Some(
            if fits {
                "The points for each answer as right or wrong, whatever the scoring. A blank is an omit."
            } else {
                "The scored answers are left out, being more than 2 million cells."
            }
            .into(),
        ),
    );
    let is_unlisted = |what_if: &results::findings::WhatIf| {
        what_if.students.is_empty() && what_if.effect.marks_up + what_if.effect.marks_down > 0
    };
    add(
        "Affected",
        results.findings.iter().flat_map(|finding| &finding.what_if).any(is_unlisted).then(|| {
            format!(
                "Some what-ifs list no students, as the sheet stops at {} rows.",
                grouped(results::findings::MOST_LISTED)
            )
        }),
    );
    rows.extend(results.unavailable.iter().map(|gap| ["Not available".into(), gap.reason.clone()]));
    Sheet::new("Notes", Table::of_words([column::SUBJECT, column::NOTE], rows))
}
