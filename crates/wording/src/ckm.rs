//! The tables that `ckm` prints.

catalogue! {
    WITH_PARTIAL_KNOWLEDGE = "With partial knowledge";
    WITHOUT_PARTIAL_KNOWLEDGE = "Without partial knowledge";
    OMITS_AS_INCORRECT = ", omits as incorrect";
    NOT_A_PERCENTAGE =
        "A CKM score is not a percentage mark: read it against all wrong and all right, and never \
         against a pass mark.";
    NO_INTERVAL =
        "Without partial knowledge there is no interval from one third omitted, where the \
         variance collapses to 0.";
    guessing_changes(change) =
        "Guessing blindly in place of omitting would change the first score by {change} \
         percentage points on average.";
    quality_is(quality) =
        "Test quality, the rise in score for each point of share correct, is {quality}.";
    omitted_heading(name, rate) = "{name}, {rate}% omitted";
    TEST_QUALITY = "Test quality";
    share_correct(share) = "{share}% correct";
    cost_of_guessing(omitted) =
        "The cost of guessing: change in percentage points from guessing in place of omitting \
         {omitted}% (Strashny marks this as provisional)";
}
