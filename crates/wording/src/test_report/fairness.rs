//! The comparison of groups.

catalogue! {
    comparison(column, group, reference) = "{column}: {group} with {reference}";
    A_NEGLIGIBLE = "A, negligible";
    B_MODERATE = "B, moderate";
    C_LARGE = "C, large";
    FAIRNESS = "Fairness";
    MEANS_LEGEND =
        "Mean scores by group. A difference between groups is not in itself unfairness; an item \
         that is harder for one group at the same score may be.";
    ITEMS_DIFFER =
        "These items differ between students with the same number right (Mantel-Haenszel). A few \
         in class B are to be expected by chance.";
    NO_ITEM_DIFFERS =
        "No item differs more than negligibly between students with the same number right \
         (Mantel-Haenszel).";
    smallest_groups(column) = "the smallest groups by {column}";
    not_compared(groups, fewest_for_items, fewest_shown) =
        "Items are not compared for {groups}: that needs {fewest_for_items} students in each \
         group. A group of fewer than {fewest_shown} is neither named nor shown.";
    GROUPS = "Groups";
}
