//! `itemwise.toml`: what each key means. [`Layers`] works out which apply where.

mod layers;
mod mistakes;
mod named_file;
mod pass_mark;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use indexmap::IndexMap;
use ingest::{Cells, FixedWidth, Lines, Reading, StatedPlan, StudentsIn};
use marking::course::{CourseRule, Weighting};
use marking::cut_rule::{CutMethod, CutRule};
use marking::policy::{AttemptRule, Policy, Scoring, SectionRule};
use marking::scale::{Scale, Scaling, Threshold};
use scoring::Method;
use serde::Deserialize;
use wording::problem::SettingsProblem;

pub use layers::{Layers, Resolved};
pub use named_file::FileKey;
use pass_mark::PassMark;

pub const FILE_NAME: &str = "itemwise.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    // Reading
    options: Option<usize>,
    omit_codes: Vec<Code>,
    wrong_codes: Vec<Code>,
    cells: Cells,
    pub fixed_width: Option<FixedWidth>,
    pub key_file: Option<String>,
    pub roster: Option<String>,
    pub adjustments: Option<String>,
    ignore: Vec<String>,
    same_paper: bool,
    ignore_notes: bool,
    // The plan of a table
    students_in: Option<StudentsIn>,
    header_row: Lines,
    key_row: Lines,
    points_row: Lines,
    student_rows: Lines,
    ignore_rows: Lines,
    id_column: Lines,
    name_column: Lines,
    version_column: Lines,
    item_columns: Lines,
    marked_columns: Lines,
    total_column: Lines,
    ignore_columns: Lines,
    // The mark of record
    pub scoring: Option<Scoring>,
    partial_credit: bool,
    out_of: Option<f64>,
    round_to: Option<f64>,
    pass_mark: Option<PassMark>,
    pass_becomes: Option<Threshold>,
    lowest: Option<f64>,
    sections: IndexMap<String, SectionRule>,
    grades: IndexMap<String, Threshold>,
    attempt: Option<AttemptRule>,
    // Statistics
    groups: Vec<String>,
    irt_priors: Option<bool>,
    // The course
    pub course: Option<bool>,
    course_mark: Option<CourseMark>,
    weight: Option<f64>,
    resit_of: Option<String>,
    resit_cap: Option<Threshold>,
    // Reports
    pub feedback: bool,
    pub feedback_shows_key: bool,
    pub department: Option<String>,
    pub logo: Option<String>,
    pub templates: Option<String>,
    pub paper: Paper,
    tests: BTreeMap<String, Settings>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a code such as \"9\"")]
enum Code {
    Text(String),
    Number(i64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "Letter")]
    Letter,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct CourseMark {
    best: Option<NonZeroUsize>,
    out_of: Option<f64>,
    round_to: Option<f64>,
    pass_mark: Option<Threshold>,
    grades: IndexMap<String, Threshold>,
}

