//! The marks file, and the dated list that is kept whenever a mark in it changes.

use std::collections::BTreeMap;

use analysis::summary::Recorded;
use exam::safe_csv::{self, BYTE_ORDER_MARK};
use exam::text::{counted, decimal, some_of};
use exam::{Diagnostic, Place};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Run;
use super::made::Made;
use crate::console;
use crate::store::{Record, Staged};

/// Between a test's name and the date, in the name of a list of changes.
const CHANGES: &str = ".changes-";

/// The marks as last published.
#[derive(Serialize, Deserialize)]
struct Published {
    /// How many times they have changed.
    revision: usize,
    /// What they were made from, to tell the cause of a change.
    ingredients: BTreeMap<String, String>,
    marks: Vec<Recorded>,
}

impl Record for Published {
    const KIND: &str = "marks";
}

fn mark(recorded: Option<&Recorded>) -> String {
    recorded.and_then(|recorded| recorded.mark.get()).map_or(String::new(), |mark| decimal(mark, 9))
}

fn decision(recorded: Option<&Recorded>) -> &'static str {
    recorded.and_then(|recorded| recorded.passed).map_or("none", |passed| if passed { "pass" } else { "fail" })
}

fn grade(recorded: Option<&Recorded>) -> &str {
    recorded.and_then(|recorded| recorded.grade.as_deref()).unwrap_or("none")
}

/// The identifier in the marks file.
fn uploaded_id(recorded: &Recorded) -> &str {
    if recorded.platform_id.is_empty() { &recorded.id } else { &recorded.platform_id }
}

pub struct MarksFile<'a> {
    /// The test's or course's, without an ending.
    pub path: &'a str,
    /// What it was last run, if its reports' name has changed since.
    pub former_path: Option<&'a str>,
    pub id_heading: &'a str,
    pub marks: Vec<Recorded>,
    pub ingredients: &'a BTreeMap<String, String>,
}

impl MarksFile<'_> {
    /// Commits it with the `reports` that show the same marks. Any list of changes goes first and
    /// the record last, so a run that is cut short repeats the list and never loses it.
    pub fn publish(self, run: &Run<'_>, mut reports: Vec<Staged>, made: &mut Made) -> Result<(), Diagnostic> {
        let (_span, path) = (tracing::debug_span!("marks file").entered(), self.path);
        let line = |recorded: &Recorded| [uploaded_id(recorded).to_owned(), mark(Some(recorded))];
        let rows = [[self.id_heading.into(), "mark".into()]].into_iter().chain(self.marks.iter().map(line));
        reports.push(run.store.stage(format!("{path}.marks.csv"), |out| safe_csv::write(out, b',', rows))?);

        let [own, former] = [Some(path), self.former_path].map(|path| run.store.recall::<Published>(path?));
        let mut now = Published {
            revision: own.as_ref().map_or(0, |own| own.revision),
            ingredients: self.ingredients.clone(),
            marks: self.marks,
        };
        if let Some(before) = former.or(own) {
            now.revision += usize::from(list_changes(run, path, &before, &now)?);
        }
        made.commit(run.store, reports)?;
        run.store.remember(path, &now)
    }
}

/// Whether there were any.
fn list_changes(run: &Run<'_>, path: &str, before: &Published, now: &Published) -> Result<bool, Diagnostic> {
    let mut old: FxHashMap<&str, &Recorded> =
        before.marks.iter().map(|recorded| (uploaded_id(recorded), recorded)).collect();
    let mut pairs: Vec<(&str, Option<&Recorded>, Option<&Recorded>)> =
        now.marks.iter().map(|new| (new.id.as_str(), old.remove(uploaded_id(new)), Some(new))).collect();
    pairs.extend(
        before
            .marks
            .iter()
            .filter(|gone| old.contains_key(uploaded_id(gone)))
            .map(|gone| (gone.id.as_str(), Some(gone), None)),
    );
    pairs.retain(|&(_, old, new)| {
        old.and_then(|old| old.mark.get()) != new.and_then(|new| new.mark.get())
            || decision(old) != decision(new)
            || grade(old) != grade(new)
    });
    if pairs.is_empty() {
        return Ok(false);
    }
    let cause = cause(&before.ingredients, &now.ingredients);
    let change_of_pass = |old, new| {
        [("", decision(old), decision(new)), ("grade ", grade(old), grade(new))]
            .into_iter()
            .filter(|(_, old, new)| old != new)
            .map(|(what, old, new)| format!("{what}{old} to {new}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let rows =
        pairs.iter().map(|&(id, old, new)| [id.into(), mark(old), mark(new), change_of_pass(old, new), cause.clone()]);
    let name = format!("{path}{CHANGES}{}-{}.csv", run.store.today, now.revision + 1);
    let headings = ["student", "old", "new", "change of pass", "cause"].map(String::from);
    let list = BYTE_ORDER_MARK.to_owned() + &safe_csv::to_string(b',', [headings].into_iter().chain(rows));
    run.store.commit(&run.store.stage_bytes(name.clone(), list.as_bytes())?)?;

    let decisions = pairs.iter().filter(|&&(_, old, new)| decision(old) != decision(new)).count();
    let decisions =
        if decisions > 0 { format!(", with {}", counted(decisions, "pass decision")) } else { String::new() };
    let notice = format!("{} changed since the last run{decisions}. Cause: {cause}.", counted(pairs.len(), "mark"));
    console::problems([&Place::file(format!("{path}.marks.csv"))
        .warning(notice, format!("{name} lists them. Upload the marks again if you already have."))]);
    Ok(true)
}

/// Such as "changed settings" or "added adjustments; removed roster".
fn cause(before: &BTreeMap<String, String>, now: &BTreeMap<String, String>) -> String {
    let changed =
        now.iter().filter(|(name, hash)| before.get(*name).is_some_and(|old| old != *hash)).map(|(name, _)| name);
    let causes = [
        ("changed", changed.collect_vec()),
        ("added", now.keys().filter(|name| !before.contains_key(*name)).collect()),
        ("removed", before.keys().filter(|name| !now.contains_key(*name)).collect()),
    ];
    let words = causes
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(verb, names)| format!("{verb} {}", some_of(names, 8)))
        .join("; ");
    if words.is_empty() { "changed program".into() } else { words }
}

/// Whether an output is a dated list of changed marks.
pub fn lists_changes(path: &str) -> bool {
    path.contains(CHANGES) && path.ends_with(".csv") && !path.ends_with(".marks.csv")
}
