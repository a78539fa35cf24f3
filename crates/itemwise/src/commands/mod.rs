//! The commands other than `run`.

pub mod assemble;
pub mod bank;
pub mod check;
pub mod ckm;
pub mod explain;
pub mod generate;
pub mod init;

use exam::problem::{CommandProblem, Problem};
use std::io::Write;
use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place};

use crate::Stop;
use crate::store::Readers;

fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Place::file(path.to_string_lossy()).has(CommandProblem::Unwritable { error: error.to_string() })
}

/// Refuses if anything is at one of these paths already.
fn require_absent<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, problem: impl Problem) -> Result<(), Stop> {
    let found = paths.into_iter().find(|path| path.symlink_metadata().is_ok());
    found.map_or(Ok(()), |path| Err(Place::file(path.to_string_lossy()).has(problem).into()))
}

/// Writes a file that must not exist yet, and that none but `readers` may read.
fn create(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), Stop> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = std::fs::File::create_new(path)?;
        readers.limit(path)?;
        file.write_all(bytes)
    };
    write().map_err(|error| Stop::incomplete(vec![cannot_write(path, error)]))
}
