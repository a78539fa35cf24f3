//! The particulars that follow a problem: where it is, and what was found there.

catalogue! {
    found(content) = "Found \"{content}\".";
    concerns(names) = "Concerns {names}.";
    CHECK_PRINTS_SETTING = "`itemwise check` prints a setting that settles it.";
    detail_in(place, detail) = "In {place}. {detail}";
    choice_in_line(setting, condition) = " {setting} if {condition}.";
    choice_as_setting(setting, condition) = "\n    {setting}  # if {condition}";
    or_put(remedy) = "{remedy} Or put";
    put_the_line(start, test) =
        "{start} the line that applies in itemwise.toml, under [tests.{test}]:";
    PRIVATE_FILE = "a file whose name is private";
    sheet(sheet) = ", sheet \"{sheet}\"";
    cell(cell) = ", cell {cell}";
    row(row) = "(row {row})";
    points(points) = "{points} pt";
    found_among_items(name, known) = "Found \"{name}\". The items are {known}.";
    known_as(known_as, id) = "{known_as} for {id}";
    EXPECTED_RANGE = "give the first and last character, counted from 1, as in [11, 50]";
    options_range(first, last) = "{first} to {last}";
    THE_OPTION_TEXTS = "the option texts";
    PLAIN_TABLE = "plain table";
    TRANSPOSED_TABLE = "transposed table";
    id_in(id, place) = "{id} in {place}";
    key_table_name(place) = "Its key table would be called {place}.";
    concerns_items(ends, key_table) = "Concerns {ends}. {key_table}";
    names_line(line) = "It names {line}.";
    ADJUSTMENTS_TABLE = "adjustments table";
    reader_says(error) = "The reader says: {error}.";
    table_is(name) = "It is [tests.{name}].";
    on_line(line) = " on line {line}";
    found_line(line) = "Found \"{line}\". ";
    found_and_reader_says(found, error) = "{found}The reader says: {error}.";
    typesetter_says(error) = "The typesetter says: {error}.";
    FOLDER_IS_LINK = "its folder is a link, which might lead out of the output folder";
    kept_as(kept) = "It is kept as {kept}.";
    some_pages_of(folder) = "some pages of {folder}";
    group_average(students, column, value, own, others) =
        "The {students} with {column} \"{value}\" average {own:.0}%, and the others {others:.0}%.";
    student_on_item(student, item) = "{student} on {item}";
    THE_MARKS_SHOULD_TOO = "the marks should too";
    ONLY_RIGHT_ANSWERS_COUNT = "only right answers count";
    total_against(student, stated, expected) = "{student} ({stated} against {expected})";
    EXPECTED_SCORING = "a method's name, or a rule such as { correct = 1, wrong = -0.25 }";
    INVALID_RULE = "correct must be above 0, and above wrong and omitted";
    EXPECTED_THRESHOLD =
        "expected a percentage from \"0%\" to \"100%\", or a number of marks without quotes";
    NOT_READ = "Not read";
    NOT_WRITTEN = "Not written";
    DATA = "Data";
    remedy_in(place, remedy) = "In {place}. {remedy}";
    EXPECTED_SHARE = "expected a share such as \"60%\"";
    EXPECTED_PASS_MARK = "a percentage such as \"50%\", a number of marks, or a method";
    EXPECTED_METHOD = "a method, as in { method = \"angoff\" }";
    INVALID_CUT_RULE =
        "percentile must be from 50 to 100, sem from -5 to 5, and the lower limit of fail must \
         come first";
}
