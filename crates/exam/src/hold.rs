use serde::{Deserialize, Serialize};

/// Why a mark is withheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    DuplicateId,
    NoId,
    DisputedId,
    NoKey,
    OtherVersion,
    UnkeyedGroup,
    Unreadable,
    Ungraded,
    OverMaximum,
    CutShort,
    TotalDiffers,
    UnclearCode,
    Attempts,
    UnknownOrder,
    HiddenAnswer,
    UnknownMaximum,
    UnstatedRule,
    InferredOptions,
    UnknownPoints,
    NoScore,
    TestMark,
    UnclearPart,
    NotCombined,
    OtherId,
}

impl Hold {
    /// Whether the cause lies in the student's own row, and not in the test or its settings.
    pub fn is_about_a_row(self) -> bool {
        matches!(
            self,
            Self::DuplicateId
                | Self::NoId
                | Self::DisputedId
                | Self::NoKey
                | Self::OtherVersion
                | Self::UnkeyedGroup
                | Self::Unreadable
                | Self::Ungraded
                | Self::OverMaximum
                | Self::CutShort
                | Self::TotalDiffers
                | Self::UnclearCode
        )
    }

    pub fn cause(self) -> &'static str {
        match self {
            Self::DuplicateId => "different rows share one ID",
            Self::NoId => "the row has no student ID",
            Self::DisputedId => "on the roster, the row's ID is one student's and its name or email another's",
            Self::NoKey => "the version is missing or has no key",
            Self::OtherVersion => "the answers fit another version's key far better",
            Self::UnkeyedGroup => "the group seems to have sat a version with no key",
            Self::Unreadable => "an answer cannot be read with certainty",
            Self::Ungraded => "an answer still awaits grading",
            Self::OverMaximum => "an answer has more points than its item is worth",
            Self::CutShort => "the file seems to stop in the middle of this student's answers",
            Self::TotalDiffers => "the file's own totals do not follow from the answers as they were read",
            Self::UnclearCode => "an answer is a code that may mean omitted or wrong, which the scoring tells apart",
            Self::UnknownOrder => "the dates do not show which attempt came first",
            Self::HiddenAnswer => "rescoring needs what an answer earned, which the export does not show",
            Self::UnknownMaximum => "the scale needs what the items are out of, which the file does not say",
            Self::UnstatedRule => "the file's own totals take points off for wrong answers, and no scoring is set",
            Self::Attempts => "there are several finished attempts",
            Self::InferredOptions => "the scoring method needs the number of options, which was only inferred",
            Self::UnknownPoints => "the export has no points for each item, and those in use do not give its totals",
            Self::NoScore => "the scoring method gives these answers no score",
            Self::TestMark => "the mark of one of its tests is withheld or missing",
            Self::UnclearPart => "it is not clear how one of its tests counts",
            Self::NotCombined => "a test that counts does not seem to have the same students as the others",
            Self::OtherId => "some of the student's results may stand under another ID, or none",
        }
    }

    /// The one thing to do.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::DuplicateId => "Correct the ID that is wrong, or delete the row that should not count.",
            Self::NoId => "Fill in the student's ID.",
            Self::DisputedId => "Correct the ID, the name or the email, in the answers or the roster.",
            Self::NoKey => "Correct the student's version, or add that version's key to the key table.",
            Self::OtherVersion => {
                "Check the paper, then state its version in the adjustments table (item \"version\")."
            }
            Self::UnkeyedGroup => {
                "Add that version's key or, if all sat one paper, set same_paper = true in itemwise.toml."
            }
            Self::Unreadable => "Correct the cell, or give the answer in the adjustments table.",
            Self::Ungraded => {
                "Give its points, even if 0, in the adjustments table; or enter them and save or export again. If a \
                 blank means 0, set omit_codes = [\"\"]."
            }
            Self::OverMaximum => "Correct the cell, or the item's points.",
            Self::CutShort => "Export or copy the file again, or give that row a cell for every column.",
            Self::TotalDiffers => {
                "Check the key, the points and the versions against `itemwise check`. A single student's mark is \
                 released by an adjustment."
            }
            Self::UnclearCode => "Name the code under omit_codes or wrong_codes in itemwise.toml.",
            Self::UnknownOrder => "Export it in English, or write the dates year first; or set attempt = \"best\".",
            Self::HiddenAnswer => {
                "Give that item's points for each student in the adjustments table, or use an export that has each \
                 item's points."
            }
            Self::UnknownMaximum => "Give each item's points in a POINTS row or the key table.",
            Self::UnstatedRule => "Set scoring in itemwise.toml.",
            Self::Attempts => "Set attempt = \"first\", \"last\" or \"best\" in itemwise.toml.",
            Self::InferredOptions => {
                "State it in itemwise.toml, as in options = 4, or in an OPTIONS row or the key table."
            }
            Self::UnknownPoints => {
                "In the key table, give each item's points and key as the platform had them, and any correction in a \
                 row below. Where answers had part marks, use an export that has each item's points."
            }
            Self::NoScore => "Choose another scoring in itemwise.toml.",
            Self::TestMark => "Settle that test first.",
            Self::UnclearPart => "Follow the warning about that test.",
            Self::NotCombined => {
                "Check the IDs. If the tests use different kinds, add a roster that has both. If the IDs are right, \
                 set course = true in itemwise.toml."
            }
            Self::OtherId => "Correct the ID in that test. If they are different people, make their names differ.",
        }
    }
}
