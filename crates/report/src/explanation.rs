//! One student's mark, step by step, for the terminal.

#![expect(clippy::disallowed_methods, reason = "This is about one student, for the terminal of whoever asked.")]

use analysis::explain::{Attempt, Line};
use analysis::{Analysis, Student};
use exam::text::{decimal, shortened};

use crate::phrases::{mark_rule, outcome, own_name, withheld};
use crate::table::Table;

fn number(value: f64) -> String {
    decimal(value, 9)
}

fn lines<'a>(analysis: &'a Analysis, attempt: &'a Attempt) -> Table<'a> {
    let remark = |line: &Line| {
        let item = &analysis.test.items[line.item];
        let corrected = item.is_corrected().then(|| {
            format!(
                "corrected in the key table{}",
                item.reason.as_ref().map_or(String::new(), |reason| format!(": {reason}"))
            )
        });
        let adjusted = line.adjustment.as_ref().map(|change| {
            format!(
                "adjusted from \"{}\" to {} ({}): {}",
                change.before,
                change.after,
                change.place.in_full().reveal(),
                change.reason
            )
        });
        let regraded = line.differs_from_key.then(|| "the export's points stand".to_owned());
        [adjusted, corrected, regraded].into_iter().flatten().collect::<Vec<_>>().join("; ")
    };
    Table::of(&attempt.lines)
        .text("Item", |line| &analysis.test.items[line.item].id)
        .count("Position", |line| line.position.filter(|_| analysis.test.versions.len() > 1))
        .unless_empty()
        .text("Cell", |line| line.place.cell.as_ref())
        .text("Answer", |line| shortened(line.answer.reveal(), 30).into_owned())
        .text("Key", |line| line.key.map(|key| shortened(key, 30).into()))
        .unless_empty()
        .text("Result", outcome)
        .exact("Points", |line| decimal(line.worth.earned, 4))
        .exact("Of", |line| decimal(line.worth.possible, 4))
        .text("Note", remark)
        .unless_empty()
        .finish()
}

fn working(analysis: &Analysis, attempt: &Attempt) -> Vec<String> {
    let working = &attempt.working;
    let is_ckm = analysis.policy.ckm().is_some();
    let mut steps = vec![format!(
        "{}: {} of {}",
        if is_ckm { "CKM score of these outcomes, in points" } else { "Sum" },
        number(working.items.earned),
        number(working.items.possible)
    )];
    let extra = working.platform_extra;
    if number(extra.earned) != "0" || number(extra.possible) != "0" {
        steps.push(format!(
            "The platform's own total adds {} to the points, and {} to what they are out of",
            number(extra.earned),
            number(extra.possible)
        ));
    }
    steps.extend(working.floored.map(|floor| format!("Raised to the floor: {}", number(floor))));
    if number(working.out_of) != number(working.items.possible + extra.possible) {
        steps.push(format!("Scaled to {}: {}", number(working.out_of), number(working.unrounded)));
    }
    steps.extend(
        analysis
            .policy
            .scale
            .round_to
            .map(|step| format!("Rounded to the nearest {}, halves up: {}", number(step), number(working.mark))),
    );
    steps
}

pub fn explanation(analysis: &Analysis, student: &Student, attempts: &[Attempt]) -> Vec<String> {
    let name = own_name(student).map_or(String::new(), |name| format!(" ({})", name.reveal()));
    let mut text = vec![
        format!("{}{name} in {}", student.id.reveal(), analysis.test.name),
        format!("Rule: {}", mark_rule(analysis)),
    ];
    for (index, attempt) in attempts.iter().enumerate() {
        let mut file = attempt.lines.first().map_or(&analysis.test.place, |line| &line.place).clone();
        file.cell = None;
        let which = if attempts.len() > 1 {
            format!(
                "Attempt {} of {}{}: ",
                index + 1,
                attempts.len(),
                if attempt.counts { ", which gives the mark" } else { "" }
            )
        } else {
            String::new()
        };
        let version = attempt
            .version
            .as_ref()
            .filter(|_| analysis.test.versions.len() > 1)
            .map_or(String::new(), |version| format!(", version {version}"));
        text.extend([String::new(), format!("{which}{}{version}", file.in_full().reveal())]);
        text.extend(lines(analysis, attempt).as_text());
        text.extend(working(analysis, attempt));
    }
    text.push(String::new());
    text.push(student.withheld.map_or_else(
        || format!("Mark: {} out of {}", number(student.mark.or_nan()), number(student.out_of.or_nan())),
        withheld,
    ));
    let pass_mark = analysis.policy.scale.pass_mark.map(|pass_mark| number(pass_mark.on(student.out_of.or_nan())));
    text.extend(student.passed.zip(pass_mark).map(|(passed, pass_mark)| {
        format!("Decision: {}, as the pass mark is {pass_mark}", if passed { "pass" } else { "fail" })
    }));
    text.extend(student.grade.as_ref().map(|grade| format!("Grade: {grade}")));
    text
}
