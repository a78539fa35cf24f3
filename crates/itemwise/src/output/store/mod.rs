//! The output folder. Files appear in it whole or not at all, and nothing of the user's is lost.
//!
//! A file is written in a private folder under `.itemwise`, synced, entered in the ledger, and then
//! renamed into place. Whatever it replaces must be in the ledger too, or is first kept under
//! another name.

mod claim;
mod ledger;
mod record;
mod shelf;
mod superseded;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use exam::{Diagnostic, Place};
use walkdir::WalkDir;
use wording::detail;
use wording::problem::OutputProblem;

use crate::disk::hash::hash_file;
use crate::disk::names::{self, STATE};
use crate::disk::readers::{self, Readers};
use crate::error::Error;
use claim::Claim;
use ledger::Ledger;
pub use record::Record;
pub use shelf::{Shelf, Staged};
pub use superseded::former_path;

/// A test's folder of feedback pages ends in this.
pub const FEEDBACK: &str = ".feedback";
/// Begins the name of a folder of files that are being written.
const UNFINISHED: &str = "tmp";

pub struct Store {
    root: PathBuf,
    pub today: jiff::civil::Date,
    ledger: Mutex<Ledger>,
    /// The paths written in this run, in lower case.
    written: Mutex<HashSet<String>>,
    /// What has been done to the user's files, and not yet told.
    notices: Mutex<Vec<Diagnostic>>,
    unfinished: PathBuf,
    temporaries: AtomicUsize,
    /// Held until the process ends.
    _lock: File,
}

/// The folder of a feedback page or index.
pub fn feedback_folder(path: &str) -> Option<&str> {
    path.rsplit_once('/')
        .map(|(folder, _)| folder)
        .filter(|folder| folder.ends_with(FEEDBACK))
}

/// A feedback page is named after its student.
pub fn place_of(path: &str) -> Place {
    let place = Place::file(path);
    if feedback_folder(path).is_some() {
        place.with_private_name()
    } else {
        place
    }
}

pub fn cannot_write(path: &str, error: impl std::fmt::Display) -> Diagnostic {
    place_of(path).has(OutputProblem::Unwritable {
        error: error.to_string(),
    })
}

