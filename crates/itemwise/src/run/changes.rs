//! The dated list that is kept whenever a mark changes.

use std::collections::BTreeMap;

use exam::StudentKey;
use exam::safe_csv::{self, BYTE_ORDER_MARK};
use itertools::Itertools;
use marking::lines::MarkLine;
use rustc_hash::FxHashMap;
use wording::changes as say;
use wording::text::{decimal, some_of};

use crate::disk::names;
use crate::output::store::Store;

/// Between a test's name and the date, in the name of a list of changes.
const CHANGES: &str = ".changes-";

/// Marks that somebody may have uploaded.
pub struct Baseline<'a> {
    pub marks: &'a [MarkLine],
    /// Why marks may now differ from these.
    pub cause: String,
}

struct Change<'a> {
    id: &'a str,
    old: Option<&'a MarkLine>,
    new: Option<&'a MarkLine>,
}

pub struct Changes<'a> {
    changes: Vec<Change<'a>>,
    pub cause: String,
}

pub fn number(figure: exam::Figure) -> String {
    figure
        .get()
        .map_or(String::new(), |number| decimal(number, 9))
}

fn mark(recorded: Option<&MarkLine>) -> String {
    recorded.map_or(String::new(), |recorded| number(recorded.mark))
}

fn out_of(recorded: Option<&MarkLine>) -> String {
    recorded
        .filter(|recorded| recorded.mark.is_some())
        .map_or(String::new(), |recorded| number(recorded.out_of))
}

fn decision(recorded: Option<&MarkLine>) -> &'static str {
    recorded
        .and_then(|recorded| recorded.passed)
        .map_or("none", |passed| if passed { "pass" } else { "fail" })
}

fn grade(recorded: Option<&MarkLine>) -> &str {
    recorded
        .and_then(|recorded| recorded.grade.as_deref())
        .unwrap_or("none")
}

impl Change<'_> {
    /// A marks file has only the mark. So a line that has nothing else does not say that there was
    /// no decision.
    fn is_only_mark_known(&self) -> bool {
        self.old.is_some_and(|old| {
            old.mark.is_some()
                && !old.out_of.is_some()
                && old.passed.is_none()
                && old.grade.is_none()
        })
    }

    fn changes_decision(&self) -> bool {
        decision(self.old) != decision(self.new) && !self.is_only_mark_known()
    }

    fn changes_grade(&self) -> bool {
        grade(self.old) != grade(self.new) && !self.is_only_mark_known()
    }

    fn is_real(&self) -> bool {
        let changes_total = || !out_of(self.old).is_empty() && out_of(self.old) != out_of(self.new);
        self.old != self.new
            && (mark(self.old) != mark(self.new)
                || changes_total()
                || self.changes_decision()
                || self.changes_grade())
    }

    /// Such as "fail to pass, grade F to C".
    fn consequence(&self) -> String {
        let pass = self
            .changes_decision()
            .then(|| say::decision_change(decision(self.old), decision(self.new)));
        let grade = self
            .changes_grade()
            .then(|| say::grade_change(grade(self.old), grade(self.new)));
        pass.into_iter().chain(grade).join(", ")
    }
}

impl<'a> Changes<'a> {
    /// `None` if there are none.
    pub fn between(before: Baseline<'a>, now: &'a [MarkLine]) -> Option<Self> {
        let key = |recorded: &MarkLine| StudentKey::of(recorded.uploaded_id());
        let mut old: FxHashMap<StudentKey, &MarkLine> =
            before.marks.iter().map(|old| (key(old), old)).collect();
        let mut changes = now
            .iter()
            .map(|new| Change {
                id: &new.id,
                old: old.remove(&key(new)),
                new: Some(new),
            })
            .filter(Change::is_real)
            .collect_vec();
        let gone = before
            .marks
            .iter()
            .filter(|gone| old.contains_key(&key(gone)));
        changes.extend(
            gone.map(|gone| Change {
                id: gone.uploaded_id(),
                old: Some(gone),
                new: None,
            })
            .filter(Change::is_real),
        );
        (!changes.is_empty()).then_some(Self {
            changes,
            cause: before.cause,
        })
    }

    pub fn marks(&self) -> usize {
        self.changes.len()
    }

    pub fn decisions(&self) -> usize {
        self.changes
            .iter()
            .filter(|change| change.changes_decision())
            .count()
    }

    pub fn to_csv(&self) -> String {
        let row = |change: &Change<'_>| {
            let Change { id, old, new } = *change;
            [
                id.into(),
                mark(old),
                mark(new),
                change.consequence(),
                self.cause.clone(),
                out_of(old),
                out_of(new),
            ]
        };
        let headings = [
            "student",
            "old",
            "new",
            say::CHANGE_OF_PASS,
            "cause",
            say::OLD_OUT_OF,
            say::NEW_OUT_OF,
        ]
        .map(String::from);
        BYTE_ORDER_MARK.to_owned()
            + &safe_csv::to_string(
                b',',
                [headings].into_iter().chain(self.changes.iter().map(row)),
            )
    }
}

/// The path for a new `list` of the test at `path`. If a run that was cut short has written it
/// already, it is that one's.
pub fn path_of_list(store: &Store, path: &str, list: &str) -> String {
    let (folder, start) = (names::folder_of(path), format!("{path}{CHANGES}"));
    let numbered = |name: String| {
        let number: usize = name
            .strip_prefix(&start)?
            .strip_suffix(".csv")?
            .rsplit_once('-')?
            .1
            .parse()
            .ok()?;
        Some((number, name))
    };
    match store.list(folder, 1).into_iter().filter_map(numbered).max() {
        Some((_, last))
            if store
                .read(&last)
                .is_ok_and(|bytes| bytes == list.as_bytes()) =>
        {
            last
        }
        last => format!(
            "{start}{}-{}.csv",
            store.today,
            last.map_or(1, |(number, _)| number + 1)
        ),
    }
}

/// Whether an output is a dated list of changed marks.
pub fn is_list(path: &str) -> bool {
    path.contains(CHANGES) && path.ends_with(".csv") && !path.ends_with(".marks.csv")
}

/// Such as "changed settings" or "added adjustments; removed roster".
pub fn cause(before: &BTreeMap<String, String>, now: &BTreeMap<String, String>) -> String {
    // A file that is only renamed causes nothing. Version 0.1.0 recorded just the hash that covers
    // its name.
    let differ = |old: &String, new: &String| {
        old.split(' ')
            .zip(new.split(' '))
            .all(|(old, new)| old != new)
    };
    let changed = now
        .iter()
        .filter(|(name, hash)| before.get(*name).is_some_and(|old| differ(old, hash)))
        .map(|(name, _)| name);
    let causes = [
        ("changed", changed.collect_vec()),
        (
            "added",
            now.keys()
                .filter(|name| !before.contains_key(*name))
                .collect(),
        ),
        (
            "removed",
            before
                .keys()
                .filter(|name| !now.contains_key(*name))
                .collect(),
        ),
    ];
    let words = causes
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(verb, names)| format!("{verb} {}", some_of(names, 8)))
        .join("; ");
    if words.is_empty() {
        say::CHANGED_PROGRAM.into()
    } else {
        words
    }
}
