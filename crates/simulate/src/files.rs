//! Rows as the bytes of a file.

use std::path::Path;

use crate::Rows;

pub fn delimited(rows: &Rows, delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .delimiter(delimiter)
        .from_writer(Vec::new());
    rows.iter()
        .for_each(|row| writer.write_record(row).expect("memory takes any row"));
    writer.into_inner().expect("memory takes any row")
}

pub fn csv(rows: &Rows) -> Vec<u8> {
    delimited(rows, b',')
}

fn simulated_workbook() -> Result<rust_xlsxwriter::Workbook, rust_xlsxwriter::XlsxError> {
    let (mut workbook, made) = (
        rust_xlsxwriter::Workbook::new(),
        rust_xlsxwriter::ExcelDateTime::from_ymd(2025, 1, 1)?,
    );
    workbook.set_properties(
        &rust_xlsxwriter::DocProperties::new()
            .set_comment("Simulated data")
            .set_creation_datetime(&made),
    );
    Ok(workbook)
}

/// A workbook as a person would type it: what looks like a number becomes one.
pub fn xlsx(sheets: &[(&str, &Rows)]) -> Vec<u8> {
    let write = || {
        let mut workbook = simulated_workbook()?;
        for (name, rows) in sheets {
            let sheet = workbook.add_worksheet().set_name(*name)?;
            for (row, cells) in (0..).zip(*rows) {
                for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
                    match cell
                        .parse::<f64>()
                        .ok()
                        .filter(|number| number.to_string() == *cell)
                    {
                        Some(number) => sheet.write_number(row, column, number)?,
                        None => sheet.write_string(row, column, cell)?,
                    };
                }
            }
        }
        workbook.save_to_buffer()
    };
    write().expect("the sheets are within Excel's limits")
}

/// Numbers whose formats change what they say: IDs with zeros in front, a percentage and a
/// fraction. The essay's points are only shown rounded.
pub fn formatted_workbook() -> Vec<u8> {
    let write = || {
        let mut workbook = simulated_workbook()?;
        let sheet = workbook.add_worksheet();
        let top = [
            ["student", "Q1", "Q2", "Essay"],
            ["KEY", "50%", "1/2", ""],
            ["OPTIONS", "text", "text", "marked"],
            ["POINTS", "1", "1", "2"],
        ];
        sheet.write_row_matrix(0, 0, top)?;
        for (row, numbers) in (4..).zip([[17.0, 0.5, 0.5, 0.625], [18.0, 0.25, 0.5, 0.5]]) {
            for (column, (number, code)) in
                (0..).zip(numbers.into_iter().zip(["0000", "0%", "# ?/?", "0.0"]))
            {
                sheet.write_number_with_format(
                    row,
                    column,
                    number,
                    &rust_xlsxwriter::Format::new().set_num_format(code),
                )?;
            }
        }
        workbook.save_to_buffer()
    };
    write().expect("the sheet is within Excel's limits")
}

pub fn save(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    let path = path.as_ref();
    let write = || {
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(path, bytes))
    };
    write().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
}
