//! The commands other than `run`.

pub mod assemble;
pub mod bank;
pub mod check;
pub mod ckm;
pub mod explain;
pub mod generate;
pub mod init;

use std::io::Write;
use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place};

use crate::Stop;

fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Place::file(path.to_string_lossy())
        .error(format!("This could not be written: {error}."), "Check the folder's permissions and the disk's space.")
}

/// Refuses if anything is at one of these paths already.
fn require_absent<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, remedy: &str) -> Result<(), Stop> {
    let found = paths.into_iter().find(|path| path.symlink_metadata().is_ok());
    found.map_or(Ok(()), |path| {
        Err(Place::file(path.to_string_lossy()).error("This exists already, and nothing was written.", remedy).into())
    })
}

/// Writes a file that must not exist yet.
fn create(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::File::create_new(path)?.write_all(bytes)
    };
    write().map_err(|error| Stop::incomplete(vec![cannot_write(path, error)]))
}
