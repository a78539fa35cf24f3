//! The list of changed marks.

catalogue! {
    decision_change(old, new) = "{old} to {new}";
    grade_change(old, new) = "grade {old} to {new}";
    CHANGE_OF_PASS = "change of pass";
    OLD_OUT_OF = "old out of";
    NEW_OUT_OF = "new out of";
    CHANGED_PROGRAM = "changed program";
    EDITED_MARKS_FILE = "edited marks file";
    RECORDS_LOST = "not known, as the records were lost";
}
