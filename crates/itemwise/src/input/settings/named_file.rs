//! The files that settings name, which must lie inside the input.

use std::path::{Path, PathBuf};

use exam::{Diagnostic, Place};
use wording::problem::SettingsProblem;

/// A setting whose value is a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKey {
    KeyFile,
    Roster,
    Adjustments,
    Logo,
    Templates,
}

impl FileKey {
    pub(crate) const ALL: [Self; 5] = [
        Self::KeyFile,
        Self::Roster,
        Self::Adjustments,
        Self::Logo,
        Self::Templates,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::KeyFile => "key_file",
            Self::Roster => "roster",
            Self::Adjustments => "adjustments",
            Self::Logo => "logo",
            Self::Templates => "templates",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum NamedFile {
    Found(PathBuf),
    /// This fails only the tests that need it.
    Missing(Diagnostic),
    /// This fails the settings file.
    Outside(Diagnostic),
}

impl NamedFile {
    /// `name` is the value of `key` in the settings file at `place`, which is in `folder`.
    pub fn find(key: FileKey, name: &str, place: &Place, folder: &Path, boundary: &Path) -> Self {
        let (key, path) = (key.name(), folder.join(name));
        let outside = || {
            Self::Outside(
                place
                    .has(SettingsProblem::NamedFileOutside { key })
                    .found(name),
            )
        };
        // Judged by its spelling first, so that a message never tells whether a file outside
        // exists.
        if !path_clean::clean(&path).starts_with(boundary) {
            return outside();
        }
        match dunce::canonicalize(path) {
            Ok(path) if path.starts_with(boundary) => Self::Found(path),
            Ok(_) => outside(),
            Err(error) => Self::Missing(
                place
                    .has(SettingsProblem::NamedFileMissing {
                        key,
                        error: error.to_string(),
                    })
                    .found(name),
            ),
        }
    }

    pub fn path(&self) -> Result<&Path, Diagnostic> {
        match self {
            Self::Found(path) => Ok(path),
            Self::Missing(problem) | Self::Outside(problem) => Err(problem.clone()),
        }
    }
}
