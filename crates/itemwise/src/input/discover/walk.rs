//! Lists the input's folders and tables, with the settings of each folder.

use std::path::Path;

use exam::Place;
use results::overview::SUPERSEDED;
use walkdir::WalkDir;
use wording::problem::InputProblem;

use super::names::STATE;
use super::{Folder, HANDOUT, Plan, file_name};
use crate::disk::names::{Namer, join};
use crate::input::settings;

impl Plan {
    pub(crate) fn walk(&mut self, is_single: bool, out: Option<&Path>) {
        let mut walker = WalkDir::new(&self.root)
            .follow_links(true)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        // The folder at each depth of the path being walked, and the names that its subfolders
        // have.
        let mut open = vec![(0, Namer::reserving(&[SUPERSEDED]))];
        while let Some(entry) = walker.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    if let Some(&(parent, _)) = open.get(error.depth().saturating_sub(1)) {
                        self.add_unreadable(parent, &error);
                    }
                    continue;
                }
            };
            open.truncate(entry.depth());
            let (path, (parent, namer)) =
                (entry.path(), open.last_mut().expect("the root stays open"));
            let parent = &mut self.folders[*parent];
            let is_passed_over = is_hidden(path)
                || parent
                    .layers
                    .as_ref()
                    .is_ok_and(|layers| layers.ignores(path));
            if !entry.file_type().is_dir() {
                let files = if ingest::is_table_extension(&file_name(path)) {
                    &mut parent.files
                } else {
                    &mut parent.other_files
                };
                files.extend((!is_passed_over).then(|| path.to_owned()));
                continue;
            }
            let is_output = path.join(STATE).exists()
                || out.is_some_and(|out| dunce::canonicalize(path).is_ok_and(|path| path == out));
            if is_passed_over
                || is_output
                || file_name(path).ends_with(HANDOUT)
                || is_single && path != self.input
            {
                walker.skip_current_dir();
                continue;
            }
            let id = join(&parent.id, &file_name(path));
            let unreadable = |error: std::io::Error| {
                Place::file(&id).has(InputProblem::UnreadableEntry {
                    error: error.to_string(),
                })
            };
            let layers = parent
                .layers
                .clone()
                .and_then(|layers| path.read_dir().map(|_| layers).map_err(unreadable))
                .and_then(|layers| {
                    layers.entering(path, &join(&id, settings::FILE_NAME), &self.root)
                });
            self.problems.extend(
                layers
                    .as_ref()
                    .err()
                    .filter(|_| parent.layers.is_ok())
                    .cloned(),
            );
            let folder = Folder::new(
                id,
                join(&parent.output, &namer.take(&file_name(path))),
                path.into(),
                layers,
            );
            open.push((self.folders.len(), Namer::reserving(&[SUPERSEDED])));
            self.folders.push(folder);
        }
    }

    /// What cannot be read still takes its place, so that nothing which depends on it is done
    /// without it.
    fn add_unreadable(&mut self, parent: usize, error: &walkdir::Error) {
        let path = error
            .path()
            .unwrap_or(&self.folders[parent].path)
            .to_owned();
        if error.depth() > 0
            && (is_hidden(&path)
                || self.folders[parent]
                    .layers
                    .as_ref()
                    .is_ok_and(|layers| layers.ignores(&path)))
        {
            return;
        }
        let (id, known) = (
            self.relative(&path),
            self.folders.iter().rposition(|folder| folder.path == path),
        );
        let Some(error) = error.io_error() else {
            return self
                .problems
                .push(Place::file(id).has(InputProblem::LinkLoop));
        };
        let problem = Place::file(&id).has(InputProblem::UnreadableEntry {
            error: error.to_string(),
        });
        match known {
            Some(folder) if self.folders[folder].layers.is_err() => return,
            Some(folder) => self.folders[folder].layers = Err(problem.clone()),
            None if ingest::is_table_extension(&file_name(&path)) => {
                return self.folders[parent].files.push(path);
            }
            // It may be a link to a folder, such as one of returned workbooks.
            None => {
                let is_other_file = !path.is_dir() && path.extension().is_some();
                self.folders
                    .push(Folder::new(id.clone(), id, path, Err(problem.clone())));
                if is_other_file {
                    return;
                }
            }
        }
        self.problems.push(problem);
    }
}

/// Hidden files, the lock files of Office and LibreOffice, and what file managers leave behind.
fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with(['.', '~'])
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&file_name(path).as_str())
}
