//! The layouts. Each but the plain one is known by its header. A layout only maps cells onto a [`Draft`].

mod amc;
pub mod answer_book;
mod attempts;
mod blackboard;
pub(crate) mod brightspace;
mod canvas;
mod cut_short;
mod export;
mod forms;
mod gradescope;
mod kahoot;
mod keyed_rows;
mod long;
mod moodle;
mod not_students;
mod offline_quiz;
mod plain;
mod r_exams;

mod zipgrade;

use exam::problem::ExportProblem;
use exam::{Aside, Diagnostic, Purpose};
use itertools::Itertools;

use crate::account::BY_LAYOUT;
use crate::draft::{Draft, Vocabulary};
use crate::key_table;
use crate::people::People;
use crate::plan::{Context, StatedPlan};
use crate::table::Table;
use crate::vocabulary::Concept;
use crate::words::{is_one_of, slug};

struct Layout {
    name: &'static str,
    recognises: fn(&Sheet<'_>) -> bool,
    read: fn(&Sheet<'_>) -> Result<Draft, Diagnostic>,
}

/// The most particular first.
const LAYOUTS: &[Layout] = &[
    Layout { name: "Moodle Responses", recognises: moodle::is_responses, read: moodle::responses },
    Layout { name: "Moodle Offline Quiz", recognises: offline_quiz::recognises, read: offline_quiz::read },
    Layout { name: kahoot::NAME, recognises: kahoot::recognises, read: kahoot::read },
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
];

pub fn layout_names() -> impl Iterator<Item = &'static str> {
    LAYOUTS.iter().map(|layout| layout.name).chain([plain::NAME, plain::TRANSPOSED_NAME])
}

/// A table, with one row taken as its header.
pub(crate) struct Sheet<'a> {
    table: &'a Table,
    header: usize,
    slugs: Vec<String>,
    stated: Option<&'a StatedPlan>,
}

impl<'a> Sheet<'a> {
    fn new(table: &'a Table, header: usize) -> Self {
        Self { table, header, slugs: table.row(header).map(slug).collect(), stated: None }
    }

    fn headings(&self) -> Vec<&'a str> {
        self.table.row(self.header).collect()
    }

    /// Who sat, from the `usual` columns of a platform's export or from those that the settings name.
    fn people(&self, usual: impl IntoIterator<Item = usize>) -> Result<People, Diagnostic> {
        self.with_stated(People::on_a_platform(self.table, self.header, usual))
    }

    fn with_stated(&self, found: People) -> Result<People, Diagnostic> {
        let Some(stated) = self.stated.filter(|stated| !stated.is_empty()) else { return Ok(found) };
        let headings = self.headings();
        let (id, name) = stated.people(self.table, &headings)?;
        Ok(found.with_stated(&id, &name, &headings))
    }

    /// An empty draft, with the rows down to the header accounted for.
    fn draft(&self, people: &People, vocabulary: Vocabulary) -> Draft {
        let mut draft = Draft::new(self.table, people, vocabulary);
        (0..self.header).for_each(|row| draft.set_aside(self.table, row, Aside::AboveHeader));
        draft.account.row(self.header, Purpose::Header, BY_LAYOUT);
        draft
    }

    fn column_for(&self, concept: Concept) -> Option<usize> {
        self.slugs.iter().position(|slug| concept.has(slug))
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

#[derive(Clone, Copy)]
pub(crate) struct Recognised {
    layout: &'static Layout,
    header: usize,
}

pub(crate) fn recognise(table: &Table) -> Option<Recognised> {
    let by_header = |header: usize| {
        let sheet = Sheet::new(table, header);
        LAYOUTS.iter().find(|layout| (layout.recognises)(&sheet)).map(|layout| Recognised { layout, header })
    };
    table.top_rows().filter(|&row| table.filled(row) > 1).find_map(by_header)
}

impl Recognised {
    /// Whether the workbook's other sheets only say again what this one says.
    pub fn fills_workbook(self) -> bool {
        self.layout.name == kahoot::NAME
    }
}

/// A table whose frame or items the settings state is read as a plain one, whatever it resembles.
pub(crate) fn read(table: Table, recognised: Option<Recognised>, context: &Context<'_>) -> Result<Draft, Diagnostic> {
    let Some(Recognised { layout, header }) = recognised.filter(|_| !context.stated.describes_a_plain_table()) else {
        let is_item_analysis = |sheet: Sheet<'_>| sheet.has("questionid") && sheet.has("questiontitle");
        if table.top_rows().take(1).any(|row| is_item_analysis(Sheet::new(&table, row))) {
            return Err(table.place.has(ExportProblem::CanvasItemAnalysis));
        }
        return plain::read(table, context);
    };
    if !context.stated.names_only_people() {
        return Err(table.place.has(ExportProblem::PlanStatedForExport { layout: layout.name }));
    }
    let sheet = Sheet { stated: Some(context.stated), ..Sheet::new(&table, header) };
    let mut draft = (layout.read)(&sheet)?;
    draft.test.layout = layout.name;
    for item in draft.items.iter_mut().filter(|item| item.kind.is_none() && item.has_exported_points()) {
        item.kind = crate::items::is_essay(item).then_some(exam::Kind::Marked);
    }
    cut_short::check(&mut draft, &table);
    let answers = draft.items.iter().flat_map(|item| &item.entries).map(|entry| entry.column as usize).dedup();
    draft.account.columns(answers, Purpose::Item, BY_LAYOUT);
    draft.test.plan = draft.account.plan(&table, &sheet.headings());
    Ok(draft)
}

/// Says what a table that is no test seems to be.
pub(crate) fn not_understood(table: &Table) -> Diagnostic {
    if key_table::has_key_headings(table) || key_table::sheet_owner(table).is_some() {
        return table.place.has(ExportProblem::LoneKeyTable);
    }

    if table.width() < 2 {
        return table.place.has(ExportProblem::OneColumn);
    }
    table.place.has(ExportProblem::NoAnswerColumns)
}
