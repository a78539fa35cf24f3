use wording::purpose;

use crate::Private;

/// A row of the input that is not a scored student.
#[derive(Clone, Debug, PartialEq)]
pub struct SetAside {
    /// From 1, as in a spreadsheet.
    pub row: u32,
    pub id: Private,
    pub reason: Aside,
}

/// What such a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    AboveHeader,
    Description,
    Ignored,
    RepeatedHeader,
    RepeatedKey,
    Summary,
    Note,
    SectionHeading,
    NoItem,
    EmptyLabels,
    Nobody,
    Unfinished,
    BlankBesideAnother,
    LaterAttempt,
    Copy,
}

impl Aside {
    /// Completes "set aside as".
    pub fn words(self) -> &'static str {
        match self {
            Self::AboveHeader => purpose::ABOVE_THE_HEADER,
            Self::Description => purpose::A_ROW_THAT_DESCRIBES_THE_ITEMS,
            Self::Ignored => purpose::A_ROW_THAT_THE_SETTINGS_IGNORE,
            Self::RepeatedHeader => purpose::A_REPEATED_HEADER,
            Self::RepeatedKey => purpose::A_REPEAT_OF_THE_KEY,
            Self::Summary => purpose::A_SUMMARY_ROW,
            Self::Note => purpose::A_NOTE,
            Self::SectionHeading => purpose::A_SECTION_HEADING,
            Self::NoItem => purpose::A_ROW_WITH_NO_ITEM,
            Self::EmptyLabels => purpose::AN_EMPTY_ROW_OF_LABELS,
            Self::Nobody => purpose::A_ROW_WITH_NO_STUDENT_AND_NO_ANSWERS,
            Self::Unfinished => purpose::AN_UNFINISHED_ATTEMPT,
            Self::BlankBesideAnother => purpose::A_BLANK_ROW_FOR_A_STUDENT_WHO_HAS_ANOTHER,
            Self::LaterAttempt => purpose::LATER_ATTEMPT,
            Self::Copy => purpose::AN_EXACT_COPY_OF_AN_EARLIER_ROW,
        }
    }
}
