//! What shows only once the answers are scored, or a course's tests are joined.

use crate::hold::{self, HoldWords};
use strum::{IntoStaticStr, VariantNames};

use super::{Problem, Wording};
use crate::text::{agreeing, counted, decimal, grouped, some_of};

#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", prefix = "mark.")]
pub enum MarkProblem {
    NamesClash {
        name: String,
        ids: usize,
    },
    NameUnderTwoIds {
        names: usize,
    },
    CopiedRows {
        rows: usize,
    },
    NobodyToScore,
    Anonymous,
    UnknownMaximum,
    MissingFromAnswers {
        students: usize,
    },
    NotOnRoster {
        students: usize,
    },
    Regraded {
        answers: usize,
        credited: usize,
    },
    LaterAttemptsSetAside {
        later: usize,
    },
    NoGroupColumn {
        column: String,
        most_groups: usize,
    },
    TotalsHavePenalty {
        penalty: f64,
    },
    ResitOfNothing {
        test: String,
    },
    ResitCapAboveFullMarks {
        test: String,
    },
    TwinTests {
        test: String,
    },
    SatByFew {
        test: String,
    },
    Withheld {
        marks: usize,
        why: HoldWords,
    },
    CourseMarksWithheld {
        marks: usize,
        why: HoldWords,
    },
    IdsAreRowNumbers {
        tests: Vec<String>,
    },
    FewStudentsInCommon {
        tests: Vec<String>,
    },
    OddPassMark {
        pass_mark: String,
        out_of: f64,
    },
    HiddenItems {
        items: Vec<String>,
    },
    KeyNotInferred {
        items: Vec<String>,
    },
    GroupNearChance,
    TotalsDifferFromStatedPoints {
        rows: usize,
        tested: usize,
    },
    TotalsDifferFromEqualPoints {
        rows: usize,
        tested: usize,
    },
    TotalsDifferAndStand {
        rows: usize,
        tested: usize,
    },
    StrayTotals {
        rows: usize,
        tested: usize,
    },
    TotalsFitAnotherKey {
        rows: usize,
        tested: usize,
        item: String,
    },
    TotalsRefuteReading {
        rows: usize,
        tested: usize,
    },
    UnknownSection {
        section: String,
    },
    SectionWithoutWeight {
        section: String,
    },
    ItemsWithoutSection {
        items: Vec<String>,
    },
    TooManySections,
    OddSectionPassMark {
        section: String,
        pass_mark: String,
        points: String,
    },
    MisspeltSection {
        section: String,
        meant: String,
    },
    NoPanel,
    UnratedItems {
        items: Vec<String>,
    },
    ChanceUnknown {
        items: Vec<String>,
    },
    CutWaitsForMarks,
    NoErrorOfMeasurement,
    CutOutOfRange {
        cut: String,
        total: String,
    },
    PassMarkAfterDrop {
        pass_mark: String,
        before: String,
        after: String,
    },
    ExcusedStranger {
        students: usize,
    },
}

