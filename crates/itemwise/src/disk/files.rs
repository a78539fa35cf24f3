//! Reading a file whole.

use std::fs::File;
use std::io::{Read, Take};
use std::path::Path;

use exam::{Diagnostic, Place};
use ingest::{InputFile, limits};
use wording::limit;
use wording::problem::InputProblem;

/// A whole file, unless it changed while it was being read. `name` is for messages.
pub fn file(path: &Path, name: String) -> Result<InputFile, Diagnostic> {
    let bytes = whole(path, &Place::file(&name), Read::read_to_end)?;
    Ok(InputFile::new(name, bytes))
}

/// The same, for a file that may be named after a student.
pub(crate) fn students_file(path: &Path, name: String) -> Result<InputFile, Diagnostic> {
    let bytes = whole(
        path,
        &Place::file(&name).with_private_name(),
        Read::read_to_end,
    )?;
    Ok(InputFile::new(name, bytes).with_private_name())
}

pub(crate) fn whole(
    path: &Path,
    place: &Place,
    read: impl FnOnce(&mut Take<File>, &mut Vec<u8>) -> std::io::Result<usize>,
) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: std::io::Error| {
        place.has(InputProblem::UnreadableFile {
            error: error.to_string(),
        })
    };
    let state = |metadata: std::fs::Metadata| {
        (metadata.is_file(), metadata.len(), metadata.modified().ok())
    };
    let before = path.metadata().map(state).map_err(unreadable)?;
    if !before.0 {
        // A folder that cannot be opened says why.
        if path.is_dir() {
            path.read_dir().map_err(unreadable)?;
        }
        return Err(place.has(InputProblem::NotAFile));
    }
    let size = usize::try_from(before.1).unwrap_or(usize::MAX);
    limits::check(place, limit::BYTES_IN_A_FILE, size, limits::TEXT_FILE_BYTES)?;
    let (mut file, mut bytes) = (
        File::open(path).map_err(unreadable)?.take(before.1 + 1),
        Vec::with_capacity(size + 1),
    );
    read(&mut file, &mut bytes).map_err(unreadable)?;
    if file.get_ref().metadata().map(state).map_err(unreadable)? != before || bytes.len() != size {
        return Err(place.has(InputProblem::ChangedWhileRead));
    }
    Ok(bytes)
}

/// A link that leads nowhere, or a file that cannot be looked for, is not absent: it cannot be
/// read.
pub fn is_absent(path: &Path) -> bool {
    path.symlink_metadata()
        .is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}

/// A file named on the command line.
pub fn argument(path: &Path) -> Result<InputFile, Diagnostic> {
    file(
        path,
        path.file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy()
            .into(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_saved_while_it_is_read_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("quiz.csv");
        let read_while_saving = |saved: Option<&str>| {
            std::fs::write(&path, "s1,A").unwrap();
            File::options()
                .write(true)
                .open(&path)
                .unwrap()
                .set_modified(std::time::UNIX_EPOCH)
                .unwrap();
            let result = whole(&path, &Place::default(), |file, bytes| {
                saved
                    .iter()
                    .try_for_each(|text| std::fs::write(&path, text))?;
                file.read_to_end(bytes)
            });
            result.map_err(|problem| problem.kind().to_owned())
        };
        assert_eq!(read_while_saving(None), Ok(b"s1,A".to_vec()));
        for saved in ["s1,B", "s1", "s1,A,B"] {
            assert_eq!(
                read_while_saving(Some(saved)),
                Err("input.changed_while_read".into()),
                "{saved}"
            );
        }
    }
}
