//! What to do, worst first: each finding as a sentence with its evidence and its remedy.

use analysis::fairness::EtsClass;
use analysis::items::{Choice, ItemResult};
use analysis::review::{FEWEST_STUDENTS, Finding, Flag};
use analysis::what_if::{Action, Effect, WhatIf};
use analysis::{Analysis, Results};
use exam::text::{agreeing, shortened, some_of};
use exam::{Diagnostic, KeyTableShape, Severity};
use itertools::Itertools;
use scoring::Method;

use crate::document::{self, Block, PrintedTable, WIDTH, heading, note};
use crate::format::{Format, percent, range, two};
use crate::table::{Builder, Table};
use crate::workbook::Sheet;

/// Past this many, findings of one kind are listed together.
const MOST_IN_FULL: usize = 8;

/// A finding in words.
pub struct Worded<'a> {
    pub urgent: bool,
    pub label: &'static str,
    pub title: String,
    pub evidence: String,
    pub remedy: String,
    what_if: &'a [WhatIf],
}

impl Worded<'_> {
    fn new(label: &'static str, title: String, evidence: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { urgent: false, label, title, evidence: evidence.into(), remedy: remedy.into(), what_if: &[] }
    }
}

/// An option or key, in quotes if it is words.
pub(super) fn quoted(label: &str) -> String {
    if label.chars().count() > 3 { format!("\"{}\"", shortened(label, 60)) } else { label.into() }
}

fn title(flag: Flag, items: &str, several: bool) -> String {
    let [one, many] = match flag {
        Flag::Miskey => ["may be keyed wrongly"; 2],
        Flag::SecondAnswer => ["may have two right answers"; 2],
        Flag::NegativeDiscrimination => ["works backwards", "work backwards"],
        Flag::NoDiscrimination => ["does not tell strong students from weak", "do not tell strong students from weak"],
        Flag::Dif => ["treats groups differently", "treat groups differently"],
        Flag::NotReached => ["was not reached by many", "were not reached by many"],
        Flag::TooHard => ["is too hard", "are too hard"],
        Flag::TooEasy => ["is too easy to say much", "are too easy to say much"],
    };
    format!("{items} {}.", if several { many } else { one })
}

fn advice(flag: Flag) -> &'static str {
    match flag {
        Flag::Miskey => "Check the key against the paper.",
        Flag::SecondAnswer => "Read both options again.",
        Flag::NegativeDiscrimination => "Look for a trap or a misprint that catches those who know more.",
        Flag::NoDiscrimination => "Check that it is clear and was taught, and revise it before it is used again.",
        Flag::Dif => "Have someone read it for wording or context that favours one group.",
        Flag::NotReached => "Allow more time, or shorten the test.",
        Flag::TooHard => "Check that it was taught and that the key is right.",
        Flag::TooEasy => "That is no fault if the point is essential; otherwise use a harder one next time.",
    }
}

