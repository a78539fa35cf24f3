//! A plain table whose rows and columns are in doubt.

use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::{capitalised, counted};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "plan.")]
pub enum PlanProblem {
    FallbackId {
        heading: String,
    },
    RowsStopEarly,
    ShortRow,
    LongRow,
    RowStartsEarly,
    TooManyAnswers {
        length: usize,
        count: usize,
    },
    TooFewAnswers {
        length: usize,
        count: usize,
    },
    UnlabelledNumbers {
        line: &'static str,
    },
    SeveralLinesNamed {
        setting: &'static str,
    },
    UnknownOrientation,
    SecondTable,
    NoStudents,
    ShiftedKey {
        distance: usize,
        line: &'static str,
        is_early: bool,
    },
    RepeatedHeading {
        line: &'static str,
    },
    SecondListWithOwnKey {
        purpose: &'static str,
    },
    RowsDisagree {
        purpose: &'static str,
    },
    AnswersTurnedIntoNumber,
    KeyedGroup {
        lines: String,
    },
    KeyedNumber {
        lines: String,
    },
    UnnumberedScores {
        lines: String,
    },
    UnkeyedNumbers {
        lines: String,
    },
    TotalAddsOtherWork {
        lines: String,
    },
    UnstatedWrittenWork {
        lines: String,
    },
    UnusedNumbers {
        lines: String,
    },
    PointsInWords,
    PenaltyInWords,
    PointsTwice,
    MergedPoints,
    NoteOnAnItem,
    NoSuchLine {
        setting: String,
        line: &'static str,
    },
    UnlabelledVersionKey,
    AdditionToKey,
    PossibleExample,
    PossibleSummary,
    PossibleCommonestAnswers,
    TotalLeavesOut {
        lines: String,
    },
    RemarkOnStudent,
    SecondKeyLabel,
    OtherAssessment {
        lines: String,
    },
    KeyTableInSheet,
    TwoRowsEach,
    ScoresShowPoints {
        lines: String,
    },
    SubtotalShowsPoints {
        lines: String,
    },
    SubtotalHasPenalty {
        lines: String,
    },
    IdsRepeatAcrossGroups {
        lines: String,
    },
}

