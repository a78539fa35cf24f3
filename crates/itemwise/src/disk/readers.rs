//! Who may read an input, and so what is made from it.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Readers {
    /// Only whoever runs itemwise.
    Owner,
    /// The members of the group with this number too.
    Group(u32),
    Everyone,
}

impl Readers {
    /// Those who are among both.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Everyone, other) | (other, Self::Everyone) => other,
            (one, other) if one == other => one,
            _ => Self::Owner,
        }
    }

    pub fn of_all(readers: impl IntoIterator<Item = Self>) -> Self {
        readers.into_iter().fold(Self::Everyone, Self::and)
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, chown};

    use super::{Path, Readers, io};

    const ACCESS_LIST: &str = "system.posix_acl_access";
    const GROUP: u32 = 0o070;
    const OTHERS: u32 = 0o007;
    const READ: u32 = 0o444;
    const ENTER: u32 = 0o111;

    /// Where a file has one, its group's bits no longer say who the readers are.
    fn access_list(path: &Path) -> Option<Vec<u8>> {
        xattr::get(path, ACCESS_LIST).ok().flatten()
    }

    /// A list has a version of 4 bytes, and then entries of 8 whose third byte holds the rights.
    fn is_denied_to_some(path: &Path, right: u32) -> bool {
        let list = access_list(path).unwrap_or_default();
        let mut entries = list.get(4..).unwrap_or_default().chunks_exact(8);
        entries.any(|entry| u32::from(entry[2]) & right & OTHERS == 0)
    }

    fn allowed(path: &Path, right: u32) -> Readers {
        let Ok(metadata) = path.metadata() else {
            return Readers::Owner;
        };
        match (
            metadata.mode() & right & GROUP != 0,
            metadata.mode() & right & OTHERS != 0,
        ) {
            (true, true) if !is_denied_to_some(path, right) => Readers::Everyone,
            (true, false) if access_list(path).is_none() => Readers::Group(metadata.gid()),
            _ => Readers::Owner,
        }
    }

    impl Readers {
        /// Those who can enter every folder above `path`, and read it or, if it is a folder, enter
        /// it.
        pub fn of(path: &Path) -> Self {
            let Ok(path) = path.canonicalize() else {
                return Self::Owner;
            };
            let folders = path
                .ancestors()
                .skip(1)
                .map(|folder| allowed(folder, ENTER));
            Self::of_all(folders).and(allowed(&path, if path.is_dir() { ENTER } else { READ }))
        }

        /// Takes away the rights of everybody else.
        pub fn limit(self, path: &Path) -> io::Result<()> {
            if self == Self::Everyone {
                return Ok(());
            }
            let found = path.metadata()?;
            let taken = match self {
                Self::Group(group)
                    if access_list(path).is_none()
                        && (found.gid() == group || chown(path, None, Some(group)).is_ok()) =>
                {
                    OTHERS
                }
                _ => GROUP | OTHERS,
            };
            if found.mode() & taken == 0 {
                Ok(())
            } else {
                set_mode(path, found.mode() & !taken)
            }
        }
    }

    /// A disk that keeps no permissions refuses any change, and is left with what it gives every
    /// file.
    fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        let keeps_none = || {
            tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))
                .and_then(|probe| probe.path().metadata())
                .is_ok_and(|probe| probe.mode() & (GROUP | OTHERS) != 0)
        };
        fs::set_permissions(path, Permissions::from_mode(mode))
            .or_else(|error| if keeps_none() { Ok(()) } else { Err(error) })
    }

    pub fn copy_permissions(from: &Path, to: &Path) -> io::Result<()> {
        let old = from.metadata()?;
        // Only the superuser can give a file away.
        drop(chown(to, Some(old.uid()), None));
        let has_same_group = chown(to, None, Some(old.gid())).is_ok();
        match access_list(from) {
            Some(list) => xattr::set(to, ACCESS_LIST, &list)?,
            None => drop(xattr::remove(to, ACCESS_LIST)),
        }
        set_mode(
            to,
            if has_same_group {
                old.mode()
            } else {
                old.mode() & !GROUP | (old.mode() & OTHERS) << 3
            },
        )
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(path)
    }
}

/// Elsewhere a file has the permissions that the output folder hands down.
#[cfg(not(unix))]
mod other {
    use super::{Path, Readers, io};

    impl Readers {
        pub fn of(_: &Path) -> Self {
            Self::Everyone
        }

        pub fn limit(self, _: &Path) -> io::Result<()> {
            Ok(())
        }
    }

    pub fn copy_permissions(_: &Path, _: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path)
    }
}

#[cfg(not(unix))]
pub(crate) use other::{copy_permissions, create_private_folder};
#[cfg(unix)]
pub(crate) use unix::{copy_permissions, create_private_folder};
