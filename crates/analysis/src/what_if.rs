//! What another key would do to marks, passes and alpha. Nothing here changes a mark.

use exam::{Figure, Key, KeyTableShape, Marking, OptionSet, Private, Quote, Role, safe_csv};
use scoring::Method;
use serde::Serialize;
use stats::describe::{Sums, billionths};
use stats::reliability;

use crate::Student;
use crate::class::Class;
use crate::judged::Judged;
use crate::marks::{Mark, Marker};
use crate::review::{Finding, Flag};
use crate::scores::{AlphaBasis, MethodScores};

/// The students affected are listed until this many rows, over all what-ifs, have been.
pub const MOST_LISTED: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Rekey,
    AcceptBoth,
    Drop,
}

#[derive(Clone, Debug, Serialize)]
pub struct WhatIf {
    pub action: Action,
    /// As a key table writes it.
    pub key: Quote,
    /// What to add to the key table; with a header line if there is no table to add to.
    pub rows: Vec<Quote>,
    #[serde(flatten)]
    pub effect: Effect,
    /// Empty, though marks change, past [`MOST_LISTED`].
    pub students: Vec<Affected>,
}

/// From one marking of an item to another.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Effect {
    pub marks_up: usize,
    pub marks_down: usize,
    pub newly_pass: usize,
    pub newly_fail: usize,
    pub alpha_before: Figure,
    pub alpha_after: Figure,
}

#[derive(Clone, Debug, Serialize)]
pub struct Affected {
    pub id: Private,
    pub before: f64,
    pub after: f64,
    pub out_of_after: f64,
    pub passed_before: Option<bool>,
    pub passed_after: Option<bool>,
}

/// A correction that is in force.
#[derive(Clone, Debug, Serialize)]
pub struct Correction {
    pub item: String,
    pub key_before: Quote,
    pub key_after: Quote,
    pub points_before: f64,
    pub points_after: f64,
    pub reason: Option<String>,
    #[serde(flatten)]
    pub effect: Effect,
}

/// Adds the what-ifs to the open findings, and returns the effect of each correction in force.
pub(crate) fn consider(
    class: &Class<'_>,
    marker: &Marker<'_>,
    marks: &[Mark],
    students: &[Student],
    findings: &mut [Finding],
) -> Vec<Correction> {
    let alpha =
        class.scores.by_method[Method::Dichotomous].as_ref().map_or(Figure::NONE, |scores| scores.reliability.alpha);
    let marked_as = |index: usize, marking: Marking| {
        let item = Judged::new(class.test, index, marking, class.size);
        (marker.marks_by(&marker.tally.with(class, &item)), Figure::from(alpha_with(class, &item)))
    };
    let mut room = MOST_LISTED;
    for finding in findings.iter_mut().filter(|finding| finding.is_open() && finding.flag != Flag::TooEasy) {
        let item = class.items[finding.index].item;
        let mut keys = Vec::new();
        if let (Some(option), &Key::AnyOf(stated)) = (finding.option.map(OptionSet::one), &item.marking.key) {
            keys.extend([(Action::Rekey, Key::AnyOf(option)), (Action::AcceptBoth, Key::AnyOf(stated | option))]);
            keys.rotate_left(usize::from(finding.flag == Flag::SecondAnswer));
        }
        for (action, key) in keys.into_iter().chain([(Action::Drop, Key::Dropped)]) {
            let (text, is_open) = (item.key_text(&key), class.items[finding.index].is_open_key(&key));
            let (after, alpha_after) = marked_as(finding.index, Marking { key, ..item.marking });
            let effect = Effect { alpha_before: alpha, alpha_after, ..compare(class, marks, &after) };
            let listed = room.checked_sub(effect.marks_up + effect.marks_down);
            room = listed.unwrap_or(room);
            let affected = changes(class, marks, &after)
                .take(if listed.is_some() { usize::MAX } else { 0 })
                .map(|(student, change)| Affected { id: students[student].id.clone(), ..change });
            finding.what_if.push(WhatIf {
                action,
                rows: key_rows(&class.test.key_table, &item.id, &text, is_open, finding.flag),
                key: Quote::new(text, is_open),
                effect,
                students: affected.collect(),
            });
        }
    }
    let correction = |judged: &Judged<'_>| {
        let item = judged.item;
        let (before, alpha_before) = marked_as(judged.index, item.original.clone());
        Correction {
            item: item.id.clone(),
            key_before: judged.quote_key(&item.original.key),
            key_after: judged.quote_key(&item.marking.key),
            points_before: item.original.points,
            points_after: item.marking.points,
            reason: item.reason.clone(),
            effect: Effect { alpha_before, alpha_after: alpha, ..compare(class, &before, marks) },
        }
    };
    class.items.iter().filter(|item| item.item.is_corrected()).map(correction).collect()
}