impl Problem for PlanProblem {
    fn wording(self) -> Wording {
        match self {
            Self::FallbackId { heading } => Wording::warning(
                format!(
                    "Some students lack the usual ID, so the marks file goes by \"{}\" for \
                     everyone.",
                    heading
                ),
                "Match on that when you upload it, or fill in the missing IDs.",
            ),
            Self::RowsStopEarly => Wording::warning(
                "Some rows, such as this one, stop early. Their last items are counted as omitted.",
                "If an answer in the middle was left out, put an empty cell in its place.",
            ),
            Self::ShortRow => Wording::warning(
                "This row has fewer cells than the others, so its answers may be under the wrong \
                 items. The mark is withheld.",
                "Give it a cell for every item, empty where there is no answer.",
            ),
            Self::LongRow => Wording::error(
                "This row runs past the last heading, so its answers may be under the wrong items.",
                "Move the row's answers back under their items; in CSV, put a name with a comma \
                 in quotes. If this column is an item, give it a heading and a key.",
            ),
            Self::RowStartsEarly => Wording::warning(
                "This row's answers seem to start one cell early. The mark is withheld.",
                "Move them under their items, or put - for the last item if it has no answer.",
            ),
            Self::TooManyAnswers { length, count } => Wording::error(
                format!("There are {length} answers here for {count} items."),
                "Give one character for each item, with - for no answer.",
            ),
            Self::TooFewAnswers { length, count } => Wording::warning(
                format!(
                    "There are only {length} answers here for {count} items, and nothing says \
                     which are missing. The mark is withheld."
                ),
                "Put - for each item with no answer.",
            ),
            Self::UnlabelledNumbers { line } => Wording::error(
                format!(
                    "This {} has a number for each item, and no label that is known.",
                    line
                ),
                "",
            ),
            Self::SeveralLinesNamed { setting } => Wording::error(
                format!("{setting} names more than one."),
                "Name one in itemwise.toml.",
            ),
            Self::UnknownOrientation => Wording::error(
                "Nothing shows whether the headings are students or items.",
                "",
            ),
            Self::SecondTable => Wording::error(
                "Another table, with other headings, seems to start here.",
                "If it has more items of the same test, move its columns beside the others. If it \
                 is another test, give it a sheet of its own.",
            ),
            Self::NoStudents => Wording::error(
                "There are no students under the header.",
                "Add a row for each student, or export the results again after the test.",
            ),
            Self::ShiftedKey {
                distance,
                line,
                is_early,
            } => Wording::error(
                format!(
                    "The key seems to start {} too {}.",
                    counted(distance, line),
                    if is_early { "early" } else { "late" }
                ),
                "Move it so that each letter stands with its item, and nothing else beside them.",
            ),
            Self::RepeatedHeading { line } => Wording::error(
                format!("Two {line}s have the same heading."),
                "Give each item its own heading, and put all the students in one list. If one of \
                 the two is no item, name it under ignore_columns in itemwise.toml.",
            ),
            Self::SecondListWithOwnKey { purpose } => Wording::error(
                format!("Two {purpose} rows disagree."),
                "Each seems to be for the students below it. Put each key, with its students, on \
                 a sheet of its own. If instead each student has a second row of scores, delete \
                 those rows.",
            ),
            Self::RowsDisagree { purpose } => Wording::error(
                format!("Two {purpose} rows disagree."),
                "If one corrects the other, copy its changes into the first and delete it. If \
                 they are for different versions, give each its version in a column headed \
                 version.",
            ),
            Self::AnswersTurnedIntoNumber => Wording::error(
                "The spreadsheet has taken these answers for a number or a formula, and they are \
                 lost.",
                "Format the column as text and enter them again, or use the original file \
                 unopened.",
            ),
            Self::KeyedGroup { lines } => Wording::error(
                format!(
                    "{} has an entry in the key row, but may describe the students.",
                    capitalised(&lines)
                ),
                "",
            ),
            Self::KeyedNumber { lines } => Wording::error(
                format!(
                    "{} has a number in the key row, but is not headed like an item.",
                    capitalised(&lines)
                ),
                "",
            ),
            Self::UnnumberedScores { lines } => Wording::error(
                format!(
                    "{} holds 0 and 1 as the items do, but is not numbered with them.",
                    capitalised(&lines)
                ),
                "",
            ),
            Self::UnkeyedNumbers { lines } => Wording::error(
                format!(
                    "{} is numbered like an item, but holds numbers and has neither key nor \
                     points.",
                    capitalised(&lines)
                ),
                "",
            ),
            Self::TotalAddsOtherWork { lines } => Wording::error(
                format!(
                    "This total adds {lines} to the items, and nothing says whether that counts."
                ),
                "",
            ),
            Self::UnstatedWrittenWork { lines } => Wording::error(
                format!("Nothing says that the numbers in {lines} count, or what they are out of."),
                "",
            ),
            Self::UnusedNumbers { lines } => Wording::warning(
                format!("Nothing says that the numbers in {lines} count, or what they are out of."),
                "",
            ),
            Self::PointsInWords => Wording::error(
                "This gives the items' points in words, which cannot be read with certainty.",
                "Add a row headed POINTS, or give them in the key table.",
            ),
            Self::PenaltyInWords => Wording::error(
                "This seems to say that wrong answers lose points.",
                "If so, set scoring in itemwise.toml. It is for each point of an item: scoring = \
                 { wrong = -0.25 } takes off a quarter of its points. Where the items have no \
                 points, scoring = { correct = 4, wrong = -1 } gives 4 and takes off 1.",
            ),
            Self::MergedPoints => Wording::error(
                "These points are in merged cells, and may be for each item or for all of them \
                 together.",
                "Unmerge the cells, and give each item its own points.",
            ),
            Self::PointsTwice => Wording::error(
                "The items' points and correct in the scoring rule are the same, and would be \
                 multiplied.",
                "Leave out correct, and give wrong as a share of an item's points: a loss of 1 on \
                 an item of 4 is scoring = { wrong = -0.25 }.",
            ),
            Self::NoteOnAnItem => Wording::error(
                "This note may change how an item is marked.",
                "If so, say it in the key: DROP leaves an item out, ALL gives everyone its \
                 points, and A|C accepts either. Weights go in a row headed POINTS.",
            ),
            Self::NoSuchLine { setting, line } => Wording::error(
                format!(
                    "{setting} names a {line}, but no single one that holds anything is called \
                     that."
                ),
                format!("Correct it in itemwise.toml. `itemwise check` lists each {line}."),
            ),
            Self::UnlabelledVersionKey => Wording::error(
                "This row seems to be another version's key: the students below it resemble it \
                 more than the key.",
                "Label each key row KEY, and give the key rows and the students a column headed \
                 version.",
            ),
            Self::AdditionToKey => Wording::error(
                "This row under the key has a few answers, and no student's ID.",
                "If they are also right, write them in the key row, as in A|C, and delete this \
                 one.",
            ),
            Self::PossibleExample => Wording::error(
                "This row has a word where the others have a number, and may be an example.",
                "",
            ),
            Self::PossibleCommonestAnswers => Wording::error(
                "This last row has no name like the others, and has each item's commonest answer.",
                "",
            ),
            Self::IdsRepeatAcrossGroups { lines } => {
                Wording::warning(format!("Many IDs are repeated, but differ in {lines}."), "")
            }
            Self::TotalLeavesOut { lines } => Wording::error(
                format!("There are points in {lines}, but the file's total leaves them out."),
                "",
            ),
            Self::RemarkOnStudent => Wording::error(
                "This remark may change a student's mark.",
                "If so, give the change in the adjustments table, and delete it here.",
            ),
            Self::SecondKeyLabel => Wording::error(
                "This row has no student's ID, and is labelled as a key beside another.",
                "If they are for different versions, label each KEY, and give the key rows and \
                 the students a column headed version.",
            ),
            Self::OtherAssessment { lines } => Wording::error(
                format!(
                    "The points in {lines} may be for other work than this test, or not final."
                ),
                "",
            ),
            Self::KeyTableInSheet => Wording::error(
                "A list of keys seems to stand on the same sheet as the answers.",
                "Cut it, with its headings, and paste it on a sheet named Key or in a key table.",
            ),
            Self::TwoRowsEach => Wording::error(
                "Every second row has answers or scores and no student, so each student seems to \
                 have two rows.",
                "If the second goes on with further items, put those beside the first. If it only \
                 scores the first, delete it.",
            ),
            Self::ScoresShowPoints { lines } => Wording::error(
                format!(
                    "The scores in {lines} are not all 1, and nothing else gives the items' \
                     points."
                ),
                "Add a row headed POINTS, or give them in the key table.",
            ),
            Self::SubtotalShowsPoints { lines } => Wording::error(
                format!(
                    "The subtotal in {lines} does not give 1 for each of its items, and nothing \
                     else gives their points."
                ),
                "Add a row headed POINTS, or give them in the key table.",
            ),
            Self::SubtotalHasPenalty { lines } => Wording::error(
                format!("The subtotal in {lines} takes points off for wrong answers."),
                "If the marks should too, set scoring in itemwise.toml, as in scoring = { wrong = \
                 -0.25 }.",
            ),
            Self::PossibleSummary => Wording::error(
                "This row has no name like the others, and may be the class's highest or mean \
                 scores.",
                "",
            ),
        }
    }
}
