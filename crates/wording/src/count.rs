//! Numbers with their nouns, which agree with them.

use crate::text::{agreeing, counted};

pub fn answer_workbooks(count: usize) -> String {
    counted(count, "answer workbook")
}

pub fn data_problems(count: usize) -> String {
    counted(count, "data problem")
}

pub fn errors(count: usize) -> String {
    counted(count, "error")
}

pub fn individual_adjustments(count: usize) -> String {
    counted(count, "individual adjustment")
}

pub fn items(count: usize) -> String {
    counted(count, "item")
}

pub fn items_have(count: usize) -> String {
    agreeing(count, "item has", "items have")
}

pub fn marks(count: usize) -> String {
    counted(count, "mark")
}

pub fn marks_are(count: usize) -> String {
    agreeing(count, "mark is", "marks are")
}

pub fn outputs_were(count: usize) -> String {
    agreeing(count, "output was", "outputs were")
}

pub fn papers(count: usize) -> String {
    counted(count, "paper")
}

pub fn questions(count: usize) -> String {
    counted(count, "question")
}

pub fn rows(count: usize) -> String {
    counted(count, "row")
}

pub fn students(count: usize) -> String {
    counted(count, "student")
}

pub fn students_are(count: usize) -> String {
    agreeing(count, "student is", "students are")
}

pub fn tests(count: usize) -> String {
    counted(count, "test")
}

pub fn tests_need(count: usize) -> String {
    agreeing(count, "test needs", "tests need")
}

pub fn warnings(count: usize) -> String {
    counted(count, "warning")
}
