//! Rows that no layout takes for a student.

use exam::Aside;

use super::sheet::Sheet;
use crate::cell::vocabulary::Concept;
use crate::cell::words::slug;

pub(super) fn not_a_student(sheet: &Sheet<'_>, row: usize) -> Option<Aside> {
    let table = sheet.table;
    if sheet
        .columns()
        .take(4)
        .all(|column| table.text(row, column) == sheet.heading(column))
        && table.filled(row) > 1
    {
        return Some(Aside::RepeatedHeader);
    }
    let first = table.text(row, 0);
    let is_alone = || {
        sheet.table.width() > 6
            && (1..table.width()).all(|column| table.text(row, column).is_empty())
    };
    let is_summary = || table.text(row, 1).parse::<f64>().is_ok() || table.text(row, 1).is_empty();
    let may_be_label =
        (3..24).contains(&first.len()) && !first.ends_with(|c: char| c.is_ascii_digit());
    if may_be_label && Concept::Summary.has(&slug(first)) && is_summary() {
        return Some(Aside::Summary);
    }
    (row + 3 >= table.height() && first.split(' ').count() > 3 && is_alone()).then_some(Aside::Note)
}
