use exam::{Place, Source, SourceKind};
use sha2::{Digest, Sha256};

/// A file's bytes, read once so that what is hashed is what is parsed.
#[derive(Clone, Debug)]
pub struct InputFile {
    /// As messages should call it.
    pub name: String,
    pub bytes: Vec<u8>,
    pub sha256: String,
    /// Whether it may be named after a student.
    has_private_name: bool,
}

impl InputFile {
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Self {
            name,
            sha256: sha256(&bytes),
            bytes,
            has_private_name: false,
        }
    }

    pub fn with_private_name(self) -> Self {
        Self {
            has_private_name: true,
            ..self
        }
    }

    pub fn place(&self) -> Place {
        let place = Place::file(&self.name);
        if self.has_private_name {
            place.with_private_name()
        } else {
            place
        }
    }

    pub fn source(&self, kind: SourceKind) -> Source {
        Source {
            kind,
            file: self.name.clone(),
            sha256: self.sha256.clone(),
        }
    }
}

pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    base16ct::lower::encode_string(&Sha256::digest(bytes))
}
