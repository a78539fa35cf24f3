//! Short names for things that several reports show.

catalogue! {
    SEVERAL = "Several";
    OTHER = "Other";
    FULL_MARKS = "Full marks";
    LESS = "Less";
    OMITTED = "Omitted";
    points(points) = "{points} pt";
    EXPORT_DIFFERS = "The export's points differ from the key";
    range(low, high) = "{low} to {high}";
    low_limit(heading) = "{heading}, low";
    high_limit(heading) = "{heading}, high";
    IN_THE_WORKBOOK = "(in the workbook)";
    YES = "yes";
    NO = "no";
    WRONG_KEY = "Wrong key?";
    TWO_ANSWERS = "Two answers?";
    BACKWARDS = "Backwards";
    NO_DISCRIMINATION = "No discrimination";
    GROUP_DIFFERENCE = "Group difference";
    NOT_REACHED = "Not reached";
    TOO_HARD = "Too hard";
    TOO_EASY = "Too easy";
    TWO_PL_LOGISTIC = "2PL logistic";
    TWO_PL_NORMAL = "2PL normal";
    THREE_PL_LOGISTIC = "3PL logistic";
    THREE_PL_NORMAL = "3PL normal";
    FULL_KNOWLEDGE = "Full knowledge";
    PARTIAL_KNOWLEDGE = "Partial knowledge";
    NO_KNOWLEDGE = "No knowledge";
    PARTIAL_MISCONCEPTION = "Partial misconception";
    FULL_MISCONCEPTION = "Full misconception";
    DICHOTOMOUS = "Dichotomous";
    FORMULA = "Formula";
    ELIMINATION = "Elimination";
    COOMBS = "Coombs";
    ARNOLD = "Arnold";
    CKM = "CKM";
    CKM_NO_PARTIAL = "CKM, no partial";
}
