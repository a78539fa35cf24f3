//! The first page and the summary.

catalogue! {
    mean_of(mean, out_of) = "{mean} of {out_of}";
    MEAN_MARK = "Mean mark";
    SPREAD_SD = "Spread (SD)";
    from_range(range) = "from {range}";
    RELIABILITY_ALPHA = "Reliability (alpha)";
    interval(range) = "95% interval {range}";
    SEE_SCORES = "see Scores";
    PASS_RATE = "Pass rate";
    passed_of(passed, all) = "{passed} of {all} marks";
    MEDIAN_MARK = "Median mark";
    NO_PASS_MARK_IS_SET = "no pass mark is set";
    MARK = "Mark";
    histogram(range, mean) = "Histogram of the marks, from {range} with a mean of {mean}.";
    STUDENTS = "Students";
    pass_mark_at(mark) = "Pass mark {mark}";
    STUDENTS_IN_THE_STATISTICS = "Students in the statistics";
    HANDED_IN_BLANK = "Handed in blank";
    ABSENT = "Absent";
    MARKS_WITHHELD = "Marks withheld";
    ITEMS = "Items";
    ITEMS_ANALYSED = "Items analysed";
    OPEN_FINDINGS_ABOUT_ITEMS = "Open findings about items";
    MARKS_ARE_OUT_OF = "Marks are out of";
    STANDARD_DEVIATION = "Standard deviation";
    LOWEST_MARK = "Lowest mark";
    HIGHEST_MARK = "Highest mark";
    ANSWERS_OMITTED = "Answers omitted";
    ALPHA = "Alpha";
    ALPHA_LOWER_95_LIMIT = "Alpha, lower 95% limit";
    ALPHA_UPPER_95_LIMIT = "Alpha, upper 95% limit";
    STANDARD_ERROR_OF_MEASUREMENT = "Standard error of measurement";
    PASS_MARK = "Pass mark";
    STANDARD_ERROR_AT_THE_PASS_MARK = "Standard error at the pass mark";
    BORDERLINE_STUDENTS = "Borderline students";
    DECISION_CONSISTENCY = "Decision consistency";
    CKM_SCORE_FOR_ALL_WRONG = "CKM score for all wrong";
    CKM_SCORE_FOR_ALL_RIGHT = "CKM score for all right";
    MARKS = "Marks";
    DISTRIBUTION = "Distribution";
    ITEM_REST_R = "Item-rest r";
    SUMMARY = "Summary";
    subtitle(students, items) =
        "{students}  ·  {items}  ·  This report shows the key. It names no student.";
}