fn evidence(finding: &Finding, results: &Results) -> String {
    let item: &ItemResult = &results.items[finding.index];
    let correlation = format!(
        "Its correlation with the rest of the test is {} (95% interval {}).",
        two(item.item_rest),
        range(Format::Decimal(2), item.item_rest_low, item.item_rest_high)
    );
    let right = format!(
        "{} got it right (95% interval {}).",
        percent(item.difficulty),
        range(Format::Percent(0), item.difficulty_low, item.difficulty_high)
    );
    let top = |choice: &Choice| {
        if choice.upper.is_some() {
            format!("{} of the top group", percent(choice.upper))
        } else {
            format!("{} of the class", percent(choice.share))
        }
    };
    match (
        finding.flag,
        finding.option.map(|option| &item.choices[option]).zip(item.choices.iter().find(|choice| choice.is_key)),
    ) {
        (Flag::Miskey, Some((other, key))) => {
            let [other_id, key_id] = [&other.id, &key.id].map(|id| quoted(id));
            format!(
                "{other_id} behaves like the key: {} chose it, against {} for {key_id}. Its correlation with the rest of the test is {}, against {}.",
                top(other),
                percent(if key.upper.is_some() { key.upper } else { key.share }),
                two(other.item_rest),
                two(key.item_rest)
            )
        }
        (_, Some((other, key))) => format!(
            "Strong students divide between the key {} ({}) and {} ({}), and weak students avoid both.",
            quoted(&key.id),
            top(key),
            quoted(&other.id),
            top(other)
        ),
        (Flag::NegativeDiscrimination, _) => {
            format!("Weak students get it right more often than strong ones. {correlation}")
        }
        (Flag::Dif, _) => {
            let large = results.dif.iter().filter_map(|comparison| {
                Some((
                    comparison,
                    comparison.items.iter().find(|found| found.id == item.id && found.class == Some(EtsClass::C))?,
                ))
            });
            let harder = |(comparison, found): (
                &analysis::fairness::Comparison,
                &analysis::fairness::ItemDifference,
            )| {
                let [harder, easier] = if found.delta.or_nan() < 0.0 {
                    [&comparison.id, &comparison.reference]
                } else {
                    [&comparison.reference, &comparison.id]
                };
                format!(
                    "Among students with the same score, it is harder for {} \"{harder}\" than for \"{easier}\" (ETS class C, delta {}).",
                    comparison.column,
                    two(found.delta)
                )
            };
            large.map(harder).join(" ")
        }
        (Flag::NotReached, _) => format!("{} of students answered nothing from here on.", percent(item.not_reached)),
        (Flag::TooHard | Flag::TooEasy, _) => right,
        _ => correlation,
    }
}

/// Where the rows of a what-if go.
fn destination(shape: &KeyTableShape, what_if: &[WhatIf]) -> String {
    match what_if.first().map(|what_if| what_if.rows.as_slice()) {
        Some([header, _]) if shape.columns.is_empty() => {
            format!("save its row under the line {header} as {}", shape.place)
        }
        Some([header, _]) => format!("change the header of {} to {header} and add its row", shape.place),
        _ => format!("add its row to {}", shape.place),
    }
}

fn single<'a>(finding: &'a Finding, analysis: &Analysis) -> Worded<'a> {
    let apply = match finding.what_if.is_empty() {
        true => String::new(),
        false => format!(
            " Nothing has been changed: to apply a choice, {}. To keep the item as it is, say why in that table's decision column.",
            destination(&analysis.test.key_table, &finding.what_if)
        ),
    };
    let worded = Worded::new(
        if finding.flag.is_fault() { "Act" } else { "Review" },
        title(finding.flag, &finding.item, false),
        evidence(finding, &analysis.results),
        format!("{}{apply}", advice(finding.flag)),
    );
    Worded { urgent: finding.flag.is_fault(), what_if: &finding.what_if, ..worded }
}

/// Every finding about the items and the test, one by one.
pub fn all(analysis: &Analysis) -> Vec<Worded<'_>> {
    let open = analysis.results.findings.iter().filter(|finding| finding.decision.is_none());
    open.map(|finding| single(finding, analysis)).chain(remarks(&analysis.results)).collect()
}

/// As many as a reader will take in: faults in full, and lesser findings together.
fn condensed(analysis: &Analysis) -> Vec<Worded<'_>> {
    let (mut worded, mut in_full) = (Vec::new(), 0);
    for (flag, findings) in
        &analysis.results.findings.iter().filter(|finding| finding.decision.is_none()).chunk_by(|finding| finding.flag)
    {
        let findings = findings.collect_vec();
        let room = if flag <= Flag::Dif { MOST_IN_FULL.saturating_sub(in_full) } else { 0 };
        let (first, rest) = findings.split_at(if findings.len() <= room + 1 { findings.len() } else { room });
        in_full += first.len();
        worded.extend(first.iter().map(|finding| single(finding, analysis)));
        if let [first, ..] = rest {
            let evidence = if flag == Flag::NotReached {
                format!(
                    "{} of students answered nothing from {} on.",
                    percent(analysis.results.items[first.index].not_reached),
                    first.item
                )
            } else {
                "The workbook's Findings sheet gives the evidence for each.".into()
            };
            let together = Worded::new(
                if flag.is_fault() { "Act" } else { "Review" },
                title(flag, &some_of(rest.iter().map(|finding| &finding.item), 12), true),
                evidence,
                advice(flag),
            );
            worded.push(Worded { urgent: flag.is_fault(), ..together });
        }
    }
    worded.extend(remarks(&analysis.results));
    worded
}

