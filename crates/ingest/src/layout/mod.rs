//! The layouts, each known by its header. A layout only maps cells onto a [`Draft`].

mod amc;
pub mod answer_book;
mod attempts;
mod blackboard;
pub(crate) mod brightspace;
mod canvas;
mod export;
mod forms;
mod gradescope;
mod keyed_rows;
mod long;
mod moodle;
mod not_students;
mod plain;
mod r_exams;
mod transposed;
mod zipgrade;

use exam::Diagnostic;

use crate::draft::Draft;
use crate::key_table::{self, KeyRow};
use crate::table::Table;
use crate::words::{is_one_of, slug};

struct Layout {
    name: &'static str,
    recognises: fn(&Sheet<'_>) -> bool,
    read: fn(&Sheet<'_>) -> Result<Draft, Diagnostic>,
}

/// The most particular first.
const LAYOUTS: &[Layout] = &[
    Layout { name: "Moodle Responses", recognises: moodle::is_responses, read: moodle::responses },
    Layout { name: "Moodle Grades", recognises: moodle::is_grades, read: moodle::grades },
    Layout { name: "Canvas New Quizzes", recognises: canvas::is_new_quizzes, read: canvas::new_quizzes },
    Layout { name: "Canvas classic", recognises: canvas::is_classic, read: canvas::classic },
    Layout { name: "Blackboard", recognises: blackboard::recognises, read: blackboard::read },
    Layout { name: "Brightspace", recognises: brightspace::recognises, read: brightspace::read },
    Layout { name: "ZipGrade", recognises: zipgrade::recognises, read: zipgrade::read },
    Layout { name: "Gradescope", recognises: gradescope::is_responses, read: gradescope::responses },
    Layout { name: "Gradescope scores", recognises: gradescope::is_scores, read: gradescope::scores },
    Layout { name: "R/exams", recognises: r_exams::recognises, read: r_exams::read },
    Layout { name: "Google Forms", recognises: forms::is_google, read: forms::google },
    Layout { name: "Microsoft Forms", recognises: forms::is_microsoft, read: forms::microsoft },
    Layout { name: "Auto Multiple Choice", recognises: amc::recognises, read: amc::read },
    Layout { name: "answer workbook", recognises: answer_book::recognises, read: answer_book::refuse_alone },
    Layout { name: "long table", recognises: long::recognises, read: long::read },
    Layout { name: "transposed table", recognises: transposed::recognises, read: transposed::read },
    Layout { name: "plain table", recognises: plain::recognises, read: plain::read },
];

pub fn layout_names() -> impl Iterator<Item = &'static str> {
    LAYOUTS.iter().map(|layout| layout.name)
}

/// A table, with one row taken as its header.
pub(crate) struct Sheet<'a> {
    table: &'a Table,
    header: usize,
    slugs: Vec<String>,
    /// The key table's rows, which tell a plain layout which columns are items.
    key_rows: &'a [KeyRow],
}

impl<'a> Sheet<'a> {
    fn new(table: &'a Table, header: usize, key_rows: &'a [KeyRow]) -> Self {
        Self { table, header, slugs: table.row(header).map(slug).collect(), key_rows }
    }

    fn heading(&self, column: usize) -> &'a str {
        self.table.text(self.header, column)
    }

    /// The first column headed by one of the space-separated `slugs`.
    fn column(&self, slugs: &str) -> Option<usize> {
        self.slugs.iter().position(|slug| is_one_of(slug, slugs))
    }

    fn has(&self, slugs: &str) -> bool {
        self.column(slugs).is_some()
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.table.width()
    }

    fn rows(&self) -> std::ops::Range<usize> {
        self.header + 1..self.table.height()
    }

    fn place(&self, column: usize) -> exam::Place {
        self.table.place_of(self.header, column)
    }
}

pub(crate) struct Recognised {
    layout: &'static Layout,
    header: usize,
}

pub(crate) fn recognise(table: &Table) -> Option<Recognised> {
    let by_header = |header: usize| {
        let sheet = Sheet::new(table, header, &[]);
        LAYOUTS.iter().find(|layout| (layout.recognises)(&sheet)).map(|layout| Recognised { layout, header })
    };
    table.top_rows().filter(|&row| table.filled(row) > 1).find_map(by_header)
}

impl Recognised {
    pub fn read(&self, table: Table, key_rows: &[KeyRow]) -> Result<Draft, Diagnostic> {
        let mut draft = (self.layout.read)(&Sheet::new(&table, self.header, key_rows))?;
        draft.test.layout = self.layout.name;
        Ok(draft)
    }
}

/// Says what a table that is no test seems to be.
pub(crate) fn not_understood(table: &Table) -> Diagnostic {
    const IGNORE: &str = "To pass it over, name it under ignore in itemwise.toml.";
    let sheets = || table.top_rows().map(|row| Sheet::new(table, row, &[]));
    if sheets().any(|sheet| key_table::is_key_header(&sheet.slugs)) || key_table::sheet_owner(table).is_some() {
        return table.place.error(
            "This is a key table with no answers beside it.",
            format!("Name it <test>.key.csv after the answer file, or set key_file in itemwise.toml. {IGNORE}"),
        );
    }
    if sheets().any(|sheet| sheet.has("questionid") && sheet.has("questiontitle")) {
        return table.place.error(
            "This is Canvas's Item Analysis, which has no students' answers.",
            format!("Export the Student Analysis instead. {IGNORE}"),
        );
    }
    table.place.error(
        "The table is not understood: no row has headings for a student and for items.",
        format!("Head the columns student, Q1, Q2 and so on, or use an export as it was downloaded. {IGNORE}"),
    )
}
