//! What each flag means, its evidence and its advice.

catalogue! {
    A_RARE_ANSWER = "a rare answer";
    MAY_BE_KEYED_WRONGLY = "may be keyed wrongly";
    MAY_HAVE_TWO_RIGHT_ANSWERS = "may have two right answers";
    WORKS_BACKWARDS = "works backwards";
    WORK_BACKWARDS = "work backwards";
    DOES_NOT_DISCRIMINATE = "does not tell strong students from weak";
    DO_NOT_DISCRIMINATE = "do not tell strong students from weak";
    TREATS_GROUPS_DIFFERENTLY = "treats groups differently";
    TREAT_GROUPS_DIFFERENTLY = "treat groups differently";
    WAS_NOT_REACHED_BY_MANY = "was not reached by many";
    WERE_NOT_REACHED_BY_MANY = "were not reached by many";
    IS_TOO_HARD = "is too hard";
    ARE_TOO_HARD = "are too hard";
    IS_TOO_EASY = "is too easy to say much";
    ARE_TOO_EASY = "are too easy to say much";
    CHECK_KEY = "Check the key against the paper.";
    READ_BOTH_OPTIONS_AGAIN = "Read both options again.";
    LOOK_FOR_TRAP = "Look for a trap or a misprint that catches those who know more.";
    CHECK_AND_REVISE =
        "Check that it is clear and was taught, and revise it before it is used again.";
    READ_FOR_BIAS = "Have someone read it for wording or context that favours one group.";
    ALLOW_MORE_TIME = "Allow more time, or shorten the test.";
    CHECK_TAUGHT = "Check that it was taught and that the key is right.";
    EASY_IS_NO_FAULT =
        "That is no fault if the point is essential; otherwise use a harder one next time.";
    correlation(r, interval) =
        "Its correlation with the rest of the test is {r} (95% interval {interval}).";
    got_it_right(share, interval) = "{share} got it right (95% interval {interval}).";
    of_top_group(share) = "{share} of the top group";
    of_class(share) = "{share} of the class";
    behaves_like_key(option, chosen, key_chosen, key_id, r, key_r) =
        "{option} behaves like the key: {chosen} chose it, against {key_chosen} for {key_id}. Its \
         correlation with the rest of the test is {r}, against {key_r}.";
    strong_students_divide(key, key_share, other, other_share) =
        "Strong students divide between the key {key} ({key_share}) and {other} ({other_share}), \
         and weak students avoid both.";
    backwards(correlation) =
        "Weak students get it right more often than strong ones. {correlation}";
    harder_for_group(column, harder, easier, delta) =
        "Among students with the same score, it is harder for {column} \"{harder}\" than for \
         \"{easier}\" (ETS class C, delta {delta}).";
    not_reached(share) = "{share} of students answered nothing from here on.";
}
