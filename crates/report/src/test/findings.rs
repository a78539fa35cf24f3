//! What to do, worst first: each finding as a sentence with its evidence and its remedy.

use exam::{KeyTableShape, Severity};
use itertools::Itertools;
use results::Results;
use results::findings::{FEWEST_STUDENTS, Finding, Flag, WhatIf};
use scoring::Method;
use wording::test_report::findings as say;
use wording::text::{shortened, some_of};
use wording::{column, count};

use super::evidence::{advice, evidence, quoted, title};
use super::what_if::{action, destination, effect_columns};
use crate::Subject;
use crate::document::{self, Block, heading, note};
use crate::findings_sheet::findings_sheet;
use crate::format::{percent, two};
use crate::phrases::suitable_alpha;
use crate::sheet::Sheet;
use crate::table::Table;

/// Past this many, findings of one kind are listed together.
const MOST_IN_FULL: usize = 8;

/// A finding in words.
#[derive(Default)]
struct Worded<'a> {
    urgent: bool,
    label: &'static str,
    title: String,
    evidence: String,
    advice: &'static str,
    what_if: &'a [WhatIf],
}

impl Worded<'_> {
    fn new(
        label: &'static str,
        title: String,
        evidence: impl Into<String>,
        advice: &'static str,
    ) -> Self {
        Self {
            label,
            title,
            evidence: evidence.into(),
            advice,
            ..Self::default()
        }
    }

    fn of_flag(flag: Flag, title: String, evidence: String) -> Self {
        let label = if flag.is_fault() { say::ACT } else { say::LOOK };
        Self {
            urgent: flag.is_fault(),
            ..Self::new(label, title, evidence, advice(flag))
        }
    }

    /// The advice, and how to apply a what-if.
    fn instructions(&self, key_table: &KeyTableShape) -> String {
        if self.what_if.is_empty() {
            return self.advice.into();
        }
        say::how_to_apply(self.advice, destination(key_table, self.what_if))
    }
}

fn single<'a>(finding: &'a Finding, results: &Results) -> Worded<'a> {
    let worded = Worded::of_flag(
        finding.flag,
        title(finding.flag, &finding.item, false),
        evidence(finding, results),
    );
    Worded {
        what_if: &finding.what_if,
        ..worded
    }
}

/// As many as a reader will take in: faults in full, and lesser findings together.
fn condensed(results: &Results) -> Vec<Worded<'_>> {
    let (mut worded, mut in_full) = (Vec::new(), 0);
    for (flag, findings) in &results.open_findings().chunk_by(|finding| finding.flag) {
        let findings = findings.collect_vec();
        let room = if flag.is_serious() {
            MOST_IN_FULL.saturating_sub(in_full)
        } else {
            0
        };
        let (first, rest) = findings.split_at(if findings.len() <= room + 1 {
            findings.len()
        } else {
            room
        });
        in_full += first.len();
        worded.extend(first.iter().map(|finding| single(finding, results)));
        if let [first, ..] = rest {
            let evidence = if flag == Flag::NotReached {
                say::not_reached(percent(results.items[first.index].not_reached), &first.item)
            } else {
                say::WORKBOOK_HAS_EVIDENCE.into()
            };
            let items = some_of(rest.iter().map(|finding| &finding.item), 12);
            worded.push(Worded::of_flag(flag, title(flag, &items, true), evidence));
        }
    }
    worded.extend(remarks(results));
    worded
}

