//! What a job made last time, from which follows what it must make now.

use std::collections::BTreeMap;

use exam::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::disk::hash::digest;
use crate::disk::readers::Readers;
use crate::output::format::OutputFormat;
use crate::output::store::{Shelf, Staged, Store};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outputs {
    /// Of everything that the outputs depend on.
    pub fingerprint: String,
    /// The formats that need nothing more.
    formats: Vec<OutputFormat>,
    /// Each output's hash, by path.
    #[serde(rename = "outputs")]
    files: BTreeMap<String, String>,
    #[serde(skip)]
    readers: Option<Readers>,
    /// Whether something could not be written, and so is tried again.
    #[serde(default)]
    is_unfinished: bool,
    #[serde(skip)]
    are_readers_new: bool,
    /// What could not be written in this run. Each failure costs only its own file.
    #[serde(skip)]
    pub failures: Vec<Diagnostic>,
    #[serde(skip)]
    failed_formats: Vec<OutputFormat>,
}

/// What a job's outputs depend on.
pub struct Basis {
    pub fingerprint: String,
    pub readers: Readers,
}

impl Basis {
    pub fn new(parts: impl IntoIterator<Item = String>, readers: Readers) -> Self {
        Self {
            fingerprint: digest(parts),
            readers,
        }
    }
}

impl Outputs {
    /// What still stands of `earlier` for a job with this basis.
    pub fn resuming(
        earlier: Option<Self>,
        Basis {
            fingerprint,
            readers,
        }: Basis,
        are_readers_new: bool,
    ) -> Self {
        let earlier = earlier.filter(|earlier| earlier.fingerprint == fingerprint);
        Self {
            readers: Some(readers),
            are_readers_new,
            ..earlier.unwrap_or(Self {
                fingerprint,
                ..Self::default()
            })
        }
    }

    /// Has these formats made again, current or not.
    pub fn redo(&mut self, formats: &[OutputFormat]) {
        self.formats.retain(|format| !formats.contains(format));
    }

    /// Which of the `wanted` formats must be made; `None` if nothing at all must.
    pub fn lacking(&self, wanted: &[OutputFormat], store: &Store) -> Option<Vec<OutputFormat>> {
        let is_missing = |ending: &str| {
            self.files
                .iter()
                .any(|(path, hash)| path.ends_with(ending) && !store.holds(path, hash))
        };
        let formats: Vec<OutputFormat> = wanted
            .iter()
            .copied()
            .filter(|format| !self.formats.contains(format) || is_missing(format.extension()))
            .collect();
        (!formats.is_empty() || self.is_unfinished || is_missing("csv")).then_some(formats)
    }

    /// A job that read nothing restricts nobody.
    pub fn readers(&self) -> Readers {
        self.readers.unwrap_or(Readers::Everyone)
    }

    pub fn shelf<'a>(&self, store: &'a Store) -> Shelf<'a> {
        Shelf {
            store,
            readers: self.readers(),
            are_readers_new: self.are_readers_new,
        }
    }

    /// Notes a failure, and returns whether there was none.
    pub fn check(&mut self, result: Result<(), Diagnostic>) -> bool {
        result
            .map_err(|failure| self.failures.push(failure))
            .is_ok()
    }

    /// Puts a file in place, and returns whether it is there.
    pub fn commit(&mut self, store: &Store, staged: Result<Staged, Diagnostic>) -> bool {
        let committed = staged.and_then(|file| {
            self.shelf(store).commit(&file)?;
            self.files.insert(file.path.clone(), file.hash.clone());
            Ok(())
        });
        self.check(committed)
    }

    pub fn commit_report(
        &mut self,
        store: &Store,
        format: OutputFormat,
        staged: Result<Staged, Diagnostic>,
    ) -> bool {
        let is_there = self.commit(store, staged);
        self.failed_formats.extend((!is_there).then_some(format));
        is_there
    }

    /// After the job has tried to make these formats.
    pub fn finish(&mut self, formats: &[OutputFormat]) {
        self.formats.extend(formats);
        self.formats
            .retain(|format| !self.failed_formats.contains(format));
        self.formats.sort();
        self.formats.dedup();
        self.is_unfinished = self.failures.len() > self.failed_formats.len();
    }

    /// Each output's path and hash.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .map(|(path, hash)| (path.as_str(), hash.as_str()))
    }
}
