//! One page for one student. It shows nothing of anybody else, not even the class's mean.

#![expect(
    clippy::disallowed_methods,
    reason = "The page shows a student only their own name and answers."
)]

use itertools::Itertools;
use marking::explain::{Attempt, Line};
use results::course::{Course, CourseStudent};
use results::{Results, Student};
use scoring::{KnowledgeState, Outcome};
use wording::text::{decimal, shortened, some_of};
use wording::{column, feedback as say};

use crate::Subject;
use crate::chart::{Axis, Chart, Form, Style};
use crate::document::{Block, Document, KeyFigure, beside, note, paragraph, subheading};
use crate::format::{Format, percent, percent_1, range};
use crate::phrases::outcome;
use crate::table::Table;

/// The rows that one column of the page has room for.
const ROWS: usize = 26;
const MOST_TOPICS: usize = 6;
/// The chart of progress has room for this many tests.
const MOST_TESTS: usize = 24;

fn figures(results: &Results, student: &Student) -> Block {
    let failed = Some(results.failed_sections(student)).filter(|sections| !sections.is_empty());
    let decision = [
        student
            .passed
            .map(|passed| if passed { say::PASS } else { say::NOT_A_PASS }.to_owned()),
        failed.map(|sections| say::below_pass_mark_in(some_of(sections, 3))),
        student.grade.as_ref().map(say::grade),
    ]
    .into_iter()
    .flatten()
    .join(", ");
    let mut figures = vec![
        match student.mark.get() {
            Some(mark) => KeyFigure::new(
                say::YOUR_MARK,
                format!(
                    "{} / {}",
                    decimal(mark, 9),
                    decimal(student.out_of.or_nan(), 9)
                ),
                decision,
            ),
            None => KeyFigure::new(say::YOUR_MARK, say::NOT_YET_FINAL, say::BEING_CHECKED),
        },
        KeyFigure::new(
            say::RIGHT_WRONG_AND_OMITTED,
            format!(
                "{} · {} · {}",
                student.correct, student.incorrect, student.omitted
            ),
            if student.attempts.is_some() {
                say::AT_YOUR_FIRST_ATTEMPT
            } else {
                ""
            },
        ),
    ];
    figures.extend(student.ckm.score.get().map(|score| {
        KeyFigure::new(
            say::KNOWLEDGE_ESTIMATE_CKM,
            percent(score),
            say::probably(range(Format::Percent(0), student.ckm.low, student.ckm.high)),
        )
    }));
    Block::Figures { figures }
}

fn topics(subject: Subject<'_>, student: &Student) -> Option<Vec<Block>> {
    let scores = subject.results.topics_of(student);
    let to_revise = scores
        .iter()
        .filter(|found| found.needs_revising)
        .map(|found| shortened(&found.topic.id, 30))
        .take(3)
        .collect_vec();
    let advice = if to_revise.is_empty() {
        say::NOTHING_TO_REVISE.into()
    } else {
        say::start_with(some_of(to_revise, 3))
    };
    let table = Table::of(scores.iter().copied().take(MOST_TOPICS))
        .text(column::TOPIC_WEAKEST_FIRST, |found| {
            shortened(&found.topic.id, 34).into_owned()
        })
        .count(column::ITEMS, |found| found.topic.items)
        .percent(column::YOUR_SCORE, |found| found.score)
        .finish();
    (!scores.is_empty()).then(|| {
        vec![
            subheading(say::TOPICS_TO_REVISE),
            paragraph(advice),
            table.block(),
        ]
    })
}

/// A student as their course knows them.
#[derive(Clone, Copy)]
pub struct InCourse<'a> {
    pub course: &'a Course,
    pub student: &'a CourseStudent,
}

fn progress(InCourse { course, student }: InCourse<'_>, this_test: &str) -> Option<Vec<Block>> {
    let results = student
        .tests
        .iter()
        .zip(&course.tests)
        .filter_map(|(result, test)| Some((test.id.as_str(), result.as_ref()?)))
        .collect_vec();
    let own = results.iter().position(|(name, _)| *name == this_test)?;
    let first = own
        .saturating_sub(MOST_TESTS / 2)
        .min(results.len().saturating_sub(MOST_TESTS));
    let results = &results[first..results.len().min(first + MOST_TESTS)];
    let points = results
        .iter()
        .enumerate()
        .map(|(at, (_, result))| [at as f64, result.share()])
        .collect_vec();
    let last = results.len().checked_sub(1).filter(|&last| last > 0)?;
    let ends = [0, last].map(|at| (at as f64, shortened(results[at].0, 12).into_owned()));
    let x = Axis::labelled(
        say::TESTS_AXIS,
        [-0.12 * last as f64, 1.12 * last as f64],
        ends,
    );
    let y = Axis::around(
        "",
        points.iter().map(|point| point[1]).chain([0.0, 1.0]),
        Format::Percent(0),
    );
    let mut chart = Chart::new(say::PROGRESS_CHART, Form::Progress, x, y);
    chart.line(Style::Lead, points.iter().copied());
    chart.points(Style::Dot, points.iter().copied());
    chart.points(Style::Square, [points[own - first]]);
    Some(vec![subheading(say::YOUR_PROGRESS), Block::Chart(chart)])
}

