//! The input folder and the files in it.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "input.")]
pub enum InputProblem {
    InputUnopenable { error: String },
    UnreadableEntry { error: String },
    LinkLoop,
    UnreadableFile { error: String },
    NotAFile,
    ChangedWhileRead,
    BelowFaultySettings,
    BesideStrayChanges,
    Panic,
    StrayChanges { kind: &'static str },
    StrayCompanion { kind: &'static str },
    NoAnswerFiles,
    NotAnAnswerFile,
    RivalCompanions { kind: &'static str },
    RivalAdjustments,
    ChangedDuringRun,
    NoLongerATable,
    SettingsLeftBehind,
    LostLastStudents { students: usize },
    NamedAfterStudent,
}

impl Problem for InputProblem {
    fn wording(self) -> Wording {
        match self {
            Self::InputUnopenable { error } => Wording::error(
                format!("The input cannot be opened: {error}."),
                "Check the path, and that its drive is mounted.",
            ),
            Self::UnreadableEntry { error } => Wording::error(
                format!("This cannot be read: {error}."),
                "Check its permissions or its link, or name it under ignore in itemwise.toml.",
            ),
            Self::LinkLoop => Wording::note(
                "This link leads back to a folder above it, and is passed over.",
                "",
            ),
            Self::UnreadableFile { error } => Wording::error(
                format!("The file cannot be read: {error}."),
                "Check that it exists, and that this user may read it.",
            ),
            Self::NotAFile => Wording::error("This is not a file.", "Name a file."),
            Self::ChangedWhileRead => Wording::error(
                "The file changed while it was being read.",
                "Run again once it has been saved.",
            ),
            Self::BelowFaultySettings => Wording::error(
                "This was not read, as a settings file that applies to it has an error.",
                "Correct that file.",
            ),
            Self::BesideStrayChanges => Wording::error(
                "This was not read, as a table of changes beside it belongs to no test and may be \
                 meant for this one.",
                "Name that file after its test, or name it under ignore in itemwise.toml.",
            ),
            Self::SettingsLeftBehind => Wording::error(
                "This test has been renamed, and its settings still go by its old name.",
                "Change the name under [tests] in itemwise.toml too, or delete those settings.",
            ),
            Self::LostLastStudents { students } => Wording::error(
                format!(
                    "The last {students} students who had marks have gone from this file, so it \
                     may be cut short."
                ),
                "Save or copy it again. If they were taken out on purpose, run once with --force.",
            ),
            Self::Panic => Wording::error(
                "itemwise failed unexpectedly on this file.",
                "If the file opens in a spreadsheet program, this is a fault in itemwise: please \
                 report it. Saving the file again as CSV may get round it.",
            ),
            Self::StrayChanges { kind } => Wording::error(
                format!("This {kind} belongs to no test, so it is not used."),
                "Name it after the answer file, as topic-1.xlsx has topic-1.key.csv and \
                 topic-1.adjustments.csv; or name it under ignore in itemwise.toml.",
            ),
            Self::StrayCompanion { kind } => Wording::warning(
                format!("This {kind} belongs to no test, so it is not used."),
                "Name it after the answer file, as topic-1.xlsx has topic-1.key.csv and \
                 topic-1.adjustments.csv; or name it under ignore in itemwise.toml.",
            ),
            Self::NoAnswerFiles => Wording::error(
                "There are no answer files here.",
                "Check the path, and that its drive is mounted. `itemwise init` makes an example.",
            ),
            Self::NotAnAnswerFile => Wording::error(
                "There are no answer files here.",
                "Give an xlsx, xls, ods or csv file of answers, not its key table, and check that \
                 ignore does not name it.",
            ),
            Self::RivalCompanions { kind } => Wording::error(
                format!("There is more than one {kind} for this test."),
                "Keep one.",
            ),
            Self::RivalAdjustments => Wording::error(
                "There is more than one adjustments table for this test.",
                "Put their rows in one.",
            ),
            Self::NoLongerATable => Wording::error(
                "This file has had marks, and now holds no table of answers.",
                "Restore it. If it is no longer a test, delete it or name it under ignore in \
                 itemwise.toml.",
            ),
            Self::NamedAfterStudent => Wording::error(
                "This test is named after its student, and a test's name is printed in shared \
                 reports.",
                "Rename the file, sheet or folder. If it is a late sitting of another test, move \
                 its rows into that test.",
            ),
            Self::ChangedDuringRun => Wording::error(
                "The file changed during the run, so what depends on it was not written.",
                "Run again.",
            ),
        }
    }
}
