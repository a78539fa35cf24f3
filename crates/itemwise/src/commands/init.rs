//! Something that runs at once, to be typed over.

use rust_xlsxwriter::{Format, Workbook, XlsxError};
use wording::problem::CommandProblem;
use wording::starter as say;

use super::Path;
use super::writing::{cannot_write, create, require_absent, say};
use crate::disk::readers::Readers;
use crate::input::settings;
use crate::{Error, Observer};

const SETTINGS: &str = include_str!("starter.toml");
/// Simulated answers.
const EXAMPLE: &str = "\
student,name,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8
KEY,,B,D,A,C,A|C,B,D,A
OPTIONS,,4,4,4,4,4,4,4,4
POINTS,,1,1,1,1,1,1,2,2
TOPIC,,limits,limits,limits,limits,series,series,series,series
0011,Example 1,B,D,A,C,A,B,D,A
0012,Example 2,B,D,A,C,C,B,D,C
0013,Example 3,B,D,A,C,A,B,A,A
0014,Example 4,B,D,A,B,C,B,D,
0015,Example 5,B,D,C,C,A,B,D,B
0016,Example 6,B,A,A,C,A,C,D,C
0017,Example 7,B,D,A,,C,B,B,D
0018,Example 8,B,D,B,A,A,A,,
0019,Example 9,C,D,A,D,B,B,C,B
0020,Example 10,B,B,D,A,D,D,A,C
0021,Example 11,A,C,,B,A,C,B,D
0022,Example 12,,,,,,,,";
const HOW_TO: [&str; 7] = [
    say::TYPE_OVER,
    say::ROWS_AND_COLUMNS,
    say::KEY_ROW,
    say::OPTIONAL_ROWS,
    say::ELIMINATION_MARKS,
    say::ONE_FILE_EACH,
    say::EXPORTS,
];

fn example_workbook() -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // Text format keeps an ID's leading zeros, and an answer such as 1/2 from becoming a date.
    let text = Format::new().set_num_format("@");
    let (heading, label) = (
        workbook::heading_style(),
        text.clone().set_bold().set_background_color(0xe6eef6),
    );
    let answers = workbook
        .add_worksheet()
        .set_name("Answers")?
        .set_column_range_format(0, 200, &text)?
        .set_column_range_width(0, 1, 14)?
        .set_freeze_panes(2, 2)?;
    for (row, line) in (0..).zip(EXAMPLE.lines()) {
        let style = match row {
            0 => &heading,
            1..=4 => &label,
            _ => &text,
        };
        answers.write_row_with_format(row, 0, line.split(','), style)?;
    }
    workbook
        .add_worksheet()
        .set_name(say::READ_ME)?
        .set_column_width(0, 110)?
        .write_column(0, 0, HOW_TO)?;
    workbook.save_to_buffer()
}

/// Writes a starter workbook and commented settings into a folder.
///
/// # Errors
///
/// [`Error::Refused`] if the folder has these files already. [`Error::Incomplete`] if one cannot be
/// written.
pub fn init(folder: &Path, observer: Observer<'_>) -> Result<(), Error> {
    let example = example_workbook().map_err(|error| cannot_write(folder, error))?;
    write_all(
        folder,
        &[
            ("example.xlsx", &example),
            (settings::FILE_NAME, SETTINGS.as_bytes()),
        ],
        observer,
    )?;
    say(observer, say::next(folder.display()));
    Ok(())
}

/// Writes a copy of the PDF templates into a folder, to be edited.
///
/// # Errors
///
/// As for [`init`].
pub fn init_templates(folder: &Path, observer: Observer<'_>) -> Result<(), Error> {
    write_all(
        folder,
        &templates::SOURCES.map(|(name, text)| (name, text.as_bytes())),
        observer,
    )?;
    say(observer, say::name_templates(settings::FILE_NAME));
    Ok(())
}

fn write_all(folder: &Path, files: &[(&str, &[u8])], observer: Observer<'_>) -> Result<(), Error> {
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    require_absent(&paths, CommandProblem::ExampleExists)?;
    for (path, (_, bytes)) in paths.iter().zip(files) {
        create(path, bytes, Readers::Everyone)?;
        say(observer, say::wrote(path.display()));
    }

    Ok(())
}
