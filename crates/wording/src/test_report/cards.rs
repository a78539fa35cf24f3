//! The cards that show each item.

catalogue! {
    WEAK_TO_STRONG = "weak to strong";
    chart(item) =
        "The share choosing each option of {item}, from the weakest students to the strongest.";
    figures(right, r) = "{right} right, r {r}";
    RULING_OUT = " An option is ruled out by marking it Wrong.";
    legend(ruled_out) =
        "The key is ticked. Each row gives how many chose an option (n), their share of all, of \
         the top and of the bottom group, and the correlation of choosing it with the other items \
         (r).{ruled_out} The curves show the share choosing each option, from 0 to 1, by ability: \
         the key's thick line should rise, and the others fall.";
    ITEM_BY_ITEM = "Item by item";
}
