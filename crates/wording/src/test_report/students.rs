//! The sheets that list students.

catalogue! {
    WITHHELD = "withheld";
    BORDERLINE = "borderline";
    topic(topic) = "Topic: {topic}";
    STUDENTS = "Students";
    ADJUSTMENTS = "Adjustments";
    ABSENT = "absent";
    MARKED_BUT_NOT_ON_THE_ROSTER = "marked, but not on the roster";
    NOT_SCORED = "Not scored";
    ANSWERS = "Answers";
    NOT_SHOWN = "not shown";
    DROPPED = "dropped";
    EXCUSED = "excused";
    PRETEST = "pretest";
    section(section) = "Section: {section}";
}
