//! Files that belong with a test, known by their names.

use std::path::{Path, PathBuf};

use exam::SourceKind;

use super::stem;
use crate::names;

/// Among key tables, each overrides the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rank {
    /// A platform's own.
    Exported,
    Usual,
    Corrections,
}

/// A file that belongs with a test.
#[derive(Clone, Debug)]
pub struct Companion {
    pub kind: SourceKind,
    /// The test's name, in lower case; empty for a whole folder's roster.
    pub owner: String,
    pub rank: Rank,
    pub path: PathBuf,
}

impl Companion {
    pub(super) fn belongs_to(&self, file_stem: &str) -> bool {
        self.owner.is_empty() || self.owner == file_stem.to_lowercase() || names::is_of_sheet(&self.owner, file_stem)
    }

    /// `None` for an answer file.
    pub(super) fn of(path: &Path, siblings: &[PathBuf]) -> Option<Self> {
        let stem = stem(path).to_lowercase();
        let has_sibling =
            |wanted: &String| siblings.iter().any(|sibling| super::stem(sibling).to_lowercase() == *wanted);
        let by_ending = [
            (".key", SourceKind::Key),
            (".corrections", SourceKind::Key),
            (".adjustments", SourceKind::Adjustments),
            (".roster", SourceKind::Roster),
        ]
        .into_iter()
        .find_map(|(ending, kind)| {
            Some((
                kind,
                stem.strip_suffix(ending)?.to_owned(),
                if ending == ".corrections" { Rank::Corrections } else { Rank::Usual },
            ))
        });
        // Brightspace's and open-mcr's own names for a key.
        let exported = [("question details", "attempt details"), ("keys", "results")]
            .into_iter()
            .filter(|(key, _)| stem.contains(key))
            .map(|(key, answers)| stem.replace(key, answers))
            .find(has_sibling);
        let (kind, owner, rank) = by_ending
            .or(exported.map(|owner| (SourceKind::Key, owner, Rank::Exported)))
            .or((stem == "roster").then(|| (SourceKind::Roster, String::new(), Rank::Usual)))?;
        Some(Self { kind, owner, rank, path: path.into() })
    }
}
