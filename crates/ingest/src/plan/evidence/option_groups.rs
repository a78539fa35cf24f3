//! Items that have a column for each option, headed `Q1A`, `Q1_A` or `Q1 [A]`.

use indexmap::IndexMap;
use itertools::Itertools;

use super::column::Column;
use crate::cell::notation;
use crate::grid::content::Holding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filling {
    /// Each option is marked Correct, Wrong or Not sure.
    EliminationMarks,
    /// The options chosen have a 1 or an x.
    Ticks,
}

#[derive(Clone, Debug)]
pub(crate) struct Group<'a> {
    pub name: &'a str,
    /// In the order of the options.
    pub columns: Vec<usize>,
    pub filling: Filling,
}

/// The item and option in a heading.
fn split_heading(heading: &str) -> Option<(&str, &str)> {
    if let Some((name, option)) = heading
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['))
    {
        return Some((name.trim(), option.trim()));
    }
    let (name, option) = heading.split_at_checked(heading.len().checked_sub(1)?)?;
    let bare = name.trim_end_matches(['_', ' ', '.', '-']);
    let is_apart = bare.len() < name.len() || bare.ends_with(|c: char| c.is_ascii_digit());
    (option.as_bytes()[0].is_ascii_alphabetic() && is_apart).then_some((bare, option))
}

/// `Q1a` and `Q1b` with letters or points in them are two items, and no group.
pub(crate) fn find<'a>(columns: &[Column<'a>]) -> Vec<Group<'a>> {
    let mut by_name: IndexMap<&str, Vec<(&str, &Column<'a>)>> = IndexMap::new();
    for (column, (name, option)) in columns
        .iter()
        .filter_map(|column| Some((column, split_heading(column.heading)?)))
    {
        by_name.entry(name).or_default().push((option, column));
    }
    by_name.retain(|_, options| (2..=exam::OptionSet::CAPACITY).contains(&options.len()));
    for options in by_name
        .values_mut()
        .filter(|options| options.iter().all(|(option, _)| option.len() == 1))
    {
        options.sort_by_key(|(option, _)| option.to_uppercase());
    }
    let cells = |options: &[(&str, &Column<'a>)], applies: fn(&str) -> bool| -> usize {
        let values = options
            .iter()
            .flat_map(|(_, column)| &column.content.values);
        values
            .filter(|(text, _)| applies(text))
            .map(|(_, count)| count)
            .sum()
    };
    let all = by_name.values().flatten().copied().collect_vec();
    let eliminates = cells(&all, |text| notation::mark(text) == Some('W')) > 0;
    // With ticks a student has about one for each item. With parts marked 0 or 1, good students
    // have more.
    let students = columns.first().map_or(0, |column| column.content.rows);
    let ticks = cells(&all, notation::is_tick) as f64 / (students * by_name.len()).max(1) as f64;
    let is_ticked = (0.6..1.25).contains(&ticks)
        && by_name.values().map(Vec::len).all_equal()
        && by_name.values().all(|options| options.len() > 2)
        && all.iter().all(|(_, column)| {
            matches!(
                column.content.holding,
                Holding::ZeroOrOne | Holding::Nothing
            ) || column.content.share(notation::is_tick) == 1.0
        });
    let group = |(name, options): (&'a str, Vec<(&str, &Column<'a>)>)| {
        let has_marks = cells(&options, |text| notation::mark(text).is_some()) * 10
            >= cells(&options, |_| true) * 7;
        let filling = if is_ticked {
            Filling::Ticks
        } else {
            (eliminates && has_marks).then_some(Filling::EliminationMarks)?
        };
        Some(Group {
            name,
            columns: options.iter().map(|(_, column)| column.index).collect(),
            filling,
        })
    };
    by_name.into_iter().filter_map(group).collect()
}
