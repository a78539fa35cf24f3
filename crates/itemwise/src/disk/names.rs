//! File names for outputs: safe on every system, and never the same twice.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use sanitize_filename::{
    Options, OptionsForCheck, is_sanitized_with_options, sanitize_with_options,
};
use wording::text::printable;

const LONGEST_BYTES: usize = 150;

/// `text` as one component of a path, which cannot climb out of its folder or hide in it.
pub fn safe(text: &str) -> String {
    let options = Options {
        windows: false,
        truncate: false,
        replacement: "_",
    };
    let mut name = sanitize_with_options(
        printable(text).replace(char::REPLACEMENT_CHARACTER, "_"),
        options,
    );
    name.truncate(name.floor_char_boundary(LONGEST_BYTES));
    let name = name.trim_end_matches(['.', ' ']);
    // Windows keeps names such as CON for devices. A prefix leaves them readable.
    let is_device = !is_sanitized_with_options(
        name,
        OptionsForCheck {
            windows: true,
            truncate: false,
        },
    );
    if name.is_empty() || name.starts_with('.') || is_device {
        format!("_{name}")
    } else {
        name.into()
    }
}

/// The names taken in one folder, as a disk that ignores case sees them.
#[derive(Clone, Debug, Default)]
pub struct Namer(HashSet<String>);

impl Namer {
    pub fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|name| name.to_lowercase()).collect())
    }

    /// A safe name like `wanted`, numbered if that is taken.
    pub fn take(&mut self, wanted: &str) -> String {
        let name = safe(wanted);
        let mut candidates = (1..).map(|number| {
            if number == 1 {
                name.clone()
            } else {
                format!("{name} ({number})")
            }
        });
        candidates
            .find(|candidate| self.0.insert(ingest::words::fold(candidate).into()))
            .unwrap_or_default()
    }
}

/// What a test is called when it is one `sheet` of several in a `file`.
pub fn of_sheet(file: &str, sheet: &str) -> String {
    format!("{file} - {sheet}")
}

pub fn is_of_sheet(name: &str, file: &str) -> bool {
    name.to_lowercase()
        .starts_with(&of_sheet(file, "").to_lowercase())
}

/// Joins paths within the input or output folder, which always use `/`.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.into()
    } else {
        format!("{folder}/{name}")
    }
}

/// The folder of such a path; empty at the top.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The way from `folder` to `path`, with `/` on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into());
    way.iter().map(|part| part.to_string_lossy()).join("/")
}

/// The folder of our own records, which also marks a folder as an output.
pub const STATE: &str = ".itemwise";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_in_their_folder_and_apart() {
        assert_eq!(
            ["../../x", "a\\b:c", "nul.txt", "COM1", "..", "end. "].map(safe),
            ["_.._.._x", "a_b_c", "_nul.txt", "_COM1", "_", "end"]
        );
        let mut namer = Namer::reserving(&["_course"]);
        assert_eq!(
            ["Quiz", "quiz", "_Course", "é", "e\u{301}"].map(|name| namer.take(name)),
            ["Quiz", "quiz (2)", "_Course (2)", "é", "e\u{301} (2)"]
        );
    }
}
