//! Tables as an Excel workbook, streamed so that memory stays flat. Text is always written as text.

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;

use report::format::{Format, NOT_AVAILABLE};
use report::sheet::{ChartKind, Sheet, SheetChart};
use report::table::{Column, Heading, Table};
use report::value::Value;
use rust_xlsxwriter::{
    Chart, ChartType, DocProperties, ExcelDateTime, Format as Style, FormatAlign, Url, Workbook,
    Worksheet, XlsxError,
};
use wording::text::{printable, shortened};

/// Under the header. A longer table continues on another sheet.
const MOST_ROWS: usize = 1_048_575;
const MOST_LINKS: usize = 60_000;
const LONGEST_TEXT: usize = 8_000;
const WIDEST_COLUMN: usize = 70;
const LINE_HEIGHT: f64 = 15.0;
const TALLEST_ROW: f64 = 409.0;
const ACCENT: u32 = 0x17548f;

pub struct Properties {
    pub title: String,
    pub time: jiff::Timestamp,
    pub letter_paper: bool,
}

pub fn new_workbook(properties: &Properties) -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    let created = ExcelDateTime::from_timestamp(properties.time.as_second())?;
    workbook.set_properties(
        &DocProperties::new()
            .set_title(printable(&properties.title))
            .set_creation_datetime(&created),
    );
    Ok(workbook)
}

pub fn heading_style() -> Style {
    Style::new()
        .set_bold()
        .set_font_color(0xffffff)
        .set_background_color(ACCENT)
        .set_text_wrap()
        .set_align(FormatAlign::VerticalCenter)
}

