//! `itemwise bank`: each question's history over earlier runs.

use exam::problem::BankProblem;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bank::advice::Advice;
use bank::history::{History, PastTest};
use bank::{Bank, history_report};
use exam::Place;
use walkdir::WalkDir;

use crate::args::{self, OutputFormat};
use crate::look::Looks;
use crate::publish::{self, Publisher, Report};
use crate::settings::Layers;
use crate::store::{self, Readers, Store};
use crate::{Exit, Stop, console, load, names};

const MOST_LISTED: usize = 20;

/// A test whose input has gone is still history, so its last superseded report counts unless there is a live one.
fn without_older_copies(files: Vec<PathBuf>) -> Vec<PathBuf> {
    let live_path = |path: &PathBuf| {
        let text = path.to_string_lossy().replace('\\', "/");
        store::former_path(&text).map_or((text, true), |former| (former, false))
    };
    let mut newest = HashMap::new();
    for path in &files {
        let (live, is_live) = live_path(path);
        let rank = (is_live, path.metadata().and_then(|metadata| metadata.modified()).ok(), path.clone());
        let known = newest.entry(live).or_insert_with(|| rank.clone());
        *known = rank.max(known.clone());
    }
    files.into_iter().filter(|path| newest[&live_path(path).0].2 == *path).collect()
}

pub fn bank(args: &args::Bank) -> Result<Exit, Stop> {
    let bank = Bank::read(&load::argument(&args.bank)?).map_err(Stop::incomplete)?;
    // An empty history must not take the place of a real one.
    if args.reports.is_empty() {
        let questions = exam::text::counted(bank.questions.len(), "question");
        console::line(format!("The bank has {questions}. For their history, name folders of reports as well."));
        return Ok(Exit::Done);
    }
    let mut files = Vec::new();
    for folder in &args.reports {
        let entries = WalkDir::new(folder)
            .sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()))
            .into_iter();
        for entry in
            entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
        {
            let entry = entry.map_err(|error| {
                Place::file(folder.to_string_lossy()).has(BankProblem::UnreadableReports { error: error.to_string() })
            })?;
            files.extend(Some(entry.into_path()).filter(|path| {
                path.extension().is_some_and(|ending| ending == "json") && !path.to_string_lossy().contains(".kept-")
            }));
        }
    }
    let mut tests = Vec::new();
    for path in without_older_copies(files) {
        let name = path.to_string_lossy();
        let file = load::file(&path, name.to_string()).map_err(|problem| Stop::incomplete(vec![problem]))?;
        // Courses, overviews and other people's JSON do not parse as a test.
        tests.extend(serde_json::from_slice::<PastTest>(&file.bytes).ok().map(|test| (name.into(), test)));
    }
    let history = History::new(&bank, tests);
    if history.tests == 0 {
        console::problems([&Place::file(&bank.name).has(BankProblem::NoUseFound)]);
    }

    let (time, name) = (publish::time()?, names::safe(&args.bank.file_stem().unwrap_or_default().to_string_lossy()));
    let path = dunce::canonicalize(&args.bank).map_err(|error| super::cannot_write(&args.bank, error))?;
    let folder = path.parent().unwrap_or(&path);
    let look = Looks::default().get(&Layers::down_to(folder, None)?.resolve(folder, None)?);
    let out = args.out.clone().unwrap_or_else(|| Path::new("reports").join(format!("{name}-history")));
    let store = Store::open(&out, &path, time.date())?;
    let report = Report {
        path: "history",
        document: || history_report::document(&history),
        sheets: || history_report::sheets(&history),
        json: &history,
    };
    let shelf = store.shelf(Readers::of(&path));
    let staged = Publisher { shelf, time: time.timestamp(), threads: 2 }.stage(&report, &OutputFormat::ALL, &look);
    let mut failures: Vec<_> =
        staged.into_iter().filter_map(|file| file.and_then(|file| shelf.commit(&file)).err()).collect();
    console::problems(&store.take_notices());
    failures.extend(store.close(Readers::Everyone).err());
    if !failures.is_empty() {
        return Err(Stop::incomplete(failures));
    }

    let pressing = history_report::questions(&history, Advice::Revise, MOST_LISTED);
    console::lines(if pressing.rows > 0 { pressing.as_text() } else { Vec::new() });
    console::lines([
        history_report::tally(&history),
        format!("The whole history is in {}", out.join("history.xlsx").display()),
    ]);
    Ok(Exit::Done)
}
