//! The sheets that name students.

use analysis::{Analysis, Results, Student};
use exam::{Figure, Hold, Private, Role};
use scoring::{Method, Outcome};

use crate::format::Format;
use crate::phrases::withheld;
use crate::table::{Table, Value};
use crate::workbook::Sheet;

pub(super) const MOST_ANSWERS: usize = 2_000_000;

pub(super) fn sheet(analysis: &Analysis) -> Sheet<'_> {
    let (results, test) = (&analysis.results, &analysis.test);
    let attempt = |value: fn(&analysis::marks::AttemptMarks) -> Figure| {
        move |student: &Student| student.attempts.as_deref().map(value)
    };
    let table = Table::of(&results.students)
        .text("Student", |student| &student.id)
        .text("Name", |student| &student.name)
        .unless_empty()
        .text("Version", |student| test.version_of(student.sitting).filter(|_| test.versions.len() > 1))
        .unless_empty()
        .exact("Mark", |student| if student.withheld.is_some() { Value::from("withheld") } else { student.mark.into() })
        .exact("Out of", |student| student.out_of)
        .text("Passed", |student| student.passed)
        .unless_empty()
        .text("Borderline", |student| student.borderline.then_some("borderline"))
        .unless_empty()
        .text("Grade", |student| student.grade.as_deref())
        .unless_empty()
        .exact("Mark before corrections", |student| student.mark_before_corrections)
        .unless_empty()
        .for_each(
            [
                ("Attempts", attempt(|all| (all.count as f64).into())),
                ("First attempt", attempt(|all| all.first)),
                ("Last attempt", attempt(|all| all.last)),
                ("Best attempt", attempt(|all| all.best)),
            ],
            |table, (heading, value)| table.exact(heading, value).unless_empty(),
        )
        .count("Right", |student| student.correct)
        .count("Wrong", |student| student.incorrect)
        .count("Omitted", |student| student.omitted)
        .for_each(Method::ALL, |table, method| {
            let table = table.score(method.title(), move |student| student.score(method)).unless_empty();
            let estimate =
                move |student: &Student| if method == Method::Ckm { student.ckm } else { student.ckm_no_partial };
            table.for_each(method.is_ckm().then_some(()), |table, ()| {
                table
                    .score(format!("{}, low", method.title()), move |student| estimate(student).low)
                    .unless_empty()
                    .score(format!("{}, high", method.title()), move |student| estimate(student).high)
                    .unless_empty()
            })
        })
        .number("IRT ability", |student| student.ability)
        .unless_empty()
        .number("SE of ability", |student| student.ability_se)
        .unless_empty()
        .for_each(results.profile.topics.iter().enumerate(), |table, (at, topic)| {
            table.percent(format!("Topic: {}", topic.id), move |student| student.topics[at])
        })
        .text("Note", |student| student.withheld.map(withheld))
        .unless_empty();
    Sheet::new("Students", table.finish())
}

pub(super) fn adjustments_sheet(results: &Results) -> Sheet<'_> {
    let table = Table::of(&results.adjustments)
        .text("Student", |change| &change.student)
        .text("Item", |change| &change.item)
        .text("In the file", |change| &change.before)
        .text("Counted as", |change| &change.after)
        .text("Reason", |change| &change.reason)
        .text("Source", |change| &change.source);
    Sheet::new("Adjustments", table.finish())
}

/// Everyone and every row that the Students sheet does not have.
pub(super) fn other_rows_sheet(results: &Results) -> Sheet<'_> {
    type Row<'a> = (&'a Private, Option<u32>, Result<&'static str, Hold>);
    let rows = (results.unscored.iter().map(|student| -> Row<'_> { (&student.id, None, Err(student.withheld)) }))
        .chain(results.absent.iter().map(|id| (id, None, Ok("absent"))))
        .chain(results.unregistered.iter().map(|id| (id, None, Ok("marked, but not on the roster"))))
        .chain(results.set_aside.iter().map(|row| (&row.id, Some(row.row), Ok(row.reason.words()))));
    let table = Table::of(rows)
        .text("Student", |(id, ..)| id)
        .exact("Row", |(_, row, _)| row.map(f64::from))
        .text("Why", |(.., why)| why.map_or_else(withheld, String::from));
    Sheet::new("Not scored", table.finish())
}

/// The points for each answer, with a blank for an omit.
pub(super) fn answers_sheet(analysis: &Analysis) -> Option<Sheet<'_>> {
    let (students, items) = (&analysis.results.students, &analysis.test.items);
    let table = Table::of(students).text("Student", |student| &student.id).for_each(
        items.iter().enumerate(),
        |table, (index, item)| {
            let role = item.role(&item.marking);
            table.column(&item.id, Format::Exact, move |student| match (analysis.judgement(student, index), role) {
                (judgement, _) if judgement.outcome == Outcome::NotShown => Value::from("not shown"),
                (_, Role::Dropped) => Value::from("dropped"),
                (_, Role::Everyone) => item.marking.points.into(),
                (judgement, _) if judgement.outcome == Outcome::Omitted && judgement.earned == 0.0 => Value::Blank,
                (judgement, _) => (judgement.earned * item.marking.points).into(),
            })
        },
    );
    (students.len() * items.len() <= MOST_ANSWERS).then(|| Sheet::new("Answers", table.finish()))
}
