//! The sections, and how the pass mark was set.

catalogue! {
    SECTIONS = "Sections";
    SECTIONS_LEGEND =
        "A student below a section's pass mark fails, whatever the mark. The workbook names the \
         section.";
    STANDARD_SETTING = "Standard setting";
    JUDGES = "Judges";
    RATINGS = "Ratings";
    FIXED = "A fixed cut";
    ANGOFF = "Angoff";
    EBEL = "Ebel";
    COHEN = "Cohen";
    CHANCE = "Above chance";
    HOFSTEE = "Hofstee";
    cut_is(cut, total, share, method) =
        "The cut is {cut} of {total} points ({share}). Its method is: {method}.";
    added(points) = " That includes {points} for the error of measurement.";
    NO_CUT =
        "The cut cannot yet be worked out, so nobody has passed or failed. Page one says what is \
         missing.";
    NOT_IN_FORCE =
        "The panel's ratings are not in force. To use them, set pass_mark = { method = \"angoff\" \
         }.";
    panel_error(error) =
        " The standard error of the judges' mean is {error} points, so another panel could easily \
         differ by that much.";
    measurement_error(error) = " The standard error of a student's score is {error} points.";
    METHODS_LEGEND =
        "The pass rates leave sections aside. Where they are not in force, Cohen takes 60% of the \
         way from chance to the 95th percentile, and Above chance half of the way from chance to \
         full marks.";
    JUDGES_LEGEND =
        "A judge whose r with the others is low sees the items differently. One whose r with the \
         shares right is low did not foresee which items would be hard.";
    RATINGS_CHART = "Each item's mean rating against the share who got it right.";
    RATING_AXIS = "Mean rating";
    DIFFICULTY_AXIS =
        "Share who got it right. Above the line, a student who just passes is expected to beat \
         the class.";
}
