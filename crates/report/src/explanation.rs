//! One student's mark, step by step, for the terminal.

#![expect(
    clippy::disallowed_methods,
    reason = "This is about one student, for the terminal of whoever asked."
)]

use exam::{Hold, SittingId};
use marking::course::{self, CourseMark, CourseRule, Enrolled, Part, WeightedShare};
use marking::explain::{Attempt, Line};
use marking::{Mark, Marker, Scripts, Section, SectionMark};
use wording::text::{decimal, shortened, some_of};
use wording::{column, explanation as say};

use crate::phrases::{cut_method, mark_rule, outcome, withheld};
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

fn working(scripts: &Scripts, marker: &Marker<'_>, attempt: &Attempt) -> Vec<String> {
    let working = &attempt.working;
    let is_ckm = scripts.policy.ckm().is_some();
    let mut steps = vec![say::sum_line(
        if is_ckm { say::CKM_SUM } else { say::SUM },
        number(working.items.earned),
        number(working.items.possible),
    )];
    if !attempt.excused.is_empty() {
        let items = attempt
            .excused
            .iter()
            .map(|&item| &scripts.test.items()[item].id);
        steps.insert(0, say::excused_from(some_of(items, 40)));
    }
    let sections = marker.class().sections.iter().zip(&attempt.sections);
    steps.extend(sections.map(|(section, &mark)| section_step(section, mark)));
    let by_sections = working
        .by_sections
        .map(number)
        .filter(|earned| *earned != number(working.items.earned));
    steps
        .extend(by_sections.map(|earned| say::by_sections(earned, number(working.items.possible))));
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
    if let Some((cut, rule)) = marker.cut().zip(scripts.policy.cut.as_ref()) {
        if number(cut.total) != number(working.total.possible) {
            steps.push(say::on_everyones_scale(
                number(working.total.share() * cut.total),
                number(cut.total),
            ));
        }
        steps.push(say::cut(
            number(cut.points()),
            number(cut.total),
            cut_method(rule.method.name()),
        ));
        steps.extend((cut.added != 0.0).then(|| say::cut_includes(number(cut.added))));
    }
    if working.unrounded.is_nan() {
        return steps;
    }
    if let Some(scaling) = scripts.policy.scaling {
        let pass = scaling.pass_becomes.on(working.out_of);
        steps.push(say::scaled_by_cut(
            number(scaling.lowest),
            number(pass),
            number(working.out_of),
            number(working.unrounded),
        ));
    } else if number(working.out_of) != number(working.total.possible) {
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

fn section_step(section: &Section<'_>, mark: SectionMark) -> String {
    let Some(share) = mark.share() else {
        return say::section_not_given(section.name);
    };
    let mut step = say::section(
        section.name,
        number(mark.worth.earned),
        number(mark.worth.possible),
        percent(share),
    );
    step.extend(section.rule.weight.map(number).map(say::with_weight));
    step.extend(
        section
            .rule
            .pass_mark
            .filter(|_| mark.passes == Some(false))
            .map(say::below_its_pass_mark),
    );
    step
}

fn decision(marker: &Marker<'_>, mark: Mark) -> Option<String> {
    let class = marker.class();
    let Some(passed) = mark.passed() else {
        return (mark.hold.is_none() && class.policy.cut.is_some())
            .then(|| say::NO_DECISION.into());
    };
    let results = class.sections.iter().zip(marker.sections(mark.sitting));
    let failed: Vec<&str> = results
        .filter(|(_, result)| result.passes == Some(false))
        .map(|(section, _)| section.name)
        .collect();
    Some(match marker.pass_mark() {
        _ if !failed.is_empty() => say::fails_sections(some_of(failed, 10)),
        Some(pass_mark) => say::decision(
            if passed { say::PASS } else { say::FAIL },
            number(pass_mark),
        ),
        None => say::PASSES_SECTIONS.into(),
    })
}

fn percent(share: f64) -> String {
    format!("{}%", decimal(100.0 * share, 4))
}

/// One student's course mark, from their marks in `parts`.
pub fn of_course(
    course: &str,
    rule: &CourseRule,
    parts: &[Part<'_>],
    student: &Enrolled,
    mark: &CourseMark,
    out_of: f64,
) -> Vec<String> {
    let mut text = vec![say::course_title(&student.id, course)];
    let Some(value) = mark.mark.get() else {
        text.push(mark.withheld.map_or(say::NO_COURSE_MARK.into(), withheld));
        return text;
    };
    let (shares, mean) = course::working(rule, parts, student);
    let remark = |share: &WeightedShare| match share.from {
        None => Some(say::MISSED.to_owned()),
        Some(from) => (from != share.test).then(|| say::by_resit(parts[from].name)),
    };
    let as_marked = |share: &WeightedShare| {
        let entry = parts[share.from?].entries[student.tests[share.from?]?];
        Some(format!(
            "{} / {}",
            number(entry.mark.get()?),
            number(entry.out_of.get()?)
        ))
    };
    let table = Table::of(&shares)
        .text(column::TEST, |share| parts[share.test].name)
        .text(column::MARK, as_marked)
        .text(column::SHARE, |share| percent(share.share))
        .exact(column::WEIGHT, |share| share.weight)
        .text(column::NOTE, remark)
        .unless_empty();
    text.extend(table.finish().as_text());
    let left_out = student
        .excused
        .iter()
        .filter(|&&test| shares.iter().all(|share| share.test != test));
    text.extend(left_out.map(|&test| say::excused_from_test(parts[test].name)));
    text.push(rule.best.map_or(say::weighted_mean(percent(mean)), |best| {
        say::best_weighted_mean(best, percent(mean))
    }));
    text.extend(
        rule.scale
            .round_to
            .map(|step| say::rounded(number(step), number(value))),
    );
    text.push(say::mark(number(value), number(out_of)));
    let decided = mark.passed.zip(rule.scale.pass_mark);
    text.extend(decided.map(|(passed, pass_mark)| {
        say::decision(
            if passed { say::PASS } else { say::FAIL },
            number(pass_mark.on(out_of)),
        )
    }));
    text.extend(mark.grade.as_ref().map(say::grade));
    text
}

pub fn excused(student: &str, test: &str) -> String {
    say::excused(student, test)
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
        text.extend(working(scripts, marker, attempt));
    }
    text.push(String::new());
    text.push(mark.hold.map_or_else(
        || say::mark(number(mark.value), number(mark.out_of)),
        withheld,
    ));
    text.extend(decision(marker, mark));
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