/// What is worth knowing, but asks for nothing now.
fn remarks<'a>(results: &Results) -> Vec<Worded<'a>> {
    let mut remarks = Vec::new();
    if results.profile.alpha_is_low {
        let alpha = results.reliability[&Method::Dichotomous];
        let evidence = format!(
            "Alpha is {}, and 0.60 to 0.85 suits a classroom test. A student's score could easily be {} higher or lower on another day.",
            two(alpha.alpha),
            percent(alpha.sem)
        );
        remarks.push(Worded::new(
            "Review",
            "The marks are not very reliable.".into(),
            evidence,
            "Do not let this test decide much alone. More items would help.",
        ));
    }
    for finding in results.findings.iter().filter(|finding| finding.decision.is_some()).take(MOST_IN_FULL) {
        remarks.push(Worded::new(
            "Reviewed",
            title(finding.flag, &finding.item, false),
            format!("Decision: {}", shortened(finding.decision.as_deref().unwrap_or_default(), 300)),
            "",
        ));
    }
    let unused = results
        .items
        .iter()
        .filter(|item| !item.unused_options.is_empty())
        .map(|item| format!("{} ({})", item.id, item.unused_options.iter().map(|option| quoted(option)).join(", ")))
        .collect_vec();
    if !unused.is_empty() {
        let title =
            format!("{} a distractor that next to nobody takes.", agreeing(unused.len(), "item has", "items have"));
        remarks.push(Worded::new(
            "Note",
            title,
            format!(
                "{}. That does no harm to the marks; a more tempting option would make guessing harder.",
                some_of(unused, 8)
            ),
            "",
        ));
    }
    remarks
}

/// Adds the columns that say what a change does.
pub(super) fn effect_columns<'a, T: Copy + 'a>(
    table: Builder<'a, T>,
    has_pass_mark: bool,
    effect: fn(T) -> Effect,
) -> Builder<'a, T> {
    let table =
        table.count("Marks up", move |row| effect(row).marks_up).count("Marks down", move |row| effect(row).marks_down);
    let table = if has_pass_mark {
        table
            .count("Newly pass", move |row| effect(row).newly_pass)
            .count("Newly fail", move |row| effect(row).newly_fail)
    } else {
        table
    };
    table.column("Alpha before", Format::Decimal(3), move |row| effect(row).alpha_before).column(
        "Alpha after",
        Format::Decimal(3),
        move |row| effect(row).alpha_after,
    )
}

fn action(what_if: &WhatIf) -> String {
    match what_if.action {
        Action::Rekey => format!("Make {} the key", quoted(&what_if.key)),
        Action::AcceptBoth => "Accept both".into(),
        Action::Drop => "Drop the item".into(),
    }
}

fn is_sound(results: &Results) -> bool {
    !results.findings.iter().any(|finding| finding.decision.is_none() && finding.flag <= Flag::Dif)
}

fn sound(results: &Results) -> Worded<'static> {
    if results.counts.students < FEWEST_STUDENTS || !results.items.iter().any(|item| item.analysed) {
        return Worded::new(
            "Note",
            "There is too little data to judge the items.".into(),
            format!("That takes {FEWEST_STUDENTS} students who saw the same item. The marks are not affected."),
            "",
        );
    }
    let evidence = "No key looks wrong, and no item clearly fails to tell strong students from weak, allowing for the size of the class.";
    Worded::new("Sound", "No item looks faulty.".into(), evidence, "")
}

