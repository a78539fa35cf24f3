//! One student's mark, step by step, for the terminal.

#![expect(
    clippy::disallowed_methods,
    reason = "This is about one student, for the terminal of whoever asked."
)]

use exam::{Hold, SittingId};
use marking::explain::{Attempt, Line};
use marking::{Marker, Scripts};
use wording::text::{decimal, shortened};
use wording::{column, explanation as say};

use crate::phrases::{mark_rule, outcome, withheld};
use crate::table::Table;

fn number(value: f64) -> String {
    decimal(value, 9)
}

fn lines<'a>(scripts: &'a Scripts, attempt: &'a Attempt) -> Table<'a> {
    let remark = |line: &Line| {
        let item = &scripts.test.items()[line.item];
        let corrected = item.is_corrected().then(|| {
            say::corrected(
                item.reason
                    .as_ref()
                    .map_or(String::new(), |reason| format!(": {reason}")),
            )
        });
        let adjusted = line.adjustment.as_ref().map(|change| {
            say::adjusted(
                &change.before,
                &change.after,
                change.place.in_full().reveal(),
                &change.reason,
            )
        });
        let regraded = line
            .differs_from_key
            .then(|| say::THE_EXPORTS_POINTS_STAND.to_owned());
        [adjusted, corrected, regraded]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("; ")
    };
    Table::of(&attempt.lines)
        .text(column::ITEM, |line| &scripts.test.items()[line.item].id)
        .count(column::POSITION, |line| {
            line.position
                .filter(|_| scripts.test.paper().versions.len() > 1)
        })
        .unless_empty()
        .text(column::CELL, |line| line.place.cell.as_ref())
        .text(column::ANSWER, |line| {
            shortened(line.answer.reveal(), 30).into_owned()
        })
        .text(column::KEY, |line| {
            line.key.map(|key| shortened(key, 30).into())
        })
        .unless_empty()
        .text(column::RESULT, outcome)
        .exact(column::POINTS, |line| decimal(line.worth.earned, 4))
        .exact(column::OF, |line| decimal(line.worth.possible, 4))
        .text(column::NOTE, remark)
        .unless_empty()
        .finish()
}

fn working(scripts: &Scripts, attempt: &Attempt) -> Vec<String> {
    let working = &attempt.working;
    let is_ckm = scripts.policy.ckm().is_some();
    let mut steps = vec![say::sum_line(
        if is_ckm { say::CKM_SUM } else { say::SUM },
        number(working.items.earned),
        number(working.items.possible),
    )];
    let extra = working.platform_extra;
    if number(extra.earned) != "0" || number(extra.possible) != "0" {
        steps.push(say::platform_adds(
            number(extra.earned),
            number(extra.possible),
        ));
    }
    steps.extend(
        working
            .floored
            .map(|floor| say::raised_to_floor(number(floor))),
    );
    if number(working.out_of) != number(working.items.possible + extra.possible) {
        steps.push(say::scaled(
            number(working.out_of),
            number(working.unrounded),
        ));
    }
    steps.extend(
        scripts
            .policy
            .scale
            .round_to
            .map(|step| say::rounded(number(step), number(working.mark))),
    );
    steps
}

/// `student` is their first finished attempt.
pub fn explanation(scripts: &Scripts, marker: &Marker<'_>, student: SittingId) -> Vec<String> {
    let (sitting, mark, attempts) = (
        &scripts.test.sittings()[student],
        marker.mark(student),
        marker.explain(student),
    );
    let name = if sitting.name.is_empty() || sitting.name == sitting.label() {
        String::new()
    } else {
        format!(" ({})", sitting.name)
    };
    let mut text = vec![
        say::title(sitting.label(), &name, &scripts.test.name),
        say::rule(mark_rule(scripts)),
    ];
    for (index, attempt) in attempts.iter().enumerate() {
        let mut file = attempt
            .lines
            .first()
            .map_or(&scripts.test.provenance.place, |line| &line.place)
            .clone();
        file.cell = None;
        let which = if attempts.len() > 1 {
            say::attempt(
                index + 1,
                attempts.len(),
                if attempt.counts {
                    say::WHICH_GIVES_THE_MARK
                } else {
                    ""
                },
            )
        } else {
            String::new()
        };
        let version = attempt
            .version
            .as_ref()
            .filter(|_| scripts.test.paper().versions.len() > 1)
            .map_or(String::new(), say::version);
        text.extend([
            String::new(),
            format!("{which}{}{version}", file.in_full().reveal()),
        ]);
        text.extend(lines(scripts, attempt).as_text());
        text.extend(working(scripts, attempt));
    }
    text.push(String::new());
    text.push(mark.hold.map_or_else(
        || say::mark(number(mark.value), number(mark.out_of)),
        withheld,
    ));
    let pass_mark = scripts
        .policy
        .scale
        .pass_mark
        .map(|pass_mark| number(pass_mark.on(mark.out_of)));
    text.extend(mark.passed().zip(pass_mark).map(|(passed, pass_mark)| {
        say::decision(if passed { say::PASS } else { say::FAIL }, &pass_mark)
    }));
    text.extend(mark.grade(&scripts.policy.scale).map(say::grade));
    text
}

pub fn unscored(student: &str, test: &str) -> String {
    let why = Hold::NoKey.words();
    say::withheld(student, test, why.cause, why.remedy)
}

pub fn absent(student: &str, test: &str) -> String {
    say::absent(student, test)
}
