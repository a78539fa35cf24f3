//! How `explain` derives one mark.

catalogue! {
    corrected(reason) = "corrected in the key table{reason}";
    adjusted(before, after, place, reason) =
        "adjusted from \"{before}\" to {after} ({place}): {reason}";
    THE_EXPORTS_POINTS_STAND = "the export's points stand";
    sum_line(label, earned, possible) = "{label}: {earned} of {possible}";
    CKM_SUM = "CKM score of these outcomes, in points";
    SUM = "Sum";
    platform_adds(earned, possible) =
        "The platform's own total adds {earned} to the points, and {possible} to what they are \
         out of";
    raised_to_floor(floor) = "Raised to the floor: {floor}";
    scaled(out_of, mark) = "Scaled to {out_of}: {mark}";
    rounded(step, mark) = "Rounded to the nearest {step}, halves up: {mark}";
    title(student, name, test) = "{student}{name} in {test}";
    rule(rule) = "Rule: {rule}";
    attempt(number, attempts, counts) = "Attempt {number} of {attempts}{counts}: ";
    WHICH_GIVES_THE_MARK = ", which gives the mark";
    version(version) = ", version {version}";
    mark(mark, out_of) = "Mark: {mark} out of {out_of}";
    decision(decision, pass_mark) = "Decision: {decision}, as the pass mark is {pass_mark}";
    PASS = "pass";
    FAIL = "fail";
    grade(grade) = "Grade: {grade}";
    withheld(student, test, cause, remedy) =
        "{student} has no mark in {test}, as {cause}. {remedy}";
    absent(student, test) =
        "{student} has no finished attempt with any answers in {test}, so is absent and has no \
         mark.";
}
