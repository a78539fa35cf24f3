//! A folder's tests as a course, from what their own jobs recorded.

use std::collections::BTreeMap;

use analysis::course::{CourseAnalysis, CourseInput, Member};
use exam::Diagnostic;
use itertools::Itertools;
use marking::course::Weighting;
use results::course::{Course, CourseStudent, CourseTest};

use super::context::{Run, course_name};
use super::job::{Job, JobRecord};
use super::likeness;
use super::marks_file::MarksFile;
use super::outputs::Basis;
use super::record::{Processed, TestRecord};
use super::rereading::standings;
use crate::disk::hash::digest;
use crate::disk::names;
use crate::disk::readers::Readers;
use crate::input::discover::{COURSE, Folder};
use crate::input::settings::Resolved;
use crate::output::publish::Report;
use crate::program::PROGRAM;

pub struct CourseFolder<'a> {
    pub folder: &'a Folder,
    settings: Resolved,
    units: Vec<&'a Processed<'a>>,
}

/// The folders that get a course report: those with several tests, unless their settings say
/// otherwise.
pub fn folders<'a>(run: &Run<'a>, units: &'a [Processed<'a>]) -> Vec<CourseFolder<'a>> {
    let course_folder = |(folder, units): (usize, Vec<&'a Processed<'a>>)| {
        let folder = &run.plan.folders[folder];
        let settings = folder.settings(None).ok()?;
        let tests: usize = units
            .iter()
            .map(|unit| unit.record.tests.len() + unit.record.failed.len())
            .sum();
        // One file of a folder is not its course, and would give a course mark that is wrong.
        let is_whole = run.plan.input == run.plan.root || folder.units == 1;
        // A folder that holds only a student's workbook may well be named after them.
        let has_test = units.iter().any(|unit| !unit.record.is_a_students());
        (is_whole
            && has_test
            && settings.values.course != Some(false)
            && (tests > 1 || tests == 1 && settings.values.wants_course()))
        .then_some(CourseFolder {
            folder,
            settings,
            units,
        })
    };
    units
        .iter()
        .into_group_map_by(|unit| unit.unit.folder)
        .into_iter()
        .sorted_by_key(|&(folder, _)| folder)
        .filter_map(course_folder)
        .collect()
}

#[expect(clippy::disallowed_methods, reason = "It is only hashed.")]
fn hashable(text: &exam::Private) -> String {
    text.reveal().into()
}

