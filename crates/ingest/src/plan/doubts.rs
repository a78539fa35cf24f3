//! Where two readings give different marks: the file's totals decide, or else the user is asked.

use exam::text::{shortened, some_of};
use exam::{Choice, Diagnostic, Reason};
use itertools::Itertools;

use super::content::Holding;
use super::evidence::Evidence;
use super::items::{Doubt, Finding, Weighing};
use super::rows::Rows;
use super::scores::Scores;
use super::stated::{Lines, Names};
use super::statements::Statements;
use super::total::Candidates;
use crate::account::Account;
use crate::vocabulary::Concept;

pub(super) const BY_TOTALS: Reason = Reason::inferred("the file's totals count it");

/// Settles every doubtful column, or asks about the first kind that is left.
pub(super) fn settle_columns(
    statements: Statements<'_>,
    weighing: &mut Weighing<'_>,
    candidates: &Candidates<'_>,
) -> Result<(), Diagnostic> {
    let doubt = |(column, finding): (usize, &Finding)| {
        if let Finding::Doubtful(doubt) = *finding { Some((doubt, column)) } else { None }
    };
    let doubts = weighing.findings.iter().enumerate().filter_map(doubt).sorted().collect_vec();
    let Some(&(first_kind, _)) = doubts.first() else { return Ok(()) };
    let (certain, doubtful) = (weighing.items(), doubts.iter().map(|&(_, column)| column).collect_vec());
    let is_proved = |added: &&Vec<usize>| {
        candidates.prove(&Scores::new(statements, &certain.iter().chain(added.iter()).copied().sorted().collect_vec()))
    };
    let readings = if doubtful.len() <= 3 {
        doubtful.iter().copied().powerset().collect_vec()
    } else {
        vec![Vec::new(), doubtful.clone()]
    };
    if let Ok(added) = readings.iter().filter(is_proved).exactly_one() {
        for column in doubtful {
            weighing.findings[column] =
                if added.contains(&column) { Finding::Item(BY_TOTALS) } else { Finding::NoItem };
        }
        return Ok(());
    }

    let evidence = statements.evidence;
    let columns = doubts.iter().filter(|(kind, _)| *kind == first_kind).map(|&(_, column)| column).collect_vec();
    let all = certain.iter().chain(&columns).copied().sorted().collect_vec();
    let as_items =
        |condition| Choice::new(evidence.column_names().setting("item_columns", &Lines::default(), &all), condition);
    let ignored = evidence.ignoring(&columns, "that is no part of the test");
    let (cause, choices) = match first_kind {
        Doubt::KeyedGroup => {
            ("has an entry in the key row, but may describe the students", vec![as_items("that is an item"), ignored])
        }
        Doubt::KeyedNumber => (
            "has a number in the key row, but is not headed like an item",
            vec![
                as_items("that number is the right answer"),
                evidence.marking(&columns, "the cells are points, out of that number"),
                ignored,
            ],
        ),
        Doubt::ZeroOrOne => {
            ("holds 0 and 1 as the items do, but is not numbered with them", vec![as_items("that is an item"), ignored])
        }
        Doubt::Points => (
            "is numbered like an item, but holds numbers and has neither key nor points",
            vec![evidence.marking(&columns, "the cells are points that count"), ignored],
        ),
    };
    let subject =
        if columns.len() == 1 { names(evidence, &columns) } else { format!("Each of {}", names(evidence, &columns)) };
    Err(evidence
        .place_of_column(columns[0])
        .error(format!("{subject} {cause}."), "")
        .offering(evidence.context.test, choices))
}

fn names(evidence: &Evidence<'_>, columns: &[usize]) -> String {
    let name = |&column: &usize| match evidence.headings[column] {
        "" => format!(
            "The {} {}",
            evidence.table.column_axis().noun(),
            evidence.table.column_axis().label(evidence.table.column_number(column))
        ),
        heading => format!("\"{}\"", shortened(heading, 40)),
    };
    some_of(columns.iter().map(name), 4)
}

/// The total has other work in it, which may or may not belong in the mark.
pub(super) fn ask_about_total(evidence: &Evidence<'_>, total: usize, added: &[usize]) -> Diagnostic {
    let cause =
        format!("This total adds {} to the items, and nothing says whether that counts.", names(evidence, added));
    let choices =
        [evidence.marking(added, "it counts towards the mark"), evidence.ignoring(&[total], "only the items count")];
    evidence.place_of_column(total).error(cause, "").offering(evidence.context.test, choices)
}

pub(super) fn ask_about_points(evidence: &Evidence<'_>, rows: &Rows, row: usize) -> Diagnostic {
    let (names, stated) = (Names::of_rows(evidence.table), evidence.context.stated);
    let otherwise = match rows.students.binary_search(&row) {
        Ok(_) => Choice::new(names.setting("student_rows", &stated.student_rows, &[row]), "they are a student's"),
        Err(_) => Choice::new(names.setting("ignore_rows", &stated.ignore_rows, &[row]), "they are something else"),
    };
    let as_points = Choice::new(names.setting("points_row", &Lines::default(), &[row]), "they are the items' points");
    let cause =
        format!("This {} has a number for each item, and no label that is known.", evidence.table.row_axis().noun());
    evidence.table.place_of(row, 0).error(cause, "").offering(evidence.context.test, [as_points, otherwise])
}

/// Numbers after the items may be marks for written work. Where the heading says so it is asked, and otherwise said.
pub(super) fn about_unused_numbers(
    evidence: &Evidence<'_>,
    candidates: &Candidates<'_>,
    account: &Account,
    items: &[usize],
    has_total: bool,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let is_unused = |column: &&&super::evidence::Column<'_>| {
        !account.has(column.index)
            && column.content.holding != Holding::ZeroOrOne
            && items.first().is_some_and(|&first| column.index > first)
    };
    let is_written = |column: &super::evidence::Column<'_>| {
        // With no total to say otherwise, small numbers straight after the items are likely to be points.
        let follows_items = !has_total
            && evidence.stated.ignored.is_empty()
            && column.meaning.is_none()
            && !column.heading.is_empty()
            && items.last().is_some_and(|&last| last + 1 == column.index)
            && column.content.values.len() > 3
            && column.content.share(|text| crate::words::number(text).is_some_and(|number| number <= 15.0)) > 0.3;
        follows_items
            || column.meaning == Some(Concept::Marked)
            || !column.is_result() && column.heading.ends_with([')', ']']) && column.numbered.is_some()
    };
    let (written, others): (Vec<_>, Vec<_>) = candidates
        .columns()
        .iter()
        .filter(is_unused)
        .map(|column| column.index)
        .sorted()
        .partition(|&column| is_written(&evidence.columns[column]));
    let doubt = |columns: &[usize]| {
        let cause =
            format!("Nothing says that the numbers under {} count, or what they are out of.", names(evidence, columns));
        let choices =
            [evidence.marking(columns, "they are points that count"), evidence.ignoring(columns, "they do not count")];
        Some(evidence.place_of_column(*columns.first()?).warning(cause, "").offering(evidence.context.test, choices))
    };
    if !evidence.stated.items.is_empty() {
        return Ok(Vec::new());
    }
    match doubt(&written) {
        Some(doubt) => Err(Diagnostic { severity: exam::Severity::Error, ..doubt }),
        None => Ok(doubt(&others).into_iter().collect()),
    }
}
