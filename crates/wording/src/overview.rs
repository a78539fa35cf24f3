//! The overview of a run.

catalogue! {
    marks_withheld(marks) = "{marks} withheld";
    LOW_ALPHA = "Low alpha";
    TOO_FEW_STUDENTS = "Too few students to judge items";
    ACT = "Act";
    LOOK = "Look";
    SOUND = "Sound";
    ERRORS = "Errors";
    NOT_READ_OR_WRITTEN = "files not read or not written";
    MARKS_WITHHELD_OR_IN_DOUBT = "marks withheld or in doubt";
    ITEMS_TO_IMPROVE = "items to improve";
    NOTHING_FOUND = "nothing found";
    workbook_lists_all(problems) = "The workbook lists all {problems} problems.";
    are_out_of_date(outputs) = "{outputs} out of date.";
    moved_aside(superseded, outputs) =
        "Their input has failed, gone or changed, so they are now under {superseded}: {outputs}.";
    OUT_OF_DATE = "Out of date";
    TESTS_HEADING = "Tests, most in need of attention first";
    list_stops(most_tests) = "This list stops at {most_tests}; the workbook has every test. ";
    legend(rest, program) =
        "{rest}Each test's name links to its report. Alpha is n/a where totals do not vary. Made \
         by {program}.";
    OVERVIEW = "Overview";
    subtitle(tests) = "{tests}  ·  This report shows neither students nor keys.";
    TESTS = "Tests";
    ITEMS = "Items";
}