impl CourseFolder<'_> {
    /// What the course marks rest on, by which a change in them is explained.
    fn ingredients(&self, course: &Course) -> BTreeMap<String, String> {
        let of_test = |(index, test): (usize, &CourseTest)| {
            let mark = |student: &CourseStudent| {
                let result = student.tests[index].as_ref()?;
                Some(student.id.map(|id| {
                    format!(
                        "{id} {:?}",
                        (result.mark.get(), result.out_of.get(), result.withheld)
                    )
                }))
            };
            (
                format!("test {}", test.id),
                digest(
                    course
                        .students
                        .iter()
                        .filter_map(mark)
                        .map(|line| hashable(&line)),
                ),
            )
        };
        let failed = course
            .missing_tests
            .iter()
            .map(|name| (format!("test {name}"), String::new()));
        let own_lines = |name: &String| {
            let lines = self
                .folder
                .settings(Some(name))
                .map(|settings| settings.lines)
                .unwrap_or_default();
            let own = lines
                .iter()
                .filter(|line| !self.settings.lines.contains(line));
            own.map(|line| format!("{name}: {line}")).collect_vec()
        };
        // A test that cannot be read still has its settings.
        let names = self.units.iter().flat_map(|unit| {
            unit.record
                .tests
                .iter()
                .map(|test| &test.name)
                .chain(&unit.record.failed)
        });
        let settings = self
            .settings
            .lines
            .iter()
            .cloned()
            .chain(names.flat_map(own_lines));
        course
            .tests
            .iter()
            .enumerate()
            .map(of_test)
            .chain(failed)
            .chain([("settings".into(), digest(settings))])
            .collect()
    }

    fn tests(&self) -> impl Iterator<Item = &TestRecord> {
        self.units.iter().flat_map(|unit| &unit.record.tests)
    }

    fn has_twin(&self, name: &str) -> bool {
        let all = self
            .tests()
            .map(|test| (test.name.as_str(), &test.likeness))
            .collect_vec();
        likeness::has_twin(name, &all)
    }

    pub fn readers(&self) -> Readers {
        Readers::of_all(self.units.iter().map(|unit| unit.readers()))
    }

    pub fn fingerprint(&self) -> String {
        let of_unit = |unit: &&Processed<'_>| {
            digest(
                unit.record
                    .failed
                    .iter()
                    .chain([&unit.record.outputs.fingerprint]),
            )
        };
        digest(
            self.units
                .iter()
                .map(of_unit)
                .chain([digest(&self.settings.lines)]),
        )
    }

    pub fn course(&self, run: &Run<'_>) -> Result<CourseAnalysis, Diagnostic> {
        let name = course_name(run, &self.folder.id);

        let weighting = |name: &str| {
            let weighting = self.folder.settings(Some(name))?.values.weighting();
            Ok::<_, Diagnostic>(Weighting {
                has_twin: self.has_twin(name),
                ..weighting
            })
        };
        let mut members = Vec::new();
        for unit in &self.units {
            for (test, standings) in unit.record.tests.iter().zip(standings(run, unit)?) {
                members.push(Member {
                    summary: test.summary.clone(),
                    standings,
                    weighting: weighting(&test.name)?,
                });
            }
        }
        let missing = self
            .units
            .iter()
            .flat_map(|unit| &unit.record.failed)
            .map(|name| (name.clone(), weighting(name).unwrap_or_default()))
            .collect();
        let rule = self
            .settings
            .values
            .course_rule(members.iter().map(|member| &member.weighting));
        let is_one_class = self.settings.values.course == Some(true);
        Ok(analysis::course::analyse(CourseInput {
            name: &name,
            members,
            missing,
            is_one_class,
            rule: rule.as_ref(),
        }))
    }
}

/// `side_by_side` is how many courses are being done at once.
pub fn process(run: &Run<'_>, course_folder: &CourseFolder<'_>, side_by_side: usize) -> JobRecord {
    let path = names::join(&course_folder.folder.output, COURSE);
    let _span = tracing::info_span!("course", path = course_folder.folder.id).entered();
    let house_style = run.house_styles.get(&course_folder.settings);
    let basis = Basis::new(
        [course_folder.fingerprint(), house_style.fingerprint.clone()],
        course_folder.readers(),
    );
    Job {
        subject: &path,
        wanted: &run.formats,
        basis,
        has_news: false,
    }
    .run(run, |outputs, formats| {
        let analysed = course_folder.course(run)?;
        let course = &analysed.results;
        if let Some(marks) = analysed.lines() {
            let ingredients = &course_folder.ingredients(course);
            // A folder whose tests all come from one other has been renamed.
            let former_folder = course_folder
                .units
                .iter()
                .filter_map(|unit| unit.record.former_folder.as_ref())
                .all_equal_value()
                .ok();
            let is_gone = |former: &&String| {
                run.plan
                    .folders
                    .iter()
                    .all(|folder| folder.output != **former || folder.units == 0)
            };
            let former_path = former_folder
                .filter(is_gone)
                .map(|folder| names::join(folder, COURSE));
            let published = MarksFile {
                path: &path,
                former_path: former_path.as_deref(),
                id_heading: "student",
                marks,
                ingredients,
            }
            .publish(run, outputs);
            outputs.check(published);
        }

        let report = Report {
            path: &path,
            document: || report::course::document(course, PROGRAM),
            sheets: || report::course::sheets(course, PROGRAM),
            json: course,
        };
        run.publish(&report, formats, &house_style, outputs, side_by_side);
        Ok(course.diagnostics.clone())
    })
}
