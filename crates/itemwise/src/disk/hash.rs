//! The hashes by which a later run tells what has changed.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

fn finish(hasher: Sha256) -> String {
    base16ct::lower::encode_string(&hasher.finalize()[..16])
}

/// A hash of some parts, which tells where one ends and the next begins.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let add = |hasher: Sha256, part: T| {
        hasher
            .chain_update((part.as_ref().len() as u64).to_le_bytes())
            .chain_update(part)
    };
    finish(parts.into_iter().fold(Sha256::new(), add))
}

pub(crate) fn hash_file(path: &Path) -> io::Result<String> {
    let mut hasher = IoWrapper(Sha256::new());
    io::copy(
        &mut BufReader::with_capacity(1 << 16, File::open(path)?),
        &mut hasher,
    )?;
    Ok(finish(hasher.0))
}
