//! The scores by each method.

catalogue! {
    DICHOTOMOUS_GIST = "right or wrong";
    FORMULA_GIST = "wrong answers cost what guessing gains";
    ELIMINATION_GIST = "Adair and Jaeger's marks";
    COOMBS_GIST = "a mark for each distractor ruled out";
    ARNOLD_GIST = "ruling out, fair to guessers";
    CKM_GIST = "estimated knowledge";
    NO_PARTIAL_GIST = "knowledge taken as all or nothing";
    POINTS_ONLY = "points only";
    key_with_points(key, points) = "{key} ({points} pt)";
    NONE_GIVEN = "none given";
    CKM_SCORE = "CKM score";
    ckm_chart(all_wrong, all_right) =
        "CKM score against the share right, rising from {all_wrong} to {all_right}.";
    SHARE_RIGHT = "Share right";
    SUPPORTED_RANGE = "supported range";
    all_wrong(score) = "all wrong {score}";
    ALL_RIGHT = "all right";
    states_chart(share) =
        "Shares of answers in the five knowledge states; {share} show full knowledge.";
    SHARE_OF_ALL_ANSWERS = "Share of all answers";
    SCORES = "Scores";
    legend(alpha, omitted) =
        "Alpha from {alpha} suits a classroom test. The standard error is how far a student's \
         score typically strays from their true one. {omitted} of answers were omitted.";
    alpha_of_pool(alpha) =
        "Alpha is for the whole pool; for as many items as one student saw it is {alpha}.";
    ckm_range(range, below, above) =
        "Adair and Jaeger support it only between {range} right. Here {below} below that range \
         and {above} above it.";
    AND = " and ";
    CKM_LEGEND =
        "The line is the score with no omits, and the band its interval. Each dot is where one or \
         more students stand; omits lift them above the line.";
    THE_CONDITIONAL_KNOWLEDGE_MODEL_CKM = "The Conditional Knowledge Model (CKM)";
    KNOWLEDGE_STATES = "Knowledge states";
    STATES_LEGEND =
        "Knowledge is ruling out all or some distractors. A misconception is ruling out the key, \
         alone (full) or with distractors (partial).";
    KEY_CORRECTIONS_IN_FORCE = "Key corrections in force";
    CORRECTIONS_LEGEND =
        "Each effect is that of the one correction, with the others in force. The workbook has \
         every student's mark before and after.";
    CORRECTIONS = "Corrections";
    METHODS = "Methods";
}
