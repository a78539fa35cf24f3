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
            Self::AboveHeader => "above the header",
            Self::Description => "a row that describes the items",
            Self::Ignored => "a row that the settings ignore",
            Self::RepeatedHeader => "a repeated header",
            Self::RepeatedKey => "a repeat of the key",
            Self::Summary => "a summary row",
            Self::Note => "a note",
            Self::SectionHeading => "a section heading",
            Self::NoItem => "a row with no item",
            Self::EmptyLabels => "an empty row of labels",
            Self::Nobody => "a row with no student and no answers",
            Self::Unfinished => "an unfinished attempt",
            Self::BlankBesideAnother => "a blank row for a student who has another",
            Self::LaterAttempt => "a later attempt, which can give the mark but enters no statistic",
            Self::Copy => "an exact copy of an earlier row",
        }
    }
}
