//! The course report.

catalogue! {
    f_on_all_scores(df1, df2, f, p) = "on every score there is, F({df1}, {df2}) = {f}, {p}";
    f_corrected(df1, df2, f, p) = "F({df1}, {df2}) = {f}, Greenhouse-Geisser {p}";
    tests_differed(test, hardest, easiest) =
        "The tests differed in difficulty by more than chance ({test}). The mean was lowest in \
         {hardest} and highest in {easiest}.";
    no_clear_difference(test, hardest, easiest) =
        "There is no clear evidence that the tests differed in difficulty ({test}). Means ran \
         from {hardest} to {easiest}.";
    CANNOT_BE_JUDGED =
        "Whether the tests differed cannot be judged: too few students sat more than one, or \
         their scores do not vary.";
    ANOVA_HEADING = "Did the tests differ in difficulty?";
    ANOVA_LEGEND =
        "A repeated-measures ANOVA on the students who sat every test. GG is Greenhouse and \
         Geisser's correction. \"All scores\" also uses those who missed a test. Mauchly's test \
         needs three tests, and as many students as tests.";
    left_out(students) =
        " {students} left out for missing a test; the workbook's gradebook says who.";
    not_compared(tests) = " Not compared, being a resit or sat by other students: {tests}.";
    differing_pairs(differing, all) =
        "Pairs that differ in their dichotomous scores: {differing} of {all}";
    THE_WORKBOOK_HAS_THE_REST = "The workbook has the rest.";
    PAIRS = "Pairs";
    STUDENTS = "Students";
    sat_every_test(students) = "{students} sat every test compared";
    MEAN_SCORES = "Mean scores";
    LOWEST_AND_HIGHEST_TEST = "lowest and highest test";
    RELIABILITY_ALPHA = "Reliability (alpha)";
    suitable(alpha) = "{alpha} is suitable";
    MEAN_COURSE_MARK = "Mean course mark";
    pass(share) = "{share} pass";
    missing(tests) = "Missing from this report: {tests}.";
    NOT_READ = "Not read";
    OVERVIEW_SAYS_WHY = "The overview says why, and what to do. Every figure here leaves that out.";
    THREE_PL = "3PL";
    TWO_PL = "2PL";
    misfit_legend(better, tests) =
        "Items that misfit each model. Allowing for guessing (3PL) fits better in {better} of \
         {tests}.";
    leans_on_priors(students) =
        " With under {students} students the 3PL estimates lean on the priors, so similar counts \
         are weak evidence about guessing.";
    irt_not_available(fewest_students, fewest_items) =
        "A test is n/a if it has fewer than {fewest_students} students or {fewest_items} varying \
         items, or its fit did not converge.";
    ITEM_RESPONSE_THEORY = "Item response theory";
    IRT = "IRT";
    ALL = "all";
    best_tests(best) = "each student's best {best}";
    course_rule(which, out_of, weights, mean, marks) =
        "The weighted mean of {which} of these tests, out of {out_of}: {weights}. A missed test \
         counts as 0, and a resit counts where it is better. The mean is {mean}, and {marks} \
         withheld.";
    WITHHELD = "withheld";
    mark_in(test) = "{test}: mark";
    ABSENT = "absent";
    GRADEBOOK = "Gradebook";
    TEST_AXIS = "Test, as numbered in the table";
    MEAN_AXIS = "Mean score, with its 95% interval";
    MEANS_CHART = "Each test's mean score by each method.";
    SHARE_RIGHT_AXIS = "Mean share right; each dot is a test";
    MEAN_SCORE = "Mean score";
    METHODS_CHART = "Each method's mean score against the mean share right.";
    FORMULA_STANDS_IN =
        "Formula stands in for elimination, as not every test has elimination marks.";
    INTERVAL_LEGEND = "The ± column is half the width of the 95% interval, in percentage points.";
    MEANS_BY_TEST_AND_METHOD = "Means by test and method";
    MEANS = "Means";
    subtitle(tests, program) =
        "{tests}  ·  This report shows neither students nor keys.  ·  {program}";
    COURSE_REPORT = "Course report";
    MISSING_TESTS = "Missing tests";
    ANOVA = "ANOVA";
    GUESSING = "Guessing";
    CKM = "CKM";
    COURSE_MARK = "Course mark";
    PROGRAM = "Program";
    NOTES = "Notes";
    RELIABILITY = "Reliability";
    ALPHA_LEGEND = "Cronbach's alpha by test and method. It is n/a where totals do not vary.";
    EXCUSED = "excused";
}
