//! CSV that a spreadsheet opens as text, whatever the cells hold.

use std::borrow::Cow;
use std::io::{self, Write};

use wording::text::printable;

/// Excel needs this at the start of a file to read it as UTF-8. Some gradebooks choke on it.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Whether a spreadsheet would run it as a formula. A signed number, a telephone number and a
/// single word after `@` have no operator or bracket with which to do anything, and all three serve
/// as IDs.
pub fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start();
    let Some(rest) = cell.strip_prefix(FORMULA_STARTS) else {
        return false;
    };
    let is_telephone =
        cell.starts_with('+') && rest.chars().all(|c| c.is_ascii_digit() || c == ' ');
    let is_handle = cell.starts_with('@')
        && rest
            .chars()
            .all(|c| c.is_alphanumeric() || matches!(c, '.' | '_'));
    rest.is_empty() || !(is_telephone || is_handle || cell.parse::<f64>().is_ok())
}

/// With an apostrophe in front, if it needs one.
fn guarded(cell: &str) -> Cow<'_, str> {
    let text = printable(cell);
    if needs_guard(&text) {
        format!("'{text}").into()
    } else {
        text
    }
}

/// Without that apostrophe, which other programs add too.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS))
        .unwrap_or(cell)
}

/// Each row is one line, as no cell keeps a line break.
pub fn write<Row>(
    out: impl Write,
    delimiter: u8,
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()>
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    // Naming `;` as the comment mark has it quoted, since much of Europe splits cells there.
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .comment(Some(b';'))
        .flexible(true)
        .from_writer(out);
    for row in rows {
        row.into_iter()
            .try_for_each(|cell| writer.write_field(guarded(cell.as_ref()).as_bytes()))?;
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()
}

pub fn to_string<Row>(delimiter: u8, rows: impl IntoIterator<Item = Row>) -> String
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    let mut bytes = Vec::new();
    write(&mut bytes, delimiter, rows).expect("memory takes any row");
    String::from_utf8_lossy(&bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text_and_stay_whole() {
        let rows = [
            ["=1+1", "-0.5", "a,b"],
            ["x;=y", "say \"no\"", "two\nlines"],
        ];
        assert_eq!(
            to_string(b',', rows),
            "'=1+1,-0.5,\"a,b\"\n\"x;=y\",\"say \"\"no\"\"\",two lines\n"
        );
        assert_eq!(["'=1+1", "'tis"].map(unguarded), ["=1+1", "'tis"]);
    }

    #[test]
    fn only_what_could_run_is_guarded() {
        for id in [
            "@00123456",
            "@j.smith",
            "+447900123",
            "+44 7900 123",
            "-17",
            "a=b",
        ] {
            assert!(!needs_guard(id), "{id}");
        }
        for formula in [
            "=1",
            " =A1",
            "@SUM(A1)",
            "@A1+1",
            "+A1",
            "-2+3",
            "+cmd|' /C calc'!A0",
            "@a!b",
        ] {
            assert!(needs_guard(formula), "{formula}");
        }
    }
}
