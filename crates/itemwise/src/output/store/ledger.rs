//! The hash of each file that we wrote, by which an edited one is told from our own.
//!
//! A run adds to a journal before each rename, and folds the journal into the ledger at its end. A
//! journal found at the start means a run was cut short, and the disk says which renames happened.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use exam::Diagnostic;

use super::{Shelf, cannot_write, hash_file, record};
use crate::disk::names::STATE;
use crate::disk::readers::Readers;

pub(crate) struct Ledger {
    state: PathBuf,
    hashes: BTreeMap<String, String>,
    journal: Option<File>,
    /// Who may read the journal.
    readers: Readers,
    pub was_lost: bool,
}

impl Ledger {
    pub fn open(root: &Path) -> io::Result<Self> {
        let state = root.join(STATE);
        let read = |name: &str| {
            fs::read(state.join(name)).or_else(|error| {
                if error.kind() == io::ErrorKind::NotFound {
                    Ok(Vec::new())
                } else {
                    Err(error)
                }
            })
        };
        let saved: Option<BTreeMap<String, String>> = record::unseal(&read("ledger.json")?);
        let (was_lost, mut hashes) = (saved.is_none(), saved.unwrap_or_default());
        // A line that was cut off does not parse, and its rename never happened.
        for (path, hash) in read("journal")?
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<(String, String)>(line).ok())
        {
            if hash_file(&root.join(&path)).is_ok_and(|found| found == hash) {
                hashes.insert(path, hash);
            }
        }
        Ok(Self {
            state,
            hashes,
            journal: None,
            readers: Readers::Everyone,
            was_lost,
        })
    }

    pub fn has(&self, path: &str, hash: &str) -> bool {
        self.hashes.get(path).is_some_and(|known| known == hash)
    }

    pub fn knows(&self, path: &str) -> bool {
        self.hashes.contains_key(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    /// Before a rename.
    pub fn announce(&mut self, path: &str, hash: &str, readers: Readers) -> io::Result<()> {
        let journal = match &mut self.journal {
            Some(journal) => journal,
            none => none.insert(
                File::options()
                    .create(true)
                    .append(true)
                    .open(self.state.join("journal"))?,
            ),
        };
        if self.readers.and(readers) != self.readers {
            self.readers = self.readers.and(readers);
            self.readers.limit(&self.state.join("journal"))?;
        }
        journal.write_all(format!("\n{}", serde_json::to_string(&(path, hash))?).as_bytes())
    }

    /// After it.
    pub fn settle(&mut self, path: &str, hash: &str) {
        self.hashes.insert(path.into(), hash.into());
    }

    pub fn adopt(&mut self, path: &str, hash: &str) {
        self.hashes
            .entry(path.into())
            .or_insert_with(|| hash.into());
    }

    pub fn compact(&mut self, shelf: Shelf<'_>) -> Result<(), Diagnostic> {
        self.journal = None;
        let journal = self.state.join("journal");
        if !journal.exists() && !self.was_lost {
            return Ok(());
        }
        let bytes = record::seal(&self.hashes).map_err(|error| cannot_write(STATE, error))?;
        shelf.save(format!("{STATE}/ledger.json"), &bytes)?;
        // A journal that is left is only read again.
        drop(fs::remove_file(journal));
        Ok(())
    }
}
