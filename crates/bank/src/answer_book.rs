//! A student's answer workbook. It holds their version's questions and nothing else: no key, no
//! bank IDs, and no sign of the options' first order.

use exam::Person;
use ingest::answer_book::{HEADINGS, MARKS, NAME, STUDENT, TEST, VERSION};
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, FormatBorder, XlsxError};
use wording::paper as say;
use wording::text::letter;
use workbook::{Properties, heading_style, new_workbook};

use crate::paper::{Administration, hint};
use crate::versions::Version;

const TEXT_WIDTH: usize = 80;

pub fn write(
    version: &Version<'_>,
    student: &Person,
    administration: Administration,
    properties: &Properties,
) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = new_workbook(properties)?;
    let sheet = workbook.add_worksheet().set_name("Answers")?;
    let plain = Format::new()
        .set_align(FormatAlign::Top)
        .set_align(FormatAlign::Left);
    let (bold, wrapped, faint) = (
        plain.clone().set_bold(),
        plain.clone().set_text_wrap(),
        plain.clone().set_font_color(0x8a939c),
    );
    let stem = wrapped.clone().set_bold();
    // Text format keeps a spreadsheet from turning an answer such as 1/2 into a date.
    let answer = plain
        .clone()
        .set_unlocked()
        .set_num_format("@")
        .set_background_color(0xe6eef6)
        .set_border(FormatBorder::Thin)
        .set_border_color(0xc9cfd6);
    let height = |text: &str| {
        15.0 * (text.chars().count() * 11 / (TEXT_WIDTH * 10) + 1).min(26) as f64 + 2.0
    };

    let mut row = 0;
    for (label, value) in [
        (TEST, properties.title.as_str()),
        (STUDENT, &student.id),
        (NAME, &student.name),
        (VERSION, &version.label),
    ] {
        sheet
            .write_string_with_format(row, 0, label, &bold)?
            .write_string(row, 1, value)?;
        row += 1;
    }
    let instructions = say::fill_in(administration.instructions().join(" "));
    sheet
        .merge_range(row, 0, row, 3, &instructions, &wrapped)?
        .set_row_height(row, height(&instructions))?;
    row += 1;
    sheet
        .write_row_with_format(row, 0, HEADINGS, &heading_style())?
        .set_freeze_panes(row + 1, 0)?;
    let marks = DataValidation::new()
        .allow_list_strings(&MARKS)?
        .set_error_message(say::CHOOSE_A_MARK)?;
    for (number, printed) in (1u32..).zip(&version.questions) {
        row += 1;
        let text = format!("{}{}", printed.question.text, hint(&printed.question.key));
        sheet
            .write_number_with_format(row, 0, number, &bold)?
            .write_string_with_format(row, 2, &text, &stem)?
            .set_row_height(row, height(&text))?;
        if printed.order.is_empty() {
            sheet.write_blank(row, 3, &answer)?;
        } else {
            sheet.add_data_validation(row + 1, 3, row + printed.order.len() as u32, 3, &marks)?;
        }
        for (place, &option) in printed.order.iter().enumerate() {
            row += 1;
            let text = &printed.question.options[option];
            sheet
                .write_number_with_format(row, 0, number, &faint)?
                .write_string_with_format(row, 1, letter(place), &plain)?;
            sheet
                .write_string_with_format(row, 2, text, &wrapped)?
                .write_blank(row, 3, &answer)?
                .set_row_height(row, height(text))?;
        }
    }
    for (column, width) in (0..).zip([10, 8, TEXT_WIDTH as u32, 22]) {
        sheet.set_column_width(column, width)?;
    }
    sheet
        .set_screen_gridlines(false)
        .set_print_fit_to_pages(1, 0)
        .protect();
    workbook.save_to_buffer()
}
