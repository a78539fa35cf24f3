//! The output folder. Files appear in it whole or not at all, and nothing of the user's is lost.
//!
//! A file is written under `.itemwise/tmp`, synced, entered in the ledger, and then renamed into
//! place. Whatever it replaces must be in the ledger too, or is first kept under another name.

mod claim;
mod hash;
mod ledger;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use claim::Claim;
use exam::{Diagnostic, Place};
pub use hash::digest;
use hash::hash_file;
use ledger::Ledger;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Stop, console};

/// The folder of our own records, which also marks a folder as an output.
pub const STATE: &str = ".itemwise";

/// Something that a run keeps for later ones.
pub trait Record: Serialize + DeserializeOwned {
    /// Begins its file's name.
    const KIND: &str;
}

pub struct Store {
    root: PathBuf,
    pub today: jiff::civil::Date,
    ledger: Mutex<Ledger>,
    /// The paths written in this run, in lower case.
    written: Mutex<HashSet<String>>,
    temporaries: AtomicUsize,
    /// Held until the process ends.
    _lock: File,
}

/// A finished file that is not yet in its place. Dropping it removes it.
pub struct Staged {
    pub path: String,
    pub hash: String,
    temporary: PathBuf,
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a commit it is gone already.
        drop(fs::remove_file(&self.temporary));
    }
}

fn cannot_write(path: &str, error: impl std::fmt::Display) -> Diagnostic {
    Place::file(path).error(
        format!("This output could not be written: {error}."),
        "Close it if it is open in another program, check the disk's space and permissions, and run again.",
    )
}

fn record_name<T: Record>(subject: &str) -> String {
    format!("{}-{}.json", T::KIND, digest([subject]))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// Takes the folder for `input`, unless it belongs to another or is in use.
    pub fn open(root: &Path, input: &Path, today: jiff::civil::Date) -> Result<Self, Stop> {
        let claim = Claim::take(root, input)?;
        let (temporaries, unusable) = (root.join(STATE).join("tmp"), |error| claim::unusable(root, error));
        drop(fs::remove_dir_all(&temporaries));
        fs::create_dir_all(&temporaries).map_err(unusable)?;
        let ledger = Ledger::open(root).map_err(unusable)?;
        let store = Self {
            root: root.into(),
            today,
            ledger: Mutex::new(ledger),
            written: Mutex::default(),
            temporaries: AtomicUsize::new(0),
            _lock: claim.lock,
        };
        if let Some(owner) = claim.new_owner {
            store.save(claim::OWNER, &owner)?;
        }
        Ok(store)
    }

    fn temporary(&self) -> PathBuf {
        self.root.join(STATE).join("tmp").join(self.temporaries.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// Has `write` fill a file that [`Self::commit`] will put at `path`.
    pub fn stage<E: std::fmt::Display>(
        &self,
        path: String,
        write: impl FnOnce(BufWriter<File>) -> Result<(), E>,
    ) -> Result<Staged, Diagnostic> {
        let mut staged = Staged { temporary: self.temporary(), hash: String::new(), path };
        let failed = |error: io::Error| cannot_write(&staged.path, error);
        let file = File::create(&staged.temporary).map_err(failed)?;
        write(BufWriter::with_capacity(1 << 16, file.try_clone().map_err(failed)?))
            .map_err(|error| cannot_write(&staged.path, error))?;
        file.sync_data().map_err(failed)?;
        staged.hash = hash_file(&staged.temporary).map_err(failed)?;
        Ok(staged)
    }

    pub fn stage_bytes(&self, path: String, bytes: &[u8]) -> Result<Staged, Diagnostic> {
        self.stage(path, |mut out| out.write_all(bytes).and_then(|()| out.flush()))
    }

    pub fn commit(&self, staged: &Staged) -> Result<(), Diagnostic> {
        let (target, failed) = (self.root.join(&staged.path), |error: io::Error| cannot_write(&staged.path, error));
        if !locked(&self.written).insert(staged.path.to_lowercase()) {
            return Err(Place::file(&staged.path)
                .error("Two inputs would have reports of this name.", "Rename one of the files or sheets."));
        }
        let mut folders = target.ancestors().skip(1).take_while(|folder| *folder != self.root);
        if folders.any(Path::is_symlink) {
            return Err(cannot_write(&staged.path, "its folder is a link, which might lead out of the output folder"));
        }
        fs::create_dir_all(target.parent().unwrap_or(&self.root)).map_err(failed)?;
        if let Ok(found) = target.symlink_metadata() {
            let hash = found.is_file().then(|| hash_file(&target).ok()).flatten();
            if hash.is_none_or(|hash| hash != staged.hash && !locked(&self.ledger).has(&staged.path, &hash)) {
                self.keep(&staged.path).map_err(failed)?;
            }
        }
        // The ledger comes first: after a kill, our own file must not look edited.
        locked(&self.ledger).announce(&staged.path, &staged.hash).map_err(failed)?;
        fs::rename(&staged.temporary, &target).map_err(failed)?;
        locked(&self.ledger).settle(&staged.path, &staged.hash);
        Ok(())
    }

    /// Moves a file that is not as we wrote it out of the way.
    fn keep(&self, path: &str) -> io::Result<()> {
        let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
        let numbered = |number: usize| {
            format!(
                "{stem}.kept-{}{}.{ending}",
                self.today,
                if number > 1 { format!("-{number}") } else { String::new() }
            )
        };
        let kept =
            (1..).map(numbered).find(|name| self.root.join(name).symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(self.root.join(path), self.root.join(&kept))?;
        console::problems([&Place::file(path).warning(
            format!("This file was edited, or not written by itemwise. It is kept as {kept}."),
            "Take what you need from it, and delete it.",
        )]);
        Ok(())
    }

    /// Whether this version of a file is the last that we put at `path`, and is still there. A
    /// report may have been annotated since, but a marks file must be exactly as it was written.
    pub fn holds(&self, path: &str, hash: &str) -> bool {
        let target = self.root.join(path);
        let is_intact = || {
            if path.ends_with(".csv") {
                hash_file(&target).is_ok_and(|found| found == hash)
            } else {
                target.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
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

    fn save(&self, name: &str, value: &impl Serialize) -> Result<(), Diagnostic> {
        let write = |mut out: BufWriter<File>| {
            serde_json::to_writer(&mut out, value).map_err(io::Error::from).and_then(|()| out.flush())
        };
        let staged = self.stage(format!("{STATE}/{name}"), write)?;
        fs::rename(&staged.temporary, self.root.join(&staged.path)).map_err(|error| cannot_write(&staged.path, error))
    }

    pub fn remember<T: Record>(&self, subject: &str, record: &T) -> Result<(), Diagnostic> {
        self.save(&record_name::<T>(subject), record)
    }

    /// `None` if there is no such record, or it cannot be read.
    pub fn recall<T: Record>(&self, subject: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.root.join(STATE).join(record_name::<T>(subject))).ok()?).ok()
    }

    pub fn close(self) -> Result<(), Diagnostic> {
        let temporary = self.temporary();
        locked(&self.ledger).compact(&temporary).map_err(|error| cannot_write(STATE, error))
    }
}