impl Settings {
    /// What is wrong with the values taken together.
    pub fn check(&self) -> Result<(), SettingsProblem> {
        let course = self.course_mark.clone().unwrap_or_default();
        let scales = [
            ("out_of", self.out_of),
            ("round_to", self.round_to),
            ("out_of", course.out_of),
            ("round_to", course.round_to),
        ];
        if let Some((name, _)) = scales
            .into_iter()
            .find(|(_, value)| value.is_some_and(|value| !(1e-6..=1e5).contains(&value)))
        {
            return Err(SettingsProblem::ScaleOutOfRange { setting: name });
        }
        let has_threshold =
            self.pass_mark.is_some() || !self.grades.is_empty() || course.pass_mark.is_some();
        let is_for_folder = |test: &Self| {
            !test.tests.is_empty()
                || !test.ignore.is_empty()
                || test.course.is_some()
                || test.course_mark.is_some()
        };
        let is_ckm = |scoring: Option<Scoring>| {
            scoring
                .and_then(Scoring::method)
                .is_some_and(Method::is_ckm)
        };
        let section_weights = self.sections.values().filter_map(|section| section.weight);
        let faults = [
            (
                self.sections
                    .values()
                    .any(|section| is_ckm(self.scoring) || is_ckm(section.scoring)),
                SettingsProblem::CkmWithSections,
            ),
            (
                self.options
                    .is_some_and(|options| !(2..=26).contains(&options)),
                SettingsProblem::OptionsOutOfRange,
            ),
            (
                section_weights
                    .chain(self.weight)
                    .any(|weight| !(0.0..=1e6).contains(&weight)),
                SettingsProblem::WeightOutOfRange,
            ),
            (
                self.tests
                    .values()
                    .any(|test| test.resit_cap.is_some() && test.resit_of.is_none()),
                SettingsProblem::CapWithoutResit,
            ),
            (
                self.policy().ckm().is_some() && has_threshold,
                SettingsProblem::ThresholdOnCkm,
            ),
            (
                self.tests.values().any(is_for_folder),
                SettingsProblem::FolderSettingUnderTest,
            ),
        ];
        faults
            .into_iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, problem)| Err(problem))
    }

    /// What is wrong with the scaling of one test. Its settings may come from several tables.
    pub fn check_scaling(&self) -> Result<(), SettingsProblem> {
        let Some(pass_becomes) = self.pass_becomes else {
            return self
                .lowest
                .map_or(Ok(()), |_| Err(SettingsProblem::ScalingWithoutPassMark));
        };
        let is_in_order = |out_of: f64| {
            (self.lowest.unwrap_or(0.0) < pass_becomes.on(out_of))
                && pass_becomes.on(out_of) < out_of
        };
        match (&self.pass_mark, self.out_of) {
            (None, _) => Err(SettingsProblem::ScalingWithoutPassMark),
            (_, Some(out_of)) if is_in_order(out_of) => Ok(()),
            _ => Err(SettingsProblem::ScalingOutOfOrder),
        }
    }

    pub fn reading(&self) -> Reading {
        let code = |code: &Code| match code {
            Code::Text(text) => text.trim().into(),
            Code::Number(number) => number.to_string(),
        };
        Reading {
            options: self.options,
            omit_codes: self.omit_codes.iter().map(code).collect(),
            wrong_codes: self.wrong_codes.iter().map(code).collect(),
            cells: self.cells,
            is_scaled: self.out_of.is_some(),
            ignore_notes: self.ignore_notes,
            has_scoring: self.policy().has_scoring(),
            correct: self
                .scoring
                .and_then(Scoring::rule)
                .map(|rule| rule.correct),
            plan: StatedPlan {
                students_in: self.students_in,
                header_row: self.header_row.clone(),
                key_row: self.key_row.clone(),
                points_row: self.points_row.clone(),
                student_rows: self.student_rows.clone(),
                ignore_rows: self.ignore_rows.clone(),
                id_column: self.id_column.clone(),
                name_column: self.name_column.clone(),
                version_column: self.version_column.clone(),
                item_columns: self.item_columns.clone(),
                marked_columns: self.marked_columns.clone(),
                total_column: self.total_column.clone(),
                ignore_columns: self.ignore_columns.clone(),
            },
        }
    }

    pub fn policy(&self) -> Policy {
        let (pass_mark, cut) = match self.pass_mark.clone() {
            Some(PassMark::Set(rule)) => (None, Some(rule)),
            Some(PassMark::Stated(cut)) if self.pass_becomes.is_some() => (
                None,
                Some(CutRule {
                    method: CutMethod::Fixed { cut },
                    sem: 0.0,
                }),
            ),
            Some(PassMark::Stated(level)) => (Some(level), None),
            None => (None, None),
        };
        Policy {
            cut,
            scaling: self.pass_becomes.map(|pass_becomes| Scaling {
                pass_becomes,
                lowest: self.lowest.unwrap_or(0.0),
            }),
            sections: self.sections.clone(),
            scoring: self.scoring,
            partial_credit: self.partial_credit,
            scale: Scale {
                out_of: self.out_of,
                round_to: self.round_to,
                pass_mark,
                grades: self.grades.clone(),
            },
            attempt: self.attempt,

            same_paper: self.same_paper,
            is_weighted: self.course_mark.is_some()
                || self.weight.is_some()
                || self.resit_of.is_some(),
        }
    }

    pub fn statistics(&self) -> analysis::Options {
        analysis::Options {
            groups: self.groups.clone(),
            irt_priors: self.irt_priors.unwrap_or(true),
        }
    }

    pub fn weighting(&self) -> Weighting {
        Weighting {
            weight: self.weight,
            resit_of: self.resit_of.clone(),
            resit_cap: self.resit_cap,
            has_twin: false,
        }
    }

    /// Whether even a folder's only test is to have a course report.
    pub fn wants_course(&self) -> bool {
        self.course == Some(true) || self.course_mark.is_some()
    }

    /// A weight or a resit among its `tests` asks for a course mark as well as the table does.
    pub fn course_rule<'a>(
        &self,
        mut tests: impl Iterator<Item = &'a Weighting>,
    ) -> Option<CourseRule> {
        let is_weighted = tests.any(|test| test.weight.is_some() || test.resit_of.is_some());
        let CourseMark {
            best,
            out_of,
            round_to,
            pass_mark,
            grades,
        } = self
            .course_mark
            .clone()
            .or(is_weighted.then(CourseMark::default))?;
        Some(CourseRule {
            best: best.map(NonZeroUsize::get),
            scale: Scale {
                out_of,
                round_to,
                pass_mark,
                grades,
            },
        })
    }
}
