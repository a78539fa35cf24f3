//! The layouts. Each but the plain one is known by its header. A layout only maps cells onto a
//! [`Draft`].

pub mod answer_book;
mod attempts;
mod cut_short;
mod long;
mod not_students;
mod plain;

pub(crate) mod exports;
pub(crate) mod not_understood;
pub(crate) mod sheet;

use exam::{Diagnostic, Purpose};
use itertools::Itertools;
use wording::problem::ExportProblem;

use crate::draft::Draft;
use crate::draft::account::BY_LAYOUT;
use crate::grid::table::Table;
use crate::plan::context::Context;
use sheet::Sheet;

struct Layout {
    name: &'static str,
    recognises: fn(&Sheet<'_>) -> bool,
    read: fn(&Sheet<'_>) -> Result<Draft, Diagnostic>,
}

/// The most particular first.
const LAYOUTS: &[Layout] = &[
    Layout {
        name: "Moodle Responses",
        recognises: exports::moodle::is_responses,
        read: exports::moodle::responses,
    },
    Layout {
        name: "Moodle Offline Quiz",
        recognises: exports::offline_quiz::recognises,
        read: exports::offline_quiz::read,
    },
    Layout {
        name: exports::kahoot::NAME,
        recognises: exports::kahoot::recognises,
        read: exports::kahoot::read,
    },
    Layout {
        name: "Moodle Grades",
        recognises: exports::moodle::is_grades,
        read: exports::moodle::grades,
    },
    Layout {
        name: "Canvas New Quizzes",
        recognises: exports::canvas::is_new_quizzes,
        read: exports::canvas::new_quizzes,
    },
    Layout {
        name: "Canvas classic",
        recognises: exports::canvas::is_classic,
        read: exports::canvas::classic,
    },
    Layout {
        name: "Blackboard",
        recognises: exports::blackboard::recognises,
        read: exports::blackboard::read,
    },
    Layout {
        name: "Brightspace",
        recognises: exports::brightspace::recognises,
        read: exports::brightspace::read,
    },
    Layout {
        name: "ZipGrade",
        recognises: exports::zipgrade::recognises,
        read: exports::zipgrade::read,
    },
    Layout {
        name: "Gradescope",
        recognises: exports::gradescope::is_responses,
        read: exports::gradescope::responses,
    },
    Layout {
        name: "Gradescope scores",
        recognises: exports::gradescope::is_scores,
        read: exports::gradescope::scores,
    },
    Layout {
        name: "R/exams",
        recognises: exports::r_exams::recognises,
        read: exports::r_exams::read,
    },
    Layout {
        name: "Google Forms",
        recognises: exports::forms::is_google,
        read: exports::forms::google,
    },
    Layout {
        name: "Microsoft Forms",
        recognises: exports::forms::is_microsoft,
        read: exports::forms::microsoft,
    },
    Layout {
        name: "Auto Multiple Choice",
        recognises: exports::amc::recognises,
        read: exports::amc::read,
    },
    Layout {
        name: "answer workbook",
        recognises: answer_book::recognises,
        read: answer_book::refuse_alone,
    },
    Layout {
        name: "long table",
        recognises: long::recognises,
        read: long::read,
    },
];

pub fn layout_names() -> impl Iterator<Item = &'static str> {
    LAYOUTS
        .iter()
        .map(|layout| layout.name)
        .chain([plain::NAME, plain::TRANSPOSED_NAME])
}

#[derive(Clone, Copy)]
pub(crate) struct Recognised {
    layout: &'static Layout,
    header: usize,
}

pub(crate) fn recognise(table: &Table) -> Option<Recognised> {
    let by_header = |header: usize| {
        let sheet = Sheet::new(table, header);
        LAYOUTS
            .iter()
            .find(|layout| (layout.recognises)(&sheet))
            .map(|layout| Recognised { layout, header })
    };
    table
        .top_rows()
        .filter(|&row| table.filled(row) > 1)
        .find_map(by_header)
}

impl Recognised {
    /// Whether the workbook's other sheets only say again what this one says.
    pub fn fills_workbook(self) -> bool {
        self.layout.name == exports::kahoot::NAME
    }
}

/// A table whose frame or items the settings state is read as a plain one, whatever it resembles.
pub(crate) fn read(
    table: Table,
    recognised: Option<Recognised>,
    context: &Context<'_>,
) -> Result<Draft, Diagnostic> {
    let Some(Recognised { layout, header }) =
        recognised.filter(|_| !context.stated.describes_a_plain_table())
    else {
        let is_item_analysis =
            |sheet: Sheet<'_>| sheet.has("questionid") && sheet.has("questiontitle");
        if table
            .top_rows()
            .take(1)
            .any(|row| is_item_analysis(Sheet::new(&table, row)))
        {
            return Err(table.place.has(ExportProblem::CanvasItemAnalysis));
        }
        return plain::read(table, context);
    };
    if !context.stated.names_only_people() {
        return Err(table.place.has(ExportProblem::PlanStatedForExport {
            layout: layout.name,
        }));
    }
    let sheet = Sheet {
        stated: Some(context.stated),
        ..Sheet::new(&table, header)
    };
    let mut draft = (layout.read)(&sheet)?;
    draft.provenance.layout = layout.name;
    for item in draft
        .items
        .iter_mut()
        .filter(|item| item.kind.is_none() && item.has_exported_points())
    {
        item.kind = crate::items::is_essay(item).then_some(exam::Kind::Marked);
    }
    cut_short::check(&mut draft, &table);
    let answers = draft
        .items
        .iter()
        .flat_map(|item| &item.entries)
        .map(|entry| entry.column as usize)
        .dedup();
    draft.account.columns(answers, Purpose::Item, BY_LAYOUT);
    draft.provenance.plan = draft.account.plan(&table, &sheet.headings());
    Ok(draft)
}
