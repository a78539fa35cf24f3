//! Cells whose content a spreadsheet or a stray quotation mark has destroyed.

use std::sync::LazyLock;

use exam::{Diagnostic, Place};
use regex::Regex;
use wording::problem::FileProblem;

use super::table::Table;
use crate::cell::words::{self, is_one_of, regex};

/// What a formula with no stored value is read as.
pub(crate) const UNCALCULATED: &str = "#UNCALCULATED!";

/// Refuses a cell that holds an error, no value, or a date.
pub fn check(text: &str, place: impl Fn() -> Place) -> Result<(), Diagnostic> {
    check_intact(text, &place).and_then(|()| check_not_date(text, &place))
}

/// Refuses a cell in which a spreadsheet has left an error, or no value.
fn check_intact(text: &str, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
    const ERRORS: &str =
        "#N/A #REF! #VALUE! #DIV/0! #NAME? #NULL! #NUM! #SPILL! #NV #WERT! #BEZUG!";
    match text {
        UNCALCULATED => Err(place().has(FileProblem::UncalculatedFormula)),
        _ if text.starts_with('#') && is_one_of(text, ERRORS) => {
            Err(place().has(FileProblem::FormulaError).found(text))
        }
        _ => Ok(()),
    }
}

/// Refuses an answer or key that a spreadsheet has taken for a date, as it does `1/2` and `3-4`.
fn check_not_date(text: &str, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let months = "Jan|Feb|Mar|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sep|Oct|Okt|Nov|Dec|Dez";
        regex(
            &[
                r"^([0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9:.]+|[0-9]{1,2}(-|\. )(",
                months,
                "))$",
            ]
            .concat(),
        )
    });
    if text.len() < 5 || !text.as_bytes()[0].is_ascii_digit() || !DATE.is_match(text) {
        return Ok(());
    }
    Err(place().has(FileProblem::TurnedIntoDate).found(text))
}

/// Two stray quotation marks in a text file make one cell of all the rows between them.
pub(crate) fn check_not_swallowed(
    table: &Table,
    row: usize,
    column: usize,
) -> Result<(), Diagnostic> {
    let text = table.text(row, column);
    if table.place.sheet.is_none()
        && text.len() > 8
        && text.contains(['\n', '\r'])
        && text.matches(char::from(table.delimiter)).count() > 2
    {
        return Err(table
            .place_of(row, column)
            .has(FileProblem::RowsJoinedByQuote));
    }
    Ok(())
}

/// Refuses an ID or a string of answers that is damaged, as by being rounded to a number.
pub(crate) fn check_code(table: &Table, row: usize, column: usize) -> Result<(), Diagnostic> {
    let (text, place) = (table.text(row, column), || table.place_of(row, column));
    check(text, place)?;
    check_not_swallowed(table, row, column)?;
    let is_rounded =
        |(digits, power): (&str, &str)| words::number(digits).is_some() && words::is_digits(power);
    if text.contains('+') && text.to_uppercase().split_once("E+").is_some_and(is_rounded) {
        return Err(place().has(FileProblem::RoundedId).found(text));
    }
    Ok(())
}
