//! What a job made last time, from which follows what it must make now.

use std::collections::BTreeMap;

use exam::Diagnostic;
use serde::{Deserialize, Serialize};

use super::Run;
use crate::args::OutputFormat;
use crate::store::{Record, Staged, Store};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Made {
    /// Of everything that the outputs depend on.
    pub fingerprint: String,
    formats: Vec<OutputFormat>,
    /// Each output's hash, by path.
    outputs: BTreeMap<String, String>,
}

impl Made {
    /// What still stands of `earlier` for a job with this fingerprint.
    pub fn resuming(earlier: Option<Self>, fingerprint: String, run: &Run<'_>) -> Self {
        let earlier = earlier.filter(|earlier| earlier.fingerprint == fingerprint);
        let made = earlier.unwrap_or(Self { fingerprint, ..Self::default() });
        if run.args.force {
            Self { formats: made.formats.into_iter().filter(|format| !run.formats.contains(format)).collect(), ..made }
        } else {
            made
        }
    }

    /// Which of the `wanted` formats must be made; `None` if nothing at all must.
    pub fn lacking(&self, wanted: &[OutputFormat], store: &Store) -> Option<Vec<OutputFormat>> {
        let is_missing =
            |ending: &str| self.outputs.iter().any(|(path, hash)| path.ends_with(ending) && !store.holds(path, hash));
        let formats: Vec<OutputFormat> = wanted
            .iter()
            .copied()
            .filter(|format| !self.formats.contains(format) || is_missing(format.extension()))
            .collect();
        (!formats.is_empty() || is_missing("csv")).then_some(formats)
    }

    /// Puts the files in place.
    pub fn commit(&mut self, store: &Store, staged: Vec<Staged>) -> Result<(), Diagnostic> {
        for file in staged {
            store.commit(&file)?;
            self.outputs.insert(file.path.clone(), file.hash.clone());
        }
        Ok(())
    }

    pub fn finish(&mut self, formats: &[OutputFormat]) {
        self.formats.extend(formats);
        self.formats.sort();
        self.formats.dedup();
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.outputs.keys().map(String::as_str)
    }
}

/// What later runs know of a course, a test's feedback or the overview.
#[derive(Default, Serialize, Deserialize)]
pub struct JobRecord {
    pub made: Made,
    pub problems: Vec<Diagnostic>,
    #[serde(skip)]
    pub is_new: bool,
}

impl Record for JobRecord {
    const KIND: &str = "job";
}

impl JobRecord {
    /// Calls `make` with the formats that are lacking, unless there are none, and tells the user
    /// of any problems, which `make` returns if they are not failures.
    pub fn of(
        run: &Run<'_>,
        subject: &str,
        wanted: &[OutputFormat],
        fingerprint: Result<String, Diagnostic>,
        make: impl FnOnce(&mut Made, &[OutputFormat]) -> Result<Vec<Diagnostic>, Diagnostic>,
    ) -> Self {
        let attempt = || {
            let earlier: Option<Self> = run.store.recall(subject);
            let (made, problems) = earlier.map_or((None, Vec::new()), |earlier| (Some(earlier.made), earlier.problems));
            let mut made = Made::resuming(made, fingerprint?, run);
            let Some(formats) = made.lacking(wanted, run.store).filter(|_| !wanted.is_empty()) else {
                return Ok(Self { made, problems, is_new: false });
            };
            let problems = make(&mut made, &formats)?;
            made.finish(&formats);
            let record = Self { made, problems, is_new: true };
            run.store.remember(subject, &record).map(|()| record)
        };
        let record = crate::pool::guarded(subject, attempt).unwrap_or_else(|problem| Self {
            problems: vec![problem],
            is_new: true,
            ..Self::default()
        });
        run.tell(&record.problems, record.is_new);
        record
    }
}
