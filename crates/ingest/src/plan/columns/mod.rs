//! Gives every column of a plain table its purpose.

pub(crate) mod doubts;
pub(crate) mod items;
pub(crate) mod notes;
pub(crate) mod remarks;
pub(crate) mod scores;
pub(crate) mod statements;
pub(crate) mod subtotals;
pub(crate) mod surroundings;
pub(crate) mod total;

use exam::{Choice, Diagnostic, Purpose, Reason};
use itertools::Itertools;
use wording::reason;

use super::context::BY_SETTINGS;
use super::evidence::Evidence;
use super::evidence::column::Column;
use super::evidence::option_groups::Group;
use super::rows::sorted::Rows;
use crate::cell::vocabulary::Concept;
use crate::cell::words::{self, slug};
use crate::draft::account::Account;
use crate::draft::key_row::Property;
use crate::grid::content::{Holding, sample};
use crate::people::People;
use crate::settings::stated_plan::{Lines, Names};
use doubts::BY_TOTALS;
use items::{Finding, Weighing};
use scores::Scores;
use statements::Statements;
use total::Candidates;

const BY_HEADING: Reason = Reason::inferred(reason::ITS_HEADING_SAYS_SO);

pub(crate) struct Columns<'a> {
    pub people: People,
    pub version: Option<usize>,
    pub attempt: Option<usize>,
    pub time: Option<usize>,
    pub total: Option<usize>,
    /// If the total bears the reading out, what it is for each point.
    proved_on_scale: Option<f64>,
    /// The columns that are each one item.
    pub items: Vec<usize>,
    /// Those of them whose cells are points, whether or not anything says out of what.
    pub marked: Vec<usize>,
    /// The points of items that have none of their own, as a heading above or the column of scores
    /// beside each shows them.
    pub shown_points: Vec<(usize, f64)>,
    pub option_groups: Vec<Group<'a>>,
    pub answer_string: Option<usize>,
    pub ignored: Vec<usize>,
    pub account: Account,
    pub warnings: Vec<Diagnostic>,
    /// The setting that would have the total passed over.
    pub ignoring_total: Option<exam::Choice>,
    /// The setting that states the items as they were found.
    pub naming_items: String,
    /// The settings that might mend a missing key.
    pub without_keys: Vec<Choice>,
}

/// Where a row of numbers may be the items' points, the table is read with and without it, and its
/// totals choose.
pub(super) fn decide<'a>(
    evidence: &Evidence<'a>,
    rows: &mut Rows,
) -> Result<Columns<'a>, Diagnostic> {
    let Some(&first) = rows.possible_points.first() else {
        return weigh(evidence, rows);
    };
    let without = weigh(evidence, rows)
        .ok()
        .filter(|columns| columns.proved_on_scale.is_some());
    let mut has_more_items = false;
    for row in rows.possible_points.clone().into_iter().take(3) {
        let mut weighted = rows.clone();
        weighted.promote(
            row,
            Property::Points,
            Reason::inferred(reason::THE_FILES_TOTALS_FOLLOW_FROM_IT),
        );
        let Ok(with) = weigh(evidence, &mut weighted) else {
            continue;
        };
        if with.proved_on_scale == Some(1.0) || with.proved_on_scale.is_some() && without.is_none()
        {
            *rows = weighted;
            return Ok(with);
        }
        has_more_items |= without
            .as_ref()
            .is_some_and(|without| with.items.len() > without.items.len());
    }
    let is_plain_sum =
        |columns: &Columns<'_>| columns.proved_on_scale == Some(1.0) && !has_more_items;
    without
        .filter(is_plain_sum)
        .ok_or_else(|| doubts::ask_about_points(evidence, rows, first))
}