/// What is worth knowing, but asks for nothing now.
fn remarks<'a>(results: &Results) -> Vec<Worded<'a>> {
    let mut remarks = Vec::new();
    if results.profile.alpha_is_low {
        let alpha = results.reliability[&Method::Dichotomous];
        let evidence = say::low_alpha(two(alpha.alpha), suitable_alpha(), percent(alpha.sem));
        remarks.push(Worded::new(
            say::LOOK,
            say::NOT_RELIABLE.into(),
            evidence,
            say::LOW_ALPHA_ADVICE,
        ));
    }
    for finding in results
        .findings
        .iter()
        .filter(|finding| !finding.is_open())
        .take(MOST_IN_FULL)
    {
        remarks.push(Worded::new(
            say::REVIEWED,
            title(finding.flag, &finding.item, false),
            say::decision(shortened(
                finding.decision.as_deref().unwrap_or_default(),
                300,
            )),
            "",
        ));
    }
    let unused = results
        .items
        .iter()
        .filter(|item| !item.unused_options.is_empty())
        .map(|item| {
            format!(
                "{} ({})",
                item.id,
                item.unused_options.iter().map(quoted).join(", ")
            )
        })
        .collect_vec();
    if !unused.is_empty() {
        let title = say::unused_distractors(count::items_have(unused.len()));
        remarks.push(Worded::new(
            say::NOTE,
            title,
            say::unused_advice(some_of(unused, 8)),
            "",
        ));
    }
    remarks
}

/// Says so, if nothing serious was found.
fn sound<'a>(results: &Results) -> Option<Worded<'a>> {
    if !results.items_judged() {
        let evidence = say::too_little_data_detail(FEWEST_STUDENTS);
        return Some(Worded::new(
            say::NOTE,
            say::TOO_LITTLE_DATA.into(),
            evidence,
            "",
        ));
    }
    let evidence = say::SOUND_DETAIL;
    let is_sound = !results
        .open_findings()
        .any(|finding| finding.flag.is_serious());
    is_sound.then(|| Worded::new(say::SOUND, say::NO_ITEM_LOOKS_FAULTY.into(), evidence, ""))
}

pub(super) fn section(subject: Subject<'_>) -> Vec<Block> {
    let results = subject.results;
    let problems = results
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity() < Severity::Note)
        .collect_vec();
    let mut blocks = vec![heading(say::WHAT_TO_DO)];
    blocks.extend(
        problems
            .iter()
            .take(MOST_IN_FULL)
            .map(|&diagnostic| Block::Callout(diagnostic.into())),
    );
    if !problems.is_empty() {
        let more = problems
            .len()
            .checked_sub(MOST_IN_FULL)
            .filter(|&more| more > 0)
            .map_or(String::new(), say::more_problems);
        blocks.push(note(say::workbook_names_students(&more)));
    }
    let mut told_how = false;
    for worded in sound(results).into_iter().chain(condensed(results)) {
        let table = Table::of(worded.what_if).text(column::WHAT_IF, action);
        let table = effect_columns(table, results.profile.pass.is_some(), |what_if| {
            what_if.effect
        })
        .text(column::ROW_TO_ADD, |what_if| what_if.rows.last())
        .finish();
        // How to apply a row is said once.
        let remedy = if told_how {
            worded.advice.into()
        } else {
            worded.instructions(&subject.scripts.test.provenance.key_table)
        };
        told_how |= table.rows > 0;
        blocks.push(Block::Callout(document::Callout {
            urgent: worded.urgent,
            label: worded.label.into(),
            title: worded.title.into(),
            body: worded.evidence.into(),
            table: (table.rows > 0).then(|| table.excerpt()),
            remedy: remedy.into(),
        }));
    }
    blocks
}

/// Every finding, one by one.
pub(super) fn sheet(subject: Subject<'_>) -> Sheet<'_> {
    let results = subject.results;
    let open = results
        .open_findings()
        .map(|finding| single(finding, results));
    let row = |worded: Worded<'_>| {
        let remedy = worded.instructions(&subject.scripts.test.provenance.key_table);
        [
            worded.label.to_lowercase(),
            worded.title,
            worded.evidence,
            remedy,
        ]
        .map(Into::into)
    };
    findings_sheet(
        &results.diagnostics,
        sound(results)
            .into_iter()
            .chain(open)
            .chain(remarks(results))
            .map(row)
            .collect(),
    )
}
