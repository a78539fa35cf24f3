//! `itemwise bank`: each question's history over earlier runs.

use std::path::Path;

use bank::advice::Advice;
use bank::history::{History, PastTest};
use bank::{Bank, history_report};
use exam::Place;
use walkdir::WalkDir;

use crate::args::{self, OutputFormat};
use crate::look::Looks;
use crate::publish::{self, Publisher, Report};
use crate::settings::Layers;
use crate::store::Store;
use crate::{Exit, Stop, console, load, names};

const MOST_LISTED: usize = 20;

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
                Place::file(folder.to_string_lossy()).error(
                    format!("The reports cannot be read: {error}."),
                    "Give the folder that `itemwise run` wrote.",
                )
            })?;
            files.extend(Some(entry.into_path()).filter(|path| {
                path.extension().is_some_and(|ending| ending == "json") && !path.to_string_lossy().contains(".kept-")
            }));
        }
    }
    // Courses, overviews and other people's JSON do not parse as a test.
    let read = |path: &Path| serde_json::from_slice::<PastTest>(&std::fs::read(path).ok()?).ok();
    let history =
        History::new(&bank, files.iter().filter_map(|path| Some((path.to_string_lossy().into(), read(path)?))));
    if history.tests == 0 {
        console::problems([&Place::file(&bank.name).warning(
            "No test in these reports has a question of this bank.",
            "They need their JSON, and item IDs that are the bank's, as `itemwise assemble` gives them.",
        )]);
    }

    let (time, name) = (publish::time()?, names::safe(&args.bank.file_stem().unwrap_or_default().to_string_lossy()));
    let path = dunce::canonicalize(&args.bank).map_err(|error| super::cannot_write(&args.bank, error))?;
    let folder = path.parent().unwrap_or(&path);
    let look = Looks::default().get(&Layers::down_to(folder, None)?.resolve(folder, None)?)?;
    let out = args.out.clone().unwrap_or_else(|| Path::new("reports").join(format!("{name}-history")));
    let store = Store::open(&out, &path, time.date())?;
    let report = Report {
        path: "history",
        document: || history_report::document(&history),
        sheets: || history_report::sheets(&history),
        json: &history,
    };
    let staged = Publisher { store: &store, time: time.timestamp(), threads: 2 }.stage(
        &report,
        &[OutputFormat::Pdf, OutputFormat::Xlsx, OutputFormat::Json],
        &look,
    );
    staged
        .and_then(|staged| staged.iter().try_for_each(|file| store.commit(file)))
        .and_then(|()| store.close())
        .map_err(|problem| Stop::incomplete(vec![problem]))?;

    let pressing = history_report::questions(&history, Advice::Revise, MOST_LISTED);
    console::lines(if pressing.rows > 0 { pressing.as_text() } else { Vec::new() });
    console::lines([
        history_report::tally(&history),
        format!("The whole history is in {}", out.join("history.xlsx").display()),
    ]);
    Ok(Exit::Done)
}
