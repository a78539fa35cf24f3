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
    excused_from(items) = "Excused from {items}, so the mark is the share earned of the rest";
    section(section, earned, possible, share) =
        "Section {section}: {earned} of {possible} ({share})";
    with_weight(weight) = ", with weight {weight}";
    section_not_given(section) = "Section {section}: not given";
    below_its_pass_mark(pass_mark) = ", below its pass mark of {pass_mark}";
    by_sections(earned, possible) = "By the sections' rules: {earned} of {possible}";
    on_everyones_scale(earned, total) = "On everyone's scale: {earned} of {total}";
    cut_includes(points) = "That includes {points} for the error of measurement";
    cut(cut, total, method) = "The cut: {cut} of {total} ({method})";
    scaled_by_cut(lowest, pass, out_of, mark) =
        "Scaled so that 0 is {lowest}, the cut {pass} and the total {out_of}: {mark}";
    fails_sections(sections) = "Decision: fail, being below the pass mark in {sections}";
    PASSES_SECTIONS = "Decision: pass, as no section is below its pass mark";
    NO_DECISION = "No decision, as the cut cannot be worked out. `itemwise check` says why.";
    excused(student, test) =
        "{student} is excused from {test}, so has no mark in it, and it is left out of the course \
         mark.";
    course_title(student, course) = "{student} in the course {course}";
    MISSED = "missed, and counts as 0";
    by_resit(resit) = "from the resit {resit}, within any cap";
    excused_from_test(test) = "Excused from {test}, which is left out";
    weighted_mean(mean) = "Weighted mean: {mean}";
    best_weighted_mean(best, mean) =
        "Weighted mean of the {best} tests that make it highest: {mean}";
    NO_COURSE_MARK = "No course mark, as no test that counts was sat.";
}
