//! The arguments and files of the smaller commands.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "command.")]
pub enum CommandProblem {
    NothingAnswered,
    SeveralOptionCounts,
    StudentNotFound,
    NotOneTest { tests: usize },
    Unwritable { error: String },
    ExampleExists,
    PanelExists,
}

impl Problem for CommandProblem {
    fn wording(self) -> Wording {
        match self {
            Self::NothingAnswered => Wording::error(
                "With nothing answered there is no score: a blank sheet is an absence.",
                "Give the numbers correct and incorrect.",
            ),
            Self::SeveralOptionCounts => Wording::error(
                "One student's score takes one number of options.",
                "Give one, or add --table.",
            ),
            Self::NotOneTest { tests } => Wording::error(
                format!(
                    "This holds {}, and not one.",
                    crate::text::counted(tests, "test")
                ),
                "Give each test by itself, or run a folder that has the file.",
            ),
            Self::StudentNotFound => Wording::error(
                "No such student is in this file.",
                "Give the ID as it stands there, leading zeros included, or the email or full \
                 name.",
            ),
            Self::Unwritable { error } => Wording::error(
                format!("This could not be written: {error}."),
                "Check the folder's permissions and the disk's space.",
            ),
            Self::PanelExists => Wording::error(
                "The panel's workbook is there already.",
                "Fill it in, or delete it for a new one.",
            ),
            Self::ExampleExists => Wording::error(
                "This exists already, and nothing was written.",
                "Give another folder.",
            ),
        }
    }
}
