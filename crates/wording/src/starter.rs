//! The example that `init` writes.

catalogue! {
    TYPE_OVER =
        "Type over the example on the Answers sheet, or paste your own. The students there are \
         simulated.";
    ROWS_AND_COLUMNS =
        "Each row is a student and each column an item. Leave a cell blank for no answer, and the \
         whole row for an absence.";
    KEY_ROW =
        "The KEY row takes a letter, A|C for either, B+D for both, ALL to give everyone the \
         points, or DROP.";
    OPTIONAL_ROWS =
        "The OPTIONS, POINTS and TOPIC rows may be left out. For a short answer, put text under \
         OPTIONS.";
    ELIMINATION_MARKS =
        "For elimination marks, give C (correct), W (wrong) or ? (not sure) for each option, as \
         in WCW?.";
    ONE_FILE_EACH = "Save one file for each test. The tests in one folder are a course.";
    EXPORTS =
        "Exports from Moodle, Canvas, Blackboard, scanners and others need no retyping: save them \
         in the folder as they are.";
    READ_ME = "Read me";
    next(folder) = "Next: itemwise run {folder}";
    name_templates(settings) = "Name this folder under templates in {settings}.";
    wrote(path) = "Wrote {path}";
    RATINGS = "Ratings";
    judge(number) = "Judge {number}";
    HOW_TO_RATE =
        "What share of this item's points would a student who only just passes earn? Type it as \
         60%.";
    AFTER_RATING =
        "Give each judge a column or, for Ebel, each item a category. Then set pass_mark = { \
         method = \"angoff\" }.";
}