fn weigh<'a>(evidence: &Evidence<'a>, rows: &mut Rows) -> Result<Columns<'a>, Diagnostic> {
    let version = statements::version_column(evidence, rows);
    for statement in &mut rows.statements {
        let in_column = Some(evidence.table.optional(statement.row, version)).filter(|label| {
            !label.is_empty() && super::frame::labels::Label::of(label).is_none()
                || label.len() == 1
        });
        statement.version = in_column
            .map(words::version_label)
            .or(statement.version.take());
    }
    let statements = Statements {
        evidence,
        rows,
        version,
    };
    let answer_string = evidence.answer_string();
    let mut weighing = Weighing::new(statements, answer_string);
    let is_left = |column: &&Column<'_>| {
        weighing.findings[column.index] == Finding::NoItem
            && ![version, answer_string].contains(&Some(column.index))
    };
    let candidates = Candidates::among(
        evidence
            .free()
            .filter(is_left)
            .chain(evidence.stated.total.map(|total| &evidence.columns[total])),
    );
    doubts::settle_columns(statements, &mut weighing, &candidates)?;

    let items = weighing.items();
    let scores = Scores::new(statements, if candidates.is_empty() { &[] } else { &items });

    if let Some((total, added)) = candidates
        .total_with_more(&scores)
        .filter(|_| evidence.stated.total.is_none())
    {
        return Err(doubts::ask_about_total(evidence, total, &added));
    }
    surroundings::check_other_work(statements, &weighing, &scores, &candidates)?;
    remarks::check_switches(statements, &items)?;
    notes::check(statements, &items, &scores, &candidates)?;
    surroundings::check_scores_are_unweighted(statements, &weighing, candidates.prove(&scores))?;
    let total = candidates.total(&scores, evidence.stated.total);

    let mut account = Account::new(evidence.table);
    account.columns(
        evidence.stated.ignored.iter().copied(),
        Purpose::Unused,
        BY_SETTINGS,
    );
    account.columns(
        version,
        Purpose::Version,
        if evidence.stated.version.is_some() {
            BY_SETTINGS
        } else {
            Reason::inferred(reason::ITS_HEADING_OR_THE_KEYS_SAY_SO)
        },
    );
    account.columns(
        answer_string,
        Purpose::Item,
        Reason::inferred(reason::IT_HAS_A_CHARACTER_FOR_EACH_ITEM),
    );
    account.columns(
        evidence
            .option_groups
            .iter()
            .flat_map(|group| group.columns.clone()),
        Purpose::Item,
        Reason::inferred(reason::THERE_IS_ONE_FOR_EACH_OPTION),
    );
    for (column, finding) in weighing.findings.iter().enumerate() {
        match *finding {
            Finding::Item(reason) => account.columns([column], Purpose::Item, reason),
            Finding::Computed(words) => {
                account.columns([column], Purpose::Computed, Reason::inferred(words))
            }
            _ => {}
        }
    }
    if let Some((column, reason)) = total {
        account.columns([column], Purpose::Total, reason);
    }
    // Where the first columns happen to rise with the scores, they are still the IDs.
    for column in candidates.columns().iter().filter(|column| {
        column.is_result() || items.first().is_some_and(|&first| column.index > first)
    }) {
        let is_total =
            || (scores.fit(column.index).1 > 0.8).then_some(reason::IT_ADDS_UP_THE_ITEMS);
        if let Some(words) = is_total().or_else(|| scores.derivation(column)) {
            account.columns([column.index], Purpose::Computed, Reason::inferred(words));
        }
    }
    let headed = |concept: Concept| {
        evidence
            .free()
            .find(|column| !account.has(column.index) && concept.has(&slug(column.heading)))
            .map(|column| column.index)
    };
    let (attempt, time) = (headed(Concept::Attempt), headed(Concept::Timestamp));
    account.columns(attempt, Purpose::Attempt, BY_HEADING);
    account.columns(time, Purpose::Time, BY_HEADING);
    let people = find_people(evidence, rows, &account, &items);
    let people_doubt = attempt
        .or(time)
        .is_none()
        .then(|| surroundings::about_repeated_ids(evidence, rows, &people, &account))
        .flatten();
    people.enter_in(&mut account);
    account.columns(
        evidence
            .free()
            .filter(|column| column.content.is_counter)
            .map(|column| column.index),
        Purpose::RowNumber,
        Reason::inferred(reason::IT_COUNTS_THE_ROWS),
    );
    account.columns(
        evidence
            .free()
            .filter(|column| column.is_result())
            .map(|column| column.index),
        Purpose::Unused,
        Reason::inferred(reason::UNRELATED_RESULT),
    );

    remarks::check_remarks_on_students(evidence, rows, &account)?;
    let mut warnings =
        doubts::about_unused_numbers(evidence, &candidates, &account, &items, total.is_some())?;
    warnings.extend(people_doubt);
    let unkeyed = items
        .iter()
        .map(|&item| &evidence.columns[item])
        .filter(|column| {
            !statements.has_key(column)
                && statements.key(column).is_none()
                && column.key_rows.iter().all(|row| row.key.is_none())
        })
        .collect_vec();
    let proved_on_scale = total
        .map(|(total, _)| scores.fit(total))
        .filter(|(_, agreement)| *agreement >= 0.9)
        .map(|(formula, _)| formula.scale);
    // Cells that add up to the file's total are points, though they may look like numbered options.
    let is_summed = proved_on_scale == Some(1.0);
    let is_points = |column: &&&Column<'_>| {
        statements.maximum_in_key_row(column).is_some()
            || statements.is_called_written(column)
            || is_summed
                && matches!(
                    column.content.holding,
                    Holding::Numbers | Holding::SmallNumbers
                )
            || weighing.findings[column.index] == Finding::Item(BY_TOTALS)
                && column.content.holding != Holding::ZeroOrOne
    };
    Ok(Columns {
        people,
        version,
        attempt,
        time,
        total: total.map(|(column, _)| column),
        proved_on_scale,
        marked: unkeyed
            .iter()
            .filter(is_points)
            .map(|column| column.index)
            .chain(evidence.stated.marked.iter().copied())
            .collect(),
        without_keys: without_keys(evidence, rows, &unkeyed, items.len()),
        shown_points: items
            .iter()
            .filter_map(|&item| {
                Some((
                    item,
                    evidence.columns[item]
                        .points_of_part
                        .or(evidence.columns[item].scored_as)?,
                ))
            })
            .filter(|&(item, points)| {
                points != 1.0 && statements.points(&evidence.columns[item]) == Some(points)
            })
            .collect(),
        warnings,
        naming_items: evidence
            .column_names()
            .setting("item_columns", &Lines::default(), &items),
        items,
        option_groups: evidence.option_groups.clone(),
        answer_string,
        ignored: evidence.stated.ignored.clone(),
        account,
        ignoring_total: total
            .map(|(column, _)| evidence.ignoring(&[column], reason::NOT_THE_TOTAL)),
    })
}

