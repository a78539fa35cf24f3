//! Each question's history over earlier runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bank::advice::Advice;
use bank::history::History;
use bank::{Bank, history_report};
use exam::Place;
use results::Results;
use walkdir::WalkDir;
use wording::problem::BankProblem;
use wording::{count, terminal as say};

use super::writing::say;
use crate::disk::readers::Readers;
use crate::disk::{files, names};
use crate::input::settings::Layers;
use crate::output::format::OutputFormat;
use crate::output::house_style::HouseStyles;
use crate::output::publish::{self, Publisher, Report};
use crate::output::store::{self, Store};
use crate::{Error, Event, Observer};

const MOST_LISTED: usize = 20;

/// A test whose input has gone is still history, so its last superseded report counts unless there
/// is a live one.
fn without_older_copies(files: Vec<PathBuf>) -> Vec<PathBuf> {
    let live_path = |path: &PathBuf| {
        let text = path.to_string_lossy().replace('\\', "/");
        store::former_path(&text).map_or((text, true), |former| (former, false))
    };
    let mut newest = HashMap::new();
    for path in &files {
        let (live, is_live) = live_path(path);
        let rank = (
            is_live,
            path.metadata()
                .and_then(|metadata| metadata.modified())
                .ok(),
            path.clone(),
        );
        let known = newest.entry(live).or_insert_with(|| rank.clone());
        *known = rank.max(known.clone());
    }
    files
        .into_iter()
        .filter(|path| newest[&live_path(path).0].2 == *path)
        .collect()
}

/// Writes each question's history, from the JSON in folders of earlier `reports`, oldest first.
/// With none, the bank is only checked. `out` is by default `reports/<name of the bank>-history`.
///
/// # Errors
///
/// [`Error::Refused`] if a folder or the settings cannot be used. [`Error::Incomplete`] if the bank
/// or a report is faulty, or the history cannot be written.
pub fn history(
    bank_file: &Path,
    reports: &[PathBuf],
    out: Option<&Path>,
    observer: Observer<'_>,
) -> Result<(), Error> {
    let bank = Bank::read(&files::argument(bank_file)?).map_err(Error::Incomplete)?;
    // An empty history must not take the place of a real one.
    if reports.is_empty() {
        let questions = count::questions(bank.questions.len());
        say(observer, say::bank_has(&questions));
        return Ok(());
    }
    let tests = read_tests(reports)?;
    let history = History::new(&bank, tests);
    if history.tests == 0 {
        observer(Event::Problems(&[
            Place::file(&bank.name).has(BankProblem::NoUseFound)
        ]));
    }

    let (time, name) = (
        publish::time()?,
        names::safe(&bank_file.file_stem().unwrap_or_default().to_string_lossy()),
    );
    let path = dunce::canonicalize(bank_file)
        .map_err(|error| super::writing::cannot_write(bank_file, error))?;
    let folder = path.parent().unwrap_or(&path);
    let house_style =
        HouseStyles::default().get(&Layers::down_to(folder, None)?.resolve(folder, None)?);
    let out = out
        .map(PathBuf::from)
        .unwrap_or_else(|| Path::new("reports").join(format!("{name}-history")));
    let store = Store::open(&out, &path, time.date())?;
    let report = Report {
        path: "history",
        document: || history_report::document(&history),
        sheets: || history_report::sheets(&history),
        json: &history,
    };
    let shelf = store.shelf(Readers::of(&path));
    let staged = Publisher {
        shelf,
        time: time.timestamp(),
        threads: 2,
        observer,
    }
    .stage(&report, &OutputFormat::ALL, &house_style);
    let mut failures: Vec<_> = staged
        .into_iter()
        .filter_map(|file| file.and_then(|file| shelf.commit(&file)).err())
        .collect();
    observer(Event::Problems(&store.take_notices()));
    failures.extend(store.close(Readers::Everyone).err());
    if !failures.is_empty() {
        return Err(Error::Incomplete(failures));
    }

    let pressing = history_report::questions(&history, Advice::Revise, MOST_LISTED);
    if pressing.rows > 0 {
        pressing
            .as_text()
            .iter()
            .for_each(|line| say(observer, line));
    }
    say(observer, history_report::tally(&history));
    say(
        observer,
        say::history_is_in(out.join("history.xlsx").display()),
    );
    Ok(())
}

/// Each test's results, with the name of their file.
fn read_tests(reports: &[PathBuf]) -> Result<Vec<(String, Results)>, Error> {
    let mut paths = Vec::new();
    for folder in reports {
        let entries = WalkDir::new(folder)
            .sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()))
            .into_iter();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        }) {
            let entry = entry.map_err(|error| {
                Place::file(folder.to_string_lossy()).has(BankProblem::UnreadableReports {
                    error: error.to_string(),
                })
            })?;
            paths.extend(Some(entry.into_path()).filter(|path| {
                path.extension().is_some_and(|ending| ending == "json")
                    && !path.to_string_lossy().contains(".kept-")
            }));
        }
    }
    let mut tests = Vec::new();
    for path in without_older_copies(paths) {
        let name = path.to_string_lossy();
        let file = files::file(&path, name.to_string())
            .map_err(|problem| Error::Incomplete(vec![problem]))?;
        let unreadable = |error: serde_json::Error| {
            Error::Incomplete(vec![
                Place::file(name.as_ref())
                    .has(BankProblem::UnknownResults)
                    .with_detail(error.to_string()),
            ])
        };
        // A history needs no students, of whom a test may have a million.
        let test = Results::from_json(&file.bytes)
            .map_err(unreadable)?
            .map(|test| Results {
                students: Vec::new(),
                ..test
            });
        tests.extend(test.map(|test| (name.into(), test)));
    }
    Ok(tests)
}
