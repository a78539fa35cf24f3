//! The output folder and the reports in it.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::{agreeing, counted, some_of};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "output.")]
pub enum OutputProblem {
    NoTemplates,
    InvalidEpoch,
    FolderUnusable {
        error: String,
    },
    InputInsideOutput,
    FolderInUse,
    NameClash,
    NotTypeset,
    MissingGlyphs,
    FolderOfOtherInput {
        input: String,
    },
    Unwritable {
        error: String,
    },
    OutdatedInPlace {
        error: String,
    },
    EditedFileKept,
    MarksChanged {
        marks: usize,
        decisions: usize,
        reason: String,
        list: String,
    },
    Superseded {
        outputs: Vec<String>,
    },
    IdsGuarded {
        ids: usize,
    },
    SharedAddresses {
        students: usize,
    },
    StillOpen {
        error: String,
    },
}

impl Problem for OutputProblem {
    fn wording(self) -> Wording {
        match self {
            Self::NoTemplates => Wording::error(
                "The templates folder holds no .typ files.",
                "`itemwise init DIR --templates` writes a copy to edit.",
            ),
            Self::InvalidEpoch => Wording::error(
                "This is not a number of seconds since 1970.",
                "Correct it, or unset it.",
            ),
            Self::FolderUnusable { error } => Wording::error(
                format!("The output folder cannot be used: {error}."),
                "Check its permissions and the disk's space, or give another with --out.",
            ),
            Self::InputInsideOutput => Wording::error(
                "The input is inside the output folder, where reports could take its place.",
                "Give another folder with --out.",
            ),
            Self::FolderInUse => Wording::error(
                "Another run is using this output folder.",
                "Try again when it has finished.",
            ),
            Self::NameClash => Wording::error(
                "Two inputs would have reports of this name.",
                "Rename one of the files or sheets.",
            ),
            Self::NotTypeset => Wording::error(
                "The PDF could not be typeset.",
                "Check the logo and the templates that itemwise.toml names.",
            ),
            Self::MissingGlyphs => Wording::warning(
                "No font on this machine has some of the characters, which print as boxes.",
                "Install one that does, such as Noto Sans, and run with --force.",
            ),
            Self::FolderOfOtherInput { input } => Wording::error(
                format!("The output folder holds the reports of another input, {input}."),
                "Give another folder with --out. If the input has only moved, delete \
                 .itemwise/owner.json in the output folder.",
            ),
            Self::Unwritable { error } => Wording::error(
                format!("This output could not be written: {error}."),
                "Close it if it is open in another program, check the disk's space and \
                 permissions, and run again.",
            ),
            Self::OutdatedInPlace { error } => Wording::error(
                format!("This output is out of date, and could not be moved aside: {error}."),
                "Do not upload it or send it. Close it, and run again.",
            ),
            Self::EditedFileKept => Wording::warning(
                "No record shows that this file is as itemwise wrote it, so it is kept under \
                 another name.",
                "Take what you need from it, and delete it.",
            ),
            Self::MarksChanged {
                marks,
                decisions,
                reason,
                list,
            } => Wording::warning(
                format!(
                    "{} changed since the last run{}. Cause: {reason}.",
                    counted(marks, "mark"),
                    if decisions > 0 {
                        format!(", with {}", counted(decisions, "pass decision"))
                    } else {
                        String::new()
                    }
                ),
                format!("{list} lists them. Upload the marks again if you already have."),
            ),
            Self::Superseded { outputs } => Wording::warning(
                format!(
                    "Out of date, and moved to a dated folder of this name: {}.",
                    some_of(outputs, 6)
                ),
                "Their input has failed, gone or changed. Withdraw any copy that has been \
                 uploaded or sent.",
            ),
            Self::StillOpen { error } => Wording::error(
                format!(
                    "This is open to more people than its input now is, and could not be closed \
                     to them: {error}."
                ),
                "Close it if it is open in another program, or change its permissions yourself, \
                 and run again.",
            ),
            Self::SharedAddresses { students } => Wording::warning(
                format!(
                    "{} an email address with another, so the index of the feedback gives them \
                     none.",
                    agreeing(students, "student shares", "students share")
                ),
                "Correct the address in the roster, or in the answers if there is no roster.",
            ),
            Self::IdsGuarded { ids } => Wording::warning(
                format!(
                    "{} as a formula in a spreadsheet, so the marks file has an apostrophe in \
                     front.",
                    agreeing(ids, "ID would run", "IDs would run")
                ),
                "Correct the ID if it is a mistake. Otherwise enter that mark by hand.",
            ),
        }
    }
}
