//! When an input is closed to some people, so is whatever earlier runs made of it.

use std::collections::BTreeMap;
use std::path::Path;

use exam::Diagnostic;
use names::STATE;
use serde::{Deserialize, Serialize};

use super::record::FileRecord;
use crate::disk::names;
use crate::disk::readers::Readers;
use crate::input::discover::{COURSE, OVERVIEW};
use crate::output::store::{self, Record, Store};

/// The readers that the outputs are limited to. A key is a job's outputs' path without an ending,
/// or a folder's path with a final `/`, which stands for the outputs there whose input has gone.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Limits(BTreeMap<String, Readers>);

impl Record for Limits {
    const KIND: &str = "readers";
}

impl Limits {
    pub fn recall(store: &Store) -> Self {
        store.recall("").unwrap_or_default()
    }

    pub fn set(&mut self, subject: String, readers: Readers) {
        self.0.insert(subject, readers);
    }

    /// Limits a folder, and those above it, to these readers too.
    pub fn narrow_folders(&mut self, folder: &str, readers: Readers) {
        let own = format!("{folder}/");
        for path in own
            .match_indices('/')
            .map(|(slash, _)| &own[..=slash])
            .chain(["/"])
        {
            self.0
                .entry(path.into())
                .and_modify(|known| *known = known.and(readers))
                .or_insert(readers);
        }
    }

    /// Whether these readers have not yet been applied to the subject's outputs.
    pub fn are_new(&self, subject: &str, readers: Readers) -> bool {
        readers != Readers::Everyone && self.0.get(subject) != Some(&readers)
    }

    /// Those who may read every input.
    pub fn shared(&self) -> Readers {
        Readers::of_all(self.0.values().copied())
    }

    /// The most particular subject that an output belongs to.
    fn of(&self, path: &str) -> Option<(&String, &Readers)> {
        let name = store::former_path(path).unwrap_or_else(|| path.into());
        let stems = name
            .rmatch_indices('.')
            .chain(name.rmatch_indices(" - "))
            .map(|(end, _)| &name[..end]);
        let folders = name
            .rmatch_indices('/')
            .map(|(slash, _)| &name[..=slash])
            .chain(["/"]);
        let pages = store::feedback_folder(&name)
            .or(name.ends_with(store::FEEDBACK).then_some(name.as_str()));
        pages
            .into_iter()
            .chain(stems.filter(|_| pages.is_none()))
            .chain(folders)
            .find_map(|subject| self.0.get_key_value(subject))
    }

    /// Applies those that differ from the `earlier` ones. They are recorded only once that has
    /// worked, so that a file which is open elsewhere is tried again.
    pub fn apply(&self, store: &Store, earlier: &Self) -> Vec<Diagnostic> {
        let mut failures = Vec::new();
        if self
            .0
            .iter()
            .any(|(subject, &readers)| earlier.are_new(subject, readers))
        {
            for path in store
                .list("", usize::MAX)
                .into_iter()
                .filter(|path| store.is_output(path))
            {
                if let Some((_, &readers)) = self
                    .of(&path)
                    .filter(|&(subject, &readers)| earlier.are_new(subject, readers))
                {
                    failures.extend(store.limit(&path, readers).err());
                }
            }
        }
        if failures.is_empty() && self != earlier {
            failures.extend(store.shelf(self.shared()).remember("", self).err());
        }
        failures
    }
}

/// A run that is refused, as for a mistake in the settings, still closes what was made of an input
/// that is closed.
pub fn apply_without_a_plan(input: &Path, out: &Path, today: jiff::civil::Date) {
    let has_outputs = out.join(STATE).is_dir();
    let Some(Ok(store)) = has_outputs.then(|| Store::open(out, input, today)) else {
        return;
    };
    let root = if input.is_dir() {
        input
    } else {
        input.parent().unwrap_or(input)
    };
    let earlier = Limits::recall(&store);
    let mut limits = Limits(earlier.0.clone());
    for record in store.recall_all::<FileRecord>() {
        let Some(file) = Some(root.join(&record.id)).filter(|file| file.exists()) else {
            continue;
        };
        for test in &record.tests {
            let course = names::join(names::folder_of(&test.path), COURSE);
            for subject in [
                test.path.clone(),
                format!("{}{}", test.path, store::FEEDBACK),
                course,
                OVERVIEW.into(),
            ] {
                let known = limits.0.entry(subject).or_insert(Readers::Everyone);
                *known = known.and(Readers::of(&file));
            }
        }
    }
    // The refusal is what needs saying. What cannot be closed now is tried, and told of, by the
    // next run.
    drop(limits.apply(&store, &earlier));
    drop(store.close(limits.shared()));
}