fn find_people(evidence: &Evidence<'_>, rows: &Rows, account: &Account, items: &[usize]) -> People {
    let open = evidence
        .columns
        .iter()
        .filter(|column| !account.has(column.index) && !column.is_result())
        .map(|column| column.index);
    let students = sample(rows.students.iter().copied());
    let found = People::find(
        evidence.table,
        &evidence.headings,
        &students,
        open,
        items.first().copied(),
    );
    found.with_stated(
        &evidence.stated.id,
        &evidence.stated.name,
        &evidence.headings,
    )
}

fn without_keys(
    evidence: &Evidence<'_>,
    rows: &Rows,
    unkeyed: &[&Column<'_>],
    items: usize,
) -> Vec<Choice> {
    let answered = unkeyed
        .iter()
        .filter(|column| column.content.holding != Holding::Nothing)
        .collect_vec();
    let columns = answered.iter().map(|column| column.index).collect_vec();
    let mut choices = Vec::new();
    if !rows.possible_keys.is_empty()
        && !evidence
            .context
            .key_rows
            .iter()
            .any(|row| row.key.is_some())
    {
        let setting = Names::of_rows(evidence.table).setting(
            "key_row",
            &Lines::default(),
            &rows.possible_keys,
        );
        choices.push(Choice::new(setting, reason::THAT_IS_THE_KEY));
    }
    if !answered.is_empty()
        && answered
            .iter()
            .all(|column| column.content.holding.is_numeric())
    {
        choices.push(evidence.marking(&columns, reason::THE_CELLS_ARE_POINTS_AND_NOT_ANSWERS));
    }
    if !answered.is_empty() && unkeyed.len() < items {
        choices.push(evidence.ignoring(&columns, reason::WHAT_HAS_NO_KEY_IS_NO_PART_OF_THE_TEST));
    }
    choices
}
