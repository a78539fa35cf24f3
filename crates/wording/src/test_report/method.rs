//! How the report was computed.

catalogue! {
    HANDED_IN_BLANK = "handed in blank";
    ABSENT = "absent";
    WITHOUT_KEY = "with no key for their version";
    scored(students) = "{students} scored";
    set_aside(rows, reason) = "{rows} set aside as {reason}";
    source(kind) = "Source: {kind}";
    file_hash(file, hash) = "{file}, SHA-256 {hash}";
    READ_AS = "Read as";
    layout_and_sheet(layout, sheet) = "{layout}, sheet \"{sheet}\"";
    STUDENTS_AND_ROWS = "Students and rows";
    MARK_OF_RECORD = "Mark of record";
    SETTINGS = "Settings";
    NONE = "None.";
    ADJUSTMENTS = "Adjustments";
    adjustments_listed(adjustments) = "{adjustments}, listed in the workbook.";
    SOURCES_OF_METHODS =
        "CKM follows Strashny (2002); elimination scores and the guessing checks follow Adair and \
         Jaeger. Alpha has Feldt's limits, and shares have Wilson's. IRT is by marginal estimation";
    METHODS = "Methods";
    WITH_WEAK_PRIORS = " with weak priors";
    PROGRAM = "Program";
    left_out(section) = "Left out: {section}";
    GUESSING_IN_TEXT = "guessing";
    IRT = "IRT";
    PASS_MARK = "pass mark";
    SET_PASS_MARK = "Set pass_mark in itemwise.toml.";
    TOPICS = "topics";
    ADD_TOPICS = "Add a TOPIC row, or a topic column to the key table.";
    FAIRNESS = "fairness";
    NAME_GROUPS = "Name a column with two or more groups under groups in itemwise.toml.";
    NOTE = "Note";
    HOW_THIS_WAS_COMPUTED = "How this was computed";
    CKM = "CKM";
    INTERVAL_NOT_AVAILABLE =
        " Without partial knowledge, its interval is n/a from one third omitted.";
    GUESSING = "Guessing";
    DIMENSIONS = "Dimensions";
    NOT_AVAILABLE_LEGEND =
        "A correlation is not available where nothing varies, a group's share where the top and \
         bottom groups overlap, and S-X2 where too few score groups remain.";
    ANSWERS = "Answers";
    ANSWERS_LEGEND =
        "The points for each answer as right or wrong, whatever the scoring. A blank is an omit.";
    ANSWERS_LEFT_OUT = "The scored answers are left out, being more than 2 million cells.";
    AFFECTED = "Affected";
    affected_stops(rows) = "Some what-ifs list no students, as the sheet stops at {rows} rows.";
    NOT_AVAILABLE = "Not available";
    NOTES = "Notes";
    ROW = "row";
    COLUMN = "column";
    READING = "Reading";
}