/// `quiz.tag.pdf`, `quiz.tag-2.pdf` and so on, for `quiz.pdf`.
fn tagged(path: &str, tag: &str) -> impl Iterator<Item = String> {
    let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
    (1..).map(move |number| match number {
        1 => format!("{stem}.{tag}.{ending}"),
        _ => format!("{stem}.{tag}-{number}.{ending}"),
    })
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// Takes the folder for `input`, unless it belongs to another or is in use.
    pub fn open(root: &Path, input: &Path, today: jiff::civil::Date) -> Result<Self, Error> {
        let claim = Claim::take(root, input)?;
        let (state, unusable) = (root.join(STATE), |error| claim::unusable(root, error));
        for entry in fs::read_dir(&state).map_err(unusable)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
                drop(fs::remove_dir_all(entry.path()));
            }
        }
        // Each run has its own, as it could not use one that another user's run had left.
        let unfinished = state.join(format!("{UNFINISHED}-{}", std::process::id()));
        readers::create_private_folder(&unfinished).map_err(unusable)?;
        let store = Self {
            root: root.into(),
            today,
            ledger: Mutex::new(Ledger::open(root).map_err(unusable)?),
            written: Mutex::default(),
            notices: Mutex::default(),
            unfinished,
            temporaries: AtomicUsize::new(0),
            _lock: claim.lock,
        };
        if let Some(owner) = claim.new_owner {
            let bytes = serde_json::to_vec(&owner).map_err(|error| unusable(error.into()))?;
            store
                .shelf(Readers::Everyone)
                .save(format!("{STATE}/{}", claim::OWNER), &bytes)?;
        }
        Ok(store)
    }

    /// For a job that keeps no record of who its readers were.
    pub fn shelf(&self, readers: Readers) -> Shelf<'_> {
        Shelf {
            store: self,
            readers,
            are_readers_new: false,
        }
    }

    fn temporary(&self) -> PathBuf {
        self.unfinished
            .join(self.temporaries.fetch_add(1, Ordering::Relaxed).to_string())
    }

    fn check_no_link(&self, path: &str) -> io::Result<()> {
        let target = self.root.join(path);
        let mut folders = target
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != self.root);
        if folders.any(Path::is_symlink) {
            return Err(io::Error::other(detail::FOLDER_IS_LINK));
        }
        Ok(())
    }

    /// Makes the folders that lead to `path`.
    fn make_way(&self, path: &str) -> io::Result<()> {
        self.check_no_link(path)?;
        fs::create_dir_all(self.root.join(path).parent().unwrap_or(&self.root))
    }

    /// Moves a file that is not as we wrote it out of the way. Whatever stays among the feedback
    /// might be mailed.
    fn keep(&self, path: &str) -> io::Result<()> {
        let kept = if feedback_folder(path).is_some() {
            self.supersede(path)?
        } else {
            let is_free = |name: &String| self.root.join(name).symlink_metadata().is_err();
            let kept = tagged(path, &format!("kept-{}", self.today))
                .find(is_free)
                .unwrap_or_default();
            fs::rename(self.root.join(path), self.root.join(&kept))?;
            kept
        };
        let notice = place_of(path)
            .has(OutputProblem::EditedFileKept)
            .with_detail(detail::kept_as(&kept));
        locked(&self.notices).push(notice);
        Ok(())
    }

    pub fn take_notices(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut locked(&self.notices))
    }

    /// What is at `path` now, whoever wrote it.
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(self.root.join(path))
    }

    /// Whether two paths lead to the same file.
    pub fn are_one_file(&self, one: &str, other: &str) -> bool {
        same_file::is_same_file(self.root.join(one), self.root.join(other)).unwrap_or(false)
    }

    /// Takes back a file that this run wrote.
    pub fn withdraw(&self, path: &str) {
        drop(fs::remove_file(self.root.join(path)));
    }

    /// Whether this version of a file is the last that we put at `path`, and is still there. A
    /// report may have been annotated since, but a marks file must be exactly as it was written.
    pub fn holds(&self, path: &str, hash: &str) -> bool {
        let target = self.root.join(path);
        let is_intact = || {
            if path.ends_with(".csv") {
                hash_file(&target).is_ok_and(|found| found == hash)
            } else {
                target
                    .metadata()
                    .is_ok_and(|found| found.is_file() && found.len() > 0)
            }
        };
        is_intact() && locked(&self.ledger).has(path, hash)
    }

    /// The files that we wrote and that are still there, other than the `current` ones.
    pub fn others(&self, current: &HashSet<&str>) -> Vec<String> {
        locked(&self.ledger)
            .paths()
            .filter(|path| !current.contains(path) && self.root.join(path).is_file())
            .map(String::from)
            .collect()
    }

    /// The paths of the files and folders in `folder`, down to `depth`. Records and other output
    /// folders are left out.
    pub fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        let entries = WalkDir::new(self.root.join(folder))
            .min_depth(1)
            .max_depth(depth)
            .sort_by_file_name();
        let is_ours = |entry: &walkdir::DirEntry| {
            let is_output = || entry.file_type().is_dir() && entry.path().join(STATE).exists();
            !entry.file_name().to_string_lossy().starts_with('.')
                && !entry.path_is_symlink()
                && !is_output()
        };
        let entries = entries.into_iter().filter_entry(is_ours).flatten();
        entries
            .map(|entry| names::relative(entry.path(), &self.root))
            .collect()
    }

    /// Closes a file or folder to all but `readers`.
    pub fn limit(&self, path: &str, readers: Readers) -> Result<(), Diagnostic> {
        readers.limit(&self.root.join(path)).map_err(|error| {
            place_of(path).has(OutputProblem::StillOpen {
                error: error.to_string(),
            })
        })
    }

    /// Whether this is an output that we wrote, kept or moved aside, or a folder of feedback pages.
    pub fn is_output(&self, path: &str) -> bool {
        let is_kept = path.contains(".kept-") || former_path(path).is_some();
        is_kept || path.ends_with(FEEDBACK) || locked(&self.ledger).knows(path)
    }

    pub fn exists(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// Whether the ledger was missing or damaged.
    pub fn lacks_ledger(&self) -> bool {
        locked(&self.ledger).was_lost
    }

    /// Enters a file in the ledger that it had lost. With no hash, the file counts as edited.
    pub fn adopt(&self, path: &str, hash: Option<&str>) {
        if self.root.join(path).is_file() {
            locked(&self.ledger).adopt(path, hash.unwrap_or_default());
        }
    }

    /// The records name students, so their folder has the `readers` that all the inputs share.
    pub fn close(self, readers: Readers) -> Result<(), Diagnostic> {
        let shelf = Shelf {
            store: &self,
            readers,
            are_readers_new: true,
        };
        let saved = locked(&self.ledger).compact(shelf);
        drop(fs::remove_dir(&self.unfinished));
        saved.and(self.limit(STATE, readers))
    }
}
