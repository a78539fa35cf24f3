//! A platform's export, or a returned workbook, that is not as its maker writes it.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::counted;

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "export.")]
pub enum ExportProblem {
    LoneAnswerWorkbook,
    NotAnAnswerWorkbook,
    WorkbookOfOtherTest,
    NoAnswerWorkbooks,
    WorkbookLacksQuestions,
    BlackboardLacksColumn { name: String },
    AnswerWithoutItem,
    RowsDisagree { id: String },
    MissingAnswerRows { gaps: usize },
    PlanStatedForExport { layout: &'static str },
    LoneKeyTable,
    CanvasItemAnalysis,
    OneColumn,
    NoAnswerColumns,
    MoodleTries,
    MoodleWithoutQuestionText,
    SolutionsLost,
}

impl Problem for ExportProblem {
    fn wording(self) -> Wording {
        match self {
            Self::LoneAnswerWorkbook => Wording::error(
                "This is one student's answer workbook.",
                "Put the returned workbooks in a folder named after the test, beside its key \
                 table <test>.key.csv.",
            ),
            Self::NotAnAnswerWorkbook => Wording::error(
                "This is not an answer workbook, or its headings have been changed.",
                "Move it out of this folder, or copy the answers into a fresh workbook.",
            ),
            Self::WorkbookOfOtherTest => Wording::error(
                "This workbook is for another test.",
                "Move it to its own test's folder. A folder and its key table keep the name that \
                 the test was assembled with.",
            ),
            Self::NoAnswerWorkbooks => Wording::error(
                "The folder holds no answer workbooks.",
                "Put the returned workbooks in it.",
            ),
            Self::WorkbookLacksQuestions => Wording::error(
                "This workbook has lost some of its questions.",
                "Copy the answers into a fresh workbook.",
            ),
            Self::BlackboardLacksColumn { name } => Wording::error(
                format!("This Blackboard export lacks a column \"{name}\"."),
                "Download the results again, and leave the file unedited.",
            ),
            Self::AnswerWithoutItem => Wording::error(
                "This answer names no item.",
                "Fill in the item, or delete the row.",
            ),
            Self::RowsDisagree { id } => Wording::error(
                format!("This differs from what an earlier row says of {id}."),
                "Make them agree, or add a version column.",
            ),
            Self::MissingAnswerRows { gaps } => Wording::note(
                format!(
                    "The table has no row for {}, counted as omitted.",
                    counted(gaps, "answer")
                ),
                "If rows were lost, export it again.",
            ),
            Self::PlanStatedForExport { layout } => Wording::error(
                format!(
                    "This is read as {}, for which the settings can name only id_column and \
                     name_column.",
                    layout
                ),
                "Remove the others for this test. To have it read as a plain table, set \
                 item_columns.",
            ),
            Self::LoneKeyTable => Wording::error(
                "This is a key table with no answers beside it.",
                format!(
                    "Name it <test>.key.csv after the answer file, or set key_file in \
                     itemwise.toml. {IGNORE}"
                ),
            ),
            Self::CanvasItemAnalysis => Wording::error(
                "This is Canvas's Item Analysis, which has no students' answers.",
                format!("Export the Student Analysis instead. {IGNORE}"),
            ),
            Self::OneColumn => Wording::error(
                "The file has only one column.",
                "Save it as CSV, with commas, semicolons or tabs between the cells.",
            ),
            Self::NoAnswerColumns => Wording::error(
                "The table is not understood: none of its columns seems to hold answers.",
                format!(
                    "Name those that do in itemwise.toml, as in item_columns = [\"C:V\"], or use \
                     an export as it was downloaded. {IGNORE}"
                ),
            ),
            Self::MoodleTries => Wording::error(
                "This report has a row for each of a student's tries at a question, so no row is \
                 a whole attempt.",
                "Download it again with \"Which tries\" set to \"Last try\".",
            ),
            Self::MoodleWithoutQuestionText => Wording::warning(
                "The right answer varies within a column, so students had different questions, \
                 which are told apart only by that.",
                "Download the Responses report again with the question text.",
            ),
            Self::SolutionsLost => Wording::note(
                "A spreadsheet has dropped the leading zeros, so the solutions are lost and only \
                 the points are used.",
                "For option statistics, use nops_eval.csv as R wrote it.",
            ),
        }
    }
}

const IGNORE: &str = "To pass it over, name it under ignore in itemwise.toml.";
