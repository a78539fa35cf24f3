//! Where a test was read from, and what was noticed in reading it.

use serde::{Deserialize, Serialize};

use crate::{Cell, Choice, Diagnostic, Place, Plan, SetAside, Sitting};

#[derive(Clone, Debug, Default)]
pub struct Provenance {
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
    /// Whether the export was scored by the items' original markings, so that its totals stand.
    pub totals_stand: bool,
    /// The setting that would have the file's totals ignored, where a layout allows that.
    pub ignoring_totals: Option<Choice>,
    /// The last row of a text file that has no final line break, and so may have lost its end.
    pub unterminated_row: Option<u32>,
    pub key_table: KeyTableShape,
    pub set_aside: Vec<SetAside>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Provenance {
    /// The place of a cell that belongs to a sitting.
    pub fn place_in(&self, sitting: &Sitting, cell: Cell) -> Place {
        let cell = if self.transposed {
            Cell {
                row: cell.column,
                column: cell.row,
            }
        } else {
            cell
        };
        match sitting
            .contact
            .as_ref()
            .filter(|contact| !contact.file.is_empty())
        {
            Some(contact) => Place::file(contact.file.as_str())
                .with_private_name()
                .at(cell),
            None => self.place.at(cell),
        }
    }

    /// The first cell of a sitting's row.
    pub fn place_of_row(&self, sitting: &Sitting) -> Place {
        self.place_in(
            sitting,
            Cell {
                row: sitting.row,
                column: 0,
            },
        )
    }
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
    /// The ratings of a standard-setting panel.
    Standard,
    /// More answers or marks of the same exam.
    Part,
}

impl SourceKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answers => "answers",
            Self::Key => "key table",
            Self::Adjustments => "adjustments",
            Self::Roster => "roster",
            Self::Standard => "standard",
            Self::Part => "part",
        }
    }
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
