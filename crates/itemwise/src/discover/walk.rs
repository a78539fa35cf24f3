//! Lists the input's folders and tables, with the settings of each folder.

use std::path::Path;

use exam::Place;
use walkdir::WalkDir;

use super::{Folder, HANDOUT, Plan, file_name};
use crate::names::{Namer, join};
use crate::{settings, store};

impl Plan {
    pub(super) fn walk(&mut self, is_single: bool, out: Option<&Path>) {
        let mut walker = WalkDir::new(&self.root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
        // The folder at each depth of the path being walked, and the names that its subfolders have.
        let mut open = vec![(0, Namer::default())];
        while let Some(entry) = walker.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&self.root);
                    let is_wanted = !is_hidden(path)
                        && (path.is_dir()
                            || path.extension().is_none()
                            || ingest::is_table_extension(&file_name(path)));
                    let is_ignored = open.get(error.depth().saturating_sub(1)).is_some_and(|(folder, _)| {
                        self.folders[*folder].layers.as_ref().is_ok_and(|layers| layers.ignores(path))
                    });
                    let place = Place::file(self.relative(path));
                    self.problems.extend((is_wanted && !is_ignored).then(|| match error.io_error() {
                        Some(error) => place.error(
                            format!("This cannot be read: {error}."),
                            "Check its permissions or its link, or name it under ignore in itemwise.toml.",
                        ),
                        None => place.note("This link leads back to a folder above it, and is passed over.", ""),
                    }));
                    continue;
                }
            };
            open.truncate(entry.depth());
            let (path, (parent, namer)) = (entry.path(), open.last_mut().expect("the root stays open"));
            let parent = &mut self.folders[*parent];
            let is_passed_over = is_hidden(path) || parent.layers.as_ref().is_ok_and(|layers| layers.ignores(path));
            if !entry.file_type().is_dir() {
                parent.files.extend(
                    (!is_passed_over && entry.file_type().is_file() && ingest::is_table_extension(&file_name(path)))
                        .then(|| path.to_owned()),
                );
                continue;
            }
            let is_output = path.join(store::STATE).exists()
                || out.is_some_and(|out| dunce::canonicalize(path).is_ok_and(|path| path == out));
            if is_passed_over || is_output || file_name(path).ends_with(HANDOUT) || is_single && path != self.input {
                walker.skip_current_dir();
                continue;
            }
            let id = join(&parent.id, &file_name(path));
            let layers = parent
                .layers
                .clone()
                .and_then(|layers| layers.entering(path, &join(&id, settings::FILE_NAME), &self.root));
            self.problems.extend(layers.as_ref().err().filter(|_| parent.layers.is_ok()).cloned());
            let folder = Folder::new(id, join(&parent.output, &namer.take(&file_name(path))), path.into(), layers);
            open.push((self.folders.len(), Namer::default()));
            self.folders.push(folder);
        }
    }
}

/// Hidden files, and the lock files of Office and LibreOffice.
fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with(['.', '~']) || file_name(path) == "__MACOSX"
}
