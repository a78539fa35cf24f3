//! What a layout makes of a table: sittings, and the text of their answers, not yet interpreted.

use exam::problem::PlanProblem;
use exam::{Aside, Choice, Code, Diagnostic, Kind, Place, Purpose, Reason, SetAside, Sitting, Test, Text, Visibility};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use itertools::Itertools;

use crate::account::Account;
use crate::key_table::KeyRow;
use crate::people::People;
use crate::table::Table;
use crate::{attribute, damage, limits};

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

/// Points as a cell gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Points {
    #[default]
    None,
    /// Still to be graded.
    Pending,
    /// An `f64`, as bits so that entries can be hashed.
    Given(u64),
}

impl Points {
    pub fn get(self) -> Option<f64> {
        match self {
            Self::Given(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

impl From<Option<f64>> for Points {
    fn from(points: Option<f64>) -> Self {
        points.map_or(Self::None, |points| Self::Given(points.to_bits()))
    }
}

/// One distinct thing that students wrote for an item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    /// Empty for an omit.
    pub text: Text,
    pub points: Points,
    pub column: u32,
    /// The master's option at each printed place, on the paper that this was written on.
    pub shuffle: Vec<usize>,
    /// Whether it comes from the adjustments table.
    pub adjusted: bool,
}

impl Entry {
    pub fn new(text: impl Into<Text>, points: impl Into<Points>, column: u32) -> Self {
        Self { text: text.into(), points: points.into(), column, ..Self::default() }
    }

    /// In an export that gives points. An answer that has none is yet to be graded.
    pub fn earning(text: impl Into<Text>, points: Option<f64>, column: u32) -> Self {
        let text = text.into();
        let points = match points {
            None if text.is_empty() => Some(0.0).into(),
            None => Points::Pending,
            given => given.into(),
        };
        Self::new(text, points, column)
    }
}

/// An item whose answers and keys are still text.
#[derive(Clone, Debug)]
pub(crate) struct DraftItem {
    pub id: String,
    pub text: Option<String>,
    /// Its heading, or the first cell that names it.
    pub place: Place,
    /// The points that an export says it is worth.
    pub maximum: Option<f64>,
    /// The options, where an export lists them all.
    pub listed: Vec<Text>,
    /// The right answers, as an export spells them.
    pub accepted: Vec<Text>,
    /// What kind it is, where the file or the settings say.
    pub kind: Option<Kind>,
    pub visibility: Visibility,
    /// Whether its cells are points, in a table that people typed.
    pub holds_points: bool,
    /// What the answer file and then the key tables say of it, in order.
    pub key_rows: Vec<KeyRow>,
    pub printings: Vec<exam::Printing>,
    /// The first stands for "not shown".
    pub entries: IndexSet<Entry, FxBuildHasher>,
    /// One for each sitting.
    pub codes: Vec<Code>,
    pub rows: Vec<u32>,
}

impl DraftItem {
    pub fn new(id: impl Into<String>, place: Place) -> Self {
        let not_shown = Entry { column: u32::MAX, ..Entry::default() };
        Self {
            id: id.into(),
            text: None,
            place,
            maximum: None,
            listed: Vec::new(),
            accepted: Vec::new(),
            kind: None,
            visibility: Visibility::Whole,
            holds_points: false,
            key_rows: Vec::new(),
            printings: Vec::new(),
            entries: [not_shown].into_iter().collect(),
            codes: Vec::new(),
            rows: Vec::new(),
        }
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { text: Some(text.to_owned()).filter(|text| !text.is_empty()), ..self }
    }

    pub fn code(&mut self, entry: Entry) -> Result<Code, Diagnostic> {
        Code::try_from(self.entries.insert_full(entry).0)
            .map_err(|_| limits::past(&self.place, "different answers to one item", Code::MAX.into()))
    }

    pub fn set(&mut self, sitting: usize, entry: Entry) -> Result<(), Diagnostic> {
        let code = self.code(entry)?;
        *grown(&mut self.codes, sitting) = code;
        Ok(())
    }

    /// In a layout that has a row for each answer.
    pub fn set_at(&mut self, sitting: usize, row: u32, entry: Entry) -> Result<(), Diagnostic> {
        self.set_row(sitting, row);
        self.set(sitting, entry)
    }

    /// Replaces each entry. Two may become one, which moves the codes of the rest.
    pub fn change_entries(&mut self, change: impl Fn(Entry) -> Entry) {
        let entries = std::mem::take(&mut self.entries).into_iter().map(change);
        let codes: Vec<usize> = entries.map(|entry| self.entries.insert_full(entry).0).collect();
        self.codes.iter_mut().for_each(|code| *code = codes[usize::from(*code)] as Code);
    }

    pub fn set_row(&mut self, sitting: usize, row: u32) {
        *grown(&mut self.rows, sitting) = row;
    }

    pub fn has(&self, sitting: usize) -> bool {
        self.codes.get(sitting).is_some_and(|&code| code != 0)
    }

    /// Takes a column's cells as the answers, from the row of each sitting that `answered`.
    pub fn fill(
        &mut self,
        table: &Table,
        column: usize,
        sittings: usize,
        answered: impl Iterator<Item = (usize, usize)>,
    ) -> Result<(), Diagnostic> {
        let source = &table.columns[column];
        let mut known: Vec<Code> = vec![0; source.values().len()];
        let mut codes = vec![0; sittings];
        for (sitting, row) in answered {
            let value = source.code(row);
            if known[value] == 0 {
                damage::check_not_swallowed(table, row, column)?;
                known[value] = self.code(Entry::new(table.text(row, column), None, source.number))?;
            }
            codes[sitting] = known[value];
        }
        self.codes = codes;
        Ok(())
    }

    /// How many sittings have each entry.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.entries.len()];
        self.codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
        counts[0] = 0;
        counts
    }

    /// The points that the export gave each entry that has any.
    pub fn awards(&self) -> impl Iterator<Item = f64> {
        self.entries.iter().filter(|entry| !entry.adjusted).filter_map(|entry| entry.points.get())
    }

    pub fn highest_award(&self) -> f64 {
        self.awards().fold(0.0, f64::max)
    }

    pub fn has_exported_points(&self) -> bool {
        self.entries.iter().any(|entry| entry.points != Points::None && !entry.adjusted)
    }
}

fn grown<T: Default + Clone>(values: &mut Vec<T>, index: usize) -> &mut T {
    if values.len() <= index {
        values.resize(index + 1, T::default());
    }
    &mut values[index]
}

pub(crate) struct Draft {
    /// Everything but the items.
    pub test: Test,
    pub vocabulary: Vocabulary,
    pub items: Vec<DraftItem>,
    /// Whether an item is known by its text, since its place differs between students.
    pub is_pooled: bool,
    /// Whether the file comes from a system that scored it.
    pub is_export: bool,
    pub account: Account,
    pub remarks: crate::remarks::Elsewhere,
    /// Settings that might mend a missing key.
    pub without_keys: Vec<Choice>,
    /// For a plain table, the setting that states its items as they were found.
    pub naming_items: Option<String>,
    by_identity: IndexMap<Text, usize, FxBuildHasher>,
    versions: IndexSet<Text, FxBuildHasher>,
}

impl Draft {
    pub fn new(table: &Table, people: &People, vocabulary: Vocabulary) -> Self {
        let test = Test {
            place: table.place.clone(),
            transposed: table.transposed,
            id_heading: people.heading.clone(),
            is_anonymous: people.is_empty(),
            ..Test::default()
        };
        let mut draft = Self { account: Account::new(table), ..Self::of(test, vocabulary) };
        people.enter_in(&mut draft.account);
        if people.lacks_best_id() {
            draft.test.diagnostics.push(table.place.has(PlanProblem::FallbackId { heading: people.heading.clone() }));
        }
        draft
    }

    /// For a system that scored the test, where a student may have several attempts.
    pub fn exported(mut self) -> Self {
        (self.is_export, self.test.has_retakes) = (true, true);
        self
    }

    pub fn of(test: Test, vocabulary: Vocabulary) -> Self {
        let test = Test { in_order: true, ..test };
        Self {
            test,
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
        self.test.set_aside.push(SetAside { row: table.row_number(row) + 1, id: exam::Private::default(), reason });
    }

    pub fn add_sitting(&mut self, sitting: Sitting) -> usize {
        self.test.sittings.push(sitting);
        self.test.sittings.len() - 1
    }

    /// The index of the version with this label; `None` for a blank.
    pub fn version(&mut self, label: &str) -> Result<Option<u16>, Diagnostic> {
        if label.is_empty() {
            return Ok(None);
        }
        let (index, is_new) = self.versions.insert_full(version_label(label));
        if is_new {
            self.test.versions.push(self.versions[index].to_string());
        }
        u16::try_from(index).map(Some).map_err(|_| limits::past(&self.test.place, "versions", u16::MAX.into()))
    }

    /// The index of the item with this identity, which `make` adds if it is new.
    pub fn item(&mut self, identity: &str, make: impl FnOnce() -> DraftItem) -> Result<usize, Diagnostic> {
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
        self.test.in_order = false;
        let hashes: Vec<String> = self.by_identity.keys().map(crate::input_file::sha256).collect();
        let is_unique =
            |length: &usize| itertools::Itertools::all_unique(&mut hashes.iter().map(|hash| &hash[..*length]));
        let length = (5..64).find(is_unique).unwrap_or(64);
        for (hash, &index) in hashes.iter().zip(self.by_identity.values()) {
            self.items[index].id = format!("Q-{}", &hash[..length]);
        }
        let name = |item: &DraftItem| format!("{} {}", item.text.as_deref().unwrap_or_default(), item.id);
        self.items.sort_by(|a, b| alphanumeric_sort::compare_str(name(a), name(b)));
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
        let columns = columns.into_iter().filter(|&column| table.is_used(column) && self.account.may_group(column));
        for column in columns.take(MOST_COLUMNS).collect::<Vec<_>>() {
            let Some(attribute) = attribute::read(table, headings[column], column, rows) else { continue };
            let codes = attribute.codes.iter().take(1000).filter(|&&code| code != 0).sorted_unstable().dedup();
            let groups = codes.map(|&code| &attribute.values[usize::from(code)]).collect_vec();
            let is_numeric = groups.iter().all(|value| crate::words::number(value).is_some());
            let most_groups = if is_numeric { 4 } else { rows.len() / 2 };
            if !attribute.is_result && (2..=most_groups).contains(&groups.len()) {
                self.account.columns([column], Purpose::Group, Reason::inferred("a few values are shared by many"));
            }
            self.test.attributes.push(attribute);
        }
    }

    /// Gives `omit` to each sitting for each item that it has no row for, and returns how many that was.
    pub fn fill_gaps(&mut self, omit: &Entry) -> Result<usize, Diagnostic> {
        let mut gaps = 0;
        for item in &mut self.items {
            for (index, sitting) in self.test.sittings.iter().enumerate() {
                if !item.has(index) {
                    item.set_at(index, sitting.row, omit.clone())?;
                    gaps += 1;
                }
            }
        }
        Ok(gaps)
    }
}

/// "b", "Version B" and "B" are one version, as are "01" and "1".
pub(crate) fn version_label(text: &str) -> Text {
    let upper = text.to_uppercase();
    let label =
        ["VERSION ", "FORM "].into_iter().find_map(|prefix| upper.strip_prefix(prefix)).unwrap_or(&upper).trim();
    label.parse::<u64>().map_or(label.into(), |number| number.to_string().into())
}
