//! What a layout makes of a table: sittings, and the text of their answers, not yet interpreted.

pub(crate) mod account;
pub(crate) mod attribute;
pub(crate) mod item;
pub(crate) mod item_names;
pub(crate) mod key_row;

use exam::{
    Aside, Choice, Diagnostic, Paper, Provenance, Purpose, Reason, Responses, SetAside, Sitting,
    Text,
};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use wording::problem::PlanProblem;
use wording::reason;

use crate::cell::words::{self, version_label};
use crate::file::{Comment, input_file};
use crate::grid::limits;
use crate::grid::table::Table;
use crate::people::People;
use account::Account;
use item::{DraftItem, Entry};
use key_row::Stated;

/// How a layout writes answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vocabulary {
    /// Letters, numbers, elimination marks or text: each item's cells decide.
    Typed,
    /// The text of the options, with this between several.
    OptionTexts { separator: &'static str },
    /// Only the points are known.
    Points,
}

pub(crate) struct Draft {
    pub name: String,
    /// The test's three parts, with no items or answers yet.
    pub paper: Paper,
    pub responses: Responses,
    pub provenance: Provenance,
    pub vocabulary: Vocabulary,
    pub items: Vec<DraftItem>,
    /// Whether an item is known by its text, since its place differs between students.
    pub is_pooled: bool,
    /// Whether the file comes from a system that scored it.
    pub is_export: bool,
    pub account: Account,
    pub remarks: Elsewhere,
    /// Settings that might mend a missing key.
    pub without_keys: Vec<Choice>,
    /// For a plain table, the setting that states its items as they were found.
    pub naming_items: Option<String>,
    by_identity: IndexMap<Text, usize, FxBuildHasher>,
    versions: IndexSet<Text, FxBuildHasher>,
}

impl Draft {
    pub fn new(table: &Table, people: &People, vocabulary: Vocabulary) -> Self {
        let provenance = Provenance {
            place: table.place.clone(),
            transposed: table.transposed,
            id_heading: people.heading.clone(),
            ..Provenance::default()
        };
        let mut draft = Self {
            account: Account::new(table),
            ..Self::of(provenance, vocabulary)
        };
        draft.responses.is_anonymous = people.is_empty();
        people.enter_in(&mut draft.account);
        if people.lacks_best_id() {
            draft
                .provenance
                .diagnostics
                .push(table.place.has(PlanProblem::FallbackId {
                    heading: people.heading.clone(),
                }));
        }
        draft
    }

    /// For a system that scored the test, where a student may have several attempts.
    pub fn exported(mut self) -> Self {
        (self.is_export, self.responses.has_retakes) = (true, true);
        self
    }

    pub fn of(provenance: Provenance, vocabulary: Vocabulary) -> Self {
        Self {
            name: String::new(),
            paper: Paper {
                in_order: true,
                ..Paper::default()
            },
            responses: Responses::default(),
            provenance,

            vocabulary,
            items: Vec::new(),
            is_pooled: false,
            is_export: false,
            account: Account::default(),
            remarks: Default::default(),
            without_keys: Vec::new(),
            naming_items: None,
            by_identity: IndexMap::default(),
            versions: IndexSet::default(),
        }
    }

    pub fn set_aside(&mut self, table: &Table, row: usize, reason: Aside) {
        self.account.set_aside(row, reason);
        self.provenance.set_aside.push(SetAside {
            row: table.row_number(row) + 1,
            id: exam::Private::default(),
            reason,
        });
    }

    pub fn add_sitting(&mut self, sitting: Sitting) -> usize {
        self.responses.sittings.push(sitting);
        self.responses.sittings.len() - 1
    }

    /// The index of the version with this label; `None` for a blank.
    pub fn version(&mut self, label: &str) -> Result<Option<u16>, Diagnostic> {
        if label.is_empty() {
            return Ok(None);
        }
        let (index, is_new) = self.versions.insert_full(version_label(label));
        if is_new {
            self.paper.versions.push(self.versions[index].to_string());
        }
        u16::try_from(index)
            .map(Some)
            .map_err(|_| limits::past(&self.provenance.place, "versions", u16::MAX.into()))
    }

