//! Which of a file's sheets hold answers, which hold keys, and which are passed over.

use exam::{Diagnostic, Source, SourceKind};
use itertools::Itertools;
use wording::problem::FileProblem;

use crate::cell::vocabulary::Concept;
use crate::cell::words;
use crate::companions::change_sheets::ChangeSheets;
use crate::companions::key_table;
use crate::file::FixedWidth;
use crate::file::input_file::InputFile;
use crate::grid::table::Table;
use crate::layout::not_understood::not_understood;
use crate::layout::{self, Recognised};
use crate::plan;

/// The answers to one test, with the key sheet that came in the same workbook.
pub struct AnswerSheet {
    /// The sheet's name, if the workbook has other answer sheets.
    pub name: Option<String>,
    pub(crate) table: Table,
    /// `None` for a plain table.
    pub(crate) recognised: Option<Recognised>,
    pub(crate) key_sheet: Option<KeySheet>,
    pub(crate) changes: ChangeSheets,
    /// The names of all the workbook's answer sheets.
    pub(crate) neighbours: Vec<String>,
    pub(crate) source: Source,
    pub(crate) notes: Vec<Diagnostic>,
    pub(crate) remarks: crate::draft::Elsewhere,
}

#[derive(Clone)]
pub(crate) struct KeySheet {
    pub table: Table,
    /// One that only looks like a key is used only where there is no other.
    pub is_named_so: bool,
}

impl AnswerSheet {
    /// The sheet's name, whether or not the workbook has others.
    pub fn sheet_name(&self) -> Option<&str> {
        self.table.place.sheet.as_deref()
    }
}

/// Finds the answer sheets in a file. None at all means that it is not a table.
///
/// `is_described` says whether the settings state part of the plan of the sheet with a given name.
pub fn open(
    file: InputFile,
    fixed_width: Option<&FixedWidth>,
    is_described: impl Fn(&str) -> bool,
) -> Result<Vec<AnswerSheet>, Diagnostic> {
    let source = file.source(SourceKind::Answers);
    let mut tables = crate::file::tables(&file, fixed_width)?
        .into_iter()
        .filter(|table| table.height() > 0)
        .collect_vec();
    let may_be_notes = file.name.to_lowercase().ends_with(".txt");
    let comments = crate::file::comments(&file.bytes);
    drop(file);
    let changes = ChangeSheets::take(&mut tables)?;
    let tables = tables
        .into_iter()
        .map(|table| (layout::recognise(&table), table))
        .collect_vec();
    let is_one_report = tables
        .iter()
        .any(|(recognised, _)| recognised.is_some_and(Recognised::fills_workbook));
    let is_alone = tables.len() == 1;
    let is_test = |(recognised, table): &(Option<Recognised>, Table)| match recognised {
        _ if is_one_report => recognised.is_some_and(Recognised::fills_workbook),
        _ if table.place.sheet.as_deref().is_some_and(&is_described) => true,
        _ if key_table::has_key_headings(table) => false,
        Some(_) => true,
        None if !is_alone
            && key_table::sheet_owner(table).is_some()
            && !key_table::names_people(table) =>
        {
            false
        }
        None if is_alone && !may_be_notes => {
            table.width() > 1
                && table.height() > 1
                && (table.is_tabular() || table.place.sheet.is_none())
                || plan::holds_answers(table)
        }
        None => plan::holds_answers(table),
    };
    let (mut tests, others): (Vec<_>, Vec<_>) = tables.into_iter().partition(is_test);
    let (named_keys, mut others): (Vec<Table>, Vec<Table>) = others
        .into_iter()
        .map(|(_, table)| table)
        .partition(|table| key_table::sheet_owner(table).is_some());
    let looks_like_key =
        |table: &Table| key_table::has_key_headings(table) || key_table::is_only_a_key(table);
    if tests.is_empty() {
        // Answers in words show as answers only beside their key, so the largest table is tried.
        let largest = others
            .iter()
            .positions(|table| table.is_tabular() && !looks_like_key(table))
            .max_by_key(|&at| others[at].height() * others[at].width());
        match (
            largest,
            named_keys.iter().chain(&others).find(|table| {
                table.is_tabular()
                    || key_table::sheet_owner(table).is_some()
                    || table.place.sheet.is_none() && !may_be_notes
            }),
        ) {
            (Some(largest), _) => tests.push((None, others.remove(largest))),
            (None, Some(stranger)) => return Err(not_understood(stranger)),
            (None, None) => return changes.check_owner(0).map(|()| Vec::new()),
        }
    }
    changes.check_owner(tests.len())?;
    let for_all = |key: &&Table| key_table::sheet_owner(key).is_some_and(|owner| owner.is_empty());
    if let Some(second) = named_keys.iter().filter(for_all).nth(1) {
        return Err(second.place.has(FileProblem::TwoKeySheets));
    }
    let unnamed_key = others
        .iter()
        .positions(looks_like_key)
        .exactly_one()
        .ok()
        .filter(|_| named_keys.is_empty() && tests.len() == 1)
        .map(|at| others.remove(at));

    let neighbours = tests
        .iter()
        .filter_map(|(_, table)| table.place.sheet.clone())
        .collect_vec();
    let key_of = |sheet: &str| {
        let owned_by = |owner: &str| {
            named_keys
                .iter()
                .position(|key| key_table::sheet_owner(key).is_some_and(|found| found == owner))
        };
        owned_by(&words::slug(sheet)).or(owned_by(""))
    };
    let unused_keys = named_keys
        .iter()
        .enumerate()
        .filter(|(at, _)| !neighbours.iter().any(|sheet| key_of(sheet) == Some(*at)))
        .map(|(_, key)| key.place.has(FileProblem::KeySheetWithoutAnswers));
    let passed_over = others
        .iter()
        .filter(|table| table.is_tabular() && !is_one_report)
        .map(|table| {
            let is_marked = |heading: &str| Concept::among(&[Concept::Marked], heading).is_some();
            if table
                .top_rows()
                .take(3)
                .any(|row| table.row(row).any(is_marked))
            {
                return table
                    .place
                    .with_private_sheet()
                    .has(FileProblem::MarksSheetUnused);
            }
            table
                .place
                .with_private_sheet()
                .has(FileProblem::SheetPassedOver)
        });
    let notes = unused_keys.chain(passed_over).collect_vec();
    let on_other_sheets = others
        .iter()
        .filter(|_| !is_one_report)
        .flat_map(|table| crate::remarks::on_sheet(table, 4))
        .collect();
    let remarks = crate::draft::Elsewhere {
        on_other_sheets,
        comments,
        points: others
            .iter()
            .chain(&unnamed_key)
            .find_map(crate::remarks::list_of_points),
    };
    let sheet = |(recognised, table): (Option<Recognised>, Table)| {
        let named = table
            .place
            .sheet
            .as_deref()
            .and_then(key_of)
            .map(|at| KeySheet {
                table: named_keys[at].clone(),
                is_named_so: true,
            });
        AnswerSheet {
            name: table.place.sheet.clone().filter(|_| neighbours.len() > 1),
            key_sheet: named.or(unnamed_key.clone().map(|table| KeySheet {
                table,
                is_named_so: false,
            })),
            changes: changes.clone(),
            table,
            recognised,
            neighbours: neighbours.clone(),
            source: source.clone(),
            notes: notes.clone(),
            remarks: remarks.clone(),
        }
    };
    Ok(tests.into_iter().map(sheet).collect())
}
