//! The table and the map of the items.

catalogue! {
    REVIEWED = "Reviewed";
    DROPPED = "Dropped";
    NO_POINTS = "No points";
    NOT_ANALYSED = "Not analysed";
    DISCRIMINATION_ITEM_REST_CORRELATION = "Discrimination (item-rest correlation)";
    map(flagged, all) =
        "Each item's difficulty against its discrimination. {flagged} of {all} are flagged.";
    DIFFICULTY_AXIS = "Share who got it right. Squares are items with a finding.";
    ITEMS = "Items";
    legend(share) =
        "Item-rest r is the correlation of getting an item right with the score on the other \
         items; about 0.2 and up is useful. Top and bottom are the highest and lowest {share} of \
         students, with any who tie. An r is n/a where everyone, or nobody, was right. Findings \
         go by the intervals, so a small class does not accuse sound items.";
    room_for(most_printed, items) =
        "This report has room for {most_printed} items, among them those with a finding. The \
         workbook has all {items}.";
    options_inferred(counts) =
        "The number of options ({counts}) was inferred from the answers. To state it, set options \
         in itemwise.toml.";
    OR = " or ";
    KEY = "key";
    ability_band(band) = "Ability band {band}";
    OPTIONS = "Options";
    PRETEST = "Pretest";
    BONUS = "Bonus";
}
