//! What another key would do to marks, passes and alpha. Nothing here changes a mark.

use exam::{
    Figure, ItemId, Key, KeyTableShape, Marking, OptionSet, Private, Quote, Role, SittingId,
    safe_csv,
};
use marking::{Class, Mark, Marker};
use results::findings::{Action, Affected, Correction, Effect, Finding, Flag, MOST_LISTED, WhatIf};
use scoring::{JudgedItem, Method};
use stats::describe::{Sums, billionths};
use stats::reliability;

use crate::alpha::AlphaBasis;
use crate::scores::{Scored, Scores};

/// The marks and scores as they are, against which another marking is tried.
pub(crate) struct Trials<'a> {
    pub marker: &'a Marker<'a>,
    pub marks: &'a [Mark],
    pub scores: &'a Scores,
}

/// The marks and alpha under one marking of an item.
struct Trial {
    marks: Vec<Mark>,
    alpha: Figure,
}

impl Trials<'_> {
    fn alpha(&self) -> Figure {
        self.scores.reliability(Method::Dichotomous).alpha
    }

    fn try_marking(&self, item: ItemId, marking: Marking) -> Trial {
        let class = self.marker.class();
        let item = JudgedItem::new(class.test, item, marking, class.size);
        Trial {
            marks: self.marker.marks_with(&item),
            alpha: alpha_with(class, self.scores, &item).into(),
        }
    }

    /// The findings, the open ones with what each remedy would do.
    pub fn with_what_ifs(&self, findings: Vec<Finding>) -> Vec<Finding> {
        let mut room = MOST_LISTED;
        let with_what_if = |finding: Finding| {
            if !finding.is_open() || finding.flag == Flag::TooEasy {
                return finding;
            }
            let item = &self.marker.class().items[finding.index];
            let remedies = remedies(&finding, &item.marking.key).into_iter();
            Finding {
                what_if: remedies
                    .map(|(action, key)| self.what_if(item, finding.flag, action, key, &mut room))
                    .collect(),
                ..finding
            }
        };
        findings.into_iter().map(with_what_if).collect()
    }

    /// The students affected are listed if there is `room` for them all.
    fn what_if(
        &self,
        item: &JudgedItem<'_>,
        flag: Flag,
        action: Action,
        key: Key,
        room: &mut usize,
    ) -> WhatIf {
        let class = self.marker.class();
        let (text, is_open) = (item.item.key_text(&key), item.is_open_key(&key));
        let after = self.try_marking(
            item.id,
            Marking {
                key,
                part_credit: Vec::new(),
                ..item.marking
            },
        );
        let effect = Effect {
            alpha_before: self.alpha(),
            alpha_after: after.alpha,
            ..compare(self.marks, &after.marks)
        };
        let left = room.checked_sub(effect.marks_up + effect.marks_down);
        *room = left.unwrap_or(*room);
        let students = class
            .cohort
            .students
            .iter()
            .zip(self.marks.iter().zip(&after.marks));
        let listed =
            students.filter(|(_, (before, after))| left.is_some() && differs(before, after));
        let affected = listed.map(|(&student, (before, after))| Affected {
            id: Private::new(class.test.sittings()[student].label()),
            before: before.value,
            after: after.value,
            out_of_after: after.out_of,
            passed_before: before.passes,
            passed_after: after.passes,
        });
        WhatIf {
            action,
            rows: key_rows(
                &class.test.provenance.key_table,
                &item.item.id,
                &text,
                is_open,
                flag,
            ),
            key: Quote::new(text, is_open),
            effect,
            students: affected.collect(),
        }
    }

    /// The effect of each correction in force.
    pub fn corrections(&self) -> Vec<Correction> {
        let correction = |judged: &JudgedItem<'_>| {
            let item = judged.item;
            let before = self.try_marking(judged.id, item.original.clone());
            Correction {
                item: item.id.clone(),
                key_before: judged.quote_marking(&item.original),
                key_after: judged.quote_marking(&item.marking),
                points_before: item.original.points,
                points_after: item.marking.points,
                reason: item.reason.clone(),
                effect: Effect {
                    alpha_before: before.alpha,
                    alpha_after: self.alpha(),
                    ..compare(&before.marks, self.marks)
                },
            }
        };
        self.marker
            .class()
            .items
            .iter()
            .filter(|item| item.item.is_corrected())
            .map(correction)
            .collect()
    }
}