impl Problem for MarkProblem {
    fn wording(self) -> Wording {
        match self {
            Self::NamesClash { name, ids } => Wording::warning(
                format!(
                    "{name} is not combined with the other tests: {} another name there.",
                    agreeing(ids, "ID has", "IDs have")
                ),
                "Correct the ID or the name. If they are the same people, set course = true in \
                 itemwise.toml.",
            ),
            Self::NameUnderTwoIds { names } => Wording::warning(
                format!(
                    "{} under two IDs that never sat the same test.",
                    agreeing(names, "name stands", "names stand")
                ),
                hold::OTHER_ID.remedy,
            ),
            Self::CopiedRows { rows } => Wording::warning(
                format!(
                    "{} an exact copy of another with the same ID, and counted once.",
                    agreeing(rows, "row is", "rows are")
                ),
                "Delete the copy, or correct its ID if it is another student's.",
            ),
            Self::NobodyToScore => Wording::error(
                "Nobody has answers that can be scored.",
                "Check that this is the file with the answers, and that each version has a key.",
            ),
            Self::Anonymous => Wording::warning(
                "Nothing says who the students are, so they go by their rows and the marks file \
                 is empty.",
                "Add a column of IDs, or name it under id_column in itemwise.toml.",
            ),
            Self::UnknownMaximum => Wording::warning(
                "Nothing says what the marked items are out of, so each is taken to be worth the \
                 most that anyone earned.",
                hold::UNKNOWN_MAXIMUM.remedy,
            ),
            Self::MissingFromAnswers { students } => Wording::warning(
                format!(
                    "{} on the roster but not in the answers.",
                    agreeing(students, "student is", "students are")
                ),
                "They are listed as absent, with no mark. Check that no paper was lost.",
            ),
            Self::NotOnRoster { students } => Wording::warning(
                format!(
                    "{} not on the roster.",
                    agreeing(students, "student is", "students are")
                ),
                "That holds no mark back. Correct the ID, or add them to the roster.",
            ),
            Self::Regraded { answers, credited } => Wording::note(
                format!(
                    "The export's points differ from the key for {}, {} of them credited by hand. \
                     The points stand.",
                    counted(answers, "answer"),
                    grouped(credited)
                ),
                "The workbook's Adjustments sheet lists each.",
            ),
            Self::LaterAttemptsSetAside { later } => Wording::note(
                format!(
                    "The statistics use each student's first finished attempt, which sets aside \
                     {}.",
                    counted(later, "later one")
                ),
                "",
            ),
            Self::NoGroupColumn {
                column,
                most_groups,
            } => Wording::note(
                format!(
                    "There is no column \"{column}\" with at most {most_groups} groups, so \
                     fairness is not checked for it."
                ),
                "Add the column to the answers or the roster, or correct groups in itemwise.toml.",
            ),
            Self::TotalsHavePenalty { penalty } => Wording::warning(
                format!(
                    "The file's totals take off {} of an item's points for a wrong answer.",
                    decimal(penalty, 2)
                ),
                "",
            ),
            Self::ResitOfNothing { test } => Wording::warning(
                format!("{test} is a resit of no test that counts."),
                "Give resit_of the name of the first sitting's file, without its ending.",
            ),
            Self::ResitCapAboveFullMarks { test } => Wording::warning(
                format!("{test} has a resit_cap above its full marks."),
                "For a percentage, write it as in resit_cap = \"40%\".",
            ),
            Self::TwinTests { test } => Wording::warning(
                format!(
                    "{test} shares its name, or part of it and its answers, with another file, \
                     and may be the same test twice."
                ),
                "Delete or ignore one, or rename it.",
            ),
            Self::SatByFew { test } => Wording::warning(
                format!(
                    "{test} may be a late sitting or a resit, as most students of another test \
                     did not sit it."
                ),
                "If so, name that test as its resit_of in itemwise.toml. If it counts for \
                 everyone, state its weight.",
            ),
            Self::Withheld { marks, why } => Wording::warning(
                format!(
                    "{} withheld: {}.",
                    agreeing(marks, "mark is", "marks are"),
                    why.cause
                ),
                why.remedy,
            ),
            Self::CourseMarksWithheld { marks, why } => Wording::warning(
                format!(
                    "{} withheld: {}.",
                    agreeing(marks, "course mark is", "course marks are"),
                    why.cause
                ),
                why.remedy,
            ),
            Self::IdsAreRowNumbers { tests } => Wording::note(
                format!(
                    "Not combined with the other tests, as the IDs are only row numbers: {}.",
                    some_of(tests, 8)
                ),
                "If they are one course, set course = true in itemwise.toml; if not, course = \
                 false.",
            ),
            Self::FewStudentsInCommon { tests } => Wording::note(
                format!(
                    "Not combined with the other tests, as few of the students are the same: {}.",
                    some_of(tests, 8)
                ),
                "If they are one course, set course = true in itemwise.toml; if not, course = \
                 false.",
            ),
            Self::OddPassMark { pass_mark, out_of } => Wording::warning(
                format!(
                    "The pass mark is {pass_mark} marks, on a test that is out of {}.",
                    decimal(out_of, 2)
                ),
                "For a percentage, write it as in pass_mark = \"50%\"; or set out_of.",
            ),
            Self::HiddenItems { items } => Wording::note(
                format!(
                    "The export does not show enough of {}, as happens with essays, pictures, cut \
                     text and answers within a tolerance.",
                    some_of(items, 10)
                ),
                "The platform's points for that count towards the mark, but enter no statistic.",
            ),
            Self::KeyNotInferred { items } => Wording::note(
                format!(
                    "Nobody earned the points for {}, so the key is not known.",
                    some_of(items, 6)
                ),
                "Give it in the key table.",
            ),
            Self::GroupNearChance => Wording::warning(
                "A group of students scored near chance while the others did not. They probably \
                 sat a version that has no key.",
                hold::UNKEYED_GROUP.remedy,
            ),
            Self::TotalsDifferFromStatedPoints { rows, tested } => Wording::warning(
                totals_differ(rows, tested),
                "Give the points that the items had on the platform in the key table, and any new \
                 ones in rows below those.",
            ),
            Self::TotalsDifferFromEqualPoints { rows, tested } => Wording::warning(
                totals_differ(rows, tested),
                "Marks that are given use the file's total, and the statistics use the items. If \
                 items have unequal points, give them in the key table.",
            ),
            Self::TotalsDifferAndStand { rows, tested } => Wording::warning(
                totals_differ(rows, tested),
                "Marks that are given use the file's total, and the statistics use the items.",
            ),
            Self::StrayTotals { rows, tested } => Wording::warning(
                totals_differ(rows, tested),
                "Marks that are given use the items. Check those rows.",
            ),
            Self::TotalsFitAnotherKey { rows, tested, item } => Wording::warning(
                format!(
                    "{} Another key for {item} would give those totals.",
                    totals_differ(rows, tested)
                ),
                format!("The mark uses the key as stated. Check the key of {item}."),
            ),
            Self::TotalsRefuteReading { rows, tested } => Wording::warning(
                totals_differ(rows, tested),
                "Check that every item is there, with its key and points, and that each version \
                 has a key.",
            ),
            Self::UnknownSection { section } => Wording::warning(
                format!(
                    "The settings have a section {section}, but no item of this test is in it."
                ),
                "Correct its name, or add a SECTION row. If it belongs to another test, put it \
                 under that test, as in [tests.final.sections.core].",
            ),
            Self::SectionWithoutWeight { section } => Wording::warning(
                format!(
                    "Some sections have a weight, but {section} has none, or nothing for it to \
                     weigh."
                ),
                "Give a weight to every section or to none, and put a bonus item in a section \
                 with other items.",
            ),
            Self::ItemsWithoutSection { items } => Wording::warning(
                format!(
                    "The settings have rules for sections, but no section is given for {}.",
                    some_of(items, 6)
                ),
                "Fill in the section of every item.",
            ),
            Self::MisspeltSection { section, meant } => Wording::warning(
                format!(
                    "One item is in a section {section}, which may be a misspelling of {meant}."
                ),
                "Correct it. If it is a section of its own, give it a table in itemwise.toml, \
                 even an empty one.",
            ),
            Self::OddSectionPassMark {
                section,
                pass_mark,
                points,
            } => Wording::warning(
                format!(
                    "The pass mark of the section {section} is {pass_mark} points, of {points}."
                ),
                "For a percentage, write it as in pass_mark = \"40%\".",
            ),
            Self::TooManySections => Wording::warning(
                "Rules can be applied to no more than 64 sections.",
                "Use topics for so many.",
            ),
            Self::NoPanel => Wording::warning(
                "The cut needs a panel's ratings, and there are none.",
                "Save them beside the answers, as final.xlsx has final.standard.xlsx. `itemwise \
                 init --panel` writes one to fill in.",
            ),
            Self::UnratedItems { items } => Wording::warning(
                format!(
                    "The cut cannot be worked out, as there is no usable rating of {}.",
                    some_of(items, 6)
                ),
                "Have each judge rate each item that counts, or write - for one who abstains. For \
                 Ebel, give each a category that the grid in itemwise.toml has.",
            ),
            Self::ChanceUnknown { items } => Wording::warning(
                format!(
                    "The cut allows for guessing, but the number of options is not stated for {}.",
                    some_of(items, 6)
                ),
                "Add an OPTIONS row, or set options in itemwise.toml.",
            ),
            Self::CutWaitsForMarks => Wording::warning(
                "The cut rests on the class's scores, and some of those are not yet known.",
                "Settle the other warnings about this test first.",
            ),
            Self::NoErrorOfMeasurement => Wording::warning(
                "The cut needs the standard error of measurement, which this test does not have.",
                "Remove sem from the pass mark.",
            ),
            Self::CutOutOfRange { cut, total } => Wording::warning(
                format!("The cut comes to {cut} of {total}, which cannot be a pass mark."),
                "Check pass_mark, and write a share as \"60%\". A bare number there is in points, \
                 and not on the scale of the marks.",
            ),
            Self::PassMarkAfterDrop {
                pass_mark,
                before,
                after,
            } => Wording::warning(
                format!(
                    "The pass mark is {pass_mark} points, but a correction has changed the total \
                     from {before} to {after}."
                ),
                "If it should follow the total, give it as a percentage, as in pass_mark = \
                 \"50%\".",
            ),
            Self::ExcusedStranger { students } => Wording::warning(
                format!(
                    "{} excused, but found nowhere in the answers.",
                    agreeing(students, "student is", "students are")
                ),
                "Correct the ID in the adjustments table. If it is right, add a roster that has \
                 the student, or delete the row.",
            ),
        }
    }
}

fn totals_differ(rows: usize, tested: usize) -> String {
    format!(
        "The total in the file differs from the sum of the items for {} of {}.",
        grouped(rows),
        counted(tested, "row")
    )
}