/// Beside its result a student's own answer gives the key away, so the two are shown or hidden
/// together.
fn answers(subject: Subject<'_>, attempt: &Attempt, shows_key: bool) -> Vec<Block> {
    let name = |line: &Line| {
        line.position.map_or_else(
            || shortened(&subject.scripts.test.items()[line.item].id, 9).into_owned(),
            |position| position.to_string(),
        )
    };
    if attempt.lines.len() > 2 * ROWS {
        // Too many for a table on one page: list them by result.
        let entry = |line: &Line| {
            let key = line
                .key
                .open()
                .filter(|key| !key.is_empty() && line.outcome != Outcome::Correct)
                .map_or(String::new(), |key| say::key(shortened(key, 8)));
            if attempt.lines.len() > 200 || !shows_key {
                name(line)
            } else {
                format!(
                    "{}:\u{a0}{}{key}",
                    name(line),
                    if line.answer.is_empty() {
                        "–".into()
                    } else {
                        shortened(line.answer.reveal(), 8)
                    }
                )
            }
        };
        return attempt
            .lines
            .iter()
            .into_group_map_by(|line| outcome(line))
            .into_iter()
            .sorted_by_key(|(result, _)| *result)
            .map(|(result, lines)| {
                note(format!(
                    "{result}. {}",
                    lines.into_iter().map(entry).join(", ")
                ))
            })
            .collect();
    }

    let half = |lines: &[Line]| {
        let table = Table::of(lines)
            .text(column::ITEM, name)
            .text(column::YOU_GAVE, |line| {
                shows_key.then(|| shortened(line.answer.reveal(), 8).into_owned())
            })
            .unless_empty()
            .text(column::KEY, |line| {
                line.key
                    .open()
                    .filter(|_| shows_key)
                    .map(|key| shortened(key, 8).into_owned())
            })
            .unless_empty()
            .text(column::RESULT, outcome)
            .exact(column::POINTS, |line| {
                decimal(line.worth.earned, 2).replace('-', "−")
            });
        if lines.is_empty() {
            Vec::new()
        } else {
            vec![table.finish().block()]
        }
    };
    let (left, right) = attempt.lines.split_at(attempt.lines.len().div_ceil(2));
    vec![beside(half(left), half(right))]
}

pub fn document(
    subject: Subject<'_>,
    student: &Student,
    attempts: &[Attempt],
    course: Option<InCourse<'_>>,
    shows_key: bool,
) -> Document {
    let mut blocks = vec![figures(subject.results, student)];
    if let Some(ckm) = subject
        .results
        .profile
        .ckm
        .as_ref()
        .filter(|_| student.ckm.score.is_some())
    {
        blocks.push(paragraph(say::knowledge_legend(
            percent_1(ckm.all_wrong),
            percent_1(ckm.all_right),
        )));
    }
    let sides = [
        topics(subject, student),
        course.and_then(|course| progress(course, &subject.scripts.test.name)),
    ]
    .into_iter()
    .flatten()
    .collect_vec();
    if let [left, rest @ ..] = sides.as_slice() {
        blocks.push(beside(left.clone(), rest.concat()));
    }
    let attempt = attempts
        .iter()
        .find(|attempt| attempt.counts)
        .unwrap_or(&attempts[0]);
    blocks.push(subheading(say::YOUR_ANSWERS));
    blocks.extend(answers(subject, attempt, shows_key));
    if attempt.lines.iter().any(|line| line.state.is_some()) {
        let [full, partial, ..] = KnowledgeState::ALL.map(KnowledgeState::title);
        let marks = if shows_key { say::MARKS_LEGEND } else { "" };
        blocks.push(note(say::states_legend(marks, full, partial)));
    }
    let id = student.id.reveal();
    let who = own_name(student).map_or(id.into(), |name| format!("{} ({id})", name.reveal()));
    Document::new(
        say::FEEDBACK,
        &shortened(&subject.scripts.test.name, 40),
        say::for_student(shortened(&who, 90)),
        blocks,
    )
}

/// The student's name, unless that is only the ID again.
fn own_name(student: &Student) -> Option<&exam::Private> {
    Some(&student.name).filter(|name| !name.is_empty() && **name != student.id)
}
