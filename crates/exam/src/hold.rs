//! Why a mark is withheld.

use serde::{Deserialize, Serialize};
use wording::hold::{self, HoldWords};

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
    MissingPart,
    UnclearSections,
    NoCut,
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
                | Self::MissingPart
        )
    }

    pub fn words(self) -> HoldWords {
        match self {
            Self::DuplicateId => hold::DUPLICATE_ID,
            Self::NoId => hold::NO_ID,
            Self::DisputedId => hold::DISPUTED_ID,
            Self::NoKey => hold::NO_KEY,
            Self::OtherVersion => hold::OTHER_VERSION,
            Self::UnkeyedGroup => hold::UNKEYED_GROUP,
            Self::Unreadable => hold::UNREADABLE,
            Self::Ungraded => hold::UNGRADED,
            Self::OverMaximum => hold::OVER_MAXIMUM,
            Self::CutShort => hold::CUT_SHORT,
            Self::TotalDiffers => hold::TOTAL_DIFFERS,
            Self::UnclearCode => hold::UNCLEAR_CODE,
            Self::UnknownOrder => hold::UNKNOWN_ORDER,
            Self::HiddenAnswer => hold::HIDDEN_ANSWER,
            Self::UnknownMaximum => hold::UNKNOWN_MAXIMUM,
            Self::UnstatedRule => hold::UNSTATED_RULE,
            Self::Attempts => hold::ATTEMPTS,
            Self::InferredOptions => hold::INFERRED_OPTIONS,
            Self::UnknownPoints => hold::UNKNOWN_POINTS,
            Self::MissingPart => hold::MISSING_PART,
            Self::UnclearSections => hold::UNCLEAR_SECTIONS,
            Self::NoCut => hold::NO_CUT,
            Self::NoScore => hold::NO_SCORE,
            Self::TestMark => hold::TEST_MARK,
            Self::UnclearPart => hold::UNCLEAR_PART,
            Self::NotCombined => hold::NOT_COMBINED,
            Self::OtherId => hold::OTHER_ID,
        }
    }
}
