//! Why a statistic is missing, or leaves something out.

catalogue! {
    ANOVA_NEEDS_TWO_TESTS =
        "The ANOVA needs two tests that at least half of the same students sat.";
    irt_needs_more(fewest_students, fewest_items) =
        "Item response models need at least {fewest_students} students, and from {fewest_items} \
         to 1,000 items that some got right and some wrong.";
    REMOVE_NO_PRIORS = " Without priors that is common; remove irt_priors = false.";
    not_converged(models, advice) = "The fit did not converge for {models}.{advice}";
    NO_ITEM_FIT = "Item fit is not available, as students saw too many different sets of items.";
    NEEDS_NUMBER_OF_OPTIONS =
        "CKM, the formula score and the chance level need the number of options, which \
         right/wrong data does not show. Set it in itemwise.toml, as in options = 4.";
    NO_ELIMINATION_MARKS =
        "The answers hold no elimination marks, so the three elimination scores are not \
         available. The formula score stands in their place: it is what Coombs scoring gives a \
         student who eliminates everything but one choice.";
    elimination_leaves_out(items) =
        "The elimination scores leave out {items}, as a set key or a short answer has none. A \
         mark of record counts such items as right or wrong.";
    partial_marks_left_out(items) =
        "The counts of correct, incorrect and omitted, CKM, elimination and IRT leave out items \
         with partial marks: {items}.";
    PAPERS_NOT_MAPPED =
        "Students sat many different papers and nothing maps their questions to each other, so \
         there are no item statistics and no alpha.";
    NO_ALPHA =
        "Alpha is not available: it needs two items, and at least two students whose totals \
         differ.";
    NO_GUESSING_CHECK =
        "The guessing check needs five items that are marked right or wrong, and four students.";
}
