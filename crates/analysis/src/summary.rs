//! What is kept of a test once its reports are written. Courses and the overview read only this,
//! so memory stays flat over a large run, and a later run need not redo an unchanged test.

use exam::{Diagnostic, Figure, Hold, StudentKey, Text};
use indexmap::IndexMap;
use scoring::{Method, Outcome, PerMethod};
use serde::{Deserialize, Serialize};

use crate::guessing::{HARDEST, HardItem};
use crate::irt::{Misfit, ModelName};
use crate::review::Flag;
use crate::spread::Spread;
use crate::{Analysis, Counts, Reliability, Student};

/// A test without its students.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub name: String,
    pub counts: Counts,
    pub marks: Spread,
    pub pass_rate: Figure,
    pub alpha_is_low: bool,
    pub items_judged: bool,
    pub statistics: Statistics,
    pub hardest: Vec<HardItem>,
    pub items: Vec<ItemRow>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Summary {
    /// Whether some of the test's files, such as a returned workbook, could not be read.
    pub fn has_unread_files(&self) -> bool {
        has_errors(&self.diagnostics)
    }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|problem| problem.severity() == exam::Severity::Error)
}

/// What a course sets side by side for its tests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub omitted: Figure,
    pub scores: IndexMap<Method, Spread>,
    pub reliability: IndexMap<Method, Reliability>,
    /// All wrong and all right.
    pub ckm_landmarks: Option<[f64; 2]>,
    pub misfit: IndexMap<ModelName, Option<Misfit>>,
    pub guessing_fits_better: Option<bool>,
    /// Whether the 3PL estimates do; false if there are none.
    pub leans_on_priors: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemRow {
    pub id: String,
    pub topic: Option<String>,
    pub students: usize,
    pub difficulty: Figure,
    pub omitted: Figure,
    pub item_rest: Figure,
    pub flags: Vec<Flag>,
}

/// A line of the marks file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    pub id: Text,
    /// What the platform calls the student, if not `id`.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub platform_id: Text,
    pub mark: Figure,
    #[serde(default)]
    pub out_of: Figure,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Box<str>>,
}

/// What a course needs of one student in one test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub id: Text,
    pub platform_id: Text,
    pub name: Text,
    /// `None` for an absentee, or a student who could not be scored.
    pub scores: Option<PerMethod<Figure>>,
    /// The points that the dichotomous score is over.
    pub possible: f64,
    pub hardest: Vec<Outcome>,
    pub mark: Figure,
    pub out_of: Figure,
    pub withheld: Option<Hold>,
}

impl Analysis {
    pub fn summary(&self) -> Summary {
        let results = &self.results;
        let row = |item: &crate::items::ItemResult| ItemRow {
            id: item.id.clone(),
            topic: item.topic.clone(),
            students: item.students,
            difficulty: item.difficulty,
            omitted: item.omitted,
            item_rest: item.item_rest,
            flags: item.flags.clone(),
        };
        Summary {
            name: results.test.clone(),
            counts: results.counts,
            marks: results.profile.marks,
            pass_rate: results.profile.pass.as_ref().map_or(Figure::NONE, |pass| pass.rate),
            alpha_is_low: results.profile.alpha_is_low,
            items_judged: results.items_judged(),
            statistics: Statistics {
                omitted: results.profile.omitted,
                scores: results.profile.scores.clone(),
                reliability: results.reliability.clone(),
                ckm_landmarks: results.profile.ckm.as_ref().map(|ckm| [ckm.all_wrong, ckm.all_right]),
                misfit: results
                    .irt
                    .iter()
                    .map(|(&name, model)| (name, model.as_ref().map(|model| model.fit)))
                    .collect(),
                guessing_fits_better: results.irt_summary.as_ref().and_then(|irt| irt.guessing_fits_better),
                leans_on_priors: results.irt_summary.as_ref().is_some_and(|irt| irt.leans_on_priors.contains(&true)),
            },
            hardest: self.hardest.clone(),
            items: results.items.iter().map(row).collect(),
            diagnostics: results.diagnostics.clone(),
        }
    }

    /// Everyone who has an ID, once each. An absence and a withheld mark are both blank.
    pub fn marks(&self) -> Vec<Recorded> {
        let entry = |sitting: usize, student: Option<&Student>| {
            let (mark, out_of, passed, grade) = student
                .map(|student| (student.mark, student.out_of, student.passed, student.grade.clone()))
                .unwrap_or_default();
            let sitting = &self.test.sittings[sitting];
            let platform_id =
                if *sitting.platform_id() == sitting.id { Text::default() } else { sitting.platform_id().clone() };
            (Recorded { id: sitting.id.clone(), platform_id, mark, out_of, passed, grade }, sitting.hold)
        };
        let sat = self.results.students.iter().map(|student| entry(student.sitting, Some(student)));
        let others = self.cohort.unscored.iter().chain(&self.cohort.absent).map(|&sitting| entry(sitting, None));
        let mut duplicates = rustc_hash::FxHashSet::default();
        let listed = sat.chain(others).filter(|(entry, hold)| {
            !entry.id.is_empty() && (*hold != Some(Hold::DuplicateId) || duplicates.insert(StudentKey::of(&entry.id)))
        });
        // The roster's IDs would be a second kind in a file of the platform's.
        let has_roster_ids = self.test.missing.is_empty()
            || self.test.sittings.iter().all(|sitting| *sitting.platform_id() == sitting.id);
        let missing = self
            .test
            .missing
            .iter()
            .filter(|_| has_roster_ids)
            .map(|person| Recorded { id: person.id.clone(), ..Recorded::default() });
        listed.map(|(entry, _)| entry).chain(missing).collect()
    }

    pub fn standings(&self) -> Vec<Standing> {
        let person = |sitting: usize| {
            let sitting = &self.test.sittings[sitting];
            Standing {
                id: sitting.id.clone(),
                platform_id: sitting.platform_id().clone(),
                name: sitting.name.clone(),
                ..Standing::default()
            }
        };
        // A student who seems to be missing may have returned the workbook that could not be read.
        let has_unread_files = has_errors(&self.results.diagnostics);
        let counted: Vec<&exam::Item> =
            self.test.items.iter().filter(|item| item.role(&item.marking) != exam::Role::Dropped).collect();
        let sat = self.results.students.iter().map(|student| Standing {
            scores: (student.sitting < self.cohort.size).then(|| PerMethod::from_fn(|method| student.score(method))),
            possible: counted
                .iter()
                .filter(|item| item.codes[student.sitting] != 0)
                .map(|item| item.marking.points)
                .sum(),
            hardest: self
                .hardest
                .iter()
                .take(HARDEST)
                .map(|item| self.judgement(student, item.index).outcome)
                .collect(),
            mark: student.mark,
            out_of: student.out_of,
            withheld: student.withheld,
            ..person(student.sitting)
        });
        let unscored = self
            .cohort
            .unscored
            .iter()
            .map(|&sitting| Standing { withheld: self.test.sittings[sitting].hold, ..person(sitting) });
        let missing = self.test.missing.iter().map(|person| Standing {
            id: person.id.clone(),
            platform_id: person.id.clone(),
            name: person.name.clone(),
            withheld: has_unread_files.then_some(Hold::Unreadable),
            ..Standing::default()
        });
        sat.chain(unscored).chain(self.cohort.absent.iter().map(|&sitting| person(sitting))).chain(missing).collect()
    }
}