/// The students whose mark changes as a share of what it is out of. Withheld marks are compared too.
fn changes<'a>(class: &'a Class<'_>, before: &'a [Mark], after: &'a [Mark]) -> impl Iterator<Item = (usize, Affected)> {
    let passes = |mark: &Mark| class.policy.scale.passes(mark.value, mark.out_of);
    let differs = move |before: &Mark, after: &Mark| {
        before.share().is_finite()
            && after.share().is_finite()
            && (billionths(before.share()) != billionths(after.share()) || passes(before) != passes(after))
    };
    before.iter().zip(after).enumerate().filter(move |(_, (before, after))| differs(before, after)).map(
        move |(student, (before, after))| {
            (
                student,
                Affected {
                    id: Private::default(),
                    before: before.value,
                    after: after.value,
                    out_of_after: after.out_of,
                    passed_before: passes(before),
                    passed_after: passes(after),
                },
            )
        },
    )
}

fn compare(class: &Class<'_>, before: &[Mark], after: &[Mark]) -> Effect {
    let mut effect = Effect::default();
    for (student, change) in changes(class, before, after) {
        *if after[student].share() > before[student].share() {
            &mut effect.marks_up
        } else {
            &mut effect.marks_down
        } += 1;
        effect.newly_pass += usize::from(change.passed_after > change.passed_before);
        effect.newly_fail += usize::from(change.passed_after < change.passed_before);
    }
    effect
}

/// Dichotomous alpha with one item marked another way.
fn alpha_with(class: &Class<'_>, replacement: &Judged<'_>) -> Option<f64> {
    let (current, scores) = (&class.items[replacement.index], class.scores.by_method[Method::Dichotomous].as_ref()?);
    let is_removed = replacement.role != Role::Analysed && current.role == Role::Analysed;
    let item_variances = match &scores.alpha_basis {
        AlphaBasis::Complete { item_variances } if replacement.counts[0] == 0 => item_variances,
        AlphaBasis::Pairwise { without } if is_removed => return *without.get(&current.index)?,
        _ => {
            let (items, by_position_only) = (class.items_with(replacement), class.test.by_position_only);
            let scores =
                MethodScores::new(Method::Dichotomous, &items, &class.scores.outcomes, class.size, by_position_only)?;
            return scores.reliability.alpha.get();
        }
    };
    let weight = |item: &Judged<'_>| f64::from(item.role == Role::Analysed);
    let earned = |item: &Judged<'_>, sitting: usize| weight(item) * item.points() * item.of(sitting).credit;
    let totals: Sums = (0..class.size)
        .map(|sitting| class.scores.total[sitting] - earned(current, sitting) + earned(replacement, sitting))
        .collect();
    let variances =
        item_variances - weight(current) * current.variance() + weight(replacement) * replacement.variance();
    reliability::alpha(
        (class.analysed().count() as f64 - weight(current) + weight(replacement)) as usize,
        variances,
        totals.variance()?,
    )
}

/// In the columns of the table that exists. A row with no version names the master item and its
/// letters, so one row is right for every version.
fn key_rows(shape: &KeyTableShape, item: &str, key: &str, is_open: bool, flag: Flag) -> Vec<Quote> {
    let can_take_it = shape.columns.contains(&"item") && shape.columns.contains(&"key");
    let mut columns = shape.columns.clone();
    columns.extend(["item", "key"].into_iter().filter(|column| !shape.columns.contains(column)));
    let cell = |column: &&str| match *column {
        "item" => item,
        "key" => key,
        "sheet" => &shape.sheet,
        "reason" => flag.title().trim_end_matches('?'),
        _ => "",
    };
    let line = |cells: Vec<&str>| safe_csv::to_string(shape.delimiter, [cells]).trim_end_matches('\n').to_owned();
    let header = (!can_take_it).then(|| Quote::Open(line(columns.clone())));
    header.into_iter().chain([Quote::new(line(columns.iter().map(cell).collect()), is_open)]).collect()
}