/// Writes the sheets that have rows.
pub fn write(
    sheets: &[Sheet<'_>],
    properties: &Properties,
    out: impl Write + Send + 'static,
) -> Result<(), XlsxError> {
    let mut workbook = new_workbook(properties)?;
    workbook.set_zip_compression_level(1).use_zip_large_file(
        sheets
            .iter()
            .any(|sheet| sheet.table.rows * sheet.table.columns.len() > 50_000_000),
    );
    let mut styles = Styles::default();
    workbook.save_to_writer_start(out)?;
    for sheet in sheets.iter().filter(|sheet| sheet.table.rows > 0) {
        for (part, first) in (0..sheet.table.rows).step_by(MOST_ROWS).enumerate() {
            let worksheet = workbook.add_worksheet_with_streaming()?;
            worksheet.set_name(if part == 0 {
                sheet.name.into()
            } else {
                format!("{} ({})", sheet.name, part + 1)
            })?;
            worksheet
                .set_landscape()
                .set_paper_size(if properties.letter_paper { 1 } else { 9 })
                .set_print_fit_to_pages(1, 0)
                .set_footer("&L&A&R&P");
            for (index, chart) in sheet
                .charts
                .iter()
                .filter_map(|chart| native_chart(chart, sheets))
                .enumerate()
                .filter(|_| part == 0)
            {
                worksheet.insert_chart(
                    1 + 17 * index as u32,
                    sheet.table.columns.len() as u16 + 1,
                    &chart,
                )?;
            }
            write_table(
                worksheet,
                &sheet.table,
                first..sheet.table.rows.min(first + MOST_ROWS),
                &mut styles,
            )?;
        }
    }
    workbook.save_to_writer_finish()
}

/// Excel's name for a format.
fn pattern(format: Format) -> String {
    let zeros = |places: usize| {
        if places == 0 {
            "0".into()
        } else {
            format!("0.{}", "0".repeat(places))
        }
    };
    match format {
        Format::Text => "@".into(),
        Format::Count => "#,##0".into(),
        Format::Decimal(places) => zeros(places),
        Format::Percent(places) => zeros(places) + "%",
        Format::P => "[<0.001]0.0E+00;0.000".into(),
        Format::Exact => "General".into(),
    }
}

#[derive(Default)]
struct Styles(HashMap<(Format, bool), Style>);

impl Styles {
    fn get(&mut self, format: Format, wraps: bool) -> &Style {
        self.0.entry((format, wraps)).or_insert_with(|| {
            let style = Style::new()
                .set_num_format(pattern(format))
                .set_align(FormatAlign::Top);
            match format {
                Format::Text if wraps => style.set_text_wrap(),
                Format::Text => style,
                _ => style.set_align(FormatAlign::Right),
            }
        })
    }
}

fn write_table(
    sheet: &mut Worksheet,
    table: &Table<'_>,
    rows: Range<usize>,
    styles: &mut Styles,
) -> Result<(), XlsxError> {
    let wrapping = size_columns(sheet, table, &rows, styles)?;
    write_headings(sheet, table, rows.len())?;
    write_rows(sheet, table, rows, &wrapping, styles)
}

/// Returns the columns whose text is too long for one line.
fn size_columns<'t, 'a>(
    sheet: &mut Worksheet,
    table: &'t Table<'a>,
    rows: &Range<usize>,
    styles: &mut Styles,
) -> Result<Vec<&'t Column<'a>>, XlsxError> {
    let mut wrapping = Vec::new();
    for (at, column) in (0..).zip(&table.columns) {
        let sample = if column.format == Format::Text {
            300
        } else {
            10
        };
        let longest = rows
            .clone()
            .take(sample)
            .map(|row| {
                (column.cell)(row)
                    .show_to_staff(column.format)
                    .chars()
                    .count()
            })
            .max()
            .unwrap_or(0);
        // A heading may take two lines, and shares its cell with the filter's button.
        let heading = column
            .heading
            .text
            .split(' ')
            .map(|word| word.chars().count())
            .fold(
                column.heading.text.chars().count().div_ceil(2) + 1,
                usize::max,
            )
            + 3;
        sheet.set_column_width(at, (longest + 2).max(heading).min(WIDEST_COLUMN) as f64)?;
        sheet.set_column_format(at, styles.get(column.format, longest > WIDEST_COLUMN))?;
        wrapping.extend((longest > WIDEST_COLUMN).then_some(column));
    }
    Ok(wrapping)
}

fn write_headings(sheet: &mut Worksheet, table: &Table<'_>, rows: usize) -> Result<(), XlsxError> {
    let last_column = table.columns.len() as u16 - 1;
    sheet
        .set_freeze_panes(1, 1)?
        .autofilter(0, 0, rows as u32, last_column)?
        .set_repeat_rows(0, 0)?
        .set_used_range(0, 0, rows as u32, last_column)?
        .set_row_height(0, 32)?;
    let (over_text, over_numbers) = (
        heading_style(),
        heading_style().set_align(FormatAlign::Center),
    );
    for (at, column) in (0..).zip(&table.columns) {
        sheet.write_string_with_format(
            0,
            at,
            shortened(&column.heading.text, 255),
            if column.format == Format::Text {
                &over_text
            } else {
                &over_numbers
            },
        )?;
    }
    Ok(())
}

fn write_rows(
    sheet: &mut Worksheet,
    table: &Table<'_>,
    rows: Range<usize>,
    wrapping: &[&Column<'_>],
    styles: &mut Styles,
) -> Result<(), XlsxError> {
    // A cell with no format of its own takes its column's, which saves a lookup for each.
    for (line, row) in (1..).zip(rows) {
        // LibreOffice does not always fit a row to its wrapped text.
        if let Some(longest) = wrapping
            .iter()
            .map(|column| {
                (column.cell)(row)
                    .show_to_staff(column.format)
                    .chars()
                    .count()
            })
            .max()
        {
            sheet.set_row_height(
                line,
                (LINE_HEIGHT * longest.div_ceil(WIDEST_COLUMN - 4).max(1) as f64).min(TALLEST_ROW),
            )?;
        }
        for (at, column) in (0..).zip(&table.columns) {
            match (column.cell)(row) {
                Value::Blank => continue,
                text @ (Value::Text(_) | Value::Private(_)) => sheet.write_string(
                    line,
                    at,
                    shortened(&text.show_to_staff(column.format), LONGEST_TEXT),
                ),
                Value::Number(figure) | Value::Formatted(figure, _) if !figure.is_some() => {
                    sheet.write_string(line, at, NOT_AVAILABLE)
                }
                Value::Number(figure) => sheet.write_number(line, at, figure.or_nan()),
                Value::Formatted(figure, format) => sheet.write_number_with_format(
                    line,
                    at,
                    figure.or_nan(),
                    styles.get(format, false),
                ),
                Value::Link(path)
                    if row < MOST_LINKS && path.len() < 200 && !path.contains(['#', '%', ':']) =>
                {
                    sheet.write_url(
                        line,
                        at,
                        Url::new(format!("file:///{path}.xlsx")).set_text(path),
                    )
                }
                Value::Link(path) => sheet.write_string(line, at, path),
            }?;
        }
    }
    Ok(())
}

fn native_chart(wanted: &SheetChart, sheets: &[Sheet<'_>]) -> Option<Chart> {
    let table = &sheets
        .iter()
        .find(|sheet| sheet.name == wanted.sheet && sheet.table.rows > 0)?
        .table;
    let range = |heading: &Heading| {
        table.position(heading).map(|column| {
            (
                wanted.sheet,
                1,
                column as u16,
                table.rows as u32,
                column as u16,
            )
        })
    };
    let mut chart = Chart::new(match wanted.kind {
        ChartKind::Columns => ChartType::Column,
        ChartKind::Points => ChartType::Scatter,
        ChartKind::Lines => ChartType::Line,
    });
    let (x, ys) = (
        range(&wanted.x)?,
        wanted
            .ys
            .iter()
            .filter_map(|heading| Some((heading, range(heading)?)))
            .collect::<Vec<_>>(),
    );
    for (heading, values) in &ys {
        let series = chart
            .add_series()
            .set_name(heading.text.as_str())
            .set_categories(x)
            .set_values(*values);
        if wanted.kind == ChartKind::Columns {
            series
                .set_gap(15)
                .set_format(rust_xlsxwriter::ChartSolidFill::new().set_color(ACCENT));
        }
    }
    chart.title().set_name(wanted.title);
    chart
        .x_axis()
        .set_name(wanted.x.text.as_str())
        .set_label_position(rust_xlsxwriter::ChartAxisLabelPosition::Low);
    chart.y_axis().set_name(wanted.y_title);
    if ys.len() == 1 {
        chart.legend().set_hidden();
    }
    chart
        .set_alt_text(wanted.title)
        .set_width(600)
        .set_height(320);
    (!ys.is_empty()).then_some(chart)
}
