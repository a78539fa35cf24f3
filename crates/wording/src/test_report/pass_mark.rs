//! The pass mark and the grades.

catalogue! {
    and_withheld(marks) = ", and {marks} withheld";
    outcome(pass_mark, out_of, passed, failed, withheld) =
        "With a pass mark of {pass_mark} out of {out_of}, {passed} passed and {failed} \
         failed{withheld}.";
    standard_error(error, borderline, failed) =
        " The standard error at the pass mark is {error} marks. {borderline} within that of it, \
         of whom {failed} failed; the workbook marks them as borderline.";
    consistency(share) =
        " On a second test like this one, about {share} of students would get the same decision.";
    PASS_MARK = "Pass mark";
    GRADES = "Grades";
}
