//! A question bank's history, and the advice on each question.

catalogue! {
    RETIRED_IN_BANK = "Marked as retired in the bank.";
    NOT_USED_YET = "Not used yet.";
    KEY_LOOKED_WRONG = "Its key looked wrong when it was last used; see that test's report.";
    WAS_DROPPED = "It was dropped, or given to all, when it was last used.";
    SCORED_WITH_OTHER_KEY =
        "It was last scored with another key than the bank's. Bring the bank up to date.";
    pooled_r_is_low(r) = "It does not tell strong students from weak: pooled r is {r}.";
    r_was_low(r) = "It did not tell strong students from weak: r is {r}.";
    flagged(flags) = "Flagged when last used: {flags}.";
    too_extreme(right, hard_or_easy) = "With {right} right, it is too {hard_or_easy} to say much.";
    HARD = "hard";
    EASY = "easy";
    BECAME_EASIER = "It has become much easier, so it may have got out.";
    BECAME_HARDER = "It has become much harder, so it may no longer match the teaching.";
    NOTHING_AGAINST_IT = "Nothing against it.";
    RETIRE = "Retire";
    REVISE = "Revise";
    KEEP = "Keep";
    UNUSED = "Unused";
    RETIRED = "Retired";
    headline(questions, tests, keep, revise, retire, unused) =
        "{questions} over {tests}: keep {keep}, revise {revise}, retire {retire}; {unused} not \
         used yet.";
    LEGEND =
        "Right and r are pooled over all uses. Drift is the change in the share right at the \
         latest use, allowing for the strength of each class; it is n/a for a single use. The \
         workbook has every question and every use.";
    QUESTIONS_HEADING = "Questions, most in need of work first";
    QUESTION_BANK = "Question bank";
    QUESTIONS = "Questions";
    USES = "Uses";
}
