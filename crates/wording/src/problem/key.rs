//! A key that is missing, or a key table that does not fit the answers.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::{agreeing, counted, some_of};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "key.")]
pub enum KeyProblem {
    CorrectionOfUnknownSheet,
    ListOfOtherLength { keys: usize, answered: usize },
    TwoKeyColumns,
    UnknownKeyHeading,
    SwitchColumn,
    UnusedColumn,
    RowInOneCell,
    RemarkRow,
    PositionNotANumber,
    RowWithoutItem,
    InvalidShuffle,
    Unheaded,
    UnknownRow,
    UnnumberedRows,
    UnknownColumn,
    VersionsNotStated,
    VersionsAnalysedApart,
    ItemAtTwoPositions { name: String },
    VersionsDisagree { versions: String, name: String },
    RowsForOtherItems { rows: usize },
    ItemsWithoutAnswers { items: usize },
    PositionInPool { position: String },
    NoSuchItem,
    MisspeltSheet { rows: usize },
    RowsForOtherSheets { rows: usize },
    NoPointsExported,
    NoKey { items: usize, is_export: bool },
    SmudgedColumn { marks: usize },
    UnusedItems { items: usize },
    UnkeyedItems { items: Vec<String> },
    NoSuchPosition { columns: usize },
}

impl Problem for KeyProblem {
    fn wording(self) -> Wording {
        match self {
            Self::CorrectionOfUnknownSheet => Wording::error(
                "The workbook has several tests with their own keys, and this row does not say \
                 which it corrects.",
                "Add a column headed sheet to the key table.",
            ),
            Self::ListOfOtherLength { keys, answered } => Wording::error(
                format!(
                    "This list has {} and names no items, but the answers have {}.",
                    counted(keys, "key"),
                    counted(answered, "item")
                ),
                "Give it a row for each item, under the headings item and key.",
            ),
            Self::TwoKeyColumns => Wording::error(
                "The key table has two columns of keys.",
                "Keep one, with all the items below each other. To correct an item, change its \
                 key or add a row below.",
            ),
            Self::UnknownKeyHeading => Wording::error(
                "This column may hold keys or points, but its heading is not known.",
                "Keep one column of keys, with A|C where two are right. Head the points as \
                 points, and anything else as notes.",
            ),
            Self::SwitchColumn => Wording::error(
                "This column seems to say which items count.",
                "Write DROP as the key of each item that does not count, and delete this column.",
            ),
            Self::UnusedColumn => Wording::note(
                "This column of the key table is not used.",
                "The headings that count are item, key, options, points, topic, text, reason and \
                 decision.",
            ),
            Self::RowInOneCell => Wording::error(
                "A whole row of the key table seems to stand in this one cell.",
                "Give each value its own cell, as Data, Text to Columns does.",
            ),
            Self::RemarkRow => Wording::note(
                "This row of the key table has only one cell, and is taken as a remark.",
                "",
            ),
            Self::PositionNotANumber => Wording::error(
                "The position is not a number from 1.",
                "Give the item's place on that version's paper.",
            ),
            Self::RowWithoutItem => Wording::error(
                "This row of the key table names no item.",
                "Fill in its item, or delete the row.",
            ),
            Self::InvalidShuffle => Wording::error(
                "The shuffle is not an order of the options.",
                "List each of the master's letters once, in the order printed, as in CADB.",
            ),
            Self::Unheaded => Wording::error(
                "The key table has no columns headed item and key.",
                "Give it a row for each item, under the headings item and key.",
            ),
            Self::UnknownRow => Wording::error(
                "Nothing says what this row is: it may be a second row of keys, or the points.",
                "Label each row in the first column: KEY, POINTS, OPTIONS, TOPIC, or its version.",
            ),
            Self::UnnumberedRows => Wording::note(
                "The key table's rows from here on number no item, and are not used.",
                "",
            ),
            Self::UnknownColumn => Wording::error(
                "Nothing says what this column of the key table is.",
                "Head the columns item, key and points, and a column of comments notes. If it is \
                 another sheet's key, give each key a sheet named after its answers, as 9A has 9A \
                 key.",
            ),
            Self::VersionsNotStated => Wording::error(
                "There are keys for several versions, but the answers do not say who sat which.",
                "Add a column headed version to the answers, or name theirs under version_column \
                 in itemwise.toml.",
            ),
            Self::VersionsAnalysedApart => Wording::note(
                "The versions are scored by their own keys, but their items are analysed apart, \
                 as nothing says which are the same.",
                "To pool them, give a key table with the columns version, position, item, key and \
                 shuffle.",
            ),
            Self::ItemAtTwoPositions { name } => Wording::error(
                format!("{name} stands at two positions on one version."),
                "Correct the item on one of the rows.",
            ),
            Self::VersionsDisagree { versions, name } => Wording::error(
                format!("Versions {versions} disagree about the key or points of {name}."),
                "Check the key and shuffle of each. To correct the item everywhere, add a row \
                 with no version, in the master's letters.",
            ),
            Self::RowsForOtherItems { rows } => Wording::note(
                format!(
                    "The key table has {} for items that are not in the answers.",
                    counted(rows, "row")
                ),
                "They are not used.",
            ),
            Self::ItemsWithoutAnswers { items } => Wording::error(
                format!(
                    "The key table has {} that the answers lack.",
                    counted(items, "item")
                ),
                "If columns of answers are missing, restore them.",
            ),
            Self::PositionInPool { position } => Wording::error(
                format!(
                    "\"{position}\" is only a position, which held different questions for \
                     different students."
                ),
                "Name the item by the ID that `itemwise check` lists, or by its text; or give the \
                 version as well.",
            ),
            Self::NoSuchItem => Wording::error(
                "The answers have no single item of this name.",
                "Correct the name. An item of a .part file is changed in that file.",
            ),
            Self::MisspeltSheet { rows } => Wording::error(
                format!(
                    "The key table has {} for sheets that are not here, and not used.",
                    counted(rows, "row")
                ),
                "Correct the sheet's name, or delete the row.",
            ),
            Self::RowsForOtherSheets { rows } => Wording::note(
                format!(
                    "The key table has {} for sheets that are not here, and not used.",
                    counted(rows, "row")
                ),
                "If they are for this test, correct the sheet's name.",
            ),
            Self::NoPointsExported => Wording::error(
                "The export gives no points for any answer, so no key can be inferred.",
                "Export it with the right answers, or save a key table beside it. `itemwise \
                 check` prints one to fill in.",
            ),
            Self::NoKey { items, is_export } => Wording::error(
                if items == 0 {
                    "There is no key.".into()
                } else {
                    format!("There is no key for the {}.", counted(items, "item"))
                },
                format!(
                    "{}, or save a key table beside it. `itemwise check` prints one to fill in.",
                    if is_export {
                        "Export it with the right answers"
                    } else {
                        "Add a row headed KEY"
                    }
                ),
            ),
            Self::SmudgedColumn { marks } => Wording::note(
                format!(
                    "An item has no key and only {}, so it is taken as unused.",
                    counted(marks, "mark")
                ),
                "If it is an item, give its key.",
            ),
            Self::UnusedItems { items } => Wording::note(
                format!(
                    "{} left out, having neither a key nor any answers.",
                    agreeing(items, "item is", "items are")
                ),
                "",
            ),
            Self::UnkeyedItems { items } => Wording::error(
                format!(
                    "{} {} answers but no key.",
                    some_of(&items, 10),
                    if items.len() == 1 { "has" } else { "have" }
                ),
                "Give the key, or DROP to leave an item out of the test.",
            ),
            Self::NoSuchPosition { columns } => Wording::error(
                format!(
                    "This row matches none of the {} of answers.",
                    counted(columns, "column")
                ),
                "Correct its position. To correct a master item on every version, leave the \
                 version blank.",
            ),
        }
    }
}
