//! What a row or column is read as, and why a row is set aside.

catalogue! {
    ROW = "row";
    COLUMN = "column";
    HEADINGS = "headings";
    STUDENTS = "students";
    KEY = "key";
    OPTIONS = "options";
    POINTS = "points";
    TOPICS = "topics";
    SECTIONS = "sections";
    USE = "use";
    NOT_USED = "not used";
    ID = "ID";
    NAME = "name";
    OTHER_ID = "other ID";
    ROW_NUMBER = "row number";
    VERSION = "version";
    ATTEMPT = "attempt";
    TIME = "time";
    STATUS = "status";
    GROUP = "group";
    ITEMS = "items";
    QUESTION = "question";
    POINTS_EARNED = "points earned";
    TOTAL = "total";
    COMPUTED = "computed";
    ABOVE_THE_HEADER = "above the header";
    A_ROW_THAT_DESCRIBES_THE_ITEMS = "a row that describes the items";
    A_ROW_THAT_THE_SETTINGS_IGNORE = "a row that the settings ignore";
    A_REPEATED_HEADER = "a repeated header";
    A_REPEAT_OF_THE_KEY = "a repeat of the key";
    A_SUMMARY_ROW = "a summary row";
    A_NOTE = "a note";
    A_SECTION_HEADING = "a section heading";
    A_ROW_WITH_NO_ITEM = "a row with no item";
    AN_EMPTY_ROW_OF_LABELS = "an empty row of labels";
    A_ROW_WITH_NO_STUDENT_AND_NO_ANSWERS = "a row with no student and no answers";
    AN_UNFINISHED_ATTEMPT = "an unfinished attempt";
    A_BLANK_ROW_FOR_A_STUDENT_WHO_HAS_ANOTHER = "a blank row for a student who has another";
    LATER_ATTEMPT = "a later attempt, which can give the mark but enters no statistic";
    AN_EXACT_COPY_OF_AN_EARLIER_ROW = "an exact copy of an earlier row";
}
