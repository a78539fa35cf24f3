//! Outputs that are out of date go to a dated folder, under a name that nobody would upload or
//! mail.
//!
//! `maths/quiz.marks.csv` becomes `maths/_superseded/2027-01-04/quiz.marks.superseded.csv`. Staying
//! below its own folder, it stays as well protected as it was.

use std::path::PathBuf;
use std::{fs, io};

use exam::Diagnostic;
use itertools::{Either, Itertools};
use results::overview::SUPERSEDED;

use super::{Shelf, Store, cannot_write, feedback_folder, hash_file, locked, tagged};
use crate::disk::names::join;
use crate::disk::readers::copy_permissions;

const TAG: &str = "superseded";

/// The folder that an output belongs to, and its path from there.
fn split(path: &str) -> (&str, &str) {
    let name_starts = feedback_folder(path)
        .unwrap_or(path)
        .rfind('/')
        .map_or(0, |slash| slash + 1);
    (
        path[..name_starts].trim_end_matches('/'),
        &path[name_starts..],
    )
}

/// The path that a file had before it was superseded; `None` if it has not been.
pub fn former_path(path: &str) -> Option<String> {
    let (folder, dated) = path.rsplit_once(&format!("{SUPERSEDED}/"))?;
    let (stem, number_and_ending) = dated.split_once('/')?.1.rsplit_once(&format!(".{TAG}"))?;
    Some(format!(
        "{folder}{stem}.{}",
        number_and_ending.rsplit_once('.')?.1
    ))
}

impl Store {
    /// Where `path` goes today: a free name, or one that has the same bytes already.
    fn superseded_path(&self, path: &str) -> io::Result<String> {
        let ((folder, name), hash) = (split(path), hash_file(&self.root.join(path)).ok());
        let dated = join(folder, &format!("{SUPERSEDED}/{}/{name}", self.today));
        let fits = |name: &String| {
            let target = self.root.join(name);
            target.symlink_metadata().is_err() || hash.is_some() && hash_file(&target).ok() == hash
        };
        let found = tagged(&dated, TAG).find(fits).unwrap_or_default();
        self.make_way(&found)?;
        if let Some((pages, superseded_pages)) = feedback_folder(path).zip(feedback_folder(&found))
        {
            copy_permissions(&self.root.join(pages), &self.root.join(superseded_pages))?;
        }
        Ok(found)
    }

    /// Moves an output away, and returns where to.
    pub fn supersede(&self, path: &str) -> io::Result<String> {
        self.check_no_link(path)?;
        let destination = self.superseded_path(path)?;
        fs::rename(self.root.join(path), self.root.join(&destination))?;
        Ok(destination)
    }

    /// Removes a folder of feedback, if all its pages have been moved.
    pub fn tidy(&self, folder: &str) {
        drop(fs::remove_dir(self.root.join(folder)));
    }

    /// The dated folders that may hold what was once at `path`, newest first, each with the path
    /// that it would have there.
    fn dated_paths(&self, path: &str) -> Vec<String> {
        let (folder, name) = split(path);
        let days = fs::read_dir(self.root.join(folder).join(SUPERSEDED))
            .into_iter()
            .flatten()
            .flatten();
        let days = days
            .map(|day| day.file_name().to_string_lossy().into_owned())
            .sorted()
            .rev();
        days.map(|day| join(folder, &format!("{SUPERSEDED}/{day}/{name}")))
            .collect()
    }

    /// The newest file, or folder of feedback, that once stood at `path`.
    pub fn last_superseded(&self, path: &str) -> Option<PathBuf> {
        let last_of_its_day = |dated: String| {
            let names = if path.ends_with(super::FEEDBACK) {
                Either::Left([dated.clone()].into_iter())
            } else {
                Either::Right(tagged(&dated, TAG))
            };
            names
                .map(|name| self.root.join(name))
                .take_while(|found| found.exists())
                .last()
        };
        self.dated_paths(path).into_iter().find_map(last_of_its_day)
    }
}

impl Shelf<'_> {
    /// Keeps a copy of a file of ours that is about to be replaced. An edited one is kept in any
    /// case.
    pub fn keep_copy(&self, path: &str) -> Result<(), Diagnostic> {
        let (store, original) = (self.store, self.store.root.join(path));
        if !hash_file(&original).is_ok_and(|hash| locked(&store.ledger).has(path, &hash)) {
            return Ok(());
        }
        let prepare = || Ok::<_, io::Error>((store.superseded_path(path)?, fs::read(&original)?));
        let (destination, bytes) = prepare().map_err(|error| cannot_write(path, error))?;
        self.save_like(destination, &bytes, &original)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_superseded_file_tells_where_it_was() {
        let former = |path| former_path(path).unwrap_or_default();
        assert_eq!(
            former("a/_superseded/2027-01-04/q.v2.marks.superseded-2.csv"),
            "a/q.v2.marks.csv"
        );
        assert_eq!(
            former("_superseded/2027-01-04/q.feedback/17.superseded.pdf"),
            "q.feedback/17.pdf"
        );
        assert_eq!(former("a/q.superseded.json"), "");
    }
}
