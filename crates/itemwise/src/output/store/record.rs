//! What a run keeps for later ones: a line of JSON, and a line with its hash, by which damage is
//! noticed.

use std::cmp::Reverse;
use std::fs;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Store;
use crate::disk::hash::digest;
use crate::disk::names::STATE;

pub trait Record: Serialize + DeserializeOwned {
    /// Begins its file's name.
    const KIND: &str;
}

pub(crate) fn path<T: Record>(subject: &str) -> String {
    format!("{STATE}/{}-{}.json", T::KIND, digest([subject]))
}

pub(crate) fn seal(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(value)?;
    bytes.extend(format!("\n{}", digest([&bytes])).bytes());
    Ok(bytes)
}

/// `None` if it is damaged. The records of version 0.1.0 have no hash.
pub(crate) fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') else {
        return serde_json::from_slice(bytes).ok();
    };
    let (json, hash) = (&bytes[..end], &bytes[end + 1..]);
    (digest([json]).as_bytes() == hash).then(|| serde_json::from_slice(json).ok())?
}

impl Store {
    /// `None` if there is no such record, or it is damaged.
    pub fn recall<T: Record>(&self, subject: &str) -> Option<T> {
        unseal(&fs::read(self.root.join(path::<T>(subject))).ok()?)
    }

    /// A record that cannot be removed is only found again.
    pub fn forget<T: Record>(&self, subject: &str) {
        drop(fs::remove_file(self.root.join(path::<T>(subject))));
    }

    /// Every record of a kind that is not damaged, the newest first.
    pub fn recall_all<T: Record>(&self) -> Vec<T> {
        let entries = fs::read_dir(self.root.join(STATE))
            .into_iter()
            .flatten()
            .flatten();
        let of_kind =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(T::KIND));
        let written = |entry: &fs::DirEntry| {
            entry
                .metadata()
                .and_then(|metadata| metadata.modified())
                .ok()
        };
        let newest_first =
            of_kind.sorted_by_cached_key(|entry| (Reverse(written(entry)), entry.file_name()));
        newest_first
            .filter_map(|entry| unseal(&fs::read(entry.path()).ok()?))
            .collect()
    }
}
