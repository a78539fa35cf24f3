//! The findings, and what can be done about them.

catalogue! {
    FINDINGS = "Findings";
    ACT = "Act";
    LOOK = "Look";
    how_to_apply(advice, destination) =
        "{advice} Nothing has been changed: to apply a choice, {destination}. To keep the item as \
         it is, say why in that table's decision column.";
    not_reached(share, item) = "{share} of students answered nothing from {item} on.";
    WORKBOOK_HAS_EVIDENCE = "The workbook's Findings sheet gives the evidence for each.";
    low_alpha(alpha, suitable, error) =
        "Alpha is {alpha}, and {suitable} suits a classroom test. A student's score could easily \
         be {error} higher or lower on another day.";
    NOT_RELIABLE = "The marks are not very reliable.";
    LOW_ALPHA_ADVICE = "Do not let this test decide much alone. More items would help.";
    REVIEWED = "Reviewed";
    decision(decision) = "Decision: {decision}";
    unused_distractors(items) = "{items} a distractor that next to nobody takes.";
    NOTE = "Note";
    unused_advice(options) =
        "{options}. That does no harm to the marks; a more tempting option would make guessing \
         harder.";
    too_little_data_detail(fewest_students) =
        "That takes {fewest_students} students who saw the same item. The marks are not affected.";
    TOO_LITTLE_DATA = "There is too little data to judge the items.";
    SOUND_DETAIL =
        "No key looks wrong, and no item clearly fails to tell strong students from weak, \
         allowing for the size of the class.";
    SOUND = "Sound";
    NO_ITEM_LOOKS_FAULTY = "No item looks faulty.";
    WHAT_TO_DO = "What to do";
    more_problems(more) = ", and has {more} more problems with the data";
    workbook_names_students(more) =
        "The workbook's Findings sheet names the students concerned{more}.";
    rekey(key) = "Make {key} the key";
    ACCEPT_BOTH = "Accept both";
    DROP_THE_ITEM = "Drop the item";
    save_row(header, place) = "save its row under the line {header} as {place}";
    change_header(place, header) = "change the header of {place} to {header} and add its row";
    add_row(place) = "add its row to {place}";
    WHAT_IF = "What if";
    AFFECTED = "Affected";
}
