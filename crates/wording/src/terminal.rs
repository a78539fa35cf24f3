//! What the commands print.

catalogue! {
    understood(understood, errors, warnings) =
        "{understood} understood, with {errors} and {warnings}.";
    not_a_table(file) = "{file}: not a table, passed over";
    sheet_of(file, sheet) = "{file}, sheet \"{sheet}\"";
    NOT_UNDERSTOOD = "not understood";
    KEY_TABLE_TO_FILL_IN = "  A key table to fill in:";
    TESTS = "Tests";
    COURSES = "Courses";
    FEEDBACK = "Feedback";
    more_problems(more) = "... and {more} more, which the reports list.\n";
    need_attention(tests) = "{tests} attention:";
    and_more(more) = "  and {more} more";
    UNCHANGED = "unchanged";
    FAILED = "failed";
    NOT_WHOLLY_WRITTEN = "not wholly written";
    analysed(tests, others, seconds) = "{tests} analysed{others}, in {seconds:.1} s.";
    start_with(file) = "Start with {file}";
    drew(questions, seed, papers, folder) =
        "Drew {questions} with seed {seed}, and wrote {papers} to {folder}";
    wrote_workbooks(workbooks, folder) =
        "Wrote {workbooks} there too. Put those that come back in {folder}";
    save_answers(path) =
        "Save the answers as {path}.xlsx or .csv, with the columns student, version, 1, 2 and so \
         on.";
    wrote_key(path) = "Wrote the key to {path}. Keep it from students.";
    added_scoring(method, path) = "Added scoring = \"{method}\" for this test to {path}";
    bank_has(questions) =
        "The bank has {questions}. For their history, name folders of reports as well.";
    history_is_in(path) = "The whole history is in {path}";
    MARKED = "marked";
    INFERRED = " (inferred)";
    TEXT = "text";
    NUMBER = "number";
    judges_line(judges) = "  judges    {judges}";
    PRETEST_LINE = "  pretest   ";
    BONUS_LINE = "  bonus     ";
    sections_line(sections) = "  sections  {sections}";
    NOT_KNOWN = "not known";
    BLANK = "blank";
    ABSENT = "absent";
    WITH_NO_KEY = "with no key";
    SET_ASIDE = "set aside";
    value_for(value, items) = "{value} for {items}";
    ROW = "row";
    students_line(students, known_by, others) = "  students  {students} by {known_by}{others}";
    versions_line(versions) = "  versions  {versions}";
    with_line(file) = "  with      {file}";
    items_line(items, first, last) = "  items     {items}, from {first} to {last}";
    options_line(options) = "  options   {options}";
    points_line(points) = "  points    {points}";
    BY_POINTS = "by points";
    KEY = "key";
    NO_KEY_LINE = "  key       none; the file gives each answer's points";
}
