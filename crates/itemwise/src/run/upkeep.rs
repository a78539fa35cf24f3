//! Keeps the output folder true: nothing stale stays under a live name.

use std::collections::{HashMap, HashSet};

use exam::{Diagnostic, Place};
use itertools::Itertools;
use results::overview::SUPERSEDED;
use wording::detail;
use wording::problem::OutputProblem;

use super::context::Run;
use super::job::JobRecord;
use super::outputs::Outputs;
use super::record::FileRecord;
use super::{changes, marks_file};
use crate::input::discover::OVERVIEW;
use crate::output::format::OutputFormat;
use crate::output::store::{self, Store, feedback_folder};

/// Rebuilds a lost ledger from the jobs' records. Where those are lost too, the names of the marks
/// files and feedback pages show what is ours. Returns the tests and courses that have a marks
/// file.
pub fn recover_ledger(store: &Store) -> Vec<String> {
    let mut marked = Vec::new();
    let files = store
        .recall_all::<FileRecord>()
        .into_iter()
        .map(|record| record.outputs);
    for outputs in files.chain(
        store
            .recall_all::<JobRecord>()
            .into_iter()
            .map(|record| record.outputs),
    ) {
        outputs
            .files()
            .for_each(|(path, hash)| store.adopt(path, Some(hash)));
    }
    OutputFormat::ALL
        .iter()
        .for_each(|format| store.adopt(&format!("{}.{}", OVERVIEW, format.extension()), None));
    for path in store
        .list("", usize::MAX)
        .into_iter()
        .filter(|path| store::former_path(path).is_none())
    {
        if let Some(test) = path.strip_suffix(marks_file::ENDING) {
            marked.push(test.to_owned());
            OutputFormat::ALL
                .iter()
                .for_each(|format| store.adopt(&format!("{test}.{}", format.extension()), None));
        }
        let is_page = feedback_folder(&path).is_some()
            && (path.ends_with(".pdf") || path.ends_with("/index.csv"));
        if is_page || path.ends_with(marks_file::ENDING) || changes::is_list(&path) {
            store.adopt(&path, None);
        }
    }
    marked
}

#[derive(Default)]
pub struct Swept {
    /// Feedback pages go by their folder, as each is named after its student.
    pub moved: Vec<String>,
    pub failures: Vec<Diagnostic>,
}

/// Moves aside each output of ours that is `considered`, and that none of the `current` jobs
/// vouches for.
pub fn sweep<'a>(
    run: &Run<'_>,
    current: impl Iterator<Item = &'a Outputs>,
    considered: impl Fn(&str) -> bool,
) -> Swept {
    let current: HashSet<&str> = current
        .flat_map(Outputs::files)
        .map(|(path, _)| path)
        .collect();
    // On a disk that ignores case, a test renamed from quiz to Quiz has its new outputs under the
    // old names too.
    let by_lower_case: HashMap<String, &str> = current
        .iter()
        .map(|&path| (path.to_lowercase(), path))
        .collect();
    let is_current_in_other_case = |path: &str| {
        by_lower_case
            .get(&path.to_lowercase())
            .is_some_and(|other| run.store.are_one_file(path, other))
    };
    let mut swept = Swept::default();
    // A list of changes is a record of its day, and never out of date.
    for path in run.store.others(&current).into_iter().filter(|path| {
        considered(path) && !changes::is_list(path) && !is_current_in_other_case(path)
    }) {
        match run.store.supersede(&path) {
            Ok(_) => swept
                .moved
                .push(feedback_folder(&path).unwrap_or(&path).into()),
            Err(error) => {
                swept
                    .failures
                    .push(store::place_of(&path).has(OutputProblem::OutdatedInPlace {
                        error: error.to_string(),
                    }))
            }
        }
    }
    swept.moved.dedup();
    for folder in swept
        .moved
        .iter_mut()
        .filter(|path| path.ends_with(store::FEEDBACK))
    {
        run.store.tidy(folder);
        if run.store.exists(folder) {
            *folder = detail::some_pages_of(&folder);
        }
    }
    run.tell(&swept.failures, true);
    swept
}

impl Swept {
    /// Leaves out the names of the outputs of a test that has turned out to be named after a
    /// student.
    pub fn hide_name(&mut self, subject: &str) {
        let is_its_output = |path: &&mut String| path.contains(&format!("{subject}."));
        for path in self.moved.iter_mut().filter(is_its_output) {
            *path = Place::default().with_private_name().file_name();
        }
        self.moved.dedup();
    }

    pub fn notice(&self) -> Option<Diagnostic> {
        let is_sent =
            |path: &&String| path.ends_with(marks_file::ENDING) || path.ends_with(store::FEEDBACK);
        let outputs = self
            .moved
            .iter()
            .sorted_by_key(|path| !is_sent(path))
            .cloned()
            .collect_vec();
        (!outputs.is_empty())
            .then(|| Place::file(SUPERSEDED).has(OutputProblem::Superseded { outputs }))
    }
}
