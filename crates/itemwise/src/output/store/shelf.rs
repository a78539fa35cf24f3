//! Writing files that the same people may read.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use exam::Diagnostic;
use wording::problem::OutputProblem;

use super::{Record, Store, cannot_write, hash_file, locked, place_of, record};
use crate::disk::readers::{Readers, copy_permissions};

/// The store, as one job writes to it.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub store: &'a Store,
    /// A new file is open to no others.
    pub readers: Readers,
    /// Whether they differ from last time's. If not, a file's permissions are as we or its user
    /// chose them.
    pub are_readers_new: bool,
}

/// A finished file that is not yet in its place. Dropping it removes it.
pub struct Staged {
    pub path: String,
    pub hash: String,
    temporary: PathBuf,
    /// The output whose permissions it takes if it is new.
    model: Option<String>,
}

impl Staged {
    /// Has it be no more open than the output at `path`.
    pub fn like(mut self, path: &str) -> Self {
        self.model = Some(path.into());
        self
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a commit it is gone already.
        drop(fs::remove_file(&self.temporary));
    }
}

impl Shelf<'_> {
    /// Has `write` fill a file that [`Self::commit`] will put at `path`.
    pub fn stage<E: std::fmt::Display>(
        &self,
        path: String,
        write: impl FnOnce(BufWriter<File>) -> Result<(), E>,
    ) -> Result<Staged, Diagnostic> {
        let mut staged = Staged {
            temporary: self.store.temporary(),
            hash: String::new(),
            path,
            model: None,
        };
        let failed = |error: io::Error| cannot_write(&staged.path, error);
        let file = File::create(&staged.temporary).map_err(failed)?;
        write(BufWriter::with_capacity(
            1 << 16,
            file.try_clone().map_err(failed)?,
        ))
        .map_err(|error| cannot_write(&staged.path, error))?;
        file.sync_data().map_err(failed)?;
        staged.hash = hash_file(&staged.temporary).map_err(failed)?;
        Ok(staged)
    }

    pub fn stage_bytes(&self, path: String, bytes: &[u8]) -> Result<Staged, Diagnostic> {
        self.stage(path, |mut out| {
            out.write_all(bytes).and_then(|()| out.flush())
        })
    }

    pub fn commit(&self, staged: &Staged) -> Result<(), Diagnostic> {
        let (store, path) = (self.store, &staged.path);
        let (target, failed) = (store.root.join(path), |error: io::Error| {
            cannot_write(path, error)
        });
        if !locked(&store.written).insert(path.to_lowercase()) {
            return Err(place_of(path).has(OutputProblem::NameClash));
        }
        store.make_way(path).map_err(failed)?;
        self.set_permissions(staged, &target).map_err(failed)?;
        if let Ok(found) = target.symlink_metadata() {
            let hash = found.is_file().then(|| hash_file(&target).ok()).flatten();
            if hash
                .is_none_or(|hash| hash != staged.hash && !locked(&store.ledger).has(path, &hash))
            {
                store.keep(path).map_err(failed)?;
            }
        }
        // The ledger comes first: after a kill, our own file must not look edited.
        locked(&store.ledger)
            .announce(path, &staged.hash, self.readers)
            .map_err(failed)?;
        // A file that is open elsewhere need not be replaced if it is the same already.
        let is_the_same = || hash_file(&target).is_ok_and(|hash| hash == staged.hash);
        fs::rename(&staged.temporary, &target)
            .or_else(|error| if is_the_same() { Ok(()) } else { Err(error) })
            .map_err(failed)?;
        locked(&store.ledger).settle(path, &staged.hash);
        Ok(())
    }

    fn set_permissions(&self, staged: &Staged, replaced: &Path) -> io::Result<()> {
        let is_file = |path: &Path| path.symlink_metadata().is_ok_and(|found| found.is_file());
        let (is_rewrite, like) = (
            is_file(replaced),
            staged.model.as_ref().unwrap_or(&staged.path),
        );
        // An output that comes back after it was moved aside is as closed as it was.
        let live = [replaced.to_owned(), self.store.root.join(like)]
            .into_iter()
            .find(|path| is_file(path));
        if let Some(model) = live.or_else(|| self.store.last_superseded(like)) {
            copy_permissions(&model, &staged.temporary)?;
        }
        if !is_rewrite || self.are_readers_new {
            self.readers.limit(&staged.temporary)?;
        }
        Ok(())
    }

    /// Makes a folder whose files are named after students, which only the readers may list.
    pub fn make_folder(&self, path: &str) -> Result<(), Diagnostic> {
        let folder = self.store.root.join(path);
        let is_new = !folder.exists();
        let make = || {
            self.store.make_way(&format!("{path}/file"))?;
            if !is_new {
                return Ok(());
            }
            self.store
                .last_superseded(path)
                .map_or(Ok(()), |before| copy_permissions(&before, &folder))?;
            self.readers.limit(&folder)
        };
        make().map_err(|error| cannot_write(path, error))
    }

    pub fn remember<T: Record>(&self, subject: &str, record: &T) -> Result<(), Diagnostic> {
        let path = record::path::<T>(subject);
        let bytes = record::seal(record).map_err(|error| cannot_write(&path, error))?;
        self.save(path, &bytes)
    }

    /// Writes one of our own files, which the ledger does not list.
    pub(crate) fn save(&self, path: String, bytes: &[u8]) -> Result<(), Diagnostic> {
        let target = self.store.root.join(&path);
        self.save_like(path, bytes, &target)
    }

    /// The same, with the permissions of `model` if that exists.
    pub(crate) fn save_like(
        &self,
        path: String,
        bytes: &[u8],
        model: &Path,
    ) -> Result<(), Diagnostic> {
        let staged = self.stage_bytes(path, bytes)?;
        self.set_permissions(&staged, model)
            .and_then(|()| fs::rename(&staged.temporary, self.store.root.join(&staged.path)))
            .map_err(|error| cannot_write(&staged.path, error))
    }
}
