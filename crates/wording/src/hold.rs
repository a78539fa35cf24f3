//! Why a mark is withheld, and what to do about it.

/// The words for one cause of withholding.
#[derive(Clone, Copy, Debug)]
pub struct HoldWords {
    /// Completes "withheld, as".
    pub cause: &'static str,
    /// The one thing to do.
    pub remedy: &'static str,
}

pub const DUPLICATE_ID: HoldWords = HoldWords {
    cause: "different rows share one ID",
    remedy: "Correct the ID that is wrong, or delete the row that should not count.",
};

pub const NO_ID: HoldWords = HoldWords {
    cause: "the row has no student ID",
    remedy: "Fill in the student's ID.",
};

pub const DISPUTED_ID: HoldWords = HoldWords {
    cause: "on the roster, the row's ID is one student's and its name or email another's",
    remedy: "Correct the ID, the name or the email, in the answers or the roster.",
};

pub const NO_KEY: HoldWords = HoldWords {
    cause: "the version is missing or has no key",
    remedy: "Correct the student's version, or add that version's key to the key table.",
};

pub const OTHER_VERSION: HoldWords = HoldWords {
    cause: "the answers fit another version's key far better",
    remedy: "Check the paper, then state its version in the adjustments table (item \"version\").",
};

pub const UNKEYED_GROUP: HoldWords = HoldWords {
    cause: "the group seems to have sat a version with no key",
    remedy: "Add that version's key or, if all sat one paper, set same_paper = true in itemwise.toml.",
};

pub const UNREADABLE: HoldWords = HoldWords {
    cause: "an answer cannot be read with certainty",
    remedy: "Correct the cell, or give the answer in the adjustments table.",
};

pub const UNGRADED: HoldWords = HoldWords {
    cause: "an answer still awaits grading",
    remedy: "Give its points, even if 0, in the adjustments table; or enter them and save or export \
         again. If a blank means 0, set omit_codes = [\"\"].",
};

pub const OVER_MAXIMUM: HoldWords = HoldWords {
    cause: "an answer has more points than its item is worth",
    remedy: "Correct the cell, or the item's points.",
};

pub const CUT_SHORT: HoldWords = HoldWords {
    cause: "the file seems to stop in the middle of this student's answers",
    remedy: "Export or copy the file again, or give that row a cell for every column.",
};

pub const TOTAL_DIFFERS: HoldWords = HoldWords {
    cause: "the file's own totals do not follow from the answers as they were read",
    remedy: "Check the key, the points and the versions against `itemwise check`. A single student's \
         mark is released by an adjustment.",
};

pub const UNCLEAR_CODE: HoldWords = HoldWords {
    cause: "an answer is a code that may mean omitted or wrong, which the scoring tells apart",
    remedy: "Name the code under omit_codes or wrong_codes in itemwise.toml.",
};

pub const UNKNOWN_ORDER: HoldWords = HoldWords {
    cause: "the dates do not show which attempt came first",
    remedy: "Export it in English, or write the dates year first; or set attempt = \"best\".",
};

pub const HIDDEN_ANSWER: HoldWords = HoldWords {
    cause: "rescoring needs what an answer earned, which the export does not show",
    remedy: "Give that item's points for each student in the adjustments table, or use an export that \
         has each item's points.",
};

pub const UNKNOWN_MAXIMUM: HoldWords = HoldWords {
    cause: "the scale needs what the items are out of, which the file does not say",
    remedy: "Give each item's points in a POINTS row or the key table.",
};

pub const UNSTATED_RULE: HoldWords = HoldWords {
    cause: "the file's own totals take points off for wrong answers, and no scoring is set",
    remedy: "Set scoring in itemwise.toml.",
};

pub const ATTEMPTS: HoldWords = HoldWords {
    cause: "there are several finished attempts",
    remedy: "Set attempt = \"first\", \"last\" or \"best\" in itemwise.toml.",
};

pub const INFERRED_OPTIONS: HoldWords = HoldWords {
    cause: "the scoring method needs the number of options, which was only inferred",
    remedy: "State it in itemwise.toml, as in options = 4, or in an OPTIONS row or the key table.",
};

pub const UNKNOWN_POINTS: HoldWords = HoldWords {
    cause: "the export has no points for each item, and those in use do not give its totals",
    remedy: "In the key table, give each item's points and key as the platform had them, and any \
         correction in a row below. Where answers had part marks, use an export that has each \
         item's points.",
};

pub const NO_SCORE: HoldWords = HoldWords {
    cause: "the scoring method gives these answers no score",
    remedy: "Choose another scoring in itemwise.toml.",
};

pub const TEST_MARK: HoldWords = HoldWords {
    cause: "the mark of one of its tests is withheld or missing",
    remedy: "Settle that test first.",
};

pub const UNCLEAR_PART: HoldWords = HoldWords {
    cause: "it is not clear how one of its tests counts",
    remedy: "Follow the warning about that test.",
};

pub const NOT_COMBINED: HoldWords = HoldWords {
    cause: "a test that counts does not seem to have the same students as the others",
    remedy: "Check the IDs. If the tests use different kinds, add a roster that has both. If the IDs \
         are right, set course = true in itemwise.toml.",
};

pub const OTHER_ID: HoldWords = HoldWords {
    cause: "some of the student's results may stand under another ID, or none",
    remedy: "Correct the ID in that test. If they are different people, make their names differ.",
};

pub const MISSING_PART: HoldWords = HoldWords {
    cause: "the exam's files do not all have the student, under one ID and name",
    remedy: "Correct the ID, or add the row that is missing. It may hold zeros, or say excused.",
};

pub const UNCLEAR_SECTIONS: HoldWords = HoldWords {
    cause: "the sections in the settings do not fit those of the items",
    remedy: "Follow the warning about the sections.",
};

pub const NO_CUT: HoldWords = HoldWords {
    cause: "the marks are scaled by a cut that cannot be worked out",
    remedy: "Follow the warning about the cut.",
};
