//! Every test of a run, those most in need of attention first.

use exam::{Diagnostic, Figure};
use serde::{Deserialize, Serialize};

use crate::Schema;
use crate::findings::Flag;

/// The folder to which outputs that are out of date are moved.
pub const SUPERSEDED: &str = "_superseded";

#[derive(Debug, Serialize, Deserialize)]
pub struct Overview {
    pub schema: Schema,
    pub name: String,
    /// Inputs that could not be analysed, and problems with whole folders.
    pub problems: Vec<Diagnostic>,
    /// The outputs that this run moved aside, as their input has failed, gone or changed.
    pub out_of_date: Vec<String>,
    pub tests: Vec<TestRow>,
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Marks are withheld or may be wrong.
    Act,
    /// The marks stand, but the test could be better.
    Look,
    Sound,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TestRow {
    /// Its reports' path in the output folder, without the ending.
    pub id: String,
    pub verdict: Verdict,
    pub students: usize,
    pub withheld: usize,
    pub warnings: usize,
    pub mean: Figure,
    pub pass_rate: Figure,
    pub alpha: Figure,
    pub alpha_is_low: bool,
    /// Whether any item was seen by enough students to be judged.
    pub items_judged: bool,
    /// How many items have each flag, worst first.
    pub flags: Vec<(Flag, usize)>,
    pub items: Vec<ItemRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemRow {
    pub id: String,
    pub topic: Option<String>,
    pub students: usize,
    pub difficulty: Figure,
    pub omitted: Figure,
    pub item_rest: Figure,
    pub flags: Vec<Flag>,
}