    /// The index of the item with this identity, which `make` adds if it is new.
    pub fn item(
        &mut self,
        identity: &str,
        make: impl FnOnce() -> DraftItem,
    ) -> Result<usize, Diagnostic> {
        if let Some(&index) = self.by_identity.get(identity) {
            return Ok(index);
        }
        self.by_identity.insert(identity.into(), self.items.len());
        self.add_item(make())
    }

    pub fn add_item(&mut self, item: DraftItem) -> Result<usize, Diagnostic> {
        limits::check(&item.place, "items", self.items.len() + 1, limits::ITEMS)?;
        self.items.push(item);
        Ok(self.items.len() - 1)
    }

    /// Gives items that are known by their text an ID made from it, which later exports of the
    /// same quiz will share, and an order that does not depend on who sat first.
    pub fn name_by_identity(&mut self) {
        self.is_pooled = true;
        self.paper.in_order = false;
        let hashes: Vec<String> = self.by_identity.keys().map(input_file::sha256).collect();
        let is_unique = |length: &usize| {
            itertools::Itertools::all_unique(&mut hashes.iter().map(|hash| &hash[..*length]))
        };
        let length = (5..64).find(is_unique).unwrap_or(64);
        for (hash, &index) in hashes.iter().zip(self.by_identity.values()) {
            self.items[index].id = format!("Q-{}", &hash[..length]);
        }
        let name =
            |item: &DraftItem| format!("{} {}", item.text.as_deref().unwrap_or_default(), item.id);
        self.items
            .sort_by(|a, b| alphanumeric_sort::compare_str(name(a), name(b)));
        self.by_identity.clear();
    }

    /// Keeps those of the columns that can put the students into groups.
    pub fn add_attributes(
        &mut self,
        table: &Table,
        headings: &[&str],
        columns: impl IntoIterator<Item = usize>,
        rows: &[usize],
    ) {
        const MOST_COLUMNS: usize = 200;
        let columns = columns
            .into_iter()
            .filter(|&column| table.is_used(column) && self.account.may_group(column));
        for column in columns.take(MOST_COLUMNS).collect::<Vec<_>>() {
            let Some(attribute) = attribute::read(table, headings[column], column, rows) else {
                continue;
            };
            let codes = attribute
                .codes
                .iter()
                .take(1000)
                .filter(|&&code| code != 0)
                .sorted_unstable()
                .dedup();
            let groups = codes
                .map(|&code| &attribute.values[usize::from(code)])
                .collect_vec();
            let is_numeric = groups.iter().all(|value| words::number(value).is_some());
            let most_groups = if is_numeric { 4 } else { rows.len() / 2 };
            if !attribute.is_result && (2..=most_groups).contains(&groups.len()) {
                self.account.columns(
                    [column],
                    Purpose::Group,
                    Reason::inferred(reason::A_FEW_VALUES_ARE_SHARED_BY_MANY),
                );
            }
            self.responses.attributes.push(attribute);
        }
    }

    /// Gives `omit` to each sitting for each item that it has no row for, and returns how many that
    /// was.
    pub fn fill_gaps(&mut self, omit: &Entry) -> Result<usize, Diagnostic> {
        let mut gaps = 0;
        for item in &mut self.items {
            for (index, sitting) in self.responses.sittings.iter().enumerate() {
                if !item.has(index) {
                    item.set_at(index, sitting.row, omit.clone())?;
                    gaps += 1;
                }
            }
        }
        Ok(gaps)
    }
}

/// What a workbook says outside its answers and keys.
#[derive(Clone, Default)]
pub(crate) struct Elsewhere {
    /// On sheets of notes, or above and below a key table.
    pub on_other_sheets: Vec<Stated>,
    pub comments: Vec<Comment>,
    /// The heading of a list of the items' points, on a sheet that is no key.
    pub points: Option<Stated>,
}
