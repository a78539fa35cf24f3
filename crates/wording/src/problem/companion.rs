//! An adjustments table or a roster.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::{agreeing, counted};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "companion.")]
pub enum CompanionProblem {
    AdjustmentsUnheaded,
    AdjustedStudentUnknown,
    AdjustedStudentRepeated,
    RosterWithoutStudents,
    RosterRowsUnused { rows: usize },
    IdsCorrected { ids: usize },
    AdjustedItemUnknown,
    AdjustedTwice,
    AdjustedPointsInvalid,
    AdjustmentUnclear,
    AdjustedAboveMaximum { item: String },
    AdjustedToNoOption { item: String },
    AdjustedWithoutKey { item: String },
    StandardUnheaded,
    RatedItemUnknown,
    RatedTwice,
    InvalidRating,
    OddJudge,
    RivalRatings,
    PartRepeatsItem { item: String },
    PartWithoutIds,
}

impl Problem for CompanionProblem {
    fn wording(self) -> Wording {
        match self {
            Self::AdjustmentsUnheaded => Wording::error(
                "The adjustments table lacks its headings.",
                "Head its columns student, item, answer, points and reason.",
            ),
            Self::AdjustedStudentUnknown => Wording::error(
                "No such student sat this test.",
                "Give the ID as it stands in the answers.",
            ),
            Self::AdjustedStudentRepeated => Wording::error(
                "This student has several rows or attempts.",
                "Add a column headed row, and give the row of the answer file to adjust.",
            ),
            Self::RosterWithoutStudents => Wording::error(
                "The roster has no column of students.",
                "Head one column student. Others may be name, email, and groups such as gender.",
            ),
            Self::RosterRowsUnused { rows } => Wording::note(
                format!(
                    "The roster has {} with no ID, or with an earlier row's, and not used.",
                    counted(rows, "row")
                ),
                "Give each student one row with an ID.",
            ),
            Self::IdsCorrected { ids } => Wording::warning(
                format!(
                    "{} from what the roster has for the same email or username.",
                    agreeing(ids, "ID differs", "IDs differ")
                ),
                "The marks go under the roster's ID. Correct whichever is wrong.",
            ),
            Self::AdjustedItemUnknown => Wording::error(
                "This student had no such item.",
                "Name the item as `itemwise explain` does for this student. An item of a .part \
                 file is changed in that file.",
            ),
            Self::AdjustedTwice => Wording::error(
                "An earlier row adjusts the same answer.",
                "Keep one of the two.",
            ),
            Self::AdjustedPointsInvalid => Wording::error(
                "The points are not a plain number.",
                "Give the points that the item earns in all.",
            ),
            Self::AdjustmentUnclear => Wording::error(
                "An adjustment needs either an answer or points.",
                "Fill in one of the two. A - as the answer makes it an omit.",
            ),
            Self::AdjustedAboveMaximum { item } => Wording::error(
                format!("These are more points than {item} is worth."),
                "Give the points that the item earns in all. If it is worth more, give its points \
                 in the key table.",
            ),
            Self::AdjustedToNoOption { item } => Wording::error(
                format!("The answer is none of the options of {item}."),
                "Write it as the answer file would.",
            ),
            Self::AdjustedWithoutKey { item } => Wording::error(
                format!("The key of {item} is not known, so an answer cannot be scored."),
                "Give points instead.",
            ),
            Self::StandardUnheaded => Wording::error(
                "The panel's table has no column headed item.",
                "Head one column item, and one for each judge. For Ebel, head one category.",
            ),
            Self::RatedItemUnknown => Wording::error(
                "The panel rated an item that the test does not have.",
                "Correct its name, or delete the row.",
            ),
            Self::RatedTwice => Wording::error(
                "An earlier row rates the same item.",
                "Keep one row for each item, with the ratings of the last round.",
            ),
            Self::RivalRatings => Wording::error(
                "This column seems to rate the items again, after the columns before it.",
                "Keep only the columns that count: the last round, or the agreed rating.",
            ),
            Self::OddJudge => Wording::error(
                "This column's numbers are far below the judges', and may not be ratings.",
                "If it is no judge's, head it notes. If it is, have the judge rate again, or \
                 leave them out.",
            ),
            Self::InvalidRating => Wording::error(
                "This rating is not a share from 0% to 100%, written like the rest of its column.",
                "Write it as 60%, or points as 6/10.",
            ),
            Self::PartRepeatsItem { item } => Wording::error(
                format!("This part of the exam has an item {item}, and so has another."),
                "Give the items of each part their own names. For a late sitting, add the rows to \
                 the answers instead.",
            ),
            Self::PartWithoutIds => Wording::error(
                "The exam's files cannot be joined, as one has no student IDs.",
                "Add a column of IDs.",
            ),
        }
    }
}
