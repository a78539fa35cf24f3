use serde::{Deserialize, Serialize};

use crate::{Cell, Code, Diagnostic, Figure, Item, Place, Plan, SetAside, Sitting, Text};

/// A test as read: nothing in it has been scored.
#[derive(Clone, Debug, Default)]
pub struct Test {
    pub name: String,
    /// The name of the layout that the file was recognised as.
    pub layout: &'static str,
    /// The file and sheet that hold the answers.
    pub place: Place,
    /// Whether a student is a column of that sheet.
    pub transposed: bool,
    pub plan: Plan,
    pub sources: Vec<Source>,
    /// The heading of the column that identifies students.
    pub id_heading: String,
    /// Whether the table has nothing that says who the students are, so that they go by their rows.
    pub is_anonymous: bool,
    pub items: Vec<Item>,
    pub sittings: Vec<Sitting>,
    /// Whether two sittings with one ID are attempts, and not a mistake.
    pub has_retakes: bool,
    /// Whether everyone met the items in their order here.
    pub in_order: bool,
    /// Whether an "item" is only a position, holding a different question for each student.
    pub by_position_only: bool,
    pub versions: Vec<String>,
    pub version_fits: Vec<VersionFit>,
    pub attributes: Vec<Attribute>,
    /// Whether the export was scored by the items' original markings, so that its totals stand.
    pub totals_stand: bool,
    pub points_from: PointsFrom,
    /// The setting that would have the file's totals ignored, where a layout allows that.
    pub ignoring_totals: Option<crate::Choice>,
    /// The last row of a text file that has no final line break, and so may have lost its end.
    pub unterminated_row: Option<u32>,
    /// The points that the export says the test is out of.
    pub stated_maximum: Figure,
    pub key_table: KeyTableShape,
    pub adjustments: Vec<Adjustment>,
    /// On the roster, but not in the file.
    pub missing: Vec<Person>,
    /// In the file, but not on the roster.
    pub unregistered: Vec<Text>,
    pub set_aside: Vec<SetAside>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Test {
    /// The label of the version that a sitting had.
    pub fn version_of(&self, sitting: usize) -> Option<&str> {
        self.sittings[sitting].version.map(|version| self.versions[usize::from(version)].as_str())
    }

    /// Where a sitting's response to an item was read.
    pub fn place_of(&self, item: &Item, sitting: usize) -> Place {
        let row = item.rows.get(sitting).copied().unwrap_or(self.sittings[sitting].row);
        self.place_in(&self.sittings[sitting], Cell { row, column: item.response(sitting).column })
    }

    /// The place of a cell that belongs to a sitting.
    pub fn place_in(&self, sitting: &Sitting, cell: Cell) -> Place {
        let cell = if self.transposed { Cell { row: cell.column, column: cell.row } } else { cell };
        match sitting.contact.as_ref().filter(|contact| !contact.file.is_empty()) {
            Some(contact) => Place::file(contact.file.as_str()).with_private_name().at(cell),
            None => self.place.at(cell),
        }
    }

    /// Puts the sittings in this order, with everything that runs parallel to them, and returns
    /// where each has gone.
    pub fn reorder(&mut self, order: &[usize]) -> Vec<usize> {
        fn permute<T: Default>(values: &mut Vec<T>, order: &[usize]) {
            if !values.is_empty() {
                *values = order.iter().map(|&old| std::mem::take(&mut values[old])).collect();
            }
        }
        let mut new_index = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| new_index[old] = new);
        permute(&mut self.sittings, order);
        for item in &mut self.items {
            permute(&mut item.codes, order);
            permute(&mut item.rows, order);
        }
        self.attributes.iter_mut().for_each(|attribute| permute(&mut attribute.codes, order));
        self.version_fits.iter_mut().for_each(|fit| fit.sitting = new_index[fit.sitting]);
        self.adjustments.iter_mut().for_each(|adjustment| adjustment.sitting = new_index[adjustment.sitting]);
        new_index
    }
}

/// How it is known what the items are worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointsFrom {
    /// The file or a key table says, or each item has the usual one point.
    #[default]
    Statement,
    /// An export gave only the test's points, which were shared equally among the items.
    EqualShares,
    /// An export gave only the test's points, which were shared as a key table says.
    StatedShares,
    /// The cells are points, and each item is taken to be worth the most that anyone earned.
    HighestEarned,
}

/// A file that a result rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub kind: SourceKind,
    pub file: String,
    pub sha256: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    Answers,
    Key,
    Adjustments,
    Roster,
}

impl SourceKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answers => "answers",
            Self::Key => "key table",
            Self::Adjustments => "adjustments",
            Self::Roster => "roster",
        }
    }
}

/// A column that describes the students, such as their group.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: String,
    /// The first is the blank.
    pub values: Vec<Text>,
    /// One for each sitting.
    pub codes: Vec<u16>,
    /// Whether it holds results, and so splits the class by construction.
    pub is_result: bool,
}

/// A sitting that has more answers right by another version's key than by its own.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionFit {
    pub sitting: usize,
    pub own: usize,
    pub other: usize,
    pub other_version: u16,
}

/// Where corrections go, so that a finding can print rows that paste in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyTableShape {
    pub place: Place,
    /// What each column is, in order (`item`, `key`, ...); empty if there is no such table yet.
    pub columns: Vec<&'static str>,
    pub delimiter: u8,
    /// What goes in a `sheet` column.
    pub sheet: String,
}

/// A change to one student's one answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub sitting: usize,
    /// An item's ID, or "version".
    pub item: String,
    /// The item's index and the code that it had; `None` for a version.
    pub replaced: Option<(usize, Code)>,
    pub before: String,
    pub after: String,
    pub reason: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: Text,
    pub name: Text,
}
