//! A file or cell that cannot be read as a table.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::grouped;

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "file.")]
pub enum FileProblem {
    SecondAdjustmentsSheet,
    ChangesForUnknownTest,
    UncalculatedFormula,
    FormulaError,
    TurnedIntoDate,
    RowsJoinedByQuote,
    RoundedId,
    UnreadableText { error: String },
    UnclosedQuote,

    FixedWidth,
    Empty,
    NotText,
    UnsupportedWorkbook,
    UnreadableWorkbook,

    LaterSheetUnread,
    KeySheetOutranked,
    PastLimit { limit: usize, what: &'static str },
    TwoKeySheets,
    KeySheetWithoutAnswers,
    MarksSheetUnused,
    SheetPassedOver,
    CellsOutOfOrder,
}

impl Problem for FileProblem {
    fn wording(self) -> Wording {
        match self {
            Self::SecondAdjustmentsSheet => Wording::error(
                "This is a second sheet of adjustments.",
                "Put them all on one sheet.",
            ),
            Self::ChangesForUnknownTest => Wording::error(
                "This changes marks, but nothing says of which test.",
                "Save it beside the answers, under their name: topic-1.xlsx has \
                 topic-1.corrections.csv and topic-1.adjustments.csv.",
            ),
            Self::UncalculatedFormula => Wording::error(
                "The cell holds a formula with no stored value.",
                "Open the file in a spreadsheet program, let it calculate, and save it.",
            ),
            Self::FormulaError => Wording::error(
                "The cell holds a formula's error in place of a value.",
                "Repair the formula, or type the value.",
            ),
            Self::TurnedIntoDate => Wording::error(
                "The spreadsheet has turned this into a date, and what was typed is lost.",
                "Format the column as text and type it again, or use the original export unopened.",
            ),
            Self::RowsJoinedByQuote => Wording::error(
                "A quotation mark here has joined several rows into one cell.",
                "Remove it, or close it.",
            ),
            Self::RoundedId => Wording::error(
                "The spreadsheet has rounded this ID as a number, and digits are lost.",
                "Format the column as text and enter the IDs again, or use the original export \
                 unopened.",
            ),
            Self::UnreadableText { error } => Wording::error(
                format!("The text cannot be read: {error}."),
                "Save it again as CSV UTF-8.",
            ),
            Self::UnclosedQuote => Wording::error(
                "A quotation mark opens here and never closes, which swallows the rows below.",
                "Remove it, or close it.",
            ),
            Self::FixedWidth => Wording::error(
                "This looks like a fixed-width scanner file.",
                "Give its columns in itemwise.toml, as in fixed_width = { id = [1, 9], answers = \
                 [11, 50] }.",
            ),
            Self::Empty => Wording::error(
                "The file is empty.",
                "Export or save it again, or delete it.",
            ),
            Self::NotText => Wording::error(
                "The file is neither a workbook nor readable text; it may be damaged.",
                "Save it again as xlsx, or as CSV UTF-8.",
            ),
            Self::UnsupportedWorkbook => Wording::error(
                "This kind of workbook cannot be read.",
                "Save it as xlsx or CSV.",
            ),
            Self::UnreadableWorkbook => Wording::error(
                "The workbook cannot be opened: it is damaged, incomplete or protected by a \
                 password.",
                "If it is still being saved or copied, run again. Otherwise remove any password, \
                 and save it again from a spreadsheet program.",
            ),
            Self::LaterSheetUnread => Wording::warning(
                "This sheet is not read, as only the file's first is.",
                "If its rows should count, move them to the first.",
            ),
            Self::KeySheetOutranked => Wording::note(
                "This sheet looks like a key, but is not used, as the answers have their own.",
                "To use it, name it Key.",
            ),
            Self::PastLimit { limit, what } => Wording::error(
                format!("This is past the limit of {} {what}.", grouped(limit)),
                "Remove what is not part of the test, such as stray cells far from the table, or \
                 split the file. CSV has the highest limits.",
            ),
            Self::TwoKeySheets => Wording::error(
                "Two sheets are named as the key.",
                "Keep one. If this one corrects the other, name it Corrections.",
            ),
            Self::KeySheetWithoutAnswers => Wording::warning(
                "This sheet of keys belongs to no sheet of answers, so it is not used.",
                "Name it Key, or after its answers' sheet, as in \"Week 1 key\".",
            ),
            Self::MarksSheetUnused => Wording::error(
                "This sheet seems to hold marks for written work, and nothing says whether they \
                 count.",
                "If they do, move its column beside the answers, with its points in the heading, \
                 as in Essay /10.",
            ),
            Self::SheetPassedOver => Wording::note(
                "This sheet was passed over: it does not look like answers.",
                "If it is the key, name it Key, or Corrections if it changes one. If it is a \
                 test, head its columns student, Q1, Q2 and so on.",
            ),
            Self::CellsOutOfOrder => Wording::error(
                "The sheet's cells are stored out of order.",
                "Open it in a spreadsheet program and save it again.",
            ),
        }
    }
}
