//! A course mark, from the marks of a folder's tests.

use exam::{Place, StudentKey};
use itertools::Itertools;
use marking::course::{self, CourseRule, Part, Weighting};
use marking::lines::Entry;
use report::explanation;

use crate::input::settings::Settings;

/// What a course mark needs of one test.
pub(super) struct Marked {
    pub name: String,
    pub entries: Vec<Entry>,
    pub weighting: Weighting,
    pub has_unread_files: bool,
}

/// Nothing if the folder has no course mark, or none of these `ids`. `is_whole` says that no test
/// that counts has failed to be read.
pub(super) fn explain(
    name: &str,
    settings: &Settings,
    tests: &[Marked],
    is_whole: bool,
    ids: &[StudentKey],
) -> Vec<String> {
    let rule: Option<CourseRule> = settings.course_rule(tests.iter().map(|test| &test.weighting));
    let has_course = settings.course != Some(false) && (tests.len() > 1 || settings.wants_course());
    let Some(rule) = rule.filter(|_| has_course) else {
        return Vec::new();
    };
    let in_order = tests
        .iter()
        .sorted_by(|a, b| course::order_of_tests(&a.name, &b.name));
    let parts = in_order
        .map(|test| Part {
            name: &test.name,
            entries: test.entries.iter().collect(),
            weighting: &test.weighting,
            has_unread_files: test.has_unread_files,
        })
        .collect_vec();
    let place = Place::file(name);
    let roll = course::join(&place, &parts, settings.course == Some(true));
    let awards = course::award(&place, &rule, &parts, &roll, is_whole);
    let found = roll
        .students
        .iter()
        .zip(&awards.marks)
        .filter(|(student, _)| ids.contains(&StudentKey::of(&student.id)));
    found
        .flat_map(|(student, mark)| {
            explanation::of_course(name, &rule, &parts, student, mark, awards.out_of)
        })
        .collect()
}
