//! The tests of one folder, taken together.

mod anova;
mod hardest;
mod member;

use exam::{Diagnostic, Place, Private};
use indexmap::IndexMap;
use itertools::Itertools;
use marking::course::{Awards, CourseMark, CourseRule, Enrolled, Roll, Weighting};
use marking::lines::{Entry, MarkLine};
use results::Schema;
use results::anova::Anova;
use results::course::{Course, CourseMarks, CourseStudent, CourseTest, TestResult};
use results::unavailable::{Missing, Unavailable};
use scoring::Method;
use wording::unavailable as say;

use crate::spread::{self, pass_rate};
pub use member::Member;

/// What is known of a course before it is analysed.
pub struct CourseInput<'a> {
    pub name: &'a str,
    pub members: Vec<Member>,
    /// The tests that could not be read, by name.
    pub missing: Vec<(String, Weighting)>,
    /// Whether the tests are combined even if their students seem to be strangers.
    pub is_one_class: bool,
    /// `None` if there is no course mark.
    pub rule: Option<&'a CourseRule>,
}

pub struct CourseAnalysis {
    pub results: Course,
    /// Its students are in the order of the results'.
    roll: Roll,
}

pub fn analyse(
    CourseInput {
        name,
        mut members,
        missing,
        is_one_class,
        rule,
    }: CourseInput<'_>,
) -> CourseAnalysis {
    members.sort_by(|a, b| marking::course::order_of_tests(&a.summary.name, &b.summary.name));
    let (place, parts) = (
        Place::file(name),
        members.iter().map(Member::part).collect_vec(),
    );
    let roll = marking::course::join(&place, &parts, is_one_class);
    let is_whole = missing
        .iter()
        .all(|(_, weighting)| weighting.weight() == 0.0);
    let awards = rule.map(|rule| marking::course::award(&place, rule, &parts, &roll, is_whole));
    let students = students(&members, &roll, awards.as_ref());

    let compared = tests_to_compare(&members, &roll, &students);
    let all_have = |method| {
        members
            .iter()
            .all(|member| member.summary.statistics.scores.contains_key(&method))
    };
    let third_method = if all_have(Method::Elimination) {
        Method::Elimination
    } else {
        Method::Formula
    };
    let methods = vec![Method::Dichotomous, Method::Ckm, third_method];
    let by_method = |&method: &Method| {
        Some((
            method,
            anova::of_tests(&members, &students, &compared, method)?,
        ))
    };
    let anova: IndexMap<Method, Anova> = methods.iter().filter_map(by_method).collect();
    let has_anova = !anova.is_empty();
    let no_anova = Unavailable::new(Missing::Anova, say::ANOVA_NEEDS_TWO_TESTS);

    let test = |(index, member): (usize, &Member)| CourseTest {
        id: member.summary.name.clone(),
        students: member.summary.counts.students,
        items: member.summary.counts.items,
        combined: roll.combined[index],
        in_anova: has_anova && compared.contains(&index),
        statistics: member.summary.statistics.clone(),
    };
    let with_anova = |student: CourseStudent| CourseStudent {
        in_anova: has_anova && compared.iter().all(|&test| has_score(&student, test)),
        ..student
    };
    let diagnostics = roll
        .diagnostics
        .iter()
        .chain(awards.iter().flat_map(|awards| &awards.diagnostics));
    let results = Course {
        schema: Schema,
        course: name.into(),
        diagnostics: diagnostics
            .cloned()
            .sorted_by_key(Diagnostic::severity)
            .collect(),
        missing_tests: missing.into_iter().map(|(name, _)| name).collect(),
        tests: members.iter().enumerate().map(test).collect(),
        methods,
        anova,
        guessing: hardest::guessing(&members, &roll, &compared),
        marks: rule
            .zip(awards.as_ref())
            .map(|(rule, awards)| describe_marks(&members, rule, awards)),
        unavailable: if has_anova {
            Vec::new()
        } else {
            vec![no_anova]
        },
        students: students.into_iter().map(with_anova).collect(),
    };
    CourseAnalysis { results, roll }
}

fn has_score(student: &CourseStudent, test: usize) -> bool {
    student.score(test, Method::Dichotomous).is_some()
}

fn students(members: &[Member], roll: &Roll, awards: Option<&Awards>) -> Vec<CourseStudent> {
    let result = |(member, entry): (&Member, &Option<usize>)| {
        let standing = &member.standings[(*entry)?];
        let Entry {
            mark,
            out_of,
            withheld,
            ..
        } = standing.entry;
        Some(TestResult {
            mark,
            out_of,
            withheld,
            scores: standing.own_scores().unwrap_or_default(),
        })
    };
    let student = |(index, student): (usize, &Enrolled)| {
        let CourseMark {
            mark,
            passed,
            grade,
            withheld,
        } = awards
            .map(|awards| awards.marks[index].clone())
            .unwrap_or_default();
        CourseStudent {
            id: Private::new(student.id.clone()),
            name: Private::new(student.name.clone()),
            tests: members.iter().zip(&student.tests).map(result).collect(),
            excused: student.excused.clone(),
            in_anova: false,
            mark,
            passed,
            grade,
            withheld,
        }
    };
    roll.students.iter().enumerate().map(student).collect()
}

/// The first sittings that at least half of the students sat.
fn tests_to_compare(members: &[Member], roll: &Roll, students: &[CourseStudent]) -> Vec<usize> {
    let sat = |test: usize| {
        students
            .iter()
            .filter(|student| has_score(student, test))
            .count()
    };
    let everyone = students
        .iter()
        .filter(|student| (0..members.len()).any(|test| has_score(student, test)))
        .count();
    let is_compared = |&test: &usize| {
        roll.combined[test]
            && 2 * sat(test) >= everyone
            && members[test].weighting.resit_of.is_none()
    };
    (0..members.len()).filter(is_compared).collect()
}

fn describe_marks(members: &[Member], rule: &CourseRule, awards: &Awards) -> CourseMarks {
    let weight = |&test: &usize| {
        (
            members[test].summary.name.clone(),
            members[test].weighting.weight(),
        )
    };
    CourseMarks {
        out_of: awards.out_of,
        best: rule.best,
        weights: awards.counted.iter().map(weight).collect(),
        spread: spread::of(
            awards
                .marks
                .iter()
                .map(|student| student.mark.or_nan() / awards.out_of),
        ),
        pass_rate: pass_rate(awards.marks.iter().map(|student| student.passed)),
        withheld: awards
            .marks
            .iter()
            .filter(|student| student.withheld.is_some())
            .count(),
    }
}

impl CourseAnalysis {
    /// The lines of the course's marks file, if it has a course mark.
    pub fn lines(&self) -> Option<Vec<MarkLine>> {
        let out_of = self.results.marks.as_ref()?.out_of;
        let line = |(enrolled, student): (&Enrolled, &CourseStudent)| MarkLine {
            id: enrolled.id.clone(),
            platform_id: enrolled.platform_id.clone(),
            mark: student.mark,
            out_of: out_of.into(),
            passed: student.passed,
            grade: student.grade.as_deref().map(Box::from),
        };
        Some(
            self.roll
                .students
                .iter()
                .zip(&self.results.students)
                .map(line)
                .collect(),
        )
    }

    /// Whoever is certainly the student who has this ID in the test of this name.
    pub fn student_of(&self, test: &str, id: &Private) -> Option<&CourseStudent> {
        let test = self
            .results
            .tests
            .iter()
            .position(|known| known.id == test)?;
        Some(&self.results.students[self.roll.find(test, &id.key())?])
    }
}
