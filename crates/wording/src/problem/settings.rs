//! A mistake in `itemwise.toml`.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "settings.")]
pub enum SettingsProblem {
    InvalidPattern,
    UnknownWord {
        kind: &'static str,
        word: String,
        at: String,
        nearest: String,
    },
    StrangeWord {
        kind: &'static str,
        at: String,
    },
    NotUnderstood {
        at: String,
    },
    ScaleOutOfRange {
        setting: &'static str,
    },
    OptionsOutOfRange,
    WeightOutOfRange,
    CapWithoutResit,
    ThresholdOnCkm,
    FolderSettingUnderTest,
    UnusedTestSettings,
    NamedFileOutside {
        key: &'static str,
    },
    NamedFileMissing {
        key: &'static str,
        error: String,
    },
    CkmWithSections,
    ScalingWithoutPassMark,
    ScalingOutOfOrder,
}

impl Problem for SettingsProblem {
    fn wording(self) -> Wording {
        match self {
            Self::InvalidPattern => Wording::error(
                "A pattern under ignore is not understood.",
                "Write it as in \"grades*.xlsx\".",
            ),
            Self::UnknownWord {
                kind,
                word,
                at,
                nearest,
            } => Wording::error(
                format!("There is no {kind} \"{word}\"{at}."),
                format!("Did you mean \"{nearest}\"?"),
            ),
            Self::StrangeWord { kind, at } => Wording::error(
                format!("There is no such {kind}{at}."),
                "Remove it, or see the manual's page on settings.",
            ),
            Self::NotUnderstood { at } => Wording::error(
                format!("The setting{at} is not understood."),
                "Correct it. Text goes in quotes, as in pass_mark = \"50%\", and lists in \
                 brackets.",
            ),
            Self::ScaleOutOfRange { setting } => Wording::error(
                format!("{setting} must be above 0, and at most 100,000."),
                "Correct it.",
            ),
            Self::OptionsOutOfRange => {
                Wording::error("options must be from 2 to 26.", "Correct it.")
            }
            Self::WeightOutOfRange => {
                Wording::error("weight must be a number from 0 up.", "Correct it.")
            }
            Self::CapWithoutResit => Wording::error(
                "resit_cap is set for a test that has no resit_of.",
                "Name the test that it is a resit of.",
            ),
            Self::ThresholdOnCkm => Wording::error(
                "A CKM score is not a percentage mark, and cannot be held against pass_mark or \
                 grades: with four options, all wrong gives 42%.",
                "Choose another scoring, or remove the pass mark. CKM is in the reports either \
                 way.",
            ),
            Self::FolderSettingUnderTest => Wording::error(
                "ignore, course and course_mark apply to a folder, and stand under a [tests] \
                 heading.",
                "Move them above the first heading.",
            ),
            Self::UnusedTestSettings => Wording::warning(
                "A heading under [tests] names no test, so its settings are not used.",
                "Give the answer file's name without its ending.",
            ),
            Self::NamedFileOutside { key } => Wording::error(
                format!("{key} names a file outside the input folder."),
                "Copy the file into the input folder, and name it from this settings file's \
                 folder.",
            ),
            Self::NamedFileMissing { key, error } => Wording::error(
                format!("The file that {key} names cannot be found: {error}."),
                "Name it from this settings file's folder.",
            ),
            Self::CkmWithSections => Wording::error(
                "A CKM score is of the whole test, so it cannot be used with sections.",
                "Choose another scoring, or remove the sections.",
            ),
            Self::ScalingWithoutPassMark => Wording::error(
                "pass_becomes and lowest need a pass mark, and lowest needs pass_becomes.",
                "Set pass_mark, and pass_becomes to the mark that it is to become.",
            ),
            Self::ScalingOutOfOrder => Wording::error(
                "pass_becomes must be above lowest and below out_of.",
                "Set all that you need, as in lowest = 1, pass_becomes = 5.5 and out_of = 10.",
            ),
        }
    }
}