/// The keys that might settle a finding, the likeliest first.
fn remedies(finding: &Finding, key: &Key) -> Vec<(Action, Key)> {
    let drop = (Action::Drop, Key::Dropped);
    let (Some(other), &Key::AnyOf(stated)) = (finding.option.map(OptionSet::one), key) else {
        return vec![drop];
    };
    let (rekey, both) = (
        (Action::Rekey, Key::AnyOf(other)),
        (Action::AcceptBoth, Key::AnyOf(stated | other)),
    );
    if finding.flag == Flag::SecondAnswer {
        vec![both, rekey, drop]
    } else {
        vec![rekey, both, drop]
    }
}

/// Marks are compared as shares of what they are out of, and withheld ones are compared too.
fn differs(before: &Mark, after: &Mark) -> bool {
    before.share().is_finite()
        && after.share().is_finite()
        && (billionths(before.share()) != billionths(after.share())
            || before.passes != after.passes)
}

fn compare(before: &[Mark], after: &[Mark]) -> Effect {
    let mut effect = Effect::default();
    for (before, after) in before
        .iter()
        .zip(after)
        .filter(|(before, after)| differs(before, after))
    {
        // A mark may stay as it is, and pass or fail only because the cut moves.
        let rise = billionths(after.share()) - billionths(before.share());
        effect.marks_up += usize::from(rise > 0);
        effect.marks_down += usize::from(rise < 0);
        effect.newly_pass +=
            usize::from(before.passes == Some(false) && after.passes == Some(true));
        effect.newly_fail +=
            usize::from(before.passes == Some(true) && after.passes == Some(false));
    }
    effect
}

/// Dichotomous alpha with one item marked another way.
fn alpha_with(class: &Class<'_>, scores: &Scores, replacement: &JudgedItem<'_>) -> Option<f64> {
    let (current, scores) = (
        &class.items[replacement.id],
        scores.by(Method::Dichotomous)?,
    );
    let is_removed = replacement.role != Role::Analysed && current.role == Role::Analysed;
    let item_variances = match &scores.alpha_basis {
        AlphaBasis::Complete { item_variances } if replacement.counts[0] == 0 => item_variances,
        AlphaBasis::Pairwise { without } if is_removed => return *without.get(&current.id)?,
        _ => {
            return Scored::new(class, Method::Dichotomous, &class.items_with(replacement))?
                .reliability
                .alpha
                .get();
        }
    };
    let weight = |item: &JudgedItem<'_>| f64::from(item.role == Role::Analysed);
    let earned = |item: &JudgedItem<'_>, sitting: SittingId| {
        weight(item) * item.points() * item.of(sitting).credit
    };
    let totals: Sums = class
        .members()
        .map(|sitting| {
            class.raw.total[sitting] - earned(current, sitting) + earned(replacement, sitting)
        })
        .collect();
    let variances = item_variances - weight(current) * current.variance()
        + weight(replacement) * replacement.variance();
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
    columns.extend(
        ["item", "key"]
            .into_iter()
            .filter(|column| !shape.columns.contains(column)),
    );
    let cell = |column: &&str| match *column {
        "item" => item,
        "key" => key,
        "sheet" => &shape.sheet,
        "reason" => flag.title().trim_end_matches('?'),
        _ => "",
    };
    let line = |cells: Vec<&str>| {
        safe_csv::to_string(shape.delimiter, [cells])
            .trim_end_matches('\n')
            .to_owned()
    };
    let header = (!can_take_it).then(|| Quote::Open(line(columns.clone())));
    header
        .into_iter()
        .chain([Quote::new(
            line(columns.iter().map(cell).collect()),
            is_open,
        )])
        .collect()
}
