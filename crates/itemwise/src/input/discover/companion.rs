//! Files that belong with a test, known by their names or, where those are mistyped, by their
//! headings.

use std::path::{Path, PathBuf};

use exam::SourceKind;
use wording::detail;

use super::stem;
use crate::disk::{files, names};

/// Among key tables, each overrides the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rank {
    /// A platform's own.
    Exported,
    Usual,
    Corrections,
}

/// The last words of a companion's name.
const ENDINGS: [(&str, SourceKind, Rank); 9] = [
    ("corrected key", SourceKind::Key, Rank::Corrections),
    ("key corrected", SourceKind::Key, Rank::Corrections),
    ("revised key", SourceKind::Key, Rank::Corrections),
    ("key revised", SourceKind::Key, Rank::Corrections),
    ("answer key", SourceKind::Key, Rank::Usual),
    ("key", SourceKind::Key, Rank::Usual),
    ("corrections", SourceKind::Key, Rank::Corrections),
    ("adjustments", SourceKind::Adjustments, Rank::Usual),
    ("roster", SourceKind::Roster, Rank::Usual),
];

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
    pub(crate) fn belongs_to(&self, file_stem: &str) -> bool {
        self.owner.is_empty()
            || self.owner == file_stem.to_lowercase()
            || names::is_of_sheet(&self.owner, file_stem)
    }

    /// Whether a test has marks without it too, so that leaving it out would go unnoticed.
    pub(crate) fn changes_marks(&self) -> bool {
        matches!(self.kind, SourceKind::Adjustments | SourceKind::Part)
            || self.rank == Rank::Corrections
    }

    pub fn noun(&self) -> &'static str {
        if self.kind == SourceKind::Adjustments {
            detail::ADJUSTMENTS_TABLE
        } else {
            self.kind.name()
        }
    }

    /// `None` for an answer file.
    pub(crate) fn of(path: &Path, siblings: &[PathBuf]) -> Option<Self> {
        let stem = stem(path).to_lowercase();
        let has_sibling = |wanted: &String| {
            siblings
                .iter()
                .any(|sibling| super::stem(sibling).to_lowercase() == *wanted)
        };
        let by_ending = ENDINGS.into_iter().find_map(|(ending, kind, rank)| {
            let rest = stem.get(..stem.replace(['_', '-'], " ").strip_suffix(ending)?.len())?;
            // People also write "quiz key" and "quiz_corrections", which is clear where there is a
            // "quiz". "quiz key" also goes with "quiz responses".
            let test = rest.trim_end_matches([' ', '_', '-']);
            let owners = [test.to_owned()]
                .into_iter()
                .chain(["responses", "results", "answers"].map(|word| format!("{rest}{word}")));
            let loosely = owners.filter(|_| test.len() < rest.len()).find(has_sibling);
            let alone = (rest.is_empty()
                && (kind == SourceKind::Adjustments || rank == Rank::Corrections))
                .then(|| format!(".{ending}"));
            Some((
                kind,
                rest.strip_suffix('.')
                    .map(String::from)
                    .or(loosely)
                    .or(alone)?,
                rank,
            ))
        });
        // Brightspace's and open-mcr's own names for a key.
        let exported = [("question details", "attempt details"), ("keys", "results")]
            .into_iter()
            .filter(|(key, _)| stem.contains(key))
            .map(|(key, answers)| stem.replace(key, answers))
            .find(has_sibling);
        // "Answer key" alone is clear beside a single other table.
        let of_the_only_test = match siblings {
            [one, other]
                if ["key", "answer key", "answerkey"]
                    .contains(&stem.replace(['_', '-'], " ").as_str()) =>
            {
                Some(super::stem(if one == path { other } else { one }).to_lowercase())
            }
            _ => None,
        };
        // "quiz.adjustments (1)" is no test, and it is not known whether it replaces another table.
        // So it has no owner.
        let misnamed = || {
            let after_test = siblings
                .iter()
                .filter_map(|sibling| stem.strip_prefix(&super::stem(sibling).to_lowercase()));
            let mut endings = after_test.filter(|rest| rest.starts_with(['.', ' ', '_', '-']));
            endings.find_map(|rest| match rest.trim_start_matches(['.', ' ', '_', '-']) {
                rest if rest.starts_with("adjustment") => {
                    Some((SourceKind::Adjustments, format!(".{stem}"), Rank::Usual))
                }
                rest if rest.starts_with("correction") => {
                    Some((SourceKind::Key, format!(".{stem}"), Rank::Corrections))
                }
                _ => None,
            })
        };
        // "final.part-essays" is more of the test "final". So is "final.part2", if there is such a
        // test.
        let after_dot = || {
            let (test, ending) = stem.rsplit_once('.')?;
            let is_part = |rest: &str| {
                rest.is_empty()
                    || rest.starts_with([' ', '_', '-'])
                    || has_sibling(&test.to_owned()) && rest.starts_with(char::is_numeric)
            };
            let kind = match ending {
                "standard" => SourceKind::Standard,
                _ if ending.strip_prefix("part").is_some_and(is_part) => SourceKind::Part,
                _ => return None,
            };
            Some((kind, test.to_owned(), Rank::Usual))
        };
        let (kind, owner, rank) = by_ending
            .or_else(after_dot)
            .or_else(misnamed)
            .or(of_the_only_test.map(|owner| (SourceKind::Key, owner, Rank::Usual)))
            .or(exported.map(|owner| (SourceKind::Key, owner, Rank::Exported)))
            .or((stem == "roster").then(|| (SourceKind::Roster, String::new(), Rank::Usual)))?;
        Some(Self {
            kind,
            owner,
            rank,
            path: path.into(),
        })
    }

    /// A table of changes under a name that does not say so. It has no owner, as that would be a
    /// guess.
    pub(crate) fn by_content(path: &Path, siblings: &[PathBuf]) -> Option<Self> {
        // Few answer files are so small, so hardly any is read twice.
        const SMALL: u64 = 2_000;
        const LARGEST: u64 = 50_000;
        let stem = stem(path).to_lowercase();
        let follows = |sibling: &PathBuf| {
            let rest = stem.strip_prefix(&super::stem(sibling).to_lowercase());
            rest.is_some_and(|rest| rest.starts_with(['.', ' ', '_', '-']))
        };
        let is_named_after_test = siblings.iter().any(follows);
        if siblings.len() < 2
            || path.metadata().ok()?.len() > if is_named_after_test { LARGEST } else { SMALL }
        {
            return None;
        }
        let file = files::file(path, super::file_name(path)).ok()?;
        let (kind, rank) = match ingest::kind_of_changes(&file)? {
            SourceKind::Key if is_named_after_test => (SourceKind::Key, Rank::Corrections),
            SourceKind::Adjustments => (SourceKind::Adjustments, Rank::Usual),
            _ => return None,
        };
        Some(Self {
            kind,
            owner: format!(".{stem}"),
            rank,
            path: path.into(),
        })
    }
}
