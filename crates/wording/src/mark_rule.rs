//! How a mark is made, and what became of an answer.

catalogue! {
    PLATFORM_TOTAL = "The platform's own total, with any corrections and adjustments";
    THE_POINTS_EARNED = "The points earned";
    score_by(method) = "The {method} score";
    with_floor(floor) = ", and at least {floor} in all";
    custom_rule(right, wrong, omitted, floor) =
        "For each point of an item, {right} if right, {wrong} if wrong and {omitted} if \
         omitted{floor}";
    WITH_PARTIAL_CREDIT = ", with partial credit on multi-select items";
    scaled_to(out_of) = ", scaled to {out_of}";
    UNROUNDED = ", unrounded.";
    rounded(step) = ", rounded once to the nearest {step} with halves up.";
    ckm_caution(all_wrong, all_right) =
        "A CKM score estimates knowledge, and is not a percentage mark: all wrong gives \
         {all_wrong} and all right {all_right}. It rewards omitting an item over answering it \
         wrongly. Never hold it against a pass mark.";
    withheld(cause, remedy) = "Withheld, as {cause}. {remedy}";
    DROPPED = "Dropped";
    GIVEN_TO_ALL = "Given to all";
    RIGHT = "Right";
    OMITTED = "Omitted";
    PARTLY_RIGHT = "Partly right";
    WRONG = "Wrong";
    TO = " to ";
    PRETEST = "Pretest, not counted";
    section_scoring(section, rule) = "; in {section}, {rule}";
    WITH_WEIGHTED_SECTIONS = ", with the sections weighted";
    cut_becomes(mark) = ", with the cut at {mark}";
}