pub(super) fn section(analysis: &Analysis) -> Vec<Block> {
    let results = &analysis.results;
    let problems = results.diagnostics.iter().filter(|diagnostic| diagnostic.severity < Severity::Note).collect_vec();
    let mut blocks = vec![heading("What to do")];
    blocks.extend(problems.iter().take(MOST_IN_FULL).map(|&diagnostic| Block::Finding(diagnostic.into())));
    if !problems.is_empty() {
        let more = problems
            .len()
            .checked_sub(MOST_IN_FULL)
            .filter(|&more| more > 0)
            .map_or(String::new(), |more| format!(", and has {more} more problems with the data"));
        blocks.push(note(format!("The workbook's Findings sheet names the students concerned{more}.")));
    }
    let is_sound = is_sound(results);
    let mut told_how = false;
    for worded in is_sound.then(|| sound(results)).into_iter().chain(condensed(analysis)) {
        let table = Table::of(worded.what_if).text("What if", action);
        let table = effect_columns(table, results.profile.pass.is_some(), |what_if| what_if.effect)
            .text("Row\u{a0}to\u{a0}add", |what_if| what_if.rows.last())
            .finish();
        // How to apply a row is said once.
        let remedy = if told_how {
            worded.remedy.split(" Nothing has been changed").next().unwrap_or_default()
        } else {
            &worded.remedy
        };
        told_how |= table.rows > 0;
        blocks.push(Block::Finding(document::Finding {
            urgent: worded.urgent,
            label: worded.label.into(),
            title: worded.title.into(),
            body: worded.evidence.into(),
            table: (table.rows > 0).then(|| PrintedTable::new(&table, WIDTH - 10.0)),
            remedy: remedy.into(),
        }));
    }
    blocks
}

/// A sheet of problems, and of any other findings.
pub(crate) fn findings_sheet<'a>(diagnostics: &[Diagnostic], others: Vec<Worded<'_>>) -> Sheet<'a> {
    let about_data = |diagnostic: &Diagnostic| {
        [
            diagnostic.severity.name().into(),
            diagnostic.cause.clone(),
            format!("In {}. {}", diagnostic.place, diagnostic.private),
            diagnostic.remedy.clone(),
        ]
    };
    let (problems, notes): (Vec<&Diagnostic>, Vec<&Diagnostic>) =
        diagnostics.iter().partition(|diagnostic| diagnostic.severity < Severity::Note);
    let others =
        others.into_iter().map(|worded| [worded.label.to_lowercase(), worded.title, worded.evidence, worded.remedy]);
    let rows = problems.into_iter().map(about_data).chain(others).chain(notes.into_iter().map(about_data)).collect();
    Sheet::new("Findings", Table::of_words(["Kind", "Finding", "Evidence", "What to do"], rows))
}

pub(super) fn sheet(analysis: &Analysis) -> Sheet<'_> {
    let is_sound = is_sound(&analysis.results);
    findings_sheet(
        &analysis.results.diagnostics,
        is_sound.then(|| sound(&analysis.results)).into_iter().chain(all(analysis)).collect(),
    )
}

pub(super) fn what_if_sheets(results: &Results) -> [Sheet<'_>; 2] {
    let what_ifs =
        || results.findings.iter().flat_map(|finding| finding.what_if.iter().map(move |what_if| (finding, what_if)));
    let choices = Table::of(what_ifs())
        .text("Item", |(finding, _)| &finding.item)
        .text("What if", |(_, what_if)| action(what_if));
    let choices = effect_columns(choices, results.profile.pass.is_some(), |(_, what_if)| what_if.effect)
        .text("Row for the key table", |(_, what_if)| what_if.rows.last());
    let students = Table::of(
        what_ifs()
            .flat_map(|(finding, what_if)| what_if.students.iter().map(move |student| (finding, what_if, student))),
    )
    .text("Item", |(finding, ..)| &finding.item)
    .text("What if", |(_, what_if, _)| action(what_if))
    .text("Student", |(.., student)| &student.id)
    .exact("Mark now", |(.., student)| student.before)
    .exact("Mark then", |(.., student)| student.after)
    .exact("Then out of", |(.., student)| student.out_of_after)
    .text("Passes now", |(.., student)| student.passed_before)
    .unless_empty()
    .text("Passes then", |(.., student)| student.passed_after)
    .unless_empty();
    [Sheet::new("What if", choices.finish()), Sheet::new("Affected", students.finish())]
}
