//! The sheets that name students.

use exam::{Figure, Hold, Private, Role, SittingId};
use results::{AttemptMarks, Results, Student};
use scoring::{JudgedItem, Method, Outcome};
use wording::column;
use wording::test_report::students as say;

use crate::Subject;
use crate::phrases::withheld;
use crate::sheet::Sheet;
use crate::table::{Heading, Table};
use crate::value::Value;

pub(super) const MOST_ANSWERS: usize = 2_000_000;

pub(super) fn sheet(subject: Subject<'_>) -> Sheet<'_> {
    let (results, test) = (subject.results, &subject.scripts.test);
    let attempt = |value: fn(&AttemptMarks) -> Figure| {
        move |(student, _): (&Student, SittingId)| student.attempts.as_deref().map(value)
    };
    let table = Table::of(subject.students())
        .text(column::STUDENT, |(student, _)| &student.id)
        .text(column::NAME, |(student, _)| &student.name)
        .unless_empty()
        .text(column::VERSION, |(_, sitting)| {
            test.version_of(sitting)
                .filter(|_| test.paper().versions.len() > 1)
        })
        .unless_empty()
        .exact(column::MARK, |(student, _)| {
            if student.withheld.is_some() {
                Value::from(say::WITHHELD)
            } else {
                student.mark.into()
            }
        })
        .exact(column::OUT_OF, |(student, _)| student.out_of)
        .text(column::PASSED, |(student, _)| student.passed)
        .unless_empty()
        .text(column::FAILED_SECTIONS, |(student, _)| {
            Some(results.failed_sections(student).join(", ")).filter(|names| !names.is_empty())
        })
        .unless_empty()
        .text(column::BORDERLINE, |(student, _)| {
            student.borderline.then_some(say::BORDERLINE)
        })
        .unless_empty()
        .text(column::GRADE, |(student, _)| student.grade.as_deref())
        .unless_empty()
        .for_each(
            results.sections.iter().enumerate(),
            |table, (at, section)| {
                let heading =
                    Heading::new(format!("section.{}", section.id), say::section(&section.id));
                table.percent(heading, move |(student, _)| student.sections[at].share)
            },
        )
        .exact(column::MARK_BEFORE_CORRECTIONS, |(student, _)| {
            student.mark_before_corrections
        })
        .unless_empty()
        .exact(column::ATTEMPTS, attempt(|all| (all.count as f64).into()))
        .unless_empty()
        .exact(column::FIRST_ATTEMPT, attempt(|all| all.first))
        .unless_empty()
        .exact(column::LAST_ATTEMPT, attempt(|all| all.last))
        .unless_empty()
        .exact(column::BEST_ATTEMPT, attempt(|all| all.best))
        .unless_empty()
        .count(column::RIGHT, |(student, _)| student.correct)
        .count(column::WRONG, |(student, _)| student.incorrect)
        .count(column::OMITTED, |(student, _)| student.omitted)
        .for_each(Method::ALL, |table, method| {
            let table = table
                .score(method, move |(student, _)| student.score(method))
                .unless_empty();
            let estimate = move |student: &Student| {
                if method == Method::Ckm {
                    student.ckm
                } else {
                    student.ckm_no_partial
                }
            };
            table.for_each(method.is_ckm().then_some(()), |table, ()| {
                table
                    .score(Heading::from(method).lower_limit(), move |(student, _)| {
                        estimate(student).low
                    })
                    .unless_empty()
                    .score(Heading::from(method).upper_limit(), move |(student, _)| {
                        estimate(student).high
                    })
                    .unless_empty()
            })
        })
        .number(column::IRT_ABILITY, |(student, _)| student.ability)
        .unless_empty()
        .number(column::SE_OF_ABILITY, |(student, _)| student.ability_se)
        .unless_empty()
        .for_each(
            results.profile.topics.iter().enumerate(),
            |table, (at, topic)| {
                table.percent(
                    Heading::new(format!("topic.{}", topic.id), say::topic(&topic.id)),
                    move |(student, _)| student.topics[at],
                )
            },
        )
        .text(column::NOTE, |(student, _)| student.withheld.map(withheld))
        .unless_empty();
    Sheet::new(say::STUDENTS, table.finish())
}

pub(super) fn adjustments_sheet(results: &Results) -> Sheet<'_> {
    let table = Table::of(&results.adjustments)
        .text(column::STUDENT, |change| &change.student)
        .text(column::ITEM, |change| &change.item)
        .text(column::IN_THE_FILE, |change| &change.before)
        .text(column::COUNTED_AS, |change| &change.after)
        .text(column::REASON, |change| &change.reason)
        .text(column::SOURCE, |change| &change.source);
    Sheet::new(say::ADJUSTMENTS, table.finish())
}

/// Everyone and every row that the Students sheet does not have.
pub(super) fn other_rows_sheet(results: &Results) -> Sheet<'_> {
    type Row<'a> = (&'a Private, Option<u32>, Result<&'a str, Hold>);
    let rows = (results
        .unscored
        .iter()
        .map(|student| -> Row<'_> { (&student.id, None, Err(student.withheld)) }))
    .chain(results.absent.iter().map(|id| {
        (
            id,
            None,
            Ok(if results.excused.contains(id) {
                say::EXCUSED
            } else {
                say::ABSENT
            }),
        )
    }))
    .chain(
        results
            .unregistered
            .iter()
            .map(|id| (id, None, Ok(say::MARKED_BUT_NOT_ON_THE_ROSTER))),
    )
    .chain(
        results
            .set_aside
            .iter()
            .map(|row| (&row.id, Some(row.row), Ok(row.reason.as_str()))),
    );
    let table = Table::of(rows)
        .text(column::STUDENT, |(id, ..)| id)
        .exact(column::ROW, |(_, row, _)| row.map(f64::from))
        .text(column::WHY, |(.., why)| {
            why.map_or_else(withheld, String::from)
        });
    Sheet::new(say::NOT_SCORED, table.finish())
}

/// The points for each answer, with a blank for an omit.
pub(super) fn answers_sheet(subject: Subject<'_>) -> Option<Sheet<'_>> {
    let test = &subject.scripts.test;
    if subject.results.students.len() * test.items().len() > MOST_ANSWERS {
        return None;
    }
    let table = Table::of(subject.students()).text(column::STUDENT, |(student, _)| &student.id);
    let table = table.for_each(test.item_ids(), |table, id| {
        let item = JudgedItem::in_force(test, id, 0);
        let heading = Heading::new(format!("item.{}", item.item.id), &item.item.id);
        table.exact(heading, move |(_, sitting)| points_for(&item, sitting))
    });
    Some(Sheet::new(say::ANSWERS, table.finish()))
}

fn points_for<'a>(item: &JudgedItem<'_>, sitting: SittingId) -> Value<'a> {
    let judgement = item.of(sitting);
    match item.role {
        _ if judgement.outcome == Outcome::NotShown => say::NOT_SHOWN.into(),
        Role::Dropped => say::DROPPED.into(),
        Role::Pretest => say::PRETEST.into(),
        Role::Everyone => item.points().into(),
        Role::Analysed | Role::Hidden
            if judgement.outcome == Outcome::Omitted && judgement.earned == 0.0 =>
        {
            Value::Blank
        }
        Role::Analysed | Role::Hidden => (judgement.earned * item.points()).into(),
    }
}
