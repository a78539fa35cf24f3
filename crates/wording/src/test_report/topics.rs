//! The subscores by topic.

catalogue! {
    EACH_STUDENT = "each student";
    THE_CLASS_ONLY = "the class only";
    alpha_legend(alpha) =
        "A subscore with alpha under {alpha} is too uncertain to judge one student by. Alpha is \
         n/a for a single item.";
    TOPICS = "Topics";
    CHART = "The share of each topic's points that students earned.";
}
