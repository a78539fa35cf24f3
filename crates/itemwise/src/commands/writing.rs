//! Writing new files, outside any output folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place};
use wording::problem::{CommandProblem, Problem};

use crate::disk::readers::Readers;
use crate::{Error, Event, Observer};

pub(crate) fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Place::file(path.to_string_lossy()).has(CommandProblem::Unwritable {
        error: error.to_string(),
    })
}

/// Refuses if anything is at one of these paths already.
pub(crate) fn require_absent<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    problem: impl Problem,
) -> Result<(), Error> {
    let found = paths
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok());
    found.map_or(Ok(()), |path| {
        Err(Place::file(path.to_string_lossy()).has(problem).into())
    })
}

/// Writes a file that must not exist yet, and that none but `readers` may read.
pub(crate) fn create(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), Error> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = std::fs::File::create_new(path)?;
        readers.limit(path)?;
        file.write_all(bytes)
    };
    write().map_err(|error| Error::Incomplete(vec![cannot_write(path, error)]))
}

pub(crate) fn say(observer: Observer<'_>, sentence: impl AsRef<str>) {
    observer(Event::Done(sentence.as_ref()));
}
