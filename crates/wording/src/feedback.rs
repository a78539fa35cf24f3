//! A student's feedback page.

catalogue! {
    PASS = "Pass";
    NOT_A_PASS = "Not a pass";
    grade(grade) = "Grade {grade}";
    YOUR_MARK = "Your mark";
    NOT_YET_FINAL = "Not yet final";
    BEING_CHECKED = "Your lecturer has something to check";
    RIGHT_WRONG_AND_OMITTED = "Right, wrong and omitted";
    AT_YOUR_FIRST_ATTEMPT = "at your first attempt";
    KNOWLEDGE_ESTIMATE_CKM = "Knowledge estimate (CKM)";
    probably(range) = "probably {range}";
    NOTHING_TO_REVISE = "No topic stands out as needing work.";
    start_with(topics) = "Start with {topics}.";
    TOPICS_TO_REVISE = "Topics to revise";
    TESTS_AXIS = "Your tests, by name; the square is this one";
    PROGRESS_CHART = "Your mark in each test of the course.";
    YOUR_PROGRESS = "Your progress";
    key(key) = " (key {key})";
    knowledge_legend(all_wrong, all_right) =
        "The knowledge estimate is not a mark. It allows for lucky guesses and for half-knowing, \
         so it stays near the middle: on this test all wrong would give {all_wrong}, and all \
         right {all_right}. Omitting an item counts for more in it than a wrong answer does.";
    YOUR_ANSWERS = "Your answers";
    MARKS_LEGEND = "For each option in turn, C is Correct, W is Wrong and ? is Not sure. ";
    states_legend(marks, full, partial) =
        "{marks}{full}: you ruled out every wrong option. {partial}: some of them. Misconception: \
         you ruled out the right one, so look at those first.";
    FEEDBACK = "Feedback";
    for_student(student) = "For {student}";
    below_pass_mark_in(sections) = "below the pass mark in {sections}";
}
